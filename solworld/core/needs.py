"""What a search or a command needs of a world, and the refusal when a world is otherwise."""

from collections.abc import Iterator

from attrs import evolve, frozen

from solworld.dsl.hints import counted, fail
from solworld.dsl.model.world import World

# For each trait: how to name a world that has it, and one that has not.
_WORDS = {
    "is_puzzle": ("puzzles", "is a puzzle", "games", "is a game"),
    "chance": ("worlds with chance", "has chance", "worlds without chance", "has none"),
    "secrets": ("worlds with secrets", "has secrets", "worlds without secrets", "has none"),
    "payoffs": ("worlds with payoffs", "has payoffs", "worlds that are won or lost", "has none"),
    "zero_sum": ("zero-sum games", "is one", "games that are not zero-sum", "may not be one"),
}


@frozen
class Needs:
    """Each trait is True if it is needed, False if it cannot be handled, and None if either does.

    >>> Needs("`alphabeta`", chance=False, hint="use `expectimax`").require(pig)
    InputError: `alphabeta` is for worlds without chance, and this world has chance
    """

    name: str  # as a message starts
    is_puzzle: bool | None = None
    chance: bool | None = None
    secrets: bool | None = None
    payoffs: bool | None = None
    zero_sum: bool | None = None
    fewest_players: int = 1
    most_players: int | None = None
    hint: str | None = None  # by default, what does suit the world

    def are_met_by(self, world: World) -> bool:
        return next(self._unmet(world), None) is None

    def require(self, world: World) -> None:
        for wanted, found in self._unmet(world):
            message = f"{self.name} is for {wanted}, and this world {found}"
            fail(message, None, self.hint or _what_suits(world))

    def _unmet(self, world: World) -> Iterator[tuple[str, str]]:
        traits = world.traits
        for trait, (having, has, lacking, lacks) in _WORDS.items():
            wanted = getattr(self, trait)
            if wanted is not None and wanted != getattr(traits, trait):
                yield (having, lacks) if wanted else (lacking, has)
        if traits.players < self.fewest_players:
            yield f"{self.fewest_players} players or more", f"has {traits.players}"
        if self.most_players is not None and traits.players > self.most_players:
            yield f"at most {counted(self.most_players, 'player')}", f"has {traits.players}"


def refuse_arguments(world: World, needs: Needs, **given: object) -> None:
    """An argument that would be ignored is an error. Each has these needs, under its own name."""
    for name, value in given.items():
        if value is not None:
            evolve(needs, name=f"`{name}`", hint="leave it out").require(world)


def _what_suits(world: World) -> str:
    traits = world.traits
    if traits.is_puzzle:
        return "use `solworld solve`"
    if traits.secrets:
        return "the agents `auto`, `mcts` and `equilibrium` play with secrets"
    if traits.chance:
        return "the agents `auto`, `expectimax` and `mcts` play with chance"
    return "the agent `auto` plays any game"
