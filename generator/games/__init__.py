"""The bundled rules engines: one package each, written against `generator.engine` alone."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def engine_names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in iter_modules(__path__))


def import_engine(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name.replace('-', '_')}")
