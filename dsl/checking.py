"""Runs the parser and the checker. A world that comes from the cache needs none of this."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve

from solworld.dsl import progress
from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.world import Inputs, WorldChecker, check_start, sentences_of
from solworld.dsl.hints import fail
from solworld.dsl.includes import Gatherer
from solworld.dsl.model.effects import Effect
from solworld.dsl.model.expressions import Expr
from solworld.dsl.model.world import World
from solworld.dsl.recipe import Loaded, Texts
from solworld.dsl.source import Source, Span
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.parser import parse_effects, parse_expression


def check_world(texts: Texts) -> tuple[Loaded, Scope]:
    with progress.during(lambda: f"checking {texts.source.name}"):
        return _check_world(texts)


def _check_world(texts: Texts) -> tuple[Loaded, Scope]:
    gatherer = Gatherer(texts.inclusions)
    inputs = Inputs(
        files=gatherer.gather(texts.source),
        heuristics=gatherer.gather(texts.heuristics) if texts.heuristics else (),
        settings=dict(texts.settings),
        picture=texts.picture,
        starts=texts.starts,
    )
    with stack_guard(texts.source):
        checker = WorldChecker(inputs)
        world = checker.check()
    sources = tuple(file.source for file in [*inputs.files, *inputs.heuristics])
    world = evolve(world, digest=_digest(inputs, world))
    return Loaded(world, sources, gatherer.inclusions), checker.scope


def check_question(scope: Scope, source: Source) -> Expr:
    with stack_guard(source):
        expr = scope.value(parse_expression(source))
        scope.context.analyser.admit(expr, may_repeat=True, compiled=False)
        return expr


def check_effects(scope: Scope, source: Source) -> Effect:
    with stack_guard(source):
        return check_start(scope, parse_effects(source))


@contextmanager
def stack_guard(source: Source) -> Iterator[None]:
    """The depth limit fits Python's stack, unless the caller has already used much of it."""
    try:
        yield
    except RecursionError:
        message = "this is nested deeper than the limit of Python's stack"
        fail(message, Span(source, 0, 0), "flatten its deepest expression or series of defines")


def _digest(inputs: Inputs, world: World) -> str:
    """Weights are data to a compiled world, so tuning them must leave this as it is."""
    parts: list[object] = [len(inputs.files), sorted(inputs.settings.items())]
    parts.append(world.grid and (world.grid.columns, world.grid.rows))
    for file in [*inputs.files, *inputs.heuristics]:
        pieces, start = [], 0
        for heuristic in sentences_of([file], nodes.Heuristic):
            pieces.append(file.source.text[start : heuristic.weight.span.start])
            start = heuristic.weight.span.end
        parts.append([*pieces, file.source.text[start:]])
    return hashlib.sha256(repr(parts).encode()).hexdigest()
