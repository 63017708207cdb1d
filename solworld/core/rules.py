"""What all the positions of one loaded world share."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import evolve

from solworld.core.notation import Notation
from solworld.dsl.loading import Checked
from solworld.dsl.model.expressions import Expr
from solworld.dsl.source import Source
from solworld.interpreter.machine import Engine, Machine
from solworld.interpreter.reference import Reference
from solworld.interpreter.search.stepping.surveys import Surveyor
from solworld.interpreter.values import State

if TYPE_CHECKING:
    from solworld.interpreter.search.stepping.witness import Witness

_REMEMBERED_EXPRESSIONS = 256


class Rules:
    """A checked world with its interpreter and its compiled code. It pickles as its texts."""

    def __init__(
        self, checked: Checked, engine: Engine = "native", notation: Notation[Any] | None = None
    ) -> None:
        self.checked = checked
        self.engine = engine
        self.notation: Notation[Any] = notation or Notation()
        self.world = checked.world
        self.reference = Reference(self.world)
        self.machine = Machine(self.world, self.reference.start(), engine)
        self.key_part = slice(8 * self.machine.key_words)  # of a packed state
        self.surveyor = Surveyor(self.machine)
        # Counting repetitions walks a whole game, which a world that never says the word is spared.
        self.may_read_repetitions = any("repetitions" in s.text for s in checked.sources)
        self.expression = lru_cache(_REMEMBERED_EXPRESSIONS)(self._check_expression)

    @property
    def name(self) -> str:
        return Path(self.checked.recipe.source.name).stem

    @cached_property
    def identity(self) -> str:
        """Equal for two loadings of the same texts whose unchanging states agree."""
        fixed = self.machine.unpack(bytes(len(self.machine.start)))
        return hashlib.sha256(repr((self.world.digest, _ordered(fixed))).encode()).hexdigest()

    @cached_property
    def witness(self) -> "Witness":
        from solworld.interpreter.search.stepping.witness import Witness

        return Witness(self.machine)

    def with_heuristics(self, heuristics: Source) -> "Rules":
        checked = evolve(self.checked.recipe, heuristics=heuristics).load()
        return Rules(checked, self.engine, self.notation)

    def with_weights(self, weights: Sequence[float]) -> "Rules":
        """Shares the compiled code, to which weights are data. Pickling forgets them."""
        other = object.__new__(Rules)  # `copy.copy` would go through pickling, and load it again
        vars(other).update(vars(self), machine=self.machine.with_weights(weights))
        return other

    def _check_expression(self, text: str) -> Expr:
        return self.checked.expression(Source("<expression>", text))

    def __reduce__(self) -> tuple[Callable[..., "Rules"], tuple[object, ...]]:
        return Rules, (self.checked, self.engine, self.notation)


def _ordered(state: State) -> list[object]:
    """Equal sets may list their members differently."""
    values = (value for entry in state for value in (entry if type(entry) is tuple else [entry]))
    return [sorted(value) if isinstance(value, frozenset) else value for value in values]
