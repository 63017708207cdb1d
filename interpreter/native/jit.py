"""IR to object code, and object code into this process."""

import ctypes
import functools
import itertools
import sys
from collections.abc import Iterable, Mapping
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from solworld.interpreter.native import nth_bit

_COUNTING = '@"world.legal_count"('
_library_numbers = itertools.count()


@functools.cache
def _host() -> tuple[str, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on every system.
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def toolchain() -> str:
    """Everything, other than the IR, on which object code depends."""
    return " ".join([llvmlite.__version__, *_host()])


@functools.cache
def target_machine(is_tuned: bool = True) -> Any:
    """Untuned code is made about ten times as fast."""
    level = 2 if is_tuned else 0
    triple, cpu, features = _host()
    target = llvm.Target.from_triple(triple)
    if sys.platform == "win32":
        return target.create_target_machine(cpu=cpu, features=features, opt=level, jit=True)
    return target.create_target_machine(
        cpu=cpu, features=features, opt=level, reloc="pic", codemodel="small"
    )


@functools.cache
def _engine() -> Any:
    _host()
    # JITLink keeps a library's code and constants together, as the small code model needs.
    return llvm.create_lljit_compiler(use_jit_link=sys.platform != "win32")


def optimize(ir: str, machine: Any = None) -> Any:
    """For this processor, unless another `machine` is given."""
    if nth_bit.SYMBOL in ir:
        ir += nth_bit.definition() if machine else nth_bit.definition(*_host()[1:])
    machine = machine or target_machine()
    module = llvm.parse_assembly(
        f'target triple = "{machine.triple}"\ntarget datalayout = "{machine.target_data}"\n{ir}'
    )
    module.verify()
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_always_inliner_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_sroa_pass()
    passes.add_simplify_cfg_pass()
    if _COUNTING in ir:
        # This clears away what a count works out of each successor but never tests.
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    passes.run(module, llvm.create_pass_builder(machine, options))
    return module


def compile_ir(ir: str, is_tuned: bool) -> bytes:
    code: bytes = target_machine(is_tuned).emit_object(optimize(ir))
    return code


def link(code: bytes, exports: Iterable[str], imports: Mapping[str, int]) -> Mapping[str, int]:
    """The address of each export. The code stays loaded for as long as the result is kept."""
    builder = llvm.JITLibraryBuilder().add_object_img(code)
    helpers = {"memcpy": ctypes.memmove, "memmove": ctypes.memmove, "memset": ctypes.memset}
    for name, helper in helpers.items():
        builder.import_symbol(name, ctypes.cast(helper, ctypes.c_void_p).value)
    for name, address in imports.items():
        builder.import_symbol(name, address)
    for name in exports:
        builder.export_symbol(name)
    builder.add_current_process()
    tracker: Mapping[str, int] = builder.link(_engine(), f"library{next(_library_numbers)}")
    return tracker
