# The fewest moves that can win Cats, when some of the stock's cards have been given their piles.
#
# The bound is admissible. It plays the relaxation of cats/plan.pxd, in which the other cards wait in a
# reserve and cover nothing. By the lemma there, no card goes home sooner in the real game. It adds moves of
# four kinds:
#
# 1. One move home for each card that is not there.
# 2. One move to a pile for each stock card that does not go straight home.
# 3. The gathering, if cards are left after the first pass.
# 4. Moves to the waste, among the cards that are left. A card that is dealt again before a lower one of its
#    suit must go there. For each suit, the bound takes the greater of two counts. One is from the easier
#    game's second pass, which sees only the placed cards. The other gives each of the suit's reserve cards a
#    pile, of those not closed to it, so that the fewest cards come too early. If a suit's last five cards are
#    turned as K Q J T 9 and piles are dealt bottom first, two of them share a pile, and the higher is early.
#
# With every card given its pile, the easier game is the real one and the bound is the length.
from libc.stdint cimport uint64_t

from solver._native.cats.plan cimport Items, Plan
from solver._native.cats.sketch cimport BARRED, MUST, Sketch, first_pass_of, given, second_pass_of
from solver._native.core.bits cimport lowest_bit, popcount
from solver._native.core.game cimport NO_WIN
from solver._native.core.position cimport CATS_PILES
from solver._native.core.types cimport ALL_CARDS, Cards, prefix

cdef enum:
    PLACE = 64  # A card's turn in the second pass is PLACE * its pile + its order within the pile.
    TOO_LATE = CATS_PILES * PLACE
    MEMO_BITS = 9

cdef extern from *:
    const Cards SUIT "0x1FFFULL"


cdef struct Early:
    Items allowed[CATS_PILES]  # The whole question, so a collision costs only time.
    int count


cdef struct Memo:
    # Answers of _fewest_early for one plan: a change of sketch leaves most suits alone. Start from all zeros.
    Early entries[1 << MEMO_BITS]


cdef inline int _fewest_early(const Plan* plan, const Items* allowed, Cards cards) noexcept nogil:
    # The fewest of one suit's cards that are dealt before a lower one. Going up the suit, latest[n] is
    # the soonest that the last card so far can be dealt, with n early.
    cdef int latest[14]
    cdef int item, choices, order, n, passed, later, least = 0, most = 0
    latest[0] = -1
    while cards:
        item = plan.item_of[lowest_bit(cards)]
        cards &= cards - 1
        choices = 0
        for n in range(CATS_PILES):
            choices |= (allowed[n] >> item & 1) << n
        order = PLACE - 1 - item if plan.top_first else item
        latest[most + 1] = TOO_LATE
        for n in range(most, least - 1, -1):
            if latest[n] == TOO_LATE:
                continue
            passed = (latest[n] + PLACE - order) // PLACE  # The piles on which it would be early.
            later = choices >> passed
            if later << passed != choices:
                latest[n + 1] = min(latest[n + 1], latest[n])
            latest[n] = order + PLACE * (passed + lowest_bit(later)) if later else TOO_LATE
        most += latest[most + 1] != TOO_LATE
        least += latest[least] == TOO_LATE
    return least


cdef inline int recall_early(const Plan* plan, Memo* memo, const Items* allowed, Cards cards) noexcept nogil:
    cdef Items items = plan.and_higher[lowest_bit(cards)], differs = 0
    cdef uint64_t mixed = 0
    cdef int place
    if items & ~(allowed[0] | allowed[1] | allowed[2] | allowed[3]):
        return NO_WIN
    for place in range(CATS_PILES):
        mixed = (mixed + (allowed[place] & items)) * 0x9E3779B97F4A7C15ULL
    cdef Early* entry = &memo.entries[mixed >> (64 - MEMO_BITS)]
    for place in range(CATS_PILES):
        differs |= entry.allowed[place] ^ allowed[place] & items
        entry.allowed[place] = allowed[place] & items
    if differs:
        entry.count = _fewest_early(plan, allowed, cards)
    return entry.count


cdef inline int fewest_moves(
    Plan* plan, Memo* memo, const Sketch* sketch, int enough, Items* waiting
) noexcept nogil:
    # Or NO_WIN. It stops counting above `enough`. `waiting` gets the items that do not go straight home.
    cdef Items allowed[CATS_PILES]  # For each place in the gathering, the items that could be dealt there.
    cdef Cards wasted, suit, gone = first_pass_of(plan, sketch, waiting, allowed)
    cdef Cards left = ALL_CARDS & ~(prefix(gone) & ~sketch.sets[BARRED])
    cdef int place, lane, moves = 52 - popcount(plan.start.gone) + popcount(waiting[0])
    if not left or moves > enough:
        return moves
    if left & sketch.sets[MUST] or second_pass_of(plan, sketch, gone, &wasted) != ALL_CARDS:
        return NO_WIN
    moves += popcount(wasted)
    if plan.second_pass:
        return moves
    moves += 1
    for place in range(CATS_PILES):
        allowed[place] &= plan.stock & ~given(sketch)
        allowed[place] |= sketch.sets[place] | plan.on[plan.gathering.piles[place]] & plan.laid
    for lane in range(4):
        suit = SUIT << 16 * lane
        if left & suit and moves <= enough:
            moves += max(recall_early(plan, memo, allowed, left & suit) - popcount(wasted & suit), 0)
    return min(moves, <int>NO_WIN)
