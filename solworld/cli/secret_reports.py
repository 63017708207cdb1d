"""`solve`, for a world with secrets."""

from argparse import Namespace

from attrs import asdict

from solworld.analysis.games.solving import solving_budget
from solworld.analysis.secrets.solving import SecretSolution, solve_secrets
from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.core.position import Position, inside
from solworld.dsl.hints import counted
from solworld.interpreter.search.equilibrium.solver import Progress


def solve_secrets_command(position: Position, args: Namespace) -> int:
    budget = solving_budget(inside(position).world, **flags.budget_keywords(args))
    with output.status_line() as draw:
        solution = solve_secrets(
            position, budget, args.within, args.output, lambda now: draw(_standing(now))
        )
    if args.json:
        output.say_json(asdict(solution))
    else:
        _show(position.players, solution)
    return Exit.DONE if solution.status == "solved" else Exit.OUT_OF_BUDGET


def _standing(progress: Progress) -> str:
    if progress.exploitability is None:
        return f"going through every play; {progress.nodes:,} nodes"
    return f"exploitability {progress.exploitability:.3g}"


def _show(players: tuple[str, ...], found: SecretSolution) -> None:
    if found.value is None or found.information_states is None:
        output.say(f"Not solved: `--{found.limit}` ran out before every play was reached.", "bold")
    else:
        is_solved = found.status == "solved"
        output.say(
            "Solved." if is_solved else f"Not solved: `--{found.limit}` ran out first.", "bold"
        )
        rows = (
            [player, f"{value:+.4f}", f"{states:,}"]
            for player, value, states in zip(
                players, found.value, found.information_states, strict=True
            )
        )
        output.say_table(["player", "expects", "information states"], rows, "lrr")
        output.say(_claim(found.exploitability or 0.0))
    if found.output:
        output.say(f"Wrote {found.output}. Play it as `equilibrium:file={found.output}`.")
    elif found.value is not None:
        output.say("`--output FILE` writes the strategy as a table.")
    rounds = f"{counted(found.iterations, 'iteration')}, " if found.iterations else ""
    output.say(f"  {rounds}{found.nodes:,} nodes, {found.seconds:.2f} s", "dim")


def _claim(exploitability: float) -> str:
    if not exploitability:
        return "No other strategy does better."
    return (
        f"The strategy's exploitability is {exploitability:.2g}, "
        f"so best play's value is within {2 * exploitability:.2g} of this."
    )
