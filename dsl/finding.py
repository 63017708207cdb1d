"""Finds worlds by name, and the files that they include."""

import os
from pathlib import Path
from typing import NoReturn
from unicodedata import normalize

from attrs import frozen

from solworld.dsl.hints import fail, listing, quoted, suggest
from solworld.dsl.source import Source

_SHIPPED = Path(__file__).parent.parent / "worlds"


@frozen
class Inclusion:
    """The file that `include "text".` means in the file `includer`."""

    includer: Source
    text: str
    source: Source


def shipped_worlds() -> dict[str, Path]:
    """The worlds that come with solworld, by name without `.sol`, in alphabetical order."""
    return {path.stem: path for path in sorted(_SHIPPED.glob("*.sol"), key=lambda p: p.stem)}


def find_world(name: str | Path) -> Path:
    """The file at that path, else the shipped world of that name, with or without `.sol`."""
    text = str(name)
    if os.path.exists(text) and not os.path.isdir(text):
        return Path(text)
    shipped = shipped_worlds()
    stem = text.removesuffix(".sol")
    if stem in shipped:
        return shipped[stem]
    if not os.path.isfile(f"{text}.sol"):
        _refuse_unknown(text, list(shipped))
    return Path(f"{text}.sol")


def _refuse_unknown(text: str, shipped: list[str]) -> NoReturn:
    beside = [str(Path(text).parent / file) for file in _worlds_in(Path(text).parent)]
    hint = suggest(text, [*shipped, *beside], f"the shipped worlds are {listing(shipped)}")
    what = "a folder, not a world" if os.path.isdir(text) else "neither a file nor a shipped world"
    fail(f"`{text}` is {what}", None, hint)


def _worlds_in(folder: Path) -> list[str]:
    try:
        return [name for name in os.listdir(folder) if name.endswith(".sol")]
    except (OSError, ValueError):
        return []


def includable(includer: Path) -> list[str]:
    """The other worlds beside a file, then the shipped ones."""
    beside = sorted(name for name in _worlds_in(includer.parent) if name != includer.name)
    return list(dict.fromkeys([*beside, *sorted(_worlds_in(_SHIPPED))]))


def identity(name: str) -> str:
    """The same for all the names of one file."""
    try:
        return os.path.realpath(name)
    except ValueError:
        return name


def find_included(includer: str, written: str) -> Path:
    """The file that `include "written".` means in the file named `includer`."""
    folder = Path(includer).parent
    text = written.replace("\\", "/")
    names = [text] if text.endswith(".sol") else [text, f"{text}.sol"]
    found = [
        spelled
        for base in (folder, _SHIPPED)
        for name in names
        for spelled in _spellings(base / name)
        if os.path.isfile(spelled)
    ]
    # A variant saved as `chess.sol` means the shipped one when it includes "chess.sol".
    others = [path for path in found if identity(str(path)) != identity(includer)]
    if not found:
        choices = includable(Path(includer))
        otherwise = "a file is looked for beside this one, then among the shipped worlds"
        message = f"cannot find {quoted(written)} to include"
        fail(message, None, suggest(written, choices, otherwise))
    return (others or found)[0]


def _spellings(path: Path) -> list[Path]:
    """Texts are composed on reading, but a file that came from a Mac may be named decomposed."""
    return [path, path.parent / normalize("NFD", path.name), Path(normalize("NFD", str(path)))]
