"""The CPU time that `solve --levels all` takes for each level, in files of several lengths.

    python benchmarks/level_scaling.py [--formats xsb slc tiles scen] [--sizes 300 3000]

Every level is one move from its goal, so that reading and loading are all that is measured.
"""

import argparse
import contextlib
import io
import json
import tempfile
import time
from pathlib import Path

from solworld.cli.main import main as solworld

MAP = "type octile\nheight 1\nwidth 2\nmap\n..\n"
# The world, the text above the levels, one level, and the text below.
FORMATS = {
    "xsb": ("sokoban", "", "; {}\n#####\n#@$.#\n#####\n\n", ""),
    "slc": (
        "sokoban",
        "<SokobanLevels>\n",
        '<Level Id="{}"><L>#####</L><L>#@$.#</L><L>#####</L></Level>\n',
        "</SokobanLevels>\n",
    ),
    "tiles": ("eight", "", "{} 1 2 3 4 5 6 7 0 8\n", ""),
    "scen": ("grid", "version 1\n", "{} two.map 2 1 0 0 1 0 1\n", ""),
}


def seconds_a_level(folder: Path, name: str, count: int) -> float:
    world, above, level, below = FORMATS[name]
    path = folder / f"levels.{name}"
    path.write_text(above + "".join(map(level.format, range(1, count + 1))) + below)
    started = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        solworld(["solve", world, "--picture", str(path), "--levels", "all", "--json"])
    seconds = time.process_time() - started
    if json.loads(printed.getvalue())["solved"] != count:
        raise SystemExit(f"not every level of {count} in {name} was solved")
    return seconds / count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=list(FORMATS))
    parser.add_argument("--sizes", nargs="+", type=int, default=[300, 3000])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "two.map").write_text(MAP)
        for format_ in arguments.formats:
            seconds_a_level(folder, format_, 2)  # which compiles
            times = [seconds_a_level(folder, format_, size) for size in arguments.sizes]
            cells = zip(times, arguments.sizes, strict=True)
            listed = ", ".join(f"{1000 * each:.1f} ms at {size:,}" for each, size in cells)
            print(f"{format_}: {listed}; ratio {times[-1] / times[0]:.2f}", flush=True)


if __name__ == "__main__":
    main()
