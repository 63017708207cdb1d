"""A world as PettingZoo's agent-environment cycle."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from solworld.core.position import Position, inside
from solworld.environments.episodes import (
    RENDER_MODES,
    Episode,
    checked_render_mode,
    refuse_before_reset,
    rendered,
    whole_number,
)


class PettingZooEnv(AECEnv):  # type: ignore[misc]
    """The agents are the players, by name."""

    def __init__(self, episode: Episode, render_mode: str | None) -> None:
        super().__init__()
        self._episode, self.encoding = episode, episode.encoding
        self.render_mode = checked_render_mode(render_mode)
        name = inside(episode.start).rules.name
        self.metadata = {"name": name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = list(episode.start.players)
        self.agents: list[str] = []
        lowest, size = self.encoding.lowest, self.encoding.observation_size
        count = self.encoding.action_count
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(lowest, 1.0, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def position(self) -> Position:
        """The play so far, secrets included."""
        return self._episode.position

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._episode.random.seed(whole_number("seed", seed, 0))
        self._episode.begin()
        self.agents = agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._skip_agent_selection = None
        self._pass_the_turn()

    def observe(self, agent: str) -> dict[str, Any]:
        position = self.position
        if agent == self.agent_selection and not self._episode.is_over:
            mask = self.encoding.mask(position).view(np.int8)
        else:
            mask = np.zeros(self.encoding.action_count, np.int8)
        return {"observation": self.encoding.observe(position, agent), "action_mask": mask}

    def step(self, action: Any) -> None:
        if not self.agents:
            refuse_before_reset()
        episode, agent = self._episode, self.agent_selection
        if episode.is_over:
            self._was_dead_step(action)
            return
        self.rewards = dict(zip(self.agents, episode.act(action), strict=True))
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        if episode.is_over:
            self.terminations = dict.fromkeys(self.agents, episode.terminated)
            self.truncations = dict.fromkeys(self.agents, episode.truncated)
            if episode.is_forfeited:
                self.infos[agent] = {"illegal_action": True}
        self._pass_the_turn()

    def _pass_the_turn(self) -> None:
        self.agent_selection: str = self.position.turn
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode is None:
            gymnasium.logger.warn("`render` draws nothing unless a `render_mode` was given")
        return rendered(self.position.picture, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
