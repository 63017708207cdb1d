"""Where a world keeps its chessmen, and the letters that stand for them."""

from collections.abc import Mapping
from string import ascii_lowercase, ascii_uppercase
from typing import Any
from weakref import WeakKeyDictionary

from solworld.core.rules import Rules
from solworld.dsl.diagnostics import InputError
from solworld.dsl.hints import fail
from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.types import Kind, ObjectOf, SetOf
from solworld.dsl.model.world import World
from solworld.interpreter.values import State

WHITE, BLACK = 0, 1

_LETTERS = {"Pawn": "P", "Knight": "N", "Bishop": "B", "Rook": "R", "Queen": "Q", "King": "K"}

_known: WeakKeyDictionary[Rules, "ChessSet"] = WeakKeyDictionary()


def is_chess(world: World) -> bool:
    """By its states, not its file's name, so that an edited copy of `chess.sol` counts too."""
    if world.players.size != 2 or not world.grid or world.grid.columns > len(ascii_lowercase):
        return False
    men = _kind_on_squares(world, "man")
    return (
        _kind_on_squares(world, "owner") is world.players
        and men is not None
        and men.size <= len(ascii_uppercase)
        and {"Pawn", "King"} <= set(men.objects)
    )


def _kind_on_squares(world: World, name: str) -> Kind | None:
    assert world.grid
    for state in world.states:
        if (state.name, state.subject) == (name, world.grid.kind):
            return state.type.kind if isinstance(state.type, ObjectOf) else None
    return None


def chess_set(rules: Rules, needed_for: str = "chess notation") -> "ChessSet":
    if rules not in _known:
        if not is_chess(rules.world):
            hint = 'use `chess`, or a world that says `include "chess.sol".`'
            fail(f"{needed_for} is for chess, and {rules.name} is another world", None, hint)
        _known[rules] = ChessSet(rules)
    return _known[rules]


def changed(state: State, entries: Mapping[StateVariable | None, Any]) -> State:
    """The key None stands for a state that this world lacks."""
    by_index = {variable.index: entry for variable, entry in entries.items() if variable}
    return tuple(by_index.get(index, entry) for index, entry in enumerate(state))


class ChessSet:
    """`castles`, `skipped` and `quiet` are None in a world that does without them."""

    def __init__(self, rules: Rules) -> None:
        world = rules.world
        assert world.grid
        self.columns, self.rows, self.squares = world.grid.columns, world.grid.rows, world.grid.kind
        on_squares = {s.name: s for s in world.states if s.subject is self.squares}
        self.owner, self.man = on_squares["owner"], on_squares["man"]
        own = {(s.name, s.is_clock or s.type): s for s in world.states if s.subject is None}
        self.castles = own.get(("castles", SetOf(self.squares)))
        self.skipped = own.get(("skipped", ObjectOf(self.squares)))
        self.quiet = own.get(("quiet", True))
        assert isinstance(self.man.type, ObjectOf)
        self.men = self.man.type.kind
        self.pawn, self.king = map(list(self.men.objects).index, ("Pawn", "King"))
        self.square_named = {self.name(square): square for square in range(self.squares.size)}
        self.letters = self._choose_letters(rules)

    def _choose_letters(self, rules: Rules) -> list[str]:
        """A new man has its white symbol's letter, or else the first free one of its name."""
        letters = [_LETTERS.get(name, "") for name in self.men.objects]
        for man, name in enumerate(self.men.objects):
            if not letters[man]:
                wishes = [self._symbol_of(man, rules).upper(), *name.upper(), *ascii_uppercase]
                free = set(ascii_uppercase).difference(letters)
                letters[man] = next(letter for letter in wishes if letter in free)
        return letters

    def _symbol_of(self, man: int, rules: Rules) -> str:
        everywhere = dict.fromkeys(range(self.squares.size), (WHITE, man))
        state = self.with_men(rules.machine.unpack(rules.machine.start), everywhere)
        symbol = rules.reference.draw(state)[0][0]
        return symbol.spelling if symbol else ""

    def men_in(self, state: Any) -> dict[int, tuple[int, int]]:
        """The owner and the man on each square that has both."""
        pairs = enumerate(zip(state[self.owner.index], state[self.man.index], strict=True))
        return {square: pair for square, pair in pairs if None not in pair}

    def with_men(self, state: State, men: Mapping[int, tuple[int, int]]) -> State:
        pairs = [men.get(square, (None, None)) for square in range(self.squares.size)]
        owners, sorts = zip(*pairs, strict=True)
        return changed(state, {self.owner: owners, self.man: sorts})

    def kings(self, state: State, player: int) -> list[int]:
        return [at for at, pair in self.men_in(state).items() if pair == (player, self.king)]

    def name(self, square: int) -> str:
        row, column = divmod(square, self.columns)
        return f"{ascii_lowercase[column]}{row + 1}"

    def home_row(self, player: int) -> range:
        first = 0 if player == WHITE else self.squares.size - self.columns
        return range(first, first + self.columns)


def in_check(rules: Rules, state: State, player: int) -> bool:
    """As the world defines it. One with no `in-check` has no checks."""
    try:
        question = rules.expression(f"Player at({player + 1}) in-check")
    except InputError:
        return False
    return rules.reference.evaluate(question, state) is True
