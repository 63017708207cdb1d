"""`solworld match`."""

from argparse import ArgumentParser, Namespace
from glob import glob
from pathlib import Path

from attrs import asdict

from solworld.agents.table import DEFAULT_AGENT
from solworld.cli import flags, lab_flags, lab_reports, output, tournament_reports
from solworld.cli.output import Exit
from solworld.core.position import Position
from solworld.dsl.hints import fail
from solworld.lab import plots
from solworld.lab.ablation import Worth, ablate
from solworld.lab.matches import GAMES, SPRT_BOUNDS, SPRT_GAMES, match
from solworld.support.files import Destination

_EXITS = {"better": Exit.DONE, "not-better": Exit.NO, "undecided": Exit.OUT_OF_BUDGET}


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    add = parser.add_argument
    add("agents", metavar="AGENT", nargs="*", help="such as alphabeta:depth=4, or alice.py")
    games = (
        f"for each two agents, or each alone (default: {GAMES}; with --sprt, at most {SPRT_GAMES})"
    )
    add("--games", metavar="N", type=flags.whole(1), help=games)
    add("--sprt", action="store_true", help="stop once it is clear whether the first is better")
    bounds = "the gains in Elo that --sprt tells apart (default: {:g} {:g})".format(*SPRT_BOUNDS)
    add("--bounds", metavar=("LOW", "HIGH"), nargs=2, type=float, help=bounds)
    add("--ablate", action="store_true", help="measure what each heuristic is worth to one agent")
    add("--plot", metavar="FILE", type=Path, help="draw the result, as .png, .svg or .pdf")
    add("--csv", metavar="FILE", type=Path, help="write the standings and the cross table")
    lab_flags.add_conditions(parser)


def run(args: Namespace) -> int:
    position = flags.position_from(args)
    plot = plots.plot_destination(args.plot) if args.plot else None
    return (_run_ablation if args.ablate else _run_match)(position, args, plot)


def _run_match(position: Position, args: Namespace, plot: Destination | None) -> int:
    sprt = tuple(args.bounds) if args.bounds else args.sprt
    sheet = args.csv and Destination(args.csv)
    agents = [found for agent in args.agents for found in _expanded(agent)]
    with lab_flags.conditions_from(args) as conditions:
        played = match(position, *agents, games=args.games, sprt=sprt, **conditions)
    if sheet:
        sheet.write(tournament_reports.as_csv(played))
    if args.json:
        output.say_json(lab_reports.match_json(played))
    else:
        lab_reports.show_match(played, position.players)
    if plot and played.payoffs:
        payoffs = [*filter(None, map(played.payoff, range(len(played.agents))))]
        plots.plot_payoffs(plot, "Each agent's mean", played.agents, payoffs)
    elif plot and len(played.agents) == 2:
        plots.plot_course(plot, played, position.players)
    elif plot:
        plots.plot_scores(plot, "Each against the rest", played.agents, played.standings)
    return _EXITS[played.sprt.verdict] if played.sprt else Exit.DONE


def _expanded(agent: str) -> list[str]:
    """Windows' shells pass `agents/*.py` on as it is."""
    is_pattern = agent.endswith(".py") and "*" in agent
    return (sorted(glob(agent)) if is_pattern else []) or [agent]


def _run_ablation(position: Position, args: Namespace, plot: Destination | None) -> int:
    if len(args.agents) > 1:
        fail("`--ablate` has one agent play itself", None, "name one agent, or none")
    if args.sprt or args.bounds:
        fail("`--ablate` measures, and tests nothing", None, "give `--games` in place of `--sprt`")
    if args.csv:
        fail("`--ablate` has no standings to write", None, "give `--json` in place of `--csv`")
    (agent,) = args.agents or [DEFAULT_AGENT]
    with lab_flags.conditions_from(args) as conditions:
        found = ablate(position, agent, games=args.games, **conditions)
    if args.json:
        rows = [_worth_json(worth) for worth in found.heuristics]
        output.say_json(lab_reports.match_json(found.match) | {"heuristics": rows})
    else:
        lab_reports.show_ablation(found)
    if plot:
        names = [worth.source.removeprefix("heuristic") for worth in found.heuristics]
        title = "What each sentence is worth"
        if leads := [worth.lead for worth in found.heuristics if worth.lead]:
            plots.plot_payoffs(plot, title, names, leads)
        else:
            plots.plot_scores(plot, title, names, [w.score for w in found.heuristics if w.score])
    return Exit.DONE


def _worth_json(worth: Worth) -> dict[str, object]:
    lead = {"lead": worth.lead.mean, "lead_interval": worth.lead.interval} if worth.lead else {}
    return {"source": worth.source, **(asdict(worth.score) if worth.score else {}), **lead}
