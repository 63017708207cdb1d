"""A position as the studio and an exported page draw it."""

from pathlib import Path

DRAWING = Path(__file__).parent / "drawing"  # the scripts and styles that both use
