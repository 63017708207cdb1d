"""Gives a world with a `tracks` sentence the code that looks it up in the tables."""

import inspect

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import tracking_runtime
from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.terms import FLOAT, WORKSPACE, Term, make, whole


def add_look_up(module: Module) -> int:
    """Gives `kernel.world.TRACKING`."""
    members = vars(tracking_runtime).items()
    numbers = [f"{name} = {value}\n" for name, value in members if isinstance(value, int)]
    module.functions.append("".join(numbers))
    module.functions += [
        inspect.getsource(value)
        for _, value in members
        if inspect.isfunction(value) and value.__module__ == tracking_runtime.__name__
    ]
    return module.allocate(2)


def tracked(state: Term, tracking: int) -> Term:
    return make(ops.CALL, FLOAT, [WORKSPACE, state, whole(tracking)], "_tracked")
