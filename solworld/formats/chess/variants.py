"""Tells a variant from a world that only plays plain chess differently."""

from collections.abc import Hashable
from functools import cache, lru_cache

from solworld.dsl import cache as disk_cache
from solworld.dsl.loading import load_world, shipped_worlds
from solworld.dsl.model.expressions import Call, Define, Fact
from solworld.dsl.model.walking import Node, walk
from solworld.dsl.model.world import World


@lru_cache(maxsize=4)
def is_plain_chess(world: World) -> bool:
    """Whether its actions and endings are worded as in `chess.sol`. Its start may differ."""
    return _wording(world) == _plain_wording()


@cache
def _plain_wording() -> set[Hashable]:
    return _wording(load_world(shipped_worlds()["chess"], cache=disk_cache).world)


def _wording(world: World) -> set[Hashable]:
    """The text of every expression and effect that the rules reach, and the kinds' sizes."""
    pending: list[Node] = [*world.draws, *world.ends, *(goal.body for goal in world.goals)]
    pending += [secret.seen_by for secret in world.secrets]
    for action in (*world.actions, *world.chances):
        pending += [*action.conditions, action.effect]
        pending += [part for p in action.parameters for part in (p.source, p.guard) if part]
    texts: set[Hashable] = {(k.name, k.size) for k in world.kinds if k.name in ("Square", "Man")}
    entered: set[Define | Fact] = set()
    while pending:
        for node in walk(pending.pop()):
            texts.add(" ".join(node.span.text.split()))
            if isinstance(node, Call) and (callee := node.callee) not in entered:
                entered.add(callee)
                if isinstance(callee, Define):
                    pending.append(callee.body)
                else:
                    pending += callee.rows.values()
                    texts |= {(callee.name, key, row.span.text) for key, row in callee.rows.items()}
    return texts
