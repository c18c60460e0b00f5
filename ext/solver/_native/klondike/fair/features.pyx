"""What the value network is told about a view: a list of small facts (sparse features), each a number.

One fact might be "a 9 lies on four face-down cards, and two unseen cards would give it somewhere to go". No
fact names a suit, so what is learnt of one suit serves for all. A draw above 3 is described as the nearest
thing in draw 3. Any change here needs new weights.
"""
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy, memmove

from solver._native.core.bits cimport highest_bit, lowest_bit, popcount
from solver._native.klondike.fair.view cimport (
    IN_WASTE, depth_under, every, home_tops, list_cards, loose_cards, lowest, open_pairs, packet_tops, settle,
    talon_cards,
)
from solver._native.core.position cimport COLUMNS, MAX_TALON, UNLIMITED
from solver._native.klondike.state.tableau cimport (
    children_of, parents_of, placeable, places_through, uncoverable,
)
from solver._native.core.types cimport (
    ALL_CARDS, KING, KINGS, Card, Cards, next_home, only, prefix, rank_of, twin_of, twins,
)

cdef enum:  # Where a card is.
    UNSEEN_CARD, AT_HOME, LOOSE, BASE, IN_REACH, OUT_OF_REACH

cdef enum:  # Each kind of fact has a range of numbers. The products are those of `describe`.
    BASE_RANK = 0
    BASE_PARENTS = BASE_RANK + 7 * 13 * 7
    BASE_SUIT = BASE_PARENTS + 7 * 24 * 6
    TALON_RANK = BASE_SUIT + 7 * 20 * 3
    TALON_INDEX = TALON_RANK + 13 * 7 * 4 * 3
    TALON_PACKET = TALON_INDEX + 24 * 4 * 2 * 3
    TALON_SUIT = TALON_PACKET + 3 * 4 * 4 * 4 * 4
    TALON_COVER = TALON_SUIT + 13 * 20 * 3
    TALON_PASS = TALON_COVER + 4 * 4 * 3 * 7 * 3
    UNSEEN_RANK = TALON_PASS + 4 * 2 * 4 * 7 * 4
    UNSEEN_SUIT = UNSEEN_RANK + 13 * 4 * 3 * 3
    LOOSE_SUIT = UNSEEN_SUIT + 13 * 20
    LINK = LOOSE_SUIT + 13 * 20 * 2
    TURNING = LINK + 5 * 21 * 21
    TALON_SIZE = TURNING + 22 * 8
    KINGS_WAITING = TALON_SIZE + 25 * 3 * 3
    MOVABLE = KINGS_WAITING + 4 * 5 * 5
    LUCKY = MOVABLE + 4 * 4 * 4
    CLOCK = LUCKY + 22 * 3 * 5
    RULES = CLOCK + 3 * 6 * 2 * 5
    DEPTHS = RULES + 3 * 6 * 7 * 2
    LEFT = DEPTHS + 7 * 7
    END = LEFT + 25 * 4

if <int>END > <int>FEATURES:
    raise ImportError("FEATURES is too small")

cdef uint8_t[13] RANK_GROUP = [0, 0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4]


cdef struct Outlook:
    # What could happen before another card is turned up. `fitting` and `reached` each have three sets of
    # cards: those for which it is true now, those for which greedy play makes it true, and those for which
    # it would become true if moves never got in each other's way (a relaxation). The second set is a lower
    # bound on what a search would find, and the third is about an upper bound.
    Cards fitting[3]   # The card has somewhere to go.
    Cards reached[3]   # Turning the stock can reach it.
    Cards needed[2]    # A stuck base wants it as its parent; or wants it less directly.
    # It would have somewhere to go if some unseen card came up. That card is one of its parents, the other
    # one too, a parent of its parent in the talon, or the only unseen card below it in its suit.
    Cards keys[4]
    Cards taken[2]     # The talon cards that greedy play takes, from the front and from the end.
    int size
    Card talon[MAX_TALON + 1]
    uint8_t index[64]


cdef inline int _wait(const Cards* by, int card) noexcept nogil:
    """From 0 to 3: the first of an outlook's three sets that has this card, or 3 for none."""
    return 3 - (by[0] >> card & 1) - (by[1] >> card & 1) - (by[2] >> card & 1)


cdef inline int _prospect(const Outlook* outlook, int card) noexcept nogil:
    """From 0 to 2, how soon it has somewhere to go. From 3 to 6, how few unseen cards could change that."""
    cdef int i, count = 0, wait = _wait(outlook.fitting, card)
    for i in range(4):
        count += outlook.keys[i] >> card & 1
    return wait + (wait == 3) * (3 - min(count, 3))


cdef inline int _need(const Outlook* outlook, int card) noexcept nogil:
    return (outlook.needed[0] >> card & 1) + (outlook.needed[1] >> card & 1)


