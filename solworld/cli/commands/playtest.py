"""`solworld playtest`."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from shutil import get_terminal_size
from textwrap import wrap

from solworld.cli import flags, lab_flags, output
from solworld.cli.output import Exit
from solworld.dsl.decoding import tidy
from solworld.dsl.hints import fail, quoted
from solworld.formats.pages.shell import is_page_by
from solworld.lab.playtesting.findings import Playtest, as_json
from solworld.lab.playtesting.pages import MAKER, report_page
from solworld.lab.playtesting.playtests import playtest
from solworld.lab.playtesting.wording import conditions_of, side_by_side
from solworld.support.files import Destination

_TOPIC_WIDTH = 11
_NARROWEST, _WIDEST = 40, 110


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    add = parser.add_argument
    add("others", metavar="VARIANT", nargs="*", help="further worlds, to set beside it")
    varying = "a variant for each value of a constant"
    add("--vary", metavar="NAME=A,B,C", action="append", default=[], help=varying)
    add("--games", metavar="N", type=flags.whole(1), help="of self-play, for each variant")
    add(
        "--minutes", metavar="M", type=flags.decimal, default=1.0, help="if no --games (default: 1)"
    )
    add("--agent", metavar="AGENT", help="who plays (default: mcts; in a puzzle, random)")
    add("--no-skill", action="store_true", help="play no ladder of budgets")
    add("--output", metavar="FILE", type=Path, help="write a page with plots and games")
    lab_flags.add_conditions(parser, opening="random moves before each game (default: mcts, none)")


def run(args: Namespace) -> int:
    worlds = [Namespace(**vars(args) | {"world": world}) for world in (args.world, *args.others)]
    positions, vary = [flags.position_from(each) for each in worlds], _values(args.vary)
    if args.output and args.output.suffix.lower() not in (".html", ".htm", ""):
        fail(f"the report is a page, and cannot be {args.output}", None, "end its name in `.html`")
    file = args.output and Destination(args.output, partial(is_page_by, MAKER))
    with lab_flags.conditions_from(args) as conditions:
        found = playtest(
            *positions,
            games=args.games,
            minutes=args.minutes,
            agent=args.agent,
            vary=vary,
            skill=not args.no_skill,
            **conditions,
        )
    if args.json:
        output.say_json(as_json(found))
    else:
        _show(found)
    if file:
        file.write(report_page(found))
        output.note(f"Wrote {args.output}.")
    return Exit.DONE


def _values(texts: list[str]) -> dict[str, list[str]]:
    vary: dict[str, list[str]] = {}
    for text in map(tidy, texts):
        name, _, rest = (part.strip() for part in text.partition("="))
        values = [value.strip() for value in rest.split(",") if value.strip()]
        if not (name and values):
            fail(f"--vary {quoted(text)} is not NAME=A,B,C", None, "write it as in `side=5,7,9`")
        vary[name] = list(dict.fromkeys([*vary.get(name, ()), *values]))
    return vary


def _show(found: Playtest) -> None:
    is_several = len(found.variants) > 1
    if is_several:
        output.say(f"Played by {found.agent}, --seed {found.seed}\n")
        headings, *rows = side_by_side(found.variants)
        output.say_table(headings, rows)
    else:
        output.say(f"{found.name}: {conditions_of(found)}")
    output.say()
    width = max(_NARROWEST, min(get_terminal_size().columns, _WIDEST)) - _TOPIC_WIDTH
    for claim in found.comparison if is_several else found.verdict:
        for at, line in enumerate(wrap(claim.text, width, break_on_hyphens=False)):
            output.say(("" if at else claim.topic.capitalize()).ljust(_TOPIC_WIDTH) + line)
    output.say("\nBrackets hold 95% intervals. People may play otherwise than this agent does.")
