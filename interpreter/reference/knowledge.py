"""What each step tells each player. A player knows the series of these, and nothing else."""

from typing import Any

from solworld.dsl.model.world import Chance
from solworld.interpreter.reference.endings import actor_of, outcome_of
from solworld.interpreter.reference.expressions import evaluate
from solworld.interpreter.reference.scene import Scene
from solworld.interpreter.values import CHANCE, HIDDEN, Move, Observation, SeenState


def seen_by(player: int, scene: Scene) -> SeenState:
    """When play has ended, everything is shown."""
    world, entries = scene.world, list[Any](scene.state)
    if not world.traits.secrets:
        return scene.state
    for kept_by_engines in filter(None, (world.pending, world.streak)):
        entries[kept_by_engines.index] = 0
    for secret in world.secrets if outcome_of(scene) is None else ():
        index, viewers = secret.state.index, secret.seen_by
        if secret.subject:
            entries[index] = tuple(
                value if player in evaluate(viewers, scene, {secret.subject: subject}) else HIDDEN
                for subject, value in enumerate(entries[index])
            )
        elif player not in evaluate(viewers, scene, {}):
            entries[index] = HIDDEN
    return tuple(entries)


def is_told(player: int, before: Scene, move: Move) -> bool:
    action = move.action
    if action.seen_by is None or (player == before.turn and not isinstance(action, Chance)):
        return True
    return player in evaluate(action.seen_by, before, before.scope_of(move))


def observe(player: int, scene: Scene, step: tuple[Scene, Move] | None) -> Observation:
    """`step` is the world before this one and the move made there; None at the start."""
    mover, told, words = None, False, tuple[str, ...]()
    if step:
        before, move = step
        mover = CHANCE if isinstance(move.action, Chance) else before.turn
        told = is_told(player, before, move)
        words = move.words if told else move.words[:1] if mover == CHANCE else ()
    actor = actor_of(scene)
    moves = tuple(map(str, scene.moves())) if actor == player else ()
    return Observation(mover, told, words, seen_by(player, scene), actor, moves, outcome_of(scene))
