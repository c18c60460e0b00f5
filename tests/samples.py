"""Deals and positions, spelled out, for the tests of the formats."""

from dataclasses import replace
from random import Random

from solver.cli.reading import DealOptions
from solver.cli.rules import RuleOptions
from solver.formats import write_position
from solver.games import Cats, Klondike, KlondikeRules

DEAL = Klondike.from_seed(1)
LINE = (
    "JS TC QH TD 3C KH 7D QC TH 6C 4H KS 5S 3D JD 8S 9S 9D 2S AS KC QS 7H 8D KD AH 9H JC "
    "8H 4C 6D 2D 5D 6S AC 2H 4S 2C 7S 7C AD QD 3S 5H 3H 6H 8C 4D 5C TS JH 9C"
)
CARDS = LINE.split()
CATS = Cats.from_seed(1)
CATS_LINE = " ".join(CATS.stock)

MIDGAME = Klondike(
    (("KS", "QH"), ("KD",), (), ("QS", "JH", "KC"), ("KH", "QC"), (), ()),
    (0, 0, 0, 2, 0, 0, 0),
    ("TH", "QD", "JS"),
    ("TS", "JD"),
    (11, 10, 9, 9),
)
MIDGAME_TEXT = """\
game: klondike
foundations: JC TD 9H 9S
1: KS QH
2: KD
4: (QS) (JH) KC
5: KH QC
stock: TH QD JS
waste: TS JD
"""


def played(position, seed, count):
    """The position after some random moves."""
    rng = Random(seed)
    for _ in range(count):
        if moves := position.legal_moves():
            home = [move for move in moves if move.endswith("-f")]
            position = position.play(rng.choice(home or moves))
    return position


def load_position(argument):
    """What a command reads from its argument: a file, - or the text."""
    return DealOptions(source=argument, rules=RuleOptions()).position()


def load_moves(argument):
    return list(DealOptions(seed=1, rules=RuleOptions()).read(argument).moves)


EVIDENT = ("deck", "position", "solvitaire", "lonelybot", "digits", "pysol")
"""The formats that we write and can read back without being told which they are."""

KLONDIKE_SOLVER_BOARD = """\
 0: JD TS
 1: QH KS
 2: KD
 3:
 4: KC -JH-QS
 5: QC KH
 6:
 7:
 8: TH QD JS
 9: JC TC 9C 8C 7C 6C 5C 4C 3C 2C AC
10: TD 9D 8D 7D 6D 5D 4D 3D 2D AD
11: 9S 8S 7S 6S 5S 4S 3S 2S AS
12: 9H 8H 7H 6H 5H 4H 3H 2H AH
Minimum Moves Needed: 14
"""
_KSOLVE_LABELS = [
    "WASTE",
    *(f"TABLEAU {n}" for n in range(1, 8)),
    "STOCK",
    "CLUBS",
    "DIAMONDS",
    "SPADES",
    "HEARTS",
]
KSOLVE_BOARD = "".join(
    f"{label:9}{line[2:]}\n"
    for label, line in zip(_KSOLVE_LABELS, KLONDIKE_SOLVER_BOARD.splitlines(), strict=False)
)
SIGODEN_BOARD = """\
Stock: J♠Q♦T♥
Waste: T♠|J♦
Foundation1: 9♠
Foundation2: J♣
Foundation3: T♦
Foundation4: 9♥
Tableau1: |K♠Q♥
Tableau2: |K♦
Tableau4: Q♠J♥|K♣
Tableau5: |K♥Q♣
DrawCount: 3
"""
MINIMAL_PICTURE = f"""\
Deal: {write_position(DEAL, "digits")}

  A        B  C  D  E
 6D                AH
  F  G  H  I  J  K  L
+JS TC QH TD 3C KH 7D
   +QC TH 6C 4H KS 5S
      +3D JD 8S 9S 9D
         +2S AS KC QS
            +7H+8D KD
                   9H
                  +JC

 2D 5D 6S AC 2H 4S 2C
 7S 7C AD QD 3S 5H 3H
 6H 8C 4D 5C TS JH 9C
"""
"""DEAL after AH-f and a draw."""


PILES = MIDGAME_TEXT.removeprefix("game: klondike\n")


def under(position, **rules):
    return replace(position, rules=KlondikeRules(**rules))


def deals(found):
    return [position for _, position in found]
