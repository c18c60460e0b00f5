"""A position of Cats as text: the lines of a file, and a board with a pile in each corner."""

from collections.abc import Sequence
from itertools import zip_longest

from solver.errors import InputError
from solver.games.cards import Card
from solver.games.cats.layout import CORNERS, NUMBERED
from solver.games.cats.position import CATS_DECK, Cats
from solver.games.ink import EMPTY, Ink, foundations_row, pile_rows, stock_rows
from solver.games.layout import Pile, Piles

COUNTS = {"pass": range(1, 3)}
_HALF, _MIDDLE = 40, 14
"""Where the right-hand piles and the foundations begin."""
_ROW = 7


def from_piles(piles: Piles) -> Cats:
    if marked := [key for key, down in piles.face_down.items() if down]:
        raise InputError(f"pile {marked[0]} has a face-down card, but in Cats the piles are face up")
    heights = tuple(max(height, 1) for height in piles.foundations)
    corners = tuple(piles[key] for key in NUMBERED)
    return Cats(corners, piles["stock"], piles["waste"], heights, piles.counts.get("pass") == 2)


def lines(position: Cats) -> dict[str, Sequence[str]]:
    if position.second_pass:
        return {"stock": position.stock, "waste": position.waste, "pass": "2"}
    return {**dict(zip(NUMBERED, position.piles, strict=True)), "stock": position.stock, "pass": "1"}


def why_not_fresh(position: Cats) -> str | None:
    if position.second_pass:
        return "this is pass 2"
    return None if len(position.stock) == len(CATS_DECK) else "cards have left the stock"


def deck(position: Cats) -> list[Card]:
    return list(position.stock)


def board(position: Cats, reveal: bool, ink: Ink) -> list[str]:
    home = foundations_row(position.foundations, ink)
    if position.second_pass:
        board = [home, "", "Second pass", *pile_rows("Waste (top last)", position.waste, ink), ""]
    else:
        board = [*_pair(position, "12", ink), "", " " * _MIDDLE + home, "", *_pair(position, "34", ink), ""]
    stock = position.stock
    if stock and not reveal:
        board += pile_rows("Next card", stock[:1], ink)
        stock = stock[1:]
    return board + stock_rows(stock, reveal, ink)


def _pair(position: Cats, names: str, ink: Ink) -> list[str]:
    """Two piles side by side."""

    def cells(cards: Pile) -> str:
        return "".join(ink.card(card, 4) for card in cards) + " " * (_HALF - 4 * len(cards))

    piles = [position.piles[int(name) - 1] or (EMPTY,) for name in names]
    parts = [[pile[start : start + _ROW] for start in range(0, len(pile), _ROW)] for pile in piles]
    labels = "".join(f"{name} {CORNERS[name]} (top card last):".ljust(_HALF) for name in names)
    return [labels, *(cells(left) + cells(right) for left, right in zip_longest(*parts, fillvalue=()))]
