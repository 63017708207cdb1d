"""Turns a picture into the effects that make its symbols' conditions true."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NoReturn

from solworld.dsl.checker.effects import assign, in_order
from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.widening import TRUTH, as_set, widen
from solworld.dsl.diagnostics import Diagnostic
from solworld.dsl.hints import check_each, counted, fail, listing, quoted, warning
from solworld.dsl.model import effects as e
from solworld.dsl.model import expressions as x
from solworld.dsl.model.board import Grid
from solworld.dsl.model.effects import Effect
from solworld.dsl.model.expressions import Expr, Op
from solworld.dsl.model.types import ObjectOf, SetOf
from solworld.dsl.model.walking import variables_in, walk
from solworld.dsl.model.world import Symbol
from solworld.dsl.pictures import Drawing
from solworld.dsl.source import Span

_MOST_ROWS_LISTED = 15
_NAME = re.compile(r"[^\W\d][\w-]*")
_READABLE = (
    "a symbol in a picture is an `and` of `each p`, `not each p`, `each p = CONSTANT`, "
    "`PLACE = each`, `each in PLACE` or `yes`, on states"
)


class Painter:
    def __init__(self, scope: Scope, drawing: Drawing, symbols: Sequence[Symbol]) -> None:
        self._scope = scope
        self._drawing = drawing
        self._grid: Grid = scope.kinds.grid(drawing.span)
        self._symbols = symbols
        self._placed: dict[Hashable, int] = {}  # the square that each `PLACE = each` has taken

    def effect(self) -> Effect:
        (self._require_rows if self._grid.shape.is_hexagonal else self._require_size)()
        steps = check_each(lambda item: self._paint(*item), self._squares_by_symbol().items())
        return in_order([step for parts in steps for step in parts], self._drawing.span)

    def _require_size(self) -> None:
        drawing, grid = self._drawing, self._grid
        fits = drawing.width <= grid.columns <= max(map(len, drawing.rows))
        if fits and len(drawing.rows) == grid.rows:
            return
        message = (
            f"the picture is {drawing.width} by {len(drawing.rows)}, "
            f"but the grid is {grid.columns} by {grid.rows}"
        )
        long_rows = (i for i, row in enumerate(drawing.rows) if len(row) > grid.columns)
        start = drawing.starts[next(long_rows, 0) if drawing.width > grid.columns else 0]
        hint = f"draw {counted(grid.rows, 'row')} of {counted(grid.columns, 'symbol')}"
        if drawing.is_spaced:
            hint += ", with spaces between symbols in every row"
        fail(message, Span(drawing.span.source, start, start), hint + self._resizing())

    def _resizing(self) -> str:
        """The end of a hint: how to fit the grid to the picture, if names give its size."""
        sentence, drawn = (
            self._scope.kinds.grid_sentence,
            (self._drawing.width, len(self._drawing.rows)),
        )
        names = [size.span.text for size in (sentence and sentence.size) or ()]
        settings = dict(zip(names, drawn, strict=False))
        if tuple(map(settings.get, names)) != drawn or not all(map(_NAME.fullmatch, names)):
            return ""
        flags = " ".join(f"--set {name}={value}" for name, value in settings.items())
        return f"; or give the grid its size with `{flags}`"

    def _require_rows(self) -> None:
        drawing, name = self._drawing, self._grid.shape.value
        lengths = [len(cells) for cells in self._grid.rows_from_top()]
        shown = lengths if len(lengths) <= _MOST_ROWS_LISTED else [*lengths[:3], "…", lengths[-1]]
        hint = f"from the top, the rows have {', '.join(map(str, shown))} cells; indent at will"
        if len(drawing.rows) != len(lengths):
            drawn = counted(len(drawing.rows), "row")
            message = f"the picture has {drawn}, but the {name} has {len(lengths):,}"
            fail(message, Span(drawing.span.source, drawing.starts[0], drawing.starts[0]), hint)
        for from_top, (row, length) in enumerate(zip(drawing.rows, lengths, strict=True)):
            if len(row) != length:
                start, drawn = drawing.starts[from_top], counted(len(row), "cell")
                message = f"this row has {drawn}, but that row of the {name} has {length:,}"
                fail(message, Span(drawing.span.source, start, start), hint)

    def _squares_by_symbol(self) -> dict[Symbol, list[int]]:
        spelled: defaultdict[str, list[int]] = defaultdict(list)
        for cells, row in zip(self._grid.rows_from_top(), self._drawing.rows, strict=True):
            for square, spelling in zip(cells, row, strict=False):
                spelled[spelling].append(square)
        known = {symbol.display: symbol for symbol in reversed(self._symbols)}
        known |= {symbol.spelling: symbol for symbol in reversed(self._symbols)}
        unknown = [(s, squares[0]) for s, squares in spelled.items() if s not in known and s != "."]
        check_each(lambda item: self._refuse_unknown(*item), unknown)
        squares: dict[Symbol, list[int]] = {}
        for spelling, where in spelled.items():
            if spelling in known:
                squares.setdefault(known[spelling], []).extend(where)
        return squares

    def _locate(self, square: int) -> Span:
        grid, row = self._grid, self._grid.row(square)
        return self._drawing.locate(grid.rows - row, square - grid.outline.cells_of(row - 1).start)

    def _refuse_unknown(self, spelling: str, square: int) -> NoReturn:
        spellings = dict.fromkeys([*(symbol.spelling for symbol in self._symbols), "."])
        hint = f"the symbols are {listing(spellings)}"
        if len(spelling) > 1 and all(character in spellings for character in spelling):
            hint = "this picture is split at white space: put a space between every two symbols"
        elif spelling.swapcase() in spellings:
            hint = f"did you mean {quoted(spelling.swapcase())}?"
        fail(f"unknown symbol {quoted(spelling)} in the picture", self._locate(square), hint)

    def _paint(self, symbol: Symbol, squares: Sequence[int]) -> list[Effect]:
        span = self._locate(squares[0])
        members = x.Constant(SetOf(self._grid.kind), span, frozenset(squares))
        each = symbol.square
        writes: list[Effect] = []
        steps: list[Effect] = []
        for part in _conjuncts(symbol.condition):
            if own := self._own_state(part, each):
                writes.append(e.Assign(part.span, own[0], x.Name(each.type, span, each), own[1]))
            elif not (isinstance(part, x.Constant) and part.value is True):
                steps.append(self._place(symbol, part, members, squares))
        if writes:
            steps.insert(0, e.ForEach(span, each, members, e.Together(span, tuple(writes))))
        return steps

    def _own_state(self, part: Expr, each: x.Variable) -> tuple[x.StateVariable, Expr] | None:
        """For `each p`, `not each p` and `each p = CONSTANT`: the state and its value."""
        readings: list[tuple[Expr, Expr]] = [(part, x.Constant(TRUTH, part.span, True))]
        if isinstance(part, x.Apply) and part.op is Op.NOT:
            readings = [(part.operands[0], x.Constant(TRUTH, part.span, False))]
        elif isinstance(part, x.Apply) and part.op is Op.EQUAL:
            left, right = part.operands
            readings = [(left, right), (right, left)]
        for read, value in readings:
            is_own = isinstance(read, x.ReadState) and _is(read.subject, each)
            if is_own and isinstance(read, x.ReadState) and self._is_constant(value, each):
                return read.state, value
        return None

    def _is_constant(self, value: Expr, each: x.Variable) -> bool:
        reads_state = self._scope.context.analyser.usage(value).state
        return not reads_state and each not in variables_in(value)

    def _place(self, symbol: Symbol, part: Expr, members: Expr, squares: Sequence[int]) -> Effect:
        """For `PLACE = each` and `each in PLACE`."""
        read = _placed_by(part, symbol.square)
        if not read or symbol.square in variables_in(read):
            message = f"the symbol {quoted(symbol.spelling)} cannot be read from a picture"
            fail(f"{message}, because of {quoted(part.span.text)}", part.span, _READABLE)
        assert isinstance(part, x.Apply)
        if part.op is Op.IN and isinstance(read.type, SetOf):
            value = x.Apply(read.type, part.span, Op.UNION, (read, members))
            return assign(read.state, read.subject, value, part.span)
        place = read.state, self._identify(read.subject, symbol.square)
        for square in squares:
            if (other := self._placed.setdefault(place, square)) != square:
                names = self._grid.kind.objects
                message = f"two squares, {names[other]} and {names[square]}, are both"
                hint = "keep one; for several, use a `set of` state and `each in PLACE`"
                fail(f"{message} {quoted(read.span.text)}", self._locate(square), hint)
        square_there = x.Constant(ObjectOf(self._grid.kind), members.span, squares[0])
        return assign(read.state, read.subject, widen(square_there, read.type), part.span)

    def _identify(self, subject: Expr | None, each: x.Variable) -> Hashable:
        if subject is None or not self._is_constant(subject, each):
            return subject and subject.span.text
        value = self._scope.evaluate(subject, "a place")
        assert isinstance(value, int | None)
        return value


def _conjuncts(condition: Expr) -> Iterator[Expr]:
    if isinstance(condition, x.And):
        yield from _conjuncts(condition.left)
        yield from _conjuncts(condition.right)
    else:
        yield condition


def _narrowed(expr: Expr | None) -> Expr | None:
    return expr.operands[0] if isinstance(expr, x.Apply) and expr.op is Op.TO_SET else expr


def _is(expr: Expr | None, variable: x.Variable) -> bool:
    return isinstance(expr, x.Name) and expr.variable is variable


def _placed_by(part: Expr, each: x.Variable) -> x.ReadState | None:
    if isinstance(part, x.Apply) and part.op in (Op.EQUAL, Op.IN):
        left, right = map(_narrowed, part.operands)
        for square, place in ((left, right), (right, left))[: 1 if part.op is Op.IN else 2]:
            if _is(square, each) and isinstance(place, x.ReadState):
                return place
    return None


def warn_of_overwriting(picture: Effect, starts: Sequence[Effect]) -> list[Diagnostic]:
    """For a picture given from outside, which the world's `start`s were not written for."""
    painted: defaultdict[x.StateVariable, list[frozenset[int] | None]] = defaultdict(list)
    for write, subjects in _writes(picture):
        painted[write.state].append(subjects)
    hint = "draw this in the world's own `picture` instead, or put it right with `--start`"
    return [
        warning(f"this `start` overwrites the picture's `{write.state.name}`", write.span, hint)
        for start in starts
        for write, subjects in _writes(start)
        if any(not subjects or not set_ or subjects & set_ for set_ in painted[write.state])
        and not _builds_on_itself(write)
    ]


def _writes(effect: Effect) -> Iterator[tuple[e.Assign, frozenset[int] | None]]:
    """Each write, with the objects that it is to, where they are written out."""
    sources: Mapping[x.Variable, Expr] = {
        node.variable: node.source for node in walk(effect) if isinstance(node, e.ForEach)
    }
    for node in walk(effect):
        if isinstance(node, e.Assign):
            subject = node.subject
            if isinstance(subject, x.Name):
                subject = sources.get(subject.variable)
            members = as_set(subject) if isinstance(subject, x.Constant) else None
            value = members.value if isinstance(members, x.Constant) else None
            yield node, value if isinstance(value, frozenset) else None


def _builds_on_itself(write: e.Assign) -> bool:
    return any(isinstance(n, x.ReadState) and n.state is write.state for n in walk(write.value))
