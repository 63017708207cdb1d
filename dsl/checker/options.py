"""Checks `option` sentences."""

from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.widening import as_number
from solworld.dsl.hints import fail, listing, quoted, suggest
from solworld.dsl.syntax import nodes

STRATEGIES = ("bfs", "dfs", "iddfs", "greedy", "astar", "idastar", "prune", "reorder")
SEARCHES = ("mcts", "deepening")
OPTIONS = ("max-time-ahead", "depth", "time", "nodes", "strategy", "search", "null-move")
# The options that take a word, with their plurals.
_CHOICES = {"strategy": ("strategies", STRATEGIES), "search": ("searches", SEARCHES)}


def check_option(scope: Scope, sentence: nodes.Option) -> int | float | str | bool:
    name, node = sentence.name.text, sentence.value
    if name not in OPTIONS:
        hint = suggest(name, OPTIONS, f"the options are {listing(OPTIONS)}")
        fail(f"unknown option `{name}`", sentence.name.span, hint)
    if name in _CHOICES:
        plural, words = _CHOICES[name]
        word = node.text if isinstance(node, nodes.Token) else node.span.text
        if word not in words:
            hint = suggest(word, words, f"the {plural} are {listing(words)}")
            fail(f"unknown {name} {quoted(word)}", node.span, hint)
        return word
    if isinstance(node, nodes.Token):
        fail(f"the option `{name}` takes no text", node.span, "remove the quotes")
    if name == "null-move":
        return bool(scope.evaluate(scope.truth(node), "an option"))
    if name == "time":
        value = scope.evaluate(as_number(scope.term(node)), "an option")
    else:
        value = scope.whole_constant(node, "an option")
    assert isinstance(value, int | float)
    if value <= 0:
        fail(f"the option `{name}` must be above 0", node.span, "raise it, or leave it out")
    return value
