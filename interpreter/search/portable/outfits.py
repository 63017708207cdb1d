"""The memory of a game, and of each portable search, made by the drivers' own code."""

from collections.abc import Callable
from types import ModuleType

from attrs import frozen

from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_floats, allocate_words
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.allowance import MEGABYTE
from solworld.interpreter.search.beliefs import beliefs
from solworld.interpreter.search.beliefs.clues import Clues
from solworld.interpreter.search.beliefs.kernels import evidence
from solworld.interpreter.search.beliefs.kernels.replay import Belief
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.chance.expectimax import new_search as new_expectimax
from solworld.interpreter.search.games import memory
from solworld.interpreter.search.games.kernels.table import Table
from solworld.interpreter.search.games.kernels.walk import MAX_PLY
from solworld.interpreter.search.games.selective import features_of, new_search
from solworld.interpreter.search.portable.kernels import (
    astar,
    expectimax,
    guessing,
    hosting,
    imagining,
    mcts,
    selective,
    thinking,
)
from solworld.interpreter.search.puzzles.best_first import BestFirstSearch
from solworld.interpreter.search.puzzles.kernels import best_first
from solworld.interpreter.search.puzzles.run import Run
from solworld.interpreter.search.sampling.growers import Grower, Order, nodes_in
from solworld.interpreter.search.sampling.kernels.knowledge_tree import ENTRY, Guesses
from solworld.interpreter.search.sampling.kernels.nodes import LONGEST_PATH
from solworld.interpreter.search.sampling.kernels.playout import LINE_ROOM
from solworld.interpreter.search.sampling.styles import Stylist
from solworld.interpreter.search.selfplay.kernels.twister import TWISTER_WORDS
from solworld.interpreter.search.selfplay.seats import Board
from solworld.interpreter.search.state_set import StateSet
from solworld.interpreter.search.trail_store import new_trail

# Sizes that a phone will grant.
_GAME_BYTES = 64 * MEGABYTE
_PUZZLE_MEGABYTES = 256
_KNOWLEDGE_SLOTS = 1 << 20
_MOST_WORLDS = 20_000
_WORLDS_BYTES = 16 * MEGABYTE


@frozen
class Outfit:
    """`make` is given the machine, the start, and a state in which a player acts."""

    kernel: ModuleType
    make: Callable[[Machine, Packed, Packed], object]


def game_room(machine: Machine, start: Packed) -> int:
    return Board(machine, [start]).game.room


def new_host(machine: Machine, start: Packed) -> hosting.Host:
    host = machine.load(hosting).new(
        hosting.Host,
        game=Board(machine, [start]).game,
        w=machine.workspace(),
        moves=allocate_words(machine.max_moves),
        spare=allocate_words(2 * machine.words),
        scratch=allocate_words(2 * machine.program.constants["MAX_ARGUMENTS"] + 2),
    )
    if machine.world.traits.secrets:
        host.belief = new_belief(machine, start)
        host.imagined = allocate_words(imagining.IMAGINED * machine.words)
    return host


def new_thinker(machine: Machine, start: Packed) -> thinking.Thinker:
    game = Board(machine, [start]).game
    return machine.load(thinking).new(
        thinking.Thinker,
        game=game,
        seeds=allocate_words(1),
        twister=allocate_words(TWISTER_WORDS),
        utilities=allocate_floats(machine.max_moves),
        line=allocate_words(game.room + MAX_PLY),
    )


def new_belief(machine: Machine, start: Packed) -> Belief:
    """With room for the clues of the longest game."""
    steps = game_room(machine, start)
    blank = bytes(steps * machine.load(evidence).CLUE * WORD_BYTES)
    return beliefs.Beliefs(machine, Clues(start, 0, steps, blank), 0).belief


def _table(machine: Machine, kernel: ModuleType) -> Table:
    return memory.new_table(machine.load(kernel), memory.buckets_in(_GAME_BYTES), allocate_words(1))


def _selective(machine: Machine, start: Packed, _: Packed) -> object:
    table = _table(machine, selective)
    search = new_search(machine, machine.load(selective), table, features_of(machine))
    search.past_keys = allocate_words(game_room(machine, start))
    return search


def _expectimax(machine: Machine, start: Packed, _: Packed) -> object:
    search = new_expectimax(machine, machine.load(expectimax), _table(machine, expectimax), True)
    search.past_keys = allocate_words(game_room(machine, start))
    return search


def _growth(machine: Machine, start: Packed, typical: Packed) -> dict[str, object]:
    grower = Grower(machine, machine.load(mcts))
    order = Order(Stylist(machine, ()).style_at(typical), 0, 0, _GAME_BYTES, LONGEST_PATH)
    grower.plant([start], order, nodes_in(_GAME_BYTES))
    grower.tree.sampler.trail = new_trail(machine, [], game_room(machine, start) + LINE_ROOM)
    return {"w": grower.workspace, "tree": grower.tree}


def _mcts(machine: Machine, start: Packed, typical: Packed) -> object:
    return machine.load(mcts).new(mcts.Growth, **_growth(machine, start, typical))


def _guessing(machine: Machine, start: Packed, typical: Packed) -> object:
    kernel, entries = machine.load(guessing), _KNOWLEDGE_SLOTS // 2
    room = max(1, min(_MOST_WORLDS, _WORLDS_BYTES // len(start)))
    index = kernel.new(
        StateSet,
        entries=allocate_words(entries * ENTRY),
        slots=allocate_words(_KNOWLEDGE_SLOTS),
        mask=_KNOWLEDGE_SLOTS - 1,
        capacity=entries,
    )
    return kernel.new(
        guessing.Guessing,
        **_growth(machine, start, typical),
        belief=new_belief(machine, start),
        guesses=kernel.new(Guesses, worlds=allocate_words(room * machine.words), index=index),
        room=room,
        most_steps=beliefs.MOST_STEPS_REPLAYED["native"],
        spacing=beliefs.SPACING,
    )


def _astar(machine: Machine, start: Packed, _: Packed) -> object:
    run = Run(machine, machine.load(best_first), start, Budget(memory_mb=_PUZZLE_MEGABYTES))
    search = BestFirstSearch(run, cost_weight=1.0, estimate_weight=1.0)
    while search.table.grow():  # No driver will be there to do it.
        pass
    return machine.load(astar).new(astar.Planning, w=run.w, best_first=search.record)


OUTFITS = {
    "selective": Outfit(selective, _selective),
    "expectimax": Outfit(expectimax, _expectimax),
    "mcts": Outfit(mcts, _mcts),
    "guessing": Outfit(guessing, _guessing),
    "astar": Outfit(astar, _astar),
}
