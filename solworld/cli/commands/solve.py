"""`solworld solve`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from solworld.analysis.solving import FOR_PUZZLES, FOR_SECRETS
from solworld.cli import flags
from solworld.core.needs import refuse_arguments
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser, optional_world=True)
    add = parser.add_argument_group("for a puzzle").add_argument
    add(
        "--strategy",
        metavar="NAME",
        nargs="+",
        action="extend",
        help="bfs, dfs, iddfs, greedy, astar (the default), idastar, prune or reorder;"
        " several, or `all`, give a table",
    )
    add("--weight", metavar="W", type=flags.decimal, help="of the estimate, in astar and idastar")
    add("--keep", metavar="K", type=flags.whole(1), help="prune keeps the K best worlds' branches")
    add("--levels", metavar="LIST", help="levels of the --picture file: `all`, or as in 1-4,9")
    add("--trace", metavar="FILE", type=Path, help="each step's lists, as .txt, .json or .html")
    add("--trace-steps", metavar="N", type=flags.whole(1), help="the most steps to trace (200)")
    add = parser.add_argument_group("for a world with secrets").add_argument
    add("--within", metavar="E", type=flags.decimal, help="stop at this exploitability (0.001)")
    add("--output", metavar="FILE", type=Path, help="the strategy, for `equilibrium:file=FILE`")
    flags.add_budget(parser)


def run(args: Namespace) -> int:
    if args.world is None:  # `--strategy` takes every word after it
        if len(args.strategy or ()) < 2:
            fail("the following arguments are required: WORLD", None, "see `solworld solve --help`")
        args.world = args.strategy.pop()
    levels = None
    if args.levels is not None:
        from solworld.cli.levels import Levels, solve_levels_command

        levels = Levels(args)
    position = levels.first() if levels else flags.position_from(args)
    world = inside(position).world
    names = ("strategy", "weight", "keep", "levels", "trace", "trace-steps")
    given = {f"--{name}": getattr(args, name.replace("-", "_")) for name in names}
    refuse_arguments(world, FOR_PUZZLES, **given)
    refuse_arguments(world, FOR_SECRETS, **{"--within": args.within, "--output": args.output})
    if world.traits.secrets:
        from solworld.cli.secret_reports import solve_secrets_command

        return solve_secrets_command(position, args)
    if not world.traits.is_puzzle:
        from solworld.cli.game_reports import solve_game_command

        return solve_game_command(position, args)
    from solworld.cli.puzzle_reports import solve_puzzle_command

    strategies = _strategies(args, position)
    if args.trace is not None and (levels or len(strategies) > 1):
        fail("--trace follows one search", None, "name one strategy, and one --level")
    if args.trace is None and args.trace_steps is not None:
        fail("--trace-steps is for a trace", None, "add `--trace FILE`")
    if levels is None:
        return solve_puzzle_command(position, strategies, args)
    return solve_levels_command(levels, strategies, args)


def _strategies(args: Namespace, position: Position) -> list[str]:
    from solworld.analysis.puzzles.plans import (
        IN_ROUNDS,
        STRATEGIES,
        default_strategy,
        known_strategy,
    )

    words = " ".join(args.strategy or ()).lower().replace(",", " ").split()
    named = [name for word in words for name in (STRATEGIES if word == "all" else [word])]
    strategies = list(dict.fromkeys(map(known_strategy, named)))
    strategies = strategies or [default_strategy(inside(position).world)]
    for flag, users in [("weight", ("astar", "idastar")), ("keep", IN_ROUNDS)]:
        if getattr(args, flag) is not None and not set(users) & set(strategies):
            message = f"--{flag} is for {' and '.join(users)}, not {', '.join(strategies)}"
            fail(message, None, f"leave it out, or add `--strategy {users[0]}`")
    return strategies
