"""A table without its rules: the piles by name, and where each lies. Lengths are in card widths."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from solver.games.cards import DECK, SUITS, Card

Pile: TypeAlias = tuple[Card, ...]
Stacks: TypeAlias = dict[str, tuple[Pile, int]]
"""By slot, the cards, bottom first, and how many of them are face down."""

STOCK, WASTE, FOUNDATION, PILES = "stock", "waste", "foundation", "piles"


class Place(NamedTuple):
    """Where a card lies. `pile` is named as in a Step, and `row` counts from 0 as the position lists it.

    A `covered` card was drawn under another, so a player may not have seen it.
    """

    pile: str
    row: int
    covered: bool = False


@dataclass(slots=True)
class Piles:
    """A position of any game, under the keys of our position format and in that format's order.

    `face_down` is for numbered piles. `counts` has the game's counter, such as "redeals used".
    """

    cards: dict[str, Pile] = field(default_factory=dict)
    face_down: dict[str, int] = field(default_factory=dict)
    foundations: tuple[int, ...] = (0, 0, 0, 0)
    counts: dict[str, int] = field(default_factory=dict)

    def __getitem__(self, key: str) -> Pile:
        return self.cards.get(key, ())


class Slot(NamedTuple):
    """The place of one pile. `place` is its name in a Step, and `title` its name in words.

    `label` is printed above it, and `mark` names the picture in it. A pile with `lanes` fans down, and
    goes on in another lane when it is long; any other fans its top `shown` cards to the right.
    On a table with height to spare, the slot moves down by `drop` of that.
    `spread` labels the pile's buried cards where they are laid out to be read.
    A slot that `hides` may hold face-down cards under face-up ones. A tap on one that is `dealt_to`
    lays the stock's next card there.
    """

    name: str
    place: str
    title: str
    x: float
    y: float
    label: str = ""
    mark: str = ""
    lanes: int = 0
    shown: int = 1
    drop: float = 0
    spread: str = ""
    hides: bool = False
    dealt_to: bool = False


class Layout(NamedTuple):
    """A table's least size, and its slots in the order in which a player enters them."""

    width: float
    height: float
    slots: list[Slot]

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"slots": [slot._asdict() for slot in self.slots]}

    def stacks(self, piles: Piles) -> Stacks:
        """What lies in each slot. Where cards are dealt by a tap, the stock's next card counts as turned."""
        turned = any(slot.dealt_to for slot in self.slots)
        return {
            **{name: (cards, piles.face_down.get(name, 0)) for name, cards in piles.cards.items()},
            **{SUITS[suit]: (DECK[13 * suit :][:height], 0) for suit, height in enumerate(piles.foundations)},
            STOCK: (piles[STOCK][::-1], len(piles[STOCK][turned:])),
        }


def unstacked(stacks: Stacks, counts: dict[str, int]) -> Piles:
    """The inverse of `Layout.stacks`."""
    cards = {name: pile for name, (pile, _) in stacks.items() if name not in SUITS}
    face_down = {name: down for name, (_, down) in stacks.items() if name.isdigit()}
    heights = tuple(len(stacks[suit][0]) for suit in SUITS)
    return Piles(cards | {STOCK: cards[STOCK][::-1]}, face_down, heights, counts)


def stock_slot(x: float, y: float) -> Slot:
    return Slot(STOCK, STOCK, "the stock", x, y, "Stock", spread="Stock, next card first")


def waste_slot(x: float, y: float) -> Slot:
    return Slot(WASTE, WASTE, "the waste", x, y, "Waste", spread="Lower in the waste, bottom card first")


def foundation_slot(suit: int, x: float, y: float) -> Slot:
    title = f"the {('clubs', 'diamonds', 'hearts', 'spades')[suit]} foundation"
    return Slot(SUITS[suit], FOUNDATION, title, x, y, mark=SUITS[suit])
