"""Whatever happens to the cache costs a recompile at most."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from native_support import as_module

from solworld.dsl import cache
from solworld.interpreter.engines import load_kernel
from solworld.interpreter.kernel.program import Program

SCRIPT = """
import sys
from solworld.interpreter import engines
from solworld.interpreter.kernel import program, world
source = "def turn(s: int) -> int:\\n    return s + 1\\n"
kernel = engines.load_kernel(world, program.Program(source, {}), "native")
answer = kernel.turn(41)
translated = "solworld.interpreter.native.translator" in sys.modules
print(answer, "compiled" if translated else "cached")
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SOLWORLD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def outputs(processes):
    command = [sys.executable, "-c", SCRIPT]
    started = [
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(processes)
    ]
    return [process.communicate()[0].split() for process in started]


def test_processes_share_compiled_code_and_mend_it(folder):
    assert [output[0] for output in outputs(2)] == ["42", "42"]
    assert outputs(1) == [["42", "cached"]]
    (entry,) = folder.iterdir()
    entry.write_bytes(entry.read_bytes()[:-100])
    assert outputs(1) == [["42", "compiled"]]


def test_any_damage_is_a_miss(folder):
    cache.write("key", b"code")
    (entry,) = folder.iterdir()
    whole = entry.read_bytes()
    assert cache.read("key") == b"code"
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            entry.write_bytes(damaged)
            assert cache.read("key") is None


def test_another_keys_entry_is_a_miss(folder):
    cache.write("one", b"1")
    (first,) = folder.iterdir()
    cache.write("two", b"2")
    (second,) = set(folder.iterdir()) - {first}
    first.replace(second)
    assert cache.read("two") is None


def test_a_folder_that_cannot_be_made_is_no_cache(folder):
    folder.write_text("a file")
    cache.write("key", b"code")
    assert (cache.read("key"), folder.read_text()) == (None, "a file")


@pytest.mark.parametrize("cause", [errno.ENOSPC, errno.EROFS])
def test_a_failed_write_leaves_nothing(folder, monkeypatch, cause):
    def fail(path, data):
        path.touch()
        raise OSError(cause, os.strerror(cause))

    cache.write("key", b"old")
    monkeypatch.setattr(Path, "write_bytes", fail)
    cache.write("key", b"new")
    assert (cache.read("key"), len(list(folder.iterdir()))) == (b"old", 1)


def test_the_least_recently_used_entries_go_and_other_files_stay(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2500)
    cache.write("first", bytes(1000))
    cache.write("second", bytes(1000))
    (folder / "notes.txt").write_bytes(bytes(9000))
    for entry in folder.iterdir():
        os.utime(entry, (0, 0))
    cache.read("first")
    cache.write("third", bytes(1000))
    assert [key for key in ("first", "second", "third") if cache.read(key)] == ["first", "third"]
    assert (folder / "notes.txt").exists()


def test_an_edited_kernel_module_is_compiled_again(folder, tmp_path):
    helper = as_module("FACTOR = 2", tmp_path)
    source = f"from {helper.__name__} import FACTOR\ndef f() -> int:\n    return FACTOR\n"
    module = as_module(source, tmp_path)
    assert load_kernel(module, Program("", {}), "native").f() == 2
    Path(helper.__file__).write_text("FACTOR = 30")
    assert load_kernel(module, Program("", {}), "native").f() == 30
