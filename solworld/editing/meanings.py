"""What the name under the cursor means: its type, and where it is declared."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from solworld.dsl.checker.built_ins import OF_SETS
from solworld.dsl.checker.properties import Entry
from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.widening import Mapped, Term, describe, member_type
from solworld.dsl.diagnostics import InputError
from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.types import NumbersOf, ObjectOf, SetOf, Type
from solworld.dsl.source import Source, Span
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.tokens import SENTENCE_FORMS, tokenize
from solworld.editing.glossary import BUILT_INS, PHRASES, marked
from solworld.editing.survey import Survey, chain_before, parts_of, term_of

_BINDING = (nodes.Binder, nodes.Let, nodes.ForEach, nodes.Bind)
_WITH_PARAMETERS = (nodes.Define, nodes.Fact, nodes.NamedEffect)
_KEYWORDS: dict[type, str] = {nodes.PartFact: "fact", nodes.NamedEffect: "effect"}
_LONGEST_COMMENT = 8


@frozen
class Meaning:
    span: Span
    signature: str  # in SOL, or near it
    notes: tuple[str, ...] = ()  # paragraphs of Markdown
    declarations: tuple[Span, ...] = ()


def meaning_at(survey: Survey, name: str, offset: int) -> Meaning | None:
    """A cursor just after a name counts as on it."""
    found = (_meaning(survey, survey.trail(name, at), at) for at in (offset, offset - 1))
    return next(filter(None, found), None)


def type_text(type_: Type) -> str:
    match type_:
        case ObjectOf(kind):
            return kind.name
        case SetOf(kind):
            return f"set of {kind.name}"
        case NumbersOf(element):
            return f"{element.value}s"
    return type_.value


def property_meaning(scope: Scope, subject: Term | None, name: nodes.Token) -> Meaning | None:
    """The property of that name as the checker would find it after `subject`."""
    entry = scope.properties.find(None, name.text)
    if subject:
        type_ = subject.body.type if isinstance(subject, Mapped) else subject.type
        is_several = isinstance(subject, Mapped) or isinstance(type_, SetOf)
        entry = None
        if isinstance(type_, ObjectOf | SetOf) and not (is_several and name.text in OF_SETS):
            entry = scope.properties.find(scope.kinds.key_of(type_.kind), name.text)
    if entry and entry.sentences:
        return _declared_property(entry, name.span)
    if built_in := BUILT_INS.get(name.text):
        signature = f"{name.text}{built_in.parameters}: {built_in.type}"
        return Meaning(name.span, signature, (built_in.meaning,))
    return None


def effects_for(
    survey: Survey, scope: Scope, subject: nodes.Expression | None
) -> list[nodes.NamedEffect]:
    """Those that `do` can apply to the subject; with none, the world's own."""
    owner = None
    if subject:
        term = term_of(scope, subject)
        type_ = term and (term.body.type if isinstance(term, Mapped) else term.type)
        if not isinstance(type_, ObjectOf | SetOf):
            return []
        owner = scope.kinds.key_of(type_.kind)
    fitting = []
    for sentence in survey.sentences(nodes.NamedEffect):
        with suppress(InputError):
            fitting += [sentence] * (scope.properties.owner(sentence) == owner)
    return fitting


def effect_meaning(effects: Sequence[nodes.NamedEffect], name: nodes.Token) -> Meaning | None:
    for effect in effects:
        if effect.name.text == name.text:
            return Meaning(name.span, _head(effect), _comment(effect), (effect.name.span,))
    return None


