# cython: annotation_typing=False
"""Checks a proof that a Klondike position is lost. docs/reference/proofs.md gives the format.

This file imports nothing from the project when it runs. It searches for no win, and knows no pruning rule.

A proof is an inductive invariant: a list of *patterns*, each of which describes a set of positions. If

1. the given position is in the first pattern,
2. no pattern holds the won position, and
3. every legal move from a position in a pattern leads to a position in a pattern,

then no play leads to a win. The checker may take a move for legal when it is not, which only makes it
harder to satisfy. It must never overlook a legal move.

At any time, each card is in one of three states:

- it *stays* where the given position has it: in the *talon* (the stock and the waste), or in a column,
  face down or as the lowest face-up card;
- it is *loose*: anywhere else in the columns;
- it is *home*.

A card at the bottom of a column, if an empty column would take it, counts as loose from the start.
A pattern says which states each card may have, and how far the talon has been turned.

The checker trusts three facts about the rules, which are argued where they are used: which moves can leave
a pattern (`check_pattern`), what turning the talon can reach (`can_turn_to`), and that each loose card
needs a place of its own (`is_possible`).

The same file is compiled for bulk work, with the C types in ext/solver/_native/check/klondike_proof.pxd.
"""

from array import array
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solver.games.klondike.position import Klondike

__all__ = ["Checker"]

HEADING = "patience proof 1 klondike"
UNLIMITED = 99  # Redeals. A position with more than this is treated as having no limit.

# A set of cards is an integer with 16 bits for each suit, the ace lowest. The suits alternate in colour.
RANKS, SUITS = "A23456789TJQK", "CDSH"
CARDS = {rank + suit: 1 << 16 * s + r for s, suit in enumerate(SUITS) for r, rank in enumerate(RANKS)}
ACES = 0x0001_0001_0001_0001
KINGS = 0x1000_1000_1000_1000
DECK = 0x1FFF_1FFF_1FFF_1FFF
WORD = 0xFFFF_FFFF_FFFF_FFFF
OF_RANK = [ACES << RANKS.index(chr(code)) if chr(code) in RANKS else 0 for code in range(128)]
OF_SUIT = [0x1FFF * 65536 ** SUITS.index(chr(code)) if chr(code) in SUITS else 0 for code in range(128)]
SPACE, ZERO = ord(" "), ord("0")


def lowest(cards: int) -> int:
    return cards & ~(cards - 1)


def count(cards: int) -> int:
    number = 0
    while cards:
        cards &= cards - 1
        number += 1
    return number


def twins(cards: int) -> int:
    """For each card, the other of its rank and colour."""
    return (cards << 32 | cards >> 32) & WORD


def one_parent(cards: int) -> int:
    """For each card, one of the two that it may lie on. Twins get different ones. A king gets a card of a
    fourteenth rank, which is never there."""
    return (cards << 17 | cards >> 47) & WORD


def missing_parents(loose: int, parents: int) -> int:
    """The parents that are lacking, if each loose card is to lie on one of its own."""
    wanted = one_parent(loose)
    return wanted & ~parents & ~twins(parents & ~wanted)


def from_the_ace(cards: int) -> int:
    """In each suit, the cards of the unbroken sequence that starts at the ace."""
    return cards & ~(cards + ACES)


def after_redeal(redeals: int) -> int:
    return redeals if redeals == UNLIMITED else redeals - 1


class Pattern:
    """One line of a proof."""

    bases: int  # Cards that stay in their columns, as do all the cards beneath them.
    talon: int  # Cards that stay in the talon: the *listed* cards.
    turned: int  # How many listed cards are in the waste, and how many redeals are left. The pattern
    redeals: int  # also holds the positions that further turning leads to.
    stay: int  # The cards that may stay, that may be loose, and that may be home.
    loose: int
    home: int
    first: int  # Where `Checker.links` has the lines that its moves lead to.
    last: int


def read_cards(field: bytes) -> int:
    """A card is the one that has the rank of a letter, and the suit of the next."""
    cards = of_rank = letters = 0
    for letter in field:
        cards |= of_rank & OF_SUIT[letter]
        of_rank = OF_RANK[letter]
        letters += letter != SPACE
    if letters != 2 * count(cards):
        raise ValueError
    return cards


