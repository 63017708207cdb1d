"""Learns heuristics for each world, and matches them against `auto` on fresh openings.

Files and records stay in `--folder`, so the same command goes on from where it stopped.
"""

import argparse
from pathlib import Path
from statistics import fmean

import release
from peers import FOLDER

import solworld
from solworld.dsl.loading import load_world
from solworld.lab.rewriting import heuristics_text

WORLDS = ("connect4", "othello", "isolation", "hex", "kalah", "draughts", "morris", "quoridor")
SETTINGS = {"hex": {"side": 7}, "quoridor": {"side": 5}}
RELEASED = ("connect4", "othello", "isolation")
MATCH_SEED = 2


def learnt_file(name: str, args: argparse.Namespace) -> Path | None:
    """None if nothing helped."""
    path, verdict = args.folder / f"{name}.sol", args.folder / f"{name}.verdict"
    if not verdict.exists():
        found = solworld.learn(
            solworld.load(name, set=SETTINGS.get(name)),
            output=path,
            minutes=args.minutes,
            seed=1,
            workers=args.workers,
            record=args.folder / f"{name}.learning",
        )
        verdict.write_text(found.verdict, encoding="utf-8")
    print(f"{name}: {verdict.read_text(encoding='utf-8')}", flush=True)
    return path if path.exists() else None


def report_match(name: str, path: Path, rival: str, text: str, args: argparse.Namespace) -> None:
    other = args.folder / f"{name}-{rival}.sol"
    other.write_text(text, encoding="utf-8")
    score = solworld.match(
        solworld.load(name, set=SETTINGS.get(name)),
        f"auto:heuristics={path}",
        f"auto:heuristics={other}",
        games=args.games,
        time=args.time,
        seed=MATCH_SEED,
        workers=args.workers,
        record=args.folder / f"{name}-{rival}.games",
    ).standings[0]
    share, (low, high) = (score.wins + score.draws / 2) / score.games, score.elo_interval
    counts = f"+{score.wins} ={score.draws} -{score.losses}"
    print(f"  against {rival}: {share:.1%} ({counts}), {low:+.0f} to {high:+.0f} Elo", flush=True)


def report_score(name: str, path: Path, args: argparse.Namespace) -> None:
    start, conditions = solworld.load(name, heuristics=path), {"workers": args.workers}
    played = solworld.match(start, "auto", games=args.games, depth=1, seed=MATCH_SEED, **conditions)
    mean, (low, high) = fmean(g.payoffs[0] for g in played.games), played.payoff_intervals[0]
    print(f"  one move ahead: mean {mean:,.0f} ({low:,.0f} to {high:,.0f})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="*", default=[*WORLDS, "2048"])
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--time", type=float, default=0.02, help="seconds a move")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--folder", type=Path, default=FOLDER / "learnt")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for name in args.worlds:
        if not (path := learnt_file(name, args)):
            continue
        if len(solworld.load(name).players) == 1:
            report_score(name, path, args)
            continue
        report_match(name, path, "none", "# No heuristics.\n", args)
        if name in RELEASED:
            # Today's file has the defines that they use.
            text = heuristics_text(load_world(release.checkout() / "worlds" / f"{name}.sol"))
            report_match(name, path, "released", text, args)


if __name__ == "__main__":
    main()
