"""`solworld ask`."""

from argparse import ArgumentParser, Namespace

from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.position import Answer


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    parser.add_argument("expression", metavar="EXPR", help='such as "White pieces size"')


def run(args: Namespace) -> int:
    value = flags.position_from(args).ask(args.expression)
    if args.json:
        output.say_json({"value": value})
    else:
        output.say(answer_text(value))
    return Exit.DONE


def answer_text(value: Answer) -> str:
    """As the language writes it."""
    if isinstance(value, tuple):
        return "{" + ", ".join(map(answer_text, value)) + "}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "nothing" if value is None else str(value)
