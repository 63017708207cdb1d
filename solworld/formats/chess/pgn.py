"""Games in PGN."""

import os
import re
import textwrap
from collections.abc import Iterator, Mapping
from datetime import date
from pathlib import Path
from types import MappingProxyType
from weakref import WeakKeyDictionary

from attrs import define, field

from solworld.core.node import Node
from solworld.dsl.decoding import read_source
from solworld.dsl.diagnostics import InputError
from solworld.dsl.hints import fail, quoted
from solworld.dsl.source import Source, Span
from solworld.formats.chess.boards import at_fen, fen_of, move_number
from solworld.formats.chess.fen import STANDARD_START
from solworld.formats.chess.men import WHITE, chess_set
from solworld.formats.chess.notation import read_san, san_of
from solworld.formats.chess.variants import is_plain_chess
from solworld.support.text import printable

_TOKEN = re.compile(
    r"""(?P<tag>\[[ \t]*(?P<name>\w+)[ \t]*["“”](?P<value>[^\n]*?)(?<!(?<!\\)\\)["“”][ \t]*\])
      | (?P<comment>\{[^}]*\}|;.*|^%.*)
      | (?P<result>(?:1[-–]0|0[-–]1|1/2[-–]1/2|½[-–]½|\*)(?![\w-]))
      | (?P<number>[0-9]+(?:[.…]+|(?![^\s({])))
      | (?P<remark>\$[0-9]+|[.…]+|e\.p\.|[-+=!?/±∓∞⩲⩱]+(?![^\s(){]))
      | (?P<open>\() | (?P<close>\)) | (?P<unclosed>[\[{])
      | (?P<move>[^\s(){\[;$]+|\$)""",
    re.VERBOSE | re.MULTILINE,
)
_TAG_LINE = re.compile(r'^[ \t]*\[\w+[ \t]+["“”]', re.MULTILINE)
_FIRST_MOVE = re.compile(r"\s*1[ \t]*\.\s*[A-Z♘]?[a-z][0-9]")
_PLAIN_NAMES = ("", "?", "standard", "normal", "chess", "from position")
MAX_PLIES = 20_000  # the rules of chess end every game sooner

_WIDTH = 79
_OUR_EVENT = "solworld game"

# A game that is saved after each move would otherwise be spelled all over again each time.
_spelled: WeakKeyDictionary[Node, str] = WeakKeyDictionary()


@define
class Game:
    tags: dict[str, Span] = field(factory=dict)
    moves: list[Span] = field(factory=list)  # the main line


def recognises(source: Source) -> bool:
    return bool(_TAG_LINE.search(source.text) or _FIRST_MOVE.match(source.text))


def read_games(source: Source) -> Iterator[Game]:
    """One at a time, so that a fault in a later game does not matter to an earlier one."""
    game, has_text = Game(), False
    depth, outermost = 0, None  # of open variations
    for token in _TOKEN.finditer(source.text, _after_title(source.text)):
        sort, place = token.lastgroup, Span(source, *token.span())
        if sort == "tag":
            if depth:
                break
            if has_text or token["name"] in game.tags:
                yield game
                game, has_text = Game(), False
            game.tags[token["name"]] = Span(source, *token.span("value"))
        elif sort == "unclosed" and token[0] == "{":
            fail("this comment is never closed", place, "end it with `}`")
        elif sort == "unclosed":
            fail("this tag is not whole", place, 'write it on one line, as in `[Round "1"]`')
        elif sort == "open":
            depth, outermost = depth + 1, outermost if depth else place
        elif sort == "close":
            if not depth:
                fail("this `)` closes no variation", place, "remove it, or add its `(`")
            depth -= 1
        elif sort == "result" and not depth and (has_text or game.tags):
            yield game
            game, has_text = Game(), False
        elif sort == "move" and not depth:
            if len(game.moves) == MAX_PLIES:
                message = f"this game is longer than the limit of {MAX_PLIES:,} moves"
                fail(message, place, "end each game with its result, or with `*`")
            game.moves.append(place)
            has_text = True
    if depth:
        fail("this variation is never closed", outermost, "end it with `)`")
    if has_text or game.tags:
        yield game


