"""The quick player of cats/player.pxd, with a person's rules of thumb or with weights that it learns."""
from libc.math cimport exp, lround, sqrt
from libc.string cimport memset

from solver._native.core.bits cimport next_random
from solver._native.cats.plan cimport GATHERINGS, Gathering, band_distance, list_gatherings, open_plan, play
from solver._native.core.position cimport MAX_PILE, Position

cdef enum:
    UNIT = 10         # While learning, a place that scores this much more is e times as likely.
    BAND_STEP = 7     # The rules of thumb: the cost of each rank away from a pile's band,
    ON_NEXT = 30      # the worth of lying on the next higher card of the suit,
    SLIPS = 40        # and the noise with which the simple player follows them.
    TOP_FIRST_SLIPS = 33  # That game is less forgiving. With this noise it is won about as often.
    BATCH = 100       # Games between changes to the weights.


cdef void _rules_of_thumb(int* weights, bint lean) noexcept nogil:
    # With `lean` the bands start half a rank higher, which suits piles that are dealt top first.
    cdef int place, rank, distance
    memset(weights, 0, WEIGHTS * sizeof(int))
    for place in range(CATS_PILES):
        for rank in range(1, 13):
            distance = band_distance(rank, place) + band_distance(rank - lean, place)
            weights[ROW * place + BY_RANK + rank - 1] = -(BAND_STEP * distance // 2)
        weights[ROW * place + BY_TOP + 5] = ON_NEXT


def simple_wins(Position position not None, int games, uint64_t seed):
    """How many games of this one deal the rules of thumb win, aiming at the likeliest gathering."""
    cdef Gathering gatherings[GATHERINGS]
    cdef int weights[WEIGHTS]
    cdef Plan plan
    cdef Playout game
    cdef int i, _, wins = 0
    open_plan(&plan, position.known(True), 0)
    _rules_of_thumb(weights, plan.top_first)
    with nogil:
        for i in range(list_gatherings(&plan, gatherings)):
            plan.gathering = gatherings[i]
            if play(&plan, 0) == ALL_CARDS:
                for _ in range(games):
                    begin(&game, &plan)
                    wins += play_on(&game, weights, TOP_FIRST_SLIPS if plan.top_first else SLIPS, &seed)
                break
    return wins


cdef bint _explore(Plan* plan, const double* weights, double* slope, uint64_t* seed) noexcept nogil:
    """Play a game by lot, adding to `slope` the gradient of the log of its likelihood. True for a win."""
    cdef int features[CATS_PILES][FEATURES]
    cdef int worries[CATS_PILES][2]
    cdef int counts[CATS_PILES]
    cdef double odds[CATS_PILES]
    cdef double score, total, surprise
    cdef int place, chosen, i
    cdef Playout game
    begin(&game, plan)
    while take_turns(&game):
        describe(&game, features)
        total = chosen = 0
        for place in range(CATS_PILES):
            counts[place] = list_worries(&game, place, worries[place])
            score = 0
            for i in range(FEATURES):
                score += weights[features[place][i]]
            for i in range(counts[place]):
                score += weights[worries[place][i]]
            odds[place] = exp(score / UNIT) if counts[place] >= 0 else 0
            total += odds[place]
            if (next_random(seed) >> 11) / <double>bit(53) * total < odds[place]:
                chosen = place
        if total == 0:
            return False
        for place in range(CATS_PILES):
            surprise = (place == chosen) - odds[place] / total
            for i in range(FEATURES):
                slope[features[place][i]] += surprise
            for i in range(counts[place]):
                slope[worries[place][i]] += surprise
        lay(&game, chosen)
    return is_won(&game)


def learn(Position deal not None, int games, double rate, uint64_t seed):
    """Weights learnt on shuffles of a fresh deal, by REINFORCE (Williams) with steps that shrink to 0."""
    cdef double weights[WEIGHTS]
    cdef double slope[WEIGHTS]
    cdef double step[WEIGHTS]
    cdef double spread[WEIGHTS]
    cdef int start[WEIGHTS]
    cdef double gain, usual = 0.5
    cdef Plan plan
    cdef int game, i
    open_plan(&plan, deal.known(True), 0)
    if plan.laid or plan.size != MAX_PILE or plan.second_pass:
        raise ValueError("learning needs a fresh deal")
    list_gatherings(&plan, &plan.gathering)
    _rules_of_thumb(start, False)
    for i in range(WEIGHTS):
        weights[i] = -2 * UNIT if i >= BY_STRAIN or i % ROW >= BY_LUCK else start[i] * 0.6
        step[i] = spread[i] = 0
    for game in range(1, games + 1):
        shuffle(plan.cards, MAX_PILE, &seed)
        memset(slope, 0, sizeof(slope))
        gain = _explore(&plan, weights, slope, &seed) - usual
        usual += gain / 500
        for i in range(WEIGHTS):
            step[i] += gain * slope[i]
        if game % BATCH == 0:
            for i in range(WEIGHTS):
                spread[i] += (step[i] * step[i] - spread[i]) / 100
                weights[i] += rate * (games - game) / games * step[i] / (sqrt(spread[i]) + 0.3)
                step[i] = 0
    return [lround(weights[i]) for i in range(WEIGHTS)]
