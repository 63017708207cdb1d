"""A worker process: reads pickled games to play, and writes back each result or error."""

import _thread
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from typing import Any, BinaryIO

_SECONDS_TO_TIDY_UP = 1.5


def serve() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What an agent prints or reads must not touch the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(inbox, requests), daemon=True).start()
    while request := requests.get():
        outbox.write(_answer(request))
        outbox.flush()
        sys.stdout.flush()


def _listen(inbox: BinaryIO, requests: "queue.SimpleQueue[Any]") -> None:
    """Input ends when the match does, however it does. A game under way then closes its agents."""
    with suppress(Exception):
        while True:
            requests.put(pickle.load(inbox))
    _thread.interrupt_main()
    requests.put(None)
    time.sleep(_SECONDS_TO_TIDY_UP)
    os._exit(0)


def _answer(request: Any) -> bytes:
    import cloudpickle

    from solworld.lab.arena import play_packed

    try:
        return pickle.dumps(play_packed(*request))
    except Exception as error:
        story = traceback.format_exc()
        error.add_note(f"In a worker:\n{story}")
        with suppress(Exception):
            pickle.loads(answer := bytes(cloudpickle.dumps(error)))
            return answer
        return pickle.dumps(RuntimeError(story))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        serve()
    os._exit(0)
