"""What the value network is told about a view: a list of small facts (sparse features), each a number.

One fact might be "a 9 lies on four face-down cards, and two unseen cards would give it somewhere to go". No
fact names a suit, so what is learnt of one suit serves for all. Any change here needs new weights.
"""
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from solver._native.core.bits cimport popcount
from solver._native.core.position cimport COLUMNS, UNLIMITED
from solver._native.core.types cimport KING, KINGS, Card, lower_in_suit, rank_of, twin_of, twins
from solver._native.klondike.fair.outlook cimport (
    BLANK, FIRST_RANDOM, NO_NEWS, ONE_CARD_WORLDS, Outlook, Reckoning, Worlds, is_sure, may_go,
)
from solver._native.klondike.fair.scene cimport (
    AT_HOME, BASE, DEEP_MOVED, GONE_HOME, LOOSE, TALON_TAKEN, UNCOVERED, UNSEEN_FIT, Scene, count_of,
    read_scene,
)
from solver._native.klondike.fair.view cimport depth_under, first_away, list_cards, loose_cards, packet_tops

cdef enum:  # Each kind of fact has a range of numbers. The products are those of the code that adds it.
    UNSEEN_RANK = 0
    UNSEEN_GAIN = UNSEEN_RANK + 13 * 4 * 3 * 3
    UNSEEN_HOPE = UNSEEN_GAIN + 5 * 4 * 3 * 5
    NEWS_OF_CARD = UNSEEN_HOPE + 13 * 12 * 4  # The three kinds above, again.
    NEWS_TURN = 2 * NEWS_OF_CARD
    NEWS_RELAXED = NEWS_TURN + 4 * 13 * 4 * 3
    NEWS_GREEDY = NEWS_RELAXED + 5 * 9 * 4 * 2
    NEWS_STUCK = NEWS_GREEDY + 5 * 9 * 4 * 2
    NEWS_HOME = NEWS_STUCK + 22 * 6 * 2 * 4
    UNSEEN_GREEDY = NEWS_HOME + 9 * 9 * 5
    BASE_RANK = UNSEEN_GREEDY + 13 * 6 * 4
    BASE_PARENTS = BASE_RANK + 7 * 13 * 7
    BASE_SUIT = BASE_PARENTS + 7 * 24 * 6
    BASE_HOPE = BASE_SUIT + 7 * 20 * 3
    BASE_LATER = BASE_HOPE + 7 * 12 * 5
    BASE_BOUNDS = BASE_LATER + 4 * 8 * 8 * 6
    BASE_GREEDY = BASE_BOUNDS + 7 * 8 * 8
    LOOSE_HOPE = BASE_GREEDY + 7 * 6 * 4
    LINK = LOOSE_HOPE + 13 * 12 * 3
    LINK_ROOM = LINK + 5 * 21 * 21
    TALON_RANK = LINK_ROOM + 3 * 21 * 3 * 4 * 4
    TALON_SUIT = TALON_RANK + 13 * 7 * 4 * 3
    TALON_BOUNDS = TALON_SUIT + 13 * 20 * 3
    TALON_INDEX = TALON_BOUNDS + 5 * 8 * 8 * 4
    TALON_GREEDY = TALON_INDEX + 24 * 4 * 2 * 6
    TALON_PACKET = TALON_GREEDY + 5 * 6 * 6 * 3
    TALON_COVER = TALON_PACKET + 3 * 4 * 4 * 4 * 4
    TALON_PASS = TALON_COVER + 4 * 4 * 3 * 7 * 3
    TURNING = TALON_PASS + 4 * 2 * 4 * 7 * 4
    TALON_SIZE = TURNING + 22 * 7
    KINGS_WAITING = TALON_SIZE + 25 * 3 * 3
    KINGS_HOPE = KINGS_WAITING + 4 * 5 * 5
    MOVABLE = KINGS_HOPE + 12 * 5 * 5
    LUCKY = MOVABLE + 4 * 4 * 4
    STUCK_LATER = LUCKY + 4 * 17 * 8
    CLOCK = STUCK_LATER + 17 * 17
    RULES = CLOCK + 3 * 6 * 2 * 5
    DEPTHS = RULES + 3 * 6 * 7 * 2
    END = DEPTHS + 7 * 7

