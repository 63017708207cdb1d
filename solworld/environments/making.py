"""The ways to an environment. Each imports its libraries when it is called."""

from typing import TYPE_CHECKING

from solworld.core.position import Position
from solworld.support import extras

if TYPE_CHECKING:
    from solworld.agents.table import AgentLike
    from solworld.environments.batches import BatchEnv
    from solworld.environments.encodings import Encoding
    from solworld.environments.gymnasium_envs import GymnasiumEnv
    from solworld.environments.openspiel_games import Game
    from solworld.environments.pettingzoo_envs import PettingZooEnv

MAX_MOVES = 1000


def encoding(position: Position) -> "Encoding":
    """How this world's positions and moves become arrays, as in every environment.

    >>> solworld.encoding(solworld.load("tictactoe")).actions[4]
    'place B2'
    """
    extras.require("rl", "numpy")
    from solworld.environments.encodings import Encoding

    return Encoding(position)


def batch_env(
    position: Position, size: int, seed: int | None = None, *, max_moves: int = MAX_MOVES
) -> "BatchEnv":
    """`size` plays from this position, stepped together. A finished play starts again.

    >>> env = solworld.batch_env(solworld.load("connect4"), 1000)
    >>> observations, masks, players, rewards, done = env.reset()
    >>> env.step(masks.argmax(axis=1)).masks.shape
    (1000, 7)
    """
    extras.require("rl", "numpy")
    from solworld.environments.batches import BatchEnv

    return BatchEnv(position, size, seed, max_moves)


def pettingzoo_env(
    position: Position,
    *,
    render_mode: str | None = None,
    max_moves: int = MAX_MOVES,
    illegal_reward: float = -1.0,
) -> "PettingZooEnv":
    """A PettingZoo `AECEnv` with action masks, whose agents are the players.

    >>> solworld.pettingzoo_env(solworld.load("tictactoe")).possible_agents
    ['X', 'O']
    """
    extras.require("rl", "numpy", "gymnasium", "pettingzoo")
    from solworld.environments.episodes import Episode
    from solworld.environments.pettingzoo_envs import PettingZooEnv

    return PettingZooEnv(Episode(position, max_moves, illegal_reward), render_mode)


def gymnasium_env(
    position: Position,
    opponent: "AgentLike" = "random",
    *,
    player: str | None = None,
    render_mode: str | None = None,
    max_moves: int = MAX_MOVES,
    illegal_reward: float = -1.0,
) -> "GymnasiumEnv":
    """A Gymnasium `Env` for `player`, by default the one whose turn it is.

    `opponent` takes every other seat.

    >>> env = solworld.gymnasium_env(solworld.load("tictactoe"), player="O")
    >>> observation, info = env.reset(seed=1)
    >>> int(env.action_masks().sum())
    8
    """
    extras.require("rl", "numpy", "gymnasium")
    from solworld.environments.episodes import Episode
    from solworld.environments.gymnasium_envs import GymnasiumEnv

    return GymnasiumEnv(Episode(position, max_moves, illegal_reward), opponent, player, render_mode)


def openspiel_game(position: Position, *, max_moves: int = MAX_MOVES) -> "Game":
    """A `pyspiel.Game`. A play ends after `max_moves`, which here counts outcomes too.

    >>> solworld.openspiel_game(solworld.load("kuhn")).new_initial_state().legal_actions()
    [0, 1, 2]
    """
    extras.require("openspiel", "numpy", "pyspiel")
    from solworld.environments.openspiel_games import Game

    return Game(position, max_moves)
