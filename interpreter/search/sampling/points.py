"""Takes the points of a game won `by most` as its heuristic, where they are found to be one.

Seeds gathered in Kalah mostly stay gathered. A lead in discs in Othello says nothing.
"""

import math
from functools import lru_cache

from attrs import evolve

from solworld.dsl.model.expressions import Apply, Call, Name, Op, Variable
from solworld.dsl.model.world import Heuristic, Measure, World
from solworld.interpreter.kernel.memory import allocate_words, words_of
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.kernel.world import FAULT
from solworld.interpreter.machine import Machine
from solworld.interpreter.search.sampling.kernels import leads
from solworld.interpreter.search.sampling.playouts import new_sampler

_MOST_FIRST_MOVES = 16  # with more, a deepening search does not get far enough
_GAMES_AT_A_TIME = 25
_MOST_ROUNDS = 12
_CONVINCING = 3.0  # standard deviations above a coin's


@lru_cache(maxsize=8)
def scored_by_points(machine: Machine) -> Machine | None:
    """The same game, whose score is the lead in points. No clock or seed has a say in this."""
    world = machine.world
    is_duel = world.traits.players == 2 and not world.traits.chance
    if not (is_duel and world.rankings) or len(machine.moves(machine.start)) > _MOST_FIRST_MOVES:
        return None
    scored = Machine(_with_points(world), machine.unpack(machine.start), machine.engine)
    return scored if _leaders_win(scored) else None


def _with_points(world: World) -> World:
    points = world.rankings[0]
    assert points.subject is not None
    player, span = Variable("it", points.subject.type), points.span
    own = Name(player.type, span, player)
    measures: list[Measure] = []
    for sign, whose in [(1, own), (-1, Apply(player.type, span, Op.OPPONENT, (own,)))]:
        index = len(world.heuristics) + len(measures)
        heuristic = Heuristic(index, points.name, False, None, 1.0, sign, span, span)
        measures.append(Measure(heuristic, player, Call(points.body.type, span, points, whose, ())))
    heuristics = (*world.heuristics, *(measure.heuristic for measure in measures))
    digest = f"{world.digest} by points"
    return evolve(world, heuristics=heuristics, measures=tuple(measures), digest=digest)


def _leaders_win(machine: Machine) -> bool:
    kernel, workspace = machine.load(leads), machine.workspace()
    sampler, counts = new_sampler(machine, kernel, [machine.start], 0), allocate_words(2)
    arguments = workspace, sampler, words_of(machine.start), _GAMES_AT_A_TIME, counts
    for _ in range(_MOST_ROUNDS):
        run_interruptibly(lambda: kernel.count_leads(*arguments), sampler.stop)
        lost, won = counts
        if workspace[FAULT]:
            return False  # The rules count points only at the end, and may fail before it.
        if won - lost > _CONVINCING * math.sqrt(won + lost):
            return True
    return False
