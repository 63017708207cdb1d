"""`draw`: a position as a figure."""

import os

from solworld.core.board_svg import MOST_SQUARES, position_svg
from solworld.core.drawing import Drawn, Sight
from solworld.core.node import Node
from solworld.core.position import Position, View, inside, player_named, sight_of
from solworld.dsl.hints import fail
from solworld.formats.figures import FIGURES, figure, format_of, is_marked
from solworld.formats.pages.shell import Html, is_page_by, page, stepper, tag
from solworld.support.files import Destination

MOST_PAGE_MOVES = 1_000

_MARK, _MAKER = "A solworld position", "solworld draw"
_MOST_PAGE_BYTES = 50 << 20


def draw(
    position: Position | View,
    output: str | os.PathLike[str] | None = None,
    *,
    viewer: str | None = None,
) -> str:
    """The position in SVG, whole or as `viewer` sees it.

    With `output`, it also writes a `.svg`, `.png` or `.pdf` file, or an `.html` page that steps
    through the moves which led here.

    >>> solworld.draw(solworld.load("tictactoe").play("b2"), "board.svg")[:4]
    '<svg'
    """
    suffix = output and format_of(output, [*FIGURES, ".html"], "a drawing")
    file = output and Destination(output, _is_own)
    player = None if viewer is None else player_named(viewer, position.players)
    if isinstance(position, View):
        if player not in (None, inside(position).player):
            fail(f"this is {position.player}'s view, not {viewer}'s", None, "leave out `viewer`")
        if suffix == ".html":
            fail("a page of a play needs a position", None, "pass the position, and `viewer=`")
        svg = _svg(sight_of(inside(position)))
    else:
        node = inside(position)
        svg = _svg(as_seen_by(node, player))
    if file and suffix:
        file.write(
            _page(node, player, len(svg)) if suffix == ".html" else figure(svg, suffix, _MARK)
        )
    return svg


def _is_own(held: bytes) -> bool:
    return is_marked(_MARK, held) or is_page_by(_MAKER, held)


def as_seen_by(node: Node, player: int | None) -> Node | Sight:
    return node if player is None else sight_of(node.view(player))


def _svg(drawn: Drawn) -> str:
    if (svg := position_svg(drawn)) is None:
        message = f"this world has more than {MOST_SQUARES:,} cells, too many to draw"
        fail(message, None, "`solworld studio` shows large maps")
    return svg


def _page(node: Node, player: int | None, bytes_each: int) -> str:
    most = min(MOST_PAGE_MOVES, _MOST_PAGE_BYTES // bytes_each)
    if node.plies > most:
        message = f"a page of this world holds {most:,} moves, and this play has {node.plies:,}"
        fail(message, None, "give fewer, or write one position as .svg")
    moves = node.line if player is None else node.view(player).history
    headings = ["Start", *(f"{number}. {move}" for number, move in enumerate(moves, 1))]
    frames = [
        Html(tag("h2", heading) + _svg(as_seen_by(each, player)))
        for heading, each in zip(headings, node.lineage(), strict=True)
    ]
    return page(node.rules.name, stepper(frames), maker=_MAKER)
