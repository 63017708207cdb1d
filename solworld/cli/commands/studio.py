"""`solworld studio`."""

import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from functools import partial
from typing import TYPE_CHECKING

from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.cli.seating import read_seat
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail
from solworld.support.extras import require

if TYPE_CHECKING:
    from solworld.studio.server import Server

_HIGHEST_PORT = 65_535


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    add = parser.add_argument
    add("--player", metavar="PLAYER=AGENT", action="append", default=[], help="set a seat")
    add("--port", metavar="N", type=flags.whole(), help="on 127.0.0.1; 0 takes any free one")
    add("--no-browser", action="store_true", help="only print the page's address")
    flags.add_budget(parser)


def run(args: Namespace) -> int:
    server = make_server(args)
    if args.json:
        output.say_json({"url": server.url})
    else:
        output.say(f"The studio is at {server.url}")
        output.say(f"Saving {server.watcher.start.path} reloads it. Ctrl-C stops it.")
    if not args.no_browser:  # some browsers do not return until they are closed
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    from solworld.studio.watching import expect_edits

    expect_edits()
    server.serve_until_stopped()
    return Exit.DONE


def make_server(args: Namespace) -> "Server":
    """It listens already. A file with errors is no reason to stop: the page shows them."""
    require("studio")
    from solworld.studio.questions import Settings
    from solworld.studio.server import Server
    from solworld.studio.starting import Start
    from solworld.studio.watching import Watcher

    if args.port is not None and args.port > _HIGHEST_PORT:
        fail(f"there is no port {args.port}", None, f"give one from 0 to {_HIGHEST_PORT}")
    make_moves = partial(flags.after_moves, args=args)
    watcher = Watcher(Start(flags.origin_from(args), args.engine, args.pgn, make_moves))
    first = watcher.latest
    # A flag's error cannot be mended by saving, and seats cannot be checked without a world.
    if first.error and (args.player or not first.sources):
        raise first.error
    if first.error:
        output.report(first.error)
    seats = _seats(args, Position(first.stage.replay([]))) if first.stage else {}
    return Server(watcher, Settings(flags.budget_keywords(args), seats, args.seed), args.port)


def _seats(args: Namespace, position: Position) -> dict[str, str]:
    from solworld.studio.seats import check_seat

    world = inside(position).world
    seats = dict(read_seat(flag, position.players) for flag in args.player)
    for spec in seats.values():
        check_seat(spec, world)
    return seats
