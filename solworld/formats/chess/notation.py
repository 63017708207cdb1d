"""Moves in SAN (`Nf3`) and in UCI's coordinates (`g1f3`), matched against the world's own."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from attrs import frozen

from solworld.core.node import Node
from solworld.dsl.hints import fail, listing, quoted
from solworld.dsl.model.types import ObjectOf
from solworld.dsl.model.world import World
from solworld.dsl.source import Span
from solworld.formats.chess.men import ChessSet, chess_set, in_check, is_chess
from solworld.interpreter.values import Move

NULL_MOVE = "0000"  # in UCI

_CASTLING = {"castle East": "O-O", "castle West": "O-O-O"}
_PLAIN = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟–—−‑×", "KQRBNPKQRBNP----x", "\ufe0e\ufe0f")
_REMARKS = re.compile(r"[+#!?†‡]{0,4}(?:\s?e\.?p\.?)?[+#!?†‡]{0,4}$")
_CASTLES = re.compile(r"[Oo0](-?[Oo0]){1,2}")
_MOVE = re.compile(
    r"(?P<man>[A-Z])?(?P<column>[a-z])??(?P<row>[0-9]{1,2})?(?P<joint>[-x:])?"
    r"(?P<target>[a-z][0-9]{1,2})(?:[=/(]?(?P<new>[A-Za-z])\)?)?"
)
_NO_MOVE = re.compile(r"[0-9]+\.+|[.…]+|e\.p\.|1-0|0-1|1/2-1/2|\*")
_NUMBERED = re.compile(r"^[0-9]+[.…]+")
_LONGEST_MOVE = 24


@frozen
class ChessMove:
    """A legal move as players see it. One that is neither a man's nor castling has only `word`."""

    number: int  # the machine's
    word: str = ""  # its SAN, if that names no square
    man: int | None = None
    origin: int | None = None
    target: int | None = None
    new: int | None = None
    takes: bool = False


@lru_cache(maxsize=4)
def chess_moves(node: Node) -> Sequence[ChessMove]:
    """Endings are ignored, because players go on in a draw that nobody claims."""
    men = chess_set(node.rules).men_in(node.state)
    with node.locating_faults():
        return [_as_seen(node, number, men) for number in node.machine.moves(node.packed)]


def _as_seen(node: Node, number: int, men: Mapping[int, tuple[int, int]]) -> ChessMove:
    chess, move = chess_set(node.rules), node.describe(number)
    squares, news = _objects(move, chess)
    if move.action.name == "move" and len(squares) == 2 and squares[0] in men:
        origin, target = squares
        man = men[origin][1]
        slants = man == chess.pawn and (target - origin) % chess.columns != 0
        in_passing = slants and chess.skipped and node.state[chess.skipped.index] == target
        takes = target in men or bool(in_passing)
        return ChessMove(number, "", man, origin, target, next(iter(news), None), takes)
    if word := _CASTLING.get(str(move)):
        before, after = (
            min(chess.kings(moment.state, node.turn), default=None)
            for moment in (node, node.child(number))
        )
        return ChessMove(number, word, chess.king, before, after)
    return ChessMove(number, "".join(move.words))


def _objects(move: Move, chess: ChessSet) -> tuple[list[int], list[int]]:
    """The squares and the men among a move's arguments; none if it has any others."""
    squares: list[int] = []
    men: list[int] = []
    for parameter, argument in zip(move.action.parameters, move.arguments, strict=True):
        type_ = parameter.variable.type
        kind = type_.kind if isinstance(type_, ObjectOf) else None
        if argument is not None:
            if kind is not chess.squares and (kind is not chess.men or men):
                return [], []
            (squares if kind is chess.squares else men).append(argument)
    return squares, men


# Writing.


def uci_of(node: Node, move: int) -> str:
    chess, described = chess_set(node.rules), node.describe(move)
    squares, news = _objects(described, chess)
    if described.action.name == "move" and len(squares) == 2:  # with no need to unpack the board
        return _coordinates(
            ChessMove(move, "", None, squares[0], squares[1], min(news, default=None)), chess
        )
    return _coordinates(_one(node, move), chess)


def uci_960_of(node: Node, move: int) -> str:
    """Under the option `UCI_Chess960`, castling is spelled as the king taking its own rook."""
    if str(node.describe(move)) in _CASTLING:
        return _king_takes_rook(_one(node, move), node)
    return uci_of(node, move)


