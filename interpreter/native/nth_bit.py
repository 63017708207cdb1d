"""The IR behind `nth_bit`, which is added last since it depends on the processor."""

SYMBOL = "@nth_bit"

_HEAD = f"define internal i64 {SYMBOL}(i64 %word, i64 %rank) alwaysinline nounwind {{"

_BY_DEPOSIT = f"""
declare i64 @llvm.x86.bmi.pdep.64(i64, i64)
{_HEAD}
  %wanted = shl i64 1, %rank
  %found = call i64 @llvm.x86.bmi.pdep.64(i64 %wanted, i64 %word)
  %or_last = or i64 %found, {-(2**63)}
  %place = call i64 @llvm.cttz.i64(i64 %or_last, i1 true)
  ret i64 %place
}}
"""


def _halving(half: int) -> str:
    """Moves the place up by `half` unless the bit lies among that many."""
    return f"""
  %unwanted{half} = sub i64 {64 - half}, %place{2 * half}
  %lower{half} = shl i64 %word, %unwanted{half}
  %count{half} = call i64 @llvm.ctpop.i64(i64 %lower{half})
  %is_above{half} = icmp ule i64 %count{half}, %rank
  %step{half} = select i1 %is_above{half}, i64 {half}, i64 0
  %place{half} = add i64 %place{2 * half}, %step{half}"""


_BY_HALVING = f"""
{_HEAD}
  %place64 = add i64 0, 0{"".join(map(_halving, (32, 16, 8, 4, 2, 1)))}
  ret i64 %place1
}}
"""

# These have the instruction, but take hundreds of cycles over it.
_SLOW_TO_DEPOSIT = ("bdver4", "znver1", "znver2")


def definition(cpu: str = "", features: str = "") -> str:
    deposits = "+bmi2" in features.split(",") and cpu not in _SLOW_TO_DEPOSIT
    return _BY_DEPOSIT if deposits else _BY_HALVING
