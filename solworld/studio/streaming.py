"""Runs a job on a thread, sends what it tells as lines of JSON, and stops it when nobody reads."""

import asyncio
import json
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from solworld.dsl.diagnostics import SolError
from solworld.studio.problems import problems_of

Tell: TypeAlias = Callable[[dict[str, Any]], None]
Job: TypeAlias = Callable[[Tell, threading.Event], None]


class Jobs:
    """The jobs under way, each known by the event that cancels it."""

    def __init__(self) -> None:
        self.running: set[threading.Event] = set()

    def cancel_all(self) -> None:
        for cancel in list(self.running):
            cancel.set()

    def run(self, job: Job, tell: Tell, cancel: threading.Event) -> None:
        self.running.add(cancel)
        try:
            job(tell, cancel)
        except SolError as error:
            tell({"problems": problems_of(error)})
        except Exception as error:  # or the page would wait for ever
            traceback.print_exc()
            message = f"the studio failed with {type(error).__name__}; its terminal has the details"
            tell({"problems": problems_of(SolError(message))})
        finally:
            self.running.discard(cancel)


class Telling(Response):
    def __init__(self, jobs: Jobs, job: Job) -> None:
        super().__init__()
        self._jobs, self._job = jobs, job

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop, cancel = asyncio.get_running_loop(), threading.Event()
        lines: asyncio.Queue[bytes] = asyncio.Queue()  # an empty one ends them

        def put(line: bytes) -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(lines.put_nowait, line)

        def tell(message: dict[str, Any]) -> None:
            if not cancel.is_set():  # what a stopped search found is no answer
                put(_line(message))

        def work() -> None:
            self._jobs.run(self._job, tell, cancel)
            put(b"")

        async def await_departure() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            lines.put_nowait(b"")

        departure = asyncio.create_task(await_departure())
        threading.Thread(target=work, name="solworld-studio", daemon=True).start()
        try:
            headers = [(b"content-type", b"application/x-ndjson")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            while line := await lines.get():
                await send({"type": "http.response.body", "body": line, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            cancel.set()
            departure.cancel()


def _line(message: dict[str, Any]) -> bytes:
    try:
        text = json.dumps(message, allow_nan=False)
    except ValueError:  # JSON has no infinity, so that is null
        text = json.dumps(json.loads(json.dumps(message), parse_constant=lambda _: None))
    return text.encode() + b"\n"
