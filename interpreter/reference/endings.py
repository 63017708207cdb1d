"""Whether play has ended, who has won, and what each player gains."""

from typing import Any

from solworld.dsl.model.expressions import Define
from solworld.interpreter.reference.expressions import evaluate
from solworld.interpreter.reference.scene import Scene
from solworld.interpreter.values import CHANCE, Outcome


def value_for(player: int, define: Define, scene: Scene) -> Any:
    return evaluate(define.body, scene, {define.subject: player} if define.subject else {})


def outcome_of(scene: Scene) -> Outcome:
    if "outcome" not in scene.known:
        scene.known["outcome"] = None if scene.pending else _test_endings(scene)
    outcome: Outcome = scene.known["outcome"]
    return outcome


def _test_endings(scene: Scene) -> Outcome:
    world, players = scene.world, range(scene.world.players.size)
    winners = {p for p in players for goal in world.goals if value_for(p, goal, scene)}
    if winners:
        return () if len(winners) == len(players) > 1 else tuple(sorted(winners))
    draws = [evaluate(draw, scene, {}) for draw in world.draws]
    if any(draws):
        return ()
    ends = [evaluate(end, scene, {}) for end in world.ends]
    if not any(ends) and (scene.weights() or scene.moves()):
        return None
    measures = [world.payoff] if world.payoff else world.rankings
    ranks = [[value_for(player, measure, scene) for measure in measures] for player in players]
    best = tuple(player for player in players if ranks[player] == max(ranks))
    return () if len(best) == len(players) else best


def actor_of(scene: Scene) -> int | None:
    if outcome_of(scene) is not None:
        return None
    return CHANCE if scene.weights() else scene.turn


def payoffs_of(scene: Scene) -> tuple[float, ...] | None:
    winners, world = outcome_of(scene), scene.world
    if winners is None:
        return None
    players = range(world.players.size)
    if world.payoff:
        return tuple(value_for(player, world.payoff, scene) for player in players)
    return tuple(1.0 if player in winners else -1.0 if winners else 0.0 for player in players)
