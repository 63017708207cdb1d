"""Measures how well the selective search plays. At chess, python-chess is the referee.

    python benchmarks/strength.py fairymax --results games.jsonl
    python benchmarks/strength.py stockfish --elo 2300 --resign 6 --results games.jsonl --workers 2
    python benchmarks/strength.py suite --epd wac.epd --results games.jsonl
    python benchmarks/strength.py release --world othello --results games.jsonl

Each game or position is added to the results file as it ends. A later run with the same settings
goes on from there, and prints the total of all runs.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

import chess
from chess_players import FairyMax, Player, Solworld, Stockfish
from harness import Skipped
from release_games import ReleaseMatch
from scoring import describe_score

from solworld.lab.statistics import Tally

Row = dict[str, Any]

FORMAT = 1
LONGEST_GAME = 400  # plies; then it is drawn
WINNING_LEAD = 7  # in pawns, for --adjudicate
LEADING_PLIES = 12
AGREEING_PLIES = 6  # for --resign
WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


class Results:
    """The rows of a file that were made with the same settings. Processes may share the file."""

    def __init__(self, path: Path, settings: Row) -> None:
        self._path = path
        self._settings = settings
        path.touch()

    def rows(self) -> dict[int, Row]:
        rows = {}
        for line in self._path.read_text().splitlines():
            with suppress(json.JSONDecodeError):  # a line that was cut short
                row = json.loads(line)
                if row["format"] > FORMAT:
                    raise SystemExit(f"{self._path} was written by a newer version")
                if row["settings"] == self._settings:
                    rows[row["number"]] = row
        return rows

    def complete(self, numbers: range, work: Callable[[int], Row]) -> None:
        for number in numbers:
            if number not in self.rows():
                row = {"format": FORMAT, "settings": self._settings, "number": number}
                row |= work(number)
                start = "\n" if self._path.read_bytes()[-1:].strip() else ""
                with self._path.open("a") as file:
                    file.write(f"{start}{json.dumps(row)}\n")
                print(f"{number + 1}: {row['points']:g} ({row['remark']})", flush=True)


def read_openings() -> list[list[str]]:
    """Shuffled the same way each time, so that a short match is varied too."""
    openings = []
    for line in Path(__file__).with_name("openings.txt").read_text().splitlines():
        if not line.startswith("#"):
            stem, _, branches = line.partition(":")
            openings += [f"{stem} {branch}".split() for branch in branches.split(",")]
    random.Random(0).shuffle(openings)
    return openings


def ending(board: chess.Board, leads: list[int]) -> tuple[float, str] | None:
    """White's points, and why. Draws that could be claimed are."""
    if outcome := board.outcome():
        points = 0.5 if outcome.winner is None else float(outcome.winner)
        return points, outcome.termination.name.lower()
    if board.is_repetition(3):
        return 0.5, "repetition"
    if board.is_fifty_moves():
        return 0.5, "fifty_moves"
    recent = leads[-LEADING_PLIES:]
    if len(recent) == LEADING_PLIES and (
        min(recent) >= WINNING_LEAD or max(recent) <= -WINNING_LEAD
    ):
        return float(recent[0] > 0), "adjudicated"
    return (0.5, "too_long") if board.ply() >= LONGEST_GAME else None


def white_lead(board: chess.Board) -> int:
    men = board.piece_map().values()
    return sum(WORTH.get(man.piece_type, 0) * (1 if man.color else -1) for man in men)


def resignation(opinions: list[float], pawns: float | None) -> tuple[float, str] | None:
    """Each opinion is White's lead, as the player who had just thought saw it."""
    recent = opinions[-AGREEING_PLIES:]
    if pawns and len(recent) == AGREEING_PLIES and (min(recent) >= pawns or max(recent) <= -pawns):
        return float(recent[0] > 0), "resigned"
    return None


def play_game(
    players: list[Player], opening: list[str], colour: bool, adjudicate: bool, resign: float | None
) -> Row:
    """For the first of the players, who has that colour."""
    board = chess.Board()
    for san in opening:
        board.push_san(san)
    for player in players:
        player.new_game(board)
    seconds, counts = [0.0, 0.0], [0, 0]
    leads: list[int] = []
    opinions: list[float] = []
    while not (end := ending(board, leads) or resignation(opinions, resign)):
        mover = int(board.turn != colour)
        started = time.perf_counter()
        answer = players[mover].move(board)
        spent = time.perf_counter() - started
        players[mover].took(spent)
        seconds[mover] += spent
        counts[mover] += 1
        if answer not in [move.uci() for move in board.legal_moves]:
            end = float(not board.turn), "forfeit"
            break
        opinions.append(players[mover].lead * (1 if board.turn else -1))
        board.push_uci(answer)
        if adjudicate:
            leads.append(white_lead(board))
    return {
        "points": end[0] if colour == chess.WHITE else 1 - end[0],
        "remark": end[1],
        "white": colour,
        "seconds": seconds,
        "counts": counts,
        "moves": " ".join(move.uci() for move in board.move_stack),
    }


