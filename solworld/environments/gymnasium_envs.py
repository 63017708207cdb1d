"""One seat of a world as a Gymnasium environment, with an agent in the others."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from solworld.agents.base import Agent
from solworld.agents.table import AgentLike, make_agent
from solworld.core.position import Position, inside, player_named
from solworld.environments.encodings import Observations
from solworld.environments.episodes import (
    RENDER_MODES,
    Episode,
    checked_render_mode,
    refuse_endless_starts,
    rendered,
)
from solworld.interpreter.search.stepping.kernels.batch import MOST_STARTS


class GymnasiumEnv(gymnasium.Env[Observations, Any]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}

    def __init__(
        self, episode: Episode, opponent: AgentLike, player: str | None, render_mode: str | None
    ) -> None:
        self._episode, self.encoding = episode, episode.encoding
        players = episode.start.players
        self._seat = player_named(episode.start.turn if player is None else player, players)
        self.player = players[self._seat]
        self.render_mode = checked_render_mode(render_mode)
        size = self.encoding.observation_size
        self.observation_space = spaces.Box(self.encoding.lowest, 1.0, (size,), np.float32)
        self.action_space = spaces.Discrete(self.encoding.action_count)
        self._opponent = opponent
        self._agents: dict[int, Agent] = {}
        for seat in set(range(len(players))) - {self._seat}:
            if needs := self._agent_in(seat).needs:
                needs.require(inside(episode.start).world)

    @property
    def position(self) -> Position:
        """The play so far, secrets included."""
        return self._episode.position

    def action_masks(self) -> NDArray[np.bool_]:
        return self.encoding.mask(self.position) & (not self._episode.is_over)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None:
            self.close()  # what an opponent remembers could change its moves
        self._episode.random.seed(int(self.np_random.integers(1 << 63)))
        for _ in range(MOST_STARTS):
            self._episode.begin()
            self._let_the_others_play()
            if not self._episode.is_over:
                break
        else:
            refuse_endless_starts()
        return self._observation(), self._info()

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        episode, reward = self._episode, 0.0
        if not episode.is_over:
            reward = episode.act(action)[self._seat] + self._let_the_others_play()
        return self._observation(), reward, episode.terminated, episode.truncated, self._info()

    def _let_the_others_play(self) -> float:
        episode, reward = self._episode, 0.0
        while not episode.is_over and (node := inside(episode.position)).turn != self._seat:
            agent = self._agent_in(node.turn)
            agent.random.seed(episode.random.getrandbits(63))  # so a copy goes on as this one does
            reward += episode.make(node.read_move(agent(episode.position)))[self._seat]
        return reward

    def _agent_in(self, seat: int) -> Agent:
        if seat not in self._agents:
            self._agents[seat] = make_agent(self._opponent, seat)
        return self._agents[seat]

    def _observation(self) -> Observations:
        if self.render_mode == "human":
            self.render()
        return self.encoding.observe(self.position, self.player)

    def _info(self) -> dict[str, Any]:
        mask = self.action_masks().view(np.int8)
        return {"action_mask": mask, "illegal_action": self._episode.is_forfeited}

    def render(self) -> Any:
        """What the player sees."""
        position = self.position
        hides = inside(position).world.traits.secrets
        return rendered(str(position.view(self.player) if hides else position), self.render_mode)

    def close(self) -> None:
        for agent in self._agents.values():
            if agent is not self._opponent:
                agent.close()
        self._agents.clear()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_agents": {}}
