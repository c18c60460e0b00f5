"""What other solvers print: their boards, their verdicts and their moves."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from solver.formats.piles import Board
from solver.formats.text import PADDING, Line
from solver.formats.tokens import CARD, SUIT_NAMES
from solver.games.base import Move


class Notation(NamedTuple):
    """How a program writes its moves.

    `words` is a pattern with the groups `source` and `target`, and perhaps `count` or `card`; `draw`, and
    perhaps `draws`; and perhaps `recycle`. A word that has none of them is no move of ours.
    `piles` maps a label to a column's number, "waste" or a suit; "foundation" is a place that any suit may
    take. `on_empty` is what a draw does to an empty stock. `draws` may count cards, and not turns.
    """

    name: str
    title: str
    words: str
    piles: Mapping[str, str]
    on_empty: tuple[Move, ...] = ("draw",)
    counts_cards: bool = False
    usual_suits: Mapping[str, str] = {}

    def fits(self, line: Line) -> bool:
        return not re.sub(self.words, " ", line.text).strip(PADDING)


_COLUMNS = {number: number for number in "1234567"}
_PLACES = "1234"
_TOP_FIRST = Board(
    sign=r"\W*(?:(?:0|12):(?:\W|10|\w[CDHScdhs♣♦♥♠])*+$|[2-7]:(?:[ ,]+\w\S{1,2})+[ ,]+-\w)",
    labels={"0": "waste", **_COLUMNS, "8": "stock", **dict.fromkeys(("9", "10", "11", "12"), "foundations")},
    backwards=("waste", *_COLUMNS),
    face_down="(?<=-)",
    marks="-",
)
BOARDS = {
    "klondike-solver": _TOP_FIRST,
    "ksolve": _TOP_FIRST._replace(
        sign=r"\W*(?i:tableau)[ ,][1-7]:(?![^#]*[|(<])",
        labels={"waste": "waste", "stock": "stock", **dict.fromkeys(SUIT_NAMES, "foundations")}
        | {f"tableau{key}": key for key in _COLUMNS},
    ),
    "sigoden": Board(
        sign=r"\W*(?i:tableau)[1-7]:.*\|",
        labels={"stock": "stock", "waste": "waste"}
        | {f"tableau{key}": key for key in _COLUMNS}
        | {f"foundation{place}": "foundations" for place in _PLACES},
        backwards=("stock",),
        face_down=r"(?=.*\|)",
        rules={"draw": 1},
    ),
}

NUMBERED = {"klondike-solver": "game *:", "ksolve": "r(?:an)?(?: *:| )"}
"""What stands before a game number in each program's deck files."""

_SOLVED = (
    r"Minimum Moves(?: Needed)?: \d+"
    r"|(?:Minimal solution|Solved) in \d+ moves(?: \+ \d+ flips in \d+ pass(?:es)?)?"
    r"|(?:Impossible|Unknown)\. Max cards in foundation|Unsolvable\.|Too big\.|Took \d|-{40}$"
)
_MINIMAL = r"\(Deal Result: .*\)|Done \d\d:|- (?:Moves|States|Time): \d"
VERDICTS = {
    **dict.fromkeys(("klondike-solver", "ksolve", "digits", "numbered"), _SOLVED),
    "pysol": f"{_SOLVED}|{_MINIMAL}",
    "picture": _MINIMAL,
    "sigoden": r"Solved in \d+ Moves?(?:, \d+ Redeals?)?",
    "json": r"Run in \d|Statistic$|Total visit:|Transposition hit:|Miss state:|Max depth search:"
    rf"|Current progress:|Solvable in \d|(?:Impossible|Terminated|Crashed)$"
    rf"|(?:[DPSR]{{1,2}} (?:{CARD}),\s*)+$",
}
"""By the shape of a board, how the lines start that its programs print below it, but for their moves."""

_PAIRS = Notation(
    "klondike-solver",
    "Klondike-Solver",
    r"\b(?:(?P<draw>DR)(?P<draws>[1-9][0-9]?)|(?P<recycle>NEW)|F[1-7]"
    r"|(?P<source>[W1-7CDSH])(?P<target>[1-7CDSH])(?:(?<=[1-7]{2})-(?P<count>[0-9]{1,2}))?)\b",
    {"W": "waste", **_COLUMNS, **{suit: suit for suit in "CDSH"}},
)
_LETTERS = Notation(
    "minimal-klondike",
    "MinimalKlondike",
    "(?P<draw>@)|(?P<source>[A-L])(?P<target>[A-L])",
    {"A": "waste", **dict(zip("BCDEFGHIJKL", [*"CDSH", *_COLUMNS], strict=True))},
    on_empty=("recycle", "draw"),
)
_LONELYBOT = _LETTERS._replace(name="lonelybot", title="lonelybot", on_empty=("recycle",))
PEER_NOTATIONS = [
    _PAIRS,
    _PAIRS._replace(name="ksolve", title="KSolve", counts_cards=True),
    _LETTERS,
    Notation(
        "sigoden",
        "sigoden/klondike",
        r"\b(?:(?P<draws>[1-9][0-9]?)?(?P<draw>D)|(?P<recycle>R)"
        r"|(?P<source>W|T[1-7]|F[1-4]):(?P<target>T[1-7]|F[1-4])(?:@(?P<count>[0-9]{1,2}))?)\b",
        {"W": "waste"} | {f"T{key}": key for key in _COLUMNS} | {f"F{at}": "foundation" for at in _PLACES},
        usual_suits={"F1": "D", "F2": "C", "F3": "H", "F4": "S"},
    ),
    _LONELYBOT._replace(
        words=rf"(?P<draw>=)|(?P<card>{CARD}):(?P<source>[D1-7♣♦♥♠])▸(?P<target>[1-7♣♦♥♠])",
        piles={"D": "waste", **_COLUMNS, **dict(zip("♣♦♥♠", "CDHS", strict=True))},
    ),
    _LONELYBOT._replace(piles={**_LETTERS.piles, **dict(zip("BCDE", "HDCS", strict=True))}),
]
