"""Print, check and playtest card games from one YAML file.

The names below and `generator.engine` are public. Everything else is private.
"""

# Nothing is imported here. Under `python -m generator` this file runs before `__main__` has taken
# the project's folder off the import path, and a project's "typing.py" would be run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from generator.api import build, load, playtest, translate, validate
    from generator.problems import ProjectError, UsageError

__all__ = ["ProjectError", "UsageError", "build", "load", "playtest", "translate", "validate"]


def __getattr__(name: str) -> object:
    """Imports on first use, so that `cardmill --help` starts at once."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from generator import api

    return getattr(api, name)
