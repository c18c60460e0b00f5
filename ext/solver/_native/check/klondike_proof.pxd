# The C types with which solver/games/klondike/proof.py is compiled. There is no logic here.
# The build notices a change to that file, but not to this one.
cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

ctypedef uint64_t Cards

cdef Cards ACES, KINGS, DECK, WORD
cdef Cards OF_RANK[128]
cdef Cards OF_SUIT[128]
cdef int UNLIMITED, SPACE, ZERO

cdef Cards lowest(Cards cards) noexcept
cdef Cards twins(Cards cards) noexcept
cdef Cards one_parent(Cards cards) noexcept
cdef Cards from_the_ace(Cards cards) noexcept
cdef int after_redeal(int redeals) noexcept


@cython.locals(number=int)
cdef int count(Cards cards) noexcept


@cython.locals(wanted=Cards)
cdef Cards missing_parents(Cards loose, Cards parents) noexcept


@cython.locals(cards=Cards, of_rank=Cards, letters=Py_ssize_t, letter=uint8_t)
cdef Cards read_cards(bytes field) except? 1


@cython.locals(number=int64_t, letter=uint8_t)
cdef int read_number(bytes word, int least, int most) except -1


@cython.final
cdef class Pattern:
    cdef Cards bases, talon, stay, loose, home
    cdef int turned, redeals
    cdef Py_ssize_t first, last


@cython.final
cdef class Checker:
    cdef int draw, work, redeals, room
    cdef bint worry_back
    cdef Cards starters, in_talon, in_columns, at_home, fixed, waste, buried, bare, leaving
    cdef Cards talon[24]
    cdef Cards columns[7][7]
    cdef object pulse, links
    cdef list patterns, targets

    @cython.locals(number=Py_ssize_t, line=str)
    cdef int read(self, lines) except -1

    @cython.locals(pattern=Pattern, fixed=Cards, are_loose=Cards, are_home=Cards, have_moved=Cards)
    cdef Pattern read_pattern(self, str line)

    @cython.locals(found=Cards, index=int, row=int, is_under=bint)
    cdef Cards beneath(self, Cards bases) noexcept

    @cython.locals(found=Cards, card=Cards)
    cdef Cards skipped(self, Cards listed) noexcept

    @cython.locals(size=int)
    cdef bint can_turn_to(self, Pattern pattern, int turned, int redeals) noexcept

    @cython.locals(
        waste=Cards, passed=Cards, turned=int, card=Cards, bases=Cards, are_loose=Cards, are_home=Cards,
        cards=Cards, is_on_top=bint,
    )
    cdef str check_pattern(self, Pattern pattern)

    @cython.locals(stay=Cards, loose=Cards, home=Cards, lower=Cards)
    cdef bint escapes(self, Pattern pattern, Cards card, Cards to_column, Cards to_home) except -1

    cdef bint meets(self, Pattern target, Cards stay, Cards loose, Cards home) noexcept

    @cython.locals(
        index=Py_ssize_t, target=Pattern, cards=Cards, card=Cards, stays=Cards, lies=Cards, goes=Cards
    )
    cdef bint is_uncovered(self, Cards stay, Cards loose, Cards home, Py_ssize_t first) except -1

    @cython.locals(needy=Cards, present=Cards, missing=Cards, card=Cards)
    cdef bint is_possible(self, Cards stay, Cards loose, Cards home, Cards parents) except -1

    cdef str fault(self, Cards card)

    cdef bint has_room_for(self, Cards missing) noexcept

    cdef int spend(self, int work) except -1