def _after_title(text: str) -> int:
    """Where the games start, in a file that has some words above its first tag."""
    tag = _TAG_LINE.search(text)
    if tag is None or re.search(r"[\[{]|\b1\.\s*\w?[a-z][0-9]", text[: tag.start()]):
        return 0
    return tag.start()


def replay(game: Game, start: Node) -> Node:
    """The end of the game's main line. It goes on past draws, which players need not claim."""
    chess_set(start.rules, "PGN")
    _require_variant(game, start)
    node = at_fen(start, game.tags["FEN"]) if "FEN" in game.tags else start
    for move in game.moves:
        if node.outcome:
            hint = f"{start.rules.name} ends the game before it: is this the game's own world?"
            fail(f"{quoted(move.text)} comes after the game is won", move, hint)
        node = node.child(read_san(node, move.text, move))
    return node


def _require_variant(game: Game, start: Node) -> None:
    """A variant's moves may all be legal in plain chess, and mean something else there."""
    variant = game.tags.get("Variant")
    if variant and variant.text.lower() not in _PLAIN_NAMES and is_plain_chess(start.world):
        hint = "name a world that has that variant's rules, or remove the tag"
        fail(f"this game is {quoted(variant.text)}, not plain chess", variant, hint)


def pgn_text(
    node: Node, seats: Mapping[str, str], tags: Mapping[str, str] = MappingProxyType({})
) -> str:
    """The play up to this node. `seats` says who plays each player, and `tags` win over ours."""
    chess_set(node.rules, "PGN")
    first, *rest = node.lineage()
    white, black = (seats.get(player, "?") for player in node.world.players.objects)
    header = {"Event": _OUR_EVENT, "Site": "?", "Date": f"{date.today():%Y.%m.%d}", "Round": "-"}
    header |= {"White": white, "Black": black, "Result": _result(node)}
    if not is_plain_chess(node.world):
        header["Variant"] = node.rules.name
    if (fen := fen_of(first)) != STANDARD_START or first.packed != node.machine.start:
        header |= {"SetUp": "1", "FEN": fen}
    header |= tags
    words = [_words_for(step) for step in rest]
    if rest and first.turn != WHITE:
        words[0] = f"{move_number(first)}... {words[0]}"
    # A number stays on the line of its move.
    moves = " ".join(word.replace(" ", "\0") for word in [*words, header["Result"]])
    wrapped = textwrap.wrap(moves, _WIDTH, break_long_words=False, break_on_hyphens=False)
    lines = [line.replace("\0", " ") for line in wrapped]
    tag_lines = [f'[{name} "{_escaped(value)}"]' for name, value in header.items()]
    return "\n".join([*tag_lines, "", *lines, ""])


def _words_for(node: Node) -> str:
    if node not in _spelled:
        assert node.parent
        number = f"{move_number(node.parent)}. " if node.parent.turn == WHITE else ""
        _spelled[node] = number + san_of(node.parent, node.move)
    return _spelled[node]


def _result(node: Node) -> str:
    if node.outcome is None:
        return "*"
    return "1/2-1/2" if not node.outcome else "1-0" if WHITE in node.outcome else "0-1"


def _escaped(value: str) -> str:
    return re.sub(r'[\\"]', r"\\\g<0>", printable(value).replace("“", '"').replace("”", '"'))


def may_replace(path: Path) -> bool:
    """Whether saving there would lose nothing but one game of ours that nobody has annotated."""
    if not os.path.isfile(path) or os.path.getsize(path) == 0:
        return True
    try:
        source = read_source(path)
        games = list(read_games(source))
    except InputError:
        return False
    sorts = {token.lastgroup for token in _TOKEN.finditer(source.text)}
    is_bare = sorts <= {"tag", "number", "move", "result"}
    return is_bare and len(games) == 1 and source.text.startswith(f'[Event "{_OUR_EVENT}"]')