cdef inline int _pair(const uint8_t* where, int card) noexcept nogil:
    """From 0 to 20: where this card and its twin are, in either order."""
    cdef int high = max(where[card], where[twin_of(card)]), low = min(where[card], where[twin_of(card)])
    return high * (high + 1) // 2 + low


cdef inline int _way_home(const View* view, const Spot* spot, int card) noexcept nogil:
    """From 0 to 19: how many cards must go home first, and how many of those are unseen."""
    cdef Cards below = only(card) - only(card & 48), unseen = below & view.unseen
    cdef int gap = lowest_bit(~spot.home >> (card & 48)), hidden = unseen != 0
    unseen &= unseen - 1
    hidden += (unseen != 0) + (unseen & (unseen - 1) != 0)
    return 4 * min(rank_of(card) - gap, 4) + hidden


cdef inline uint32_t _shifted(uint32_t taken, int draw) noexcept nogil:
    """The talon cards that taking these would bring into reach: those under them, and those after them that
    move to the top of a packet. At draw 3, taking the 3rd card brings up the 2nd, and then the 7th and 10th.
    """
    cdef uint32_t reach = taken >> 1
    cdef int shift
    for shift in range(1, draw):
        if taken:
            reach |= every(draw) << shift >> 1 & ~((1u << lowest_bit(taken)) - 1)
            taken &= taken - 1
    return reach


cdef void _look_ahead(const View* view, const Spot* spot, Outlook* outlook) noexcept nogil:
    """Fill in the outlook. Each round of the loop makes all the moves that the last one allowed."""
    cdef Cards talon = talon_cards(view, spot), pairs = open_pairs(spot), home = spot.home
    cdef Cards fitting = 0, reached = 0, moved = 0, pulled = 0
    cdef Cards fits, placed, homed, cards, stuck
    cdef uint32_t slots = spot.slots, taken = 0, listed = 0, reach, fresh
    cdef int i, size = 0
    cdef Card card
    while slots:
        i = lowest_bit(slots)
        card = 63 if view.blind >> i & 1 else view.talon[i]  # 63 is no card.
        outlook.talon[size], outlook.index[card] = card, size
        size += 1
        slots &= slots - 1
    outlook.size, outlook.talon[size] = size, 63
    reach = packet_tops(size, spot.offset, view.draw)
    if spot.redeals:
        reach |= packet_tops(size, 0, view.draw)
    for i in range(12):
        fresh = (reach | _shifted(taken, view.draw if spot.redeals else 1)) & ~listed & ((1u << size) - 1)
        listed |= fresh
        while fresh:
            reached |= only(outlook.talon[lowest_bit(fresh)]) & ALL_CARDS
            fresh &= fresh - 1
        fits = children_of(pairs) | (KINGS if spot.empty or moved & spot.feet else 0)
        placed = fits & (reached | home_tops(spot.home & ~pulled))
        homed = next_home(home) & (reached | spot.table & pairs)
        fitting |= fits | next_home(home) & (pairs | ~spot.table)
        if i == 0:
            outlook.fitting[0], outlook.reached[0] = fitting, reached
        cards = (placed | homed | fits & spot.bases) & ~moved
        if not (cards or homed or (placed | twins(placed)) & ~pairs):
            break
        moved |= cards
        pulled |= placed
        home |= homed
        pairs |= placed | twins(placed) | parents_of(homed & loose_cards(spot))
        cards &= talon
        while cards:
            taken |= 1u << outlook.index[lowest_bit(cards)]
            cards &= cards - 1
    outlook.fitting[1], outlook.reached[1] = outlook.fitting[0], outlook.reached[0]
    for i in range(2):
        outlook.taken[i] = _play_greedily(view, spot[0], i, outlook)
    outlook.fitting[1] &= ALL_CARDS
    outlook.fitting[2], outlook.reached[2] = fitting | outlook.fitting[1], reached | outlook.reached[1]
    stuck = spot.bases & ~spot.feet & ~outlook.fitting[0]
    outlook.needed[0] = parents_of(stuck)
    outlook.needed[1] = parents_of(stuck | parents_of(stuck) & talon) | (stuck >> 1 | stuck >> 2) & ALL_CARDS


