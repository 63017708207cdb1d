"""The untyped tree: sentences as written, each part with its span."""

from solworld.dsl.syntax.part_nodes import *  # noqa: F403
from solworld.dsl.syntax.sentence_nodes import *  # noqa: F403
