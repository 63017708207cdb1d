"""Another commit of solworld, to be run beside this one."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

from harness import Skipped
from peers import FOLDER

LAST_RELEASE = "70014c9"
HERE = Path(__file__).resolve().parents[1]


def checkout(commit: str = LAST_RELEASE) -> Path:
    folder = FOLDER / f"solworld-{commit}"
    if not folder.is_dir():
        archived = subprocess.run(["git", "-C", HERE, "archive", commit], capture_output=True)
        if archived.returncode:
            raise Skipped(f"it needs a clone that has commit {commit}")
        with tarfile.open(fileobj=io.BytesIO(archived.stdout)) as archive:
            archive.extractall(folder, filter="data")
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
    return folder


def python_in(folder: Path, *arguments: str | Path) -> "subprocess.Popen[str]":
    """A Python that imports the solworld and the benchmarks of that folder."""
    path = os.pathsep.join([str(folder), str(folder / "benchmarks")])
    return subprocess.Popen(
        [sys.executable, "-P", *arguments],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": path, "SOLWORLD_PEERS": str(FOLDER)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
