"""Which kinds are drawn as cards, and the words on each card's face."""

from typing import Any

from solworld.dsl.model.board import Board, LaidOut
from solworld.dsl.model.names import PatternedNames
from solworld.dsl.model.types import Kind, ObjectOf, SetOf
from solworld.dsl.model.world import World
from solworld.interpreter.reference import Reference
from solworld.interpreter.reference.scene import Scene
from solworld.interpreter.reference.symbols import symbol_at
from solworld.interpreter.usage import states_read

_MOST_CARDS = 200


def decks_of(world: World) -> dict[Kind, list[dict[str, Any]]]:
    """Cards are what a chance picks from, or what a secret set holds."""
    decks = {}
    for kind in _dealt_kinds(world):
        faces = _symbols_of(world, kind) or _parts_of(world, kind) or _names_of(kind)
        decks[kind] = [{"name": n, "words": f} for n, f in zip(kind.objects, faces, strict=True)]
    return decks


def cards_replace_board(world: World) -> bool:
    """Whether the board only sets out the cards, or names those that are dealt."""
    decks = _dealt_kinds(world) if len(world.boards) == 1 else []
    clicked = {each.variable.type for action in world.actions for each in action.parameters}
    return any(
        deck is board.kind or (_symbols_of(world, deck) and ObjectOf(board.kind) not in clicked)
        for deck in decks
        for board in world.boards
    )


def _dealt_kinds(world: World) -> list[Kind]:
    types = [parameter.variable.type for chance in world.chances for parameter in chance.parameters]
    types += [secret.state.type for secret in world.secrets if isinstance(secret.state.type, SetOf)]
    kinds = dict.fromkeys(type_.kind for type_ in types if isinstance(type_, ObjectOf | SetOf))
    others = {world.players, world.directions}
    others |= {board.kind for board in world.boards if not _is_a_spread_of_cards(world, board)}
    return [kind for kind in kinds if kind not in others and kind.size <= _MOST_CARDS]


def _is_a_spread_of_cards(world: World, board: Board) -> bool:
    """Its objects are held in secret hands, and have no states or links of their own."""
    hands = (secret.state for secret in world.secrets if secret.state.subject is world.players)
    is_plain = not board.links and all(state.subject is not board.kind for state in world.states)
    is_held = any(hand.type == SetOf(board.kind) for hand in hands)
    return board is not world.grid and is_plain and is_held


def _symbols_of(world: World, deck: Kind) -> list[list[str]] | None:
    """Where laid-out symbols show only which cards lie where, the one that goes with each card."""
    read = {state for symbol in world.symbols for state in states_read(symbol.condition)}
    if not isinstance(world.board, LaidOut) or {held.type for held in read} != {ObjectOf(deck)}:
        return None
    entries, faces = list(Reference(world).start()), []
    for card in range(deck.size):
        for held in read:
            entries[held.index] = (card,) * held.subject.size if held.subject else card
        symbol = symbol_at(0, Scene(world, tuple(entries)))
        faces.append([symbol.display if symbol else deck.objects[card]])
    return faces


def _parts_of(world: World, deck: Kind) -> list[list[str]] | None:
    """Those of `kind Card of Rank by Suit`."""
    names = list(deck.objects)
    smaller = [kind for kind in world.kinds if 0 < kind.size < deck.size]
    for first in smaller:
        for second in (kind for kind in smaller if first.size * kind.size == deck.size):
            if names == [one + other for other in second.objects for one in first.objects]:
                return [one + other for other in _names_of(second) for one in _names_of(first)]
    return None


def _names_of(kind: Kind) -> list[list[str]]:
    is_numbered = isinstance(kind.objects, PatternedNames)
    return [[str(at) if is_numbered else name] for at, name in enumerate(kind.objects, 1)]
