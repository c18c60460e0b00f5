"""A game in play, by numbered actions, for solver/env.py. The rules are those of the compiled checker."""
from libc.stdint cimport uint8_t

from solver._native.check.cards cimport count_home
from solver._native.check.replay cimport play
from solver._native.core.bits cimport popcount
from solver._native.core.position cimport (
    CATS_PILES, COLUMNS, MAX_PILE, MAX_TALON, UNLIMITED, Layout, Pile, Position
)
from solver._native.core.types cimport RECYCLE, UNSEEN, Move, lane_of, rank_of

cdef enum:
    MOST_ACTIONS = 512
    HIDDEN = 53


cdef inline int _suit_of(int lane) noexcept nogil:
    # Its place in C, D, H, S.
    return lane ^ lane >> 1


cdef inline void _show(uint8_t* row, const Pile* pile, int hidden_from, int hidden_to) noexcept nogil:
    cdef int i
    for i in range(pile.size):
        if pile.cards[i] == UNSEEN or hidden_from <= i < hidden_to:
            row[i] = HIDDEN
        else:
            row[i] = 1 + 13 * _suit_of(lane_of(pile.cards[i])) + rank_of(pile.cards[i])


cdef class Board:
    """Shows what a fair player sees, unless it is `thoughtful`. `stock_seen` is for Klondike's first pass."""

    cdef Layout table
    cdef Move moves[MOST_ACTIONS]
    cdef int actions
    cdef bint thoughtful, stock_seen

    def __cinit__(self, Position position not None, list moves not None, bint thoughtful, bint stock_seen):
        self.table, self.thoughtful, self.stock_seen = position.layout, thoughtful, stock_seen
        for move in moves[:MOST_ACTIONS]:
            self.moves[self.actions] = move
            self.actions += 1

    @property
    def home(self):
        return count_home(&self.table)

    def play(self, int action):
        """Make the move with this number, if it is legal."""
        if not (0 <= action < self.actions and play(&self.table, self.moves[action])):
            return False
        self.stock_seen |= self.moves[action] == RECYCLE
        return True

    def mask(self):
        """A byte for each action: 1 if it is legal."""
        cdef bytearray mask = bytearray(self.actions)
        cdef uint8_t* legal = mask
        cdef Layout trial = self.table
        cdef int action
        for action in range(self.actions):
            if play(&trial, self.moves[action]):
                legal[action], trial = 1, self.table
        return mask

    def view(self):
        """Rows of equal length: each pile, the stock, the waste, and the counts."""
        cdef const Layout* table = &self.table
        cdef int i, piles = CATS_PILES if table.is_cats else COLUMNS
        cdef int width = MAX_PILE if table.is_cats else MAX_TALON
        cdef int seen = MAX_PILE if self.thoughtful or self.stock_seen or table.second_pass else table.is_cats
        cdef bytearray view = bytearray((piles + 3) * width)
        cdef uint8_t* rows = view
        cdef uint8_t* counts = rows + (piles + 2) * width
        for i in range(piles):
            counts[5 + i] = table.face_down[i]
            _show(rows + i * width, &table.piles[i], 0, 0 if self.thoughtful else table.face_down[i])
        _show(rows + piles * width, &table.stock, seen, MAX_PILE)
        _show(rows + (piles + 1) * width, &table.waste, 0, 0)
        for i in range(4):
            counts[_suit_of(i)] = popcount(table.home >> 16 * i & 0xFFFF)
        if table.is_cats:
            counts[4] = not table.second_pass
        else:
            counts[4] = HIDDEN if table.redeals_left == UNLIMITED else min(table.redeals_left, HIDDEN - 1)
        return view