def match_report(rows: dict[int, Row]) -> Iterator[str]:
    tally = Tally()
    for number, row in rows.items():
        tally.add(number // 2, row["points"])
    yield f"{len(rows)} games: {describe_score(tally)}"
    for side, name in enumerate(("solworld", "opponent")):
        seconds = sum(row["seconds"][side] for row in rows.values())
        count = sum(row["counts"][side] for row in rows.values())
        yield f"{name}: {seconds / count:.3f} s a move"
    endings = Counter(row["remark"] for row in rows.values())
    yield "endings: " + ", ".join(f"{count} {name}" for name, count in endings.most_common())


def try_position(player: Player, line: str) -> Row:
    board, operations = chess.Board.from_epd(line)
    player.new_game(board)
    answer = player.move(board)
    best: Any = operations["bm"]
    solved = answer in [move.uci() for move in best]
    return {"points": int(solved), "remark": f"{operations.get('id')} {answer}"}


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("test", choices=("fairymax", "stockfish", "suite", "release"))
    parser.add_argument("--results", type=Path, required=True, metavar="FILE")
    parser.add_argument("--world", default="chess-strong")
    parser.add_argument("--agent", default="selective")
    parser.add_argument("--time", type=float, help="seconds a move: 0.1, or 1 for a suite")
    parser.add_argument("--count", type=int, help="200 games, or the whole suite")
    parser.add_argument("--part", default="1/1", help="`2/3` does every third, from the second")
    parser.add_argument("--workers", type=int, default=1, help="processes: one to an idle core")
    parser.add_argument("--quiet", action="store_true", help="print no total")
    parser.add_argument("--epd", type=Path, metavar="FILE", help="the suite, with `bm` moves")
    parser.add_argument("--command", help="the opponent's program, if not in /usr/games")
    parser.add_argument("--elo", type=int, default=2000, help="Stockfish's UCI_Elo")
    parser.add_argument(
        "--adjudicate",
        action="store_true",
        help=f"a side that is {WINNING_LEAD} pawns ahead for {LEADING_PLIES} plies wins",
    )
    parser.add_argument(
        "--resign",
        type=float,
        metavar="PAWNS",
        help=f"a side wins once Stockfish and we both see such a lead for {AGREEING_PLIES} plies",
    )
    arguments = parser.parse_args()
    if (arguments.test == "suite") != (arguments.epd is not None):
        parser.error("`suite` and --epd go together")
    part, _, parts = arguments.part.partition("/")
    if not (part.isdecimal() and parts.isdecimal() and 1 <= int(part) <= int(parts)):
        parser.error("--part is written like 1/2")
    arguments.first, arguments.step = int(part) - 1, int(parts)
    arguments.time = arguments.time or (1.0 if arguments.epd else 0.1)
    return arguments


def settings_of(arguments: argparse.Namespace) -> Row:
    settings = {key: getattr(arguments, key) for key in ("test", "world", "agent", "time")}
    if arguments.epd:
        return settings | {"epd": arguments.epd.name}
    settings["adjudicate"] = arguments.adjudicate
    if arguments.test == "stockfish":
        settings["elo"] = arguments.elo
    return settings | ({"resign": arguments.resign} if arguments.resign else {})


def run_suite(arguments: argparse.Namespace, results: Results) -> None:
    ours = Solworld(arguments.time, arguments.world, arguments.agent)
    lines = [line for line in arguments.epd.read_text().splitlines() if line.strip()]
    numbers = range(arguments.first, len(lines[: arguments.count]), arguments.step)
    results.complete(numbers, lambda number: try_position(ours, lines[number]))


def run_chess_match(arguments: argparse.Namespace, results: Results) -> None:
    ours = Solworld(arguments.time, arguments.world, arguments.agent)
    command = arguments.command or f"/usr/games/{arguments.test}"
    if arguments.test == "stockfish":
        opponent: Player = Stockfish(arguments.time, command, arguments.elo)
    else:
        opponent = FairyMax(arguments.time, command)
    openings = read_openings()

    def play(number: int) -> Row:
        opening, colour = openings[number // 2 % len(openings)], number % 2 == 0
        return play_game([ours, opponent], opening, colour, arguments.adjudicate, arguments.resign)

    with closing(opponent):
        results.complete(games_of(arguments), play)


def run_release_match(arguments: argparse.Namespace, results: Results) -> None:
    with closing(ReleaseMatch(arguments.world, arguments.agent, arguments.time)) as match:
        results.complete(games_of(arguments), match.play)


def games_of(arguments: argparse.Namespace) -> range:
    return range(arguments.first, arguments.count or 200, arguments.step)


def run_workers(arguments: argparse.Namespace, _: Results) -> None:
    """Each is this command, for a share of its part."""
    parts = arguments.step * arguments.workers
    command = [sys.executable, *sys.argv, "--workers", "1", "--quiet", "--part"]
    with ExitStack() as workers:
        for first in range(arguments.first, parts, arguments.step):
            workers.enter_context(subprocess.Popen([*command, f"{first + 1}/{parts}"]))


def main() -> None:
    arguments = read_arguments()
    run = {"suite": run_suite, "release": run_release_match}.get(arguments.test, run_chess_match)
    try:
        results = Results(arguments.results, settings_of(arguments))
        with suppress(KeyboardInterrupt):
            (run_workers if arguments.workers > 1 else run)(arguments, results)
    except (OSError, Skipped) as error:
        raise SystemExit(f"error: {error}") from None
    if arguments.quiet or not (rows := results.rows()):
        return
    if arguments.epd:
        print(f"solved {sum(row['points'] for row in rows.values())} of {len(rows)}")
    else:
        print(*match_report(rows), sep="\n")


if __name__ == "__main__":
    main()
