"""`solworld best`."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from attrs import asdict

from solworld.agents.base import Thought
from solworld.agents.searching import with_threads
from solworld.agents.table import DEFAULT_AGENT, make_agent
from solworld.analysis.games.explaining import Best, explain
from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.core.position import inside

_ONLY_IF_SET = ("utilities", "policy", "worlds", "agent", "reason")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    add = parser.add_argument
    add("--agent", metavar="AGENT", help=f"who picks the move (default: {DEFAULT_AGENT})")
    add("--threads", metavar="N", type=flags.whole(1), help="for `auto`, `selective` and `mcts`")
    flags.add_budget(parser)


def run(args: Namespace) -> int:
    position = flags.position_from(args)
    with output.status_line() as draw:

        def progress(thought: Thought) -> None:
            draw(f"depth {thought.depth}: {', '.join(thought.line)}")

        spec = with_threads(args.agent or DEFAULT_AGENT, args.threads)
        with closing(make_agent(spec, args.seed, progress)) as agent:
            budget = flags.budget_from(args, position)
            found = explain(position, agent, budget, runner_up=not args.json)
    if args.json:
        output.say_json(_as_json(found))
    else:
        from solworld.cli.explanation import show_best

        show_best(agent.view(inside(position)), found)
    return Exit.DONE


def _as_json(found: Best) -> dict[str, object]:
    keys = asdict(found) | {"utilities": dict(found.utilities)}
    del keys["runner_up"]
    return {key: value for key, value in keys.items() if value or key not in _ONLY_IF_SET}
