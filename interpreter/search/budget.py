"""How much a search may spend."""

import threading

from attrs import frozen


@frozen
class Budget:
    """None means no bound of that sort. Setting `cancel` ends a search as if its time were up."""

    depth: int | None = None
    max_time_ahead: int | None = None
    seconds: float | None = None
    nodes: int | None = None
    memory_mb: int | None = None
    cancel: threading.Event | None = None
