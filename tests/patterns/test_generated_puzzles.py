"""No table overestimates, or takes a world with a plan for a dead end, in generated puzzles."""

import copy
import random
from collections import Counter
from contextlib import suppress

import pytest
import random_worlds
from pattern_kit import plan_costs, require_admissible

import solworld
from solworld.core.position import inside
from solworld.dsl.diagnostics import InputError, PlayError
from solworld.dsl.model.types import ObjectOf, Scalar, SetOf
from solworld.dsl.source import Source
from solworld.interpreter import usage
from solworld.interpreter.patterns import conditions
from solworld.interpreter.patterns.designs import analysing
from solworld.interpreter.patterns.puzzle import Puzzle

MOST_ENTRIES = 3000  # the Python engine fills them
CELLS = ["A1", "B1", "C1", "A2", "B2", "C2"]
ACTIONS = [
    "D in Straight if at step(D) != nothing then at becomes at step(D)",
    "D in Straight if at step(D) != nothing then at tile becomes at step(D) tile,"
    " at step(D) tile becomes 0, at becomes at step(D)",
    "then {a} tile becomes {b} tile, {b} tile becomes {c} tile, {c} tile becomes {a} tile",
    "S in Square if S tile = 0 then S tile becomes {a} tile, {a} tile becomes 0",
    "if {a} tile > {b} tile then {a} tile becomes {b} tile, {b} tile becomes {a} tile",
    "then {a} tile becomes {b} tile",
    "if {a} tile = {n} then {a} tile becomes 0, {b} tile becomes {n}",
    "if {a} in boxes then {a} tile becomes 0",
    "N in 1 to 2 then repeat K in 1 to N: ({a} tile becomes {b} tile, {b} tile becomes {a} tile)",
    "then for S in Square where each step(East) != nothing and each tile = {n}:"
    " (S tile becomes S step(East) tile, S step(East) tile becomes {n})",
    "B in boxes, D in Straight if B step(D) in Square - boxes"
    " then boxes becomes boxes - B | B step(D)",
    "B in boxes if B step(East) != nothing then boxes shrinks by B, boxes grows by B step(East)",
    "D in Straight if at step(D) in boxes and at step(D) step(D) in Square - boxes"
    " then boxes becomes boxes - at step(D) | at step(D) step(D), at becomes at step(D)",
    "B in boxes, D in Straight if B step(D) in at follow(each step(Straight) - boxes) - boxes"
    " then boxes shrinks by B, boxes grows by B step(D)",
    "B in boxes, D in Straight then boxes shrinks by B,"
    " boxes grows by (B slide(D, boxes) - boxes | B) last",
    "if not boxes meets {{C1, C2}} then boxes becomes boxes step(East)",
    "if at in boxes then boxes shrinks by at",
    "if at tile = {n} then boxes grows by {a}",
    "then while at step(West) in Square - boxes: at becomes at step(West)",
    "then {a} lit becomes not {a} lit, {b} lit becomes not {b} lit",
    "S in Square where each lit if not S next lit and S next != nothing"
    " then S lit becomes no, S next lit becomes yes",
]
COSTS = ["", "", "", "costs 2", "costs 0", "costs 0.3", "costs at column", "costs boxes size / 3"]