if <int>END > <int>FEATURES:
    raise ImportError("FEATURES is too small")

cdef uint8_t[13] RANK_GROUP = [0, 0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4]


# Sets of worlds, as small numbers.

cdef inline int _soon(Worlds worlds) noexcept nogil:
    """From 0 to 6, about how many single cards would do it; 7 if it needs none."""
    cdef int count = popcount(worlds & ONE_CARD_WORLDS)
    return max(min(count, 5) + (count > 6), 7 * is_sure(worlds))


cdef inline int _later(Worlds worlds) noexcept nogil:
    """From 0 to 6, in how many random worlds of the relaxed game; 7 if it needs no card."""
    return max(min((popcount(worlds >> FIRST_RANDOM) + 3) // 4, 6), 7 * is_sure(worlds))


cdef inline int _hope(Worlds worlds) noexcept nogil:
    """From 0 to 11: `_soon` and `_later` in one."""
    cdef int soon = popcount(worlds & ONE_CARD_WORLDS), later = popcount(worlds >> FIRST_RANDOM)
    cdef int hope = 2 + 2 * min(soon, 3) + (soon > 4) + (later > 8 + 6 * min(soon, 3))
    return max(hope if soon else min((later + 3) // 4, 3), 11 * is_sure(worlds))


cdef inline int _roughly(Worlds worlds) noexcept nogil:
    """From 0 to 3: hardly, after some cards, after one, or with none."""
    cdef int soon = worlds & ONE_CARD_WORLDS != 0, later = popcount(worlds >> FIRST_RANDOM) > 4
    return max(later, 2 * soon + is_sure(worlds))


cdef inline int _often(Worlds worlds) noexcept nogil:
    """From 0 to 5, in how many random worlds of the greedy game."""
    cdef int count = popcount(worlds >> FIRST_RANDOM)
    return (count + 7) // 8 + count // 32


# Single cards, as small numbers.

cdef inline int _prospect(const Scene* scene, int card, Worlds going) noexcept nogil:
    """From 0 to 2, how soon it has somewhere to go. From 3 to 6, how few unseen cards could change that."""
    return scene.wait[card] + (scene.wait[card] == 3) * (3 - min(popcount(going & ONE_CARD_WORLDS), 3))


cdef inline int _need(const Scene* scene, int card) noexcept nogil:
    return (scene.needed[0] >> card & 1) + (scene.needed[1] >> card & 1)


cdef inline int _pair(const Scene* scene, int card) noexcept nogil:
    """From 0 to 20: where this card and its twin are, in either order."""
    cdef int one = scene.where[card], other = scene.where[twin_of(card)], high = max(one, other)
    return high * (high + 1) // 2 + min(one, other)


cdef inline int _unseen_parents(const Scene* scene, int card) noexcept nogil:
    return (scene.view.unseen >> (card ^ 16) + 1 & 1) + (scene.view.unseen >> (card ^ 48) + 1 & 1)


cdef inline int _way_home(const Scene* scene, int card) noexcept nogil:
    """From 0 to 19: how many cards must go home first, and how many of those are unseen."""
    cdef int gap = card - first_away(&scene.spot, card & 48)
    return 4 * min(gap, 4) + min(popcount(lower_in_suit(card) & scene.view.unseen), 3)


cdef inline int _relation(int card, int cover) noexcept nogil:
    """1 if the card on top of this one must follow it home, 2 if it might want it as a parent."""
    return (card < cover <= (card & 48) + KING) + 2 * (((card ^ 16) - 1 ^ cover) & 31 == 0)


cdef inline void _add(Features* features, int feature) noexcept nogil:
    features.active[features.count] = feature
    features.count += 1


cdef inline int _progress(
    const Scene* scene, const Reckoning* game, uint64_t counts, int card, int world
) noexcept nogil:
    """From 0 to 359: in one world, the cards that could be turned up next, and the talon cards left."""
    cdef int turns = count_of(counts, DEEP_MOVED)
    turns += game.moved[card] >> world & (scene.outlook.turning != 1)
    cdef int left = (scene.outlook.size - count_of(counts, TALON_TAKEN) + 2) // 3
    return ((min(turns, 4) * 9 + left) * 4 + min((scene.down + 1) // 6, 3)) * 2 + (game.space >> world & 1)


cdef inline int _describe_unseen(const Scene* scene, Features* features) noexcept nogil:
    """Returns how many of the unseen cards would let the game go on, by the relaxed game."""
    cdef const Outlook* outlook = &scene.outlook
    cdef const Reckoning* relaxed = &outlook.relaxed
    cdef Card cards[52]
    cdef uint16_t* news
    cdef uint64_t gain, counts
    cdef int i, kind, card, rank, world, own, fact, taken, lucky = 0, turning = min(outlook.turning, 3)
    features.unseen = list_cards(scene.view.unseen, cards)
    for i in range(features.unseen):
        card, world, news = cards[i], i % NO_NEWS, features.news[i]
        rank, gain = rank_of(card), scene.relaxed.more[world]
        counts, taken = scene.relaxed.sure + gain, count_of(gain, TALON_TAKEN)
        own = min(scene.wait[card], 2) if relaxed.moved[card] >> world & 1 else 3
        lucky += count_of(counts, DEEP_MOVED) > 0 or (own < 3 and turning != 1)

        fact = (rank * 4 + scene.wait[card]) * 3 + _need(scene, card)
        news[0] = UNSEEN_RANK + fact * 3 + _unseen_parents(scene, card)
        fact = (RANK_GROUP[rank] * 4 + own) * 3 + min(count_of(gain, DEEP_MOVED), 2)
        news[1] = UNSEEN_GAIN + fact * 5 + min(taken, 3) + (taken > 4)
        fact = rank * 12 + _hope(may_go(relaxed, card))
        news[2] = UNSEEN_HOPE + fact * 4 + _roughly(outlook.roomy[card] | relaxed.ready[card])
        for kind in range(3):
            _add(features, news[kind])
            news[kind] += NEWS_OF_CARD
        fact = rank * 6 + _often(may_go(&outlook.greedy, card))
        _add(features, UNSEEN_GREEDY + fact * 4 + scene.wait[card])

        fact = (outlook.greedy.moved[card] >> world & 1) + (relaxed.ready[card + 1] >> world & 1)
        news[3] = NEWS_TURN + ((turning * 13 + rank) * 4 + own) * 3 + fact
        news[4] = NEWS_RELAXED + _progress(scene, relaxed, counts, card, world)
        news[5] = NEWS_GREEDY + _progress(
            scene, &outlook.greedy, scene.greedy.sure + scene.greedy.more[world], card, world
        )
        fact = max(scene.down - outlook.turning - count_of(counts, UNCOVERED), 0) * 6
        fact += min(popcount(scene.deep) - count_of(counts, DEEP_MOVED), 5)
        news[6] = NEWS_STUCK + (fact * 2 + (own < 3)) * 4 + turning
        fact = min(count_of(counts, GONE_HOME) // 3, 8) * 9
        fact += (outlook.size - count_of(counts, TALON_TAKEN) + 2) // 3
        news[7] = NEWS_HOME + fact * 5 + 4 * count_of(counts, UNSEEN_FIT) // features.unseen
    return lucky


cdef inline void _describe_columns(const Scene* scene, Features* features) noexcept nogil:
    cdef const Outlook* outlook = &scene.outlook
    cdef const Reckoning* relaxed = &outlook.relaxed
    cdef const Spot* spot = &scene.spot
    cdef Card cards[52]
    cdef Worlds moved
    cdef int i, card, twin, rank, down, fact
    for i in range(list_cards(spot.bases, cards)):
        card, moved = cards[i], relaxed.moved[cards[i]]
        rank, down, twin = rank_of(card), depth_under(scene.view, spot, card), scene.where[twin_of(card)]
        _add(features, BASE_RANK + (down * 13 + rank) * 7 + _prospect(scene, card, moved))
        fact = 21 + min(spot.empty, 2) if rank == KING else _pair(scene, (card ^ 16) + 1)
        _add(features, BASE_PARENTS + (down * 24 + fact) * 6 + twin)
        _add(features, BASE_SUIT + (down * 20 + _way_home(scene, card)) * 3 + _unseen_parents(scene, card))
        _add(features, BASE_HOPE + (down * 12 + _hope(moved)) * 5 + RANK_GROUP[rank])
        fact = ((down + 1) // 2 * 8 + _later(outlook.roomy[card])) * 8 + _later(relaxed.ready[card + 1])
        _add(features, BASE_LATER + fact * 6 + twin)
        _add(features, BASE_BOUNDS + (down * 8 + _soon(outlook.greedy.moved[card])) * 8 + _soon(moved))
        _add(features, BASE_GREEDY + (down * 6 + _often(outlook.greedy.moved[card])) * 4 + scene.wait[card])

    for i in range(list_cards(loose_cards(spot), cards)):
        card, twin = cards[i], scene.where[twin_of(cards[i])]
        fact = 2 if twin == BASE else twin != AT_HOME and twin != LOOSE
        _add(features, LOOSE_HOPE + (rank_of(card) * 12 + _hope(relaxed.ready[card + 1])) * 3 + fact)

    # Each pair of twins below the kings, with the pair that it may lie on.
    for i in range(list_cards(~(spot.home & twins(spot.home)) & 0x0FFF0FFF, cards)):
        card, twin, rank = cards[i], twin_of(cards[i]), rank_of(cards[i])
        fact = _pair(scene, card)
        _add(features, LINK + (RANK_GROUP[rank] * 21 + fact) * 21 + _pair(scene, (card ^ 16) + 1))
        fact = ((rank + 1) // 5 * 21 + fact) * 3 + max(_need(scene, card), _need(scene, twin))
        fact = fact * 4 + _roughly(relaxed.fits[card] | relaxed.fits[twin])
        _add(features, LINK_ROOM + fact * 4 + _roughly(outlook.roomy[card] & outlook.roomy[twin]))


cdef inline void _describe_talon(const Scene* scene, Features* features) noexcept nogil:
    cdef const Outlook* outlook = &scene.outlook
    cdef const Reckoning* relaxed = &outlook.relaxed
    cdef const Reckoning* greedy = &outlook.greedy
    cdef const Spot* spot = &scene.spot
    cdef int draw = scene.view.draw, before = 3, place = 0, shifters = 0
    cdef uint32_t this_pass = packet_tops(outlook.size, spot.offset, draw)
    cdef int i, card, rank, cover, wait, need, reach, prospect, often, seat, fact
    for i in range(outlook.size):
        card, cover = outlook.talon[i], outlook.talon[i + 1]
        place = place + 1 if place + 1 < draw else 0
        if card == BLANK:
            before = 3
            continue
        rank, wait, need = rank_of(card), scene.wait[card], _need(scene, card)
        prospect = _prospect(scene, card, may_go(relaxed, card))
        reach = 1 if greedy.reached[card] >> NO_NEWS else 3 - is_sure(relaxed.reached[card])
        reach = 0 if scene.in_reach >> card & 1 else reach
        # In its packet the card is on top, at the bottom, or just under the top; or there are no packets.
        seat = 3 if draw == 1 else 0 if not place else 1 + (place == draw - 1)
        _add(features, TALON_RANK + ((rank * 7 + prospect) * 4 + reach) * 3 + need)
        _add(features, TALON_SUIT + (rank * 20 + _way_home(scene, card)) * 3 + seat % 3)
        fact = (RANK_GROUP[rank] * 8 + _soon(greedy.moved[card])) * 8 + _soon(relaxed.moved[card])
        _add(features, TALON_BOUNDS + fact * 4 + seat)
        if spot.redeals != UNLIMITED:
            fact = (min(spot.redeals, 3) * 2 + (i < spot.offset)) * 4 + seat
            _add(features, TALON_PASS + (fact * 7 + prospect) * 4 + reach)
        elif draw == 1:  # Every card is always in reach, so the order does not matter.
            continue
        often = _often(greedy.moved[card])
        _add(features, TALON_INDEX + ((i * 4 + wait) * 2 + (this_pass >> i & 1)) * 6 + often)
        _add(features, TALON_GREEDY + ((RANK_GROUP[rank] * 6 + often) * 6 + i // 4) * 3 + need)
        fact = (min(outlook.size - 1 - i, 2) * 4 + seat) * 4 + wait
        _add(features, TALON_PACKET + (fact * 4 + before) * 4 + scene.wait[cover])
        fact = ((seat * 4 + min(shifters, 3)) * 3 + min(i // 3, 2)) * 7 + prospect
        _add(features, TALON_COVER + fact * 3 + _relation(card, cover))
        shifters += wait < 3 and reach < 3  # Taking it would shift the cards after it.
        before = wait


cdef inline void _describe_whole(const Scene* scene, int lucky, Features* features) noexcept nogil:
    cdef const View* view = scene.view
    cdef const Spot* spot = &scene.spot
    cdef const Reckoning* relaxed = &scene.outlook.relaxed
    cdef Card cards[52]
    cdef int i, most = 0, piles = 0, buried = 0, left = 0, size = scene.outlook.size
    for i in range(COLUMNS):
        most = max(most, view.down[i])
        piles += view.down[i] > 0
    for i in range(list_cards(scene.deep, cards)):
        buried += popcount(~relaxed.moved[cards[i]] >> FIRST_RANDOM) * depth_under(view, spot, cards[i])
    for i in range(list_cards(scene.talon, cards)):
        left += popcount(~relaxed.moved[cards[i]] >> FIRST_RANDOM)
    cdef int movable = min(count_of(scene.relaxed.sure, DEEP_MOVED), 3), kings = popcount(KINGS & spot.bases)
    cdef int surely = min(popcount(scene.fitting & scene.deep), 3) * 4
    surely += min(count_of(scene.greedy.sure, DEEP_MOVED), 3)
    cdef int rules = (min(view.draw, 3) - 1) * 6 + min(spot.redeals + 1, 5)
    cdef int odd = min(spot.offset % view.draw, 2)
    cdef int share = (16 * lucky + features.unseen - 1) // features.unseen
    features.phase = min((scene.down + 1) // 3, PHASES - 1)
    _add(features, TURNING + scene.down * 7 + min(scene.outlook.turning, 6))
    _add(features, TALON_SIZE + (size * 3 + odd) * 3 + 3 * spot.offset // (size + 1))
    _add(features, KINGS_WAITING + (min(spot.empty, 3) * 5 + popcount(KINGS & scene.talon)) * 5 + kings)
    _add(features, KINGS_HOPE + (_hope(relaxed.space) * 5 + popcount(KINGS & view.unseen)) * 5 + kings)
    _add(features, MOVABLE + surely * 4 + movable)
    _add(features, LUCKY + (movable * 17 + share) * PHASES + features.phase)
    _add(features, STUCK_LATER + min((left + 23) // 24, 16) * 17 + min((buried + 15) // 16, 16))
    _add(features, CLOCK + (rules * 2 + (view.blind != 0)) * 5 + (size - spot.offset) // 5)
    _add(features, RULES + (rules * 7 + size // 4) * 2 + view.worry_back)
    _add(features, DEPTHS + min(most, 6) * 7 + min(piles, 6))


cdef void describe(const View* view, Spot spot, Features* features) noexcept nogil:
    cdef Scene scene
    read_scene(&scene, view, spot)
    features.count = 0
    cdef int lucky = _describe_unseen(&scene, features)
    _describe_columns(&scene, features)
    _describe_talon(&scene, features)
    _describe_whole(&scene, lucky, features)
    features.active[features.count] = FEATURES
