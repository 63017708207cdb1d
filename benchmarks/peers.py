"""Installs and finds the programs that solworld is compared with."""

import importlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from harness import Skipped

FOLDER = Path(os.environ.get("SOLWORLD_PEERS") or Path(__file__).parent / ".peers")

_DISTRIBUTIONS = {
    "pyspiel": "open-spiel",
    "open_spiel": "open-spiel",
    "chess": "chess",
    "easyAI": "easyAI",
    "jax": "pgx",
    "networkx": "networkx",
    "pettingzoo": "pettingzoo",
    "pgx": "pgx",
    "pygame": "pygame-ce",
    "pyperplan": "pyperplan",
    "up_fast_downward": "up-fast-downward",
}


def package_folder(name: str) -> Path:
    """Peers go into a folder of their own, and leave the environment as it is."""
    if str(FOLDER) not in sys.path:
        sys.path.append(str(FOLDER))
    if importlib.util.find_spec(name) is None:
        print(f"Installing {_DISTRIBUTIONS[name]} into {FOLDER}", file=sys.stderr)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(FOLDER)]
        subprocess.run([*pip, _DISTRIBUTIONS[name]], stdout=sys.stderr)
        importlib.invalidate_caches()
    found = importlib.util.find_spec(name)
    if found is None or found.origin is None:
        raise Skipped(f"pip could not install {_DISTRIBUTIONS[name]}")
    return Path(found.origin).parent


def module(name: str) -> Any:
    package_folder(name.partition(".")[0])
    return importlib.import_module(name)


def program(name: str) -> str:
    """One whose Debian package has its name. Only root's run installs it."""
    path = os.environ.get("PATH", "") + os.pathsep + "/usr/games"
    if not shutil.which(name, path=path) and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "install", "--yes", "--quiet", name], stdout=sys.stderr)
    if found := shutil.which(name, path=path):
        return found
    raise Skipped(f"it needs {name}; on Debian, `sudo apt-get install {name}`")
