"""What the commands do, as functions. docs/python.md describes the public ones."""

from generator.api.building import build
from generator.api.playing import playtest
from generator.api.projects import load
from generator.api.translating import translate
from generator.api.validating import validate
from generator.problems import ProjectError, UsageError

__all__ = ["ProjectError", "UsageError", "build", "load", "playtest", "translate", "validate"]
