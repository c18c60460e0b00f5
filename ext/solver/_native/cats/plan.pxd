# Cats in the Corner as a plan: a pile for each stock card, and a gathering. The rest plays itself.
#
# The cards in play are numbered, those on the piles first (bottom up) and then the stock in order.
# `Items` is a set of these numbers, so walking a pile's set upwards walks the pile from its bottom.
#
#     item   0  1  2 | 3  4  5  6 ...
#     card   9C 4D KH| 7S 2D JC 5H
#     pile   1  1  3 | 2  .  4  .        "." is not placed yet
#            laid    | stock
#
# Lemma (nothing is lost by leaving early). Take any play, and let one card leave its pile or the
# stock sooner, to a reserve from which it can go home at any time. Make the same moves with the other
# cards: each pile, the gathered pack and the waste are what they were but for that card, so every
# move is still legal, and as many cards go home. (With 9C 4D KH on a pile, taking the 4D out leaves
# the KH on the 9C: the KH is as free as it was, and the 9C is free no later.) Two things follow.
#   1. Sending a card home as soon as it can go never hurts. So a plan has one best play: `play`.
#   2. Take a relaxation, the easier game, in which each unplaced card goes to the reserve when it is
#      turned. It gets at least as many cards home as any way of placing those cards. So does any game
#      with fewer placed.
from libc.stdint cimport uint8_t, uint64_t

from solver._native.core.bits cimport bit, highest_bit, lowest_bit, popcount
from solver._native.core.position cimport CATS_PILES, MAX_PILE, Layout
from solver._native.core.types cimport ACES, ALL_CARDS, Card, Cards, Move, only, prefix, rank_of

ctypedef uint64_t Items

cdef enum:
    GATHERINGS = 24
    LONGEST_PLAN = 3 * MAX_PILE + 1  # Each card goes to a pile, the waste and home.


cdef struct Gathering:
    uint8_t index               # Among 1234, 1243, ... 4321.
    uint8_t piles[CATS_PILES]   # The pile that is dealt first, second, ...
    uint8_t place[CATS_PILES]   # The inverse: when each pile is dealt.
    int misfit                  # How far the laid cards are from their bands, in all.


cdef struct FirstPass:
    # `gone` is the cards at home or in the reserve. Adding ACES to it sets, in each suit, the lowest
    # bit that it lacks: so a card that is not gone can go home exactly if it is in `gone + ACES`.
    Cards gone
    Cards tops
    Cards held[CATS_PILES]      # Every card that each pile has been given.


cdef struct Waste:
    Cards cards[MAX_PILE + 1]   # Each card as a set, above an empty set that can never go home.
    Py_ssize_t size
    Cards held                  # Every card that has been dealt onto it.


cdef struct Plan:
    Card cards[MAX_PILE]
    uint8_t item_of[64]
    uint8_t pile_of[MAX_PILE]
    Cards before[MAX_PILE + 1]  # The stock cards that are turned before each item.
    Items and_higher[64]        # By card: its item, and those of the higher cards of its suit.
    Items direct                # The stock items that no lower card of their suit comes after.
    Cards under[64]             # By card: the card that it was put on, as a set.
    Items on[CATS_PILES]        # The items with each pile_of, placed or not.
    Items laid, stock, waste    # The second pass has only `waste` and `laid`, its pack, in pile 1.
    int size
    FirstPass start
    Gathering gathering
    bint second_pass
    bint top_first


cdef inline int band_distance(Card card, int place) noexcept nogil:
    # Low cards are best dealt early: 2-4 in the first pile gathered, then 5-7, 8-10 and J-K.
    return abs(rank_of(card) - 2 - 3 * place)


cdef inline void choose_pile(Plan* plan, int item, int pile) noexcept nogil:
    plan.on[plan.pile_of[item]] &= ~bit(item)
    plan.on[pile] |= bit(item)
    plan.pile_of[item] = pile


cdef inline void put_down(Plan* plan, FirstPass* table, Card card, int pile) noexcept nogil:
    cdef Cards covered = table.tops & table.held[pile]
    plan.under[card] = covered
    table.held[pile] |= only(card)
    table.tops ^= covered | only(card)


cdef inline Cards ready_tops(const FirstPass* table) noexcept nogil:
    return (table.gone + ACES) & table.tops


