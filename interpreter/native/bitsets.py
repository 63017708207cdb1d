"""The bitset intrinsics, a word at a time: LLVM is slow to compile its own wide integers."""

from collections.abc import Callable, Iterable

from solworld.interpreter.kernel import intrinsics
from solworld.interpreter.native import nth_bit
from solworld.interpreter.native.emitter import Emitter
from solworld.interpreter.native.operators import shift
from solworld.interpreter.native.values import (
    BOOL,
    INT,
    WORDS,
    SubsetError,
    Value,
    bitset,
    constant_bits,
    expect,
    known_number,
)


def _words(value: Value) -> list[str]:
    """An `int` that is not negative serves as a bitset of one word."""
    if value.kind.is_bitset or value.kind is INT:
        return value.parts
    if type(value.constant) is int and value.constant > 0:
        return constant_bits(value.constant, (value.constant.bit_length() + 63) // 64).parts
    raise SubsetError(f"expected a bitset, not {value.kind}")


def _bits(out: Emitter, value: Value, width: Value) -> Value:
    return constant_bits(known_number(value), known_number(width))


def _addresses(out: Emitter, array: Value, index: Value, width: Value) -> list[str]:
    first = out.address(expect(array, WORDS).text, expect(index, INT).text)
    return [out.address(first, str(word)) for word in range(known_number(width))]


def _load_bits(out: Emitter, array: Value, index: Value, width: Value) -> Value:
    words = [out.load(INT, at, "Words").text for at in _addresses(out, array, index, width)]
    return Value(bitset(len(words)), words)


def _store_bits(out: Emitter, array: Value, index: Value, value: Value, width: Value) -> None:
    words = expect(value, bitset(known_number(width))).parts
    for word, address in zip(words, _addresses(out, array, index, width), strict=True):
        out.store(Value(INT, [word]), address, "Words")


def _one_bit(out: Emitter, place: Value, width: Value) -> Value:
    kind = bitset(known_number(width))
    if type(place.constant) is int and 0 <= place.constant < 64 * kind.width:
        return constant_bits(1 << place.constant, kind.width)
    bit = shift(out, "shl", "1", expect(place, INT).text)
    if kind.width == 1:
        return Value(kind, [bit])
    index = shift(out, "lshr", place.text, "6")
    is_here = (out.compute(f"icmp eq i64 {index}, {word}") for word in range(kind.width))
    return Value(kind, [out.select(here, bit, "0") for here in is_here])


def _has_flag(out: Emitter, number: str, flag: int) -> str:
    return out.compute(f"icmp ne i64 {out.bitwise('and', number, str(flag))}, 0")


def _has_bit(out: Emitter, value: Value, place: Value) -> Value:
    words = _words(value)
    expect(place, INT)
    if type(place.constant) is int:
        words = [words[place.constant // 64] if 0 <= place.constant < 64 * len(words) else "0"]
    flag = 64
    while len(words) > 1:
        is_odd = _has_flag(out, place.text, flag)
        pairs = (words[index : index + 2] for index in range(0, len(words), 2))
        words = [out.select(is_odd, pair[-1], pair[0]) for pair in pairs]
        flag *= 2
    return Value(BOOL, [_has_flag(out, shift(out, "lshr", words[0], place.text), 1)])


def _shifted(out: Emitter, words: list[str], count: Value, up: bool) -> list[str]:
    """Moves bits toward the end of `words`, which the caller has reversed for a shift down."""
    width = len(words)

    def moved(by: int) -> list[str]:
        return (["0"] * min(by, width) + words)[:width]

    expect(count, INT)
    if type(count.constant) is int:
        words = moved(max(count.constant, 0) // 64)
    else:
        for level in range((width - 1).bit_length()):
            wanted = _has_flag(out, count.text, 64 << level)
            pairs = zip(moved(1 << level), words, strict=True)
            words = [out.select(wanted, far, near) for far, near in pairs]
    if type(count.constant) is int and count.constant % 64 == 0:
        return words
    pairs = zip(words, moved(1), strict=True)
    return [_funnel(out, word, feeder, count.text, up) for word, feeder in pairs]


def _funnel(out: Emitter, word: str, feeder: str, count: str, up: bool) -> str:
    if feeder == "0":
        return shift(out, "shl" if up else "lshr", word, count)
    name, high, low = ("fshl.i64", word, feeder) if up else ("fshr.i64", feeder, word)
    return out.intrinsic("i64", name, f"i64 {high}", f"i64 {low}", f"i64 {count}")


def _bits_up(out: Emitter, value: Value, count: Value, width: Value) -> Value:
    kind = bitset(known_number(width))
    words = value.parts if value.kind.is_bitset else expect(value, kind).parts
    return Value(kind, _shifted(out, (words + ["0"] * kind.width)[: kind.width], count, up=True))


def _bits_down(out: Emitter, value: Value, count: Value) -> Value:
    words = _shifted(out, _words(value)[::-1], count, up=False)[::-1]
    return Value(bitset(len(words)), words)


def _count_bits(out: Emitter, value: Value) -> Value:
    total = "0"
    for word in _words(value):
        if word != "0":
            count = out.intrinsic("i64", "ctpop.i64", f"i64 {word}")
            total = count if total == "0" else out.compute(f"add i64 {total}, {count}")
    return Value(INT, [total])


def _last_filled(out: Emitter, words: list[tuple[int, str]]) -> tuple[str, str]:
    """Of numbered words, the last that is not empty, and the place of its bit 0."""
    chosen, base = words[0][1], str(64 * words[0][0])
    for index, word in words[1:]:
        filled = out.compute(f"icmp ne i64 {word}, 0")
        chosen, base = out.select(filled, word, chosen), out.select(filled, str(64 * index), base)
    return chosen, base


def _lowest_bit(out: Emitter, value: Value) -> Value:
    word, base = _last_filled(out, list(enumerate(_words(value)))[::-1])
    place = out.intrinsic("i64", "cttz.i64", f"i64 {word}", "i1 false")
    return Value(INT, [out.bitwise("or", place, base)])


def _highest_bit(out: Emitter, value: Value) -> Value:
    word, base = _last_filled(out, list(enumerate(_words(value))))
    zeros = out.intrinsic("i64", "ctlz.i64", f"i64 {word}", "i1 false")
    return Value(INT, [out.bitwise("or", out.compute(f"sub i64 63, {zeros}"), base)])


def _nth_bit(out: Emitter, value: Value, rank: Value) -> Value:
    word, rank_text = _words(value)[0], out.bitwise("and", expect(rank, INT).text, "63")
    return out.value(INT, f"call i64 {nth_bit.SYMBOL}(i64 {word}, i64 {rank_text})")


def _has_run(out: Emitter, value: Value, length: Value, steps: Value, starts: Value) -> Value:
    """Runs of two, then of four and so on, for all the ways in one vector."""
    vector = "<4 x i64>"

    def literal(words: Iterable[object]) -> str:
        return f"<{', '.join(f'i64 {word}' for word in words)}>"

    first = out.compute(
        f"insertelement {vector} poison, i64 {expect(value, bitset(1)).text}, i32 0"
    )
    runs = out.compute(
        f"shufflevector {vector} {first}, {vector} poison, <4 x i32> zeroinitializer"
    )
    reached = 1
    while more := min(reached, known_number(length) - reached):
        shifts = literal(int(step) * more for step in steps.parts)
        runs = out.compute(f"and {vector} {runs}, {out.compute(f'lshr {vector} {runs}, {shifts}')}")
        reached += more
    found = out.compute(f"and {vector} {runs}, {literal(starts.parts)}")
    merged = out.intrinsic("i64", "vector.reduce.or.v4i64", f"{vector} {found}")
    return out.value(BOOL, f"icmp ne i64 {merged}, 0")


def _with_one_less(out: Emitter, operation: str, words: list[str]) -> list[str]:
    """`value OPERATION (value - 1)`."""
    results = []
    borrow, below = "1", "0"
    for index, word in enumerate(words):
        if index > 0:
            below = out.bitwise("or", below, words[index - 1])
            borrow = out.compute(f"zext i1 {out.compute(f'icmp eq i64 {below}, 0')} to i64")
        results.append(out.bitwise(operation, word, out.compute(f"sub i64 {word}, {borrow}")))
    return results


def _without_lowest(out: Emitter, value: Value) -> Value:
    words = _with_one_less(out, "and", _words(value))
    return Value(INT if value.kind is INT else bitset(len(words)), words)


def _through_lowest(out: Emitter, value: Value, width: Value) -> Value:
    kind = bitset(known_number(width))
    return Value(kind, _with_one_less(out, "xor", expect(value, kind).parts))


def _word_of_bits(out: Emitter, value: Value, index: Value) -> Value:
    words, number = _words(value), known_number(index)
    return Value(INT, [words[number] if number < len(words) else "0"])


def _bits_of_word(out: Emitter, word: Value, width: Value) -> Value:
    kind = bitset(known_number(width))
    return Value(kind, expect(word, INT).parts + ["0"] * (kind.width - 1))


BITSET_INTRINSICS: dict[object, Callable[..., Value | None]] = {
    intrinsics.bits: _bits,
    intrinsics.load_bits: _load_bits,
    intrinsics.store_bits: _store_bits,
    intrinsics.one_bit: _one_bit,
    intrinsics.has_bit: _has_bit,
    intrinsics.bits_up: _bits_up,
    intrinsics.bits_down: _bits_down,
    intrinsics.count_bits: _count_bits,
    intrinsics.lowest_bit: _lowest_bit,
    intrinsics.highest_bit: _highest_bit,
    intrinsics.has_run: _has_run,
    intrinsics.nth_bit: _nth_bit,
    intrinsics.without_lowest: _without_lowest,
    intrinsics.through_lowest: _through_lowest,
    intrinsics.word_of_bits: _word_of_bits,
    intrinsics.bits_of_word: _bits_of_word,
}
