"""Finds worlds and the files that they include, and puts the files in their order."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

from attrs import frozen

from solworld.dsl.decoding import read_source
from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.hints import fail, listing, quoted, suggest
from solworld.dsl.limits import MAX_FILES, MAX_INCLUDE_DEPTH
from solworld.dsl.source import Source
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.parser import ParsedFile, parse_file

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


class Gatherer:
    """Reads the disk only for an `include` that `known` does not answer."""

    def __init__(self, known: tuple[Inclusion, ...]) -> None:
        self._known = {(found.includer, found.text): found.source for found in known}
        self._read: dict[str, Source] = {}

    @property
    def inclusions(self) -> tuple[Inclusion, ...]:
        return tuple(Inclusion(*key, source) for key, source in self._known.items())

    def gather(self, main: Source) -> list[ParsedFile]:
        """Each file before all that it includes, otherwise as first mentioned."""
        self._read = {_identity(main.name): main}
        files: dict[Source, ParsedFile] = {}
        includers: dict[Source, set[Source]] = {main: set()}
        self._visit([main], files, includers)
        return [files[source] for source in _in_order(includers)]

    def _visit(
        self,
        chain: list[Source],
        files: dict[Source, ParsedFile],
        includers: dict[Source, set[Source]],
    ) -> None:
        file = files[chain[-1]] = parse_file(chain[-1])
        for sentence in file.sentences:
            if not isinstance(sentence, nodes.Include):
                continue
            try:
                source = self._find(sentence.path)
                _require_room(sentence.path, source, chain, files)
            except InputError as error:
                file.errors += [_placed(found, sentence) for found in error.diagnostics]
                file.can_be_checked = False
                continue
            includers.setdefault(source, set()).add(file.source)
            if source not in files:
                self._visit([*chain, source], files, includers)

    def _find(self, written: nodes.Token) -> Source:
        key = written.span.source, written.text
        if key not in self._known:
            path = _locate(written)
            identity = _identity(str(path))
            if identity not in self._read:
                self._read[identity] = read_source(path)
            self._known[key] = self._read[identity]
        return self._known[key]


def _identity(name: str) -> str:
    try:
        return os.path.realpath(name)
    except ValueError:
        return name


def _locate(written: nodes.Token) -> Path:
    includer = written.span.source.name
    folder = Path(includer).parent
    text = written.text.replace("\\", "/")
    names = [text] if text.endswith(".sol") else [text, f"{text}.sol"]
    found = [
        spelled
        for base in (folder, _SHIPPED)
        for name in names
        for spelled in _spellings(base / name)
        if os.path.isfile(spelled)
    ]
    # A variant saved as `chess.sol` means the shipped one when it includes "chess.sol".
    others = [path for path in found if _identity(str(path)) != _identity(includer)]
    if not found:
        choices = [*_worlds_in(folder), *_worlds_in(_SHIPPED)]
        otherwise = "a file is looked for beside this one, then among the shipped worlds"
        message = f"cannot find {quoted(written.text)} to include"
        fail(message, written.span, suggest(written.text, choices, otherwise))
    return (others or found)[0]


def _spellings(path: Path) -> list[Path]:
    """Texts are composed on reading, but a file that came from a Mac may be named decomposed."""
    from unicodedata import normalize

    return [path, path.parent / normalize("NFD", path.name), Path(normalize("NFD", str(path)))]


def _require_room(
    written: nodes.Token, source: Source, chain: list[Source], files: Mapping[Source, ParsedFile]
) -> None:
    if source in chain:
        cycle = " includes ".join(
            Path(s.name).name for s in [*chain[chain.index(source) :], source]
        )
        hint = "move what the files share into another that includes neither"
        fail(f"these includes form a cycle: {cycle}", written.span, hint)
    if len(chain) > MAX_INCLUDE_DEPTH:
        message = f"includes are nested deeper than the limit of {MAX_INCLUDE_DEPTH}"
        fail(message, written.span, "include the files from one place, or merge some")
    if source not in files and len(files) >= MAX_FILES:
        fail(f"a world has at most {MAX_FILES} files, the limit", written.span, "merge some")


def _placed(diagnostic: Diagnostic, sentence: nodes.Include) -> Diagnostic:
    return Diagnostic(diagnostic.message, diagnostic.span or sentence.span, diagnostic.hint)


def _in_order(includers: Mapping[Source, set[Source]]) -> list[Source]:
    ordered: list[Source] = []
    waiting = list(includers)
    while waiting:
        ready = next(source for source in waiting if includers[source].issubset(ordered))
        waiting.remove(ready)
        ordered.append(ready)
    return ordered
