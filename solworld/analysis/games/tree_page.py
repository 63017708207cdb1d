"""A tree as a page that steps through its search."""

from solworld.analysis.games.tree_formats import MAKER, Legend
from solworld.analysis.games.tree_nodes import TreeNode
from solworld.analysis.games.tree_steps import Story
from solworld.analysis.games.tree_svg import as_svg
from solworld.formats.pages.shell import Html, page, stepper, tag

_STYLE = """
main { max-width: none; }
.frames p { min-height: 2.9em; font-size: 1.15rem; }
figure { margin: 0; overflow: auto; }
figure svg { min-width: min(100%, 58rem); max-width: none; }
"""


def as_page(root: TreeNode, legend: Legend) -> str:
    story = Story(root, legend.is_puzzle)
    drawing = tag("figure", Html(as_svg(root, legend, story)))
    frames = [tag("p", words) for words in story.steps]
    return page("The tree of possible worlds", stepper(frames, drawing), maker=MAKER, style=_STYLE)
