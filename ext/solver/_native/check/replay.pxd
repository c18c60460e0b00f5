# The compiled checker: the referee again, for lines that nobody reads. It shares no code with a search.
from solver._native.check cimport cats, klondike
from solver._native.check.cards cimport count_home
from solver._native.core.position cimport Layout
from solver._native.core.types cimport Move


cdef inline bint play(Layout* table, Move move) noexcept nogil:
    # Only Klondike has a draw. No move of any other game is accepted, so its first win is an internal error.
    if table.is_cats:
        return cats.play(table, move)
    return table.draw > 0 and klondike.play(table, move)


cdef inline bint wins(const Layout* start, const Move* line, int length) noexcept nogil:
    cdef Layout table = start[0]
    cdef int i
    for i in range(length):
        if not play(&table, line[i]):
            return False
    return length >= 0 and count_home(&table) == 52
