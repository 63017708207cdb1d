"""The possible-worlds tree of a game or a puzzle."""

import threading
from time import perf_counter

from attrs import frozen

from solworld.analysis.games import tree_formats
from solworld.analysis.games.tree_nodes import TreeNode
from solworld.core.budgets import budget_for
from solworld.core.drawing import board_of, has_board
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail
from solworld.interpreter.search.games import puzzle_trees, trees

DEFAULT_DEPTH = 2
MOST_WORLDS = 20_000
MOST_DEPTH = 100
_LARGEST_BOARD = 400  # squares


@frozen
class Tree:
    """Possible worlds from `root` down, which `text`, `dot` and `svg` draw."""

    root: TreeNode
    is_puzzle: bool
    seconds: float

    def text(self) -> str:
        return tree_formats.as_text(self.root, self.is_puzzle)

    def dot(self) -> str:
        return tree_formats.as_dot(self.root, self.is_puzzle)

    def svg(self) -> str:
        from solworld.analysis.games.tree_svg import as_svg

        return as_svg(self.root, self.is_puzzle)


def tree(
    position: Position,
    depth: int | None = None,
    *,
    max_time_ahead: int | None = None,
    cut_offs: bool = True,
    boards: bool = True,
    nodes: int | None = None,
) -> Tree:
    """A game's tree as alpha-beta searches it, or with no `cut_offs` as minimax does; a puzzle's
    as `prune` grows it. More than `nodes` worlds are refused.

    >>> root = solworld.tree(solworld.load("maze"), 3).root
    >>> [(child.move, child.cut) for child in root.children]
    [('move North', None), ('move East', 'max-time-ahead')]
    """
    return grow_tree(inside(position), depth, max_time_ahead, cut_offs, boards, nodes)


def grow_tree(
    node: Node,
    depth: int | None,
    max_time_ahead: int | None,
    cut_offs: bool,
    boards: bool,
    nodes: int | None,
    cancel: threading.Event | None = None,
) -> Tree:
    """As `tree`, but raises `TreeCancelled` once `cancel` is set."""
    options = budget_for(node.world, max_time_ahead=max_time_ahead, nodes=nodes)
    if not node.world.is_puzzle and depth is not None and max_time_ahead is None:
        horizon = None  # as in any game search, a depth that is asked for wins over the option
    else:
        horizon = options.max_time_ahead
    if depth is None:
        depth = horizon or DEFAULT_DEPTH
    if not 0 <= depth <= MOST_DEPTH:
        fail(f"a tree cannot be {depth} moves deep", None, f"give a depth from 0 to {MOST_DEPTH}")
    started = perf_counter()
    twig = _grow(node, depth, horizon, cut_offs, MOST_WORLDS if nodes is None else nodes, cancel)
    grid = node.world.grid
    boards = boards and has_board(node) and grid is not None and grid.kind.size <= _LARGEST_BOARD
    return Tree(
        _described(twig, node, None, boards), node.world.is_puzzle, perf_counter() - started
    )


def _grow(
    node: Node,
    depth: int,
    horizon: int | None,
    cut_offs: bool,
    most: int,
    cancel: threading.Event | None,
) -> trees.Twig:
    where = node.machine, node.packed, node.history
    shape = trees.Shape(depth, horizon, cut_offs, most, cancel)
    try:
        with node.locating_faults():
            if node.world.is_puzzle:
                return puzzle_trees.grow_puzzle_tree(*where, shape)
            return trees.grow_game_tree(*where, shape, node.turn)
    except trees.TreeTooLarge:
        hint = "give a smaller --depth, start later with --moves, or allow more with --nodes"
        fail(f"this tree has more than {most:,} worlds, too many to draw", None, hint)


def _described(twig: trees.Twig, node: Node, move: str | None, boards: bool) -> TreeNode:
    rows = board_of(node) if boards else []
    return TreeNode(
        move=move,
        time=node.plies,
        player=node.world.players.objects[node.turn] if twig.outcome is None else None,
        score=twig.score,
        result=twig.result,
        plies=twig.plies,
        bound=twig.bound,
        cut=twig.cut,
        picked=twig.picked,
        board=tuple(tuple(symbol.display if symbol else "." for symbol in row) for row in rows),
        children=tuple(
            _described(child, node.child(move), node.spell(move), boards)
            for move, child in twig.children.items()
        ),
    )
