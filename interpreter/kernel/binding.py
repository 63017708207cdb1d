"""Runs kernel modules again, with what they import from `kernel.world` bound to one world."""

import builtins
import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import SourceFileLoader
from types import ModuleType

from solworld.interpreter.kernel import intrinsics, world


class Binding:
    """Private copies of kernel modules, which import each other and not the originals."""

    def __init__(self, world_names: Mapping[str, object]) -> None:
        self.paths: list[str] = []  # of every module copied
        self.named: set[str] = set()  # what they may use of `kernel.world`
        self._copies = {world.__name__: ModuleType(world.__name__)}
        vars(self._copies[world.__name__]).update(vars(world), **world_names)
        self._builtins = {**vars(builtins), "__import__": self._import}

    def copy(self, module: ModuleType) -> ModuleType:
        name = module.__name__
        if name not in self._copies:
            path = str(module.__file__)
            self.paths.append(path)
            copy = self._copies[name] = ModuleType(name)
            vars(copy).update(
                __builtins__=self._builtins, __file__=path, __package__=module.__package__
            )
            code = SourceFileLoader(name, path).get_code(name)
            assert code is not None
            exec(code, vars(copy))
        return self._copies[name]

    def _import(
        self,
        name: str,
        global_names: Mapping[str, object] | None = None,
        local_names: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        module = builtins.__import__(name, global_names, local_names, fromlist or (), level)
        if module is world:
            self.named.update(fromlist if fromlist and "*" not in fromlist else vars(world))
        if not fromlist or not hasattr(module, "__path__"):
            return self._rebound(module)
        package = ModuleType(module.__name__)
        for member_name in fromlist:
            member = getattr(module, member_name)
            self.named.update(vars(world) if member is world else ())
            is_module = isinstance(member, ModuleType)
            setattr(package, member_name, self._rebound(member) if is_module else member)
        return package

    def _rebound(self, module: ModuleType) -> ModuleType:
        is_standard = module.__name__.partition(".")[0] in sys.stdlib_module_names
        if is_standard or module is intrinsics or hasattr(module, "__path__"):
            return module
        return self.copy(module)
