"""Files of positions, one to a line: plain FENs, or EPD with its operations."""

import re
from collections.abc import Mapping, Sequence

from attrs import frozen

from solworld.core.node import Node
from solworld.dsl.hints import fail, quoted
from solworld.dsl.source import Source, Span
from solworld.formats.chess.boards import at_fen
from solworld.formats.text import lines_of, part_of

# It may follow a number or a label.
_BOARD = re.compile(r"(?<![^\s\"'“,:])\w{1,26}(?:/\w{1,26}){5,}(?![^\s;,\"'”])", re.ASCII)
# A damaged line must keep its number, and be reported if it is chosen.
_DAMAGED_BOARD = re.compile(r"[^\s/]+(?:/[^\s/]+){3}")
_COMMENT = re.compile(r"\s*(?:[#%;]|//)")
_FEN = re.compile(r"[^\s;,]+(?:\s+[^\s;,]+){0,3}(?:\s+[-+]?[0-9]+(?![^\s;,\"'”])){0,2}")
# Those that we read start an operation even where the `;` before them is missing.
_OPCODE = re.compile("bm|am|dm|id|hmvc|fmvn|D[0-9]+")
_OPERAND = re.compile(r';|["“][^"”]*["”]?|[^\s;,"“”]+')


@frozen
class Entry:
    fen: Span
    rest: Span  # of the line

    @property
    def operations(self) -> Mapping[str, Sequence[Span]]:
        """By opcode: the opcode's own place, then each operand's."""
        operations: dict[str, list[Span]] = {}
        current: list[Span] | None = None
        for match in _OPERAND.finditer(self.rest.text):
            place = part_of(self.rest, match)
            if match[0] == ";":
                current = None
            elif current is None or (len(current) > 1 and _OPCODE.fullmatch(match[0])):
                opcode = match[0].lower() if _OPCODE.fullmatch(match[0].lower()) else match[0]
                current = operations.setdefault(opcode, [place])
            else:
                current.append(place)
        return operations

    def node_in(self, start: Node) -> Node:
        """EPD may give a FEN's last two fields as operations."""
        fields = {"hmvc": "quiet", "fmvn": "move_number"}
        given = {op: words for op, words in self.operations.items() if op in fields}
        clocks = {fields[op]: whole_operand(words, 9) for op, words in given.items()}
        return at_fen(start, self.fen, **clocks)

    @property
    def name(self) -> str | None:
        words = self.operations.get("id", ())[1:]
        return " ".join(word.text.strip('"“”') for word in words) or None


def whole_operand(words: Sequence[Span], digits: int) -> int:
    opcode = words[0]
    if len(words) != 2 or not re.fullmatch(f"[0-9]{{1,{digits}}}", words[1].text):
        hint = f"write `{opcode.text} 2;`, with up to {digits} digits"
        fail(f"{quoted(opcode.text)} needs one whole number", opcode, hint)
    return int(words[1].text)


def recognises(source: Source) -> bool:
    return bool(_BOARD.search(source.text))


def read_suite(source: Source) -> list[Entry]:
    """Blank lines, comments and titles are passed over."""
    entries = []
    for line in lines_of(source):
        text = line.text
        board = _BOARD.search(text) or _DAMAGED_BOARD.match(text, len(text) - len(text.lstrip()))
        if board and not _COMMENT.match(text) and (fen := _FEN.match(text, board.start())):
            place = part_of(line, fen)
            entries.append(Entry(place, Span(source, place.end, line.end)))
    if not entries:
        hint = "each line should start with a FEN, as in `7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#;`"
        fail("this file holds no chess position", Span(source, 0, 0), hint)
    return entries
