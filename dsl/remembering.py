"""Keeps checked worlds in a cache: importing and running the checker is half of a warm start."""

import io
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Protocol

import attrs

from solworld.dsl.cache import stamp
from solworld.dsl.decoding import read_source
from solworld.dsl.diagnostics import InputError
from solworld.dsl.finding import Inclusion, find_included
from solworld.dsl.model.board_shapes import DIRECTION_KINDS
from solworld.dsl.model.types import NO_KIND, Kind
from solworld.dsl.recipe import Loaded, Texts
from solworld.dsl.source import Source, Span

if TYPE_CHECKING:
    from solworld.dsl.checker.scope import Scope

_LONGEST_TEXT = 200_000


class Cache(Protocol):
    """Gives back what was written under a key, whole, or None. It never raises."""

    def read(self, key: str) -> bytes | None: ...

    def write(self, key: str, data: bytes) -> None: ...


def is_worth_keeping(texts: Texts) -> bool:
    """Positions given from outside are seldom seen twice, and would crowd out compiled code."""
    is_placed = texts.picture or texts.starts
    return not is_placed and not texts.inclusions and len(texts.source.text) <= _LONGEST_TEXT


def remember(store: Cache, texts: Texts, loaded: Loaded, scope: "Scope") -> None:
    """Two pickles that share their objects, so that the second can be left unread."""
    ids = {id(shared): index for index, shared in enumerate(_shared(texts))}

    def reduced(value: object) -> Any:
        return (_shared_at, (ids[id(value)],)) if id(value) in ids else value.__reduce_ex__(4)

    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer)
    # Unlike `persistent_id`, a table costs nothing for the objects of other classes.
    pickler.dispatch_table = {Source: reduced, Kind: reduced, Span: _reduced_span}
    with suppress(RecursionError):  # pickling takes more frames a level than checking does
        pickler.dump(loaded)
        pickler.dump(scope)
        store.write(_key(texts), buffer.getvalue())


def recall(store: Cache, texts: Texts) -> tuple[Loaded, Callable[[], "Scope"]] | None:
    """The world, if no file of it has changed, and a function to call once for its scope."""
    data = store.read(_key(texts))
    if data is None:
        return None
    shared = _shared(texts)

    class Unpickler(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> object:
            is_shared = (module, name) == (__name__, _shared_at.__name__)
            return shared.__getitem__ if is_shared else super().find_class(module, name)

    unpickler = Unpickler(io.BytesIO(data))
    loaded: Loaded = unpickler.load()
    return (loaded, unpickler.load) if all(map(_is_current, loaded.inclusions)) else None


def _shared(texts: Texts) -> list[object]:
    """What is compared by identity, and so must come back as itself."""
    return [*DIRECTION_KINDS, NO_KIND, *filter(None, (texts.source, texts.heuristics))]


def _shared_at(index: int) -> object:
    raise NotImplementedError("only a name in a pickle, for which `recall` puts its own")


def _reduced_span(span: Span) -> Any:
    return Span, (span.source, span.start, span.end)


def _is_current(inclusion: Inclusion) -> bool:
    try:
        found = read_source(find_included(inclusion.includer.name, inclusion.text))
    except InputError:
        return False
    return (found.name, found.text) == (inclusion.source.name, inclusion.source.text)


def _key(texts: Texts) -> str:
    sources = [source and (source.name, source.text) for source in (texts.source, texts.heuristics)]
    # Asking attrs for its version would slow every start.
    versions = sys.version, stamp(attrs.__file__), stamp(os.path.dirname(__file__))
    return ascii(("checked world", versions, sources, texts.settings))
