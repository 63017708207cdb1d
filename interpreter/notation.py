"""Reading moves as people write them. `str(move)` is the full spelling."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.model.names import NumberedNames, PatternedNames
from solworld.dsl.model.types import Kind, ObjectOf, Type
from solworld.dsl.model.world import Action, ActionParameter, World
from solworld.dsl.source import Span
from solworld.interpreter.values import Move

MOVES_IN_A_HINT = 8
LONGEST_QUOTE = 60


def split_moves(text: str, moves: Sequence[Move], world: World | None = None) -> list[str]:
    """The moves in a text, each still to be matched in its own position.

    `moves` are those that are legal before the first.
    """
    if "," in text:
        return [piece.strip() for piece in text.split(",") if piece.strip()]
    pieces = text.split()
    if len(pieces) < 2:
        return pieces
    # After a bare action's name splitting can only fail, and the whole makes a better message.
    starts_as_one = any(_fold(move.action.name) == _fold(pieces[0]) for move in moves)
    if matching_moves(text, moves, world) or (
        starts_as_one and not matching_moves(pieces[0], moves, world)
    ):
        return [" ".join(pieces)]
    return pieces


def match_move(
    text: str, moves: Sequence[Move], world: World | None = None, span: Span | None = None
) -> Move:
    """The one move that a text spells; else an `InputError`, placed at `span`."""
    matches = matching_moves(text, moves, world)
    if len(matches) == 1:
        return matches[0]
    quoted = _quote(text)
    if matches:
        message, hint = f"{quoted} could be {len(matches)} moves", f"say which: {_list(matches)}"
    elif not moves:
        message, hint = f"{quoted} is not a legal move", "play is over here: there are no moves"
    elif near := _nearest(text, moves):
        message, hint = f"{quoted} is not a legal move", f"the nearest are: {_list(near)}"
    else:
        message, hint = f"{quoted} is not a legal move", f"the moves are: {_list(moves)}"
    raise InputError(Diagnostic(message, span, hint))


def matching_moves(text: str, moves: Sequence[Move], world: World | None = None) -> list[Move]:
    """Every move that a text could mean.

    A name is never cut short to the whole name of another object: one of the world's or, with no
    world given, of the move's own parameters' kinds.
    """
    written = tuple(unicodedata.normalize("NFC", text).split())
    if not written:
        return []
    if exact := [move for move in moves if move.words == written]:
        return exact
    pieces = [_fold(piece) for piece in written]
    return [move for move in moves if _spells(pieces, move, world)]


def moves_spelled(text: str, actions: Sequence[Action]) -> list[Move]:
    """The moves, legal or not, whose every word the text gives in full, perhaps but the name."""
    joined = _fold("".join(text.split()))[: 2 * LONGEST_QUOTE]
    return [
        Move(action, arguments)
        for action in actions
        for rest in {joined, joined.removeprefix(_fold(action.name))}
        for arguments in islice(_arguments_spelled(rest, action.parameters), MOVES_IN_A_HINT)
        if _spells([_fold(word) for word in text.split()], Move(action, arguments), None)
    ]


def _arguments_spelled(
    text: str, parameters: Sequence[ActionParameter]
) -> Iterator[tuple[int | None, ...]]:
    if not parameters:
        yield from [] if text else [()]
        return
    first, *others = parameters
    starts = [(None, text)] * bool(first.guard)
    for argument, rest in [*_values_starting(text, first.variable.type), *starts]:
        yield from ((argument, *later) for later in _arguments_spelled(rest, others))


def _values_starting(text: str, type_: Type) -> Iterator[tuple[int, str]]:
    """Each value that the text starts with, and what follows it."""
    if not isinstance(type_, ObjectOf):
        if number := re.match(r"-?[0-9]{1,19}", text):
            ends = range(1 + text.startswith("-"), number.end() + 1)
            yield from ((int(text[:end]), text[end:]) for end in ends)
        return
    names = type_.kind.objects
    if isinstance(names, PatternedNames):  # too many to go through, but all start alike
        prefix = names.prefix if isinstance(names, NumberedNames) else ""
        for end in range(len(prefix) + 1, min(len(text), len(prefix) + 16) + 1):
            index = names.find(prefix + text[len(prefix) : end].upper())
            if index is not None and text.startswith(_fold(prefix)):
                yield index, text[end:]
        return
    for index, name in enumerate(map(_fold, names)):
        if text.startswith(name):
            yield index, text[len(name) :]


def _spells(pieces: Sequence[str], move: Move, world: World | None) -> bool:
    joined = "".join(pieces)
    spaces = set(accumulate(map(len, pieces)))
    # A space may be dropped but not added, so `1 2` never spells `12`.
    return any(
        "".join(words) == joined
        and spaces <= set(accumulate(map(len, words)))
        and (cut is None or not _names_an_object(cut, move, world))
        for words, cut in _spellings(move, len(joined))
    )


def _spellings(move: Move, length: int) -> Iterator[tuple[list[str], str | None]]:
    """The move's words with and without its name, cut to that length: and the word cut, if any."""
    name, *arguments = map(_fold, move.words)
    kinds = _argument_kinds(move)
    last = max((index for index, kind in enumerate(kinds) if kind is not None), default=None)
    for head in ([name], []):
        excess = sum(map(len, head + arguments)) - length
        if excess == 0:
            yield head + arguments, None
        elif last is not None and 0 < excess < len(arguments[last]):
            cut = arguments[last][:-excess]
            yield [*head, *arguments[:last], cut, *arguments[last + 1 :]], cut


def _argument_kinds(move: Move) -> list[Kind | None]:
    """For each argument that is spelled, its kind, or None for a number."""
    types = (parameter.variable.type for parameter in move.action.parameters)
    return [
        type_.kind if isinstance(type_, ObjectOf) else None
        for type_, argument in zip(types, move.arguments, strict=True)
        if argument is not None
    ]


def _names_an_object(word: str, move: Move, world: World | None) -> bool:
    kinds = {kind for kind in _argument_kinds(move) if kind is not None}
    if world is not None:
        kinds |= {world.directions, *world.kinds}
        if world.grid is not None and not word[-1].isdigit():
            kinds.discard(world.grid.kind)  # no square is so named, and there may be a million
    return any(_fold(name) == word for kind in kinds for name in kind.objects)


def _fold(word: str) -> str:
    return unicodedata.normalize("NFC", word.casefold())


def _nearest(text: str, moves: Sequence[Move]) -> list[Move]:
    """The moves whose spelling agrees with the text for longest, if any does at all."""
    joined = _fold("".join(text.split()))

    def agreement(move: Move) -> int:
        spellings = (_fold("".join(words)) for words in (move.words, move.words[1:]))
        return max(_common_length(joined, spelling) for spelling in spellings)

    lengths = [agreement(move) for move in moves]
    longest = max(lengths)
    return [move for move, length in zip(moves, lengths, strict=True) if length == longest > 0]


def _common_length(one: str, other: str) -> int:
    differences = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _list(moves: Sequence[Move]) -> str:
    shown = ", ".join(map(str, moves[:MOVES_IN_A_HINT]))
    more = len(moves) - MOVES_IN_A_HINT
    return f"{shown} and {more:,} more" if more > 0 else shown


def _quote(text: str) -> str:
    text = " ".join(text.split())
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "…"
    return "`" + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) + "`"
