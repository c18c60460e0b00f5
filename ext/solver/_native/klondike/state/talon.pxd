# Klondike's stock and waste as one list, the talon, and a clock that says how far it has been turned.
#
# Turning and recycling never change the list's order, so one search move takes any card that turning
# can reach. Counting from 1, with `offset` cards in the waste and k cards to a draw, those are cards
# offset, offset + k, ... and the last; and after a recycle, cards k, 2k, ...
#
# A Clock is `redeals left << 5 | offset`, and clocks with the same moves share one code. No card needs
# more than one recycle, so a redeal for each card left is as good as any number: both are PLENTY. An
# offset of 0 is written as k, and a spent stock as END, as is every multiple of k with PLENTY of redeals.
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from solver._native.core.search cimport LOST, UNKNOWN, WON, Outcome

ctypedef uint16_t Clock

cdef enum:
    END = 31
    PLENTY = 31
    REDEAL = 32
    NOTES = 0xFFFFFF  # A table entry's value: two notes, each `Outcome << 10 | Clock`, the newer lowest.
    NOTE_BITS = 12
    ONE_NOTE = 0xFFF
    ANY_CLOCK = 0x3FF
    OUTCOME_SHIFT = 10
    ALL_NUMBERS = 0x1FFFFFF


cdef struct Turning:
    int draw
    bint unlimited
    uint32_t stride  # Bits 0, k, 2k, ...


cdef const Turning* turning_for(int draw, bint unlimited) noexcept nogil


cdef inline Clock make_clock(const Turning* turning, int redeals, int offset, int size) noexcept nogil:
    if turning.unlimited or redeals >= size:
        return PLENTY * REDEAL + (END if offset >= size or turning.stride >> offset & 1 else offset)
    if offset == 0:
        offset = turning.draw
    return redeals * REDEAL + (END if offset >= size else offset)


cdef inline int offset_of(Clock clock) noexcept nogil:
    return clock & END


cdef inline int redeals_of(Clock clock) noexcept nogil:
    return clock >> 5


cdef inline uint32_t reach_now(const Turning* turning, Clock clock, int size) noexcept nogil:
    # Bit n is set if card n can be taken without a recycle. Bits above `size` mean nothing.
    return turning.stride << offset_of(clock) | 1U << size


cdef inline uint32_t reach_later(const Turning* turning, Clock clock) noexcept nogil:
    return turning.stride if redeals_of(clock) else 0


cdef inline Clock clock_after(const Turning* turning, Clock clock, int number, int size) noexcept nogil:
    # After taking card `number` of `size`, by the fewest recycles.
    cdef int recycles = not (reach_now(turning, clock, size) >> number & 1)
    return make_clock(turning, redeals_of(clock) - recycles, number - 1, size - 1)


cdef inline uint32_t still_reached(const Turning* turning, Clock clock, int number, int size) noexcept nogil:
    # The numbers of the cards that could as well be taken after this one, with all the rest as easy to reach
    # ever after. ALL_NUMBERS if taking it costs nothing.
    #
    # The gap that a card leaves shifts the packets of later passes, so there must be none to shift: it is the
    # last card, or cards are drawn singly, or this is the last pass. It is then in the way of no other card,
    # and turning to it harms only those that it passes. Say that the last pass offers cards 3, 6 and 9. A
    # line that takes card 9 could have taken card 6 on the way. One that takes card 3 could not.
    cdef uint32_t now = reach_now(turning, clock, size), later = ALL_NUMBERS >> number << number
    cdef bint is_now = now >> number & 1
    if offset_of(clock) == END and number == size or turning.draw == 1 and redeals_of(clock) == PLENTY:
        return ALL_NUMBERS
    if turning.draw > 1 and redeals_of(clock) > 1 - is_now:
        return ALL_NUMBERS & ~now if number == size else 0
    if number == offset_of(clock):
        return ALL_NUMBERS
    return later | ALL_NUMBERS & ~now & ~1U if is_now else later & ~now


cdef inline bint covers(const Turning* turning, Clock early, Clock late) noexcept nogil:
    # Is `early` at least as good? It is if turning alone makes it `late`, perhaps with redeals to spare. At
    # draw 3, a waste of 2 cards covers one of 5 or 8, and one of 3 or 6 only if it has a redeal more.
    cdef uint32_t offsets = reach_now(turning, early, END)
    if redeals_of(early) > redeals_of(late):
        offsets |= turning.stride
    return (redeals_of(early) >= redeals_of(late)) & offsets >> offset_of(late)


cdef inline bint _tells(const Turning* turning, uint32_t known, Clock clock) noexcept nogil:
    if known >> OUTCOME_SHIFT == LOST:
        return covers(turning, known & ANY_CLOCK, clock)
    return known >> OUTCOME_SHIFT == WON and covers(turning, clock, known & ANY_CLOCK)


cdef inline Outcome recall(const Turning* turning, const uint64_t* notes, Clock clock) noexcept nogil:
    # What an entry's notes say about the same cards at this clock.
    cdef uint32_t newer = notes[0] & ONE_NOTE, older = notes[0] >> NOTE_BITS & ONE_NOTE
    if _tells(turning, newer, clock):
        return <Outcome>(newer >> OUTCOME_SHIFT)
    return <Outcome>(older >> OUTCOME_SHIFT) if _tells(turning, older, clock) else UNKNOWN


cdef inline void note(const Turning* turning, uint64_t* notes, Clock clock, Outcome outcome) noexcept nogil:
    # A new note pushes out one that it implies, or else the older. Forgetting costs only time.
    cdef uint32_t new = <uint32_t>outcome << OUTCOME_SHIFT | clock, kept = notes[0] & ONE_NOTE
    if _tells(turning, new, kept & ANY_CLOCK):
        kept = notes[0] >> NOTE_BITS & ONE_NOTE
    notes[0] = notes[0] & ~<uint64_t>NOTES | kept << NOTE_BITS | new
