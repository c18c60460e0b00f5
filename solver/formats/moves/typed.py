"""Lists of moves in our notation as people type them, and in the sentences that we print."""

import re
from collections.abc import Sequence
from typing import cast

from solver.errors import IllegalMoveError, InputError
from solver.formats.deck import without_brackets
from solver.formats.peers.programs import PEER_NOTATIONS
from solver.formats.phrases import TITLE, is_exact
from solver.formats.printed import SENTENCE
from solver.formats.shapes import starts_json
from solver.formats.text import PADDING, Line, plain_text
from solver.formats.tokens import CARD, card_named
from solver.games import Position
from solver.games.base import Move
from solver.games.cards import DECK
from solver.games.words import sentences

_A_MOVE = "a move such as 7H-3, AS-f, draw, recycle, gather-3142 or 9D-w"
_ARROW = " ?(?:->|[->→]| to ) ?"
_TOKEN = (
    rf"(?ai)(?P<card>{CARD}){_ARROW}(?P<to>foundation|waste|[0-9fw])"
    rf"|(?P<word>draw|recycle)|gather(?:{_ARROW}| )?(?P<order>[0-9]{{4}})"
    rf"|(?P<number>[0-9]{{1,6}})(?:(?P<mark>[.):])|(?=[{PADDING}]))|(?P<gap>[{PADDING}]++)"
)


def resembles_moves(text: str) -> bool:
    """Whether the text has a move in it, even a mistyped one."""
    if re.search(rf"(?<![\w-])(?:\w{{1,3}}[->→]\w\b|(?:{CARD}){_ARROW}\w)|(?i:gather\W?[0-9])", text):
        return True
    from difflib import get_close_matches

    words = re.findall(r"[^\W\d_]{2,}", text.lower())[:8]
    near = [bool(get_close_matches(word, ("draw", "recycle", "gather"), 1, 0.7)) for word in words]
    return (
        any(each.fits(Line(1, text.split()[0])) for each in PEER_NOTATIONS if text.split())
        or bool(re.fullmatch(rf"\W*+(?:{CARD})\W*+\w?", text))
        or 2 * sum(near) > len(near)
    )


def is_title(line: Line) -> bool:
    """Whether a line above the moves is a title or rules. "draw 3" might be three draws, so it is neither."""
    text = line.text.partition("#")[0]
    if not text.strip(PADDING) or re.match(TITLE, text):
        return True
    if (
        starts_json(text)
        or re.match(SENTENCE, text)
        or not re.search(r"[^\W\d]{3}|[0-9]{4}|[\x80-\xff]", text)
    ):
        return False
    try:
        scan_moves([Line(line.number, text)])
    except InputError:
        if is_exact(line):
            return not re.fullmatch(r"(?i)\W*(?:draw|recycle) +[0-9]+\W*", text)
        return not resembles_moves(text) and not re.search("(?i)(?:draw|recycle){2}", text)
    return False


def scan_moves(lines: Sequence[Line]) -> list[Move]:
    moves: list[Move] = []
    label: int | None = None
    unanswered: InputError | None = None
    token = re.compile(_TOKEN)
    for line in map(without_brackets, lines):
        index = word = 0
        while index < len(line.text):
            found = token.match(line.text, index)
            if found is None:
                raise line.expected(word if index - word < 12 else index, _A_MOVE)
            if found["number"]:
                # Only a number that continues the count is a label: "draw 3" must not pass for one draw.
                number = int(found["number"])
                if (label is None and moves) or (index > word and not found["mark"]):
                    raise line.expected(word, _A_MOVE)
                if unanswered:
                    raise unanswered
                if label is not None and number not in (label + 1, len(moves) + 1):
                    raise line.fault(index, f"found the number {number}, expected move number {label + 1}")
                label, unanswered = number, line.fault(index, f"found no move after the number {number}")
            elif not found["gap"]:
                moves.append(_spelled(found))
                unanswered = None
            index = found.end()
            if found["gap"] or found["number"]:
                word = index
    if unanswered:
        raise unanswered
    return moves


def _spelled(found: re.Match[str]) -> Move:
    if found["card"]:
        return f"{card_named(found['card'])}-{found['to'][0].lower()}"
    return found["word"].lower() if found["word"] else f"gather-{found['order']}"


def listed_moves(items: Sequence[object], lines: Sequence[Line]) -> list[Move]:
    """The moves of a JSON list that was read from these lines."""
    from solver.formats.jsontext import described, fault_at

    moves = []
    for number, item in enumerate(items, 1):
        try:
            (move,) = scan_moves([Line(1, plain_text(cast(str, item)))])
        except ValueError:
            raise fault_at(
                lines, item, f"found {described(item)} as move {number}, expected {_A_MOVE}"
            ) from None
        moves.append(move)
    return moves


def told_moves(lines: Sequence[Line], position: Position) -> list[Move]:
    """Each numbered sentence is the legal move that we would put in those words."""
    moves: list[Move] = []
    for line in lines:
        first, last, text = cast(re.Match[str], re.match(SENTENCE, line.text)).groups()
        if int(first) != len(moves) + 1:
            raise line.fault(0, f"found the number {int(first)}, expected move number {len(moves) + 1}")
        times = min(int(last or first) - len(moves), len(DECK))
        text = re.sub(r"(?<!\w)(?:10|\w)[♣♦♥♠]", lambda card: card_named(card[0]), text)
        move = next((move for move in position.legal_moves() if _says(position, [move] * times, text)), None)
        if move is None:
            raise line.fault(0, "no legal move fits these words; are the deal and the rules the same?")
        position = position.play(*[move] * times)
        moves += [move] * times
    return moves


def _says(position: Position, moves: list[Move], text: str) -> bool:
    try:
        return [sentence.text for sentence in sentences(position, moves)] == [text]
    except IllegalMoveError:
        return False
