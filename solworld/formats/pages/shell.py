"""What every page shares: escaping, the style, and stepping.

A plain `str` is always text. Only `Html` is markup.
"""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from solworld.support.text import printable_lines


class Html(str):
    """Markup. Make one by hand only of what solworld drew itself, such as a board's SVG."""


def tag(name: str, /, *children: str, **attributes: object) -> Html:
    """`class_` is written `class`, and `data_from` `data-from`. None leaves an attribute out."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_escaped(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    inside = "".join(child if isinstance(child, Html) else _escaped(child) for child in children)
    return Html(f"<{name}{pairs}>{inside}</{name}>")


def _escaped(text: str) -> str:
    return escape(printable_lines(text))


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], alignment: str) -> Html:
    """`alignment` has an `l` or an `r` for each column."""
    sides = ["right" if side == "r" else None for side in alignment]

    def row(name: str, cells: Sequence[str]) -> Html:
        return tag("tr", *(tag(name, c, class_=s) for c, s in zip(cells, sides, strict=True)))

    body = (row("td", cells) for cells in rows)
    return tag("table", tag("thead", row("th", headings)), tag("tbody", *body))


def stepper(frames: Sequence[str], *beside: str) -> Html:
    """Shows one frame at a time, under buttons and a slider that the arrow keys work too.

    `beside` stays throughout, but for its parts that have `data-from` or `data-until`: the first
    and last frames, counted from 0, in which each shows.
    """
    buttons = [("first", "Start"), ("back", "Back"), ("next", "Next"), ("last", "End")]
    controls = tag(
        "nav",
        *(tag("button", words, type="button", data_go=go) for go, words in buttons),
        Html(f'<input type="range" min="0" max="{len(frames) - 1}" value="0" aria-label="Step">'),
        tag("output"),
    )
    shown = (tag("div", frame, data_from=at, data_until=at) for at, frame in enumerate(frames))
    stage = tag("div", tag("div", *shown, class_="frames"), *beside, class_="stage")
    return tag("section", controls, stage, class_="stepper")


def page(title: str, *body: str, maker: str, style: str = "") -> str:
    """A whole file, which may load nothing and run no script but the stepper's.

    `maker` names the command, for `is_page_by`.
    """
    folder = Path(__file__).parent
    script, shared = ((folder / name).read_text("utf-8") for name in ("stepping.js", "page.css"))
    policy = (
        f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
        f"script-src {script_source(script)}"
    )
    return (
        f"{head(title, maker, policy)}\n<style>\n{shared}{style}</style>\n"
        f"{tag('main', tag('h1', title), *body)}\n<script>{script}</script>\n</html>\n"
    )


def head(title: str, maker: str, policy: str) -> str:
    """`policy` is a Content Security Policy."""
    return (
        f'{_opening(maker)}\n<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n{tag("title", title)}'
    )


def script_source(script: str) -> str:
    """What a policy names, to let just that script run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def is_page_by(maker: str, held: bytes) -> bool:
    return held.startswith(_opening(maker).encode())


def _opening(maker: str) -> str:
    generator = f'<meta name="generator" content="{escape(maker)}">'
    return f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n{generator}'
