"""Lark's parser for the grammar, cached because building its tables takes longer than all else."""

import hashlib
import io
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import lark

from solworld.dsl.cache_folder import folder

_GRAMMAR = Path(__file__).with_name("sol.lark")
_CHECKSUM_BYTES = hashlib.sha256().digest_size


@cache
def lalr_parser() -> lark.Lark:
    """A broken, stale or read-only cache costs only the time to build the tables again."""
    grammar = _GRAMMAR.read_text(encoding="utf-8")
    key = f"1 {lark.__version__} {sys.version_info[:2]} {grammar}"
    name = f"grammar-{hashlib.sha256(key.encode()).hexdigest()[:32]}"
    with suppress(Exception):  # unpickling can raise anything
        return _load(folder() / name)
    parser = lark.Lark(
        grammar,
        parser="lalr",
        lexer="basic",
        start=["sentence", "expression", "effects"],
        keep_all_tokens=True,
    )
    with suppress(OSError, RuntimeError):  # the second: there is no home folder
        _save(parser, folder() / name)
    return parser


def _checksum(path: Path, data: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + data).digest()


def _load(path: Path) -> lark.Lark:
    stored = path.read_bytes()
    data = stored[_CHECKSUM_BYTES:]
    if stored[:_CHECKSUM_BYTES] != _checksum(path, data):
        raise ValueError("the cached grammar is damaged")
    return lark.Lark.load(io.BytesIO(data))


def _save(parser: lark.Lark, path: Path) -> None:
    buffer = io.BytesIO()
    parser.save(buffer)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    scratch = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        scratch.write_bytes(_checksum(path, buffer.getvalue()) + buffer.getvalue())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