def _king_takes_rook(castling: ChessMove, node: Node) -> str:
    chess = chess_set(node.rules)
    corner = chess.home_row(node.turn)[-1 if castling.word == "O-O" else 0]
    return chess.name(castling.origin or 0) + chess.name(corner)


def san_of(node: Node, move: int) -> str:
    text, after = _short(_one(node, move), node), node.child(move)
    with after.locating_faults():
        if not in_check(node.rules, after.state, 1 - node.turn):
            return text
        return text + ("+" if after.machine.moves(after.packed) else "#")


def _one(node: Node, number: int) -> ChessMove:
    return _as_seen(node, number, chess_set(node.rules).men_in(node.state))


def _coordinates(move: ChessMove, chess: ChessSet) -> str:
    if move.origin is None or move.target is None:
        return move.word
    new = "" if move.new is None else chess.letters[move.new].lower()
    return chess.name(move.origin) + chess.name(move.target) + new


def _short(move: ChessMove, node: Node) -> str:
    """SAN, without the mark of a check."""
    if move.word or move.man is None or move.origin is None or move.target is None:
        return move.word
    chess = chess_set(node.rules)
    rivals = [
        chess.name(other.origin)
        for other in chess_moves(node)
        if (other.man, other.target, other.word) == (move.man, move.target, "")
        and other.origin is not None
        and other.origin != move.origin
    ]
    origin, is_pawn = chess.name(move.origin), move.man == chess.pawn
    if not rivals and not (is_pawn and move.takes):
        origin = ""
    elif all(rival[0] != origin[0] for rival in rivals):
        origin = origin[0]
    elif not is_pawn and all(rival[1:] != origin[1:] for rival in rivals):
        origin = origin[1:]
    letter = "" if is_pawn else chess.letters[move.man]
    new = "" if move.new is None else f"={chess.letters[move.new]}"
    return f"{letter}{origin}{'x' * move.takes}{chess.name(move.target)}{new}"


# Reading.


def from_uci(node: Node, text: str) -> int | None:
    """Endings are ignored."""

    def order(number: int) -> tuple[bool, list[int]]:
        move = node.describe(number)
        return move.action.name != "move", _objects(move, chess)[0]

    # Moves are listed in the order of their squares, so on a fast clock most need no describing.
    chess = chess_set(node.rules)
    squares = [chess.square_named.get(name, 0) for name in (text[:2], text[2:4])]
    with node.locating_faults():
        numbers = node.machine.moves(node.packed)
    at = bisect_left(numbers, (False, squares), key=order)
    if at < len(numbers) and uci_of(node, numbers[at]) == text:
        return numbers[at]
    found = _by_coordinates(node, text)
    return found[0].number if found else None


def chess_move(node: Node, text: str, span: Span | None = None) -> int | None:
    """The move that a text spells; None leaves the error to the language's own notation."""
    if not is_chess(node.world) or node.outcome is not None:
        return None
    plain = _plain(text)
    shape = _MOVE.fullmatch(plain)
    is_san = _CASTLES.fullmatch(plain) or shape and (shape["man"] or not shape["row"])
    return read_san(node, text, span) if is_san or _matches(node, text) else None


def read_san(node: Node, text: str, span: Span | None) -> int:
    """Coordinates are read too, and endings are ignored."""
    matches = _matches(node, text)
    if len(matches) > 1:
        choices = listing((_short(move, node) for move in matches), "or")
        fail(f"{quoted(text)} could be {len(matches)} moves", span, f"say which: {choices}")
    if not matches:
        player = node.world.players.objects[node.turn]
        message = f"{quoted(text)} is not a legal move for {player}{_why_not(node, _plain(text))}"
        fail(message, span, _hint(node, _plain(text)))
    return matches[0].number


def split_chess(text: str, world: World) -> list[str] | None:
    """The moves of a line with numbers or remarks, such as `1. e4 e5 2.Nf3`; else None."""
    if not is_chess(world):
        return None
    words = text.replace(",", " ").split()
    moves = [_NUMBERED.sub("", word) for word in words if not _NO_MOVE.fullmatch(word)]
    return moves if moves and moves != words else None


