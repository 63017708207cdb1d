"""What a page carries: JSON, and the bytes that it points into. `page/cargo.js` reads it."""

import gzip
import json
from typing import Any

from solworld.interpreter.wasm.code import Code
from solworld.interpreter.wasm.image import STACK_TOP, Image


class Cargo:
    def __init__(self) -> None:
        self._starts: dict[bytes, int] = {}  # equal pieces, such as workspaces, are held once
        self._size = 0

    def code(self, code: Code) -> dict[str, Any]:
        parameters = {name: export.parameters for name, export in code.exports.items()}
        takes_int = {name: [kind == "int" for kind in each] for name, each in parameters.items()}
        return {"binary": self._hold(code.binary), "takesInt": takes_int}

    def image(self, image: Image) -> dict[str, Any]:
        return {
            "size": image.size,
            "stackTop": STACK_TOP,
            "pieces": [(address, self._hold(data)) for address, data in image.pieces],
            "roots": image.roots,
            "layouts": image.layouts,
        }

    def packed(self, **parts: object) -> bytes:
        """A line of JSON, then the bytes; compressed, and the same each time."""
        return gzip.compress(
            b"".join([json.dumps(parts).encode(), b"\n", *self._starts]), 6, mtime=0
        )

    def _hold(self, data: bytes) -> dict[str, list[int]]:
        if data not in self._starts:
            self._starts[data] = self._size
            self._size += len(data)
        return {"$bytes": [self._starts[data], self._starts[data] + len(data)]}
