# How the Cats search came by its conflicts, kept only when a proof is wanted, and written as one.
# docs/reference/proofs.md has the format.
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy

from solver._native.cats.plan cimport Gathering, Items, Plan, numbered_gathering, take_next
from solver._native.core.position cimport CATS_PILES
from solver._native.core.search cimport Meter
from solver._native.core.stack cimport Stack, stack_reserve
from solver._native.core.text cimport Text, make_room, put_card, put_char, put_number, put_words

cdef enum:
    PLAYED_OUT = 255


cdef struct Step:
    Items items, odd, high       # A conflict, as in conflicts.pxd.
    uint32_t causes[CATS_PILES]  # The earlier steps that rule out each pile for `item`.
    uint32_t line                # In the proof, or 0 if it is not needed there.
    uint8_t item                 # Or PLAYED_OUT, if the conflict loses the easier game.
    uint8_t gathering


cdef struct Derivation:
    # All zeros keeps nothing.
    bint is_kept
    Stack steps
    uint32_t count
    uint32_t last  # The step of the conflict that was found or recalled last.


cdef inline Step* _step(const Derivation* derivation, uint32_t number) noexcept nogil:
    return <Step*>derivation.steps.items + number


cdef inline void derive(
    Derivation* derivation, Meter* meter, const Plan* plan, Items items, int item, const uint32_t* causes
) noexcept nogil:
    # Note a conflict. If memory runs out, the meter stops the search.
    if not derivation.is_kept:
        return
    if not stack_reserve(&derivation.steps, meter, (derivation.count + <size_t>1) * sizeof(Step)):
        derivation.is_kept = False
        return
    cdef Step* step = _step(derivation, derivation.count)
    step.items, step.odd, step.high = items, plan.on[1] | plan.on[3], plan.on[2] | plan.on[3]
    step.item, step.gathering = item, plan.gathering.index
    if causes:
        memcpy(step.causes, causes, sizeof(step.causes))
    derivation.last = derivation.count
    derivation.count += 1


cdef inline void _put_step(
    Text* text, const Derivation* derivation, const Plan* plan, const Step* step
) noexcept nogil:
    cdef Gathering gathering = numbered_gathering(step.gathering)
    cdef Items rest = step.items
    cdef int pile, item
    for pile in range(CATS_PILES):
        put_number(text, gathering.piles[pile] + 1)
    put_words(text, " |")
    while rest:
        item = take_next(&rest, False)
        put_char(text, c" ")
        put_card(text, plan.cards[item])
        put_char(text, c"-")
        put_number(text, 1 + (step.odd >> item & 1) + 2 * (step.high >> item & 1))
    if step.item != PLAYED_OUT:
        put_words(text, " | ")
        put_card(text, plan.cards[step.item])
        put_words(text, " |")
        for pile in range(CATS_PILES):
            put_char(text, c" ")
            put_number(text, _step(derivation, step.causes[pile]).line)
    put_char(text, c"\n")


cdef inline bint write_proof(
    Text* text, Meter* meter, Derivation* derivation, const Plan* plan
) noexcept nogil:
    # Write the empty conflicts, and those that they follow from. False if memory ran out.
    cdef uint32_t number, line = 1
    cdef Step* step
    cdef int pile
    for number in reversed(range(derivation.count)):
        step = _step(derivation, number)
        step.line |= not step.items
        if step.line and step.item != PLAYED_OUT:
            for pile in range(CATS_PILES):
                _step(derivation, step.causes[pile]).line = True
    if not derivation.is_kept or not make_room(text, meter, 64):
        return False
    put_words(text, "patience proof 1 cats\n")
    for number in range(derivation.count):
        step = _step(derivation, number)
        if step.line:
            if not make_room(text, meter, 512):
                return False
            line += 1
            step.line = line
            _put_step(text, derivation, plan, step)
    put_words(text, "end\n")
    return True
