# What a rung of the ladder has learnt: its transposition table. Each entry is a *lesson*, a loss or a win.
#
# A loss is a nogood (see blame.pxd). It holds for every stage that has the same tracked talon cards, at
# least its seated cards still seated, its blamed cards moved, its pins, and a clock that is no better. So
# losses are listed by talon alone, and the one that was last of use is kept at the front of its list.
#
# A win is listed by its seats too, and holds with fewer spares out, fewer pins or a better clock.
from libc.stdint cimport uint32_t, uint64_t

from solver._native.core.search cimport Meter
from solver._native.core.stack cimport Stack, stack_free, stack_reserve
from solver._native.core.table cimport Table, table_clear, table_find, table_free, table_insert
from solver._native.core.types cimport Cards
from solver._native.klondike.decide.blame cimport Loss
from solver._native.klondike.state.stage cimport Deal, Stage, seats_key, talon_key
from solver._native.klondike.state.talon cimport Clock, covers

cdef enum:
    FIRST = 0x7FFFFF    # A table entry's value: the number of its list's first lesson, from 1.
    PINNING = 0x800000  # In a win's key. One found without making pins says nothing of the game with them.


cdef struct Win:
    Cards plan
    Cards out
    Cards pins


cdef union Finding:
    Loss loss
    Win win


cdef struct Lesson:
    Finding found
    uint32_t next
    Clock clock


cdef struct Lessons:
    # Start from all zeros.
    Table lists
    Stack stack
    uint32_t count
    uint32_t wins


cdef inline void lessons_clear(Lessons* lessons, Meter* meter) noexcept nogil:
    table_clear(&lessons.lists, meter)
    lessons.count = lessons.wins = 0


cdef inline void lessons_free(Lessons* lessons, Meter* meter) noexcept nogil:
    table_free(&lessons.lists, meter)
    stack_free(&lessons.stack, meter)


cdef inline Lesson* _lesson(const Lessons* lessons, uint32_t number) noexcept nogil:
    return <Lesson*>lessons.stack.items + (number - 1)


cdef inline bint known_lost(
    Lessons* lessons, const Deal* deal, const Stage* stage, Loss* loss
) noexcept nogil:
    cdef uint64_t key = talon_key(stage)
    cdef uint64_t* slot = table_find(&lessons.lists, &key, 1, FIRST) if lessons.count > lessons.wins else NULL
    cdef Cards moved = stage.out & ~stage.bases, unmoved = ~moved & ~deal.rooted
    cdef uint32_t number = slot[0] & FIRST if slot else 0
    cdef Lesson* before = NULL
    cdef Lesson* lesson
    cdef const Loss* known
    while number:
        lesson = _lesson(lessons, number)
        known = &lesson.found.loss
        if not (known.seated & moved | known.blame & unmoved | known.pins & ~stage.pins):
            if covers(deal.turning, lesson.clock, stage.clock):
                loss[0] = known[0]
                if before:
                    before.next, lesson.next, slot[0] = lesson.next, slot[0] & FIRST, key | number
                return True
        before, number = lesson, lesson.next
    return False


cdef inline bint known_won(
    const Lessons* lessons, const Deal* deal, const Stage* stage, bint pinning, Cards* plan
) noexcept nogil:
    cdef uint64_t key = seats_key(stage) | PINNING * pinning
    cdef const uint64_t* slot = table_find(&lessons.lists, &key, 1, FIRST) if lessons.wins else NULL
    cdef uint32_t number = slot[0] & FIRST if slot else 0
    cdef const Lesson* lesson
    while number:
        lesson = _lesson(lessons, number)
        if not (stage.out & ~lesson.found.win.out | stage.pins & ~lesson.found.win.pins):
            if covers(deal.turning, stage.clock, lesson.clock):
                plan[0] = lesson.found.win.plan
                return True
        number = lesson.next
    return False


cdef inline Finding* _add(Lessons* lessons, Meter* meter, uint64_t key, Clock clock) noexcept nogil:
    # NULL if memory ran out. Forgetting costs only time, so a rung starts again when its numbers run out.
    if lessons.count == FIRST:
        lessons_clear(lessons, meter)
    cdef uint64_t* slot = table_insert(&lessons.lists, meter, &key, 1, FIRST)
    if not slot or not stack_reserve(&lessons.stack, meter, (<size_t>lessons.count + 1) * sizeof(Lesson)):
        return NULL
    lessons.count += 1
    cdef Lesson* lesson = _lesson(lessons, lessons.count)
    lesson.next, lesson.clock, slot[0] = slot[0] & FIRST, clock, key | lessons.count
    return &lesson.found


cdef inline void learn_loss(Lessons* lessons, Meter* meter, const Stage* stage, Loss loss) noexcept nogil:
    cdef Finding* found = _add(lessons, meter, talon_key(stage), stage.clock)
    if found:
        found.loss = loss


cdef inline void learn_win(
    Lessons* lessons, Meter* meter, const Stage* stage, bint pinning, Cards plan
) noexcept nogil:
    cdef Finding* found = _add(lessons, meter, seats_key(stage) | PINNING * pinning, stage.clock)
    if found:
        found.win = Win(plan, stage.out, stage.pins)
        lessons.wins += 1
