"""From a FEN to a position of a chess world, and back."""

import re
from collections.abc import Iterable
from typing import Any

from attrs import evolve

from solworld.core.node import Node
from solworld.core.rules import Rules
from solworld.dsl.decoding import tidy
from solworld.dsl.hints import counted, fail
from solworld.dsl.model.effects import Effect
from solworld.dsl.source import Source, Span
from solworld.formats.chess.fen import Fen, read_fen
from solworld.formats.chess.men import BLACK, WHITE, ChessSet, changed, chess_set, in_check
from solworld.formats.chess.notation import chess_moves
from solworld.interpreter.reference import Reference
from solworld.interpreter.values import State


def at_fen(node: Node, fen: str | Span, **clocks: Any) -> Node:
    """A new play of this node's world. Any `--start` that it was loaded with follows the FEN.

    `clocks` replace the FEN's `quiet` and `move_number`.
    """
    if isinstance(fen, str):
        source = Source("--fen", tidy(fen))
        fen = Span(source, 0, len(source.text))
    rules = node.rules
    chess, machine, starts = chess_set(rules, "a FEN"), rules.machine, rules.world.starts
    own = len(starts) - len(rules.checked.recipe.starts)
    state = _state_of(evolve(read_fen(fen, chess), **clocks), rules, starts[:own])
    if chess.skipped and not _may_take_in_passing(rules, state):
        state = changed(state, {chess.skipped: None})  # as after a move, for the repetition rule
    state = _after(starts[own:], rules, state)
    _require_safe_kings(rules, state, fen)
    return Node(rules, machine.pack(state))


def _state_of(fen: Fen, rules: Rules, starts: Iterable[Effect]) -> State:
    """The world's `start`s see the FEN's men, but of what a FEN says they only limit castling."""
    chess, world = chess_set(rules), rules.world

    def placed(state: State) -> State:
        plies = 2 * max(0, fen.move_number - 1) + fen.turn
        others = {world.turn: fen.turn, world.time: plies, chess.quiet: fen.quiet}
        return changed(chess.with_men(state, fen.men), others | {chess.skipped: fen.skipped})

    blank = Reference(evolve(world, picture=None, starts=())).start()
    state = changed(placed(blank), {chess.castles: frozenset(fen.castles)})
    started: Any = _after(starts, rules, state)
    castles = frozenset(fen.castles) & (started[chess.castles.index] if chess.castles else set())
    for rook, letter in fen.castles.items():
        # A stale `KQkq` is common and harmless, but a column's letter is meant.
        if rook not in castles and letter.text not in "KQkq":
            message = f"{rules.name} allows no castling with {chess.name(rook)} here"
            fail(message, letter, "for Chess960, write its castling in a world of your own")
    return changed(placed(started), {chess.castles: castles})


def _after(effects: Iterable[Effect], rules: Rules, state: State) -> State:
    for effect in effects:
        state = rules.reference.apply(state, effect)
    return state


def _may_take_in_passing(rules: Rules, state: Any) -> bool:
    chess = chess_set(rules)
    assert chess.skipped
    skipped, men = state[chess.skipped.index], chess.men_in(state)
    if skipped is None or skipped in men:
        return False
    node = Node(rules, rules.machine.pack(state))
    passer = skipped + (-chess.columns if node.turn == WHITE else chess.columns)
    return men.get(passer) == (1 - node.turn, chess.pawn) and any(
        move.man == chess.pawn and move.target == skipped for move in chess_moves(node)
    )


def _require_safe_kings(rules: Rules, state: State, fen: Span) -> None:
    """Variants that start without a king, or that have no check, are spared."""
    chess, names = chess_set(rules), rules.world.players.objects
    for player in (WHITE, BLACK):
        kings = len(chess.kings(state, player))
        if kings != 1 and _has_royal_king(rules, player):
            message = f"{names[player]} has {counted(kings, 'king')} in this FEN"
            fail(message, fen, "give each side one: `K` is White's, and `k` Black's")
    node = Node(rules, rules.machine.pack(state))
    waiting = 1 - node.turn
    exposed = chess.kings(state, waiting)
    if any(m.target in exposed for m in chess_moves(node)) and in_check(rules, state, waiting):
        message = f"{names[waiting]} is in check, but it is {names[node.turn]}'s move"
        fail(message, fen, "the second field is the side to move, `w` or `b`")


def _has_royal_king(rules: Rules, player: int) -> bool:
    """Whether the player starts with one king, which the other king would put in check."""
    chess = chess_set(rules)
    start = rules.machine.unpack(rules.machine.start)
    touching = chess.with_men(start, {0: (WHITE, chess.king), 1: (BLACK, chess.king)})
    return len(chess.kings(start, player)) == 1 and in_check(rules, touching, player)


def after_null_move(node: Node) -> Node:
    """The same men with the other side to move. No repetition reaches back past it."""
    rules, world = node.rules, node.world
    state: Any = node.state
    if in_check(rules, state, node.turn):
        player = world.players.objects[node.turn]
        fail(f"{player} is in check, so cannot make a null move", None, "give a move instead")
    passed = {world.turn: 1 - node.turn, world.time: state[world.time.index] + 1}
    return Node(
        rules, rules.machine.pack(changed(state, passed | {chess_set(rules).skipped: None}))
    )


def fen_of(node: Node) -> str:
    """It leaves out any states that a variant adds."""
    chess = chess_set(node.rules, "a FEN")
    state: Any = node.state
    skipped = state[chess.skipped.index] if chess.skipped else None
    fields = [
        _board_field(chess, state),
        "wb"[node.turn],
        _castles_field(chess, state[chess.castles.index] if chess.castles else ()),
        "-" if skipped is None else chess.name(skipped),
        max(0, state[chess.quiet.index]) if chess.quiet else 0,
        move_number(node),
    ]
    return " ".join(map(str, fields))


def move_number(node: Node) -> int:
    state: Any = node.state
    return max(0, int(state[node.world.time.index])) // 2 + 1


def _board_field(chess: ChessSet, state: State) -> str:
    letters = ["."] * chess.squares.size
    for square, (owner, man) in chess.men_in(state).items():
        letters[square] = chess.letters[man] if owner == WHITE else chess.letters[man].lower()
    firsts = reversed(range(0, len(letters), chess.columns))
    rows = "/".join("".join(letters[first : first + chess.columns]) for first in firsts)
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), rows)


def _castles_field(chess: ChessSet, castles: Iterable[int]) -> str:
    field = ""
    for player, case in ((WHITE, str.upper), (BLACK, str.lower)):
        home = chess.home_row(player)
        for rook in sorted(set(castles).intersection(home), reverse=True):
            field += case({home[0]: "q", home[-1]: "k"}.get(rook, chess.name(rook)[0]))
    return field or "-"
