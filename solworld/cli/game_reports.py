"""`solve` and `audit`, for a game."""

from argparse import Namespace

from attrs import asdict

from solworld.agents.table import DEFAULT_AGENT
from solworld.analysis.games.auditing import Blunder, GameAudit, audit_game
from solworld.analysis.games.solving import GameSolution, solve_game, solving_budget
from solworld.analysis.games.wording import plies_text
from solworld.cli import flags, output
from solworld.cli.board import show_position
from solworld.cli.output import Exit
from solworld.core.position import Position, inside
from solworld.dsl.hints import counted

_BLUNDERS_DRAWN = 3
_LIMITS = {
    "time": "the time ran out first",
    "nodes": "the nodes ran out first",
    "memory": "the worlds that can follow do not fit in --memory",
    "depth": "some play lasts longer than --depth",
    "unsettled": "no values were found that every player would keep to",
}


def solve_game_command(position: Position, args: Namespace) -> int:
    world = inside(position).world
    with output.status_line() as draw:

        def progress(plies: int, nodes: int) -> None:
            draw((f"no win within {plies_text(plies)}; " if plies else "") + f"{nodes:,} nodes")

        budget = solving_budget(world, **flags.budget_keywords(args))
        solution = solve_game(position, budget, progress)
    if args.json:
        output.say_json(asdict(solution))
    else:
        if _goes_by_value(position):
            _show_values(position, solution)
        else:
            output.say(_verdict(position, solution), "bold")
            if solution.move is not None:
                _note_alliance(position, position.turn)
        output.say(f"  {solution.nodes:,} nodes, {solution.seconds:.2f} s", "dim")
    return Exit.DONE if solution.status == "solved" else Exit.OUT_OF_BUDGET


def _goes_by_value(position: Position) -> bool:
    traits = inside(position).world.traits
    return traits.chance or traits.payoffs


def _show_values(position: Position, solution: GameSolution) -> None:
    if solution.value is None:
        output.say(f"Not solved: {_LIMITS[solution.limit or 'unsettled']}.", "bold")
        output.say("  Try a smaller world or a later position; `solworld best` gives an estimate.")
        return
    players, has_chance = position.players, inside(position).world.traits.chance
    payoffs = ", ".join(
        f"{name} {_payoff_text(value)}" for name, value in zip(players, solution.value, strict=True)
    )
    noun = "payoff is" if len(players) == 1 else "payoffs are"
    if position.outcome is not None:
        output.say(f"The game is over, and the {noun} {payoffs}.", "bold")
        return
    output.say(f"With best play the {'expected ' if has_chance else ''}{noun} {payoffs}.", "bold")
    for name, odds in zip(players, solution.wins or (), strict=False):
        output.say(f"  {name} wins with probability {odds:.6f}.")
    if solution.move is not None:
        output.say(f"  {position.turn} starts with {solution.move}.")
    if solution.equilibrium:
        output.say("  Each plays for its own payoff, and none gains by changing alone.")
        output.say("  Where a player has equal moves, other such plays may pay differently.")


def _payoff_text(value: float) -> str:
    return f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".")


def _note_alliance(position: Position, player: str) -> None:
    if len(position.players) > 2 and not _goes_by_value(position):
        output.say(f"  This takes all the others to play together against {player}.")


def _verdict(position: Position, solution: GameSolution) -> str:
    player = position.turn
    if solution.result is None:
        known = solution.safe_plies
        safe = f" Neither side can force a win within {plies_text(known)}." if known else ""
        return f"Not solved: a budget ran out first.{safe}"
    if solution.move is None:
        ending = {"win": f"{player} has won", "loss": f"{player} has lost", "draw": "it is drawn"}
        return f"The game is over: {ending[solution.result]}."
    if solution.result == "draw":
        return f"A draw with perfect play. {player} holds it with {solution.move}."
    plies = plies_text(solution.plies or 0)
    if solution.result == "win":
        return f"{player} wins in {plies}, starting with {solution.move}."
    return f"{player} loses in {plies}, holding out longest with {solution.move}."


def audit_game_command(position: Position, args: Namespace) -> int:
    agent = args.agent or DEFAULT_AGENT
    with output.status_line() as draw:
        audit = audit_game(
            position,
            agent,
            flags.budget_from(args, position),
            samples=args.samples,
            seed=args.seed,
            on_progress=lambda judged: draw(f"{judged:,} positions judged"),
        )
    if args.json:
        keys = ("moves", "move", "before", "after", "better")
        blunders = [{key: getattr(blunder, key) for key in keys} for blunder in audit.blunders]
        output.say_json(asdict(audit, recurse=False) | {"blunders": blunders})
    else:
        _show_audit(position, agent, audit)
    if audit.blunders:
        return Exit.NO
    return Exit.DONE if audit.positions or audit.exhaustive else Exit.OUT_OF_BUDGET


def _show_audit(position: Position, agent: str, audit: GameAudit) -> None:
    scope = "unfinished position" if audit.exhaustive else "sampled position"
    among = f"{'all ' if audit.exhaustive else ''}{counted(audit.positions, scope)}"
    if audit.blunders and _goes_by_value(position):
        count = len(audit.blunders)
        output.say(f"Of {among}, {agent} gives up some expected payoff in {count:,}.", "bold")
    elif audit.blunders:
        wins = sum(blunder.before == "win" for blunder in audit.blunders)
        losses = f"{counted(wins, 'win')} and {counted(len(audit.blunders) - wins, 'draw')}"
        output.say(f"Of {among}, {agent} throws away {losses}.", "bold")
    elif not audit.positions and not audit.exhaustive:
        output.say("Nothing was judged: no sampled position could be solved.", "bold")
        output.say("Start nearer the end, with --moves or --picture.")
        return
    else:
        nothing = "no expected payoff" if _goes_by_value(position) else "no win and no draw"
        output.say(f"In {among}, {agent} throws away {nothing}.", "bold")
    _note_alliance(position, "the one to move")
    if audit.default_nodes is not None:
        flags_named = "--depth, --nodes or --time"
        output.say(f"  It had {audit.default_nodes:,} nodes a move; {flags_named} changes that.")
    if not audit.exhaustive:
        output.say(
            "The game is too large to enumerate, so these come from the ends of random games.\n"
            "A sample can show a blunder, but not that there is none."
        )
    for blunder in audit.blunders[:_BLUNDERS_DRAWN]:
        _show_blunder(blunder)
    if (more := len(audit.blunders) - _BLUNDERS_DRAWN) > 0:
        output.say(f"\n--json lists {'the other one' if more == 1 else f'the other {more:,}'} too.")


def _show_blunder(blunder: Blunder) -> None:
    output.say(f"\nAfter {', '.join(blunder.moves)}:" if blunder.moves else "\nAt the start:")
    show_position(blunder.position)
    before, after = blunder.before, blunder.after
    if isinstance(before, str) or isinstance(after, str):
        loss = f"turns a {before} into a {after}"
    else:
        loss = f"lowers its expected payoff from {_payoff_text(before)} to {_payoff_text(after)}"
    plays = f"{blunder.position.turn} plays {blunder.move}"
    output.say(f"{plays}, which {loss}; {blunder.better} keeps it.")
