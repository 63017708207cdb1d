"""Looks for two plays that a player can tell apart only by the moves that are legal."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from solworld.dsl.diagnostics import Diagnostic, PlayError
from solworld.dsl.hints import warning
from solworld.interpreter.reference.reference import Reference
from solworld.interpreter.values import Move, Observation, State

# The search is a sample: it stops after this many moves, in plays no longer than the second.
_MOST_MOVES = 1200
_LONGEST_PLAY = 200
_CHANGES_A_PLAY = 6


@frozen
class _Play:
    moves: list[Move]
    states: list[State]  # the start, then one after each move


def find_leak(reference: Reference, start: State) -> Diagnostic | None:
    """A warning with an example, if a seeded sample of plays holds one."""
    if not reference.world.traits.secrets:
        return None
    with suppress(PlayError):  # play reports it, with the moves that lead there
        return _Search(reference, start).run()
    return None


class _Search:
    """Plays at random, changes one step that a player was not told of, and replays the rest."""

    def __init__(self, reference: Reference, start: State) -> None:
        self._reference, self._start = reference, start
        self._random = random.Random(0)
        self._moves_left = _MOST_MOVES

    def run(self) -> Diagnostic | None:
        while self._moves_left > 0 and (play := self._random_play()).moves:
            changes = list(self._untold_steps(play))
            self._random.shuffle(changes)
            for player, place in changes[:_CHANGES_A_PLAY]:
                if leak := self._compare(play, player, place):
                    return leak
        return None

    def _after(self, state: State, move: Move) -> State:
        self._moves_left -= 1
        return self._reference.play(state, move)

    def _random_play(self) -> _Play:
        play = _Play([], [state := self._start])
        while self._reference.actor(state) is not None and len(play.moves) < _LONGEST_PLAY:
            play.moves.append(self._random.choice(self._reference.moves(state)))
            play.states.append(state := self._after(state, play.moves[-1]))
        return play

    def _untold_steps(self, play: _Play) -> Iterator[tuple[int, int]]:
        for place, move in enumerate(play.moves):
            for player in range(self._reference.world.players.size):
                if not self._reference.is_told(play.states[place], move, player):
                    yield player, place

    def _compare(self, play: _Play, player: int, place: int) -> Diagnostic | None:
        reference, state = self._reference, play.states[place]
        others = [move for move in reference.moves(state) if move != play.moves[place]]
        if not others:
            return None
        line = [*play.moves[:place], self._random.choice(others), *play.moves[place + 1 :]]
        for step in range(place, len(line)):
            if line[step] not in reference.moves(state):
                break
            before, state = state, self._after(state, line[step])
            true = self._observe(player, play.states[step : step + 2], play.moves[step])
            changed = self._observe(player, (before, state), line[step])
            if true.actor is None or evolve(true, moves=()) != evolve(changed, moves=()):
                break
            if true.moves != changed.moves:
                lines = play.moves[: step + 1], line[: step + 1]
                return self._report(player, lines, (play.states[step + 1], state))
        return None

    def _observe(self, player: int, states: Sequence[State], move: Move) -> Observation:
        return self._reference.observe(player, states[1], states[0], move)

    def _report(
        self, player: int, lines: Sequence[list[Move]], states: Sequence[State]
    ) -> Diagnostic:
        first, second = map(self._reference.moves, states)
        move = next(m for m in [*first, *second] if (m in first) != (m in second))
        legal, illegal = (
            ", ".join(map(str, line)) for line in lines[:: 1 if move in first else -1]
        )
        name = self._reference.world.players.objects[player]
        message = (
            f'the legal moves give away a secret: `{move}` is legal after "{legal}" but not '
            f'after "{illegal}", which look the same to {name}'
        )
        hint = f"let the action's sets and conditions read only what {name} sees, or show more"
        return warning(message, move.action.span, hint)
