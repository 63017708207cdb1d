"""The questions that can be put to a world."""

from collections.abc import Mapping
from typing import Any

from solworld.dsl.model.effects import Effect, InOrder
from solworld.dsl.model.expressions import Expr, StateVariable
from solworld.dsl.model.types import Value, empty_value
from solworld.dsl.model.world import StartRequirement, Symbol, World
from solworld.interpreter.reference import knowledge
from solworld.interpreter.reference.effects import writes_of
from solworld.interpreter.reference.endings import actor_of, outcome_of, payoffs_of, value_for
from solworld.interpreter.reference.errors import failure, within_limits
from solworld.interpreter.reference.expressions import evaluate
from solworld.interpreter.reference.refusals import reason_against
from solworld.interpreter.reference.scene import Scene
from solworld.interpreter.reference.symbols import symbol_at
from solworld.interpreter.values import Move, Observation, Outcome, SeenState, State


class Reference:
    """Runs a checked world by walking its trees. A run-time error is a `PlayError` with no moves.

    Where the language leaves open whether a value is needed, this evaluates it: every goal, every
    draw, every move behind a `can`. So a faster engine can only meet fewer errors.
    """

    def __init__(self, world: World) -> None:
        self.world = world
        self._latest = Scene(world, ())

    def _scene(self, state: State, repetitions: int = 1) -> Scene:
        """Successive questions about one state share what they work out."""
        scene = self._latest
        if scene.state is not state or scene.repetitions != repetitions:
            scene = self._latest = scene.at(state, repetitions)
        return scene

    def start(self) -> State:
        world = self.world
        state: State = tuple(self._default(variable) for variable in world.states)
        for effect in (*world.initially, world.picture, *world.starts):
            # Step by step, a large picture is not also gathered as the writes of one effect.
            for step in effect.steps if isinstance(effect, InOrder) else filter(None, [effect]):
                state = writes_of(step, self._scene(state), {}).made()
        return self._scene(state).as_start()

    def unmet_requirements(self, state: State) -> list[StartRequirement]:
        """The `start requires` sentences that fail in a starting position."""
        requirements = self.world.start_requirements
        return [each for each in requirements if not self.evaluate(each.condition, state)]

    def _default(self, variable: StateVariable) -> Value | tuple[Value, ...]:
        value = 0 if variable is self.world.turn else empty_value(variable.type)
        if variable.bounds is not None and not variable.bounds.low <= 0 <= variable.bounds.high:
            value = variable.bounds.low
        return value if variable.subject is None else (value,) * variable.subject.size

    def apply(self, state: State, effect: Effect) -> State:
        """The state after an effect that is no move: the turn and the clocks stay."""
        state = writes_of(effect, self._scene(state), {}).made()
        return state if state[self.world.time.index] else self._scene(state).as_start()

    def evaluate(self, expr: Expr, state: State, repetitions: int = 1) -> Value:
        """Numbers may come as a `range` that is too long to list."""
        value: Value = evaluate(expr, self._scene(state, repetitions), {})
        return value

    def moves(self, state: State) -> list[Move]:
        """The outcomes of a chance that is due, else the legal moves. Endings are ignored."""
        scene = self._scene(state)
        return list(scene.weights() or scene.moves())

    def chances(self, state: State) -> dict[Move, float]:
        """Each outcome's probability; none if no chance is due. Endings are ignored."""
        weights = self._scene(state).weights()
        total = sum(weights.values())
        return {outcome: weight / total for outcome, weight in weights.items()}

    def play(self, state: State, move: Move) -> State:
        return self._scene(state).successor(move)

    def outcome(self, state: State, repetitions: int = 1) -> Outcome:
        return outcome_of(self._scene(state, repetitions))

    def actor(self, state: State, repetitions: int = 1) -> int | None:
        """A player or `CHANCE`; None once play has ended."""
        return actor_of(self._scene(state, repetitions))

    def payoffs(self, state: State, repetitions: int = 1) -> tuple[float, ...] | None:
        """None while play goes on."""
        return payoffs_of(self._scene(state, repetitions))

    def standing(self, state: State, player: int, repetitions: int = 1) -> float:
        """The player's `maximize` goals as they stand; 0 in a world without."""
        payoff = self.world.payoff
        return float(value_for(player, payoff, self._scene(state, repetitions))) if payoff else 0.0

    def seen_by(self, state: State, player: int, repetitions: int = 1) -> SeenState:
        return knowledge.seen_by(player, self._scene(state, repetitions))

    def is_told(self, state: State, move: Move, player: int) -> bool:
        return knowledge.is_told(player, self._scene(state), move)

    def observe(
        self,
        player: int,
        state: State,
        before: State | None = None,
        move: Move | None = None,
        repetitions: int = 1,
    ) -> Observation:
        """What a player learns as `move` leads from `before` to `state`, or at the start."""
        scene = self._scene(state, repetitions)
        step = (scene.at(before), move) if before and move else None
        return knowledge.observe(player, scene, step)

    def reason_against(self, state: State, text: str) -> str | None:
        """Why the move that a text spells is not legal; None if it spells none, or is legal."""
        return reason_against(text, self._scene(state))

    def cost(self, state: State, move: Move) -> float:
        if move.action.cost is None:
            return 1.0
        cost: float = self._of_move(move.action.cost, state, move)
        if cost < 0:
            raise failure(
                move.action.cost.span,
                f"`{move}` has a negative cost, {cost:g}",
                "a cost is 0 or more; add a constant, or forbid such moves with `if`",
            )
        return cost

    def is_urgent(self, state: State, move: Move) -> bool:
        urgent = move.action.urgent
        return urgent is not None and bool(self._of_move(urgent, state, move))

    def _of_move(self, expr: Expr, state: State, move: Move) -> Any:
        scene = self._scene(state).considering(move)
        return evaluate(expr, scene, scene.scope_of(move))

    def measures(self, state: State, player: int) -> dict[int, float]:
        """The unweighted value of each goal heuristic, by the heuristic's index."""
        scene = self._scene(state)
        return {
            measure.heuristic.index: float(
                evaluate(measure.value, scene, {measure.subject: player})
            )
            for measure in self.world.measures
        }

    def move_measures(self, state: State, move: Move) -> dict[int, float]:
        return {
            measure.heuristic.index: float(self._of_move(measure.value, state, move))
            for measure in move.action.utilities
        }

    def score(self, state: State, player: int) -> float:
        return self._weigh(self.measures(state, player))

    def utility(self, state: State, move: Move) -> float:
        return self._weigh(self.move_measures(state, move))

    def _weigh(self, values: Mapping[int, float]) -> float:
        total = 0.0
        for index, value in values.items():
            heuristic = self.world.heuristics[index]
            points = heuristic.sign * heuristic.weight * value
            total = within_limits(total + points, heuristic.span)
        return total

    def draw(self, state: State) -> list[list[Symbol | None]]:
        """Each square's symbol, top row first. A world with no grid has no rows."""
        grid, scene = self.world.grid, self._scene(state)
        if grid is None:
            return []
        return [[symbol_at(cell, scene) for cell in row] for row in grid.rows_from_top()]
