"""Drawings as files. They are made in SVG, from which Typst makes PNG and PDF."""

import math
import os
import re
import zlib
from collections.abc import Collection
from pathlib import Path

from solworld.dsl.hints import fail, listing, quoted
from solworld.support.extras import require

FIGURES = (".svg", ".png", ".pdf")

_SHARPNESS = 3.0  # pixels to a unit of the drawing, which is enough for a projector
_MOST_PIXELS, _LONGEST_SIDE = 32_000_000, 32_000
_PNG_HEADER_BYTES = 33
_UNITS_AN_INCH = 96
_DOCUMENT = b"""
#set document(keywords: sys.inputs.mark, date: none)
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg")
"""


def format_of(path: str | os.PathLike[str], suffixes: Collection[str], what: str) -> str:
    """The name's suffix. Ask before the work starts: it refuses a format that cannot be written."""
    suffix = Path(path).suffix.lower()
    if suffix not in suffixes:
        message = f"{quoted(os.fspath(path))} names no format that {what} has"
        fail(message, None, f"end the name in {listing([*suffixes], 'or')}")
    if suffix in (".png", ".pdf"):
        require("figures")
    return suffix


def figure(svg: str, suffix: str, mark: str) -> str | bytes:
    """The file's content, with a mark for `is_marked` to find."""
    if suffix == ".svg":
        return svg.replace(">", f">\n<!-- {mark} -->", 1) if mark not in svg[:400] else svg
    import typst

    # The drawing goes in as data, so no text of a world is read as Typst's markup.
    inputs = {"svg": svg, "mark": mark}
    if suffix == ".pdf":
        return bytes(typst.compile(_DOCUMENT, format="pdf", sys_inputs=inputs))
    png = typst.compile(
        _DOCUMENT, format="png", sys_inputs=inputs, ppi=_UNITS_AN_INCH * _scale(svg)
    )
    assert isinstance(png, bytes)  # as there is one page
    text = f"tEXtComment\0{mark}".encode()
    chunk = (len(text) - 4).to_bytes(4) + text + zlib.crc32(text).to_bytes(4)
    return png[:_PNG_HEADER_BYTES] + chunk + png[_PNG_HEADER_BYTES:]


def is_marked(mark: str, held: bytes) -> bool:
    return mark.encode() in held[:400] or (
        held[:4] == b"%PDF" and f"<pdf:Keywords>{mark}<".encode() in held
    )


def _scale(svg: str) -> float:
    size = re.search(r'width="(\d+)" height="(\d+)"', svg)
    assert size
    width, height = map(int, size.groups())
    most = min(math.sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
    if most < 1:
        message = f"this drawing is {width:,} by {height:,} pixels, too large for a PNG"
        fail(message, None, "write it as .svg, or draw less")
    return min(_SHARPNESS, most)
