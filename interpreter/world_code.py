"""A world's compiled code and its kernels, which machines with other weights share."""

from functools import cached_property
from types import ModuleType

from solworld.interpreter.compiler.compilation import Compiled, Notes, compile_afresh, compile_world
from solworld.interpreter.compiler.layout import Layout
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.parts import Part
from solworld.interpreter.engines import Engine, load_kernel
from solworld.interpreter.kernel import world
from solworld.interpreter.kernel.loading import Kernel


class WorldCode:
    """The `core` lacks what only playouts call, which is compiled when first wanted."""

    def __init__(self, layout: Layout, without: frozenset[Optimisation], engine: Engine) -> None:
        self.layout, self.without, self.engine = layout, without, engine
        self._kernels: dict[tuple[ModuleType, bool], Kernel] = {}

    @cached_property
    def core(self) -> Compiled:
        return compile_world(self.layout, self.without, Part.SCORES)

    @cached_property
    def whole(self) -> Compiled:
        return compile_world(self.layout, self.without, Part.PLAYOUTS, self.core.parts)

    @cached_property
    def notes(self) -> Notes:
        return compile_afresh(self.layout, self.without)[1]

    @cached_property
    def questions(self) -> Kernel:
        return self.load(world, is_light=True)

    def load(self, kernel: ModuleType, is_light: bool) -> Kernel:
        if (kernel, is_light) not in self._kernels:
            self._kernels[kernel, is_light] = self._load(kernel, is_light)
        return self._kernels[kernel, is_light]

    def _load(self, kernel: ModuleType, is_light: bool) -> Kernel:
        program = (self.core if is_light else self.whole).program
        # A long loop is cut short by a clock, which slower code must not bring about.
        starts_quickly = is_light and not program.constants["HAS_LONG_LOOPS"]
        return load_kernel(kernel, program, self.engine, starts_quickly)
