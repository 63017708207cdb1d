"""Writes a world's heuristics out as a heuristics file, with other weights or a sentence less."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path

from solworld.dsl.includes import Gatherer
from solworld.dsl.loading import Checked
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.parser import ParsedFile


def heuristics_text(
    checked: Checked,
    weights: Sequence[float] | None = None,
    *,
    without: int | None = None,
    keep_includes: bool = False,
) -> str:
    """`weights` and `without` go by the order of `World.heuristics`.

    A heuristics file is copied whole; a world gives its `heuristic` sentences with their comments.
    Included files are merged in, unless `keep_includes` is set and they hold no heuristics.
    """
    recipe = checked.recipe
    files = Gatherer(recipe.inclusions).gather(recipe.heuristics or recipe.source)
    rewritten: dict[nodes.Sentence, str] = {}
    for index, sentence in enumerate(s for file in files for s in _heuristics_of(file)):
        weight = sentence.weight.value if weights is None else weights[index]
        rewritten[sentence] = "" if index == without else _with_weight(sentence, weight)
    if recipe.heuristics is None:
        options = (s for file in files for s in file.sentences if isinstance(s, nodes.Option))
        rewritten |= {s: s.span.text for s in options if s.name.text == "search"}
        parts = ["".join(_extracts(file, rewritten)).strip("\n") for file in files]
        return "\n\n".join(filter(None, parts)) + "\n"
    if len(files) == 1 or (keep_includes and not any(map(_heuristics_of, files[1:]))):
        return _copy(files[0], rewritten)
    for file in files:
        rewritten |= {s: "" for s in file.sentences if isinstance(s, nodes.Include)}
    first, *included = (_copy(file, rewritten).strip("\n") + "\n" for file in files)
    names = (Path(file.source.name).name for file in files[1:])
    return first + "".join(
        f"\n# From {n}:\n{text}" for n, text in zip(names, included, strict=True)
    )


def spelled_weight(weight: float) -> str:
    """Exactly, and with no exponent, which the language does not have."""
    return format(Decimal(repr(weight + 0)).normalize(), "f")


def _heuristics_of(file: ParsedFile) -> list[nodes.Heuristic]:
    return [sentence for sentence in file.sentences if isinstance(sentence, nodes.Heuristic)]


def _with_weight(sentence: nodes.Heuristic, weight: float) -> str:
    whole, written = sentence.span, sentence.weight.span
    if weight == sentence.weight.value:
        return whole.text
    text = whole.source.text
    # `win+1` needs a space once its sign has gone.
    space = "" if text[written.start - 1].isspace() else " "
    before, after = text[whole.start : written.start], text[written.end : whole.end]
    return f"{before}{space}{spelled_weight(weight)}{after}"


def _copy(file: ParsedFile, rewritten: dict[nodes.Sentence, str]) -> str:
    text, pieces, start = file.source.text, [], 0
    for sentence in file.sentences:
        if sentence in rewritten:
            pieces += [text[start : sentence.span.start], rewritten[sentence]]
            start = sentence.span.end
    return "".join([*pieces, text[start:]])


def _extracts(file: ParsedFile, rewritten: dict[nodes.Sentence, str]) -> Iterator[str]:
    """A sentence owns the comments above it and the one that ends its line."""
    text, sentences = file.source.text, file.sentences
    ends = [0, *(sentence.span.end for sentence in sentences)]
    starts = [*(sentence.span.start for sentence in sentences), len(text)]
    gaps = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    for at, sentence in enumerate(sentences):
        if sentence in rewritten:
            above = gaps[at].partition("\n")[2] if at else gaps[at]
            after = gaps[at + 1] if sentence is sentences[-1] else gaps[at + 1].partition("\n")[0]
            yield f"{above}{rewritten[sentence]}{after.rstrip()}\n"
