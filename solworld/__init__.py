"""Micro-worlds written as sentences, searched by native code.

Only the names in `__all__` are public. Each is imported on first use.
"""

from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from solworld.agents.table import agent as agent
    from solworld.agents.turns import play as play
    from solworld.analysis.auditing import audit as audit
    from solworld.analysis.counting import Count as Count
    from solworld.analysis.counting import count as count
    from solworld.analysis.drawing import draw as draw
    from solworld.analysis.games.auditing import GameAudit as GameAudit
    from solworld.analysis.games.explaining import Best as Best
    from solworld.analysis.games.explaining import best as best
    from solworld.analysis.games.solving import GameSolution as GameSolution
    from solworld.analysis.games.trees import Tree as Tree
    from solworld.analysis.games.trees import tree as tree
    from solworld.analysis.puzzles.auditing import PuzzleAudit as PuzzleAudit
    from solworld.analysis.puzzles.plans import Plan as Plan
    from solworld.analysis.secrets.solving import SecretSolution as SecretSolution
    from solworld.analysis.solving import solve as solve
    from solworld.core.position import Position as Position
    from solworld.core.position import View as View
    from solworld.dsl.diagnostics import InputError as InputError
    from solworld.dsl.diagnostics import PlayError as PlayError
    from solworld.dsl.diagnostics import SolError as SolError
    from solworld.environments.making import batch_env as batch_env
    from solworld.environments.making import encoding as encoding
    from solworld.environments.making import gymnasium_env as gymnasium_env
    from solworld.environments.making import openspiel_game as openspiel_game
    from solworld.environments.making import pettingzoo_env as pettingzoo_env
    from solworld.exporting.exporting import export as export
    from solworld.formats.loading import load as load
    from solworld.lab.ablation import Ablation as Ablation
    from solworld.lab.ablation import ablate as ablate
    from solworld.lab.learning.learner import Learning as Learning
    from solworld.lab.learning.learner import learn as learn
    from solworld.lab.matches import Match as Match
    from solworld.lab.matches import match as match
    from solworld.lab.playtesting.playtests import Playtest as Playtest
    from solworld.lab.playtesting.playtests import playtest as playtest
    from solworld.lab.tuning import Tuning as Tuning
    from solworld.lab.tuning import tune as tune

__all__ = [
    "Ablation",
    "Best",
    "Count",
    "GameAudit",
    "GameSolution",
    "InputError",
    "Learning",
    "Match",
    "Plan",
    "PlayError",
    "Playtest",
    "Position",
    "PuzzleAudit",
    "SecretSolution",
    "SolError",
    "Tree",
    "Tuning",
    "View",
    "ablate",
    "agent",
    "audit",
    "batch_env",
    "batch_env",
    "best",
    "count",
    "draw",
    "encoding",
    "export",
    "gymnasium_env",
    "gymnasium_env",
    "learn",
    "load",
    "match",
    "openspiel_game",
    "openspiel_game",
    "pettingzoo_env",
    "pettingzoo_env",
    "play",
    "playtest",
    "solve",
    "tree",
    "tune",
]

if not TYPE_CHECKING:  # or type checkers would accept any name

    def __getattr__(name):
        match name:
            case "Ablation":
                from solworld.lab.ablation import Ablation as value
            case "Best":
                from solworld.analysis.games.explaining import Best as value
            case "Count":
                from solworld.analysis.counting import Count as value
            case "GameAudit":
                from solworld.analysis.games.auditing import GameAudit as value
            case "GameSolution":
                from solworld.analysis.games.solving import GameSolution as value
            case "InputError":
                from solworld.dsl.diagnostics import InputError as value
            case "Learning":
                from solworld.lab.learning.learner import Learning as value
            case "Match":
                from solworld.lab.matches import Match as value
            case "Plan":
                from solworld.analysis.puzzles.plans import Plan as value
            case "PlayError":
                from solworld.dsl.diagnostics import PlayError as value
            case "Playtest":
                from solworld.lab.playtesting.playtests import Playtest as value
            case "Position":
                from solworld.core.position import Position as value
            case "PuzzleAudit":
                from solworld.analysis.puzzles.auditing import PuzzleAudit as value
            case "SecretSolution":
                from solworld.analysis.secrets.solving import SecretSolution as value
            case "SolError":
                from solworld.dsl.diagnostics import SolError as value
            case "Tree":
                from solworld.analysis.games.trees import Tree as value
            case "Tuning":
                from solworld.lab.tuning import Tuning as value
            case "View":
                from solworld.core.position import View as value
            case "ablate":
                from solworld.lab.ablation import ablate as value
            case "agent":
                from solworld.agents.table import agent as value
            case "audit":
                from solworld.analysis.auditing import audit as value
            case "batch_env":
                from solworld.environments.making import batch_env as value
            case "batch_env":
                from solworld.environments.making import batch_env as value
            case "best":
                from solworld.analysis.games.explaining import best as value
            case "count":
                from solworld.analysis.counting import count as value
            case "draw":
                from solworld.analysis.drawing import draw as value
            case "export":
                from solworld.exporting.exporting import export as value
            case "gymnasium_env":
                from solworld.environments.making import gymnasium_env as value
            case "encoding":
                from solworld.environments.making import encoding as value
            case "gymnasium_env":
                from solworld.environments.making import gymnasium_env as value
            case "learn":
                from solworld.lab.learning.learner import learn as value
            case "load":
                from solworld.formats.loading import load as value
            case "match":
                from solworld.lab.matches import match as value
            case "openspiel_game":
                from solworld.environments.making import openspiel_game as value
            case "pettingzoo_env":
                from solworld.environments.making import pettingzoo_env as value
            case "openspiel_game":
                from solworld.environments.making import openspiel_game as value
            case "pettingzoo_env":
                from solworld.environments.making import pettingzoo_env as value
            case "play":
                from solworld.agents.turns import play as value
            case "playtest":
                from solworld.lab.playtesting.playtests import playtest as value
            case "solve":
                from solworld.analysis.solving import solve as value
            case "tree":
                from solworld.analysis.games.trees import tree as value
            case "tune":
                from solworld.lab.tuning import tune as value
            case _:
                raise AttributeError(f"module 'solworld' has no attribute {name!r}")
        globals()[name] = value
        return value

    def __dir__():
        return [*__all__, "__version__"]
