"""The moves of loose cards to and from home, searched breadth first within one Stage.

Such a *trip* is put off until a base or a talon card needs it. Say the 5H could go home, and the base 9C can
move onto the TD both before and after that. Then the two orders lead to the same position, and every position
on the way is legal, so the 5H may as well go later. A card's move is therefore listed only at heights where
no earlier neighbour allows it too.

If a space takes any card, legal positions are not enough, since a move may borrow a space in passing. There
a trip is put off only if it needs no space, and only past a card that cannot take its place or its
children's: one that is not its twin, its child or its parent.
"""
from solver._native.core.bits cimport lowest_bit, popcount
from solver._native.core.search cimport allocate, release
from solver._native.klondike.state.tableau cimport children_of, has_space, parents_of, placeable, uncoverable
from solver._native.core.types cimport ALL_CARDS, KINGS, lane_of, next_home, only, prefix, twins


cdef void flood_free(Flood* flood, Meter* meter) noexcept nogil:
    release(meter, flood.found, flood.capacity * sizeof(Heights))
    flood.found = NULL
    flood.capacity = 0


cdef bint flood_fill(
    Flood* flood, Meter* meter, const Stage* stage, Cards home, Cards returnable, Cards movers, bint hasty
) noexcept nogil:
    cdef Cards span = prefix(stage.out & ~stage.bases) & (returnable | ~home)
    cdef Cards table, places, bare, to_table, to_home, steps, plain = 0, shared
    cdef Heights* heights
    cdef Heights* near
    cdef int strides[4]
    cdef int lane, card, here, there, start = 0, size = 1, order = 0
    cdef bint is_pull
    for lane in range(4):
        strides[lane] = size
        if span:
            start += size * popcount((home & span) >> 16 * lane & 0xFFFF)
            size *= popcount(span >> 16 * lane & 0xFFFF) + 1
    flood.stamp += 1
    if size > flood.capacity or not flood.stamp:
        flood_free(flood, meter)
        flood.found = <Heights*>allocate(meter, 2 * (size + 32) * sizeof(Heights))
        if not flood.found:
            return False
        flood.capacity = 2 * (size + 32)
        flood.stamp = 1
    flood.count = 0
    heights = _add(flood, start, home)
    heights.moves = heights.pulls = 0

    while order < flood.count:
        here = flood.found[order].order
        heights = &flood.found[here]
        order += 1
        home = heights.home
        table = stage.out & ~home
        places = placeable(table, stage.bases, stage.room)
        if flood.any_on_space:
            plain = table & uncoverable(places & ~KINGS) | home & places & ~KINGS
            if has_space(table, stage.bases, stage.room):
                places = ALL_CARDS
            else:
                places &= ~KINGS
        bare = uncoverable(places)
        to_table = movers & places
        to_home = movers & next_home(home) & (bare | ~stage.bases)
        heights.to_table = to_table & ~heights.to_table
        heights.to_home = to_home & ~heights.to_home
        heights.done = True
        if hasty and to_table | to_home:
            flood.count = order
            break
        steps = span & next_home(home) & bare
        steps |= span & home & ~(home >> 1) & returnable & places
        while steps:
            card = lowest_bit(steps)
            steps &= steps - 1
            is_pull = home & only(card) != 0
            there = here - strides[lane_of(card)] if is_pull else here + strides[lane_of(card)]
            near = &flood.found[there]
            if near.stamp != flood.stamp:
                _add(flood, there, home ^ only(card))
                near.parent = here
                near.moves = heights.moves + 1
                near.pulls = heights.pulls + is_pull
            if not near.done:  # Until then, its two sets collect what its neighbours offer.
                shared = _unaffected(only(card), plain) if flood.any_on_space else ALL_CARDS
                near.to_table |= to_table & shared
                near.to_home |= to_home & shared
    return True


cdef inline Cards _unaffected(Cards step, Cards plain) noexcept nogil:
    return ~(twins(step) | children_of(step) | parents_of(step)) if step & plain else 0


cdef inline Heights* _add(Flood* flood, int index, Cards home) noexcept nogil:
    cdef Heights* heights = &flood.found[index]
    heights.stamp = flood.stamp
    heights.home = home
    heights.to_table = heights.to_home = 0
    heights.done = False
    flood.found[flood.count].order = index
    flood.count += 1
    return heights
