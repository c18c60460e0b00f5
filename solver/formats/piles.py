"""The one reader of labelled piles: our position format, and each program's board by its declaration."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from solver.errors import InputError
from solver.formats.text import MANY, PADDING, Line, quoted
from solver.formats.tokens import CARD, SUIT_NAMES, Token, scan
from solver.games import GAMES
from solver.games.cards import RANK, SUIT, SUITS, UNKNOWN, Card, card_of, listed
from solver.games.layout import Piles

_COUNTS = {key: values for game in GAMES for key, values in GAMES[game].counts.items()}
_KEYS = {
    name: {"foundations", "stock", "waste", *game.numbered, *game.counts} for name, game in GAMES.items()
}
_LABEL = rf"[{PADDING}]*+([A-Za-z0-9][\w ,-]{{0,20}}):"
_HIDDEN_COUNT = r"(?<![^\s:,])([0-9]{1,2})(?: cards?)?(?: face down)?$"


class Board(NamedTuple):
    """How a program prints its piles, one to a line after a label and a colon.

    `sign` matches a line that only this board has. `labels` maps each label, in lower case and without
    spaces, to our key. Piles in `backwards` run the other way from ours. `face_down` matches at the
    start of a face-down card, and `marks` are the characters that are no part of a card.
    """

    sign: str
    labels: Mapping[str, str]
    backwards: Sequence[str] = ()
    face_down: str = "(?!)"
    marks: str = ""
    rules: Mapping[str, object] = {}
    """The rules that hold if no line states them."""


_OURS = {key.replace(" ", ""): key for keys in _KEYS.values() for key in sorted(keys)}
POSITION = Board(
    "",
    _OURS
    | {"foundation": "foundations"}
    | {word + key: key for key in _OURS if key.isdecimal() for word in ("column", "col", "pile")},
)


class PileLine(NamedTuple):
    """A pile's key, its line, and where in the line its cards start and end."""

    key: str
    line: Line
    start: int = 0
    end: int | None = None


@lru_cache(64)
def label_of(line: Line) -> str | None:
    found = re.match(_LABEL, line.text) if ":" in line.text else None
    return re.sub("[ ,_-]", "", found[1].lower()) if found else None


def labelled(lines: Sequence[Line], board: Board) -> list[PileLine]:
    rows: dict[str, PileLine] = {}
    for line in lines:
        label, indent = label_of(line), len(line.text) - len(line.text.lstrip(PADDING))
        if label is None:
            raise line.expected(indent, "a line such as '3: (QS) 4D', 'stock: 5H 6D' or 'draw: 1'")
        if label not in board.labels:
            raise line.fault(indent, f"found {quoted(label + ':')}, expected {_nearest(label, board)}")
        key = board.labels[label]
        name = label if key == "foundations" else key
        if name in rows:
            raise line.fault(indent, f"'{name}:' is also on line {rows[name].line.number}", MANY)
        rows[name] = PileLine(key, line, line.text.index(":") + 1)
    return list(rows.values())


def _nearest(label: str, board: Board) -> str:
    from difflib import get_close_matches

    known = list(_OURS.values() if board is POSITION else board.labels)
    near = get_close_matches(label, known, 1, 0.7)
    return f"'{near[0]}:'" if near else f"a rule, or {listed(known, 'or')}"


def game_shown(rows: Sequence[PileLine]) -> str | None:
    """The game that alone has one of these lines."""
    owners = ([game for game in GAMES if row.key in _KEYS[game]] for row in rows)
    return next((games[0] for games in owners if len(games) == 1), None)


