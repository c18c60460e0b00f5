"""From the steps of optimal/steps.pyx to hops."""
from libc.stdlib cimport calloc, free

from solver._native.core.types cimport MAX_LINE, Card, only, twin_of
from solver._native.klondike.line.hops cimport (
    EMPTY_COLUMN, FOUNDATION, MAX_HOPS, ON_CARD, Hop, play_hops_within
)
from solver._native.klondike.optimal.steps cimport SWAPPED, Laid, list_steps
from solver._native.klondike.state.piles cimport (
    ON_HOME, ON_SPACE, Setup, Klondike, lay, lift, lying, pairs, parent_under
)

cdef enum:
    LONGEST_STEP = 256
    LONGEST_WALK = 1 << 21  # Steps.


cdef void _swap_parents(Laid* laid, int size, Card child) noexcept nogil:
    # Go back to where this card or its twin could have gone on either parent, and take the other.
    cdef int index
    for index in range(size - 1, -1, -1):
        if laid[index].parent < ON_SPACE and only(laid[index].card) & pairs(only(child)):
            laid[index].parent = twin_of(laid[index].parent)
            if laid[index].either:
                return


cdef int _write_hops(Klondike* s, const Setup* deal, const Laid* laid, int size, Hop* hops) noexcept nogil:
    # A top card's shift to either parent may turn out to leave it where it was. That is no hop.
    cdef int index, to, count = 0
    cdef Card card
    for index in range(size):
        card, to = laid[index].card, laid[index].parent
        if lying(s) & only(card) and parent_under(s, card) == to:
            continue
        lift(deal, s, card)
        lay(s, card, to)
        to = FOUNDATION if to == ON_HOME else EMPTY_COLUMN if to == ON_SPACE else ON_CARD + to
        hops[count] = Hop(card, to)
        count += 1
    return count


cdef int _write_laid(Stepper* stepper, const int* choices, int count, Laid* laid, int room) noexcept nogil:
    cdef Klondike state = stepper.root
    cdef int step, i, size = 0, record = stepper.record
    stepper.record = -1
    for step in range(count):
        stepper.watched = choices[step]
        list_steps(stepper, &state)
        state = stepper.found[stepper.watched]
        for i in range(min(state.traced, room - size)):
            if stepper.kept[i].parent == SWAPPED:
                _swap_parents(laid, size, stepper.kept[i].card)
            else:
                laid[size] = stepper.kept[i]
                size += 1
    stepper.watched, stepper.record = -1, record
    return size


cdef int _write_moves(
    Stepper* stepper, const Layout* layout, const Laid* laid, int size, Hop* hops, Move* line, int room
) noexcept nogil:
    cdef Klondike root = stepper.root
    return play_hops_within(layout, hops, _write_hops(&root, &stepper.deal, laid, size, hops), line, room)


cdef int write_walk(
    Stepper* stepper, const Layout* layout, const int* choices, int count, Move* line
) noexcept nogil:
    cdef Laid laid[MAX_HOPS]
    cdef Hop hops[MAX_HOPS]
    cdef int size = _write_laid(stepper, choices, count, laid, MAX_HOPS)
    return -1 if size == MAX_HOPS else _write_moves(stepper, layout, laid, size, hops, line, MAX_LINE)


cdef list walk(Stepper* stepper, const Layout* layout, list choices):
    if len(choices) >= LONGEST_WALK:
        raise MemoryError("the line is too long")
    cdef int i, size, count = len(choices), room = LONGEST_STEP * (count + 1)
    cdef int* numbers = <int*>calloc(count + 1, sizeof(int))
    cdef Laid* laid = <Laid*>calloc(room, sizeof(Laid))
    cdef Hop* hops = <Hop*>calloc(room, sizeof(Hop))
    cdef Move* line = <Move*>calloc(room, sizeof(Move))
    try:
        if not (numbers and laid and hops and line):
            raise MemoryError
        for i in range(count):
            numbers[i] = choices[i]
        size = _write_laid(stepper, numbers, count, laid, room)
        size = _write_moves(stepper, layout, laid, size, hops, line, room)
        return [line[i] for i in range(size)]
    finally:
        free(numbers)
        free(laid)
        free(hops)
        free(line)
