"""A Klondike position as text: the lines of a file, and a board."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from solver.games.cards import Card
from solver.games.ink import DIM, EMPTY, HIDDEN, RESET, Ink, foundations_row, pile_rows, stock_rows
from solver.games.klondike.layout import NUMBERED
from solver.games.klondike.position import COLUMNS, STOCK_SIZE, Klondike
from solver.games.layout import Piles

COUNTS = {"redeals used": range(10**9)}
FRESH_FACE_DOWN = tuple(range(COLUMNS))


def from_piles(piles: Piles) -> Klondike:
    return Klondike(
        tuple(piles[key] for key in NUMBERED),
        tuple(piles.face_down.get(key, 0) for key in NUMBERED),
        piles["stock"],
        piles["waste"],
        piles.foundations,
        piles.counts.get("redeals used", 0),
    )


def lines(position: Klondike) -> dict[str, Sequence[str]]:
    return {
        **dict(zip(NUMBERED, marked_columns(position, "({})"), strict=True)),
        "stock": position.stock,
        "waste": position.waste,
        "redeals used": [str(position.redeals_used)],
    }


def marked_columns(position: Klondike, mark: str) -> list[list[str]]:
    pairs = zip(position.columns, position.face_down, strict=True)
    return [[*map(mark.format, column[:down]), *column[down:]] for column, down in pairs]


def why_not_fresh(position: Klondike) -> str | None:
    if position.waste:
        return "there are cards in the waste"
    if position.home:
        return "there are cards on the foundations"
    if position.face_down != _dealt_face_down(position):
        return "cards have moved"
    return (
        None if position.face_down == FRESH_FACE_DOWN else "the columns are not in the order of their sizes"
    )


def deck(position: Klondike) -> list[Card]:
    return [*(column[row] for row in range(COLUMNS) for column in position.columns[row:]), *position.stock]


def with_usual_hidden(position: Klondike) -> Klondike:
    """For a file that marks no card as face down: a fresh shape has the usual ones."""
    return replace(position, face_down=_dealt_face_down(position) or position.face_down)


def _dealt_face_down(position: Klondike) -> tuple[int, ...] | None:
    """Each column's face-down cards as dealt, if the columns have the sizes of a deal, in any order."""
    covered = tuple(len(column) - 1 for column in position.columns)
    whole = len(position.stock) + len(position.waste) == STOCK_SIZE
    return covered if whole and tuple(sorted(covered)) == FRESH_FACE_DOWN else None


def board(position: Klondike, reveal: bool, ink: Ink) -> list[str]:
    def cell(card: Card, face_down: bool = False) -> str:
        """Six characters wide, with the suits in line."""
        if not face_down:
            return ink.card(card, 4) + "  "
        text = ink.card(card if reveal else HIDDEN, 5, "({})") + " "
        return f"{DIM}{text}{RESET}" if ink.colour else text

    columns = [
        [cell(card, row < down) for row, card in enumerate(column)] or [cell(EMPTY)]
        for column, down in zip(position.columns, position.face_down, strict=True)
    ]
    board = [
        foundations_row(position.foundations, ink),
        "",
        "".join(f"{number:>4}  " for number in range(1, 8)),
    ]
    board += ["".join(row) for row in zip_longest(*columns, fillvalue=cell(""))]
    board += [
        "",
        *stock_rows(position.stock, reveal, ink),
        *pile_rows("Waste (top last)", position.waste, ink),
    ]
    if position.rules.redeals is not None:
        board.append(f"Redeals left: {position.rules.redeals - position.redeals_used}")
    return board
