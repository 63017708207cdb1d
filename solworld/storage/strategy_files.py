"""A strategy as a text file: a versioned heading, and a table that people can read and edit."""

import hashlib
import re
from collections.abc import Sequence
from fractions import Fraction

from solworld.dsl.hints import fail, quoted
from solworld.dsl.source import Source, Span
from solworld.storage.strategies import Policy, Row, Step, Strategy
from solworld.support.text import padded, printable, width_of

VERSION = 1
MOST_ROWS = 100_000

_HEADING = re.compile(r"solworld\s+strategy\s+([0-9]{1,9})", re.IGNORECASE)
_COLUMNS = ["player", "knows", "plays"]
_START = "the start"
_SEAL = "# As solved: "
_STEP = re.compile(r"(?P<told>[^()]+)(\((?P<facts>[^()]+)\))?")
_ODDS = re.compile(
    r"(?P<number>[0-9]{0,20}[.,]?[0-9]{1,20}|[0-9]{1,9}/[1-9][0-9]{0,8}) ?(?P<of>%)?"
)
_WIDEST_COLUMN = 160
_ROUNDING = 0.021  # as of thirds written 0.33
_EXAMPLE = "First | deal ? (First card = Jack); deal ? | pass: 0.8; bet: 0.2"


def strategy_text(rows: Sequence[Row], notes: Sequence[str], digits: int) -> str:
    cells = [_COLUMNS, *([r.player, _knows(r.steps), _plays(r.policy, digits)] for r in rows)]
    first, second = (min(max(width_of(row[at]) for row in cells), _WIDEST_COLUMN) for at in (0, 1))
    lines = [
        f"solworld strategy {VERSION}",
        *(f"# {printable(note)}" for note in notes),
        "# Play it with the agent equilibrium:file=FILE. A `?` is what the player was not told.",
        "",
        *(f"{padded(a, first)} | {padded(b, second)} | {c}" for a, b, c in cells),
        "",
    ]
    text = "\n".join([*lines, ""])
    return f"{text}{_seal_of(text.encode())}"


def is_as_solved(data: bytes) -> bool:
    """Whether it is a strategy that nobody has edited."""
    text, seal, rest = data.rpartition(_SEAL.encode())
    return seal + rest == _seal_of(text).encode()


def _seal_of(data: bytes) -> str:
    return f"{_SEAL}{hashlib.sha256(data).hexdigest()[:12]}\n"


def _knows(steps: Sequence[Step]) -> str:
    def spelled(step: Step) -> str:
        facts = ", ".join(f"{name} = {value}" for name, value in step.facts)
        return f"{step.told} ({facts})" if facts else step.told

    return "; ".join(map(spelled, steps)) or _START


def _plays(policy: Policy, digits: int) -> str:
    odds = {move: f"{p:.{digits}f}".rstrip("0").rstrip(".") for move, p in policy.items()}
    return "; ".join(f"{move}: {text}" for move, text in odds.items() if text != "0")


def read_strategy(source: Source) -> Strategy:
    lines = (Span(source, *line.span()) for line in re.finditer(r"\S(?:.*\S)?", source.text))
    lines = (line for line in lines if not line.text.startswith("#"))
    first = next(lines, Span(source, 0, 0))
    if not (heading := _HEADING.fullmatch(first.text)):
        hint = f"one starts with `solworld strategy {VERSION}`; `solve --output FILE` writes it"
        fail("this is not a strategy", first, hint)
    if int(heading[1]) != VERSION:
        message = f"this strategy is of version {heading[1]}, and this solworld reads {VERSION}"
        fail(message, first, "upgrade solworld")
    strategy = Strategy()
    for line in lines:
        cells = [
            " ".join(cell.split()) for cell in line.text.split("#")[0].strip("| \t").split("|")
        ]
        is_rule = not "".join(cells).strip("-=+: ")
        if is_rule or [cell.lower() for cell in cells] == _COLUMNS:
            continue
        if len(cells) != len(_COLUMNS) or not all(cells):
            fail("this row has not three columns", line, f"write it as in `{_EXAMPLE}`")
        if not strategy.add(Row(cells[0], _steps(cells[1], line), _policy(cells[2], line))):
            fail("an earlier row is for the same knowledge", line, "keep one")
    return strategy


def _steps(text: str, line: Span) -> tuple[Step, ...]:
    steps = []
    for part in () if text == _START else map(str.strip, text.split(";")):
        found = _STEP.fullmatch(part)
        facts = (
            [f.split("=") for f in found["facts"].split(",")] if found and found["facts"] else []
        )
        if not found or any(len(fact) != 2 for fact in facts):
            fail(f"{quoted(part)} is not a step of play", line, f"write it as in `{_EXAMPLE}`")
        pairs = tuple((name.strip(), value.strip()) for name, value in facts)
        steps.append(Step(found["told"].strip(), pairs))
    return tuple(steps)


def _policy(text: str, line: Span) -> Policy:
    policy: dict[str, float] = {}
    for part in text.rstrip("; ").split(";"):
        move, _, odds = (piece.strip() for piece in part.partition(":"))
        if not (move and (found := _ODDS.fullmatch(odds))):
            hint = "write as in `pass: 0.75; bet: 25%`, or `bet: 1/3`"
            fail(f"{quoted(part.strip())} is not a move and its probability", line, hint)
        if move in policy:
            fail(f"{quoted(move)} is given twice", line, "keep one")
        number = Fraction(found["number"].replace(",", "."))
        policy[move] = float(number / 100 if found["of"] else number)
    total = sum(policy.values())
    if abs(total - 1) > _ROUNDING:
        fail(f"these probabilities add up to {total:g}", line, "make them add up to 1")
    return {move: odds / total for move, odds in policy.items()}
