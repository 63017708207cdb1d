"""A heuristic that `tracks` parts of a puzzle, and takes its value from tables."""

from enum import Enum, auto

from attrs import field, frozen

from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.types import Value
from solworld.dsl.source import Span

# The value of such a heuristic where its tables prove that there is no plan.
DEAD_END = 1_000_000_000


class Way(Enum):
    VALUES = auto()  # `tile in {1, 2}`, `boxes`: where these values are; of a set, its members
    OBJECTS = auto()  # `peg of {Disk1, Disk2}`, `gap`: what value each of these objects has
    ANY = auto()  # `any 2 of boxes`: where each choice of so many members is


@frozen
class Track:
    state: StateVariable
    way: Way
    chosen: tuple[Value, ...]  # values or objects; a state of the world has the one object 0
    count: int  # of `any`
    span: Span = field(repr=False)


@frozen(eq=False)
class Tracking:
    index: int  # the heuristic's
    tables: tuple[tuple[Track, ...], ...]
    helpers: tuple[Track, ...]  # after `with`: in every table, and moved for nothing
    span: Span = field(repr=False)  # the whole sentence
