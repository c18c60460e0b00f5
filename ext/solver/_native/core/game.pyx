"""The base of the games that can be searched for short lines. See game.pxd."""


cdef class Problem:
    cdef void open(self, Meter* meter) noexcept nogil:
        pass

    cdef void close(self) noexcept nogil:
        pass

    cdef int examine(self, const uint64_t* key) noexcept nogil:
        return NO_WIN

    cdef int expand(self, int enough, Child* children) noexcept nogil:
        return -1

    cdef int lead(self, const uint64_t* first, const uint64_t* second) noexcept nogil:
        return NO_WIN

    cdef int level(self, const uint64_t* key) noexcept nogil:
        return 0

    cdef bint is_lost(self, bint wary) noexcept nogil:
        return False

    cdef int describe(self, const uint64_t* key, uint8_t* text) noexcept nogil:
        return 0

    cdef list line(self, list choices):
        raise NotImplementedError

    @property
    def bound(self):
        """No win from the root is shorter."""
        return self.root.bound
