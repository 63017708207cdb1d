"""Kernels to one WebAssembly module.

LLVM writes an object file, whose addresses are already right for data that starts at 0. So with
only one, no linker is needed. The host supplies the memory, the stack pointer, `log` and `exp`.
"""

import functools
import hashlib
from collections.abc import Iterable, Mapping
from types import FunctionType, ModuleType
from typing import Any

import llvmlite
import llvmlite.binding as llvm
from attrs import field, frozen

from solworld.dsl import cache
from solworld.interpreter.kernel.binding import Binding
from solworld.interpreter.kernel.program import Program
from solworld.interpreter.native import jit
from solworld.interpreter.native.interface import Export
from solworld.interpreter.native.kernels import public_functions
from solworld.interpreter.native.translator import translate_whole

# All browsers have had these since 2021. The first makes copying an instruction, not a call.
_FEATURES = "+bulk-memory,+bulk-memory-opt,+sign-ext,+nontrapping-fptoint,+mutable-globals"

# LLVM tests a product for overflow by calling this, which a C library would supply.
_WIDE_MULTIPLY = """
define i128 @__multi3(i128 %a, i128 %b) noinline optnone {
  %a.top = lshr i128 %a, 64
  %b.top = lshr i128 %b, 64
  %a.high = trunc i128 %a.top to i64
  %b.high = trunc i128 %b.top to i64
  %a.low = trunc i128 %a to i64
  %b.low = trunc i128 %b to i64
  %a0 = and i64 %a.low, 4294967295
  %b0 = and i64 %b.low, 4294967295
  %a1 = lshr i64 %a.low, 32
  %b1 = lshr i64 %b.low, 32
  %p00 = mul i64 %a0, %b0
  %p10 = mul i64 %a1, %b0
  %p01 = mul i64 %a0, %b1
  %p11 = mul i64 %a1, %b1
  %carry0 = lshr i64 %p00, 32
  %first = add i64 %p10, %carry0
  %first.low = and i64 %first, 4294967295
  %second = add i64 %p01, %first.low
  %carry1 = lshr i64 %first, 32
  %carry2 = lshr i64 %second, 32
  %carries = add i64 %carry1, %carry2
  %unsigned = add i64 %p11, %carries
  %cross1 = mul i64 %a.high, %b.low
  %cross2 = mul i64 %a.low, %b.high
  %crosses = add i64 %cross1, %cross2
  %high = add i64 %unsigned, %crosses
  %low = mul i64 %a.low, %b.low
  %high.wide = zext i64 %high to i128
  %low.wide = zext i64 %low to i128
  %top = shl i128 %high.wide, 64
  %product = or i128 %top, %low.wide
  ret i128 %product
}
"""


@frozen
class Code:
    binary: bytes = field(repr=False)
    exports: Mapping[str, Export]


def compile_kernels(
    program: Program, kernels: Iterable[ModuleType], of_world: Iterable[str] = ()
) -> Code:
    """Exports those of the world's functions, and each kernel's public ones as `module.name`."""
    binding = Binding(program.constants)
    entries: dict[str, FunctionType] = {
        f"{kernel.__name__.rpartition('.')[2]}.{name}": function
        for kernel in kernels
        for name, function in public_functions(binding.copy(kernel)).items()
    }
    ir, interface = translate_whole(entries, of_world, program)
    return Code(_object_code(ir + _WIDE_MULTIPLY), interface.exports)


def _object_code(ir: str) -> bytes:
    key = f"wasm {llvmlite.__version__} {_FEATURES} {hashlib.sha256(ir.encode()).hexdigest()}"
    if (binary := cache.read(key)) is None:
        machine = _target_machine()
        binary = machine.emit_object(jit.optimize(ir, machine))
        cache.write(key, binary)
    return binary


@functools.cache
def _target_machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("wasm32-unknown-unknown")
    return target.create_target_machine(
        cpu="mvp", features=_FEATURES, opt=2, reloc="static", codemodel="small"
    )
