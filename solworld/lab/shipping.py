"""A venue on its way to a worker, and a game's error on its way back."""

import pickle
import site
import sys
import sysconfig
import traceback
from contextlib import ExitStack, suppress
from functools import lru_cache
from pathlib import Path
from types import ModuleType

import cloudpickle

from solworld import __version__
from solworld.dsl.hints import fail
from solworld.lab.pools import Venue

_UNPICKLABLE = (pickle.PicklingError, TypeError)


def packed(venue: Venue) -> bytes:
    """For a worker that can import all that this process can."""
    try:
        return bytes(cloudpickle.dumps(venue))
    except _UNPICKLABLE as error:
        message = f"an agent cannot be sent to other processes: {error}"
        fail(message, None, "play in this process, with `workers=1`")


def packed_with_code(venue: Venue) -> bytes:
    """For another machine: what the agents use of the user's own modules goes too."""
    # A module that holds a lock or an open file cannot, but the workers may have it installed.
    with suppress(*_UNPICKLABLE), ExitStack() as stack:
        for module in _own_modules():
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        return bytes(cloudpickle.dumps(venue))
    return packed(venue)


def _own_modules() -> list[ModuleType]:
    """Those that are no part of Python, of solworld or of an installed package."""
    installed = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    skipped = {"solworld", "__main__", *cloudpickle.list_registry_pickle_by_value()}
    return [
        module
        for name, module in list(sys.modules.items())
        if isinstance(module, ModuleType)
        and vars(module).get("__name__") == name
        and not {name, name.partition(".")[0]} & skipped
        and (file := vars(module).get("__file__") or "").endswith(".py")
        and not any(map(Path(file).is_relative_to, installed))
    ]


def play_packed(version: str, venue: bytes, fixture: object) -> object:
    """A game's own error is an answer, which sets it apart from trouble with the workers."""
    try:
        if version != __version__:
            message = f"a worker has solworld {__version__}, but this is solworld {version}"
            fail(message, None, "install the same version on every machine")
        return _unpacked(venue).play(fixture)
    except Exception as error:
        story = traceback.format_exc()
        error.add_note(f"In a worker:\n{story}")
        with suppress(Exception):
            pickle.loads(cloudpickle.dumps(error))
            return error
        return RuntimeError(story)


@lru_cache(maxsize=4)
def _unpacked(data: bytes) -> Venue:
    try:
        venue: Venue = pickle.loads(data)
    except ImportError as error:
        message = f"a worker cannot import what an agent needs: {error}"
        fail(message, None, "install it on every machine")
    return venue
