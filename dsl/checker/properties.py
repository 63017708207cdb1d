"""The lower-case names: which sentences declare each property, and of what."""

from collections.abc import Mapping
from functools import partial

from attrs import define, field

from solworld.dsl.checker.declarations import CheckedProperty, check_property, check_setting
from solworld.dsl.checker.lazy import Lazy
from solworld.dsl.checker.scope import Context, Scope
from solworld.dsl.checker.widening import WHOLE
from solworld.dsl.hints import check_each, fail, listing, place_of, suggest
from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.types import Bounds, Kind, ObjectOf
from solworld.dsl.source import Source, Span
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.parser import parse_expression


@define(eq=False)
class Entry:
    """One property. The built-in states have no sentences."""

    checked: Lazy[CheckedProperty]
    sentences: list[nodes.Property] = field(factory=list)


class Properties:
    """The properties of a world, or those that a heuristics file lays over its `parent`'s."""

    def __init__(self, context: Context, parent: "Properties | None" = None) -> None:
        self.scope = Scope(context, self)
        self._parent = parent
        # By the name of the subject's kind, None for the world, and the property's own.
        self._entries: dict[tuple[str | None, str], Entry] = {}
        self._settings: dict[str, nodes.Expression] = {}
        self._state_count = 0

    @property
    def turn(self) -> StateVariable:
        return self._parent.turn if self._parent else self._turn

    def declare_built_in(self, players: Kind, span: Span) -> None:
        self._turn = StateVariable("turn", 0, None, ObjectOf(players), None, False, span)
        time = StateVariable("time", 1, None, WHOLE, None, True, span)
        for state in (self._turn, time):
            build = partial(CheckedProperty, state, state.type)
            self._entries[None, state.name] = Entry(
                Lazy(state.name, self.scope.context.nesting, build)
            )
        self._state_count = 2

    def declare(self, sentence: nodes.Property) -> None:
        owner, name = key = self.owner(sentence), sentence.name.text
        if key in ((None, "turn"), (None, "time")):
            message = f"`{name}` is built in, and cannot be declared"
            fail(message, sentence.name.span, "choose another name")
        if entry := self._entries.get(key):
            _require_same_sort(entry.sentences[0], sentence)
        else:
            build = partial(self._check, owner, name, self._state_count)
            entry = self._entries[key] = Entry(Lazy(name, self.scope.context.nesting, build))
            self._state_count += isinstance(sentence, nodes.State | nodes.Clock)
        entry.sentences.append(sentence)

    def hidden_state(self, name: str, bounds: Bounds, is_clock: bool) -> StateVariable:
        """A number that the engines keep, after all the declared states."""
        self._state_count += 1
        span = self.scope.kinds.span
        return StateVariable(name, self._state_count - 1, None, WHOLE, bounds, is_clock, span)

    def override(self, settings: Mapping[str, str]) -> None:
        check_each(lambda setting: self._override(*setting), settings.items())

    def find(self, owner: str | None, name: str) -> Entry | None:
        entry = self._entries.get((owner, name))
        return entry or (self._parent.find(owner, name) if self._parent else None)

    def names_of(self, owner: str | None) -> list[str]:
        return [name for key, name in self._keys() if key == owner]

    def owners_of(self, name: str) -> list[str | None]:
        return [owner for owner, key in self._keys() if key == name]

    def state_names(self) -> list[str]:
        entries = [(name, self.find(owner, name)) for owner, name in self._keys()]
        firsts = [
            (name, entry.sentences[0]) for name, entry in entries if entry and entry.sentences
        ]
        return list(dict.fromkeys(name for name, first in firsts if isinstance(first, nodes.State)))

    def entries(self) -> list[Entry]:
        return list(self._entries.values())

    def _keys(self) -> list[tuple[str | None, str]]:
        inherited = self._parent._keys() if self._parent else []
        return list(dict.fromkeys([*self._entries, *inherited]))

    def owner(self, sentence: nodes.Property | nodes.NamedEffect) -> str | None:
        """The name of the subject's kind, or None for the world."""
        kinds, subject = self.scope.kinds, sentence.subject
        if subject is None:
            return None
        if isinstance(sentence, nodes.Goal):
            kinds.player(subject)
            return kinds.players.name
        if kinds.players.objects == (subject.text,):
            return kinds.players.name
        if not kinds.is_kind(subject.text):
            kinds.refuse_as_kind(subject)
        return subject.text

    def _check(self, owner: str | None, name: str, state_index: int) -> CheckedProperty:
        sentences = self._entries[owner, name].sentences
        subject = sentences[0].subject
        kind = None
        if owner and subject:
            kind = self.scope.kinds.named(nodes.Token(subject.span, "NAME", owner))
        checked = check_property(self.scope, kind, sentences, state_index)
        if owner is None and name in self._settings:
            return check_setting(self.scope, checked, self._settings[name])
        return checked

    def _override(self, name: str, text: str) -> None:
        settable = [
            key
            for (owner, key), entry in self._entries.items()
            if owner is None
            and entry.sentences
            and isinstance(first := entry.sentences[0], nodes.Define | nodes.Fact)
            and not first.parameters
        ]
        if name not in settable:
            span = Span(Source("--set", f"{name}={text}"), 0, len(name))
            otherwise = f"it sets a `define` with no subject; this world has {listing(settable)}"
            fail(f"there is no constant `{name}` to set", span, suggest(name, settable, otherwise))
        self._settings[name] = parse_expression(Source(f"--set {name}", text))


def part_facts(sentence: nodes.PairedKind) -> list[nodes.PartFact]:
    """The facts that give each object's parts, named as the parts' kinds are, in lower case."""
    names = [nodes.Token(part.span, "WORD", part.text.lower()) for part in sentence.parts]
    if names[0].text == names[1].text:  # which the kind itself reports
        return []
    return [
        nodes.PartFact(sentence.span, sentence.name, name, sentence.parts, place)
        for place, name in enumerate(names)
    ]


def _require_same_sort(first: nodes.Property, second: nodes.Property) -> None:
    name, other = second.name, f"the other is at {place_of(first.span)}"
    if isinstance(first, nodes.PartFact):
        message = f"`{name.text}` is already a fact of this kind, which its pairs give it"
        fail(message, name.span, f"choose another name: the kind is at {place_of(first.span)}")
    sorts = [type(sentence).__name__.lower() for sentence in (first, second)]
    if set(sorts) <= {"state", "clock"}:
        fail(f"the state `{name.text}` is declared twice", name.span, f"remove one: {other}")
    if sorts[0] != sorts[1]:
        message = f"`{name.text}` cannot be both a `{sorts[0]}` and a `{sorts[1]}`"
        fail(message, name.span, f"rename one: {other}")
