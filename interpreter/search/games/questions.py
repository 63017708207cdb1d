"""What the solver has proved so far, and what it should ask next."""

from typing import TypeAlias

from attrs import Factory, define

from solworld.interpreter.search.games.kernels.proof import NEVER
from solworld.interpreter.search.games.results import Result

Answer: TypeAlias = tuple[Result, int | None, int | None]  # with the plies and the move


@define
class Question:
    """What is known of the distance at which one side can force a win."""

    attacker: int
    least: int = 1
    most: int = NEVER
    winning_move: int | None = None
    resisting_move: int | None = None
    step: int = 1
    last_cost: int = 0

    def next_limit(self, deepest: int) -> int:
        if self.most < NEVER:
            return (self.least + self.most - 1) // 2
        return min(self.least + self.step - 1, deepest)

    def learn(self, limit: int, distance: int, move: int, nodes: int) -> None:
        if distance <= limit:
            self.most, self.winning_move = distance, move
        else:
            self.least, self.resisting_move = distance, move
        # While a longer limit costs little more, stride out.
        self.step = self.step + 2 if nodes < 3 * self.last_cost else max(2, self.step)
        self.last_cost = nodes


@define
class Inquiry:
    """Both sides' questions, under one way of treating draws (see `kernels.proof`)."""

    draws: int
    deepest: int
    mine: Question = Factory(lambda: Question(1))
    theirs: Question = Factory(lambda: Question(-1))

    @property
    def is_open(self) -> bool:
        return self.open_question().least <= self.deepest

    @property
    def safe_plies(self) -> int:
        """Within so many, neither side can force a win."""
        return min(self.mine.least, self.theirs.least) - 1

    def open_question(self) -> Question:
        """A side that is known to win, else the one of which less is known."""
        for question in (self.mine, self.theirs):
            if question.most < NEVER:
                return question
        return self.mine if self.mine.least <= self.theirs.least else self.theirs

    def adopt_refutations(self, other: "Inquiry") -> None:
        """Takes over only that a side can never win: each inquiry lengthens at its own pace."""
        for question, known in ((self.mine, other.mine), (self.theirs, other.theirs)):
            if known.least == NEVER:
                question.least, question.resisting_move = NEVER, known.resisting_move

    def answer(self) -> Answer | None:
        mine, theirs = self.mine, self.theirs
        if mine.least == mine.most < NEVER:
            return "win", mine.most, mine.winning_move
        if theirs.least == theirs.most < NEVER:
            move = theirs.resisting_move
            return "loss", theirs.most, theirs.winning_move if move is None else move
        if mine.least == theirs.least == NEVER:
            return "draw", None, theirs.resisting_move
        return None