def _meaning(survey: Survey, trail: list[nodes.Node], offset: int) -> Meaning | None:
    scope = survey.scope_of(trail)
    if not (trail and scope):
        return None
    if phrase := _phrase(trail, offset):
        return phrase
    match trail:
        case [nodes.Sentence(span=span)]:
            keyword = span.text.split(maxsplit=1)[0]
            if keyword in SENTENCE_FORMS and offset < span.start + len(keyword):
                forms = SENTENCE_FORMS[keyword].replace("` or `", "\n")
                return Meaning(evolve(span, end=span.start + len(keyword)), forms)
        case [nodes.Include(), nodes.Token() as path]:
            return _included_file(survey, path)
        case [*_, nodes.Step() as outer, nodes.Chain(), nodes.Step(), nodes.Token() as name] if (
            outer.name.text == "can"
        ):
            return _action_or_goal(survey, name)
        case [*_, nodes.Do(), nodes.Chain() as chain, nodes.Step() as step, nodes.Token()] if (
            step is chain.steps[-1]
        ):
            before = chain_before(chain, len(chain.steps) - 1)
            fitting = effects_for(survey, scope, before)
            return effect_meaning(fitting, step.name)
        case [*_, nodes.Track() as track, nodes.Token(type="WORD") as name]:
            owners = (
                [track.subject.text] if track.subject else scope.properties.owners_of(name.text)
            )
            found = (scope.properties.find(owner, name.text) for owner in owners)
            state = next((entry for entry in found if entry and entry.sentences), None)
            return _declared_property(state, name.span) if state else None
        case [nodes.NamedEffect() as sentence, nodes.Token(type="WORD") as name]:
            return effect_meaning([sentence], name)
        case [nodes.Chance() as chance, nodes.Token(type="WORD") as name] if name is chance.name:
            return _naming(survey, survey.sentences(nodes.Chance), name)
        case [*_, nodes.Chain() as chain, nodes.Step() as step, nodes.Token()]:
            return _step(scope, chain, step)
        case [nodes.Naming() | nodes.Chance(), nodes.Token(type="WORD") as name]:
            return _action_or_goal(survey, name)
        case [nodes.Property() as sentence, nodes.Token(type="WORD") as name]:
            seen = [scope, *(survey.scopes.get(part) for part in parts_of(sentence))]
            entries = (entry for s in seen if s for entry in s.properties.entries())
            own = next((entry for entry in entries if sentence in entry.sentences), None)
            return _declared_property(own, name.span) if own else None
        case [*_, nodes.Keyword(text="it" | "each") as keyword]:
            term = term_of(scope, keyword)
            return Meaning(keyword.span, f"{keyword.text}: {_term_text(term)}") if term else None
        case [*_, nodes.Name(text=text) | nodes.Token(type="NAME", text=text)]:
            return _bound_name(survey, trail, text) or _kind_or_object(scope, text, trail[-1].span)
    return None


def _phrase(trail: list[nodes.Node], offset: int) -> Meaning | None:
    if isinstance(trail[-1], nodes.Token) and not isinstance(trail[0], nodes.Grid):
        return None  # a name, whatever it is spelled like
    whole = trail[0].span
    tokens = tokenize(Source("", whole.text))
    for token in marked(tokens[:-1] if tokens[-1].type == "." else tokens):
        start, end = whole.start + token.span.start, whole.start + token.span.end
        if start <= offset < end and (phrase := PHRASES.get(token.type)):
            return Meaning(Span(whole.source, start, end), phrase.form, (phrase.meaning,))
    return None


def _term_text(term: Term) -> str:
    return type_text(term.body.type if isinstance(term, Mapped) else term.type)


def _step(scope: Scope, chain: nodes.Chain, step: nodes.Step) -> Meaning | None:
    index = chain.steps.index(step)
    before, through = chain_before(chain, index), chain_before(chain, index + 1)
    subject = term_of(scope, before) if before else None
    meaning = None if before and not subject else property_meaning(scope, subject, step.name)
    if not (meaning and through and (term := term_of(scope, through))):
        return meaning
    so_far = " ".join(evolve(chain.span, end=step.span.end).text.split())
    return evolve(meaning, notes=(f"`{so_far}` is {describe(term)}.", *meaning.notes))


def _head(sentence: nodes.Property | nodes.NamedEffect | nodes.Action | nodes.Chance) -> str:
    """Its keyword, subject and name, and any parameters in brackets."""
    keyword = _KEYWORDS.get(type(sentence)) or type(sentence).__name__.lower()
    subject = None if isinstance(sentence, nodes.Chance) else sentence.subject
    head = " ".join([keyword, *([subject.text] if subject else []), sentence.name.text])
    if isinstance(sentence, _WITH_PARAMETERS) and sentence.parameters:
        head += f"({', '.join(parameter.span.text for parameter in sentence.parameters)})"
    return head


def _secrecy(sentence: nodes.Sentence) -> str:
    if isinstance(sentence, nodes.State | nodes.Action | nodes.Chance) and sentence.seen_by:
        return f" seen by {' '.join(sentence.seen_by.span.text.split())}"
    return ""


def _declared_property(entry: Entry, span: Span) -> Meaning:
    first = entry.sentences[0]
    signature = _head(first)
    with suppress(InputError):
        checked = entry.checked.get(span)
        bounds = checked.target.bounds if isinstance(checked.target, StateVariable) else None
        signature += f": {f'{bounds.low} to {bounds.high}' if bounds else type_text(checked.type)}"
    signature += _secrecy(first)
    return Meaning(span, signature, _comment(first), tuple(s.name.span for s in entry.sentences))


