"""What is public is kept for ever. Add to these lists on purpose, and never take from them."""

import inspect
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import attrs

import solworld
from solworld.agents.table import AGENTS
from solworld.cli.main import COMMANDS
from solworld.cli.output import Exit

PINNED = Path(__file__).parent / "files" / "surface.txt"
DOCS = Path(__file__).parents[2] / "docs"


def flags_of(command):
    parser = ArgumentParser(add_help=False)
    import_module(f"solworld.cli.commands.{command}").add_arguments(parser)
    return sorted(flag for action in parser._actions for flag in action.option_strings)


def members_of(export):
    if inspect.isfunction(export):
        return list(inspect.signature(export).parameters)
    fields = attrs.fields_dict(export) if attrs.has(export) else ()
    return sorted(name for name in {*vars(export), *fields} if not name.startswith("_"))


def surface():
    for name in solworld.__all__:
        yield " ".join([f"export {name}:", *members_of(getattr(solworld, name))])
    for command in sorted(COMMANDS):
        yield " ".join([f"command {command}:", *flags_of(command)])
    yield f"agents: {' '.join(sorted(AGENTS))}"
    yield f"exit codes: {' '.join(str(code.value) for code in Exit)}"


def test_the_surface_is_as_pinned():
    assert list(surface()) == PINNED.read_text(encoding="utf-8").splitlines()


def test_the_manual_names_all_of_it():
    manual = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    api = (DOCS / "api.md").read_text(encoding="utf-8")
    flags = {flag for command in COMMANDS for flag in flags_of(command)}
    assert [name for name in solworld.__all__ if f"`{name}" not in api] == []
    assert [name for name in [*COMMANDS, *AGENTS] if f"`{name}" not in manual] == []
    assert [flag for flag in sorted(flags) if flag not in manual] == []


if __name__ == "__main__":  # pins the present surface
    PINNED.write_text("\n".join(surface()) + "\n", encoding="utf-8")
