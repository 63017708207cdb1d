"""A page's place at a play with secrets: whose view it is sent, and what its tokens stand for."""

import secrets
from collections.abc import Sequence

from solworld.dsl.hints import fail

_MOST_TABLES = 100


class OpenTable:
    """With no secrets, the page has the moves themselves."""

    name: str | None = None
    viewer: int | None = None  # None sees everything

    def __init__(self, seed: int | None) -> None:
        self.seed = secrets.randbits(62) if seed is None else seed

    def seal(self, before: Sequence[str], moves: Sequence[str]) -> list[str]:
        """The steps that stand for `moves`, made after the steps `before`."""
        return list(moves)

    def unseal(self, steps: Sequence[str]) -> list[str]:
        return list(steps)

    def opening(self, moves: Sequence[str]) -> list[str]:
        return list(moves)


class SecretTable(OpenTable):
    """A token is random, so that not even two equal moves are seen to be equal."""

    def __init__(self, seed: int | None) -> None:
        super().__init__(seed)
        self.name = secrets.token_hex(12)
        self._meanings: dict[str, tuple[str | None, str]] = {}  # the token before, and the move
        self._openings: dict[tuple[str, ...], list[str]] = {}

    def seal(self, before: Sequence[str], moves: Sequence[str]) -> list[str]:
        tokens = [secrets.token_hex(8) for _ in moves]
        earlier = [before[-1] if before else None, *tokens]
        self._meanings.update(zip(tokens, zip(earlier, moves, strict=False), strict=True))
        return tokens

    def unseal(self, steps: Sequence[str]) -> list[str]:
        """A token counts only in its own place: elsewhere, its being legal would tell something."""
        moves = []
        for earlier, token in zip([None, *steps], steps, strict=False):
            if token not in self._meanings or self._meanings[token][0] != earlier:
                fail("the studio does not know this play", None, "press New game or Restart")
            moves.append(self._meanings[token][1])
        return moves

    def opening(self, moves: Sequence[str]) -> list[str]:
        if tuple(moves) not in self._openings:
            self._openings[tuple(moves)] = self.seal([], moves)
        return self._openings[tuple(moves)]


class Tables:
    def __init__(self, seed: int | None) -> None:
        """With no `seed`, each secret table has luck of its own."""
        self._seed = seed
        self.open = OpenTable(seed)
        self._secret: dict[str | None, SecretTable] = {}

    def find(self, name: str | None) -> SecretTable | None:
        return self._secret.get(name)

    def add(self) -> SecretTable:
        table = SecretTable(self._seed)
        self._secret = dict([*self._secret.items(), (table.name, table)][-_MOST_TABLES:])
        return table
