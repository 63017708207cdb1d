"""The playtest panel's question."""

from contextlib import suppress
from threading import Event

from attrs import asdict

from solworld.core.position import Position
from solworld.lab.playtesting.pages import report_page
from solworld.lab.playtesting.playtests import playtest
from solworld.lab.playtesting.wording import conditions_of
from solworld.lab.running import Progress
from solworld.studio.message import Message
from solworld.studio.stage import Stage
from solworld.studio.streaming import Tell

_MOST_MINUTES = 60


class _Cancelled(Exception):
    pass


def run_playtest(
    stage: Stage, seed: int | None, message: Message, tell: Tell, cancel: Event
) -> None:
    """From the world's start, so it shows nothing of the secrets of the page's play."""
    minutes, told = message.take("minutes", int, float), 0.0
    if not 0 <= minutes <= _MOST_MINUTES:
        message.refuse("minutes")

    def report(progress: Progress) -> None:
        nonlocal told
        if cancel.is_set():
            raise _Cancelled
        if (done := round(progress.played / progress.planned, 2)) > told:
            told = done
            tell({"done": done})

    with suppress(_Cancelled):
        start = Position(stage.follow([])[0][0])
        found = playtest(start, minutes=minutes, seed=seed, on_progress=report)
        shown = {"conditions": conditions_of(found), "verdict": [*map(asdict, found.verdict)]}
        tell({"playtest": shown | {"page": report_page(found)}})
