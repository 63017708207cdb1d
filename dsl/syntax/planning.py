"""Runs the LALR tables over the types of some tokens, to plan how their nodes are built."""

from collections.abc import Sequence
from typing import Any

from solworld.dsl.syntax.building import BUILDERS, Builder, Plan
from solworld.dsl.syntax.tables import Reduction, lalr_tables

END = "$END"


def plan_for(types: Sequence[str], rule: str) -> tuple[Plan, int, frozenset[str]]:
    """A plan; or none, where parsing stopped and what could stand there."""
    planner = _Planner(rule, len(types))
    if (index := planner.take([*types, END])) is None:
        return tuple(planner.steps), len(types), frozenset()
    # A failed parser has reduced too far to tell.
    planner = _Planner(rule, index)
    planner.take(types[:index])
    return (), index, frozenset(filter(planner.accepts, planner.choices))


class _Planner:
    """A value on its stack is a place in the plan, or a list of those that stand for a rule."""

    def __init__(self, rule: str, token_count: int) -> None:
        self.steps: list[tuple[Builder, tuple[int | None, ...], int, int]] = []
        self._tables = lalr_tables()
        first, self._last = self._tables.starts[rule]
        self._states = [first]
        self._values: list[Any] = []
        self._firsts = list(range(token_count))  # each place's first token

    @property
    def choices(self) -> list[str]:
        return list(self._tables.actions[self._states[-1]])

    def take(self, types: Sequence[str]) -> int | None:
        """The index of the first that cannot follow, if there is one."""
        actions, gotos, reductions, _ = self._tables
        states, values = self._states, self._values
        for index, type_ in enumerate(types):
            if type_ == "do" and "do" not in actions[states[-1]]:
                type_ = "WORD"  # no effect starts here
            while (action := actions[states[-1]].get(type_)) is not None and action < 0:
                origin, size, _, passes_one_on, gaps = reduction = reductions[~action]
                if size == 1 and passes_one_on and not gaps and type(values[-1]) is int:
                    states[-1] = gotos[states[-2]][origin]
                else:
                    start = len(values) - size
                    values[start:] = [self._reduced(reduction, values[start:], index - 1)]
                    states[start + 1 :] = [gotos[states[start]][origin]]
                if type_ == END and states[-1] == self._last:
                    return None
            if action is None:
                return index
            states.append(action)
            values.append(index)
        return None

    def accepts(self, type_: str) -> bool:
        actions, gotos, reductions, _ = self._tables
        states = list(self._states)
        while (action := actions[states[-1]].get(type_)) is not None and action < 0:
            reduction = reductions[~action]
            del states[len(states) - reduction.size :]
            states.append(gotos[states[-1]][reduction.origin])
            if type_ == END and states[-1] == self._last:
                return True
        return action is not None

    def _reduced(self, reduction: Reduction, values: list[Any], last_token: int) -> Any:
        gaps = reduction.gaps
        children: list[Any] = []
        for at, value in enumerate(values):
            if gaps:
                children += [None] * gaps[at]
            if type(value) is int:
                children.append(value)
            elif children:
                children += value
            else:
                children = value  # so that a long list grows in place
        if gaps:
            children += [None] * gaps[-1]
        if reduction.builder is None:
            return children
        if reduction.passes_one_on and len(children) == 1:
            return children[0]
        first = self._firsts[next(child for child in children if child is not None)]
        self._firsts.append(first)
        self.steps.append((BUILDERS[reduction.builder], tuple(children), first, last_token))
        return len(self._firsts) - 1
