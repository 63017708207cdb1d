"""`solworld play`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from contextlib import redirect_stdout
from pathlib import Path
from time import perf_counter

from solworld.agents.searching import with_threads
from solworld.agents.turns import MAX_GAME_MOVES
from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.cli.saving import Opening, Scribe, open_play
from solworld.cli.seating import choose_seats, has_person
from solworld.cli.sitting import Sitting
from solworld.core.position import Position, inside


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser, optional_world=True)
    add = parser.add_argument_group("play").add_argument
    add("--player", metavar="PLAYER=AGENT", action="append", default=[], help="set a seat")
    add("--auto", action="store_true", help="the computer takes every seat that no flag sets")
    add("--threads", metavar="N", type=flags.whole(1), help="for `selective` and `mcts`")
    add("--max-moves", metavar="N", type=flags.whole(), help="stop after this many moves")
    add("--record", metavar="FILE", type=Path, help="save after each move; .pgn gives PGN")
    add("--resume", metavar="FILE", type=Path, help="go on from a saved play")
    flags.add_budget(parser)


def run(args: Namespace) -> int:
    opening = open_play(args)
    is_watched = not (args.auto or args.json) and sys.stdin.isatty() and sys.stdout.isatty()
    seats = choose_seats(opening.position, args.player, opening.seats, args.auto, is_watched)
    scribe, started = Scribe(opening, seats), perf_counter()
    with scribe.recording(args.record):
        # Under `--json`, a person's board and prompts go to standard error.
        with redirect_stdout(sys.stderr if args.json else sys.stdout):
            if seats:
                end, status, code = _play_seated(opening, seats, scribe, args)
            else:
                end, status, code = _solve(opening, scribe, args)
        if args.json:
            result = {"moves": end.history, "winners": end.outcome or (), "payoffs": end.payoffs}
            output.say_json(result | {"status": status, "seconds": perf_counter() - started})
    return code


def _play_seated(
    opening: Opening, seats: Mapping[str, str], scribe: Scribe, args: Namespace
) -> tuple[Position, str, int]:
    is_endless = args.max_moves is None and not has_person(seats)
    sitting = Sitting(
        inside(opening.position),
        {player: with_threads(spec, args.threads) for player, spec in seats.items()},
        opening.budget,
        scribe,
        args.record,
        opening.seed,
        max_moves=MAX_GAME_MOVES if is_endless else args.max_moves,
        is_quiet=args.json and not has_person(seats),
    )
    status = sitting.run()
    end = Position(sitting.node)
    if status == "limit":
        return end, status, Exit.OUT_OF_BUDGET
    is_dead_end = sitting.node.world.traits.is_puzzle and end.outcome == ()
    return end, status, Exit.NO if is_dead_end else Exit.DONE


def _solve(opening: Opening, scribe: Scribe, args: Namespace) -> tuple[Position, str, int]:
    from solworld.cli.puzzle_play import play_puzzle
    from solworld.cli.puzzle_reports import exit_code

    start = opening.position
    end, plan = play_puzzle(start, opening.budget, quiet=args.json, max_moves=args.max_moves)
    scribe.keep(inside(end))
    if plan.status != "solved":
        return end, plan.status, exit_code(plan)
    return (end, "finished", Exit.DONE) if end.outcome else (end, "limit", Exit.OUT_OF_BUDGET)
