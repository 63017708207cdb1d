"""The tree of what one player may come to know, grown from its view alone.

A node stands for all the sampled plays that look the same to that player. What the others will do
turns on what they know and on how they play, so each of their legal moves counts as equally likely.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import TypeAlias

from attrs import evolve

from solworld.analysis.games.tree_nodes import Level, Looks, TreeNode
from solworld.core.drawing import Drawn, Sight, state_table
from solworld.core.knowledge import Knowledge, step_text
from solworld.core.node import Node
from solworld.interpreter.search.games.history import expected_at
from solworld.interpreter.search.games.kernels.walk import MAX_DEPTH
from solworld.interpreter.search.games.trees import Allowance, Shape, TreeTooLarge
from solworld.interpreter.values import CHANCE

_MOST_DRAWS = 1000
_MOST_PLAYS = 32  # different ones

_Plays: TypeAlias = dict[Node, float]  # each with its weight


def possible_plays(view: Knowledge) -> _Plays:
    """The same for equal views."""
    beliefs = view.beliefs(0)
    lines: Counter[tuple[int, ...]] = Counter()
    while lines.total() < _MOST_DRAWS and len(lines) < _MOST_PLAYS:
        lines[tuple(beliefs.play())] += 1
    start = Node(view.rules, view.first)
    return {start.follow(line): count / lines.total() for line, count in sorted(lines.items())}


class ViewGrower(Allowance):
    def __init__(self, player: int, shape: Shape, looks_of: Callable[[Drawn], Looks]) -> None:
        super().__init__(shape)
        self._player = player
        self._horizon = shape.horizon
        self._looks_of = looks_of

    def grow(self, plays: _Plays) -> TreeNode:
        """May raise `TreeTooLarge`."""
        for play in plays:
            self._count(play, 0, 0)
        return _with_picks(self._node(plays, None, 0), True)

    def _count(self, play: Node, actions: int, steps: int) -> None:
        """Far quicker than growing, so a tree that is too large is refused at once."""
        self.heed_cancel()
        if steps >= MAX_DEPTH:
            raise TreeTooLarge
        if actions < self._horizon or play.is_chance:
            for _ in play.moves:
                self.take_one()
            for move in play.moves:
                self._count(play.child(move), actions + (not play.is_chance), steps + 1)

    def _node(self, plays: _Plays, move: str | None, actions: int) -> TreeNode:
        play = next(iter(plays))
        world, actor = play.world, play.actor
        if actor is None or (actor != CHANCE and actions >= self._horizon):
            children = []
            worths = (weight * self._worth(each) for each, weight in plays.items())
            score = sum(worths) / sum(plays.values())
        else:
            later = actions + (actor != CHANCE)
            if actor == self._player:
                choices = [
                    self._children(_after_own_move(plays, play.spell(own)), later)
                    for own in play.moves
                ]
            else:
                choices = [self._children(_after_any_move(plays), later)]
            best = max(choices, key=_average)
            children = [evolve(child, picked=each is best) for each in choices for child in each]
            score = _average(best)
        # An ending shows everything, so plays that end are told apart by their moves alone.
        cells, states = ((), {}) if actor is None else self._looks_of(self._sight(play))
        level: Level = "MAX" if actor == self._player else "chance"
        is_chance = actor == CHANCE
        return TreeNode(
            move=move,
            time=play.actions,
            player=None if actor is None or is_chance else world.players.objects[actor],
            score=score,
            board=cells,
            children=tuple(children),
            chance="chance" if is_chance else None,
            level=level if children else None,
            states=states,
        )

    def _worth(self, play: Node) -> float:
        with play.locating_faults():
            return expected_at(play.machine, play.packed, play.history, self._player)

    def _sight(self, play: Node) -> Sight:
        return Sight(play.world, play.observation(self._player).state)

    def _children(self, successors: Iterator[tuple[Node, float]], actions: int) -> list[TreeNode]:
        """One for each thing that the player may learn."""
        groups: dict[tuple[str, object], _Plays] = {}
        for play, weight in successors:
            self.heed_cancel()
            step = play.observation(self._player)
            learnt = step if play.outcome is None else None
            groups.setdefault((step_text(step), learnt), {})[play] = weight
        total = sum(sum(plays.values()) for plays in groups.values())
        return [
            evolve(
                self._node(plays, label, actions),
                odds=sum(plays.values()) / total if len(groups) > 1 else None,
            )
            for label, plays in zip(self._labels(groups), groups.values(), strict=True)
        ]

    def _labels(self, groups: dict[tuple[str, object], _Plays]) -> Iterator[str]:
        """Steps that are told alike are followed by what the player sees differ."""
        firsts = [(text, next(iter(plays))) for (text, _), plays in groups.items()]
        seen = {
            play: list(state_table(self._sight(play))) for _, play in firsts if play.outcome is None
        }
        for text, play in firsts:
            alike = [other for label, other in firsts if label == text and other is not play]
            if play.outcome is not None:
                yield f"{text} (ends)" if alike else text
                continue
            news = [
                f"{name}: {value}"
                for name, value in seen[play]
                if any((name, value) not in seen[other] for other in alike if other in seen)
            ]
            yield f"{text} ({'; '.join(news)})" if news else text


def _after_own_move(plays: _Plays, move: str) -> Iterator[tuple[Node, float]]:
    for play, weight in plays.items():
        yield play.child(next(own for own in play.moves if play.spell(own) == move)), weight


def _after_any_move(plays: _Plays) -> Iterator[tuple[Node, float]]:
    for play, weight in plays.items():
        odds = play.chances or dict.fromkeys(play.moves, 1 / len(play.moves))
        for move, share in odds.items():
            yield play.child(move), weight * share


def _average(children: list[TreeNode]) -> float:
    return sum((child.odds or 1.0) * (child.score or 0.0) for child in children)


def _with_picks(node: TreeNode, is_picked: bool) -> TreeNode:
    """Nothing is picked below a move that is not."""
    children = tuple(_with_picks(child, is_picked and child.picked) for child in node.children)
    return evolve(node, picked=is_picked, children=children)
