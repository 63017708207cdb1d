"""Small games, and plain searches over the reference interpreter to compare the real ones with."""

import functools
import random

from solworld.dsl.loading import find_world, load_world
from solworld.dsl.source import Source
from solworld.interpreter.machine import Machine
from solworld.interpreter.notation import match_move
from solworld.interpreter.reference import Reference

WON = 10**12

GAMES = {
    # Taking three earns another turn, and taking two is followed past the horizon.
    "extra-turns": """
        players Ann Bob.
        state pile: 0 to 30 initially 13.
        state Player taken: 0 to 30.
        action Player take N in 1 to 3 if N <= pile
          then pile becomes pile - N, its taken becomes its taken + N, turn becomes it when N = 3.
        goal Player win if pile = 0 and its taken mod 2 = 0.
        heuristic Player win 0.5 maximize (its taken * 7 + pile) mod 5 - 2.
        urgent Player take if N = 2 and pile mod 3 = 0.
    """,
    "three-players": """
        players Ann Bob Cy.
        state pile: 0 to 30 initially 12.
        state Player taken: 0 to 30.
        state last: Player.
        action Player take N in 1 to 3 if N <= pile
          then pile becomes pile - N, its taken becomes its taken + N, last becomes it.
        goal Player win if pile = 0 and (last = it or its taken = 5).
        heuristic Player win 1 maximize (its taken * 3 + pile * its number) mod 7.
        heuristic Player take 1 maximize N mod 3.
    """,
    # A ring to go round, where the heuristic and an ending both read clocks.
    "ring": """
        players Ann Bob.
        state Player spot: 0 to 4 initially 2 * its number - 2.
        clock idle.
        action Player hop N in {1, 2, 4} then its spot becomes (its spot + N) mod 5,
          idle becomes 0 when N = 2.
        goal Player win if turn != it and its spot = its opponent spot and its spot != 1.
        draw if repetitions >= 2 or idle >= 4.
        heuristic Player win 1 maximize (its spot * 3 + time) mod 4 - its opponent spot.
    """,
    "repeater-loses": """
        players Ann Bob.
        state spot: 0 to 4.
        action Player hop N in {1, 2} then spot becomes (spot + N) mod 5.
        goal Player win if repetitions >= 2 and turn = it.
        heuristic Player win 1 maximize spot - 2.
    """,
    # Whoever is stuck draws, and a pass is a move like any other.
    "passes": """
        players Ann Bob.
        state Player fuel: 0 to 9 initially 5.
        state spot: -20 to 20.
        action Player push N in 1 to 2 if N <= its fuel
          then its fuel becomes its fuel - N, spot becomes spot + N * (3 - 2 * its number).
        action Player pass if its fuel < its opponent fuel.
        goal Ann win if spot >= 4.
        goal Bob win if spot <= -3.
        heuristic Player win 0.001 maximize its fuel - its opponent fuel + spot.
    """,
}


class Game:
    """A world with both its compiled machine and its reference interpreter."""

    def __init__(self, world, engine):
        self.world = world
        self.reference = Reference(world)
        self.machine = Machine(world, self.reference.start(), engine)

    def after(self, moves=""):
        """The packed state after comma-separated moves, and the states before it."""
        states = [self.reference.start()]
        for text in filter(None, moves.split(",")):
            move = match_move(text.strip(), self.reference.moves(states[-1]), self.world)
            states.append(self.reference.play(states[-1], move))
        *history, state = map(self.machine.pack, states)
        return state, history

    def random_positions(self, count, most_moves, least_moves=0):
        rng = random.Random(count)
        found = []
        while len(found) < count:
            states = [self.machine.start]
            for _ in range(rng.randint(least_moves, most_moves)):
                states.append(
                    self.machine.play(states[-1], rng.choice(self.machine.moves(states[-1])))
                )
                if self.outcome(states) is not None:
                    break
            else:
                found.append((states[-1], states[:-1]))
        return found

    def outcome(self, states):
        keys = [self.machine.key(state) for state in states]
        return self.machine.outcome(states[-1], keys.count(keys[-1]))

    def spell(self, state, move):
        return str(self.machine.describe(state, move))

    def minimax(self, state, history, depth):
        """By the reference interpreter. A win is WON less its plies."""
        reference = self.reference
        me = self.machine.turn(state)
        kept = [variable.index for variable in self.world.states if not variable.is_clock]

        def key(world):
            return tuple(world[index] for index in kept)

        def value(world, earlier, ply):
            outcome = reference.outcome(world, earlier.count(key(world)) + 1)
            if outcome is not None:
                return 0 if not outcome else WON - ply if me in outcome else ply - WON
            moves = reference.moves(world)
            values = []
            if ply >= depth:
                values.append(reference.score(world, me))
                moves = [m for m in moves if ply < depth + 8 and reference.is_urgent(world, m)]
            earlier = [*earlier, key(world)]
            values += [value(reference.play(world, move), earlier, ply + 1) for move in moves]
            return max(values) if world[0] == me else min(values)

        unpack = self.machine.unpack
        return value(unpack(state), [key(unpack(earlier)) for earlier in history], 0)


@functools.cache
def game(name_or_text, engine="native", picture=None, start=None):
    text = GAMES.get(name_or_text, name_or_text)
    checked = load_world(
        Source("test.sol", text) if " " in text else find_world(text),
        picture=picture and Source("picture", picture),
        starts=[Source("start", start)] if start else (),
    )
    return Game(checked.world, engine)


def chess(placement, text="chess", engine="native"):
    """From the first field of a FEN, with White to move."""
    rows = ["".join("." * int(c) if c.isdigit() else c for c in r) for r in placement.split("/")]
    return game(text, engine, picture="\n".join(rows))


def value_of(answer):
    """Of a Choice or a Solution, on the scale of `Game.minimax`."""
    if answer.result is None:
        return answer.score
    if answer.result == "draw":
        return 0
    return WON - answer.plies if answer.result == "win" else answer.plies - WON
