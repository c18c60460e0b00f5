"""Other programs' shuffles. Each turns a game number into our deck line."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import factorial
from random import Random

from solver.games.cards import RANKS, Card

_WORD = (1 << 32) - 1
_PRIME = (1 << 31) - 1


def _by_suit(suits: str) -> list[Card]:
    return [rank + suit for suit in suits for rank in RANKS]


def _by_rank(suits: str) -> list[Card]:
    return [rank + suit for rank in RANKS for suit in suits]


def _swap_down(cards: list[Card], below: Callable[[int], int]) -> list[Card]:
    """Fisher and Yates's shuffle from the end, with `below(n)` choosing one of n."""
    for last in range(51, 0, -1):
        pick = below(last + 1)
        cards[last], cards[pick] = cards[pick], cards[last]
    return cards


def _twister(number: int) -> Random:
    """The Mersenne Twister with its classic seeding, which is not Python's."""
    state = [number]
    for index in range(1, 624):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + index) & _WORD)
    twister = Random()
    twister.setstate((3, (*state, 624), None))
    return twister


def _freecell(number: int) -> list[Card]:
    """Microsoft FreeCell's shuffle."""

    def below(count: int) -> int:
        nonlocal number
        number = (214013 * number + 2531011) % (1 << 31)
        return (number >> 16) % count

    return _swap_down(_by_rank("CDHS"), below)


def _kpatience(number: int) -> list[Card]:
    return _freecell(number)[::-1]


def _ksolve(number: int) -> list[Card]:
    cards, twister = _by_suit("CDSH"), _twister(number)
    for place in range(50):  # The last two cards are left as they lie.
        count = 52 - place
        while (product := twister.getrandbits(32) * count) & _WORD < (1 << 32) % count:
            pass
        pick = place + (product >> 32)
        cards[place], cards[pick] = cards[pick], cards[place]
    return cards


def _solvitaire(number: int) -> list[Card]:
    twister = _twister(number)

    def below(count: int) -> int:
        while (pick := twister.getrandbits(32) // ((1 << 32) // count)) >= count:
            pass
        return pick

    cards = _swap_down(_by_rank("CHSD"), below)
    dealt = reversed(cards[:28])
    rows = [list(islice(dealt, size)) for size in range(7, 0, -1)]
    return [card for row in rows for card in reversed(row)] + cards[28:]


def _signed(word: int) -> int:
    return ((word + (1 << 31)) & _WORD) - (1 << 31)


def _klondike_solver_outputs(number: int) -> Iterator[int]:
    a, b, c = number, 51651237, 895213268
    steps = 0
    while True:
        if steps == 50:
            a = _signed(0x9417B3AF ^ number ^ number >> 15)
        t = (c - b) ^ a ^ b ^ c
        b ^= a ^ c
        a ^= c - b
        c = _signed(c ^ a ^ t)
        a = _signed(a ^ c << 7 ^ b >> 16 ^ t << 8)
        steps += 1
        if steps > 1000:
            yield a & _PRIME


def _klondike_solver(number: int) -> list[Card]:
    cards = _by_suit("CDSH")
    outputs = _klondike_solver_outputs(number)
    for _ in range(269):
        one, other = next(outputs) % 52, next(outputs) % 52
        cards[one], cards[other] = cards[other], cards[one]
    return cards


def _greenfelt(number: int) -> list[Card]:
    cards = _by_suit("CDHS")
    for index in [*range(52)] * 7:
        number = 16807 * number % _PRIME
        cards[index], cards[number % 52] = cards[number % 52], cards[index]
    return cards[::-1]


def _microsoft(number: int) -> list[Card]:
    def below(count: int) -> int:
        nonlocal number
        number, pick = divmod(number, count)
        return pick

    return _swap_down(_by_suit("SHCD"), below)[::-1]


def _pysolfc(number: int) -> list[Card]:
    if number < 32000:
        cards = _freecell(number)
    else:
        fraction = Random(number).random
        cards = _swap_down(_by_suit("CSHD"), lambda count: int(fraction() * count))
    # The face-down rows come first, each from the right, and then the face-up cards.
    taken = reversed(cards)
    hidden = [list(islice(taken, size))[::-1] for size in range(6, -1, -1)]
    shown = list(islice(taken, 7))[::-1]
    return [card for top, row in zip(shown, hidden, strict=True) for card in (top, *row)] + list(taken)


SHUFFLES: dict[str, tuple[Callable[[int], list[Card]], int, int]] = {
    "solvitaire": (_solvitaire, 0, _WORD),
    "klondike-solver": (_klondike_solver, 0, _PRIME),
    "greenfelt": (_greenfelt, 1, _PRIME - 1),
    "microsoft": (_microsoft, 0, factorial(52) - 1),
    "pysolfc": (_pysolfc, 1, 10**20 - 1),
    "kpatience": (_kpatience, 1, _PRIME),
    "ksolve": (_ksolve, 0, _PRIME),
}
"""Each shuffle, with its lowest and highest number."""
