# What a rung of the ladder has learnt: its transposition table. Each entry is a *lesson*, a loss or a win.
#
# A lesson has a clock and a few sets of cards, its *facts*: the seated cards, the moved ones, and then the
# pins. A loss is a nogood (see blame.pxd). It holds for every stage that has the same tracked talon cards,
# all of its facts, and a clock that is no better. A win holds for every stage that has the same seats too,
# no other facts, and a clock that is no worse.
#
# So losses are listed by talon alone. The one that was last of use is kept at the front of its list.
# Ties can make a list too long to scan. The rung is then *crowded*, and lists later losses by seats too.
#
# Pass the number of `sets` as a constant, and the loops compile away.
from libc.stdint cimport uint32_t, uint64_t

from solver._native.core.search cimport Meter
from solver._native.core.stack cimport Stack, stack_free, stack_reserve
from solver._native.core.table cimport Table, table_clear, table_find, table_free, table_insert
from solver._native.core.types cimport Cards
from solver._native.klondike.state.stage cimport Deal, Stage, seats_key, talon_key
from solver._native.klondike.state.talon cimport covers

cdef enum:
    MOVED = 1           # The index of a lesson's moved cards. A win has its plan in place of the seated ones.
    FIRST = 0x3FFFFF    # A table entry's value: the number of its first lesson, from 1.
    CROWDED = 0x400000  # In the key of a loss that is listed by its seats.
    PINNING = 0x800000  # In a win's key. One found without making pins says nothing of the game with them.


cdef struct Lesson:
    # Its facts follow it.
    uint32_t next
    uint32_t clock


cdef struct Lessons:
    # Start from all zeros.
    Table first
    Stack stack
    uint32_t count
    uint32_t wins
    uint32_t longest  # The longest list that does not make it crowded, or 0 for any.
    bint is_crowded


cdef inline void lessons_clear(Lessons* lessons, Meter* meter) noexcept nogil:
    table_clear(&lessons.first, meter)
    lessons.count = lessons.wins = lessons.is_crowded = 0


cdef inline void lessons_free(Lessons* lessons, Meter* meter) noexcept nogil:
    table_free(&lessons.first, meter)
    stack_free(&lessons.stack, meter)


cdef inline size_t _size(int sets) noexcept nogil:
    return sizeof(Lesson) + sets * sizeof(Cards)


cdef inline Lesson* _lesson(const Lessons* lessons, uint32_t number, int sets) noexcept nogil:
    return <Lesson*>(<char*>lessons.stack.items + (number - 1) * _size(sets))


cdef inline Cards* _facts(const Lesson* lesson) noexcept nogil:
    return <Cards*>(lesson + 1)


cdef inline bint _includes(const Cards* facts, const Cards* some, int first, int sets) noexcept nogil:
    cdef Cards missing = 0
    cdef int index
    for index in range(first, sets):
        missing |= some[index] & ~facts[index]
    return not missing


cdef inline const Cards* known_loss(
    Lessons* lessons, const Deal* deal, const Stage* stage, const Cards* facts, int sets
) noexcept nogil:
    # The facts of a loss that covers this stage, or NULL. They stay where they are until the next lesson.
    cdef const Cards* found = NULL
    if lessons.is_crowded:
        found = _scan(lessons, deal, stage, seats_key(stage) | CROWDED, facts, sets)
    return found if found else _scan(lessons, deal, stage, talon_key(stage), facts, sets)


cdef inline const Cards* _scan(
    Lessons* lessons, const Deal* deal, const Stage* stage, uint64_t key, const Cards* facts, int sets
) noexcept nogil:
    cdef uint64_t* slot = table_find(&lessons.first, &key, 1, FIRST) if lessons.count > lessons.wins else NULL
    cdef uint32_t number = slot[0] & FIRST if slot else 0, length = 0
    cdef Lesson* before = NULL
    cdef Lesson* lesson
    while number:
        lesson = _lesson(lessons, number, sets)
        if _includes(facts, _facts(lesson), 0, sets) and covers(deal.turning, lesson.clock, stage.clock):
            if before:
                before.next, lesson.next, slot[0] = lesson.next, slot[0] & FIRST, key | number
            return _facts(lesson)
        before, number, length = lesson, lesson.next, length + 1
    lessons.is_crowded |= 0 < lessons.longest < length
    return NULL


cdef inline const Cards* known_win(
    const Lessons* lessons, const Deal* deal, const Stage* stage, bint pinning, const Cards* facts, int sets
) noexcept nogil:
    cdef uint64_t key = seats_key(stage) | PINNING * pinning
    cdef const uint64_t* slot = table_find(&lessons.first, &key, 1, FIRST) if lessons.wins else NULL
    cdef uint32_t number = slot[0] & FIRST if slot else 0
    cdef const Lesson* lesson
    while number:
        lesson = _lesson(lessons, number, sets)
        if _includes(_facts(lesson), facts, MOVED, sets) and covers(deal.turning, stage.clock, lesson.clock):
            return _facts(lesson)
        number = lesson.next
    return NULL


cdef inline void _add(
    Lessons* lessons, Meter* meter, uint64_t key, const Stage* stage, const Cards* facts, int sets
) noexcept nogil:
    # Forgetting costs only time, so a rung starts again when its numbers run out.
    if lessons.count == FIRST:
        lessons_clear(lessons, meter)
    cdef uint64_t* slot = table_insert(&lessons.first, meter, &key, 1, FIRST)
    if not slot or not stack_reserve(&lessons.stack, meter, (lessons.count + 1) * _size(sets)):
        return
    lessons.count += 1
    cdef Lesson* lesson = _lesson(lessons, lessons.count, sets)
    cdef int index
    lesson.next, lesson.clock, slot[0] = slot[0] & FIRST, stage.clock, key | lessons.count
    for index in range(sets):
        _facts(lesson)[index] = facts[index]


cdef inline void learn_loss(
    Lessons* lessons, Meter* meter, const Stage* stage, const Cards* facts, int sets
) noexcept nogil:
    cdef uint64_t key = seats_key(stage) | CROWDED if lessons.is_crowded else talon_key(stage)
    _add(lessons, meter, key, stage, facts, sets)


cdef inline void learn_win(
    Lessons* lessons, Meter* meter, const Stage* stage, bint pinning, const Cards* facts, int sets
) noexcept nogil:
    cdef uint32_t count = lessons.count
    _add(lessons, meter, seats_key(stage) | PINNING * pinning, stage, facts, sets)
    lessons.wins += lessons.count != count