def moving_puzzle(rng):
    """Tiles, boxes and lights that are moved, copied, made and lost. Its goal comes of a walk."""
    lines = ["players P", "grid Square 3 by 2", "state Square tile: 0 to 3", "state at: Square"]
    lines += ["state boxes: set of Square", "state Square lit: truth"]
    lines += [f"start {cell} tile becomes {rng.randint(0, 3)}" for cell in CELLS]
    lines.append(f"start boxes becomes {{{', '.join(rng.sample(CELLS, rng.randint(1, 3)))}}}")
    lines.append(f"start at becomes {rng.choice(CELLS)}, {rng.choice(CELLS)} lit becomes yes")
    for number, action in enumerate(rng.sample(ACTIONS, rng.randint(2, 4))):
        a, b, c = rng.sample(CELLS, 3)
        text = action.format(a=a, b=b, c=c, n=rng.randint(1, 3))
        lines.append(f"action P m{number} " + text.replace("then", f"{rng.choice(COSTS)} then", 1))
    end = solworld.load(text=".\n".join(lines) + ".\n", engine="python")
    for _ in range(8):
        end = end.play(rng.choice(end.moves)) if end.moves else end
    boxes = "{" + ", ".join(end.ask("boxes")) + "}"
    parts = [f"{cell} tile = {end.ask(f'{cell} tile')}" for cell in CELLS]
    parts += [f"boxes = {boxes}", f"boxes within {boxes}", f"{boxes} within boxes"]
    parts += [
        f"at = {end.ask('at')}",
        f"(Square where each lit) size = {end.ask('Square lit sum')}",
    ]
    parts += [f"A1 tile {'=' if end.ask('A1 tile = B2 tile') else '!='} B2 tile"]
    lines.append("goal P win if " + " and ".join(rng.sample(parts, rng.randint(2, 9))))
    return ".\n".join(lines) + ".\n"


def any_puzzle(rng):
    """With every form of the language. It has one more goal, so that plans are not rare."""
    text = random_worlds.random_world(rng, players=1, chance=False, secrets=False, payoffs=False)
    rules = inside(solworld.load(text=text, engine="python")).rules
    end = rng.choice(plan_costs(rules, 12))[0]
    parts = []
    for state in sorted(usage.changing_states(rules.world), key=lambda state: state.index):
        if state.index > 1 and not state.is_clock and not isinstance(state.type, SetOf):
            subject = rng.randrange(state.subject.size) if state.subject else None
            value = end[state.index] if subject is None else end[state.index][subject]
            owner = "" if subject is None else state.subject.objects[subject]
            parts.append(f"{owner} {state.name} = {spelled(state, value)}")
    return text + f"goal Player arrive if {' and '.join(parts or ['no'])}.\n"


def spelled(state, value):
    if isinstance(state.type, ObjectOf):
        return "nothing" if value is None else state.type.kind.objects[value]
    return {True: "yes", False: "no"}[value] if state.type is Scalar.TRUTH else value


def random_track(rng, rules, state):
    name = f"{state.subject.name if state.subject else ''} {state.name}"
    if isinstance(state.type, SetOf):
        return rng.choice([name, f"any 1 of {name}", f"any 2 of {name}"])
    if state.subject is None:
        return name
    chosen = rng.sample(range(state.subject.size), min(rng.randint(1, 3), state.subject.size))
    values = [spelled(state, rules.reference.start()[state.index][at]) for at in chosen[:2]]
    options = [f"{name} of {{{', '.join(state.subject.objects[at] for at in chosen)}}}"]
    if state.type is Scalar.TRUTH:
        return rng.choice([*options, f"{name} in {values[0]}", f"any {len(chosen)} of {name}"])
    return rng.choice([*options, *[f"{name} in {{{', '.join(map(str, values))}}}"] * 2])


def random_sentence(rng, rules):
    changing = usage.changing_states(rules.world)
    states = [s for s in rules.world.states[2:] if s in changing and not s.is_clock]

    def table():
        chosen = rng.sample(states, min(len(states), rng.choice([1, 1, 2])))
        return " and ".join(random_track(rng, rules, state) for state in chosen)

    tables = ", ".join(table() for _ in range(rng.randint(1, 3)))
    helpers = f" with {table()}" if rng.random() < 0.2 else ""
    return f"heuristic Player {rules.world.goals[0].name} 1 tracks {tables}{helpers}."


