"""Listens on loopback, and serves until it is stopped."""

import os
import socket
from types import FrameType

import uvicorn

from solworld.dsl.hints import fail
from solworld.studio.app import make_app
from solworld.studio.questions import Settings
from solworld.studio.streaming import Jobs
from solworld.studio.watching import Watcher

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8650

_SECONDS_TO_STOP = 2


class Server(uvicorn.Server):
    def __init__(self, watcher: Watcher, settings: Settings, port: int | None) -> None:
        """With no `port`, the usual one, or if that is taken any that is free."""
        self.watcher, self.jobs = watcher, Jobs()
        self.socket = _listen(port)
        self.url = f"http://{LOOPBACK}:{self.socket.getsockname()[1]}/"
        config = uvicorn.Config(
            make_app(watcher, settings, self.jobs),
            log_config=None,
            log_level="critical",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_STOP,
        )
        super().__init__(config)

    def serve_until_stopped(self) -> None:
        with self.socket:
            self.run([self.socket])

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.jobs.cancel_all()
        super().handle_exit(sig, frame)


def _listen(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        cause = os.strerror(error.errno or 0)
        hint = "give another `--port`, or leave it out to take a free one"
        fail(f"cannot listen on port {port}: {cause}", None, hint)
    # Answers come in small pieces, which would each wait 40 ms for the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
