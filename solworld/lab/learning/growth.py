"""Makes new phrases from a set: its overlaps, neighbours, lines, regions and distances."""

from collections.abc import Iterator, Sequence

from solworld.lab.learning.costs import COUNTING, SET_OPERATION, WAVES
from solworld.lab.learning.phrases import Need, Phrase
from solworld.lab.learning.vocabulary import Vocabulary

_MOST_PARTNERS = 10
_LINE_COST = 5.0  # for each square of a line


class Grower:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._words, self._define = vocabulary, vocabulary.namer.define
        self._has_rival = vocabulary.world.players.size > 1

    def lines(self) -> Iterator[Phrase]:
        """The lines that hold so many of a player's pieces, and the squares that they lack."""
        for family in self._words.families:
            members, stem = f"each {family.members}", family.kind.lower()
            for pieces in (p for p in self._words.pieces if p.kind == family.of_kind):
                free = f" and not {members} meets {pieces.rival}" * self._has_rival
                for held in range(max(1, family.length - 3), family.length + 1):
                    body = f"{family.kind} where ({members} & {pieces.own}) size = {held}{free}"
                    cost = _LINE_COST * family.length
                    found = self._define(f"{stem}s-with{held}", body, cost, [pieces.needs])
                    yield Phrase(f"{found.chain} size", found.name, True, found.needs)
                    if family.length - 2 <= held < family.length:
                        body = f"{found.own} {family.members} - {pieces.own}"
                        name = f"gaps-in{held}"
                        yield self._define(name, body, COUNTING, [found.needs], pieces.kind)

    def children(self, base: Phrase, partners: Sequence[Phrase]) -> Iterator[Phrase]:
        """Sets and numbers. `partners` are the sets to combine it with, the likeliest first."""
        alike = [other for other in partners if other.kind == base.kind][:_MOST_PARTNERS]
        others = [(other.name, other.own, other) for other in alike]
        if self._has_rival:
            rivals = dict.fromkeys([*alike, base])
            others += [(f"rival-{p.name}", p.rival, p) for p in rivals if p.is_own]
        if not base.is_own:  # the rival's version would only mirror the player's
            others = [entry for entry in others if entry[1] == entry[2].own]
        if base.is_single:
            yield from self._distances(base, others)
        yield from self._sums(base)
        for name, text, other in others:
            if text != base.own:
                body = f"{base.own} & {text}"
                yield self._made(f"{base.name}-in-{name}", body, SET_OPERATION, base, other)
        if base.is_own and self._has_rival:
            body = f"{base.own} - {base.rival}"
            yield self._made(f"sole-{base.name}", body, SET_OPERATION, base)
        yield from self._neighbours(base, others)

    def _sums(self, base: Phrase) -> Iterator[Phrase]:
        spot = self._words.spot
        quantities = [q for q in self._words.quantities if q.kind == base.kind]
        for quantity in quantities:
            value, name = quantity.template.format(spot), f"{base.name}-{quantity.name}"
            cost = COUNTING + quantity.cost
            if base.is_single:
                yield self._number(name, quantity.template.format(base.own), quantity.cost, base)
                continue
            yield self._number(name, f"sum {spot} in {base.own}: {value}", cost, base)
            yield self._number(f"most-{name}", f"max {spot} in {base.own}: {value}", 2 * cost, base)
            for count in quantities:
                if count.most and count is not quantity and not quantity.most:
                    body = f"sum {spot} in {base.own}: {count.template.format(spot)} * {value}"
                    yield self._number(f"{name}-by-{count.name}", body, 3 * cost, base)

    def _neighbours(
        self, base: Phrase, others: Sequence[tuple[str, str, Phrase]]
    ) -> Iterator[Phrase]:
        spot = self._words.spot
        for way in (way for way in self._words.ways if way.kind == base.kind):
            near, stem = way.of_set.format(base.own), f"{way.name}-{base.name}"
            yield self._made(stem, near, way.cost, base)
            for name, text, other in others:
                if other.generation or other in self._words.fixed:
                    continue
                cost = way.cost + SET_OPERATION
                yield self._made(f"{name}-{stem}", f"{near} & {text}", cost, base, other)
                if way.is_near and not base.is_single and text in (base.own, other.chain):
                    body = f"sum {spot} in {base.own}: ({way.of_one.format(spot)} & {text}) size"
                    yield self._number(f"{name}-each-{stem}", body, 2 * cost, base, other)
                if way.is_near and base.is_single and not other.is_own:
                    body = f"{base.own} follow({way.of_one.format('each')} & {text})"
                    yield self._made(f"{name}-joined-to-{stem}", body, WAVES * cost, base, other)

    def _distances(
        self, base: Phrase, others: Sequence[tuple[str, str, Phrase]]
    ) -> Iterator[Phrase]:
        grid = self._words.world.grid
        for name, text, other in others:
            if text == base.own or not (other.is_single or other in self._words.fixed):
                continue
            stem = f"{base.name}-to-{name}"
            if grid and grid.kind.name == base.kind:
                body = f"{{{text}}} manhattan({base.own}) min when {base.own} != nothing"
                yield self._number(f"gap-from-{stem}", body, COUNTING, base, other)
            for way in self._words.ways:
                if way.kind == base.kind and way.is_near and "(" not in way.of_one:
                    body = f"{base.own} distance({way.of_one.format('each')}, {text})"
                    yield self._number(
                        f"{way.name}-from-{stem}", body, WAVES * way.cost, base, other
                    )

    def _made(self, stem: str, body: str, cost: float, base: Phrase, *more: Phrase) -> Phrase:
        return self._define(stem, body, cost, _needs(base, *more), base.kind, base)

    def _number(self, stem: str, body: str, cost: float, base: Phrase, *more: Phrase) -> Phrase:
        return self._define(stem, body, cost, _needs(base, *more), None, base)


def _needs(*phrases: Phrase) -> list[tuple[Need, ...]]:
    return [phrase.needs for phrase in phrases]
