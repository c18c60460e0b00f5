# A quick player of Cats who does not peek. It scores the four piles for the card in its hand, as a sum
# of weights, and takes the best that the easier game does not refute. It knows which cards are left in
# the stock, but nothing here reads their order until `turn` turns them.
from libc.stdint cimport uint64_t

from solver._native.core.bits cimport bit, highest_bit, lowest_bit, popcount, random_below
from solver._native.cats.plan cimport (
    FirstPass, Items, Plan, Waste, choose_pile, clear_waste, deal_pile, drain, put_down, second_pass,
    take_next,
)
from solver._native.core.position cimport CATS_PILES
from solver._native.core.types cimport ACES, ALL_CARDS, Card, Cards, lane_of, only, rank_of

# Each place in the gathering has a row of weights. Where each feature's weights start in the row:
cdef enum:
    BY_RANK = 0      # 12: the card's rank.
    BY_TOP = 12      # 15: what it would cover. Nothing, or a card of its suit or another, by distance.
    BY_LOWER = 27    # 17: the nearest lower card of its suit on a pile. None, or its place and distance.
    BY_HIGHER = 44   # 17: likewise the nearest higher one.
    BY_AWAITED = 61  # 25: the last place with a lower card of its suit, and how many are still unseen.
    BY_LUCK = 86     # 8: the stock's size, counted only for a move that NEEDS_LUCK.
    ROW = 94
    FEATURES = 5     # Those above, but for BY_LUCK.
    BY_STRAIN = ROW * CATS_PILES  # After the rows, 45 for all places: the strain, by the stock's size.
    MOST_STRAIN = 15
    WEIGHTS = BY_STRAIN + 3 * MOST_STRAIN

cdef enum Prospect:
    HOPELESS    # Even the easier game is lost.
    NEEDS_LUCK  # It is won only if cards now on the piles go home before the gathering.
    SOUND


cdef struct Playout:
    Plan* plan
    FirstPass table
    Items dealt     # On the piles, or gone home from them.
    Items stock
    Cards unseen    # The stock's cards, but for the one in hand.
    int item        # The card in hand.


cdef inline void begin(Playout* game, Plan* plan) noexcept nogil:
    game.plan = plan
    game.table = plan.start
    game.dealt = plan.laid
    game.stock = plan.stock
    game.unseen = ALL_CARDS & ~plan.start.gone
    cdef int pile
    for pile in range(CATS_PILES):
        game.unseen &= ~plan.start.held[pile]


cdef inline Cards turn(Playout* game) noexcept nogil:
    game.item = take_next(&game.stock, False)
    game.unseen ^= only(game.plan.cards[game.item])
    return only(game.plan.cards[game.item])


cdef inline bint take_turns(Playout* game) noexcept nogil:
    # Turn cards and send them home, until one needs a pile. False if the stock runs out first.
    cdef Cards card
    drain(game.plan, &game.table)
    while game.stock:
        card = turn(game)
        if not (game.table.gone + ACES) & card:
            return True
        game.table.gone |= card
        drain(game.plan, &game.table)
    return False


cdef inline void lay(Playout* game, int place) noexcept nogil:
    cdef int pile = game.plan.gathering.piles[place]
    choose_pile(game.plan, game.item, pile)
    put_down(game.plan, &game.table, game.plan.cards[game.item], pile)
    game.dealt |= bit(game.item)


cdef inline bint is_won(const Playout* game) noexcept nogil:
    # With the stock empty: does the second pass win?
    return second_pass(game.plan, game.dealt, game.table.gone) == ALL_CARDS


cdef inline Prospect prospect(const Playout* game, int place) noexcept nogil:
    cdef Playout after = game[0]
    lay(&after, place)
    after.table.gone |= after.unseen
    if is_won(&after):
        return SOUND
    drain(after.plan, &after.table)
    return NEEDS_LUCK if after.table.gone != game.table.gone | game.unseen and is_won(&after) else HOPELESS


cdef inline int strain(const Playout* game, int place) noexcept nogil:
    # The cards that the second pass would leave, if each unseen card were laid on the pile for its rank
    # and gave no trouble there. The easier game has them all sooner, so no strain implies SOUND.
    cdef Playout after = game[0]
    cdef const Plan* plan = game.plan
    cdef Cards due, gone = game.table.gone | game.unseen & (ACES << 1)  # Twos go straight home.
    cdef Waste waste
    cdef int dealing
    lay(&after, place)
    waste.size = waste.cards[0] = 0
    for dealing in range(CATS_PILES):
        due = game.unseen & ACES * (bit(3 * dealing + 5 - plan.top_first) - 1)
        if plan.top_first:
            gone = clear_waste(&waste, gone | due)
        gone = clear_waste(&waste, deal_pile(plan, dealing, after.dealt, &waste, gone) | due)
    return waste.size


cdef inline int _last_place(const Playout* game, Cards cards) noexcept nogil:
    # The last place in the gathering whose pile was given one of these cards, or 0.
    cdef int place, last = 0
    for place in range(1, CATS_PILES):
        last = place if game.table.held[game.plan.gathering.piles[place]] & cards else last
    return last


