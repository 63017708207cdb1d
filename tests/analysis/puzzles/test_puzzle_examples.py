import runpy
from pathlib import Path

EXAMPLES = Path(__file__).parents[3] / "examples"


def table_of(name, capsys):
    runpy.run_path(str(EXAMPLES / name / "compare.py"))
    return [line.split() for line in capsys.readouterr().out.splitlines()]


def test_the_eight_puzzle(capsys):
    rows = {name: cells for name, *cells in table_of("eight", capsys)[1:]}
    assert list(rows) == ["none", "swaps", "misplaced", "manhattan"]
    assert {cells[0] for cells in rows.values()} == {"31"}
    expanded = [int(cells[1].replace(",", "")) for cells in rows.values()]
    assert expanded == sorted(expanded, reverse=True)
    assert expanded[0] > 181_440 - 3  # only two worlds are 31 moves away
    assert [cells[3] for cells in rows.values()] == ["yes"] * 4
    assert [cells[4] for cells in rows.values()] == ["yes", "no", "yes", "yes"]


def test_the_mazes(capsys):
    rows = table_of("maze", capsys)
    euclidean, manhattan = (row for row in rows if row[:1] == ["room.txt"])
    assert euclidean[2] == manhattan[2] == manhattan[3] == "18"
    assert int(euclidean[3]) > 18
    assert ["detour.txt", "euclidean", "prune", "16", "16", "16", "14", "14"] in rows
    assert ["trap.txt", "euclidean", "prune", "none", "none", "8", "8", "8"] in rows
    assert ["trap.txt", "euclidean", "reorder", "8", "8", "8", "8", "8"] in rows
