"""The compiled games, for other people's programs: states for a search, and a board for an agent."""

from typing import Self

from solver._native.board import Board as Board
from solver._native.state import Tree, Vertex
from solver.engine.codec import decode_moves, require_known
from solver.engine.decide import encode
from solver.games import Position, checked
from solver.games.base import Move


class State(Vertex):
    """An immutable search state, for a position of either game with every card known.

    States are equal if their positions are, but for the order of the columns and redeals that cannot matter.
    """

    __slots__ = ()

    def __new__(cls, position: Position) -> Self:
        require_known(checked(position))
        return Tree(encode(position), position).root(cls)

    def line(self) -> tuple[Move, ...]:
        """The moves from the first position."""
        return decode_moves(self._codes())

    def position(self) -> Position:
        """Where `line` leads."""
        return self._tree.position.play(*self.line())

    def __repr__(self) -> str:
        return f"<State: cost {self.cost}, bound {self.bound}, {self.home} home>"
