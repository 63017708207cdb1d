"""What a piece of machine code offers and needs, and the form in which both are cached."""

import json
from typing import NamedTuple


class Export(NamedTuple):
    symbol: str
    parameters: list[str]  # names of kernel types, and records' layouts
    result: str
    is_plain: bool  # Python can call it


class Interface(NamedTuple):
    exports: dict[str, Export]  # by function name
    imports: dict[str, str]  # from symbol to the name of a function of the world


def pack(interface: Interface, code: bytes) -> bytes:
    return json.dumps(interface).encode() + b"\n" + code


def unpack(packed: bytes) -> tuple[Interface, bytes]:
    header, _, code = packed.partition(b"\n")
    exports, imports = json.loads(header)
    return Interface({name: Export(*export) for name, export in exports.items()}, imports), code
