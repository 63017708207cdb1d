"""`solworld lsp`."""

from argparse import ArgumentParser, Namespace

from solworld.cli.output import Exit
from solworld.support.extras import require


def add_arguments(parser: ArgumentParser) -> None:
    meaning = "talk on standard input and output, as it always does; some editors pass this"
    parser.add_argument("--stdio", action="store_true", help=meaning)


def run(args: Namespace) -> int:
    require("lsp", "pygls", "pygls.lsp.server")
    from solworld.editing.server import serve

    # The protocol asks for 1 when the editor leaves without `shutdown`.
    return Exit.DONE if serve() else Exit.NO
