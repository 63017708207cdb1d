"""`solworld ask`."""

from argparse import ArgumentParser, Namespace

from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.core.position import Answer, Position
from solworld.dsl.hints import fail
from solworld.interpreter.search.budget import Budget


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    parser.add_argument("expression", metavar="EXPR", help='such as "White pieces size"')
    meaning = "give its distinct values over the possible worlds N moves on"
    parser.add_argument("--at-time", metavar="N", type=flags.whole(), help=meaning)
    flags.add_viewer(parser)
    flags.add_budget(parser, without=["--depth", "--max-time-ahead"])


def run(args: Namespace) -> int:
    position = flags.position_from(args)
    viewer = flags.viewer_from(args, position)
    if args.at_time is not None:
        if viewer is not None:
            fail("--at-time looks at whole worlds, so it cannot go with --as", None, "keep one")
        return _ask_ahead(position, args)
    asked = position if viewer is None else position.view(position.players[viewer])
    value = asked.ask(args.expression)
    if args.json:
        output.say_json({"value": value})
    else:
        output.say(answer_text(value))
    return Exit.DONE


def _ask_ahead(position: Position, args: Namespace) -> int:
    from solworld.analysis.puzzles.possible import ask_at_time

    # A world's options are for choosing moves, and must not cut the worlds short.
    budget = Budget(seconds=args.time, nodes=args.nodes, memory_mb=args.memory)
    values = ask_at_time(position, args.expression, args.at_time, budget)
    if isinstance(values, str):
        if args.json:
            output.say_json({"value": None, "limit": values})
        output.note(f"stopped by --{values} before all the worlds at time {args.at_time} were seen")
        return Exit.OUT_OF_BUDGET
    if args.json:
        output.say_json({"value": values})
    elif values:
        has_sets = isinstance(values[0], tuple)
        output.say(("\n" if has_sets else " ").join(map(answer_text, values)))
    else:
        output.note(f"no world is possible at time {args.at_time}")
    return Exit.DONE


def answer_text(value: Answer) -> str:
    """As the language writes it."""
    if isinstance(value, tuple):
        return "{" + ", ".join(map(answer_text, value)) + "}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "nothing" if value is None else str(value)