def require_cases_cover_real_moves(rules, states, tally):
    """The analysis alone: each real move and goal must be one that it allows for."""
    world, reference = rules.world, rules.reference
    puzzle = analysing(lambda: Puzzle(world, reference.start()), None)
    places = [
        conditions.Place(state.index, subject, member)
        for state in filter(puzzle.setting.is_followed, world.states)
        for subject in range(state.subject.size if state.subject else 1)
        for member in (range(state.type.kind.size) if isinstance(state.type, SetOf) else [-1])
    ]

    def values(state):
        setting = copy.copy(puzzle.setting)
        setting.start = state
        return {place: setting.at_start(place) for place in places}

    def covers(case, exact, before, after):
        kept = {place: before[place] for place in places if place not in case.writes}
        return (
            all(before[place] in case.known[place] for place in places)
            and exact.allows(case.rest)
            and kept.items() <= after.items()
            and all(exact.allows(new.when(after[at])) for at, new in case.writes.items())
            and all(
                after[at] == before[new.origin] for at, new in case.writes.items() if new.origin
            )
        )

    for state in states:
        before = values(state)
        exact = conditions.Knowledge(lambda at, b=before: frozenset([b[at]]), conditions.Meter())
        with suppress(PlayError):
            assert not reference.outcome(state) or exact.allows(puzzle.goal)
            for move in reference.moves(state)[:8]:
                after, cost = values(reference.play(state, move)), reference.cost(state, move)
                cases = [case for case in puzzle.cases if case.move == move and case.cost <= cost]
                assert any(covers(case, exact, before, after) for case in cases), (move, state)
                tally["moves"] += 1


def hunt(write, seeds, most_worlds):
    tally = Counter()
    for seed in seeds:
        rng = random.Random(seed)
        try:
            rules = inside(solworld.load(text=(text := write(rng)), engine="python")).rules
        except PlayError:
            continue
        costs = plan_costs(rules, most_worlds)
        try:
            require_cases_cover_real_moves(rules, [state for state, _ in costs[::3][:20]], tally)
        except InputError:
            tally["too hard"] += 1
            continue
        except Exception as error:
            error.add_note(f"# seed {seed}\n{text}")
            raise
        for _ in range(4):
            sentence = random_sentence(rng, rules)
            try:
                tracked = rules.with_heuristics(Source("tables", sentence))
                designs = tracked.machine.tables.scheme.designs
            except InputError:
                tally["refused"] += 1
                continue
            if sum(design.entries for design in designs) <= MOST_ENTRIES:
                tally["sentences"] += 1
                try:
                    require_admissible(tracked, costs, tally)
                except Exception as error:
                    error.add_note(f"# seed {seed}\n{text}{sentence}")
                    raise
    print(dict(tally))
    return tally


@pytest.fixture(autouse=True)
def _keep_them_small(monkeypatch):
    monkeypatch.setattr(conditions, "MAX_ANALYSIS_WORK", 60_000)
    monkeypatch.setattr(random_worlds, "GRIDS", [(3, 3), (4, 2), (1, 5), (2, 2)])
    monkeypatch.setattr(random_worlds, "ITEM_COUNTS", (1, 2, 3, 5))
    monkeypatch.setattr(random_worlds, "RANGES", [(0, 1), (0, 3), (-2, 5), (5, 5), (0, 2**32)])


def test_puzzles_of_moving_pieces():
    tally = hunt(moving_puzzle, range(8), 40)
    assert min(tally[what] for what in ("informed", "exact", "refused")) > 0


def test_puzzles_of_any_form():
    assert hunt(any_puzzle, range(2, 5), 6)["moves"] > 0


@pytest.mark.long
@pytest.mark.parametrize("first", range(100, 400, 100))
def test_many_puzzles_of_moving_pieces(first):
    tally = hunt(moving_puzzle, range(first, first + 100), 150)
    assert tally["informed"] > 500 and tally["dead ends"] > 0


@pytest.mark.long
@pytest.mark.parametrize("first", range(100, 220, 40))
def test_many_puzzles_of_any_form(first):
    assert hunt(any_puzzle, range(first, first + 40), 20)["informed"] > 0
