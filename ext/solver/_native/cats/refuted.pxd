# The nogoods of the floor search: sketches that it has refuted. Any sketch that includes one is refuted too.
#
# They are found as a SAT solver finds clauses, by watched literals. Each is filed under one of its choices
# that is not made at present, its *watch*. Only making that choice can complete it, and then it either is
# complete or moves to another watch. Taking a choice back needs no work. For example, "9H on the first pile
# and 6S on the third" waits under the 9H. When that is placed there, it moves on to wait under the 6S.
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from solver._native.cats.sketch cimport SETS, Sketch, given
from solver._native.core.bits cimport lowest_bit, popcount
from solver._native.core.search cimport Meter
from solver._native.core.stack cimport Stack, stack_reserve

cdef enum:
    NONE = -1
    FEW_PILES = 3  # A sketch with no more cards on piles is never dropped.


cdef struct Entry:
    Sketch sketch
    uint32_t older  # The next with the same watch. Entries are counted from 1.
    uint8_t used


cdef struct Refuted:
    # All zeros is a valid empty store. A choice is 64 * its set + its bit.
    uint32_t newest[SETS * 64]
    Stack entries
    uint32_t count


cdef inline Entry* _entry(const Refuted* known, uint32_t number) noexcept nogil:
    return <Entry*>known.entries.items + number - 1


cdef inline int unmade(const Sketch* sketch, const Sketch* made) noexcept nogil:
    # One of a sketch's choices that another lacks, or NONE.
    cdef int index
    for index in range(SETS):
        if sketch.sets[index] & ~made.sets[index]:
            return 64 * index + lowest_bit(sketch.sets[index] & ~made.sets[index])
    return NONE


cdef inline void _file(Refuted* known, uint32_t number, int watch) noexcept nogil:
    _entry(known, number).older = known.newest[watch]
    known.newest[watch] = number


cdef inline void learn(Refuted* known, Meter* meter, const Sketch* sketch, int watch) noexcept nogil:
    if stack_reserve(&known.entries, meter, (known.count + 1) * sizeof(Entry)):
        known.count += 1
        _entry(known, known.count).sketch = sketch[0]
        _entry(known, known.count).used = False
        _file(known, known.count, watch)


cdef inline const Sketch* completed(Refuted* known, const Sketch* before, const Sketch* made) noexcept nogil:
    # A refuted sketch that the choices made since `before` complete, or NULL.
    cdef int index, choice, watch
    cdef uint32_t number
    cdef uint64_t fresh
    cdef Entry* entry
    for index in range(SETS):
        fresh = made.sets[index] & ~before.sets[index]
        while fresh:
            choice = 64 * index + lowest_bit(fresh)
            fresh &= fresh - 1
            while known.newest[choice]:
                number = known.newest[choice]
                entry = _entry(known, number)
                watch = unmade(&entry.sketch, made)
                if watch == NONE:
                    entry.used = True
                    return &entry.sketch
                known.newest[choice] = entry.older
                _file(known, number, watch)
    return NULL


cdef inline void thin_out(Refuted* known, bint keep_any) noexcept nogil:
    # With no choice made: drop those that have not been used since the last time.
    cdef uint32_t number, count = known.count if keep_any else 0
    cdef Sketch blank
    cdef Entry* entry
    memset(&blank, 0, sizeof(Sketch))
    memset(known.newest, 0, sizeof(known.newest))
    known.count = 0
    for number in range(1, count + 1):
        entry = _entry(known, number)
        if entry.used or popcount(given(&entry.sketch)) <= FEW_PILES:
            entry.used = False
            known.count += 1
            _entry(known, known.count)[0] = entry[0]
            _file(known, known.count, unmade(&entry.sketch, &blank))
