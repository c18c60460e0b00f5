"""Cards, ranks and suits. A card is its two-letter name, such as "7H" or "TS"."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeAlias

from solver.errors import InputError
from solver.games.arguments import check_whole

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
UNKNOWN: Card = "??"
"""A card that the player has not seen."""

ACE, KING = 1, 13
RANK = {card: RANKS.index(card[0]) + 1 for card in DECK}
"""Each card's rank, from 1 for an ace to 13 for a king."""
SUIT = {card: SUITS.index(card[1]) for card in DECK}
"""Each card's suit, as an index into SUITS."""


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def card_of(rank: int, suit: int) -> Card:
    return DECK[13 * suit + rank - 1]


def cards_home(foundations: Sequence[int]) -> list[Card]:
    """Every card on foundations of these heights."""
    return [card for suit, height in enumerate(foundations) for card in DECK[13 * suit : 13 * suit + height]]


def check_cards(places: Iterable[tuple[str, Sequence[Card]]], expected: Sequence[Card] = DECK) -> None:
    """Raise InputError unless the named places hold each expected card once. UNKNOWN stands for any."""
    where: defaultdict[Card, list[str]] = defaultdict(list)
    for place, cards in places:
        for card in cards:
            where[card].append(place)
    unknown = len(where.pop(UNKNOWN, ()))
    wanted = set(expected)
    if not unknown and where.keys() == wanted and sum(map(len, where.values())) == len(wanted):
        return
    faults = []
    for card, found in where.items():
        if card not in wanted:
            what = "does not belong in this deal" if card in RANK else "is not a card"
            faults.append(f"{card if card in RANK else repr(card)} ({found[0]}) {what}")
        elif len(found) > 1:
            times = "twice" if len(found) == 2 else f"{len(found)} times"
            faults.append(f"{card} appears {times} ({listed(list(dict.fromkeys(found)))})")
    missing = [card for card in expected if card not in where]
    if unknown and len(missing) != unknown and not faults:
        faults.append(f"{unknown} given as {UNKNOWN}, but {len(missing)} unaccounted for")
    elif missing and not unknown:
        faults.append(f"{listed(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    if faults:
        raise InputError("; ".join(faults))


def listed(words: Sequence[str], joint: str = "and") -> str:
    """Such as "7C, 7S and 3H"."""
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} {joint} {words[-1]}"


def count(number: int, noun: str) -> str:
    """Such as "1 move" or "1,200 moves"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shuffled(cards: Sequence[Card], seed: int) -> list[Card]:
    """Shuffle as CPython 3.11's `Random(seed).shuffle` does.

    The steps are spelled out because Python may change `shuffle`, and a seed must keep its deal.
    """
    check_whole("seed", seed)
    bits = Random(seed).getrandbits
    deck = list(cards)
    for last in range(len(deck) - 1, 0, -1):
        width = (last + 1).bit_length()
        while (pick := bits(width)) > last:
            pass
        deck[last], deck[pick] = deck[pick], deck[last]
    return deck
