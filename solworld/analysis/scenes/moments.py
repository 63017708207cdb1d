"""A position as one viewer has it. All that the page is told of a position is made from this."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from solworld.core.knowledge import Knowledge
from solworld.core.node import Node, imagine

_IMAGINED = 8


class Moment:
    """With nothing to hide."""

    is_veiled = False

    def __init__(self, node: Node) -> None:
        self.node, self.world = node, node.world
        self.state: Any = node.state
        self.actor, self.may_act = node.actor, True

    @property
    def before(self) -> Any:
        """The state a step ago, or None."""
        return self.node.parent and self.node.parent.state

    @property
    def history(self) -> Sequence[str]:
        return self.node.line

    @property
    def possible(self) -> Sequence[Node]:
        return [self.node]


class VeiledMoment(Moment):
    """It never holds the true node. Its `node` is only one that the viewer thinks possible."""

    is_veiled = True

    def __init__(self, view: Knowledge) -> None:
        self._view, self.world = view, view.world
        self.state = view.seen
        self.actor = view.actor
        self.may_act = self.actor == view.player
        self.node = imagine(view, 0)

    @property
    def before(self) -> Any:
        return self._view.seen_before

    @property
    def history(self) -> Sequence[str]:
        return self._view.history

    @cached_property
    def possible(self) -> Sequence[Node]:
        return [self.node, *(imagine(self._view, seed) for seed in range(1, _IMAGINED))]


def moment_of(node: Node, viewer: int | None) -> Moment:
    """When play ends, everything is shown."""
    if viewer is None or node.outcome is not None:
        return Moment(node)
    return VeiledMoment(node.view(viewer))
