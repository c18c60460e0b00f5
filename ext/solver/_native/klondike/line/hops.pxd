# The one way from any Klondike search's moves to a line that a person can play.
from libc.stdint cimport uint8_t

from solver._native.core.position cimport Layout
from solver._native.core.types cimport Card, Move

cdef enum:
    MAX_HOPS = 2048

cdef enum:  # Where a hop goes.
    ANY_COLUMN
    FOUNDATION
    TURN_STOCK    # No card moves: one draw, after a recycle if the stock is empty.
    EMPTY_COLUMN
    ON_CARD = 64  # Plus the parent.


cdef struct Hop:
    # A card's move from wherever it is, without the draws and shifts that must come first.
    Card card
    uint8_t to


# Fill in draws, recycles and shifts. Returns the number of moves written, or -1 if a hop cannot be played.
cdef int play_hops(const Layout* start, const Hop* hops, int count, Move* line) noexcept nogil
# The same, for a line with room for other than MAX_LINE moves.
cdef int play_hops_within(
    const Layout* start, const Hop* hops, int count, Move* line, int room
) noexcept nogil
# The same for a win, after dropping its needless stops.
cdef int write_line(const Layout* start, Hop* hops, int count, Move* line) noexcept nogil
