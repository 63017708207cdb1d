"""Writes one function's LLVM IR as text, which is several times faster than building objects."""

from collections.abc import Sequence

from solworld.interpreter.native.values import BOOL, FLOAT, Kind, Value

_REGISTER = "%"


class Declarations:
    """What a module's functions share: LLVM intrinsics, and the classes of memory."""

    def __init__(self) -> None:
        self.intrinsics: dict[str, str] = {}
        self._regions: dict[str, int] = {}

    def region(self, name: str) -> str:
        """A suffix for loads and stores, which promises that no other region overlaps this."""
        number = self._regions.setdefault(name, 2 * len(self._regions) + 1)
        return f", align 8, !tbaa !{number + 1}"

    def text(self) -> str:
        lines = [*self.intrinsics.values(), '!0 = !{!"kernel"}']
        for number in self._regions.values():
            lines.append(f'!{number} = !{{!"region{number}", !0, i64 0}}')
            lines.append(f"!{number + 1} = !{{!{number}, !{number}, i64 0}}")
        return "\n".join(lines)


class Emitter:
    def __init__(self, declarations: Declarations) -> None:
        self.declarations = declarations
        self.slots: list[str] = []  # These open the entry block, where SROA looks for them.
        self.lines: list[str] = []
        self.block = "entry"
        self.reachable = True
        self._names = 0

    def register(self) -> str:
        self._names += 1
        return f"%v{self._names}"

    def compute(self, instruction: str) -> str:
        self._names += 1
        name = f"%v{self._names}"
        self.lines.append(f"{name} = {instruction}")
        return name

    def value(self, kind: Kind, instruction: str) -> Value:
        return Value(kind, [self.compute(instruction)])

    def slot(self, llvm_type: str) -> str:
        name = self.register()
        self.slots.append(f"{name} = alloca {llvm_type}, align 8")
        return name

    def intrinsic(self, result: str, name: str, *arguments: str) -> str:
        """Each argument is a type, a space and an operand."""
        if name not in self.declarations.intrinsics:
            types = ", ".join(argument.rpartition(" ")[0] for argument in arguments)
            self.declarations.intrinsics[name] = f"declare {result} @llvm.{name}({types})"
        call = f"call {result} @llvm.{name}({', '.join(arguments)})"
        if result != "void":
            return self.compute(call)
        self.lines.append(call)
        return ""

    # Control flow.

    def label(self) -> str:
        self._names += 1
        return f"b{self._names}"

    def begin(self, label: str) -> None:
        self.lines.append(f"{label}:")
        self.block = label
        self.reachable = True

    def end(self, terminator: str) -> None:
        if self.reachable:
            self.lines.append(terminator)
            self.reachable = False

    def jump(self, label: str) -> None:
        self.end(f"br label %{label}")

    def branch(self, condition: str, then: str, otherwise: str) -> None:
        self.end(f"br i1 {condition}, label %{then}, label %{otherwise}")

    def merge(self, arrivals: Sequence[tuple[Value, str]]) -> Value:
        """The value that came with whichever of the named blocks led here."""
        kind = arrivals[0][0].kind
        choices = (
            ", ".join(f"[{value.parts[part]}, %{block}]" for value, block in arrivals)
            for part in range(kind.width)
        )
        return Value(kind, [self.compute(f"phi {kind.llvm} {choice}") for choice in choices])

    # Single words. Most words of a wide mask are empty or full, and those cost nothing.

    def bitwise(self, operation: str, left: str, right: str) -> str:
        if left[0] != _REGISTER:
            if right[0] != _REGISTER:
                a, b = int(left), int(right)
                return str({"and": a & b, "or": a | b, "xor": a ^ b}[operation])
            left, right = right, left
        if right == "0":
            return "0" if operation == "and" else left
        if right == "-1" and operation != "xor":
            return left if operation == "and" else "-1"
        return self.compute(f"{operation} i64 {left}, {right}")

    def select(self, condition: str, then: str, otherwise: str, llvm_type: str = "i64") -> str:
        if then == otherwise or condition == "true":
            return then
        if condition == "false":
            return otherwise
        return self.compute(f"select i1 {condition}, {llvm_type} {then}, {llvm_type} {otherwise}")

    def choose(self, condition: str, then: Value, otherwise: Value) -> Value:
        pairs = zip(then.parts, otherwise.parts, strict=True)
        return Value(then.kind, [self.select(condition, a, b, then.kind.llvm) for a, b in pairs])

    # Memory, in which every element and field takes one word.

    def address(self, base: str, index: str) -> str:
        if index == "0":
            return base
        return self.compute(f"getelementptr i64, ptr {base}, i64 {index}")

    def load(self, kind: Kind, address: str, region: str) -> Value:
        suffix = self.declarations.region(region)
        if kind is BOOL:
            word = self.compute(f"load i64, ptr {address}{suffix}")
            return self.value(BOOL, f"icmp ne i64 {word}, 0")
        return self.value(kind, f"load {kind.llvm}, ptr {address}{suffix}")

    def store(self, value: Value, address: str, region: str) -> None:
        stored = f"{value.kind.llvm} {value.text}"
        if value.kind is BOOL:
            stored = "i64 " + self.compute(f"zext {stored} to i64")
        self.lines.append(f"store {stored}, ptr {address}{self.declarations.region(region)}")


def zero(kind: Kind) -> Value:
    return Value(kind, ["0.0" if kind is FLOAT else "zeroinitializer"] * kind.width)
