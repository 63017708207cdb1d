"""Compares the JSON of seeded commands with another commit's, on each world that both ship."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

import release

_RUN_EACH_LINE = """
import io, json, sys
from contextlib import redirect_stderr, redirect_stdout
from solworld.cli.main import main
for line in sys.stdin:
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()):
        try:
            code = main(line.split() + ["--json"])
        except Exception as error:
            code = repr(error)
    print(json.dumps({"exit": code, **json.loads(out.getvalue() or "{}")}), flush=True)
"""
_STRATEGIES = ("bfs", "dfs", "iddfs", "greedy", "astar", "idastar", "prune", "reorder")


def commands(world: Path) -> Iterator[str]:
    name, text = world.stem, world.read_text(encoding="utf-8")
    yield f"count {name} --depth 3"
    yield f"count {name} --depth 3 --distinct"
    if any(line.startswith("players") and len(line.split()) == 2 for line in text.split("\n")):
        for strategy in _STRATEGIES:
            yield f"solve {name} --strategy {strategy} --nodes 20000 --max-time-ahead 3"
        yield f"best {name} --depth 4"
        return
    yield f"solve {name} --nodes 50000"
    for agent in ("minimax", "alphabeta", "selective", "greedy", "last-minute", "random"):
        yield f"best {name} --agent {agent} --depth 3 --nodes 20000 --seed 1"
    for budget in ("--depth 4", "--max-time-ahead 5", "--nodes 50000", "--nodes 50000 --seed 2"):
        yield f"best {name} {budget}"
    yield f"match {name} selective alphabeta --nodes 500 --games 4 --seed 3 --workers 1"
    yield f"play {name} --auto --depth 2 --seed 4 --max-moves 30"


def differences(old: object, new: object, place: str = "") -> Iterator[str]:
    """A key may be added. Times are left out."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if "seconds" not in key:
                yield from differences(old[key], new.get(key, "(missing)"), f"{place}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{place}[{at}]")
    elif old != new:
        yield f"{place}: {old!r:.60} became {new!r:.60}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default=release.LAST_RELEASE)
    folder = release.checkout(parser.parse_args().commit)
    lines = [line for world in sorted(folder.glob("worlds/*.sol")) for line in commands(world)]
    old, new = (
        release.python_in(where, "-c", _RUN_EACH_LINE).communicate("\n".join(lines))[0].splitlines()
        for where in (folder, release.HERE)
    )
    changed = 0
    for line, before, after in zip(lines, old, new, strict=True):
        if found := list(differences(json.loads(before), json.loads(after))):
            changed += 1
            print(line, *found[:4], sep="\n  ")
    refused = sum(json.loads(line)["exit"] == 2 for line in old)
    print(f"{len(lines) - changed} of {len(lines)} commands agree; that commit refused {refused}")
    return 1 if changed else 0


if __name__ == "__main__":
    sys.exit(main())
