"""Micro-worlds written as sentences, searched by native code.

Only the names in `__all__` are public. Each is imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from solworld.agents.table import agent as agent
    from solworld.agents.turns import play as play
    from solworld.analysis.auditing import audit as audit
    from solworld.analysis.counting import Count as Count
    from solworld.analysis.counting import count as count
    from solworld.analysis.games.auditing import GameAudit as GameAudit
    from solworld.analysis.games.explaining import Best as Best
    from solworld.analysis.games.explaining import best as best
    from solworld.analysis.games.solving import GameSolution as GameSolution
    from solworld.analysis.games.trees import Tree as Tree
    from solworld.analysis.games.trees import tree as tree
    from solworld.analysis.puzzles.auditing import PuzzleAudit as PuzzleAudit
    from solworld.analysis.puzzles.plans import Plan as Plan
    from solworld.analysis.solving import solve as solve
    from solworld.core.position import Position as Position
    from solworld.dsl.diagnostics import InputError as InputError
    from solworld.dsl.diagnostics import PlayError as PlayError
    from solworld.dsl.diagnostics import SolError as SolError
    from solworld.formats.loading import load as load
    from solworld.lab.ablation import Ablation as Ablation
    from solworld.lab.ablation import ablate as ablate
    from solworld.lab.matches import Match as Match
    from solworld.lab.matches import match as match
    from solworld.lab.tuning import Tuning as Tuning
    from solworld.lab.tuning import tune as tune

_HOMES = {
    "Ablation": "lab.ablation",
    "Best": "analysis.games.explaining",
    "Count": "analysis.counting",
    "GameAudit": "analysis.games.auditing",
    "GameSolution": "analysis.games.solving",
    "InputError": "dsl.diagnostics",
    "Match": "lab.matches",
    "Plan": "analysis.puzzles.plans",
    "PlayError": "dsl.diagnostics",
    "Position": "core.position",
    "PuzzleAudit": "analysis.puzzles.auditing",
    "SolError": "dsl.diagnostics",
    "Tree": "analysis.games.trees",
    "Tuning": "lab.tuning",
    "ablate": "lab.ablation",
    "agent": "agents.table",
    "audit": "analysis.auditing",
    "best": "analysis.games.explaining",
    "count": "analysis.counting",
    "load": "formats.loading",
    "match": "lab.matches",
    "play": "agents.turns",
    "solve": "analysis.solving",
    "tree": "analysis.games.trees",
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
