"""Plays a game, and notes what a designer would ask about it. This runs in the workers."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from attrs import evolve, frozen

from solworld.core.node import Node
from solworld.core.position import inside
from solworld.interpreter.search.sampling.playouts import play_at_random
from solworld.lab.arena import Arena
from solworld.lab.playtesting.sentences import sentences_of
from solworld.storage.games import Fixture, Game

SELF_PLAY = "self-play"
OPENINGS = "openings"  # self-play after a random first move
PLAYOUTS = 100
NOTED = frozenset({"choices", "first", "ending", "used"})  # of every game

_MOST_LOOKS = 24  # at who leads, in one game
_CLEAR_LEAD = 2.5  # standard deviations, so that noise seldom passes for a change


@frozen
class ObservedArena(Arena):
    def play(self, fixture: Fixture) -> Game:
        is_forced = fixture.series == OPENINGS and not self.opening
        game = Arena.play(evolve(self, opening=1) if is_forced else self, fixture)
        play = replayed(inside(self.entrants[0].start), game.moves)
        notes = observe(play)
        if fixture.series == SELF_PLAY and len(fixture.seats) > 1:
            notes["lead_changes"] = lead_changes(play, self.seed + fixture.pair)
        return evolve(game, notes=notes)


def replayed(start: Node, moves: Iterable[str]) -> list[Node]:
    play = [start]
    for spelled in moves:
        node = play[-1]
        play.append(node.child(next(move for move in node.moves if node.spell(move) == spelled)))
    return play


def observe(play: Sequence[Node]) -> dict[str, Any]:
    sentences, last = sentences_of(play[0].rules.checked), play[-1]
    used: set[int | None] = set()
    choices, first = Counter[int](), None
    for node, after in zip(play, play[1:], strict=False):
        if node.is_chance:
            used.add(sentences.of_step[node.describe(after.move).action])
            continue
        first = first or (node.turn, after.last_move)
        choices[len(node.moves)] += 1
        sentences.used_at(node, used)
    ending, held = (None, []) if last.outcome is None else sentences.held_at(last)
    if last.outcome is not None and ending is None:
        sentences.used_at(last, used)  # a rule may be why no move is left
    return {
        "choices": [[*pair] for pair in sorted(choices.items())],  # with how many turns had so many
        "first": first and [*first],
        "ending": ending,
        "used": sorted(number for number in used.union(held) if number is not None),
    }


def prospects(play: Sequence[Node], seed: int) -> Iterator[tuple[int, tuple[int, ...]]]:
    """At evenly spaced steps, how many random games from there each player wins."""
    turns = [at for at, node in enumerate(play) if node.outcome is None and not node.is_chance]
    for at in turns[:: math.ceil(len(turns) / _MOST_LOOKS) or 1]:
        node = play[at]
        with node.locating_faults():
            found = play_at_random(
                node.machine, node.packed, PLAYOUTS, history=node.history, seed=seed * 1009 + at
            )
        yield at, found.wins


def lead_changes(play: Sequence[Node], seed: int) -> int:
    leaders = []
    for _, wins in prospects(play, seed):
        *_, second, best = sorted(wins)
        if best - second > _CLEAR_LEAD * math.sqrt(best + second):
            leaders.append(wins.index(best))
    if len(winners := play[-1].outcome or ()) == 1:
        leaders += winners
    return max(0, len(list(groupby(leaders))) - 1)
