"""Lark's parser for the grammar, cached because building its tables takes longer than all else."""

from functools import cache
from pathlib import Path

import lark

from solworld.dsl.cache_folder import folder


@cache
def lalr_parser() -> lark.Lark:
    """A broken, stale or read-only cache costs only the time to build the tables again."""
    return lark.Lark(
        Path(__file__).with_name("sol.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        start=["sentence", "expression", "effects"],
        keep_all_tokens=True,
        cache=_cache_file(),
    )


def _cache_file() -> str | bool:
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError):  # the second: there is no home folder
        return False
    return str(folder() / "grammar")