cdef inline void send_top(const Plan* plan, FirstPass* table, Card card) noexcept nogil:
    table.gone |= only(card)
    table.tops ^= only(card) | plan.under[card]


cdef inline void drain(const Plan* plan, FirstPass* table) noexcept nogil:
    while ready_tops(table):
        send_top(plan, table, lowest_bit(ready_tops(table)))


cdef inline int take_next(Items* pile, bint top_first) noexcept nogil:
    # Deal a gathered pile's next item.
    cdef int item = highest_bit(pile[0]) if top_first else lowest_bit(pile[0])
    pile[0] ^= bit(item)
    return item


cdef inline Cards first_pass(Plan* plan, Items placed) noexcept nogil:
    # The cards that are gone when the stock is empty, if only the `placed` ones go to their piles.
    cdef FirstPass table = plan.start
    cdef Cards turned = 0
    cdef int item
    while placed:
        item = take_next(&placed, False)
        table.gone |= plan.before[item] ^ turned
        turned = plan.before[item + 1]
        drain(plan, &table)
        put_down(plan, &table, plan.cards[item], plan.pile_of[item])
    table.gone |= plan.before[plan.size] ^ turned
    drain(plan, &table)
    return table.gone


cdef inline Cards clear_waste(Waste* waste, Cards gone) noexcept nogil:
    while (gone + ACES) & waste.cards[waste.size]:
        gone |= waste.cards[waste.size]
        waste.size -= 1
    return gone


cdef inline Cards deal_again(const Plan* plan, Items pile, Waste* waste, Cards gone) noexcept nogil:
    # Deal the cards of a gathered pile that are not gone. Returns what is gone then.
    cdef Cards card
    while pile:
        card = only(plan.cards[take_next(&pile, plan.top_first)]) & ~gone
        if (gone + ACES) & card:
            gone = clear_waste(waste, gone | card)
        else:
            waste.cards[waste.size + 1] = card
            waste.size += card != 0
            waste.held |= card
    return gone


cdef inline Cards deal_pile(
    const Plan* plan, int place, Items dealt, Waste* waste, Cards gone
) noexcept nogil:
    return deal_again(plan, plan.on[plan.gathering.piles[place]] & dealt, waste, gone)


cdef inline Cards play_out(const Plan* plan, const Items* piles, Cards gone, Cards* wasted) noexcept nogil:
    # Play the second pass over the piles in this order. Returns what is gone at its end.
    cdef Items items = plan.waste
    cdef Waste waste
    cdef int place
    waste.size = waste.held = waste.cards[0] = 0
    while items:
        waste.size += 1
        waste.cards[waste.size] = only(plan.cards[take_next(&items, False)])
    gone = clear_waste(&waste, gone)
    for place in range(CATS_PILES):
        gone = deal_again(plan, piles[place], &waste, gone)
    wasted[0] = waste.held
    return gone


cdef inline Cards second_pass(const Plan* plan, Items dealt, Cards gone) noexcept nogil:
    # The cards at home in the end.
    cdef Items piles[CATS_PILES]
    cdef Cards wasted
    cdef int place
    for place in range(CATS_PILES):
        piles[place] = plan.on[plan.gathering.piles[place]] & dealt
    return prefix(play_out(plan, piles, gone, &wasted))


cdef inline Cards play(Plan* plan, Items placed) noexcept nogil:
    # The cards that the easier game gets home. With the whole stock placed, it is the real game.
    return second_pass(plan, plan.laid | placed, first_pass(plan, placed))


cdef inline bint reaches(Cards home, int target) noexcept nogil:
    return home == ALL_CARDS or (target < 52 and popcount(home) >= target)


# Number the cards of a layout. Those in `spared` are in the reserve from the start.
cdef void open_plan(Plan* plan, const Layout* layout, Cards spared) noexcept nogil
# The gathering with this index.
cdef Gathering numbered_gathering(int index) noexcept nogil
# The gatherings that differ, the likeliest to win first, and their number.
cdef int list_gatherings(const Plan* plan, Gathering* found) noexcept nogil
# The moves of a plan with its whole stock placed: all, or up to the last that sends a card home.
# The first returns their number, which is at most LONGEST_PLAN.
cdef int write_plan(Plan* plan, bint whole, Move* line) noexcept nogil
cdef list plan_line(Plan* plan, bint whole)
