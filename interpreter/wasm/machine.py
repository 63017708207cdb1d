"""A compiled world whose searches are set up here, to run elsewhere."""

import threading
from collections.abc import Mapping
from functools import partial
from types import ModuleType

from solworld.interpreter.compiler.compilation import compile_afresh
from solworld.interpreter.engines import load_kernel
from solworld.interpreter.kernel import world as world_kernel
from solworld.interpreter.kernel.loading import Kernel
from solworld.interpreter.machine import Machine
from solworld.interpreter.wasm.readouts import Readout, write_readouts
from solworld.interpreter.world_code import WorldCode


class _PortableCode(WorldCode):
    def __init__(self, code: WorldCode, readouts: Mapping[str, Readout]) -> None:
        super().__init__(code.layout, code.without, code.engine)
        writer = partial(write_readouts, readouts)
        self.whole, self.notes = compile_afresh(code.layout, code.without, writer)
        self.core = code.core

    def _load(self, kernel: ModuleType, is_light: bool) -> Kernel:
        """Only the world itself runs here at any length, to prepare its workspace."""
        if kernel is world_kernel:
            return super()._load(kernel, is_light)
        return load_kernel(kernel, self.whole.program, "python")


class PortableMachine(Machine):
    """The same world, with readouts. Its kernels make plain records, which an image can hold."""

    def __init__(self, machine: Machine, readouts: Mapping[str, Readout]) -> None:
        vars(self).update(vars(machine))
        self.code = _PortableCode(machine.code, readouts)
        self.faults = self.code.notes.faults
        self._prepared, self._local = {}, threading.local()
