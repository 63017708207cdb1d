"""Plays a lab game in compiled code, where that gives the game that its agents would play."""

import copy
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TypeAlias, cast, get_args

from solworld.agents.auto import reason_to_deepen
from solworld.core.budgets import overlaid
from solworld.core.node import Node
from solworld.dsl.diagnostics import PlayError
from solworld.dsl.model.world import World
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.kernel.world import UNFINISHED
from solworld.interpreter.machine import Machine
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.task import is_counted
from solworld.interpreter.search.selfplay.seats import Board, Player, Seat, Strategy
from solworld.lab.entrants import Entrant
from solworld.lab.luck import Luck
from solworld.lab.payoffs import counts_payoffs

# A `Game`'s moves, winners and payoffs.
Played: TypeAlias = tuple[tuple[str, ...], tuple[str, ...] | None, tuple[float, ...] | None]


def play_compiled(
    sides: Sequence[tuple[Entrant, Node]],
    seeds: Sequence[int],
    budget: Budget,
    opening: Sequence[Node],
    max_moves: int,
    luck: Luck,
) -> Played | None:
    """`sides` and `seeds` are by player. None if the agents must play this game themselves."""
    players = [player for side in sides if (player := _player_of(*side, budget))]
    if len(players) < len(sides):
        return None
    start = sides[0][1]
    node = opening[-1] if opening else start
    actions, luck = max_moves - (node.actions - start.actions), copy.deepcopy(luck)
    if actions <= 0:
        return None
    board = Board(node.machine, [*node.history, node.packed])
    seats = [Seat(board, at, players[at], seed, actions) for at, seed in enumerate(seeds)]
    play = partial(board.play, seats, actions, lambda state: luck.draw(Node(node.rules, state)))
    try:
        run_interruptibly(play, board.stop)
    except PlayError:
        return None  # The agents will meet it too, and say where.
    if board.is_full:
        return None
    moves = (*(step.last_move or "" for step in opening), *_spelled(node.machine, board))
    machine, ending, seated = node.machine, board.game.ending, range(len(players))
    names, last = node.world.players.objects, board.state_at(board.game.length)
    winners = tuple(names[at] for at in seated if ending > 0 and ending >> at & 1)
    has_payoffs = counts_payoffs(node.world)
    payoffs = tuple(machine.payoff(last, at, ending) for at in seated) if has_payoffs else None
    return moves, None if ending == UNFINISHED else winners, payoffs


def _player_of(entrant: Entrant, start: Node, budget: Budget) -> Player | None:
    setup, world = entrant.setup, start.world
    budget, name = overlaid(budget, setup.budget, world), setup.name
    if name == "auto" and reason_to_deepen(start, budget):
        name = "expectimax" if world.traits.chance else "selective"
    is_plain = name in get_args(Strategy) and isinstance(entrant.make, type) and not setup.options
    if not is_plain or world.traits.secrets or start.machine.engine != "native":
        return None
    # How far these two get in so many nodes turns on proofs that only their agents attempt.
    is_open_ended = name in ("minimax", "alphabeta") and budget.nodes is not None
    if is_open_ended or budget.seconds is not None or not is_counted(budget):
        return None
    return Player(start.machine, cast(Strategy, name), budget)


def _spelled(machine: Machine, board: Board) -> list[str]:
    game, spellings = board.game, _spellings_of(machine.world)
    numbers, moves, plies = game.numbers, game.moves, range(board.first, game.length)
    for ply in plies:
        if numbers[ply] not in spellings:
            spellings[numbers[ply]] = str(machine.describe(board.state_at(ply), moves[ply]))
    return [spellings[numbers[ply]] for ply in plies]


@lru_cache(maxsize=4)
def _spellings_of(world: World) -> dict[int, str]:
    """By move number. It fills up as games are played."""
    return {}
