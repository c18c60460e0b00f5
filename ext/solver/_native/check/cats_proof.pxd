# The C types with which solver/games/cats/proof.py is compiled. There is no logic here.
# The build notices a change to that file, but not to this one.
cimport cython
from libc.stdint cimport uint64_t

ctypedef uint64_t Cards

cdef Cards ONE, ACES


@cython.locals(card=int)
cdef Cards send_home(list pile, Cards gone) except 0


@cython.locals(before=Cards)
cdef Cards send_all_home(list piles, Cards gone) except 0


@cython.final
cdef class Checker:
    cdef list piles, stock, waste, conflicts
    cdef set ruled_out
    cdef Cards home
    cdef bint second_pass, top_first
    cdef object pulse

    cdef str check_conflict(self, str line)
    cdef str check_orders(self)

    @cython.locals(gone=Cards, card=int, pack=list)
    cdef bint can_win(self, list order, bytes choices) except -1
