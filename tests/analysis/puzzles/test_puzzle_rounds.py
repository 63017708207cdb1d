import random

import pytest
from puzzle_kit import TRAP, puzzle

from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.puzzles.tree import possible_worlds

STEPS = {"North": (0, 1), "East": (1, 0), "South": (0, -1), "West": (-1, 0)}


def test_the_rounds_of_the_maze():
    maze = puzzle("maze")
    finding = maze.find("prune", max_time_ahead=3)
    first = finding.rounds[0]
    assert [each.time for each in finding.rounds] == [3, 6, 9]
    assert first.worlds == len(first.shown) == 5
    assert maze.spell(first.pick) == ["move North", "move North", "move East"]
    assert (maze.replay(finding.line), finding.optimal) == (9, "no")


def test_the_trap():
    trap = puzzle("maze", picture=TRAP)
    assert trap.find("prune", max_time_ahead=1).status == "not-found"
    assert trap.replay(trap.find("prune", max_time_ahead=3).line) == 8
    assert trap.replay(trap.find("prune", max_time_ahead=1, keep=2).line) == 8
    for ahead in (1, 2, 3, 6):
        finding = trap.find("reorder", max_time_ahead=ahead)
        assert trap.replay(finding.line) == 8
        assert any(each.resumed for each in finding.rounds) == (ahead < 3)


def test_possible_worlds_of_a_game():
    machine = puzzle("tictactoe").machine
    counts = [len(possible_worlds(machine, machine.start, time, Budget())) for time in range(11)]
    assert counts == [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78, 0]
    assert possible_worlds(machine, machine.start, 5, Budget(nodes=3)) == "nodes"


def plain_prune(floor, exit, ahead, keep):
    """The definition, on paths of squares from (0, 0). Gives the plan and the worlds by round."""
    kept, counts = [((0, 0),)], []
    while kept:
        certain = len(kept[0])
        level = kept
        for _ in range(certain - 1, certain * ahead):
            firsts = {}
            for path in level:
                for across, up in STEPS.values():
                    square = (path[-1][0] + across, path[-1][1] + up)
                    if square in floor and square not in path:
                        longer = (*path, square)
                        firsts.setdefault((longer[: certain + 1], square), longer)
            level = list(firsts.values())
            if plans := [path for path in level if path[-1] == exit]:
                return plans[0], [*counts, len({path[-1] for path in level})]
        counts.append(len({path[-1] for path in level}))
        ranked = sorted(level, key=lambda p: (p[-1][0] - exit[0]) ** 2 + (p[-1][1] - exit[1]) ** 2)
        chosen = {path[: certain + 1] for path in ranked[:keep]}
        kept = list(dict.fromkeys(p[: certain + 1] for p in level if p[: certain + 1] in chosen))
    return None, counts


@pytest.mark.parametrize("seed", range(12))
def test_prune_follows_its_definition(seed):
    chance, side = random.Random(seed), 8
    exit = (side - 1, chance.randrange(side))
    squares = [(column, row) for row in range(side) for column in range(side)]
    floor = {square for square in squares if chance.random() < 0.76} | {(0, 0), exit}
    marks = {(0, 0): "R", exit: "E"}
    picture = "\n".join(
        "".join(marks.get((c, r), "." if (c, r) in floor else "#") for c in range(side))
        for r in reversed(range(side))
    )
    maze = puzzle("maze", picture=picture)
    names = {step: f"move {name}" for name, step in STEPS.items()}
    for ahead, keep in [(1, 1), (2, 1), (3, 1), (1, 2), (2, 3)]:
        path, counts = plain_prune(floor, exit, ahead, keep)
        finding = maze.find("prune", max_time_ahead=ahead, keep=keep)
        assert [each.worlds for each in finding.rounds] == counts
        steps = zip(path or (), (path or ())[1:], strict=False)
        assert maze.spell(finding.line) == [names[b[0] - a[0], b[1] - a[1]] for a, b in steps]
        reordered = maze.find("reorder", max_time_ahead=ahead, keep=keep)
        assert reordered.status == maze.find("bfs").status