cdef inline int _neighbour(const Playout* game, Card card, Card other) noexcept nogil:
    return 1 + 4 * _last_place(game, only(other)) + min(abs(<int>card - <int>other) - 1, 3)


cdef inline void describe(const Playout* game, int features[CATS_PILES][FEATURES]) noexcept nogil:
    # For each place, the weights that count towards its score.
    cdef Card top, card = game.plan.cards[game.item]
    cdef Cards suit = <Cards>0x1FFF << 16 * lane_of(card), below = suit & (only(card) - 1)
    cdef Cards covered, laid = suit & ~(game.table.gone | game.unseen | only(card))
    cdef Cards lower = laid & below, higher = laid & ~below
    cdef int by_lower = _neighbour(game, card, highest_bit(lower)) if lower else 0
    cdef int by_higher = _neighbour(game, card, lowest_bit(higher)) if higher else 0
    cdef int by_awaited = 5 * (1 + _last_place(game, lower) if lower else 0)
    cdef int place, step, by_top
    by_awaited += min(popcount(game.unseen & below), 4)
    for place in range(CATS_PILES):
        covered = game.table.tops & game.table.held[game.plan.gathering.piles[place]]
        by_top = 0
        if covered:
            top = lowest_bit(covered)
            step = rank_of(top) - rank_of(card)
            by_top = 4 + max(-3, min(step, 3)) if covered & suit else 8 + max(0, min(step + 6, 12)) // 2
        features[place][0] = ROW * place + BY_RANK + rank_of(card) - 1
        features[place][1] = ROW * place + BY_TOP + by_top
        features[place][2] = ROW * place + BY_LOWER + by_lower
        features[place][3] = ROW * place + BY_HIGHER + by_higher
        features[place][4] = ROW * place + BY_AWAITED + by_awaited


cdef inline int luck_feature(const Playout* game, int place) noexcept nogil:
    return ROW * place + BY_LUCK + popcount(game.stock) // 6


cdef inline int strain_feature(const Playout* game, int stuck) noexcept nogil:
    return BY_STRAIN + MOST_STRAIN * (popcount(game.stock) // 16) + min(stuck, <int>MOST_STRAIN) - 1


cdef inline void score_places(const Playout* game, const int* weights, int* scores) noexcept nogil:
    cdef int features[CATS_PILES][FEATURES]
    cdef int place, i
    describe(game, features)
    for place in range(CATS_PILES):
        scores[place] = 0
        for i in range(FEATURES):
            scores[place] += weights[features[place][i]]


cdef inline int choose_place(
    const Playout* game, const int* weights, int noise, uint64_t* seed
) noexcept nogil:
    # The best place that is not hopeless, or -1. Each score is blurred by up to `noise`. Strain and
    # prospect cost a second pass each, so they are worked out only for the place that is ahead.
    cdef int scores[CATS_PILES]
    cdef int place, best, stuck
    cdef Items open_places = bit(CATS_PILES) - 1, strained = 0, judged = 0
    cdef Prospect outlook
    score_places(game, weights, scores)
    if noise:
        for place in range(CATS_PILES):
            scores[place] += random_below(seed, noise)
    while open_places:
        best = lowest_bit(open_places)
        for place in range(best + 1, CATS_PILES):
            if open_places & bit(place) and scores[place] > scores[best]:
                best = place
        if not strained & bit(best):
            stuck = strain(game, best)
            if not stuck:
                return best
            strained |= bit(best)
            scores[best] += weights[strain_feature(game, stuck)]
            continue
        outlook = SOUND if judged & bit(best) else prospect(game, best)
        if outlook == SOUND:
            return best
        if outlook == HOPELESS:
            open_places ^= bit(best)
        else:
            judged |= bit(best)
            scores[best] += weights[luck_feature(game, best)]
    return -1


cdef inline int list_worries(const Playout* game, int place, int* features) noexcept nogil:
    # The weights that `choose_place` adds for a place's strain and prospect: how many, or -1 if hopeless.
    cdef int stuck = strain(game, place)
    cdef Prospect outlook = prospect(game, place) if stuck else SOUND
    features[0] = strain_feature(game, stuck)
    features[1] = luck_feature(game, place)
    return -1 if outlook == HOPELESS else (stuck > 0) + (outlook == NEEDS_LUCK)


cdef inline bint play_on(Playout* game, const int* weights, int noise, uint64_t* seed) noexcept nogil:
    # Play to the end, with the stock's order and the gathering that the plan has. True for a win.
    cdef int place
    while take_turns(game):
        place = choose_place(game, weights, noise, seed)
        if place < 0:
            return False
        lay(game, place)
    return is_won(game)


cdef inline void shuffle(Card* cards, int count, uint64_t* seed) noexcept nogil:
    cdef int last, pick
    for last in range(count - 1, 0, -1):
        pick = random_below(seed, last + 1)
        cards[last], cards[pick] = cards[pick], cards[last]