cdef Cards _play_greedily(const View* view, Spot spot, bint from_end, Outlook* outlook) noexcept nogil:
    """Take talon cards while any fits, and note what came to fit or into reach. Returns the cards taken."""
    cdef Card talon[2 * MAX_TALON]  # With room to close a gap by a move of fixed size.
    cdef Cards fits, homeward, card, taken = 0
    cdef uint32_t this_pass, reach, choices
    cdef int i, size = outlook.size
    memcpy(talon, outlook.talon, MAX_TALON)
    while True:
        fits = placeable(spot.table, spot.bases, 0) | (KINGS if spot.empty else 0)
        homeward = next_home(spot.home) & (uncoverable(fits) | ~spot.table)
        outlook.fitting[1] |= fits | homeward
        card = lowest(homeward & spot.table | fits & spot.feet)
        if card:
            spot.empty += card & (spot.feet | KINGS & ~spot.bases) != 0
            spot.bases &= ~card
            spot.feet &= ~card
        else:
            this_pass = packet_tops(size, spot.offset, view.draw)
            reach = this_pass | (packet_tops(size, 0, view.draw) if spot.redeals else 0)
            choices = 0
            while reach:
                i = lowest_bit(reach)
                outlook.reached[1] |= only(talon[i])
                choices |= ((fits | homeward) >> talon[i] & 1) << i
                reach &= reach - 1
            if not choices:
                return taken
            if choices & this_pass and spot.redeals != UNLIMITED:
                choices &= this_pass
            elif spot.redeals > 0:
                spot.redeals -= 1
            spot.offset = i = highest_bit(choices) if from_end else lowest_bit(choices)
            card = only(talon[i])
            taken |= card
            size -= 1
            memmove(&talon[i], &talon[i + 1], MAX_TALON)
            spot.table |= card
            spot.empty -= card & KINGS & ~homeward != 0
        spot.home |= card & homeward
        spot.table &= ~spot.home


cdef inline void _find_keys(const View* view, const Spot* spot, Outlook* outlook) noexcept nogil:
    cdef Cards seen = ALL_CARDS & ~view.unseen, talon = talon_cards(view, spot)
    cdef Cards clear = prefix(seen), direct = children_of(view.unseen)
    outlook.keys[0] = direct
    outlook.keys[1] = children_of(view.unseen & twins(view.unseen))
    outlook.keys[2] = places_through(children_of(direct & talon), talon)
    outlook.keys[3] = prefix(seen | next_home(clear)) & ~clear


cdef inline void _add(Features* features, int feature) noexcept nogil:
    features.active[features.count] = feature
    features.count += 1


cdef inline void _mark(uint8_t* where, Cards cards, int place) noexcept nogil:
    while cards:
        where[lowest_bit(cards)] = place
        cards &= cards - 1


cdef inline int _relation(int card, int cover) noexcept nogil:
    """1 if the card on top of this one must follow it home, 2 if it might want it as a parent."""
    return (card < cover < (card | 15)) + 2 * (((card ^ 16) - 1 ^ cover) & 31 == 0)


