# cython: annotation_typing=False
"""Checks a proof that a position of Cats in the Corner is lost. docs/reference/proofs.md gives the format.

This file imports nothing from the project when it runs, and searches for no win.

A *plan* is an order in which to gather the piles, and a pile for each card of the stock. A proof is a list of
*conflicts* (nogoods): an order and a few choices, such as "9H on pile 2", that no winning plan has. Each one
either loses when it is played out, or follows from four earlier ones by resolution. A conflict with no
choices rules out its order altogether.

The checker trusts one fact: removing a card never makes the game harder. Take a win, and let one card leave
early for a *reserve*, where it covers nothing and from which it can go home at any time. The piles, the
gathered pack and the waste are then what they were, but for that card, so every other move is still legal.
For example, if the 5H lay on the 3C and went home before it, the 3C is only uncovered the sooner.

The same file is compiled for bulk work, with the C types in ext/solver/_native/check/cats_proof.pxd.
"""

from collections.abc import Callable, Iterable
from itertools import permutations
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solver.games.cats.position import Cats

__all__ = ["Checker"]

HEADING = "patience proof 1 cats"

# A card is a number, 16 for each suit and the ace lowest. A set of cards is an integer with those bits.
RANKS, SUITS, PILES = "A23456789TJQK", "CDHS", "1234"
CARDS = {rank + suit: 16 * s + r for s, suit in enumerate(SUITS) for r, rank in enumerate(RANKS)}
CHOICES = {f"{name}-{pile}": 4 * card + p for name, card in CARDS.items() for p, pile in enumerate(PILES)}
ORDERS = {"".join(order): [PILES.index(pile) for pile in order] for order in permutations(PILES)}
ONE = 1
ACES = 0x0001_0001_0001_0001


def send_home(pile: list[int], gone: int) -> int:
    """Take cards off a pile for as long as they can go home. Returns the cards that are gone then.

    A card is *gone* if it is home or in the reserve. Adding ACES sets each suit's lowest other card.
    """
    while pile and (gone + ACES) & ONE << pile[len(pile) - 1]:
        card = pile.pop()
        gone |= ONE << card
    return gone


def send_all_home(piles: list[list[int]], gone: int) -> int:
    while True:
        before = gone
        for pile in piles:
            gone = send_home(pile, gone)
        if gone == before:
            return gone


class Checker:
    """Checks one proof for one position, which must be a possible one, with every card known.

    `pulse` is called every so often, with about the bytes that the checker holds. It may raise an exception
    to end a check that takes too much.
    """

    def __init__(self, position: "Cats", pulse: Callable[[int], None] = lambda size: None) -> None:
        self.piles = [[CARDS[name] for name in pile] for pile in position.piles]
        self.stock = [CARDS[name] for name in position.stock]
        self.waste = [CARDS[name] for name in position.waste]
        heights = zip(SUITS, position.foundations, strict=True)
        self.home = sum([2 ** CARDS[rank + suit] for suit, height in heights for rank in RANKS[:height]])
        self.second_pass, self.top_first = position.second_pass, position.rules.gather == "top-first"
        self.pulse = pulse
        self.conflicts: list[tuple[str, bytes]] = []
        self.ruled_out: set[str] = set()

    def check(self, lines: Iterable[str]) -> str | None:
        """None if the lines prove that the position is lost, and otherwise why they do not.

        Raises ValueError if they are not in the format of a proof.
        """
        ended, fault = False, None
        for number, line in enumerate(lines, 1):
            if number % 64 == 0:
                self.pulse(256 * len(self.conflicts))
            try:
                if number == 1 or ended or "|" not in line:
                    if " ".join(line.split()) != (HEADING if number == 1 else "" if ended else "end"):
                        raise ValueError
                    ended = number > 1
                elif (why := self.check_conflict(line)) and not fault:
                    fault = f"line {number}: {why}"
            except (KeyError, ValueError):
                raise ValueError(f"line {number} is not in the format of a Cats proof") from None
        if not ended:
            raise ValueError("the proof is cut short")
        return fault or self.check_orders()

    def check_conflict(self, line: str) -> str | None:
        """Why the line's conflict is not shown to be one, or None."""
        order, named, *reasons = [field.strip() for field in line.split("|")]
        choices = bytes({CHOICES[name] for name in named.split()})
        if order not in ORDERS:
            raise ValueError
        why = None
        if reasons:
            # Every plan puts the card on some pile, and so has all the choices of one of the four conflicts.
            card, links = reasons
            for pile, link in zip(PILES, links.split(), strict=True):
                if not 2 <= int(link) < len(self.conflicts) + 2:
                    raise ValueError
                its_order, its_choices = self.conflicts[int(link) - 2]
                if its_order != order or not set(its_choices) <= {*choices, CHOICES[f"{card}-{pile}"]}:
                    why = f"line {int(link)} does not rule out putting {card} on pile {pile}"
        elif self.can_win(ORDERS[order], choices):
            why = "these choices do not lose"
        self.conflicts.append((order, choices))
        if not choices:
            self.ruled_out.add(order)
        return why

    def check_orders(self) -> str | None:
        """Piles that are empty differ only in name, so it is enough to gather those in ascending order."""
        for order, piles in ORDERS.items():
            empty = [pile for pile in piles if not self.piles[pile]]
            if empty == sorted(empty) and order not in self.ruled_out:
                return f"no line rules out gathering the piles in the order {order}"
        return None

    def can_win(self, order: list[int], choices: bytes) -> bool:
        """Play the plan out. A card that has no pile goes to the reserve, and each goes home once it can.

        Both are ways of leaving early, so if this loses, so does every way of playing these choices.
        """
        gone, pack = self.home, self.stock
        if not self.second_pass:
            pile_for = {choice // 4: choice % 4 for choice in choices}
            piles = [list(pile) for pile in self.piles]
            gone = send_all_home(piles, gone)
            for card in self.stock:
                if card in pile_for:
                    piles[pile_for[card]].append(card)
                else:
                    gone |= ONE << card
                gone = send_all_home(piles, gone)
            pack = []
            for index in order:
                pack += reversed(piles[index]) if self.top_first else piles[index]
        waste = list(self.waste)
        gone = send_home(waste, gone)
        for card in pack:
            waste.append(card)
            gone = send_home(waste, gone)
        return not waste
