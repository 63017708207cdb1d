"""Checks a world for an editor, keeping what each expression could see even if it has errors."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from attrs import evolve, fields

from solworld.dsl.checker.expressions import checker_for
from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.widening import Term
from solworld.dsl.checker.world import Inputs, WorldChecker, sentences_of
from solworld.dsl.checking import stack_guard
from solworld.dsl.decoding import tidied
from solworld.dsl.diagnostics import Diagnostic, InputError, PlayError
from solworld.dsl.finding import Inclusion, identity
from solworld.dsl.includes import Gatherer
from solworld.dsl.model.world import World
from solworld.dsl.source import Source
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.parser import ParsedFile
from solworld.interpreter.compiler.layout import Layout
from solworld.interpreter.patterns.tables import Tables
from solworld.interpreter.reference import Reference

Reader: TypeAlias = Callable[[Path], Source]
S = TypeVar("S", bound=nodes.Sentence)


class Survey:
    """The world whose main file is `main`, with the heuristics file `heuristics` if given."""

    def __init__(self, main: Source, read: Reader, heuristics: Source | None = None) -> None:
        self.main, self.heuristics = main, heuristics
        self.files: list[ParsedFile] = []
        self.inclusions: tuple[Inclusion, ...] = ()
        self.diagnostics: tuple[Diagnostic, ...] = ()
        self.scope: Scope | None = None
        self._world: World | None = None
        self.scopes: dict[nodes.Node, Scope] = {}
        gatherer = Gatherer((), read)
        try:
            files = gatherer.gather(tidied(main))
            overlay = gatherer.gather(tidied(heuristics)) if heuristics else []
        except InputError as error:
            self.diagnostics = error.diagnostics
            return
        self.files, self.inclusions = [*files, *overlay], gatherer.inclusions
        self.diagnostics = self._check(files, overlay)
        if not all(file.can_be_checked for file in self.files):
            # Errors that follow from the broken sentence would mislead, but types still help.
            files, overlay = (
                [evolve(file, errors=[], can_be_checked=True) for file in part]
                for part in (files, overlay)
            )
            self._check(files, overlay)

    def _check(self, files: list[ParsedFile], overlay: list[ParsedFile]) -> tuple[Diagnostic, ...]:
        checker = WorldChecker(Inputs(files, overlay, {}, None, ()), self._watching)
        self.scope = checker.scope
        try:
            with stack_guard(self.main):
                self._world = checker.check()
        except InputError as error:
            return error.diagnostics
        return self._world.warnings

    @cached_property
    def tracking_errors(self) -> tuple[Diagnostic, ...]:
        """Why the rules do not allow a `tracks` sentence. Finding out may take a second."""
        world = self._world
        if not (world and world.tracking and all(file.can_be_checked for file in self.files)):
            return ()
        try:
            Tables(Layout(world), Reference(world).start(), "python").check()
        except InputError as error:
            return error.diagnostics
        except PlayError as error:
            return (error.diagnostic,)
        return ()

    def _watching(self, node: nodes.Expression) -> Callable[[Scope, Any], Term]:
        return self._note_and_check

    def _note_and_check(self, scope: Scope, node: nodes.Expression) -> Term:
        self.scopes.setdefault(node, scope)
        return checker_for(node)(scope, node)

    def sentences(self, sort: type[S]) -> list[S]:
        return sentences_of(self.files, sort)

    def file_named(self, name: str) -> ParsedFile | None:
        wanted = identity(name)
        return next((file for file in self.files if identity(file.source.name) == wanted), None)

    def trail(self, name: str, offset: int) -> list[nodes.Node]:
        """The nodes that hold that character of a file, from its sentence inward."""
        file = self.file_named(name)
        level: Iterator[nodes.Node] = iter(file.sentences if file else ())
        found = []
        while node := next((n for n in level if n.span.start <= offset < n.span.end), None):
            found.append(node)
            level = parts_of(node)
        return found

    def scope_of(self, trail: list[nodes.Node]) -> Scope | None:
        """What the innermost expression that the checker reached could see."""
        return next(filter(None, map(self._scope_in, reversed(trail))), self.scope)

    def _scope_in(self, node: nodes.Node) -> Scope | None:
        if not isinstance(node, nodes.Do):
            return self.scopes.get(node)
        # Its chain is no expression: the checker takes it apart, and reaches only the pieces.
        whole = node.span
        for piece, scope in self.scopes.items():
            if piece.span.source is whole.source and whole.start <= piece.span.start < whole.end:
                return scope
        return None


def parts_of(node: nodes.Node) -> Iterator[nodes.Node]:
    for field in fields(type(node)):
        yield from _nodes_in(getattr(node, field.name))


def _nodes_in(value: object) -> Iterator[nodes.Node]:
    if isinstance(value, nodes.Node):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from _nodes_in(part)


def term_of(scope: Scope, node: nodes.Expression) -> Term | None:
    with suppress(InputError, RecursionError):
        return scope.term(node)
    return None


def chain_before(chain: nodes.Chain, steps: int) -> nodes.Expression | None:
    """The chain cut after that many steps. None stands for the world."""
    return evolve(chain, steps=chain.steps[:steps]) if steps else chain.head