cdef inline void _describe_talon(
    const View* view, const Spot* spot, const Outlook* outlook, Features* features
) noexcept nogil:
    cdef uint32_t this_pass = packet_tops(outlook.size, spot.offset, view.draw)
    cdef int i, card, cover, wait, need, reach, prospect, seat, fact, before = 3, place = 0, shifters = 0
    for i in range(outlook.size):
        card, cover = outlook.talon[i], outlook.talon[i + 1]
        wait = _wait(outlook.fitting, card)
        place = place + 1 if place + 1 < view.draw else 0
        if card != 63:
            need, reach = _need(outlook, card), _wait(outlook.reached, card)
            prospect = _prospect(outlook, card)
            # In its packet the card is on top, at the bottom, or just under the top; or there are no packets.
            seat = 3 if view.draw == 1 else 0 if not place else 1 + (place == view.draw - 1)
            _add(features, TALON_RANK + ((rank_of(card) * 7 + prospect) * 4 + reach) * 3 + need)
            fact = (outlook.taken[0] >> card & 1) + (outlook.taken[1] >> card & 1)
            _add(features, TALON_INDEX + ((i * 4 + wait) * 2 + (this_pass >> i & 1)) * 3 + fact)
            fact = (min(outlook.size - 1 - i, 2) * 4 + seat) * 4 + wait
            _add(features, TALON_PACKET + (fact * 4 + before) * 4 + _wait(outlook.fitting, cover))
            _add(features, TALON_SUIT + (rank_of(card) * 20 + _way_home(view, spot, card)) * 3 + seat % 3)
            fact = ((seat * 4 + min(shifters, 3)) * 3 + min(i // 3, 2)) * 7 + prospect
            _add(features, TALON_COVER + fact * 3 + _relation(card, cover))
            if spot.redeals != UNLIMITED:
                fact = (min(spot.redeals, 3) * 2 + (i < spot.offset)) * 4 + seat
                _add(features, TALON_PASS + (fact * 7 + prospect) * 4 + reach)
            shifters += wait < 3 and reach < 3  # Taking it would shift the cards after it.
        before = wait


cdef inline void _describe_whole(
    const View* view, const Spot* spot, const Outlook* outlook, Cards deep, Features* features
) noexcept nogil:
    cdef int i, down = 0, most = 0, piles = 0, movable = 0, size = outlook.size
    for i in range(COLUMNS):
        down += view.down[i]
        most = max(most, view.down[i])
        piles += view.down[i] > 0
    for i in range(3):
        movable = movable * 4 + min(popcount(outlook.fitting[i] & deep), 3)
    cdef int turning = view.down[spot.turning] if spot.turning < IN_WASTE else 7
    cdef int lucky = 4 * popcount(outlook.fitting[2] & view.unseen) // max(popcount(view.unseen), 1)
    cdef int rules = (min(view.draw, 3) - 1) * 6 + min(spot.redeals + 1, 5)
    cdef int kings = popcount(KINGS & talon_cards(view, spot)) * 5 + popcount(KINGS & spot.bases)
    cdef int odd = min(spot.offset % view.draw, 2)
    cdef int left = size - max(popcount(outlook.taken[0]), popcount(outlook.taken[1]))
    features.phase = min((down + 1) // 3, PHASES - 1)
    _add(features, TURNING + down * 8 + turning)
    _add(features, TALON_SIZE + (size * 3 + odd) * 3 + 3 * spot.offset // (size + 1))
    _add(features, KINGS_WAITING + min(spot.empty, 3) * 25 + kings)
    _add(features, MOVABLE + movable)
    _add(features, LUCKY + (down * 3 + min(movable & 3, 2)) * 5 + lucky)
    _add(features, CLOCK + (rules * 2 + (view.blind != 0)) * 5 + (size - spot.offset) // 5)
    _add(features, RULES + (rules * 7 + size // 4) * 2 + view.worry_back)
    _add(features, LEFT + left * 4 + (movable >> 2 & 3))
    _add(features, DEPTHS + most * 7 + piles)


cdef void describe(const View* view, Spot spot, Features* features) noexcept nogil:
    cdef Outlook outlook
    cdef uint8_t where[64]
    cdef Card cards[52]
    cdef int i, card, rank, down, above, unseen_parents
    cdef Cards deep = 0, pairs
    settle(&spot)
    _look_ahead(view, &spot, &outlook)
    _find_keys(view, &spot, &outlook)
    for i in range(64):
        where[i] = AT_HOME
    _mark(where, view.unseen, UNSEEN_CARD)
    _mark(where, loose_cards(&spot), LOOSE)
    _mark(where, spot.bases, BASE)
    _mark(where, outlook.reached[0], IN_REACH)
    _mark(where, talon_cards(view, &spot) & ~outlook.reached[0], OUT_OF_REACH)
    features.count = 0

    for i in range(list_cards(view.unseen, cards)):  # These come first, where the learner looks for them.
        card = cards[i]
        unseen_parents = (view.unseen >> (card ^ 16) + 1 & 1) + (view.unseen >> (card ^ 48) + 1 & 1)
        rank = rank_of(card) * 4 + _wait(outlook.fitting, card)
        _add(features, UNSEEN_RANK + (rank * 3 + _need(&outlook, card)) * 3 + unseen_parents)
        _add(features, UNSEEN_SUIT + rank_of(card) * 20 + _way_home(view, &spot, card))

    for i in range(list_cards(spot.bases, cards)):
        card = cards[i]
        rank, down = rank_of(card), depth_under(view, &spot, card)
        deep |= only(card) if down else 0
        above = 21 + min(spot.empty, 2) if rank == KING else _pair(where, (card ^ 16) + 1)
        unseen_parents = popcount(parents_of(only(card)) & view.unseen)
        _add(features, BASE_RANK + (down * 13 + rank) * 7 + _prospect(&outlook, card))
        _add(features, BASE_PARENTS + (down * 24 + above) * 6 + where[twin_of(card)])
        _add(features, BASE_SUIT + (down * 20 + _way_home(view, &spot, card)) * 3 + unseen_parents)

    pairs = open_pairs(&spot)
    for i in range(list_cards(loose_cards(&spot), cards)):
        card = cards[i]
        rank = rank_of(card) * 20 + _way_home(view, &spot, card)
        _add(features, LOOSE_SUIT + rank * 2 + (pairs >> card & 1))

    # Each pair of twins below the kings, with the pair that it may lie on.
    for i in range(list_cards(~(spot.home & twins(spot.home)) & 0x0FFF0FFF, cards)):
        card = cards[i]
        above = _pair(where, (card ^ 16) + 1)
        _add(features, LINK + (RANK_GROUP[rank_of(card)] * 21 + _pair(where, card)) * 21 + above)

    _describe_talon(view, &spot, &outlook, features)
    _describe_whole(view, &spot, &outlook, deep, features)
    features.active[features.count] = FEATURES
