"""One part of the generated module as it grows: its functions, its workspace and its faults."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from solworld.dsl.diagnostics import Diagnostic
from solworld.dsl.source import Span
from solworld.interpreter.compiler.faults import Fault
from solworld.interpreter.compiler.parts import Code, Ground, Part
from solworld.interpreter.compiler.stencils import Stencils
from solworld.interpreter.compiler.tables import packed
from solworld.interpreter.compiler.terms import Sort, Term


class Module:
    """Its names and its faults' numbers are its own, so an edit to another part leaves them."""

    def __init__(self, part: Part, ground: Ground, world_span: Span) -> None:
        self.part = part
        self.world_span = world_span
        self.constants = dict(ground.constants)
        self.has_long_loops = False
        self.functions: list[str] = []
        self.stencils = Stencils(self.new_name)
        self.workspace_words = ground.workspace_start
        # Their contents, and their places in the workspace.
        self.tables = dict(ground.moves.tables) if ground.moves else {}
        self.answers = dict(ground.moves.answers) if ground.moves else {}
        self.extents = dict(ground.moves.extents) if ground.moves else {}
        self.faults: dict[Fault, int] = {}
        self.slow_spots: dict[Span, Diagnostic] = {}
        self.outlined: dict[Term, tuple[str, list[Term]]] = {}
        self.prepared: dict[Term, tuple[int, list[Term]]] = {}
        self.preparations: list[str] = []
        self._inherited_tables = len(self.tables)
        self._names: Counter[str] = Counter()

    def code(self) -> Code:
        shared = list(self.stencils.functions(self.place_of))
        return Code(
            "\n\n".join([*self.functions, *shared]),
            self.constants | {"HAS_LONG_LOOPS": self.has_long_loops},
            self.workspace_words,
            dict(list(self.tables.items())[self._inherited_tables :]),
            self.preparations,
            self.answers,
            self.extents,
        )

    def new_name(self, stem: str) -> str:
        self._names[stem] += 1
        return f"_{self.part.name.lower()}_{stem}{self._names[stem]}"

    def allocate(self, words: int) -> int:
        """Generated code never recurses, so each place in it can own its scratch memory."""
        self.workspace_words += words
        return self.workspace_words - words

    def table(self, values: Sequence[Any], sort: Sort) -> int:
        return self.place_of(packed(values, sort))

    def place_of(self, data: bytes) -> int:
        if data not in self.tables:
            self.tables[data] = self.allocate(len(data) // 8)
        return self.tables[data]

    def fault_number(self, fault: Fault) -> int:
        return self.faults.setdefault(fault, len(self.faults) * len(Part) + self.part + 1)
