"""Micro-worlds written as sentences, searched by native code.

Only the names in `__all__` are public. Each is imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from solworld.agents.table import agent as agent
    from solworld.agents.turns import play as play
    from solworld.auditing import audit as audit
    from solworld.counting import Count as Count
    from solworld.counting import count as count
    from solworld.dsl.diagnostics import InputError as InputError
    from solworld.dsl.diagnostics import PlayError as PlayError
    from solworld.dsl.diagnostics import SolError as SolError
    from solworld.games.auditing import GameAudit as GameAudit
    from solworld.games.explaining import Best as Best
    from solworld.games.explaining import best as best
    from solworld.games.solving import GameSolution as GameSolution
    from solworld.games.trees import Tree as Tree
    from solworld.games.trees import tree as tree
    from solworld.lab.ablation import Ablation as Ablation
    from solworld.lab.ablation import ablate as ablate
    from solworld.lab.matches import Match as Match
    from solworld.lab.matches import match as match
    from solworld.lab.tuning import Tuning as Tuning
    from solworld.lab.tuning import tune as tune
    from solworld.loading import load as load
    from solworld.position import Position as Position
    from solworld.puzzles.auditing import PuzzleAudit as PuzzleAudit
    from solworld.puzzles.plans import Plan as Plan
    from solworld.solving import solve as solve

_HOMES = {
    "Ablation": "lab.ablation",
    "Best": "games.explaining",
    "Count": "counting",
    "GameAudit": "games.auditing",
    "GameSolution": "games.solving",
    "InputError": "dsl.diagnostics",
    "Match": "lab.matches",
    "Plan": "puzzles.plans",
    "PlayError": "dsl.diagnostics",
    "Position": "position",
    "PuzzleAudit": "puzzles.auditing",
    "SolError": "dsl.diagnostics",
    "Tree": "games.trees",
    "Tuning": "lab.tuning",
    "ablate": "lab.ablation",
    "agent": "agents.table",
    "audit": "auditing",
    "best": "games.explaining",
    "count": "counting",
    "load": "loading",
    "match": "lab.matches",
    "play": "agents.turns",
    "solve": "solving",
    "tree": "games.trees",
    "tune": "lab.tuning",
}

__all__ = sorted(_HOMES)

if not TYPE_CHECKING:  # or type checkers would accept any name

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'solworld' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"solworld.{_HOMES[name]}"), name)
        return value

    def __dir__():
        return [*__all__, "__version__"]
