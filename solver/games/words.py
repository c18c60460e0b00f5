"""Moves in plain English. Cards are written as "7H"; a display may redraw them."""

from collections.abc import Iterable
from typing import NamedTuple

from solver.games import Position, game_of
from solver.games.base import Move


class Sentence(NamedTuple):
    """The words for moves `first` to `last` of a line, counted from 1. They differ for a run of draws."""

    first: int
    last: int
    text: str


def sentences(position: Position, moves: Iterable[Move]) -> list[Sentence]:
    """A legal line in words. A move that is repeated, as only a draw can be, takes one sentence."""
    say = game_of(position).sentence
    told: list[Sentence] = []
    previous = None
    for number, move in enumerate(moves, 1):
        after, (step,) = position.replay([move])
        first = told.pop().first if move == previous else number
        told.append(Sentence(first, number, say(position, move, step, after, number - first + 1)))
        position, previous = after, move
    return told


def sentence(position: Position, move: Move) -> str:
    """One legal move in words."""
    return sentences(position, [move])[0].text