def read_piles(rows: Iterable[PileLine], game: str, board: Board = POSITION) -> Piles:
    piles = Piles()
    for row in rows:
        key, line, start, _ = row
        if key not in _KEYS[game]:
            owner = GAMES[game_shown([row]) or game].short
            raise line.fault(0, f"'{key}:' belongs to {owner}, but this game is {GAMES[game].short}")
        if key in _COUNTS:
            piles.counts[key] = _count(line, start, key)
            continue
        tokens = _tokens(row, board)
        piles.cards[key] = piles[key] + tuple(token.card for token in tokens)
        if key.isdecimal():
            piles.face_down[key], at = face_down_in(piles[key], [token.face_down for token in tokens])
            if at is not None:
                cause = f"column {key} has the face-down {piles[key][at]} on the face-up {piles[key][at - 1]}"
                raise line.fault(tokens[at].column, cause)
        elif key == "foundations":
            try:
                piles.foundations = heights_of(piles[key], tops=True)
            except InputError as error:
                raise error.within(f"line {line.number}") from None
    return piles


def _count(line: Line, start: int, key: str) -> int:
    word, values = line.text[start:].strip(PADDING), _COUNTS[key]
    if re.fullmatch("[0-9]{1,9}", word) and int(word) in values:
        return int(word)
    wanted = " or ".join(map(str, values)) if len(values) < 4 else "a whole number"
    raise line.fault(start, f"found {quoted(word) if word else 'nothing'} after '{key}:', expected {wanted}")


def _tokens(row: PileLine, board: Board) -> list[Token]:
    """A pile's cards in our order. A number after the stock's cards stands for so many unseen ones."""
    key, line, start, end = row
    hidden = re.search(_HIDDEN_COUNT, line.text) if key == "stock" and board is POSITION else None
    bare = Line(line.number, line.text.translate(dict.fromkeys(map(ord, board.marks), " ")))
    is_down = re.compile(board.face_down).match
    tokens = [
        token._replace(face_down=True) if is_down(line.text, token.column) else token
        for token in scan(bare, start, hidden.start() if hidden else end, brackets=key.isdecimal())
    ]
    tokens += [Token(UNKNOWN, start, True)] * int(hidden[1] if hidden else 0)
    return tokens[::-1] if key in board.backwards else tokens


def face_down_in(cards: Sequence[Card], marks: Sequence[bool]) -> tuple[int, int | None]:
    """How many of a column's cards are face down, and the row of any that is marked so on a face-up one.

    A covered card that nobody has seen is face down, marked or not, and so is all that lies under it.
    """
    unseen = max((row + 1 for row, card in enumerate(cards[:-1]) if card == UNKNOWN), default=0)
    down = next((row for row in range(unseen, len(cards)) if not marks[row]), len(cards))
    return down, next((row for row in range(down, len(cards)) if marks[row]), None)


def heights_of(cards: Sequence[Card], *, tops: bool = False) -> tuple[int, ...]:
    """The foundations that hold these cards. With `tops`, a suit may be given by its top card alone."""
    if UNKNOWN in cards:
        raise InputError(f"the foundations are face up, so they cannot hold {UNKNOWN}")
    heights = []
    for suit in range(len(SUITS)):
        ranks = sorted(RANK[card] for card in cards if SUIT[card] == suit)
        for wanted, rank in enumerate([] if tops and len(ranks) == 1 else ranks, 1):
            if rank != wanted:
                fault = "twice" if rank < wanted else f"but not {card_of(wanted, suit)}, which leaves a gap"
                raise InputError(f"the {SUIT_NAMES[suit]} foundation has {card_of(rank, suit)} {fault}")
        heights.append(max(ranks, default=0))
    return tuple(heights)


def hanging(heads: Line, lines: Iterable[Line]) -> list[PileLine]:
    """The columns of a picture, in which each card's suit stands under the head of its column."""
    columns: dict[int, list[str]] = {head.end(): [] for head in re.finditer(r"\w", heads.text)}
    for depth, line in enumerate(lines):
        for cell in re.finditer(r"\+?[^\s+]+", line.text):
            column = columns.get(cell.end() - cell[0].endswith(")"))
            is_card = re.fullmatch(rf"--|\W?(?:{CARD}|\?\?)\)?", cell[0])
            if column is None or len(column) != depth or not is_card:
                raise line.expected(cell.start(), "a card in line with its column; keep the board's spaces")
            column.append(cell[0].replace("--", ""))
    texts = map(" ".join, columns.values())
    return [PileLine(str(key), Line(heads.number, text)) for key, text in enumerate(texts, 1)]
