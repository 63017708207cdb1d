"""Plays games on a Dask cluster."""

import logging
import re
import socket
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any, NoReturn

from solworld import __version__
from solworld.dsl.diagnostics import SolError
from solworld.dsl.hints import fail, quoted
from solworld.lab.pools import Pending, Pool, Venue
from solworld.lab.shipping import packed_with_code, play_packed
from solworld.support.extras import require

_SECONDS_TO_CONNECT = 4
_SECONDS_WITHOUT_WORKERS = 60
_SECONDS_BETWEEN_COUNTS = 1
_USUAL_PORT = 8786
_NO_ANSWER = "nothing there answers as one"
_ADDRESS = re.compile(
    r"(?P<scheme>(tcp|tls|wss?)://)?(?P<host>[\w.-]+|\[[\w:.%]+\])(:(?P<port>[0-9]{1,5}))?/?"
)


class Cluster(Pool):
    """Dask itself gives a lost worker's games to another."""

    def __init__(self, venue: Venue, address: str) -> None:
        require("cluster")
        from distributed import Client

        self._address, self._venue = address, packed_with_code(venue)
        self._under_way: set[Any] = set()
        self._threads, self._counted_at, self._staffed_at = 0, -float("inf"), monotonic()
        location = self._location()
        # Dask would log, with a traceback, what is reported here in a line.
        self._log = logging.getLogger("distributed.client")
        self._log_level = self._log.level
        self._log.setLevel(logging.CRITICAL)
        try:
            self._client: Any = Client(  # type: ignore[no-untyped-call]
                location, timeout=_SECONDS_TO_CONNECT, set_as_default=False
            )
        except Exception as error:
            self._log.setLevel(self._log_level)
            self._refuse(_NO_ANSWER if isinstance(error, OSError) else str(error))

    def _location(self) -> str:
        """Dask takes a while over a malformed address, and then prints a traceback."""
        found = _ADDRESS.fullmatch(self._address.strip())
        if not found or int(found["port"] or 0) >= 2**16:
            self._refuse("that is not a host and a port")
        scheme, port = found["scheme"] or "tcp://", int(found["port"] or _USUAL_PORT)
        if scheme == "tcp://" and _is_mute(found["host"].strip("[]"), port):
            self._refuse(_NO_ANSWER)
        return f"{scheme}{found['host']}:{port}"

    def _refuse(self, reason: str) -> NoReturn:
        hint = f"start one with `dask scheduler`, and name it as in `tcp://127.0.0.1:{_USUAL_PORT}`"
        fail(f"cannot reach a Dask scheduler at {quoted(self._address)}: {reason}", None, hint)

    def room(self) -> int:
        """Workers may come and go."""
        if self._client.status != "running":
            raise self._lost()
        if monotonic() > self._counted_at + _SECONDS_BETWEEN_COUNTS:
            try:
                self._threads = sum(self._client.nthreads().values())
            except Exception:
                raise self._lost() from None
            self._counted_at = monotonic()
        if self._threads:
            self._staffed_at = monotonic()
        elif monotonic() > self._staffed_at + _SECONDS_WITHOUT_WORKERS:
            message = f"the scheduler has had no workers for {_SECONDS_WITHOUT_WORKERS} seconds"
            fail(message, None, f"start some with `dask worker {self._address}`")
        return 2 * self._threads + 1

    def submit(self, fixture: object) -> Pending:
        # In one `partial`, so that Dask does not take the fixture apart in search of futures.
        task = partial(play_packed, __version__, self._venue, fixture)
        try:
            remote = self._client.submit(task, pure=False)
        except Exception:
            raise self._lost() from None
        future: Pending = Future()
        self._under_way.add(remote)
        remote.add_done_callback(partial(self._settle, future))
        return future

    def _settle(self, future: Pending, remote: Any) -> None:
        try:
            answer = remote.result()
        except BaseException as error:  # a cancellation may be no `Exception`
            hint = "check that every machine has the same Python, solworld and Dask"
            trouble = SolError(f"the cluster could not play a game: {error}\n  hint: {hint}")
            answer = self._lost() if remote.cancelled() else trouble
        self._under_way.discard(remote)
        future.set_result(answer)

    def _lost(self) -> SolError:
        hint = "start it again; with `--record`, the same command goes on from where it stopped"
        return SolError(f"lost the Dask scheduler at {quoted(self._address)}\n  hint: {hint}")

    def close(self) -> None:
        with suppress(Exception):
            self._client.close(timeout=_SECONDS_TO_CONNECT)
        self._log.setLevel(self._log_level)


def _is_mute(host: str, port: int) -> bool:
    """A scheduler speaks first, and Dask would wait for ever on a web server that does not."""
    try:
        with socket.create_connection((host, port), _SECONDS_TO_CONNECT) as connection:
            return not connection.recv(1)
    except ConnectionRefusedError:
        return False  # Dask goes on trying, in case it is just starting
    except (OSError, UnicodeError):
        return True
