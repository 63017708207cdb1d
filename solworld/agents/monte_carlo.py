"""The agent `mcts`."""

from solworld.agents.base import Agent, Thought
from solworld.core.node import Node
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.results import Choice
from solworld.interpreter.search.sampling.mcts import MonteCarlo


class MonteCarloAgent(Agent):
    def think(self, node: Node, budget: Budget) -> Thought:
        def thought(choice: Choice) -> Thought:
            line = node.machine.spell_line(node.packed, choice.line)
            found = choice.depth, choice.score, choice.result, choice.plies, choice.nodes
            return Thought(line[0], *found, line, choice.seconds)

        report = self.setup.progress
        with node.locating_faults():
            choice = MonteCarlo(node.machine).search(
                node.packed,
                node.history,
                budget,
                seed=self.random.getrandbits(64),
                progress=report and (lambda choice: report(thought(choice))),
            )
        return thought(choice)
