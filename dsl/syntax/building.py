"""From a parser's plan to syntax nodes. A builder takes a rule's span and all its children."""

from collections.abc import Callable, Sequence
from typing import Any

from solworld.dsl.source import Span
from solworld.dsl.syntax import nodes as n

Children = list[Any]
Builder = Callable[[Span, Children], Any]
# Rules from the leaves up, so that no nesting needs recursion. Each has its builder, its children
# (as places in a list of the tokens and then each rule's node) and its first and last tokens.
Plan = tuple[tuple[Builder, tuple[int | None, ...], int, int], ...]


def build(plan: Plan, tokens: Sequence[n.Token]) -> Any:
    built: list[Any] = list(tokens)
    source = tokens[0].span.source
    for builder, children, first, last in plan:
        span = Span(source, tokens[first].span.start, tokens[last].span.end)
        built.append(builder(span, [None if place is None else built[place] for place in children]))
    return built[-1]


def _number(span: Span, children: Children) -> n.Number:
    text = children[-1].text
    value = int(text) if text.isdigit() else float(text)
    return n.Number(span, -value if children[0].type == "-" else value)


def _picture(span: Span, children: Children) -> n.Picture:
    text = children[1]
    quotes = (text.span.end - text.span.start - len(text.text)) // 2
    return n.Picture(span, Span(span.source, text.span.start + quotes, text.span.end - quotes))


def _keyless_fact(span: Span, children: Children) -> n.Fact:
    _, name, _, value = children
    return n.Fact(span, None, name, (), (n.Row(value.span, (), value),))


def _heuristic(span: Span, children: Children) -> n.Heuristic:
    _, subject, name, weight, aim, value, guard = children
    return n.Heuristic(span, subject, name, weight, aim.text == "minimize", value, guard)


def _track(span: Span, children: Children) -> n.Track:
    subject, name, word, chosen = children
    return n.Track(span, subject, name, word is not None and word.type == "in", chosen, None)


def _track_any(span: Span, children: Children) -> n.Track:
    _, count, _, subject, name = children
    return n.Track(span, subject, name, False, None, _number(count.span, [count]))


def _step(span: Span, children: Children) -> n.Step:
    return n.Step(span, children[0], (children[-1] if len(children) > 1 else None) or ())


