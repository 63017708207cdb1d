"""The possible-worlds tree of a game or a puzzle."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from time import perf_counter
from typing import TYPE_CHECKING

from attrs import evolve, field, frozen

from solworld.analysis.games import tree_formats
from solworld.analysis.games.tree_nodes import (
    Cells,
    Level,
    Limit,
    Looks,
    TreeNode,
    Window,
    limit_text,
)
from solworld.core.budgets import budget_for
from solworld.core.drawing import Drawn, board_of, has_board, places_of
from solworld.core.node import Node
from solworld.core.position import Position, inside, player_named
from solworld.dsl.hints import counted, fail
from solworld.dsl.model.board import Grid
from solworld.dsl.model.world import World
from solworld.formats.figures import FIGURES, figure, format_of
from solworld.interpreter.search.games import puzzle_trees, trees
from solworld.interpreter.search.games.kernels import scale
from solworld.support.files import Destination

if TYPE_CHECKING:
    from solworld.core.knowledge import Knowledge

DEFAULT_DEPTH = 2
MOST_WORLDS = 20_000
MOST_DEPTH = 100
FORMATS = (*FIGURES, ".html", ".dot", ".gv", ".txt")
_LARGEST_BOARD = 400  # squares, or places of a world with no board


@frozen
class Tree:
    """Possible worlds from `root` down, which `text`, `dot`, `svg` and `html` draw."""

    root: TreeNode
    is_puzzle: bool
    seconds: float
    player: str | None = None  # whose the scores are; None in a puzzle
    viewer: str | None = None  # if set, the tree holds only what that player knows
    notes: tuple[str, ...] = ()  # on what the scores and the picks mean
    _grid: Grid | None = field(default=None, repr=False, eq=False)

    @property
    def _legend(self) -> tree_formats.Legend:
        return tree_formats.Legend(self.is_puzzle, self.player, self.notes, self._grid)

    def summary(self) -> str:
        return tree_formats.summary(self.root, self._legend)

    def text(self) -> str:
        return tree_formats.as_text(self.root, self._legend)

    def dot(self) -> str:
        return tree_formats.as_dot(self.root, self._legend)

    def svg(self) -> str:
        from solworld.analysis.games.tree_svg import as_svg

        return as_svg(self.root, self._legend)

    def html(self) -> str:
        """A page that steps through the search."""
        from solworld.analysis.games.tree_page import as_page

        return as_page(self.root, self._legend)

    def _repr_svg_(self) -> str:
        return self.svg()

    def _content(self, suffix: str) -> str | bytes:
        if suffix in FIGURES:
            return figure(self.svg(), suffix, tree_formats.MARK)
        return {".html": self.html, ".txt": self.text}.get(suffix, self.dot)()


def tree(
    position: Position,
    depth: int | None = None,
    *,
    max_time_ahead: int | None = None,
    cut_offs: bool = True,
    boards: bool = True,
    nodes: int | None = None,
    viewer: str | None = None,
    in_order: bool = False,
    output: str | os.PathLike[str] | None = None,
) -> Tree:
    """A game's tree as alpha-beta searches it, or with no `cut_offs` as minimax does; a puzzle's
    as `prune` grows it. More than `nodes` worlds are refused. With a `viewer`, the command
    line's `--as`, it holds only what that player knows. `in_order` keeps moves in written order.
    `output` is a file to write, whose name gives the format.

    >>> root = solworld.tree(solworld.load("maze"), 3).root
    >>> [(child.move, child.cut) for child in root.children]
    [('move North', None), ('move East', 'max-time-ahead')]
    """
    player = None if viewer is None else player_named(viewer, position.players)
    suffix = output and format_of(output, FORMATS, "a tree")
    file = output and Destination(output, tree_formats.is_a_drawn_tree)
    given = inside(position), depth, max_time_ahead, cut_offs, boards, nodes
    grown = grow_tree(*given, viewer=player, in_order=in_order, states=True)
    if file and suffix:
        file.write(grown._content(suffix))
    return grown


def grow_tree(
    node: Node,
    depth: int | None,
    max_time_ahead: int | None,
    cut_offs: bool,
    boards: bool,
    nodes: int | None,
    cancel: threading.Event | None = None,
    viewer: int | None = None,
    *,
    player: int | None = None,
    in_order: bool = False,
    states: bool = False,
) -> Tree:
    """As `tree`, but raises `TreeCancelled` once `cancel` is set.

    Scores are the viewer's, or else `player`'s, or else those of the player whose turn it is.
    """
    world, started = node.world, perf_counter()
    shape = _shape(world, depth, max_time_ahead, nodes)
    shape = evolve(shape, cut_offs=cut_offs, cancel=cancel, in_order=in_order)
    player = next(each for each in (viewer, player, node.turn) if each is not None)
    looks_of = _looks(node, boards, states)
    try:
        if viewer is not None and world.traits.secrets:
            root, notes = _grow_from_view(node.view(viewer), shape, looks_of)
        else:
            describer = _Describer(looks_of, player, node.actions)
            root = describer.describe(_grow(node, shape, player), node)
            notes = tuple(_notes(world, root, shape))
    except trees.TreeTooLarge:
        hint = "give a smaller --depth, start later with --moves, or allow more with --nodes"
        fail(f"this tree has more than {shape.most_worlds:,} worlds, too many to draw", None, hint)
    is_puzzle, name = world.traits.is_puzzle, world.players.objects[player]
    whose = None if is_puzzle or node.outcome is not None else name
    seen_by = None if viewer is None else name
    return Tree(root, is_puzzle, perf_counter() - started, whose, seen_by, notes, world.grid)


def _shape(
    world: World, depth: int | None, max_time_ahead: int | None, nodes: int | None
) -> trees.Shape:
    horizon = budget_for(world, max_time_ahead=max_time_ahead, nodes=nodes).max_time_ahead
    if not world.traits.is_puzzle and depth is not None and max_time_ahead is None:
        horizon = None  # as in any game search, a depth that is asked for wins over the option
    if depth is None:
        depth = horizon or DEFAULT_DEPTH
    if not 0 <= depth <= MOST_DEPTH:
        fail(f"a tree cannot be {depth} moves deep", None, f"give a depth from 0 to {MOST_DEPTH}")
    return trees.Shape(depth, horizon, True, MOST_WORLDS if nodes is None else nodes)


def _grow(node: Node, shape: trees.Shape, player: int) -> trees.Twig:
    where = node.machine, node.packed, node.history
    with node.locating_faults():
        if node.world.traits.is_puzzle:
            return puzzle_trees.grow_puzzle_tree(*where, shape)
        return trees.grow_game_tree(*where, shape, player)


def _grow_from_view(
    view: "Knowledge", shape: trees.Shape, looks_of: Callable[[Drawn], Looks]
) -> tuple[TreeNode, tuple[str, ...]]:
    from solworld.analysis.games.view_trees import ViewGrower, possible_plays

    plays, name = possible_plays(view), view.world.players.objects[view.player]
    notes = (
        f"This is what {name} knows, averaged over a sample of "
        f"{counted(len(plays), 'play')} that {name} thinks possible.",
        "Other players are taken to move at random.",
    )
    root = ViewGrower(view.player, shape, looks_of).grow(plays)
    return root, notes if view.world.traits.players > 1 else notes[:1]


def _notes(world: World, root: TreeNode, shape: trees.Shape) -> Iterator[str]:
    traits = world.traits
    if traits.is_puzzle and traits.costs:
        yield "The pick has the least cost plus estimate, of the goals and the deepest worlds."
    elif traits.is_puzzle and _stops_at_a_goal(root, shape.depth):
        yield "It stops at the first goal, as no later one takes fewer moves."
    leaves = [node for node in root.walk() if node.level is None and node.score is not None]
    if traits.payoffs and any(leaf.payoffs is None for leaf in leaves):
        yield "A score is the payoff as it stands plus the heuristics' score."
    elif traits.chance and not traits.payoffs:
        least = "a loss -1" if traits.players > 1 else "a dead end 0"
        yield f"A win counts 1 and {least}, and the heuristics' score is squashed between."
    if any(node.cut == "alpha-beta" for node in root.walk()):
        yield "MAX is sure of α and MIN of β. Where they meet, the other moves cannot matter."
    sums_to_zero = traits.zero_sum or all(each.payoffs and not sum(each.payoffs) for each in leaves)
    is_a_duel = traits.players == 2 and (sums_to_zero or not traits.payoffs)
    if traits.players > 1 and (traits.payoffs or traits.chance) and not is_a_duel:
        yield "The others are taken to play against that player, whatever it costs them."
    if traits.secrets:
        yield "This shows every secret, and plays as if all knew them; --as PLAYER does not."


def _stops_at_a_goal(root: TreeNode, depth: int) -> bool:
    return any(node.result == "win" and 0 < node.time - root.time < depth for node in root.walk())


def _looks(node: Node, boards: bool, states: bool) -> Callable[[Drawn], Looks]:
    grid = node.world.grid
    if grid and has_board(node) and grid.kind.size <= _LARGEST_BOARD:
        return lambda drawn: (_cells_of(drawn) if boards else (), {})
    states = states and len(places_of(node)) <= _LARGEST_BOARD
    return lambda drawn: ((), places_of(drawn) if states else {})


def _cells_of(drawn: Drawn) -> Cells:
    return tuple(
        tuple(symbol.display if symbol else "." for symbol in row) for row in board_of(drawn)
    )


@frozen
class _Describer:
    looks_of: Callable[[Drawn], Looks]
    player: int
    time: int  # at the root

    def describe(
        self, twig: trees.Twig, node: Node, move: str | None = None, reason: str | None = None
    ) -> TreeNode:
        is_chance, level = node.is_chance, self._level(twig, node)
        has_player = twig.outcome is None and not is_chance
        board, states = self.looks_of(node)
        windows = [(self._limit(alpha), self._limit(beta)) for alpha, beta in twig.windows]
        alpha, beta = windows[0] if windows else (None, None)
        why = _reason(level, windows, node.world)
        if twig.bound != "exact" and level is None:
            reason = "urgent moves past the horizon were cut off"
        return TreeNode(
            move=move,
            time=node.actions,
            player=node.world.players.objects[node.turn] if has_player else None,
            score=twig.score,
            result=twig.result,
            plies=twig.plies,
            bound=twig.bound,
            cut=twig.cut,
            picked=twig.picked,
            board=board,
            children=tuple(
                self.describe(child, node.child(move), node.spell(move), child.cut and why)
                for move, child in twig.children.items()
            ),
            chance=node.describe(node.moves[0]).action.name if is_chance else None,
            odds=twig.odds,
            cost=twig.cost,
            payoffs=twig.payoffs,
            level=level,
            alpha=alpha,
            beta=beta,
            windows=tuple(windows[1:]),
            reason=reason,
            states=states,
        )

    def _level(self, twig: trees.Twig, node: Node) -> Level | None:
        if node.world.traits.is_puzzle or all(child.cut for child in twig.children.values()):
            return None
        return "chance" if node.is_chance else "MAX" if node.turn == self.player else "MIN"

    def _limit(self, value: int) -> Limit:
        if abs(value) == scale.UNBOUNDED:
            return "+inf" if value > 0 else "-inf"
        if scale.is_decisive(value):
            return f"{'win' if value > 0 else 'loss'} at {self.time + scale.WIN - abs(value)}"
        return scale.score_of(value)


def _reason(level: Level | None, windows: Sequence[Window], world: World) -> str:
    """Why a node's children were cut off, if they were."""
    if not windows:
        return "the pick is in another branch" if world.traits.is_puzzle else "past the horizon"
    alpha, beta = map(limit_text, windows[-1])
    return f"α {alpha} ≥ β {beta}" if level == "MAX" else f"β {beta} ≤ α {alpha}"
