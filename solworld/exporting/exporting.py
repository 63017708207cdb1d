"""`export`: the checks, and the parts of a page put together."""

import os
from typing import Any

from solworld.core.node import Node, past_chance
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail
from solworld.formats.figures import format_of
from solworld.formats.pages.shell import is_page_by
from solworld.interpreter.engines import native_available
from solworld.support.files import Destination

MOST_CELLS = 512 * 512
MOST_TABLE_MEGABYTES = 64
MAKER = "solworld export"


def export(position: Position, output: str | os.PathLike[str] | None = None) -> str:
    """A web page that plays from this position, with no network and nothing installed.

    With `output`, it also writes that `.html` file.

    >>> solworld.export(solworld.load("tictactoe"), "game.html")[:15]
    '<!doctype html>'
    """
    if not isinstance(position, Position):
        message = f"`export` takes a position, not {type(position).__name__}"
        fail(message, None, "pass `solworld.load(…)`; a view holds too little to play from")
    if output is not None:
        format_of(output, [".html", ".htm"], "an export")
    file = None if output is None else Destination(output, lambda held: is_page_by(MAKER, held))
    node = inside(position)
    _require_exportable(node)
    from solworld.exporting.document import document

    page = document(node.rules.name, cargo_of(node), MAKER)
    if file:
        file.write(page)
    return page


def _require_exportable(node: Node) -> None:
    if not native_available():
        fail("`export` compiles with llvmlite, which is missing", None, "run: pip install llvmlite")
    if (cells := sum(board.kind.size for board in node.world.boards)) > MOST_CELLS:
        message = f"this world has {cells:,} cells, and a page holds {MOST_CELLS:,}"
        fail(message, None, "`solworld studio` shows larger maps")
    tables = node.machine.tables  # whose size counts them twice
    if tables and (megabytes := tables.size // 2 >> 20) > MOST_TABLE_MEGABYTES:
        message = f"these tables take {megabytes:,} MB, and a page holds {MOST_TABLE_MEGABYTES}"
        fail(message, None, "track less in each table, or give other `--heuristics`")
    if node.outcome is not None:
        fail("play has ended here, so a page would have nothing to play", None, "give fewer moves")


def cargo_of(node: Node) -> bytes:
    """All that differs from world to world: code, memory and descriptions."""
    from solworld.exporting import opponents, rules
    from solworld.exporting.cargo import Cargo
    from solworld.exporting.scenery import Scenery
    from solworld.interpreter.search.portable.kernels import hosting, imagining
    from solworld.interpreter.search.portable.outfits import OUTFITS, new_host, new_thinker
    from solworld.interpreter.wasm.code import compile_kernels
    from solworld.interpreter.wasm.image import image_of
    from solworld.interpreter.wasm.machine import PortableMachine

    start, scenery = node.lineage()[0].packed, Scenery(node)
    machine = PortableMachine(opponents.machine_for(node), scenery.readouts)
    host = new_host(machine, start)
    if node.plies >= (room := host.game.room) // 2:
        message = f"a page of this world holds {room:,} moves, and this play has {node.plies:,}"
        fail(message, None, "give fewer than half as many")
    searches = opponents.searches_for(machine.world)
    kernels = [hosting, *(OUTFITS[name].kernel for name in searches)]
    kernels += [imagining] if node.world.traits.secrets else []
    code = compile_kernels(machine.program, kernels, [*rules.FUNCTIONS, *scenery.readouts])

    cargo, typical = Cargo(), past_chance(node, 0).packed
    images: dict[str, Any] = {"host": cargo.image(image_of({"host": host}))}
    for name in searches:
        search = OUTFITS[name].make(machine, start, typical)
        roots = {"thinker": new_thinker(machine, start), "search": search}
        images[name] = cargo.image(image_of(roots))
    return cargo.packed(
        code=cargo.code(code),
        images=images,
        rules=rules.described(node, machine),
        scenery=scenery.description,
        opponents=opponents.described(node, machine.world),
    )
