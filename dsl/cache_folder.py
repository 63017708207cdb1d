"""Where solworld keeps what it could work out again."""

import os
import sys
from pathlib import Path


def folder() -> Path:
    """Raises `RuntimeError` if it needs the home folder and there is none."""
    if chosen := os.environ.get("SOLWORLD_CACHE"):
        return Path(chosen)
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home()) / "solworld" / "cache"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Caches" / "solworld"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "solworld"
