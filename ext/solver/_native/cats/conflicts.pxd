# The nogoods that the Cats search has learnt. A conflict is an order of gathering and a few stock cards, each
# with its pile, that no winning plan contains. It rules out every plan with those choices, whatever the other
# cards do, so it does the work of many entries of a transposition table.
#
# A conflict is stored whole, as three sets of items: its own, and the two bits of each one's pile number.
# Each choice, such as "9H on pile 2", has a linked list of the conflicts that contain it, so making a choice
# looks only at the conflicts that it could complete. A Table holds the heads of the lists.
from libc.stdint cimport uint32_t, uint64_t

from solver._native.core.bits cimport popcount
from solver._native.cats.plan cimport Items, Plan, take_next
from solver._native.core.search cimport Meter
from solver._native.core.stack cimport Stack, stack_free, stack_reserve
from solver._native.core.table cimport Table, table_clear, table_find, table_free, table_insert

cdef extern from *:
    const uint64_t CHAIN "0x7FFFFFFFULL"  # A table entry's value: its newest link, counted from 1.

cdef enum:
    LONGEST_CONFLICT = 12  # Longer ones seldom recur, and slow every look-up.
    MOST_LINKS = 1 << 25


cdef struct Link:
    Items items, odd, high
    uint32_t older
    uint32_t step  # See derivation.pxd.


cdef struct Conflicts:
    # All zeros is a valid empty store.
    Table chains
    Stack links  # Of Link.
    size_t count


cdef inline uint64_t _choice(const Plan* plan, int item) noexcept nogil:
    return <uint64_t>(1 << 16 | plan.gathering.index << 8 | item << 2 | plan.pile_of[item]) << 32


cdef inline Items recall(
    const Conflicts* known, const Plan* plan, Items placed, int item, uint32_t* step
) noexcept nogil:
    # A known conflict among the placed cards that involves `item`, or 0.
    cdef uint64_t key = _choice(plan, item)
    cdef const uint64_t* chain = table_find(&known.chains, &key, 1, CHAIN)
    cdef Items odd = plan.on[1] | plan.on[3], high = plan.on[2] | plan.on[3]
    cdef uint32_t number = chain[0] & CHAIN if chain else 0
    cdef const Link* link
    while number:
        link = <Link*>known.links.items + number - 1
        if not link.items & (~placed | odd ^ link.odd | high ^ link.high):
            step[0] = link.step
            return link.items
        number = link.older
    return 0


cdef inline void remember(
    Conflicts* known, Meter* meter, const Plan* plan, Items items, uint32_t step
) noexcept nogil:
    cdef Items rest = items if popcount(items) <= LONGEST_CONFLICT and known.count < MOST_LINKS else 0
    cdef uint64_t key
    cdef uint64_t* chain
    while rest and stack_reserve(&known.links, meter, (known.count + 1) * sizeof(Link)):
        key = _choice(plan, take_next(&rest, False))
        chain = table_insert(&known.chains, meter, &key, 1, CHAIN)
        if chain == NULL:
            return
        (<Link*>known.links.items)[known.count] = Link(
            items, plan.on[1] | plan.on[3], plan.on[2] | plan.on[3], chain[0] & CHAIN, step
        )
        known.count += 1
        chain[0] = key | known.count


cdef inline void forget(Conflicts* known, Meter* meter) noexcept nogil:
    table_clear(&known.chains, meter)
    known.count = 0


cdef inline void free_conflicts(Conflicts* known, Meter* meter) noexcept nogil:
    table_free(&known.chains, meter)
    stack_free(&known.links, meter)
    known.count = 0
