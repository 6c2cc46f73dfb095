"""Windows makes symbolic links only in Developer Mode, and Wine only says that it has."""

import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

with tempfile.TemporaryDirectory() as _folder:
    with suppress(OSError):
        Path(_folder, "link").symlink_to("target")
    CAN_LINK = Path(_folder, "link").is_symlink()

needs_links = pytest.mark.skipif(not CAN_LINK, reason="needs symbolic links")
