"""Four heuristics for the eight puzzle: the work that A* does with each, and whether it is sound.

Manhattan distance is the best informed, and saves the most. Counting swapped pairs never
overestimates, but one move can part a pair and lower it by 2, so it is not consistent.
"""

from pathlib import Path

import solworld

HERE = Path(__file__).parent
ROW = "{:<10}  {:>5}  {:>8}  {:>9}  {:<10}  {:<10}  {:>8}"


def yes_or_no(verdict):
    return "yes" if verdict else "no"


HEADINGS = ["heuristic", "moves", "expanded", "generated", "admissible", "consistent", "informed"]
print(ROW.format(*HEADINGS))
for name in ["none", "swaps", "misplaced", "manhattan"]:
    start = solworld.load("eight", heuristics=HERE / f"{name}.sol")
    plan = solworld.solve(start, "astar")
    audit = solworld.audit(start)
    work = f"{plan.expanded:,}", f"{plan.generated:,}"
    verdicts = yes_or_no(audit.admissible), yes_or_no(audit.consistent)
    print(ROW.format(name, len(plan.moves), *work, *verdicts, f"{audit.informed:.0%}"))
