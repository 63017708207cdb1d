"""Raising, gathering and wording errors. Each one has a place and a hint."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NoReturn, TypeVar

from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.limits import MAX_ERRORS
from solworld.dsl.source import Span

T = TypeVar("T")
R = TypeVar("R")

# The likeness to ask for when the word may well be no misspelling at all.
CLOSE = 0.8

_MOST_CANDIDATES = 5_000
_MOST_LISTED = 12
_LONGEST_QUOTE = 40


def fail(message: str, span: Span | None, hint: str) -> NoReturn:
    raise InputError(Diagnostic(message, span, hint))


def warning(message: str, span: Span, hint: str) -> Diagnostic:
    return Diagnostic(message, span, hint, "warning")


def check_each(check: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Checks every item, going on past errors, and then raises them together."""
    results: list[R] = []
    errors: dict[Diagnostic, None] = {}
    failed = False
    for item in items:
        try:
            results.append(check(item))
        except InputError as error:
            failed = True
            errors.update(dict.fromkeys(error.diagnostics))
            if len(errors) >= MAX_ERRORS:
                break
    if failed:
        raise InputError(*errors)
    return results


def nearest(word: str, candidates: Iterable[str], likeness: float = 0.65) -> str | None:
    """The candidate that `word` is most likely a misspelling of."""
    from difflib import get_close_matches

    folded = {name.casefold(): name for name in islice(candidates, _MOST_CANDIDATES)}
    matches = get_close_matches(word.casefold(), folded, n=1, cutoff=likeness)
    return folded[matches[0]] if matches else None


def suggest(word: str, candidates: Iterable[str], otherwise: str) -> str:
    match = nearest(word, (name for name in candidates if name != word))
    return f"did you mean `{match}`?" if match else otherwise


def quoted(text: str, longest: int = _LONGEST_QUOTE) -> str:
    """A piece of the user's text for a message: on one line, short, with no control codes."""
    text = " ".join(text[: 20 * longest].split()) or text[:1]
    if len(text) > longest:
        text = text[: longest - 3] + "..."
    return "`" + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) + "`"


def listing(names: Iterable[str], conjunction: str = "and") -> str:
    shown = [quoted(name) for name in islice(names, _MOST_LISTED + 1)]
    if len(shown) > _MOST_LISTED:
        shown[-1] = "others"
    if len(shown) < 2:
        return shown[0] if shown else "none"
    return f"{', '.join(shown[:-1])} {conjunction} {shown[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def place_of(span: Span) -> str:
    return f"{span.source.name}:{span.line}"
