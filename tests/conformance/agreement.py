"""Plays a world on the reference interpreter and on a compiled machine, and compares them."""

from collections import Counter
from itertools import accumulate

from attrs import evolve

from solworld.dsl.diagnostics import PlayError
from solworld.dsl.model.effects import InOrder, Repeat, While, Write
from solworld.dsl.model.walking import walk
from solworld.interpreter.kernel import world as world_kernel
from solworld.interpreter.kernel.memory import allocate_words, words_of
from solworld.interpreter.reference import Reference
from solworld.interpreter.search import information

MOVES_TRIED_A_POSITION = 3
MOST_MOVES_TESTED_FOR_URGENCY = 36
MOST_PICKS = 36
FAILED = object()


class Disagreement(AssertionError):
    def __init__(self, question, detail):
        super().__init__(f"{question}: {detail}")
        self.question = question


def is_unavoidable(error, move):
    """Whether the error is in the very answer: a negative cost, or a write that surely stands."""
    parts = list(walk(move.action.effect))
    if "negative cost" in error.diagnostic.message:
        return True
    return not any(isinstance(part, InOrder | Repeat | While) for part in parts) and any(
        isinstance(part, Write) and part.span is error.diagnostic.span for part in parts
    )


class Comparison:
    """`tally` counts the answers that agreed, and the errors that the engine met or missed."""

    def __init__(self, reference: Reference, machine, rng):
        self.world, self.reference, self.machine, self.rng = machine.world, reference, machine, rng
        self.tally = Counter()
        self.line = []
        self.pairings = {}
        self.unnamed_states = bool(self.world.pending) + bool(self.world.streak)
        self.workspace, self.room = machine.workspace(), allocate_words(machine.max_moves)

    def play(self, start, positions, past_endings=False, most_skipped=0):
        """Random games, one after another, until that many positions have been compared.

        The machine alone makes up to `most_skipped` moves between two, to get far in few.
        """
        state, seen = start, Counter()
        self.require("start", self.machine.unpack(self.machine.start), start)
        for _ in range(positions):
            seen[self.identity(state)] += 1
            ending, successors = self.compare(state, seen[self.identity(state)])
            if successors and (past_endings or ending is None):
                move, state = self.rng.choice(successors)
                self.line.append(str(move))
                if most_skipped:
                    state = self.skip(state, self.rng.randint(0, most_skipped))
            elif self.line:
                state, seen, self.line = start, Counter(), []
            else:
                break
        return self.tally

    def skip(self, state, steps):
        machine, packed = self.machine, self.machine.pack(state)
        while steps > 0 and machine.outcome(packed) is None:
            code = self.rng.choice(machine.moves(packed))
            self.line.append(str(machine.describe(packed, code)))
            packed, steps = machine.play(packed, code), steps - 1
        return machine.unpack(packed)

    def identity(self, state):
        return tuple(v for v, s in zip(state, self.world.states, strict=True) if not s.is_clock)

    def compare(self, state, repetitions):
        reference, machine = self.reference, self.machine
        packed = machine.pack(state)
        self.require("unpack", machine.unpack(packed), state)
        self.pair("key", machine.key(packed), self.identity(state))
        self.require("turn", machine.turn(packed), state[self.world.turn.index])
        ending = self.both(
            "outcome",
            lambda: reference.outcome(state, repetitions),
            lambda: machine.outcome(packed, repetitions),
        )
        self.compare_results(state, packed, repetitions)
        # The reference builds no pattern tables: `tests/patterns` sets them against true costs.
        players = range(0 if self.world.tracking else self.world.players.size)
        for player in self.rng.sample(players, min(len(players), 2)):
            self.both(
                "score",
                lambda p=player: reference.score(state, p),
                lambda p=player: machine.score(packed, p),
            )
            self.both(
                "measures",
                lambda p=player: reference.measures(state, p),
                lambda p=player: machine.measures(packed, p),
            )
        moves = self.both(
            "moves",
            lambda: reference.moves(state),
            lambda: [machine.describe(packed, code) for code in machine.moves(packed)],
        )
        if moves is FAILED:
            return ending, []
        pairs = list(zip(moves, machine.moves(packed), strict=True))
        if len(pairs) <= MOST_MOVES_TESTED_FOR_URGENCY:
            self.compare_listings(state, packed, pairs)
            if machine.program.constants["COUNTS"]:
                self.compare_count(packed, len(pairs))
        if machine.is_chance(packed):
            self.compare_odds(state, packed, pairs)
        elif machine.program.constants["PICKS"]:
            self.compare_picks(packed)
        tried = self.rng.sample(pairs, min(len(pairs), MOVES_TRIED_A_POSITION))
        successors = [(move, self.compare_move(state, packed, move, code)) for move, code in tried]
        return ending, [pair for pair in successors if pair[1] is not FAILED]

    def compare_results(self, state, packed, repetitions):
        reference, machine = self.reference, self.machine
        self.both(
            "actor",
            lambda: {None: world_kernel.NOBODY}.get(it := reference.actor(state, repetitions), it),
            lambda: machine.actor(packed, repetitions),
        )
        self.both(
            "payoffs",
            lambda: reference.payoffs(state, repetitions),
            lambda: machine.payoffs(packed, repetitions),
        )
        player = self.rng.randrange(self.world.players.size)
        self.both(
            "payoff",
            lambda: reference.standing(state, player, repetitions),
            lambda: machine.payoff(packed, player),
        )

    def compare_odds(self, state, packed, pairs):
        codes = [code for _, code in pairs]
        chances = list(self.reference.chances(state).values())
        self.require(
            "chances", self.machine.chances(packed), dict(zip(codes, chances, strict=True))
        )
        kernel, w, s = self.machine.load(world_kernel), self.workspace, words_of(packed)
        w[world_kernel.FAULT] = 0
        for code, chance, end in zip(codes, chances, accumulate(chances), strict=True):
            for share in (0.01, 0.99) if chance > 1e-6 else ():
                fraction = int((end - share * chance) * 2**39)
                self.require("random_outcome", kernel.random_outcome(w, s, fraction), code)
        self.require("error in random_outcome", w[world_kernel.FAULT], 0)

    def compare_number(self, packed, move, code):
        machine = self.machine
        number, is_outcome = machine.move_number(packed, code), move.action in self.world.chances
        self.pair("move_number", number, (is_outcome, move.words, move.arguments))
        if machine.move_numbers:
            numbers = range(machine.move_numbers)
            block = (
                numbers[machine.action_numbers :]
                if is_outcome
                else numbers[: machine.action_numbers]
            )
            self.require("move_number in its range", number in block, True, move)

    def compare_learning(self, state, move, code, successor):
        """Two steps that leave play going have one hash just if they tell a player the same."""
        machine, w = self.machine, self.workspace
        s, t = words_of(machine.pack(state)), words_of(machine.pack(successor))
        for player in range(self.world.players.size):
            try:
                observation = self.reference.observe(player, successor, state, move)
            except PlayError:
                return
            if observation.outcome is None:
                w[world_kernel.FAULT] = 0
                learned = machine.load(information).learned(w, s, code, t, player, self.room)
                self.require("error in learned", w[world_kernel.FAULT], 0, move)
                # Whose step it was is known from the step before.
                was_chance = observation.mover == world_kernel.CHANCE
                shown = observation.state[: len(self.world.states) - self.unnamed_states]
                news = evolve(observation, mover=was_chance, state=shown)
                self.pair(f"learned by {player}", learned, news)

    def pair(self, question, code, meaning):
        """Each code stands for one meaning, and each meaning has one code."""
        meanings, codes = self.pairings.setdefault(question, ({}, {}))
        self.require(question, meanings.setdefault(code, meaning), meaning)
        self.require(question, code, codes.setdefault(meaning, code))

    def compare_listings(self, state, packed, pairs):
        """Searches list candidates and let `make` refuse them, a road that `Machine` avoids."""
        try:
            urgent = [code for move, code in pairs if self.reference.is_urgent(state, move)]
        except PlayError:
            return
        machine, kernel = self.machine, self.machine.load(world_kernel)
        w, s, t = self.workspace, words_of(packed), allocate_words(machine.words)
        for lister, codes in (("candidates", [c for _, c in pairs]), ("urgent_candidates", urgent)):
            w[world_kernel.FAULT] = 0
            listed = self.room[: getattr(kernel, lister)(w, s, self.room)].tolist()
            self.require(f"error in {lister}", w[world_kernel.FAULT], 0)
            made = [code for code in listed if kernel.make(w, s, code, t)]
            if not w[world_kernel.FAULT]:  # an effect's own error is compared move by move
                self.require(lister, made, codes)

    def compare_picks(self, packed):
        kernel, w, s = self.machine.load(world_kernel), self.workspace, words_of(packed)
        w[world_kernel.FAULT] = 0
        listed = self.room[: kernel.candidates(w, s, self.room)].tolist()
        count = len(listed)
        places = range(count) if count <= MOST_PICKS else (0, count // 2, count - 1)
        # The least fraction that falls in each place.
        picks = [kernel.random_candidate(w, s, -(-(place << 39) // count)) for place in places]
        self.require("random_candidate", len(set(picks) & set(listed)), len(places))
        self.require(
            "last pick", kernel.random_candidate(w, s, 2**39 - 1), picks[-1] if picks else -1
        )
        self.require("error in random_candidate", w[world_kernel.FAULT], 0)

    def compare_count(self, packed, count):
        kernel, w, s = self.machine.load(world_kernel), self.workspace, words_of(packed)
        w[world_kernel.FAULT], t = 0, allocate_words(self.machine.words)
        counted, has_failed = kernel.legal_count(w, s), w[world_kernel.FAULT] != 0
        w[world_kernel.FAULT] = 0
        for code in self.room[: kernel.candidates(w, s, self.room)].tolist():
            kernel.make(w, s, code, t)
        self.require("error in legal_count", has_failed, w[world_kernel.FAULT] != 0)
        if not has_failed:
            self.require("legal_count", counted, count)

    def compare_ends(self, packed, successor):
        kernel, w = self.machine.load(world_kernel), self.workspace
        w[world_kernel.FAULT], s, t = 0, words_of(packed), words_of(successor)
        ends = [kernel.ending(w, state, 1) != world_kernel.UNFINISHED for state in (s, t)]
        if not ends[0] and kernel.can_move(w, t) and not w[world_kernel.FAULT]:
            self.require("may_end", kernel.may_end(w, t, s, 1), ends[1])
            self.require("error in may_end", w[world_kernel.FAULT], 0)

    def compare_move(self, state, packed, move, code):
        reference, machine = self.reference, self.machine
        for question in ("cost", "utility", "move_measures", "is_urgent"):
            self.both(
                question,
                lambda q=question: getattr(reference, q)(state, move),
                lambda q=question: getattr(machine, q)(packed, code),
                move,
            )
        self.compare_number(packed, move, code)
        successor = self.both(
            "play",
            lambda: reference.play(state, move),
            lambda: machine.unpack(machine.play(packed, code)),
            move,
        )
        if successor is not FAILED:
            # Searches compare and hash the words, so one state must have one packing.
            self.require("packing", machine.play(packed, code), machine.pack(successor), move)
            self.compare_ends(packed, machine.pack(successor))
            if self.world.traits.secrets:
                self.compare_learning(state, move, code, successor)
        return successor

    def both(self, question, ask_reference, ask_machine, move=None):
        """The agreed answer, or FAILED. An engine may miss an error, but never invent one."""
        try:
            expected = ask_reference()
        except PlayError as error:
            try:
                ask_machine()
            except PlayError:
                self.tally["errors met"] += 1
            else:
                self.tally["errors missed"] += 1
                if move and is_unavoidable(error, move):
                    self.require(f"error in {question}", "none", error.diagnostic.message, move)
            return FAILED
        try:
            actual = ask_machine()
        except PlayError as error:
            actual = f"error: {error.diagnostic.message}"
        self.require(question, actual, expected, move)
        self.tally[question] += 1
        return expected

    def require(self, question, actual, expected, move=None):
        if actual != expected:
            where = f"after `{', '.join(self.line)}`" + (f", of `{move}`" if move else "")
            actual, expected = self.difference(actual, expected)
            engine = self.machine.engine
            raise Disagreement(question, f"{where}: {engine} {actual}, reference {expected}")

    def difference(self, actual, expected):
        if (
            isinstance(actual, tuple)
            and isinstance(expected, tuple)
            and len(actual) == len(expected) > 1
        ):
            index = next(i for i in range(len(actual)) if actual[i] != expected[i])
            return [f"[{index}] {text}" for text in self.difference(actual[index], expected[index])]
        return [
            str(list(map(str, value)) if isinstance(value, list) else value)[:400]
            for value in (actual, expected)
        ]
