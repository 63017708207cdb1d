"""The routes: the page, its own files, and one for its questions."""

import json
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from solworld.analysis.scenes import DRAWING
from solworld.studio.guard import Guard
from solworld.studio.questions import Desk, Settings
from solworld.studio.streaming import Jobs, Telling
from solworld.studio.watching import Watcher

_STATIC = Path(__file__).parent / "static"
# Not the system's table, which on Windows may call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_LONGEST_QUESTION = 4 << 20  # bytes


def make_app(watcher: Watcher, settings: Settings, jobs: Jobs) -> ASGIApp:
    desk = Desk(watcher, settings)
    files = {path.name: path for path in _STATIC.iterdir() if path.suffix in _TYPES}
    files |= {f"drawing/{path.name}": path for path in DRAWING.iterdir() if path.suffix in _TYPES}

    async def file(request: Request) -> Response:
        path = files.get(request.path_params.get("name", "index.html"))
        if path is None:
            return PlainTextResponse("Not Found", 404)
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    async def ask(request: Request) -> Response:
        # A form on another site cannot send this type.
        if request.headers.get("content-type") != "application/json":
            return PlainTextResponse("A question is JSON.", 415)
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > _LONGEST_QUESTION:
                    return PlainTextResponse("This question is too long.", 413)
            message = json.loads(body)
        except (ClientDisconnect, ValueError, RecursionError):
            message = None
        if not isinstance(message, dict):
            return PlainTextResponse("A question is a JSON object.", 400)
        return Telling(jobs, partial(desk.answer, message))

    routes = [
        Route("/", file),
        Route("/static/{name:path}", file),
        Route("/ask", ask, methods=["POST"]),
    ]
    return Guard(Starlette(routes=routes))
