"""Making a plan from a layout, and moves from a plan. cats/plan.pxd has the plan and its proof."""
from libc.string cimport memset

from solver._native.core.position cimport Pile
from solver._native.core.types cimport GATHER, TO_HOME, TO_WASTE, card_move, destination_of, lower_in_suit


cdef Items _add(Plan* plan, const Pile* cards, int pile, Cards spared) noexcept nogil:
    cdef int i, card, first = plan.size
    for i in range(cards.size):
        if not only(cards.cards[i] & 63) & spared:
            plan.cards[plan.size] = cards.cards[i]
            plan.item_of[cards.cards[i] & 63] = plan.size
            choose_pile(plan, plan.size, pile)
            for card in range(cards.cards[i] & 48, (cards.cards[i] & 63) + 1):
                plan.and_higher[card] |= bit(plan.size)
            plan.size += 1
    return bit(plan.size) - bit(first)


cdef void open_plan(Plan* plan, const Layout* layout, Cards spared) noexcept nogil:
    cdef int pile, item
    memset(plan, 0, sizeof(Plan))
    plan.start.gone = layout.home | spared
    plan.second_pass = layout.second_pass
    if layout.second_pass:
        plan.waste = _add(plan, &layout.waste, 0, spared)
        plan.laid = _add(plan, &layout.stock, 0, spared)
        return
    plan.top_first = layout.top_first
    for pile in range(CATS_PILES):
        plan.laid |= _add(plan, &layout.piles[pile], pile, spared)
    for item in range(plan.size):
        put_down(plan, &plan.start, plan.cards[item] & 63, plan.pile_of[item])
    plan.stock = _add(plan, &layout.stock, 0, spared)
    for item in range(popcount(plan.laid), plan.size):
        plan.before[item + 1] = plan.before[item] | only(plan.cards[item] & 63)
    for item in range(popcount(plan.laid), plan.size):
        if not (plan.before[plan.size] ^ plan.before[item]) & lower_in_suit(plan.cards[item] & 63):
            plan.direct |= bit(item)


cdef Gathering numbered_gathering(int index) noexcept nogil:
    cdef Gathering gathering
    cdef Items left = bit(CATS_PILES) - 1
    cdef Items rest
    cdef int place, _, block = GATHERINGS
    gathering.index = index
    gathering.misfit = 0
    for place in range(CATS_PILES):
        block //= CATS_PILES - place
        rest = left
        for _ in range(index // block):
            rest &= rest - 1
        index %= block
        gathering.piles[place] = lowest_bit(rest)
        gathering.place[lowest_bit(rest)] = place
        left ^= bit(lowest_bit(rest))
    return gathering


cdef int list_gatherings(const Plan* plan, Gathering* found) noexcept nogil:
    # Two empty piles differ only in name: swap their names in a line, and it is as good a line. So
    # only the gatherings that take the empty piles in ascending order are listed.
    cdef Gathering gathering
    cdef Items items
    cdef int index, place, pile, last_empty, at, count = 0
    for index in range(GATHERINGS if plan.laid and not plan.second_pass else 1):
        gathering = numbered_gathering(index)
        last_empty = -1
        for place in range(CATS_PILES):
            pile = gathering.piles[place]
            items = plan.on[pile] & plan.laid
            if not items:
                if pile < last_empty:
                    break
                last_empty = pile
            while items:
                gathering.misfit += band_distance(plan.cards[take_next(&items, False)], place)
        else:
            at = count
            while at and found[at - 1].misfit > gathering.misfit:
                found[at] = found[at - 1]
                at -= 1
            found[at] = gathering
            count += 1
    return count


cdef inline void _write(Move** end, Move move) noexcept nogil:
    end[0][0] = move
    end[0] += 1


cdef Cards _write_first_pass(Plan* plan, Move** end) noexcept nogil:
    cdef FirstPass table = plan.start
    cdef Items stock = plan.stock
    cdef Card card
    cdef int item
    while stock or ready_tops(&table):
        if ready_tops(&table):
            card = lowest_bit(ready_tops(&table))
            send_top(plan, &table, card)
            _write(end, card_move(card, TO_HOME))
            continue
        item = take_next(&stock, False)
        card = plan.cards[item]
        put_down(plan, &table, card, plan.pile_of[item])
        if not ready_tops(&table):  # Otherwise it goes straight home, on the next turn of the loop.
            _write(end, card_move(card, plan.pile_of[item]))
    return table.gone


cdef void _write_second_pass(const Plan* plan, Cards gone, Move** end) noexcept nogil:
    cdef Card waste[MAX_PILE]
    cdef Card card
    cdef Items pile = plan.waste
    cdef int place = 0, size = 0
    while pile:
        waste[size] = plan.cards[take_next(&pile, False)]
        size += 1
    while True:
        if size and (gone + ACES) & only(waste[size - 1]):
            size -= 1
            gone |= only(waste[size])
            _write(end, card_move(waste[size], TO_HOME))
        elif pile:
            card = plan.cards[take_next(&pile, plan.top_first)]
            if not gone & only(card):
                waste[size] = card
                size += 1
                if not (gone + ACES) & only(card):
                    _write(end, card_move(card, TO_WASTE))
        elif place < CATS_PILES:
            pile = plan.on[plan.gathering.piles[place]] & ~plan.waste
            place += 1
        else:
            return


cdef int write_plan(Plan* plan, bint whole, Move* line) noexcept nogil:
    cdef Move* end = line
    cdef Cards gone = _write_first_pass(plan, &end)
    if not plan.second_pass and gone != ALL_CARDS:
        _write(&end, GATHER + plan.gathering.index)
    _write_second_pass(plan, gone, &end)
    cdef int size = end - line
    while size and not whole and (line[size - 1] >= GATHER or destination_of(line[size - 1]) != TO_HOME):
        size -= 1
    return size


cdef list plan_line(Plan* plan, bint whole):
    cdef Move line[LONGEST_PLAN]
    cdef int index
    return [line[index] for index in range(write_plan(plan, whole, line))]
