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


class PortableMachine(Machine):
    """The same world, with readouts. Its kernels make plain records, which an image can hold."""

    def __init__(self, machine: Machine, readouts: Mapping[str, Readout]) -> None:
        vars(self).update(vars(machine))
        writer = partial(write_readouts, readouts)
        self._compiled, self._notes = compile_afresh(self.layout, self._without, writer)
        self.program, self.faults = self._compiled.program, self._notes.faults
        self._kernels, self._prepared, self._local = {}, None, threading.local()

    def load(self, kernel: ModuleType) -> Kernel:
        """Only the world itself runs here at any length, to prepare its workspace."""
        if kernel not in self._kernels:
            engine = self.engine if kernel is world_kernel else "python"
            self._kernels[kernel] = load_kernel(kernel, self.program, engine)
        return self._kernels[kernel]
