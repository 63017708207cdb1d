"""The Capitalized names: players, kinds, the grid, lines and all their objects."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NoReturn

from solworld.dsl import limits
from solworld.dsl.checker import boards
from solworld.dsl.checker.lazy import Lazy
from solworld.dsl.checker.scope import Scope
from solworld.dsl.hints import check_each, fail, listing, place_of, suggest
from solworld.dsl.model.board import Grid, Lines
from solworld.dsl.model.board_shapes import Shape
from solworld.dsl.model.expressions import AllOf, Constant, Expr
from solworld.dsl.model.names import (
    SQUARE_NAME,
    NumberedNames,
    PatternedNames,
    SquareNames,
    number_after,
)
from solworld.dsl.model.types import DIRECTION, Kind, ObjectOf, SetOf
from solworld.dsl.source import Span
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.nodes import Token

_BORROWED_NAMES = {
    "Up": "North",
    "Down": "South",
    "Left": "West",
    "Right": "East",
    "True": "yes",
    "False": "no",
    "None": "nothing",
    "Nothing": "nothing",
}


class Kinds:
    def __init__(self, scope: Scope, picture_size: Callable[[Span], tuple[int, int]]) -> None:
        self._scope = scope
        self._picture_size = picture_size
        self._declared: dict[str, Token] = {}
        self._kinds: dict[str, Lazy[Kind]] = {}
        self._parts: dict[str, list[nodes.Kind]] = {}
        self._kind_of_object: dict[str, str] = {}
        self._numbered: list[str] = []  # the kinds that have objects like `Disk3`
        self._paired: list[str] = []
        self._indices: dict[Kind, dict[str, int]] = {}
        self._lines: dict[Kind, Lines] = {}
        self._lines_names: list[str] = []
        self._players_sentence: nodes.Players | None = None
        self.grid_sentence: nodes.Grid | None = None
        self.shape = Shape.SQUARES
        self.players = Kind("Player", ())

    def __getstate__(self) -> dict[str, object]:
        """Once the grid is known the picture is not needed, and it would bring every sentence."""
        return {**vars(self), "_picture_size": None}

    @property
    def span(self) -> Span:
        """The `players` sentence, which also stands for the place of what is built in."""
        assert self._players_sentence
        return self._players_sentence.span

    @property
    def directions(self) -> Kind:
        return self.shape.directions

    @property
    def declared(self) -> Mapping[str, Token]:
        """The kinds and listed objects, and where each is named."""
        return self._declared

    def declare(self, sentence: nodes.Sentence) -> None:
        """Takes the files in reverse, so that an including file appends its objects."""
        match sentence:
            case nodes.Players():
                self._declare_players(sentence)
            case nodes.Kind():
                self._declare_part(sentence)
            case nodes.PairedKind():
                self._add_kind(sentence.name, partial(self._build_pairs, sentence))
                self._paired.append(sentence.name.text)
            case nodes.Grid():
                _refuse_second("the grid is", self.grid_sentence, sentence)
                self._add_kind(sentence.name, partial(self._build_grid, sentence))
                self.grid_sentence, self.shape = sentence, boards.shape_of(sentence)
            case nodes.Lines():
                self._add_kind(sentence.name, partial(self._build_lines, sentence))
                self._lines_names.append(sentence.name.text)

    def resolve(self) -> tuple[Kind, ...]:
        """Every declared kind, once it is known that no two things share a name."""
        kinds = check_each(lambda name: self.named(self._declared[name]), self._kinds)
        firsts = [(f"{name}1", self._declared[name]) for name in self._numbered]
        for token in map(self._declared.__getitem__, self._paired):
            firsts += [(name, token) for name in self.named(token).objects]
        check_each(lambda pair: self._refuse_patterned(*pair), [*self._declared.items(), *firsts])
        return tuple(kinds)

    def named(self, name: Token) -> Kind:
        if name.text in self._kinds:
            return self._kinds[name.text].get(name.span)
        if not self.is_kind(name.text):
            self.refuse_as_kind(name)
        return self.directions

    def is_kind(self, name: str) -> bool:
        return name in self._kinds or (name == DIRECTION.name and name not in self._declared)

    def refuse_as_kind(self, name: Token) -> NoReturn:
        kinds = [*self._kinds, DIRECTION.name]
        if owner := self._kind_of_object.get(name.text):
            hint = f"write `{owner}`, and tell its objects apart with `when it = {name.text}`"
            fail(f"`{name.text}` is one {owner}, but a kind is wanted here", name.span, hint)
        hint = suggest(name.text, kinds, f"the kinds are {listing(kinds)}")
        fail(f"unknown kind `{name.text}`", name.span, hint)

    def key_of(self, kind: Kind) -> str:
        """What the kind's properties are filed under. A hidden `Direction` has none."""
        return "" if kind is self.directions and kind.name in self._declared else kind.name

    def player(self, subject: Token) -> int | None:
        """The one player that a sentence's subject names, or None for `Player`."""
        names = self.players.objects
        if subject.text in names:
            return names.index(subject.text)
        if subject.text != self.players.name:
            choices = [self.players.name, *names]
            hint = suggest(subject.text, choices, f"write {listing(choices, 'or')}")
            fail(f"`{subject.text}` is not `Player` or a player's name", subject.span, hint)
        return None

    def grid(self, needed_at: Span) -> Grid:
        if not self.grid_sentence:
            fail(
                "this needs a grid, and the world has none", needed_at, "add `grid Square 8 by 8.`"
            )
        return boards.grid_of(self._kinds[self.grid_sentence.name.text].get(needed_at))

    def is_lines(self, kind: Kind) -> bool:
        return kind in self._lines

    def lines_of(self, kind: Kind) -> Lines:
        return self._lines[kind]

    def find(self, name: str, span: Span) -> Expr | None:
        """The kind or object of that name. The world's own hide the built-in ones."""
        if name in self._kinds:
            kind = self._kinds[name].get(span)
            return AllOf(SetOf(kind), span, kind)
        for owner in self._possible_owners(name):
            kind = self._kinds[owner].get(span)
            if (index := self._index(kind, name)) is not None:
                return Constant(ObjectOf(kind), span, index)
        return boards.find_direction(self.shape, name, span)

    def refuse_unknown(self, name: str, span: Span, bound: Iterable[str]) -> NoReturn:
        boards.refuse_on_hexagons(self.shape, name, span)
        known = [*bound, *self._declared, *boards.direction_names(self.shape)]
        hint = suggest(name, known, "declare it with `kind`, or bind it, as in `some X in SET: …`")
        if name in _BORROWED_NAMES:
            hint = f"did you mean `{_BORROWED_NAMES[name]}`?"
        if self.grid_sentence and name.casefold() not in map(str.casefold, known):
            grid = self.grid(span)
            if SQUARE_NAME.fullmatch(name):
                hint = boards.extent_hint(grid)
        for owner in self._numbered:
            if number_after(owner, name):
                hint = f"the last {owner} is {self._kinds[owner].get(span).objects[-1]}"
        fail(f"unknown name `{name}`", span, hint)

    def require_hideable(self, name: Token) -> None:
        """A parameter or bound name may hide a square's name or a built-in one, and no other."""
        text = name.text
        numbered = [owner for owner in self._numbered if number_after(owner, text)]
        numbered += self._possible_pairs(text)
        owner = self._kind_of_object.get(text) or next(
            (owner for owner in numbered if text in self._kinds[owner].get(name.span).objects), None
        )
        if owner or text in self._kinds:
            what = f"a {owner}" if owner else "a kind"
            hint = "choose another name: only squares and built-in names may be hidden"
            fail(f"`{text}` is already the name of {what}", name.span, hint)

    def _possible_owners(self, name: str) -> Iterator[str]:
        yield from self._possible_single_owners(name)
        yield from self._possible_pairs(name)

    def _possible_pairs(self, name: str) -> list[str]:
        """The paired kinds, if the name starts with an object's; else they need not be built."""
        starts = (name[:end] for end in range(1, len(name)) if self._paired)
        if any(s in DIRECTION.objects or any(self._possible_single_owners(s)) for s in starts):
            return self._paired
        return []

    def _possible_single_owners(self, name: str) -> Iterator[str]:
        if name in self._kind_of_object:
            yield self._kind_of_object[name]
        yield from (owner for owner in self._numbered if number_after(owner, name))
        if self.grid_sentence and SQUARE_NAME.fullmatch(name):
            yield self.grid_sentence.name.text
        yield from (owner for owner in self._lines_names if number_after(owner, name))

    def _index(self, kind: Kind, name: str) -> int | None:
        if isinstance(kind.objects, PatternedNames):
            return kind.objects.find(name)
        if kind not in self._indices:
            self._indices[kind] = {name: index for index, name in enumerate(kind.objects)}
        return self._indices[kind].get(name)

    def _refuse_patterned(self, name: str, declared: Token) -> None:
        own = self._kind_of_object.get(name) if name == declared.text else declared.text
        for owner in self._possible_owners(name):
            if owner != own and owner not in self._lines_names:
                kind = self._kinds[owner].get(declared.span)
                if self._index(kind, name) is not None:
                    message = f"`{name}` is already the name of a {owner}"
                    fail(message, declared.span, "no two kinds or objects share a name: rename it")

    def _add_name(self, name: Token) -> None:
        if earlier := self._declared.get(name.text):
            hint = f"rename one: the other is at {place_of(earlier.span)}"
            fail(f"the name `{name.text}` is declared twice", name.span, hint)
        self._declared[name.text] = name

    def _add_kind(self, name: Token, build: Callable[[], Kind]) -> None:
        self._add_name(name)
        self._kinds[name.text] = Lazy(name.text, self._scope.context.nesting, build)

    def _add_objects(self, kind: str, names: Sequence[Token]) -> None:
        check_each(self._add_name, names)
        self._kind_of_object.update((name.text, kind) for name in names)

    def _declare_players(self, sentence: nodes.Players) -> None:
        _refuse_second("the players are", self._players_sentence, sentence)
        self._players_sentence = sentence
        self.players = Kind("Player", tuple(name.text for name in sentence.names))
        if self.players.size > limits.MAX_PLAYERS:
            message = f"there are more players than the limit of {limits.MAX_PLAYERS}"
            span = sentence.names[limits.MAX_PLAYERS].span
            fail(message, span, "things that take no turns belong in a `kind`")
        self._add_kind(Token(sentence.span, "NAME", "Player"), lambda: self.players)
        self._add_objects("Player", sentence.names)

    def _declare_part(self, sentence: nodes.Kind) -> None:
        name = sentence.name.text
        if name == self.players.name:
            hint = "list every player in the one `players` sentence"
            fail("`Player` is the kind that `players` declares", sentence.name.span, hint)
        parts = self._parts.setdefault(name, [])
        if not parts or parts[-1].span.source is sentence.span.source:
            self._add_kind(sentence.name, partial(self._build_kind, name, parts))
        parts.append(sentence)
        self._add_objects(name, sentence.objects)
        if sentence.count and name not in self._numbered:
            self._numbered.append(name)

    def _build_pairs(self, sentence: nodes.PairedKind) -> Kind:
        first, second = check_each(self.named, sentence.parts)
        if first.name.lower() == second.name.lower():
            message = f"both parts would be called `{first.name.lower()}`"
            fail(message, sentence.parts[1].span, "declare a second kind for the second part")
        if (count := first.size * second.size) > limits.MAX_PAIRS:
            message = f"{count:,} pairs are more than the limit of {limits.MAX_PAIRS:,}"
            fail(message, sentence.span, "for so many, use a `grid`")
        objects = tuple(one + other for other in second.objects for one in first.objects)
        _require_distinct(objects, sentence.name, "rename one of their parts")
        return Kind(sentence.name.text, objects)

    def _build_kind(self, name: str, parts: Sequence[nodes.Kind]) -> Kind:
        sizes = [
            self._size(part.count, "a kind's size", 1) if part.count else len(part.objects)
            for part in parts
        ]
        boards.require_few(sum(sizes), parts[-1].count or parts[-1].name)
        if all(part.count for part in parts):
            return Kind(name, NumberedNames(name, sum(sizes)))
        objects: list[str] = []
        for part, size in zip(parts, sizes, strict=True):
            numbered = NumberedNames(name, len(objects) + size)
            objects += numbered[len(objects) :] if part.count else [o.text for o in part.objects]
        _require_distinct(objects, parts[-1].name, "rename the listed one")
        return Kind(name, tuple(objects))

    def _build_grid(self, sentence: nodes.Grid) -> Kind:
        sizes = [self._size(side, "a grid's size", 1) for side in sentence.size or ()]
        outline = boards.outline_of(sentence, sizes, self._picture_size)
        return Kind(sentence.name.text, SquareNames(outline))

    def _build_lines(self, sentence: nodes.Lines) -> Kind:
        grid = self.grid(sentence.grid.span)
        lines = boards.lines_in(grid, sentence, self._size(sentence.length, "a line's length", 2))
        self._lines[lines.kind] = lines
        return lines.kind

    def _size(self, node: nodes.Expression, what: str, least: int) -> int:
        if isinstance(node, nodes.Range):
            fail(f"{what} is one number, not a range", node.span, "give only the count")
        size = self._scope.whole_constant(node, what)
        if size < least:
            fail(f"{what} must be at least {least}, not {size}", node.span, "make it larger")
        return size


def _require_distinct(objects: Sequence[str], kind: Token, hint: str) -> None:
    if len(set(objects)) < len(objects):
        fail(f"two objects of `{kind.text}` share a name", kind.span, hint)


def _refuse_second(what: str, first: nodes.Sentence | None, second: nodes.Sentence) -> None:
    if first:
        hint = f"remove one: the other is at {place_of(first.span)}"
        fail(f"{what} declared twice", second.span, hint)
