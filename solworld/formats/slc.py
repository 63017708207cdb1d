"""Sokoban collections in SLC, which is XML: a `Level` holds an `L` for each row."""

import re

from solworld.dsl.hints import fail
from solworld.dsl.source import Source, Span
from solworld.formats.sokoban import Line
from solworld.formats.text import lines_of

_ELEMENT = re.compile(r"<(?:SokobanLevels|LevelCollection)[\s>]")
_FIRST_TAG = re.compile(r"<[?!A-Za-z]")


def recognises(source: Source) -> bool:
    return bool(_ELEMENT.search(source.text))


def levels_in(source: Source) -> list[tuple[str | None, list[Line]]]:
    """Each with its title."""
    from xml.parsers import expat

    parser, lines = expat.ParserCreate(), lines_of(source)
    start = next(_FIRST_TAG.finditer(source.text)).start()  # XML allows nothing above its heading
    skipped = source.text.count("\n", 0, start)
    levels: list[list[Line]] = []
    heads: list[tuple[str | None, Span]] = []  # each level's title and place
    pieces: list[str] = []

    def here() -> Span:
        line = lines[skipped + parser.CurrentLineNumber - 1]
        at = min(max(line.start, start) + parser.CurrentColumnNumber, line.end)
        return Span(source, at, at)

    def open_element(name: str, attributes: dict[str, str]) -> None:
        pieces.clear()
        if name == "Level":
            levels.append([])
            heads.append((attributes.get("Id"), here()))
        elif name == "L" and not levels:
            fail("this row is in no level", here(), "put it between `<Level>` and `</Level>`")

    def close_element(name: str) -> None:
        if name == "L":
            text, end = "".join(pieces), here().start
            is_literal = source.text.endswith(text, 0, end)
            levels[-1].append(Line(text.rstrip(), _place(source, end, text, is_literal)))

    def refuse_entity(*declaration: object) -> None:
        fail("this collection declares an entity", here(), "write its text out in its place")

    parser.StartElementHandler, parser.EndElementHandler = open_element, close_element
    parser.CharacterDataHandler, parser.EntityDeclHandler = pieces.append, refuse_entity
    try:
        parser.Parse(source.text[start:], True)
    except expat.ExpatError as error:
        hint = "check that the file is whole; in a title, `&` is written `&amp;`"
        fail(f"this collection is not XML: {expat.ErrorString(error.code)}", here(), hint)
    if not levels:
        fail("this collection holds no level", Span(source, start, start), "check that it is whole")
    titled = zip(heads, levels, strict=True)
    return [(title, level or [Line("", place)]) for (title, place), level in titled]


def _place(source: Source, end: int, text: str, is_literal: bool) -> Span:
    start = end - len(text) if is_literal else end
    return Span(source, start, min(end, start + len(text.rstrip())))
