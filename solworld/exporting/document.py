"""The one file: markup, styles, scripts and cargo."""

import base64
import re
from pathlib import Path

from solworld.analysis.scenes import DRAWING
from solworld.formats.pages.shell import Html, head, script_source, tag

_OWN = Path(__file__).parent / "page"
_STYLES = ("theme.css", "board.css", "shapes.css", "pieces.css", "figures.css", "cards.css")

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "[./a-z]*/([a-z]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) ([\w$]+))", re.MULTILINE)


def document(title: str, cargo: bytes, maker: str) -> str:
    """It may load nothing, and run no script but its own. No text of a world's is in its markup
    but the title: all the rest is in the cargo, and goes onto the screen as text."""
    script = bundle("main.js")
    policy = (
        f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; worker-src blob:; "
        f"script-src {script_source(script)} 'wasm-unsafe-eval'"
    )
    styles = "".join(_text(name) for name in (*_STYLES, "page.css"))
    parts = [
        head(title, maker, policy),
        '<link rel="icon" href="data:,">',
        tag("style", Html(styles)),
        _text("body.html"),
        tag("script", base64.b64encode(cargo).decode(), id="cargo", type="text/plain"),
        tag("script", Html(bundle("worker.js")), id="worker", type="text/plain"),
        tag("script", Html(script)),
    ]
    return "\n".join(parts) + "\n</html>\n"


def bundle(*entries: str) -> str:
    """Modules and all that they import as one plain script, which a page on `file://` needs.

    It leaves each one's exports in `modules`, by file name.
    """
    wrapped: dict[str, str] = {}

    def add(name: str) -> None:
        source = _text(name)
        for _, imported in _IMPORT.findall(source):
            if imported not in wrapped:
                add(imported)
        names = ", ".join(exported for _, exported in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', source))
        wrapped[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {names} }};\n}})();\n'

    for entry in entries:
        add(entry)
    return '"use strict";\nconst modules = {};\n' + "".join(wrapped.values())


def _text(name: str) -> str:
    return ((_OWN if (_OWN / name).exists() else DRAWING) / name).read_text("utf-8")
