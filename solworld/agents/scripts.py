"""Agents that users write, as functions in Python files."""

import runpy
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from solworld.dsl.hints import fail, quoted, suggest


def function_in(path: str, name: str) -> Callable[[Any], str]:
    """The file leaves no module behind, so its function travels to a match's workers by value."""
    if not Path(path).is_file():
        fail(f"there is no file {quoted(path)}", None, f"give a file that defines `{name}`")
    try:
        names = runpy.run_path(path)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        places = [f" at line {frame.lineno}" for frame in frames if frame.filename == path]
        cause = f"{type(error).__name__}: {error}"
        message = f"the agent {quoted(path)} failed{''.join(places[-1:])} with {cause}"
        fail(message, None, "its top level is run once, to define the function")
    functions: dict[str, Callable[[Any], str]] = {
        key: value for key, value in names.items() if callable(value)
    }
    if name not in functions:
        hint = suggest(name, functions, f"write `def {name}(position):`, and return a move")
        fail(f"{quoted(path)} defines no function {quoted(name)}", None, hint)
    return functions[name]