def _comment(sentence: nodes.Sentence) -> tuple[str, ...]:
    """The comment beside a sentence, else the one just above it."""
    span = sentence.span
    text = span.source.text
    beside = text[span.end :].partition("\n")[0].strip()
    if beside.startswith("#"):
        return (beside.lstrip("# "),)
    *above, _ = text[: span.start].rsplit("\n", _LONGEST_COMMENT + 1)
    lines: list[str] = []
    while above and above[-1].lstrip().startswith("#"):
        lines.insert(0, above.pop().lstrip("# \t"))
    return (" ".join(lines),) if lines else ()


def _included_file(survey: Survey, path: nodes.Token) -> Meaning | None:
    for found in survey.inclusions:
        if found.includer is path.span.source and found.text == path.text:
            top = Span(found.source, 0, 0)
            return Meaning(path.span, f'include "{found.source.name}".', (), (top,))
    return None


def _action_or_goal(survey: Survey, name: nodes.Token) -> Meaning | None:
    return _naming(survey, [*survey.sentences(nodes.Action), *survey.sentences(nodes.Goal)], name)


def _naming(
    survey: Survey, among: Sequence[nodes.Action | nodes.Goal | nodes.Chance], name: nodes.Token
) -> Meaning | None:
    named = [sentence for sentence in among if sentence.name.text == name.text]
    if not named:
        return None
    first = named[0]
    signature = _head(first)
    if isinstance(first, nodes.Action | nodes.Chance) and first.choices:
        types = ((c.name.text, _binding_type(survey, c)) for c in first.choices)
        signature += " " + ", ".join(f"{text}: {type_}" if type_ else text for text, type_ in types)
    signature += _secrecy(first)
    return Meaning(name.span, signature, _comment(first), tuple(s.name.span for s in named))


def _bound_name(survey: Survey, trail: Sequence[nodes.Node], text: str) -> Meaning | None:
    for binder, name in _bindings(survey, trail):
        if name.text == text:
            type_ = _binding_type(survey, binder)
            return Meaning(trail[-1].span, f"{text}: {type_}" if type_ else text, (), (name.span,))
    return None


def _bindings(
    survey: Survey, trail: Sequence[nodes.Node]
) -> Iterator[tuple[nodes.Node, nodes.Token]]:
    """The names bound at the trail's end, each with what binds it."""
    for node, inner in zip(trail, trail[1:], strict=False):
        if isinstance(node, _BINDING):
            name, outside, _ = parts_of(node)
            if inner is not outside and isinstance(name, nodes.Token):
                yield node, name
        elif isinstance(node, _WITH_PARAMETERS):
            yield from ((parameter, parameter.name) for parameter in node.parameters)
        elif isinstance(node, nodes.Symbol) and node.values:
            yield node, node.spelling
        elif isinstance(node, nodes.Chance):
            yield from ((choice, choice.name) for choice in node.choices)
        elif isinstance(node, nodes.Naming):
            named = [a for a in survey.sentences(nodes.Action) if a.name.text == node.name.text]
            named.sort(key=lambda action: action.subject.text != node.subject.text)
            yield from ((choice, choice.name) for action in named for choice in action.choices)


def _binding_type(survey: Survey, binder: nodes.Node) -> str | None:
    _, given, *_ = parts_of(binder)
    if isinstance(binder, nodes.Parameter):
        return given.span.text
    if not (isinstance(given, nodes.Expression) and (scope := survey.scopes.get(given))):
        return None
    with suppress(InputError):
        is_let = isinstance(binder, nodes.Let | nodes.Bind)
        return type_text(scope.value(given).type if is_let else member_type(scope.source(given)))
    return None


def _kind_or_object(scope: Scope, text: str, span: Span) -> Meaning | None:
    term = term_of(scope, nodes.Name(span, text))
    if not term or isinstance(term, Mapped) or not isinstance(term.type, ObjectOf | SetOf):
        return None
    kind, declared = term.type.kind, scope.kinds.declared
    places = tuple(declared[name].span for name in (text, kind.name) if name in declared)[:1]
    if text != kind.name:
        return Meaning(span, f"{text}: {type_text(term.type)}", (), places)
    names = kind.objects if kind.size <= 12 else [*kind.objects[:3], "…", kind.objects[-1]]
    note = f"As a value, the set of all {kind.size:,}."
    return Meaning(span, f"kind {text}: {' '.join(names)}", (note,), places)
