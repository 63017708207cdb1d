"""How a worker process starts. It imports little, so that Ctrl-C soon passes it by."""

import os
import signal
import threading
from contextlib import suppress
from multiprocessing.connection import Connection


def settle_in(lifeline: Connection) -> None:
    """Only the match's process holds the other end of `lifeline`, so it closes when that dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the match, which ends its workers
    os.dup2(2, 1)  # what an agent prints must stay out of the match's JSON
    threading.Thread(target=_leave_with_match, args=(lifeline,), daemon=True).start()


def _leave_with_match(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)
