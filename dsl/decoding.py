"""The one place where users' files become text."""

import json
import re
import unicodedata
from pathlib import Path
from typing import NoReturn

from solworld.dsl.hints import fail
from solworld.dsl.limits import MAX_FILE_BYTES
from solworld.dsl.source import Source, Span

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_DOCUMENTS = {
    b"PK\x03\x04": "a word processor's document or a zip archive",
    b"\xd0\xcf\x11\xe0": "a word processor's document",
    b"{\\rtf": "rich text (RTF)",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "compressed with gzip",
}
_LINE_ENDS = re.compile("\r+\n|[\r\x0b\x0c\x85\u2028\u2029]")
_SPACES = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
# Soft hyphens, zero-width spaces, direction marks and byte order marks.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]")
_SURROGATES = re.compile("[\ud800-\udfff]")
_SAVE_AS = "save it as plain text, in UTF-8"


def read_source(path: Path | str) -> Source:
    """A file's text, tidied. Raises `InputError` if it cannot be read, or is not text."""
    name = str(path)
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        fail(f"there is no file {name}", None, "check its spelling, and the folder that you are in")
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        fail(f"cannot read {name}: {reason.lower()}", None, "name a text file that you may read")
    return decode(name, data)


def decode(name: str, data: bytes) -> Source:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, which takes in Latin-1; tidied."""
    _check_size(name, len(data))
    for signature, what in _DOCUMENTS.items():
        if data.startswith(signature):
            _refuse(name, "", f"this file is {what}, not plain text", _SAVE_AS)
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        message = f"byte 0x{data[error.start]:02X} here is not {encoding.upper()}"
        cause = "the file is cut short, or mixes two encodings"
        _refuse(name, before, message, f"{cause}; {_SAVE_AS}")
    text = text.rstrip("\0\x1a")  # padding, and the end mark of DOS
    if "\0" in text:
        _refuse(name, text[: text.index("\0")], "this file is not text: it has a NUL", _SAVE_AS)
    return Source(name, tidy(text))


def tidy(text: str) -> str:
    """One kind of line end, one kind of space, nothing invisible, and accents composed."""
    text = _LINE_ENDS.sub("\n", text)
    if text.isascii():
        return text
    text = _SURROGATES.sub("\ufffd", _INVISIBLE.sub("", _SPACES.sub(" ", text)))
    return unicodedata.normalize("NFC", text)


def tidied(source: Source) -> Source:
    """For text that came from no file. A source that is already tidy keeps its identity."""
    _check_size(source.name, len(source.text))
    text = tidy(source.text)
    return source if text == source.text else Source(source.name, text)


def _encoding_of(data: bytes) -> str:
    if b"\0" not in data and data.decode(errors="ignore").encode() == data:
        return "utf-8"  # loading chardet would add a tenth of a second to every start
    import chardet

    found = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)["encoding"]
    return found or json.detect_encoding(data)  # chardet takes a very short file for binary


def _check_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        message = f"this file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB"
        _refuse(name, "", message, "check that it is the file you meant")


def _refuse(name: str, before: str, message: str, hint: str) -> NoReturn:
    text = tidy(before)
    fail(message, Span(Source(name, text), len(text), len(text)), hint)
