"""Expressions that a host wants to evaluate, compiled as more functions of a world."""

from collections.abc import Mapping

from attrs import frozen

from solworld.dsl.model.expressions import Expr, Variable
from solworld.dsl.model.types import WHOLE_MAX, ObjectOf
from solworld.interpreter.compiler.exports import Exports
from solworld.interpreter.compiler.layout import Layout
from solworld.interpreter.compiler.lowering import Scope, View
from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.terms import INT, variable


@frozen
class Readout:
    """Its function takes `w`, a state, its repetitions, and an object for each variable.

    The expression is a number, a truth or an object, of which `nothing` is -1.
    """

    expr: Expr
    variables: tuple[Variable, ...] = ()


class ExportsWithReadouts(Exports):
    def __init__(self, readouts: Mapping[str, Readout], layout: Layout, module: Module) -> None:
        super().__init__(layout, module)
        for name, readout in readouts.items():
            repetitions, objects = variable(INT, (1, WHOLE_MAX)), {}
            for each in readout.variables:
                assert isinstance(each.type, ObjectOf)
                objects[each] = variable(INT, (0, each.type.kind.size - 1))
            value = self.lowering.term(readout.expr, Scope(View(self.state), objects, repetitions))
            self.function(name, [repetitions, *objects.values()], value)
