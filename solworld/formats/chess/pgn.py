"""Games in PGN."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from datetime import date
from types import MappingProxyType
from weakref import WeakKeyDictionary

from attrs import define, field

from solworld.core.node import Node
from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.hints import fail, quoted
from solworld.dsl.source import Source, Span
from solworld.formats.chess.boards import at_fen, fen_of, move_number
from solworld.formats.chess.fen import STANDARD_START
from solworld.formats.chess.men import WHITE, chess_set
from solworld.formats.chess.notation import read_san, san_of
from solworld.formats.chess.variants import is_plain_chess
from solworld.support.text import printable

_NEXT_GAME = r'\n\[Event[ \t]+["“”]|\n[ \t]*\n\[\w+[ \t]+["“”]'
_TOKEN = re.compile(
    r"""(?P<tag>\[[ \t]*(?P<name>\w+)[ \t]*["“”](?P<value>[^\n]*?)(?<!(?<!\\)\\)["“”][ \t]*\])
      | (?P<comment>\{[^}\n]*(?:(?!NEXT_GAME)\n[^}\n]*)*\}|;.*|^%.*)
      | (?P<result>(?:1\ ?[-–]\ ?0|0\ ?[-–]\ ?1|1/2\ ?[-–]\ ?1/2|½\ ?[-–]\ ?½|\*)(?![\w-]))
      | (?P<null>(?:--|Z0|0000|@@@@|null)(?![^\s(){$]))
      | (?P<number>(?P<count>0*[1-9][0-9]*)(?:(?P<dots>(?:[ \t]*[.…])+)|(?![^\s({])))
      | (?P<remark>\$[0-9]+|[.…]+|e\.p\.|[-+=!?/±∓∞⩲⩱]+(?![^\s(){]))
      | (?P<open>\() | (?P<close>\)) | (?P<unclosed>[\[{])
      | (?P<move>[^\s(){\[;$]+|\$)""".replace("NEXT_GAME", _NEXT_GAME),
    re.VERBOSE | re.MULTILINE,
)
_FAULTS = {
    "{": ("this comment is never closed", "end it with `}`"),
    "[": ("this tag is not whole", 'write it on one line, as in `[Round "1"]`'),
    "(": ("this variation is never closed", "end it with `)`"),
    ")": ("this `)` closes no variation", "remove it, or add its `(`"),
}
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
    numbers: dict[int, re.Match[str]] = field(factory=dict)  # by the index of the move after
    fault: Diagnostic | None = None  # why the rest of it cannot be read

    def tag_values(self) -> dict[str, str]:
        return {name: re.sub(r'\\([\\"])', r"\1", value.text) for name, value in self.tags.items()}


def recognises(source: Source) -> bool:
    return bool(_TAG_LINE.search(source.text) or _FIRST_MOVE.match(source.text))


def read_games(source: Source) -> Iterator[Game]:
    """One at a time. A damaged game keeps its place, and does not matter to the others."""
    at = _after_title(source.text)
    while at < len(source.text):
        game, at = _read_game(source, at)
        if game.tags or game.moves or game.fault:
            yield game


def _read_game(source: Source, start: int) -> tuple[Game, int]:
    """Also where the next game starts."""
    game, last_end = Game(), start
    variations: list[Span] = []  # those that are open
    for token in _TOKEN.finditer(source.text, start):
        sort, place = token.lastgroup, Span(source, *token.span())
        follows_gap = source.text.count("\n", last_end, place.start) > 1
        last_end = place.end
        if sort == "tag" and variations:
            return _damaged(game, variations[0]), place.start
        if sort == "unclosed" or (sort == "close" and not variations):
            return _damaged(game, place), _next_game(place)
        if sort == "open":
            variations.append(place)
        elif sort == "close":
            variations.pop()
        elif variations:
            continue
        elif _starts_another(game, token, follows_gap):
            return game, place.start
        elif sort == "tag":
            game.tags[token["name"]] = Span(source, *token.span("value"))
        elif sort == "number":
            game.numbers[len(game.moves)] = token
        elif sort == "result":
            return game, place.end
        elif sort in ("move", "null"):
            if len(game.moves) == MAX_PLIES:
                message = f"this game is longer than the limit of {MAX_PLIES:,} moves"
                game.fault = Diagnostic(message, place, "end each game with its result, or `*`")
                return game, _next_game(place)
            game.moves.append(place)
    return _damaged(game, variations[0]) if variations else game, len(source.text)


def _starts_another(game: Game, token: re.Match[str], follows_gap: bool) -> bool:
    """People leave out results, and tags too."""
    if token.lastgroup == "tag":
        is_first_tag = token["name"] == "Event" and follows_gap and bool(game.tags)
        return bool(game.moves) or token["name"] in game.tags or is_first_tag
    is_first_move = token.lastgroup == "number" and token["count"] == "1" and not _is_blacks(token)
    # Some write `1. e4 1. e5`.
    return is_first_move and len(game.moves) > (0 if follows_gap else 1)


def _is_blacks(number: re.Match[str]) -> bool:
    return (number["dots"] or "").strip() not in ("", ".")


def _damaged(game: Game, place: Span) -> Game:
    message, hint = _FAULTS[place.text]
    game.fault = Diagnostic(message, place, hint)
    return game


def _next_game(place: Span) -> int:
    found = re.compile(_NEXT_GAME).search(place.source.text, place.end)
    return found.start() if found else len(place.source.text)


def _after_title(text: str) -> int:
    """Where the games start, in a file that has some words above its first tag."""
    tag = _TAG_LINE.search(text)
    if tag is None or re.search(
        r"[\[{]|\b1[.\s]\s*\w?[a-z][0-9]|^\s*N?[a-h][34]\s", text[: tag.start()]
    ):
        return 0
    return tag.start()


def replay(game: Game, start: Node) -> Node:
    """The end of the game's main line. It goes on past draws, which players need not claim."""
    chess_set(start.rules, "PGN")
    if game.fault:
        raise InputError(game.fault)
    _require_variant(game, start)
    node = at_fen(start, game.tags["FEN"]) if "FEN" in game.tags else start
    for index, move in enumerate(game.moves):
        _require_mover(game, index, node)
        if node.outcome:
            hint = f"{start.rules.name} ends the game before it: is this the game's own world?"
            fail(f"{quoted(move.text)} comes after the game is won", move, hint)
        node = node.child(read_san(node, move.text, move))
    return node


def _require_mover(game: Game, index: int, node: Node) -> None:
    """After a move that is missing, the other side's might be legal for this one."""
    move, number, earlier = game.moves[index], *map(game.numbers.get, (index, index - 1))
    player = node.world.players.objects[node.turn]
    if (token := _TOKEN.fullmatch(move.text)) and token.lastgroup == "null":
        hint = f"{player} cannot pass: end the game before it, or go on from a FEN"
        fail(f"{quoted(move.text)} is a null move", move, hint)
    if number is None:
        return
    has_risen = earlier is not None and earlier["count"] != number["count"]
    if _is_blacks(number) if node.turn == WHITE else has_risen and not _is_blacks(number):
        place = Span(move.source, number.start(), move.end)
        hint = "put that move in, or mend the number"
        fail(f"a move of {player}'s is missing before {quoted(place.text)}", place, hint)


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


def is_bare_game_of_ours(source: Source) -> bool:
    """Whether that is one game that we wrote, and that nobody has annotated."""
    sorts = {token.lastgroup for token in _TOKEN.finditer(source.text)}
    games = list(read_games(source))
    is_plain = not any(re.search("[!?]", move.text) for game in games for move in game.moves)
    is_bare = is_plain and sorts <= {"tag", "number", "move", "result"}
    return is_bare and len(games) == 1 and source.text.startswith(f'[Event "{_OUR_EVENT}"]')
