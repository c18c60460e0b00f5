"""Cats in a terminal: short moves, help and prompts. It is a children's game, so the words are simple."""

import re
from collections.abc import Sequence

from solver.errors import InputError
from solver.games.base import Move
from solver.games.cats.position import Cats
from solver.games.layout import Place

HELP = """\
Get every card home. Home is its foundation, the pile that starts with its ace.
Cards go home in order: 2, 3, 4, all the way up to the king.
You go through the cards twice. In the first pass you have four corner piles.
Then you pick them up. In the second pass there is one pile, the waste.
Moves
  home, f    send a card home: the next card, or one on top of a pile
  auto       send home every card that can go
  1 2 3 4    first pass: put the next card on that pile; jc 4 works too
  3142       when the cards run out, pick up the piles in this order
  w          second pass: put the next card on the waste"""


def short_move(position: Cats, short: str) -> Move | None:
    if order := re.fullmatch("(?:g|gather)?([1-4]{4})", short):
        if len(set(order[1])) < 4:
            raise InputError("name each pile once, like 3142")
        return f"gather-{order[1]}"
    if re.fullmatch("[1-4w]f", short):
        pile = position.waste if short[0] == "w" else position.piles[int(short[0]) - 1]
        if not pile:
            raise InputError("the waste is empty" if short[0] == "w" else f"pile {short[0]} is empty")
        return f"{pile[-1]}-f"
    if re.fullmatch("[1-4w]", short):
        if not position.stock:
            gather = "" if position.second_pass else ". Pick up the piles in any order, like 3142"
            raise InputError(f"there are no more cards to turn{gather}")
        return f"{position.stock[0]}-{short}"
    return None


def move_prompt(position: Cats) -> str:
    if not (moves := position.legal_moves()):
        return "Your move: "
    choices = ["home"] if moves[0].endswith("-f") else []
    if position.stock:
        choices.append("w for the waste" if position.second_pass else "pile 1, 2, 3 or 4")
    elif not position.second_pass:
        choices.append("pick up the piles, like 1234")
    return f"Your move ({', or '.join(choices)}): "


def card_prompt(wanted: Sequence[Place]) -> str:
    return "Turn the next card. What is it? "
