"""Klondike in a terminal: the short moves that a player types, and what they are told and asked."""

import re
from collections.abc import Sequence

from solver.errors import InputError
from solver.games.base import Move
from solver.games.cards import Card
from solver.games.game import only_move
from solver.games.klondike.position import DRAW, RECYCLE, Klondike
from solver.games.layout import WASTE, Place

HELP = """\
Moves
  d          draw, or turn the waste over when the stock is empty
  7h         send 7H home, or to the one column that takes it
  7h 3       move 7H, and any cards on it, to column 3
  5 3, w 3   move from column 5, or from the waste, to column 3
  5 f, w f   send a top card home to its foundation
  auto       send home every card that can go"""


def obvious(position: Klondike, card: Card) -> Move:
    spaces = tuple(str(number) for number, column in enumerate(position.columns, 1) if not column)
    return only_move(position, card, spaces)


def short_move(position: Klondike, short: str) -> Move | None:
    if short in ("d", DRAW, "r"):
        return DRAW if short != "r" and (position.stock or not position.waste) else RECYCLE
    if not re.fullmatch("[1-7w][1-7f]?", short):
        return None
    source, to = short[0], short[1:]
    pile = position.waste if source == "w" else position.columns[int(source) - 1]
    if not pile:
        raise InputError("the waste is empty" if source == "w" else f"column {source} is empty")
    if source == "w" or to == "f":
        return f"{pile[-1]}-{to}" if to else obvious(position, pile[-1])
    base = pile[position.face_down[int(source) - 1]]
    legal = position.legal_moves()
    if not to:
        return obvious(position, pile[-1] if f"{pile[-1]}-f" in legal else base)
    return next((move for move in legal if move[:2] in pile and move[2:] == f"-{to}"), f"{base}-{to}")


def move_prompt(position: Klondike) -> str:
    return "Your move: "


def card_prompt(wanted: Sequence[Place]) -> str:
    first = wanted[0].pile
    if first != WASTE:
        if len(wanted) == 1:
            return f"Which card is face up in column {first}? "
        return f"Which cards are face up in columns {first} to {wanted[-1].pile}, from the left? "
    if len(wanted) == 1:
        return "Which card is on top of the waste? "
    return f"Which {len(wanted)} new cards did you draw? Top card last, ?? for a hidden one: "
