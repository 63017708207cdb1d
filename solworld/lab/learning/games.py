"""Learns a game's heuristics, from the first self-play to the text of the file."""

import random
import textwrap
from collections.abc import Callable
from contextlib import ExitStack, closing

from attrs import evolve
from threadpoolctl import threadpool_limits

from solworld.core.position import Position, inside
from solworld.dsl.model.world import World
from solworld.dsl.source import Source
from solworld.lab.learning.checkpoints import Checkpoint, Record
from solworld.lab.learning.clock import Clock
from solworld.lab.learning.course import Course
from solworld.lab.learning.crew import Crew
from solworld.lab.learning.practice import Practice, is_solitaire
from solworld.lab.learning.results import Learning, LearntHeuristic
from solworld.lab.learning.tables import WIDTH
from solworld.lab.learning.trial import Trial, move_seconds, try_out
from solworld.lab.learning.vocabulary import unread_properties
from solworld.lab.payoffs import Estimate, counts_payoffs
from solworld.lab.rewriting import heuristics_text
from solworld.lab.running import Conditions
from solworld.lab.statistics import elo_of
from solworld.support.files import locked

_NOTHING = "Nothing helped"
_UNTESTED = "The run was cut short, so this has beaten only the earlier rounds' players."


def learn_game(
    position: Position,
    seconds: float,
    sentences: int,
    keep: bool,
    conditions: Conditions,
    on_interrupt: Callable[[str], None],
) -> Learning:
    """At Ctrl-C, `on_interrupt` gets the best file so far, if there is one."""
    clock, node = Clock(seconds, conditions.get("on_progress")), inside(position)
    checked = node.rules.checked
    kept = heuristics_text(checked).strip("\n") + "\n" if keep and node.world.heuristics else ""
    unread = (
        set() if keep else unread_properties(evolve(checked.recipe, heuristics=None).load().world)
    )
    start = Position(node.under(node.rules.with_heuristics(Source("<heuristics>", kept))))
    seed = conditions.get("seed")
    seed = random.SystemRandom().randrange(10**9) if seed is None else seed
    practice = Practice.of(start, conditions)
    course = None
    try:
        with ExitStack() as stack:
            stack.enter_context(threadpool_limits(1))  # the other cores are the workers'
            record = None
            if (path := conditions.get("record")) is not None:
                stack.enter_context(locked(path))
                record = Record(path, node.rules, kept)
            earlier = record.checkpoint if record else Checkpoint()
            clock.started -= earlier.seconds
            crew = stack.enter_context(
                closing(Crew(practice, conditions, clock, seed + earlier.games))
            )
            course, hands = Course(crew, clock, kept, unread, sentences), crew.hands
            _study(course, earlier, record, clock)
        if not course.best.features:
            verdict = f"{_NOTHING}: no sentence paid for its time in self-play."
            return Learning("", (), verdict, None, course.games, clock.elapsed)
        time = conditions.get("time") or move_seconds(clock.until(1.0) * hands, course.length)
        settled: Conditions = {"time": time, "seed": seed, "opening": practice.opening}
        text = f"{kept}\n{course.best.text(node.world)}"
        trial = try_out(start, text, conditions | settled | {"record": None}, clock)
    except KeyboardInterrupt:
        if course and course.best.features:
            on_interrupt(_text(course, node.world, kept, _UNTESTED))
        raise
    verdict = _verdict(trial, "the heuristics that were kept" if kept else "no heuristics")
    if not trial.is_passed:
        verdict = f"{_NOTHING} measurably. {verdict}"
        return Learning("", (), verdict, trial.match, course.games, clock.elapsed)
    learnt = tuple(
        _heuristic(source, course.worths[feature], node.world)
        for feature, _, source in course.best.parts(node.world, kept)
    )
    text = _text(course, node.world, trial.option + kept, verdict)
    return Learning(text, learnt, verdict, trial.match, course.games, clock.elapsed)


def _study(course: Course, earlier: Checkpoint, record: Record | None, clock: Clock) -> None:
    def note() -> None:
        if record and course.best.features:
            record.write(Checkpoint(course.best, clock.elapsed, course.rounds, course.games))

    course.rounds, course.games = earlier.rounds, earlier.games
    course.survey(earlier.model)
    course.go_round(earlier.model, note)
    course.test_sentences()


def _text(course: Course, world: World, given: str, verdict: str) -> str:
    story = f"Learnt by `solworld learn`, from {course.games:,} games of self-play. {verdict}"
    if course.worths:
        how = "looking one move ahead" if is_solitaire(world.traits) else "at equal time"
        story += f" A sentence's worth is what it gained in quick games, {how}, over the others"
        story += " refitted without it. The brackets hold a 95% interval."
    comments = {
        feature: f"Worth {_heuristic('', lead, world).worth}."
        for feature, lead in course.worths.items()
    }
    heading = textwrap.fill(story, WIDTH, initial_indent="# ", subsequent_indent="# ")
    return "\n".join(
        filter(None, [heading + "\n", given, course.best.text(world, given, comments)])
    )


def _heuristic(source: str, lead: Estimate, world: World) -> LearntHeuristic:
    numbers = [lead.mean, *lead.interval]
    if counts_payoffs(world):
        words = "{} a game ({} to {})".format(*map(_signed, numbers))
    else:  # a win leads a loss by 2, and a clean sweep has no finite Elo
        numbers = [elo_of(min(max(0.5 + number / 4, 0.001), 0.999)) for number in numbers]
        words = "{} Elo ({} to {})".format(*(f"{number:+z.0f}" for number in numbers))
    return LearntHeuristic(source, words, numbers[0], (numbers[1], numbers[2]))


def _verdict(trial: Trial, rival: str) -> str:
    played = trial.match
    pace = f"at {trial.seconds * 1000:g} ms a move" if trial.seconds else "looking one move ahead"
    terms = f"Against `auto` with {rival}, {pace},"
    if trial.timed:
        terms = f"{_verdict(trial.timed, rival)} {pace.capitalize()},"
    if lead := played.lead_over(1):
        numbers = map(_signed, [lead.mean, *lead.interval])
        return "{} it led by {} a game ({} to {}) in {} games.".format(
            terms, *numbers, len(played.games)
        )
    score = played.standings[0]
    return f"{terms} it won {score.wins}, drew {score.draws} and lost {score.losses}."


def _signed(number: float) -> str:
    return f"{number:+z,.0f}" if abs(number) >= 100 else f"{number:+z.3g}"
