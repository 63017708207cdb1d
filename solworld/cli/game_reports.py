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


def solve_game_command(position: Position, args: Namespace) -> int:
    with output.status_line() as draw:
        solution = solve_game(
            position,
            solving_budget(inside(position).world, **flags.budget_keywords(args)),
            lambda plies, nodes: draw(f"no win within {plies_text(plies)}; {nodes:,} nodes"),
        )
    if args.json:
        output.say_json(asdict(solution))
    else:
        output.say(_verdict(position, solution), "bold")
        if solution.move is not None:
            _note_alliance(position, position.turn)
        output.say(f"  {solution.nodes:,} nodes, {solution.seconds:.2f} s", "dim")
    return Exit.DONE if solution.status == "solved" else Exit.OUT_OF_BUDGET


def _note_alliance(position: Position, player: str) -> None:
    if len(position.players) > 2:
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
    if audit.blunders:
        wins = sum(blunder.before == "win" for blunder in audit.blunders)
        losses = f"{counted(wins, 'win')} and {counted(len(audit.blunders) - wins, 'draw')}"
        output.say(f"Of {among}, {agent} throws away {losses}.", "bold")
    elif not audit.positions and not audit.exhaustive:
        output.say("Nothing was judged: no sampled position could be solved.", "bold")
        output.say("Start nearer the end, with --moves or --picture.")
        return
    else:
        output.say(f"In {among}, {agent} throws away no win and no draw.", "bold")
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
    output.say(
        f"{blunder.position.turn} plays {blunder.move}, which turns a {blunder.before} into a "
        f"{blunder.after}; {blunder.better} keeps it."
    )
