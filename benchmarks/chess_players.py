"""Chess players for strength.py. Each is shown python-chess's board, and answers with a move."""

import subprocess
from abc import ABC, abstractmethod

import chess
import chess.engine

import solworld
from solworld.agents.table import make_agent
from solworld.core.position import Position, inside
from solworld.formats.chess.boards import at_fen
from solworld.formats.chess.notation import from_uci, uci_of
from solworld.interpreter.search.budget import Budget

_PAWN = 1000  # in the scores of chess.sol
_MATE = 1000  # in pawns


class Player(ABC):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.lead = 0.0  # its own, in pawns, as it saw it at its last move; 0 if it does not say

    @abstractmethod
    def new_game(self, board: chess.Board) -> None:
        """Forgets the last game. It is not timed."""

    @abstractmethod
    def move(self, board: chess.Board) -> str | None:
        """In UCI's spelling."""

    def took(self, seconds: float) -> None:  # noqa: B027
        """Hears how long its move took."""

    def close(self) -> None:  # noqa: B027
        pass


class Solworld(Player):
    def __init__(self, seconds: float, world: str, agent: str) -> None:
        super().__init__(seconds)
        self._spec = agent
        self._start = solworld.load(world)
        make_agent(agent).choose(self._start, Budget(nodes=1, seconds=1))  # tunes the search

    def new_game(self, board: chess.Board) -> None:
        self._agent = make_agent(self._spec)
        self._node = at_fen(inside(self._start), board.root().fen())
        self._seen = 0

    def move(self, board: chess.Board) -> str | None:
        for played in board.move_stack[self._seen :]:
            move = from_uci(self._node, played.uci())
            if move is None:
                raise RuntimeError(f"the world refuses {played} on the way to {board.fen()}")
            self._node = self._node.child(move)
        self._seen = len(board.move_stack)
        thought = self._agent.choose(Position(self._node), Budget(seconds=self.seconds))
        ended = {"win": _MATE, "loss": -_MATE}.get(thought.result or "", 0)
        self.lead = ended if thought.score is None else thought.score / _PAWN
        return uci_of(self._node, self._node.read_move(thought.move))


class Stockfish(Player):
    def __init__(self, seconds: float, command: str, elo: int) -> None:
        super().__init__(seconds)
        self._engine = chess.engine.SimpleEngine.popen_uci(command)
        self._engine.configure({"Threads": 1, "UCI_LimitStrength": True, "UCI_Elo": elo})

    def new_game(self, board: chess.Board) -> None:
        self._engine.configure({"Clear Hash": None})
        self._engine.ping()

    def move(self, board: chess.Board) -> str | None:
        # Held back, it reports four lines, and `play` would give the worst one's score.
        with self._engine.analysis(board, chess.engine.Limit(time=self.seconds)) as analysis:
            move = analysis.wait().move
            score = analysis.info.get("score")
        self.lead = score.relative.score(mate_score=100 * _MATE) / 100 if score else 0.0
        return move.uci() if move else None

    def close(self) -> None:
        self._engine.close()


class FairyMax(Player):
    """It reads `st` in whole seconds, so it is shown a game clock instead, set anew each move.

    It plans to spend about a 42nd of that clock. Whatever it has spent too little or too much so
    far is added to the next moves' shares, which holds its mean time to `seconds`.
    """

    _SHARES = 42
    _REPAYING_MOVES = 10

    def __init__(self, seconds: float, command: str) -> None:
        super().__init__(seconds)
        pipe = subprocess.PIPE
        self._process = subprocess.Popen([command], stdin=pipe, stdout=pipe, text=True)
        self._owed = 0.0
        self._ask("xboard", "protover 2", "memory 64")

    def _ask(self, *commands: str) -> list[str]:
        """Gives all that the engine says in answer."""
        assert self._process.stdin and self._process.stdout
        print(*commands, "ping 1", sep="\n", file=self._process.stdin, flush=True)
        answer = []
        for line in self._process.stdout:
            if line.startswith("pong"):
                return answer
            if line.startswith(("Illegal", "Error")):
                raise RuntimeError(f"Fairy-Max says: {line.strip()}")
            answer.append(line.strip())
        raise RuntimeError("Fairy-Max has stopped")

    def new_game(self, board: chess.Board) -> None:
        self._ask("level 0 1 0", "new", "force")
        self._seen = 0

    def move(self, board: chess.Board) -> str | None:
        share = self.seconds + self._owed / self._REPAYING_MOVES
        share = min(max(share, self.seconds / 2), 3 * self.seconds)
        played = [move.uci() for move in board.move_stack[self._seen :]]
        self._seen = len(board.move_stack) + 1
        answer = self._ask("force", *played, f"time {round(100 * self._SHARES * share)}", "go")
        return next((line.split()[1] for line in answer if line.startswith("move ")), None)

    def took(self, seconds: float) -> None:
        self._owed += self.seconds - seconds

    def close(self) -> None:
        self._process.communicate("quit\n")
