"""What an expression or effect depends on, and how large it is with its defines written out."""

from attrs import define, field

from solworld.dsl.checker.lazy import refuse_depth
from solworld.dsl.hints import fail, quoted
from solworld.dsl.limits import MAX_DEPTH, MAX_SENTENCE_SIZE, MAX_WORLD_SIZE
from solworld.dsl.model import expressions as x
from solworld.dsl.model.walking import Node, children
from solworld.dsl.source import Span

_TOO_LARGE = "a define is written out wherever it is used: name a value once with `let` instead"


@define
class Usage:
    """Each span is where the root comes to depend on that thing, directly or through a define."""

    size: int = 0
    depth: int = 0
    state: Span | None = None
    repetitions: Span | None = None
    looks_ahead: bool = False
    # The actions whose legality it asks about; None stands for them all.
    asks: dict[str | None, Span] = field(factory=dict)


class Analyser:
    def __init__(self) -> None:
        self._callees: dict[x.Define | x.Fact, Usage] = {}
        self._world_size = 0
        self._last_straw: Span | None = None

    def usage(self, root: Node) -> Usage:
        """Raises if the root is too deep or too large; it is safe to recurse into afterwards."""
        usage = Usage()
        pending = [(root, 1)]
        while pending and usage.size <= MAX_SENTENCE_SIZE:
            node, depth = pending.pop()
            usage.size += 1
            usage.depth = max(usage.depth, depth)
            if not isinstance(node, x.Name | x.Constant):
                self._note(usage, node, depth)
                pending.extend((child, depth + 1) for child in reversed(children(node)))
            if usage.depth > MAX_DEPTH:
                refuse_depth(root.span)
        if usage.size > MAX_SENTENCE_SIZE:
            message = f"this expands to more than the limit of {MAX_SENTENCE_SIZE:,} operations"
            fail(message, root.span, _TOO_LARGE)
        return usage

    def declare(self, callee: x.Define | x.Fact) -> None:
        if isinstance(callee, x.Define):
            self._callees[callee] = self.usage(callee.body)
            return
        rows = [self.require_constant(row, "a fact") for row in callee.rows.values()]
        size = max((row.size for row in rows), default=0)
        self._callees[callee] = Usage(size, max((row.depth for row in rows), default=0))

    def require_constant(self, expr: x.Expr, what: str) -> Usage:
        usage = self.usage(expr)
        if usage.state:
            message = f"{what} must be constant, but {quoted(usage.state.text)} reads the state"
            hint = "use numbers, objects, facts and defines of those; `define` and `start` read it"
            fail(message, usage.state, hint)
        return usage

    def admit(self, root: Node, *, may_repeat: bool = False, compiled: bool = True) -> Usage:
        """Checks a whole part of a sentence, and counts it toward the size of the world."""
        usage = self.usage(root)
        if usage.repetitions and not may_repeat:
            found = usage.repetitions.text
            message = f"{quoted(found)} depends on `repetitions`, which"
            message = "`repetitions`" if found == "repetitions" else message
            hint = "only goals, draws, `end`, `expect` and `ask` may depend on it, and no payoff"
            fail(f"{message} cannot be read here", usage.repetitions, hint)
        if compiled:
            self._grow(usage.size, root.span)
        return usage

    def _grow(self, size: int, span: Span) -> None:
        """Past the limit every sentence fails at once, with the one error."""
        self._world_size += size
        if self._world_size > MAX_WORLD_SIZE:
            self._last_straw = self._last_straw or span
            message = f"the world expands to more than the limit of {MAX_WORLD_SIZE:,} operations"
            fail(message, self._last_straw, _TOO_LARGE)

    def _note(self, usage: Usage, node: Node, depth: int) -> None:
        if isinstance(node, x.ReadState | x.Repetitions | x.Mobility | x.Can | x.Afterwards):
            usage.state = usage.state or node.span
        match node:
            case x.Repetitions():
                usage.repetitions = usage.repetitions or node.span
            case x.Afterwards():
                usage.looks_ahead = True
            case x.Mobility():
                usage.asks.setdefault(None, node.span)
            case x.Can():
                usage.asks.setdefault(node.action, node.span)
            case x.Call():
                inner = self._callees[node.callee]
                usage.size += inner.size
                usage.depth = max(usage.depth, depth + inner.depth)
                usage.state = usage.state or (inner.state and node.span)
                usage.repetitions = usage.repetitions or (inner.repetitions and node.span)
                for action in inner.asks:
                    usage.asks.setdefault(action, node.span)