BUILDERS: dict[str, Builder] = {
    "players": lambda span, c: n.Players(span, c[1]),
    "listed_kind": lambda span, c: n.Kind(span, c[1], c[3], None),
    "counted_kind": lambda span, c: n.Kind(span, c[1], (), c[2]),
    "paired_kind": lambda span, c: n.PairedKind(span, c[1], (c[3], c[5])),
    "grid": lambda span, c: n.Grid(span, c[1], c[2], None),
    "shaped_grid": lambda span, c: n.Grid(span, c[2], c[3], c[1]),
    "layout": lambda span, c: n.Layout(span, c[1], c[3], c[5]),
    "links": lambda span, c: n.Links(span, c[1], c[3]),
    "lines": lambda span, c: n.Lines(span, c[1], c[3], c[5]),
    "state": lambda span, c: n.State(span, c[1], c[2], c[4], c[5], c[6]),
    "clock": lambda span, c: n.Clock(span, None, c[1]),
    "fact": lambda span, c: n.Fact(span, c[1], c[2], c[3] or (), c[5]),
    "keyless_fact": _keyless_fact,
    "define": lambda span, c: n.Define(span, c[1], c[2], c[3] or (), c[5], c[6]),
    "named_effect": lambda span, c: n.NamedEffect(span, c[1], c[2], c[3] or (), c[5]),
    "action": lambda span, c: n.Action(span, c[1], c[2], c[3] or (), *c[4:]),
    "chance": lambda span, c: n.Chance(span, c[1], c[2] or (), *c[3:]),
    "requirement": lambda span, c: n.Requirement(span, c[1], c[2], c[4]),
    "sequel": lambda span, c: n.Sequel(span, c[1], c[2], c[3]),
    "goal": lambda span, c: n.Goal(span, c[1], c[2], "if", c[3]),
    "goal_with_aim": lambda span, c: n.Goal(span, c[1], c[2], c[-2].text, c[-1]),
    "end": lambda span, c: n.End(span, c[1]),
    "draw": lambda span, c: n.Draw(span, c[1]),
    "heuristic": _heuristic,
    "tracking": lambda span, c: n.Heuristic(span, c[1], c[2], c[3], True, c[4], None),
    "urgent": lambda span, c: n.Urgent(span, c[1], c[2], c[3]),
    "symbol": lambda span, c: n.Symbol(span, c[1], c[2], None, c[4]),
    "symbol_family": lambda span, c: n.Symbol(span, c[1], None, c[3], c[6], c[4]),
    "picture": _picture,
    "start": lambda span, c: n.Start(span, c[1]),
    "start_requirement": lambda span, c: n.StartRequirement(span, c[2]),
    "option": lambda span, c: n.Option(span, c[1], c[2]),
    "expect": lambda span, c: n.Expect(span, c[1], c[2]),
    "include": lambda span, c: n.Include(span, c[1]),
    # Parts of sentences.
    "names": lambda span, c: tuple(c),
    "size": lambda span, c: tuple(c[::2]),
    "set_type": lambda span, c: n.SetType(span, c[2]),
    "parameters": lambda span, c: tuple(c[1::2]),
    "parameter": lambda span, c: n.Parameter(span, c[0], c[2]),
    "rows": lambda span, c: tuple(c[::2]),
    "row": lambda span, c: n.Row(span, tuple(c[:-2]), c[-1]),
    "choices": lambda span, c: tuple(c[::2]),
    "choice": lambda span, c: n.Choice(span, c[0], c[2], c[3]),
    "weight": _number,
    "tracks": lambda span, c: n.Tracks(span, tuple(c[1:-1:2]), c[-1] or ()),
    "table": lambda span, c: tuple(c[::2]),
    "track": _track,
    "track_any": _track_any,
    "introduced": lambda span, c: c[-1],
    # Effects.
    "in_order": lambda span, c: n.InOrder(span, c[0], c[2]),
    "bind": lambda span, c: n.Bind(span, c[1], c[3], c[5]),
    "together": lambda span, c: n.Together(span, tuple(c[::2])),
    "when": lambda span, c: n.When(span, c[0], c[1]),
    "for_each": lambda span, c: n.ForEach(span, c[1], c[3], c[5]),
    "repeat": lambda span, c: n.Repeat(span, c[1], c[3], c[5]),
    "while": lambda span, c: n.While(span, c[1], c[3]),
    "grows": lambda span, c: n.Grows(span, c[0], c[3], c[1].text == "shrinks"),
    "do": lambda span, c: n.Do(span, c[1]),
    "becomes": lambda span, c: n.Becomes(span, c[0], c[2]),
    "bracketed_effects": lambda span, c: c[1],
    # Expressions.
    "disjunction": lambda span, c: n.Logic(span, tuple(c[::2]), tuple(c[1::2])),
    "conjunction": lambda span, c: n.Logic(span, tuple(c[::2]), tuple(c[1::2])),
    "comparison": lambda span, c: n.Comparison(span, c[0], c[1], c[2]),
    "selection": lambda span, c: n.Selection(span, c[0], c[2]),
    "range": lambda span, c: n.Range(span, c[0], c[2]),
    "terms": lambda span, c: n.Arithmetic(span, tuple(c[::2]), tuple(c[1::2])),
    "factors": lambda span, c: n.Arithmetic(span, tuple(c[::2]), tuple(c[1::2])),
    "prefix": lambda span, c: n.Prefix(span, c[0].text, c[1]),
    "conditional": lambda span, c: n.Conditional(span, c[1], c[3], c[5]),
    "let": lambda span, c: n.Let(span, c[1], c[3], c[5]),
    "binder": lambda span, c: n.Binder(span, c[0].text, c[1], c[3], c[5]),
    "subject_chain": lambda span, c: n.Chain(span, c[0], tuple(c[1:])),
    "its_chain": lambda span, c: n.Chain(span, n.Keyword(c[0].span, "it"), tuple(c[1:])),
    "world_chain": lambda span, c: n.Chain(span, None, tuple(c)),
    "step": _step,
    "arguments": lambda span, c: tuple(c[1::2]),
    "name": lambda span, c: n.Name(span, c[0].text),
    "number": _number,
    "keyword": lambda span, c: n.Keyword(span, c[0].text),
    "braces": lambda span, c: n.Braces(span, tuple(c[1:-1:2])),
    "brackets": lambda span, c: n.Brackets(span, c[1]),
}
