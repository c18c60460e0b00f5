# The prover's transposition table: which sets of positions it has found lost, and which might be won.
#
# A loss holds for every smaller set: one with more facts, or a later clock. A win holds for every larger one.
# Answers with the same fixed cards are filed together, and a look-up reads them all.
from libc.stdint cimport uint8_t, uint32_t

from solver._native.core.search cimport LOST, UNKNOWN, WON, Meter, Outcome
from solver._native.core.table cimport Table, first_slot, slot_at, table_grow
from solver._native.core.types cimport Cards
from solver._native.klondike.prove.facts cimport MOVED, Facts, implies
from solver._native.klondike.prove.patterns cimport Patterns, pattern_at
from solver._native.klondike.state.talon cimport Clock, Turning, covers

cdef enum:
    SLOT_WORDS = 3


cdef struct Answer:
    Cards fixed
    Cards moved
    uint32_t pattern  # The one that holds a lost set. For a win with `foundations`, one that keeps its facts.
    Clock clock
    uint8_t is_won
    uint8_t foundations  # Whether the set had facts about them. A win without may be a false hope.


cdef inline Outcome look_up(
    const Table* table, const Patterns* patterns, const Turning* turning, Cards fixed, const Facts* facts,
    Clock clock, bint foundations, uint32_t* pattern,
) noexcept nogil:
    cdef const Answer* answer
    if not table.slots:
        return UNKNOWN
    cdef size_t index = first_slot(table, &fixed, 1, 0)
    while True:
        answer = <Answer*>slot_at(table, index, SLOT_WORDS)
        index += 1
        if not answer.fixed:
            return UNKNOWN
        if answer.fixed != fixed:
            continue
        if not answer.is_won:
            if not answer.moved & ~facts.of[MOVED] and covers(turning, answer.clock, clock):
                if not answer.foundations or implies(facts, &pattern_at(patterns, answer.pattern).facts):
                    pattern[0] = answer.pattern
                    return LOST
        elif answer.foundations == foundations:
            if not facts.of[MOVED] & ~answer.moved and covers(turning, clock, answer.clock):
                if not foundations or implies(&pattern_at(patterns, answer.pattern).facts, facts):
                    return WON


cdef inline bint file_answer(Table* table, Meter* meter, Answer answer) noexcept nogil:
    # False if memory ran out.
    if not table.room and not table_grow(table, meter, 1, 0, SLOT_WORDS - 1):
        return False
    cdef size_t index = first_slot(table, &answer.fixed, 1, 0)
    while slot_at(table, index, SLOT_WORDS)[0]:
        index += 1
    (<Answer*>slot_at(table, index, SLOT_WORDS))[0] = answer
    table.room -= 1
    return True
