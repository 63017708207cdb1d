"""Runs `learn` for a page, and puts what it wrote in place of the world's heuristics."""

from pathlib import Path
from threading import Event

from solworld.core.position import Position
from solworld.lab.learning.learner import learn
from solworld.lab.running import Progress
from solworld.studio.stage import Stage
from solworld.studio.streaming import Tell
from solworld.studio.watching import Watcher

MINUTES = 2.0


def learn_for(stage: Stage, watcher: Watcher, tell: Tell, cancel: Event) -> None:
    """Stopping it is as Ctrl-C: the best so far is written, but is not put in use."""

    def report(progress: Progress) -> None:
        if cancel.is_set():
            raise KeyboardInterrupt
        tell({"status": f"{progress.planned - progress.played} s left: {progress.stage}"})

    path, start = Path(f"{stage.rules.name}-learnt.sol"), stage.replay(stage.opening)
    read = {Path(source.name).resolve() for source in stage.rules.checked.sources}
    while path.resolve() in read:  # as it is after an earlier run
        path = path.with_stem(f"{path.stem}-again")
    try:
        found = learn(Position(start), output=path, minutes=MINUTES, on_progress=report)
    except KeyboardInterrupt:
        return
    if found.text:
        watcher.use_heuristics(path)
    tell({"status": found.verdict + f" Now using {path}." * bool(found.text)})
