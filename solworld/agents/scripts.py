"""Agents that users write, as functions in Python files."""

import re
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from attrs import field, frozen

from solworld.dsl.hints import fail, quoted, suggest

_IN_FILE = re.compile(r"(?P<path>.+\.py)(:(?P<name>\w+))?", re.DOTALL)
_USUAL_NAME = "agent"
_MODULE = "<agent>"


@frozen
class Script:
    """A file's bytes, so that it can run on a machine that lacks the file."""

    path: str
    name: str  # of the function
    source: bytes = field(repr=False)

    @property
    def suffix(self) -> str:
        """What follows the file's name where the agent is named."""
        return "" if self.name == _USUAL_NAME else f":{self.name}"

    def function(self) -> Callable[[Any], str]:
        """Runs the file. It leaves no module behind, so its function is pickled by value."""
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = self.path
        try:
            exec(compile(self.source, self.path, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            message = f"the agent {quoted(self.path)} failed{self.story_of(error)}"
            fail(message, None, "its top level is run once, to define the function")
        finally:
            sys.modules.pop(_MODULE, None)
        functions: dict[str, Callable[[Any], str]] = {
            key: value for key, value in vars(module).items() if callable(value)
        }
        if self.name not in functions:
            otherwise = f"write `def {self.name}(position):`, and return a move"
            message = f"{quoted(self.path)} defines no function {quoted(self.name)}"
            fail(message, None, suggest(self.name, functions, otherwise))
        return functions[self.name]

    def story_of(self, error: BaseException) -> str:
        """Follows "failed": the last line of this file that the error passed, and the error."""
        frames = traceback.extract_tb(error.__traceback__)
        places = [f" at line {frame.lineno}" for frame in frames if frame.filename == self.path]
        cause = ": ".join(filter(None, [type(error).__name__, str(error)]))
        return f"{''.join(places[-1:])} with {cause}"


def script_named(spec: str) -> Script | None:
    """Reads the file of `FILE.py` or `FILE.py:name`. None for a text of another form."""
    if not (found := _IN_FILE.fullmatch(spec.strip())):
        return None
    path, name = found["path"], found["name"] or _USUAL_NAME
    if not Path(path).is_file():
        fail(f"there is no file {quoted(path)}", None, f"give a file that defines `{name}`")
    try:
        return Script(path, name, Path(path).read_bytes())
    except OSError as error:
        fail(f"cannot read {quoted(path)}: {error.strerror}", None, "check its permissions")
