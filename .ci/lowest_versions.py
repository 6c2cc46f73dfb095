"""Prints each dependency in pyproject.toml at its lower bound, as requirements for pip."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
for requirement in project["project"]["dependencies"]:
    bounded = re.fullmatch(r"([^<>=;]+)>=([^,;]+)[^;]*(;.*)?", requirement)
    if not bounded:
        sys.exit(f"pyproject.toml: write {requirement!r} with its lower bound first, as name>=1,<2")
    print(f"{bounded[1]}=={bounded[2]}{bounded[3] or ''}")
