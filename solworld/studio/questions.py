"""What a page may ask, and who answers it."""

import secrets
from collections.abc import Mapping
from pathlib import Path
from threading import Event
from typing import Any

from attrs import asdict, field, frozen

from solworld.core.budgets import budget_for
from solworld.studio import seats
from solworld.studio.answers import Answers
from solworld.studio.message import Message
from solworld.studio.stage import Stage
from solworld.studio.streaming import Tell
from solworld.studio.tables import Tables
from solworld.studio.watching import Watcher


@frozen
class Settings:
    """What the command line said."""

    budget: Mapping[str, Any] = field(factory=dict)  # as `budget_for` takes it
    seats: Mapping[str, str] = field(factory=dict)
    seed: int | None = None


class Desk:
    """Takes the questions of every page."""

    def __init__(self, watcher: Watcher, settings: Settings) -> None:
        self._watcher, self._settings = watcher, settings
        self._tables = Tables(settings.seed)
        self._run = secrets.token_hex(6)  # tells a page that the studio was started afresh

    def answer(self, values: Mapping[str, Any], tell: Tell, cancel: Event) -> None:
        message, loading = Message(values), self._watcher.latest
        name = message.take("ask", str)
        if name == "world":
            if message.get("waits") and message.get("revision") == loading.revision:
                self._watcher.await_change(loading, cancel)
            tell(self._world(message))
        elif loading.stage is None or message.get("version") != loading.version:
            tell({"stale": True})
        elif name == "learn":
            from solworld.studio.learning import learn_for

            learn_for(loading.stage, self._watcher, tell, cancel)
        elif name == "level":
            self._choose_level(message, loading.stage)
            tell({})
        elif name == "playtest":
            from solworld.studio.playtesting import run_playtest

            run_playtest(loading.stage, self._settings.seed, message, tell, cancel)
        else:
            budget, seed, start = self._settings.budget, self._settings.seed, self._watcher.start
            Answers(loading.stage, start, self._tables, budget, seed, message, tell, cancel).give(
                name
            )

    def _choose_level(self, message: Message, stage: Stage) -> None:
        level = message.take("level", int)
        if not 1 <= level <= len(stage.description["levels"]):
            message.refuse("level")
        self._watcher.choose(level)

    def _world(self, message: Message) -> dict[str, Any]:
        loading = self._watcher.refreshed()
        if message.get("revision") == loading.revision:
            return {}
        told: dict[str, Any] = {"revision": loading.revision, "version": loading.version}
        told["faults"] = loading.problems
        told["sources"] = [
            {"path": name, "file": Path(name).name, "text": source.text}
            for name, source in loading.sources.items()
        ]
        if loading.stage and message.get("version") != loading.version:
            world = loading.stage.world
            told["world"] = loading.stage.description | {
                "run": self._run,
                "level": loading.level,
                "budget": asdict(budget_for(world, **self._settings.budget)),
                "strategy": world.options.get("strategy"),
                "seats": self._settings.seats,
                "agents": seats.agents_for(world),
            }
        return told
