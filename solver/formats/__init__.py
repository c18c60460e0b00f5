"""Deals, positions and moves as text, in and out. Other programs' formats are imported when met."""

from solver.formats.numberings import NUMBERINGS, numbered_deal
from solver.formats.orders import FORMATS, NOTATIONS, WRITABLE
from solver.formats.reading import read_moves, read_position
from solver.formats.text import MAX_SIZE
from solver.formats.tokens import read_cards
from solver.formats.writing import write_position

__all__ = [
    "FORMATS",
    "MAX_SIZE",
    "NOTATIONS",
    "NUMBERINGS",
    "WRITABLE",
    "numbered_deal",
    "read_cards",
    "read_moves",
    "read_position",
    "write_position",
]
