"""Finds the command, runs it, and turns every way of ending into an exit code."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from types import ModuleType
from typing import NoReturn

from solworld import __version__
from solworld.cli import output
from solworld.cli.output import Exit

_OBJECTS_BETWEEN_COLLECTIONS = 400_000  # starting makes many objects, and little garbage

# Each is the module of that name in `commands`.
COMMANDS = {
    "play": "play a game, or watch a puzzle being solved",
    "solve": "find a puzzle's plan, or a game's result under perfect play",
    "best": "give the best move, and the heuristics behind it",
    "check": "report a world's errors and warnings, and run its expects",
    "ask": "give the value of an expression in a position",
    "count": "count the move sequences, or the worlds, of each length",
    "tree": "draw the tree of possible worlds, with scores and cut-offs",
    "draw": "draw a position as SVG, PNG or PDF",
    "audit": "test heuristics against the truth",
    "match": "play agents against each other, and measure the difference in Elo",
    "tune": "fit the heuristics' weights by self-play",
    "learn": "write heuristics for a world, from its rules alone",
    "playtest": "find out if a game is fair, and which sentences never matter",
    "studio": "open a world in the browser",
    "export": "write a web page that plays a world, with no network",
    "lsp": "serve an editor, by the Language Server Protocol",
    "uci": "be a chess engine, for any UCI program",
    "suite": "run a file of chess test positions (EPD)",
    "worlds": "list the shipped worlds",
    "new": "copy a shipped world to start from",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from solworld.dsl.hints import fail

        fail(message, None, f"see `{self.prog} --help`")


def run() -> NoReturn:
    """The console script."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    output.prepare_streams()
    code = main(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # or Python would try again, and complain, as it ends
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # spares the last collection, which would be most of the wait after Ctrl-C
    sys.exit(code)


def main(arguments: Sequence[str]) -> int:
    try:
        code = _report_errors(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        with suppress(OSError):
            output.note("\ninterrupted" if sys.stderr.isatty() else "interrupted")
        return Exit.INTERRUPTED
    except BrokenPipeError:
        return Exit.CLOSED_PIPE
    except OSError as error:
        with suppress(OSError):
            place = f"{error.filename}: " if error.filename else ""
            output.note(f"error: {place}{error.strerror or error}")
        return Exit.BAD_INPUT
    return code


def _report_errors(arguments: Sequence[str]) -> int:
    from solworld.dsl.diagnostics import SolError

    try:
        return _dispatch(arguments)
    except SystemExit as stop:  # `--help`
        return int(stop.code or 0)
    except SolError as error:
        output.report(error)
        return Exit.BAD_INPUT
    except MemoryError:
        output.note("error: memory ran out\n  hint: set a smaller budget, such as `--memory 500`")
        return Exit.OUT_OF_BUDGET


def _dispatch(arguments: Sequence[str]) -> int:
    name, *rest = arguments or ["--help"]
    if name == "help" and rest:
        name, rest = rest[0], ["--help"]
    if name in ("-h", "--help", "help"):
        output.say(_overview())
        return Exit.DONE
    if name in ("-V", "--version"):
        output.say(f"solworld {__version__}")
        return Exit.DONE
    command = _command(name)
    summary = COMMANDS[name]
    parser = _Parser(
        f"solworld {name}", description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False
    )
    command.add_arguments(parser)
    args = parser.parse_intermixed_args(rest)
    from solworld.cli.progress import showing_progress

    with showing_progress():
        return int(command.run(args))


def _command(name: str) -> ModuleType:  # noqa: RET503  (`fail` raises)
    """Only the one that runs is imported."""
    match name:
        case "play":
            from solworld.cli.commands import play

            return play
        case "solve":
            from solworld.cli.commands import solve

            return solve
        case "best":
            from solworld.cli.commands import best

            return best
        case "check":
            from solworld.cli.commands import check

            return check
        case "ask":
            from solworld.cli.commands import ask

            return ask
        case "count":
            from solworld.cli.commands import count

            return count
        case "tree":
            from solworld.cli.commands import tree

            return tree
        case "draw":
            from solworld.cli.commands import draw

            return draw
        case "audit":
            from solworld.cli.commands import audit

            return audit
        case "match":
            from solworld.cli.commands import match

            return match
        case "tune":
            from solworld.cli.commands import tune

            return tune
        case "learn":
            from solworld.cli.commands import learn

            return learn
        case "playtest":
            from solworld.cli.commands import playtest

            return playtest
        case "studio":
            from solworld.cli.commands import studio

            return studio
        case "export":
            from solworld.cli.commands import export

            return export
        case "lsp":
            from solworld.cli.commands import lsp

            return lsp
        case "uci":
            from solworld.cli.commands import uci

            return uci
        case "suite":
            from solworld.cli.commands import suite

            return suite
        case "worlds":
            from solworld.cli.commands import worlds

            return worlds
        case "new":
            from solworld.cli.commands import new

            return new
    from solworld.dsl.hints import fail, quoted, suggest

    otherwise = f"try `solworld play {name}`" if name.endswith(".sol") else "see `solworld --help`"
    fail(f"there is no command {quoted(name)}", None, suggest(name, COMMANDS, otherwise))


def _overview() -> str:
    commands = "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items())
    return (
        "usage: solworld COMMAND [WORLD] [flags]\n\n"
        f"Plays and solves games and puzzles that are written as sentences.\n\n{commands}\n\n"
        "Start with `solworld play tictactoe`. `solworld COMMAND --help` lists a command's flags."
    )
