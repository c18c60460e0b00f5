# A sketch is a partial plan for Cats, for the searches that count moves. It gives piles to some stock cards,
# and says of some cards whether they go home in the first pass.
from libc.stdint cimport uint64_t

from solver._native.cats.plan cimport (
    FirstPass, Items, Plan, choose_pile, plan_line, play_out, put_down, ready_tops, send_top, take_next
)
from solver._native.core.bits cimport bit, lowest_bit, popcount
from solver._native.core.position cimport CATS_PILES
from solver._native.core.types cimport ACES, Card, Cards, only

cdef enum:
    MUST = CATS_PILES  # These cards are home when the first pass ends, with the lower ones of their suits,
    BARRED = MUST + 1  # and these are not, nor the higher ones.
    SETS = BARRED + 1


cdef struct Sketch:
    # The stock items for each pile, which is known by its place in the gathering; then MUST and BARRED.
    # All zeros decides nothing.
    uint64_t sets[SETS]


cdef inline Items given(const Sketch* sketch) noexcept nogil:
    return sketch.sets[0] | sketch.sets[1] | sketch.sets[2] | sketch.sets[3]


cdef inline int place_of(const Sketch* sketch, int item) noexcept nogil:
    cdef Items odd = sketch.sets[1] | sketch.sets[3], high = sketch.sets[2] | sketch.sets[3]
    return odd >> item & 1 | (high >> item & 1) << 1


cdef inline void _drain(const Plan* plan, FirstPass* table, Cards barred) noexcept nogil:
    while ready_tops(table) & ~barred:
        send_top(plan, table, lowest_bit(ready_tops(table) & ~barred))


cdef inline void _open_piles(const FirstPass* table, Cards must, Items later, Items* open_to) noexcept nogil:
    cdef int place
    for place in range(CATS_PILES):
        open_to[place] |= 0 if table.held[place] & must & ~table.gone else later


cdef inline Cards first_pass_of(
    Plan* plan, const Sketch* sketch, Items* waiting, Items* open_to
) noexcept nogil:
    # The easier game of cats/plan.pxd. Returns what is gone when the stock is empty.
    #
    # `waiting` gets the stock items that do not go straight home, and `open_to`, for each pile, the items at
    # whose turn it is open. A pile is closed while it holds a card that must go home in this pass: one that
    # stays would cover it for good.
    #
    # An unplaced card that a lower one of its suit comes after can only go to the reserve, and lets no other
    # card go home by doing so. Such cards are turned in bulk.
    cdef FirstPass table = plan.start
    cdef Items placed = given(sketch), turns = plan.stock & (placed | plan.direct), put_off = plan.stock
    cdef Cards barred = sketch.sets[BARRED], must = sketch.sets[MUST]
    cdef Cards turned = plan.before[plan.size - popcount(plan.stock)]
    cdef int item, place
    cdef Card card
    for place in range(CATS_PILES):
        table.held[place] = plan.start.held[plan.gathering.piles[place]]
        open_to[place] = 0
    _drain(plan, &table, barred)
    _open_piles(&table, must, ~<Items>0, open_to)
    while turns:
        item = take_next(&turns, False)
        card = plan.cards[item]
        table.gone |= plan.before[item] ^ turned
        turned = plan.before[item + 1]
        if (table.gone + ACES) & ~barred & only(card):
            table.gone |= only(card)
            put_off ^= bit(item)
            if ready_tops(&table) & ~barred:
                _drain(plan, &table, barred)
                _open_piles(&table, must, -bit(item), open_to)
        elif placed & bit(item):
            place = place_of(sketch, item)
            put_down(plan, &table, card, place)
            open_to[place] &= (bit(item) - 1) | ((must >> card & 1) - 1)
        else:
            table.gone |= only(card)
    waiting[0] = put_off
    return table.gone | plan.before[plan.size] ^ turned


cdef inline Cards second_pass_of(
    const Plan* plan, const Sketch* sketch, Cards gone, Cards* wasted
) noexcept nogil:
    cdef Items piles[CATS_PILES]
    cdef int place
    for place in range(CATS_PILES):
        piles[place] = sketch.sets[place] | plan.on[plan.gathering.piles[place]] & plan.laid
    return play_out(plan, piles, gone, wasted)


cdef inline list sketch_line(Plan plan, const Sketch* sketch):
    # The moves of a sketch that gives a pile to each card that needs one.
    cdef Items stock = plan.stock
    cdef int item
    while stock:
        item = take_next(&stock, False)
        choose_pile(&plan, item, plan.gathering.piles[place_of(sketch, item)])
    return plan_line(&plan, False)