def read_number(word: bytes, least: int, most: int) -> int:
    number = 0
    for letter in word:
        number = 10 * number + letter - ZERO
        if not ZERO <= letter <= ZERO + 9 or number > most:
            raise ValueError
    if not word or number < least:
        raise ValueError
    return number


class Checker:
    """Checks one proof for one position, which must be a possible one, with every card known.

    `pulse` is called every so often, with about the bytes that the checker holds. It may raise an exception
    to end a check that takes too much.
    """

    def __init__(self, position: "Klondike", pulse: Callable[[int], None] = lambda size: None) -> None:
        rules = position.rules  # `rules.runs` only forbids moves, so it is ignored.
        self.draw, self.worry_back = rules.draw, rules.worry_back
        self.starters = DECK if rules.spaces == "any" else KINGS  # What an empty column takes.
        self.pulse, self.work = pulse, 0
        self.patterns: list[Pattern] = []
        self.links = array("I")

        # The cards that can stay, bottom card first. The lists are filled up with empty sets.
        talon = [CARDS[name] for name in position.waste + position.stock]
        self.talon, self.in_talon = talon + [0] * (24 - len(talon)), sum(talon)
        self.columns = [
            [CARDS[name] for name in column[: down + 1]] + [0] * (7 - len(column[: down + 1]))
            for column, down in zip(position.columns, position.face_down, strict=True)
        ]
        self.in_columns = 0
        for index in range(7):
            for row in range(7):
                self.in_columns |= self.columns[index][row] & (DECK if row else ~self.starters)
        heights = zip("CDHS", position.foundations, strict=True)
        self.at_home = sum([CARDS[rank + suit] for suit, height in heights for rank in RANKS[:height]])

        # The position that is being looked for in the patterns: first the given one, then each move's.
        self.fixed = self.in_columns | self.in_talon  # The cards that are known to stay.
        self.waste = sum([CARDS[name] for name in position.waste])
        self.redeals = UNLIMITED
        if rules.redeals is not None:
            self.redeals = min(rules.redeals - position.redeals_used, UNLIMITED)
        # The columns during that move. See `is_possible`.
        self.buried = self.room = self.bare = self.leaving = 0
        self.targets: list[Pattern] = []

    def check(self, lines: Iterable[str]) -> str | None:
        """None if the lines prove that the position is lost, and otherwise why they do not.

        Raises ValueError if they are not in the format of a proof.
        """
        self.read(lines)
        loose = DECK & ~self.fixed & ~self.at_home
        if not self.meets(self.patterns[0], self.fixed, loose, self.at_home):
            return "the position is not in the first pattern"
        for number, pattern in enumerate(self.patterns, 2):
            if fault := self.check_pattern(pattern):
                return f"line {number}: {fault}"
        return None

    def read(self, lines: Iterable[str]) -> None:
        ended = False
        for number, line in enumerate(lines, 1):
            self.spend(20)
            try:
                if number == 1 or ended or "|" not in line:
                    if " ".join(line.split()) != (HEADING if number == 1 else "" if ended else "end"):
                        raise ValueError
                    ended = number > 1
                else:
                    self.patterns.append(self.read_pattern(line))
            except ValueError:
                raise ValueError(f"line {number} is not in the format of a Klondike proof") from None
        if not ended or not self.patterns:
            raise ValueError("the proof is cut short")
        if max(self.links, default=0) >= len(self.patterns):
            raise ValueError(f"the proof refers to line {max(self.links) + 2}, which has no pattern")

    def read_pattern(self, line: str) -> Pattern:
        bases, talon, turned, redeals, moved, loose, home, links = line.encode("ascii").split(b"|")
        pattern = Pattern()
        pattern.bases, pattern.talon = read_cards(bases), read_cards(talon)
        pattern.turned = read_number(turned.strip(), 0, count(pattern.talon))
        redeals = redeals.strip()
        pattern.redeals = read_number(redeals, 0, UNLIMITED - 1) if redeals else UNLIMITED
        fixed = pattern.bases | self.beneath(pattern.bases) & self.in_columns | pattern.talon
        are_loose, are_home = read_cards(loose), read_cards(home)
        have_moved = read_cards(moved) | are_loose | are_home | self.skipped(pattern.talon)
        pattern.stay = (self.in_columns | self.in_talon) & ~have_moved
        pattern.loose = DECK & ~fixed & ~are_home
        pattern.home = DECK & ~fixed & ~are_loose
        pattern.first = len(self.links)
        for link in links.split():
            self.links.append(read_number(link, 2, 1 << 30) - 2)
        pattern.last = len(self.links)
        return pattern

    def beneath(self, bases: int) -> int:
        """The cards that lie under these in the given position."""
        found = 0
        for index in range(7):
            is_under = False
            for row in range(6, -1, -1):
                if is_under:
                    found |= self.columns[index][row]
                elif self.columns[index][row] & bases:
                    is_under = True
        return found

    def skipped(self, listed: int) -> int:
        """The talon cards that a pattern says have moved, by listing a later card but not them.

        So the listed cards are the first in the talon, and the others cannot shift the packets that they are
        drawn in. When cards are drawn one at a time there are no packets, and this is not needed.
        """
        found = 0
        for card in self.talon:
            if self.draw > 1 and listed:
                found |= card & ~listed
                listed &= ~card
        return found

    def can_turn_to(self, pattern: Pattern, turned: int, redeals: int) -> bool:
        """Does the pattern hold positions with so many listed cards in the waste, and so many redeals left?

        Count the listed cards alone. A draw adds `draw` of them to the waste, or all that are left (at
        draw 1, perhaps none). A redeal starts again from none. An empty waste offers no card, so it counts
        as the waste after the first draw. Every draw and redeal keeps the answer true.
        """
        size = count(pattern.talon)
        turned = turned or min(self.draw, size)
        if not 0 <= redeals <= pattern.redeals:
            return False
        if turned == size or (turned >= pattern.turned and (turned - pattern.turned) % self.draw == 0):
            return True
        return redeals <= after_redeal(pattern.redeals) and turned % self.draw == 0

    def check_pattern(self, pattern: Pattern) -> str | None:
        """Why the pattern does not belong in a proof, or None.

        A move changes the state of one card at most: the cards that ride on it are loose, and remain so.
        Turning the talon never leaves a pattern. Nor does taking a card that is not listed, as that does not
        change how many listed cards are in the waste. So a move leaves the pattern only if it gives a card
        a state that the pattern forbids, and there are four ways to do that.
        """
        if pattern.bases & ~self.in_columns or pattern.talon & ~self.in_talon:
            return "the pattern puts a card where this position does not have it"
        if pattern.home == DECK:
            return "the pattern holds the won position"
        self.targets = [self.patterns[self.links[index]] for index in range(pattern.first, pattern.last)]
        self.buried = self.beneath(pattern.bases)
        self.room = 7 - count(pattern.bases & ~self.buried)

        # 1. A listed card is played from the top of the waste. A pattern that holds the result also holds it
        # with fewer redeals left, so only the quickest way to the card is checked.
        waste = passed = turned = 0
        for card in self.talon:
            if card & pattern.talon:
                turned += 1
                self.waste, self.redeals = passed, pattern.redeals
                if not self.can_turn_to(pattern, turned, self.redeals):
                    self.redeals = after_redeal(self.redeals)
                is_on_top = self.can_turn_to(pattern, turned, self.redeals)
                if is_on_top and self.escapes(pattern, card, card, card):
                    return self.fault(card)
                passed |= card
                if turned == pattern.turned:
                    waste = passed

        # The other moves leave the talon alone. A pattern that holds their result before any turning
        # holds it after turning too.
        self.waste, self.redeals = waste, pattern.redeals
        bases = pattern.bases & ~self.buried
        are_loose = pattern.loose & ~pattern.home
        are_home = pattern.home & ~pattern.loose if self.worry_back else 0
        cards = bases | are_loose | are_home
        while cards:
            card = lowest(cards)
            cards ^= card
            # 2. A base goes to another column or home. 3. A loose card goes home. 4. A card comes back.
            if self.escapes(pattern, card, card & ~are_loose, card & ~are_home):
                return self.fault(card)
        return None

    def fault(self, card: int) -> str:
        name = list(CARDS)[list(CARDS.values()).index(card)]
        return f"a move of {name} may lead to a position that is in none of the patterns named"

    def escapes(self, pattern: Pattern, card: int, to_column: int, to_home: int) -> bool:
        """Might a move of this card lead from the pattern to a position outside all its targets?

        `to_column` and `to_home` are the card if it may end there, and otherwise empty.
        """
        self.fixed = (DECK & ~pattern.loose & ~pattern.home) & ~card
        self.bare = card & ~pattern.bases  # Only a base can take other cards along.
        self.leaving = card & ~to_column  # It had a place, with nothing on it, just before it went home.
        lower = 0 if to_home else card >> 1  # If it comes back, the next lower of its suit is still home.
        stay = pattern.stay & ~card & ~lower
        loose = pattern.loose & ~card & ~lower | to_column
        home = (pattern.home & ~card | to_home) & ~(card << 1)  # The next of its suit is not home yet.
        return self.is_uncovered(stay, loose, home, 0)

    def meets(self, target: Pattern, stay: int, loose: int, home: int) -> bool:
        """Does the target allow this talon, and for each card at least one of these states?"""
        return (
            not (target.bases | target.talon) & ~self.fixed
            and stay & target.stay | loose & target.loose | home & target.home == DECK
            and self.can_turn_to(target, count(self.waste & target.talon), self.redeals)
        )

    def is_uncovered(self, stay: int, loose: int, home: int, first: int) -> bool:
        """Might there be a position with each card in one of these states, and in no target from `first` on?

        Take a target that holds some of them. A position is outside it only if some card has a state that
        it forbids. Each such card makes a narrower case, which the later targets must cover.
        """
        if not self.is_possible(stay, loose, home, (loose | stay & self.in_columns) & ~self.bare):
            return False
        for index in range(first, len(self.targets)):
            self.spend(1)
            target = self.targets[index]
            if self.meets(target, stay, loose, home):
                cards = stay & ~target.stay | loose & ~target.loose | home & ~target.home
                while cards:
                    card = lowest(cards)
                    cards ^= card
                    stays, lies, goes = card & target.stay, card & target.loose, card & target.home
                    if self.is_uncovered(stay & ~stays, loose & ~lies, home & ~goes, index + 1):
                        return True
                    stay &= ~card | stays
                    loose &= ~card | lies
                    home &= ~card | goes
                return False
        return True

    def is_possible(self, stay: int, loose: int, home: int, parents: int) -> bool:
        """Might there be a position with each card in one of these states, with cards only on `parents`?

        In every position, a foundation has no gap, and each loose card has a place of its own: on a face-up
        card one rank higher and of the other colour, or at the bottom of a column. `room` counts the columns
        that have no base. The cards that are `buried` under a base are not home, and have no part in this.

        That holds just after the move too, with the base that moved still counted as covering its column:
        no card has had time to use what it uncovered. For example, the 6S cannot be played if the 6C must
        be loose and only one red 7 can be face up.
        """
        self.spend(1)
        parents &= ~self.buried
        home = from_the_ace(home & ~self.buried)
        if stay | loose | home != DECK:
            return False
        # These are loose in every such position, so it is hopeless if all the parents together are too few.
        needy = DECK & ~stay & ~home & ~self.buried | self.leaving
        if not self.has_room_for(missing_parents(needy, parents)):
            return False
        # Try the position in which all cards that can be home are, and all others that can stay do.
        present = parents & ~home & ~(stay & self.in_talon)
        missing = missing_parents(needy, present)
        if self.has_room_for(missing):
            return True
        # Take a parent that would help. Either it is in a column, or no card lies on it.
        card = lowest((missing | twins(missing)) & parents & ~present)
        if self.is_possible(stay & ~(card & self.in_talon), loose, home & ~card, parents):
            return True
        return self.is_possible(stay, loose, home, parents & ~card)

    def has_room_for(self, missing: int) -> bool:
        """Can each card that lacks a parent have a column instead?"""
        return not missing & ~one_parent(self.starters) and count(missing) <= self.room

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > 1 << 14:
            self.work = 0
            self.pulse(112 * len(self.patterns) + 5 * len(self.links))
