"""`solworld check`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve

from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.core.node import Node
from solworld.core.position import evaluate, inside
from solworld.dsl.diagnostics import Diagnostic, InputError, PlayError
from solworld.dsl.hints import counted
from solworld.dsl.model.world import Expectation
from solworld.formats.origin import Origin


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    flags.add_seed(parser)
    parser.add_argument(
        "--slow", action="store_true", help="list the expressions that run as slow loops"
    )


def run(args: Namespace) -> int:
    try:
        return _check(args)
    except (InputError, PlayError) as error:
        if args.json:
            errors = error.diagnostics if isinstance(error, InputError) else [error.diagnostic]
            output.say_json(_report(errors=errors))
        raise


def _check(args: Namespace) -> int:
    node = inside(flags.position_from(args))
    if node.machine.tables:
        node.machine.tables.check()
    slow, warnings = node.machine.slow_spots, node.warnings
    if node.world.traits.secrets:
        from solworld.interpreter.reference.leaks import find_leak

        with node.locating_faults():
            leak = find_leak(node.rules.reference, node.lineage()[0].state)
        if leak:
            output.report_diagnostic(leak)
            warnings += (leak,)
    start = _own_start(args, node)
    expects = start.world.expectations
    failed = [found for expected in expects if (found := _failure(start, expected))]
    for diagnostic in [*slow, *failed] if args.slow else failed:
        output.report_diagnostic(diagnostic)
    if args.json:
        output.say_json(_report((), warnings, len(expects), failed, slow))
    else:
        summary = _summary(len(expects), len(failed), len(warnings), len(slow), args.slow)
        output.say(f"{args.world}: {summary}")
    return Exit.NO if failed else Exit.DONE


def _own_start(args: Namespace, node: Node) -> Node:
    """An `expect` speaks of the world as it is written, if that has a start of its own."""
    own = Origin(args.world, heuristics=args.heuristics)
    if node.world.expectations and (args.pgn or flags.origin_from(args) != own):
        with suppress(InputError):
            return inside(own.load(args.engine))
    return node.lineage()[0]


def _failure(start: Node, expected: Expectation) -> Diagnostic | None:
    try:
        node = start.read_line(expected.moves, expected.span)
    except InputError as error:
        found = error.diagnostics[0]
        return evolve(found, message=f"this `expect` fails: {found.message}")
    if evaluate(node, expected.condition):
        return None
    moves = f' --moves "{expected.moves}"' if expected.moves else ""
    hint = f"look at its parts with `solworld ask WORLD EXPR{moves}`"
    return Diagnostic("this `expect` fails", expected.condition.span, hint)


def _summary(expects: int, failures: int, warnings: int, slow_spots: int, are_listed: bool) -> str:
    parts = [f"{failures} of {counted(expects, 'expect')} failed" if failures else "ok"]
    if expects and not failures:
        parts.append(f"{counted(expects, 'expect')} passed")
    if warnings:
        parts.append(counted(warnings, "warning"))
    if slow_spots or are_listed:
        parts.append(counted(slow_spots, "slow loop") + " (see --slow)" * (not are_listed))
    return ", ".join(parts)


def _report(
    errors: Sequence[Diagnostic] = (),
    warnings: Sequence[Diagnostic] = (),
    expects: int = 0,
    failed: Sequence[Diagnostic] = (),
    slow: Sequence[Diagnostic] = (),
) -> dict[str, object]:
    lists = {"errors": errors, "warnings": warnings, "failed": failed, "slow": slow}
    listed = {key: [_as_json(found) for found in diagnostics] for key, diagnostics in lists.items()}
    return {"ok": not (errors or failed), "expects": expects, **listed}


def _as_json(diagnostic: Diagnostic) -> dict[str, object]:
    span = diagnostic.span
    return {
        "file": span and span.source.name,
        "line": span and span.line,
        "column": span and span.column,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
    }