def _plain(text: str) -> str:
    return _REMARKS.sub("", text.strip()[:_LONGEST_MOVE].translate(_PLAIN))


def _matches(node: Node, text: str) -> list[ChessMove]:
    plain = _plain(text)
    if _CASTLES.fullmatch(plain):
        return [move for move in chess_moves(node) if move.word == _castling_word(plain)]
    # `bc4` is a pawn's move if it can be, and only then a bishop's.
    return (
        _by_coordinates(node, plain)
        or [move for move in chess_moves(node) if move.word and move.word == text.rstrip("+#!?")]
        or _by_shape(node, plain)
        or _by_shape(node, plain.capitalize())
        or _by_shape(node, plain.lower() if plain[1:2].isdigit() else "")
    )


def _by_coordinates(node: Node, text: str) -> list[ChessMove]:
    """Castling may also be written as the king taking its rook, which no king can."""
    chess, moves, text = chess_set(node.rules), chess_moves(node), text.lower()
    if found := [move for move in moves if _coordinates(move, chess).lower() == text]:
        return found[:1]
    castlings = (move for move in moves if move.word in _CASTLING.values())
    return [move for move in castlings if text == _king_takes_rook(move, node)]


def _by_shape(node: Node, text: str) -> list[ChessMove]:
    chess, shape = chess_set(node.rules), _MOVE.fullmatch(text)
    if shape is None:
        return []
    letter = _letter_in(shape)

    def fits(move: ChessMove) -> bool:
        if move.man is None or move.origin is None or move.target is None:
            return False
        origin = chess.name(move.origin)
        new = "" if move.new is None else chess.letters[move.new]
        return (
            chess.name(move.target) == shape["target"]
            and letter in (None, chess.letters[move.man])
            and shape["column"] in (None, origin[0])
            and shape["row"] in (None, origin[1:])
            and (not shape["new"] or shape["new"].upper() == new)
            and (not move.word or bool(shape["column"] and shape["row"]))
            # A bare square is a pawn's step, never its capture.
            and not (letter == "P" and move.takes and text.startswith(shape["target"]))
        )

    return [move for move in chess_moves(node) if fits(move)]


def _why_not(node: Node, text: str) -> str:
    """The sentences that forbid the moves which the text could mean."""
    reference, state = node.rules.reference, node.state
    found = (reference.reason_against(state, move) for move in _meant(node, text))
    reasons = dict.fromkeys(filter(None, found))
    return f": {'; or '.join(reasons)}" if reasons else ""


def _meant(node: Node, text: str) -> Iterator[str]:
    """In full spelling, for each of the mover's men that fits the text."""
    if _CASTLES.fullmatch(text):
        yield from (move for move, word in _CASTLING.items() if word == _castling_word(text))
        return
    chess, shape = chess_set(node.rules), _MOVE.fullmatch(text)
    if shape is None or shape["target"] not in chess.square_named:
        return
    letter, target = _letter_in(shape), shape["target"]
    column = shape["column"] or (target[0] if letter == "P" else None)
    news = [
        name
        for name, its in zip(chess.men.objects, chess.letters, strict=True)
        if its == shape["new"]
    ]
    for square, (owner, man) in chess.men_in(node.state).items():
        origin = chess.name(square)
        is_there = column in (None, origin[0]) and shape["row"] in (None, origin[1:])
        if owner == node.turn and letter in (None, chess.letters[man]) and is_there:
            yield " ".join(["move", origin.upper(), target.upper(), *news])


def _castling_word(text: str) -> str:
    return "-".join("O" * len(text.replace("-", "")))


def _letter_in(shape: re.Match[str]) -> str | None:
    """Of the man that moves; None where the square that it leaves says all."""
    return shape["man"] or (None if shape["column"] and shape["row"] else "P")


def _hint(node: Node, text: str) -> str:
    moves, chess = chess_moves(node), chess_set(node.rules)
    if not moves:
        return "play is over here: there are no moves"
    letter = "K" if _CASTLES.fullmatch(text) else text[0] if text[:1].isupper() else "P"
    alike = [m for m in moves if m.man is not None and chess.letters[m.man] == letter]
    near = [m for m in alike if m.origin is not None and chess.name(m.origin)[0] == text[:1]]
    names = listing(_short(move, node) for move in near or alike or moves)
    return f"the {'nearest' if alike else 'moves'} are {names}"
