# Klondike as a fair player knows it. A *view* holds no hidden card, only the set of cards that have not been
# seen, so nothing that is built on it can peek.
#
# A view keeps no piles, only which face-up cards are *bases* and which are *loose*, as tableau.pxd explains.
# Where runs must move whole, a run cannot cross from its parent to that card's twin, so there the view also
# keeps which twin each loose card lies on.
#
# A *step* moves one card home or to a column, along with any turning of the stock or crossing of runs that
# this needs. Under the standard rules, steps can do all that real moves can. Under house rules they are only
# some of the legal moves, chosen so that no step undoes another: a card takes a space only if it has no
# parent, no run is split to fill a space, and where runs must move whole no card comes back from home or
# crosses alone.
#
# The *talon* is the waste (bottom first) and then the stock, as one row of slots, and `offset` is the size of
# the waste. A step may take any card that turning can reach, but turning stops at a card not seen before.
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t

from solver._native.core.bits cimport lowest_bit, popcount, random_below
from solver._native.core.position cimport ANY_RUN, COLUMNS, MAX_TALON, UNLIMITED, Layout, Pile
from solver._native.core.types cimport (
    ALL_CARDS, KING, KINGS, UNSEEN, Card, Cards, next_home, only, rank_of, recoloured, twin_of, twins,
)
from solver._native.klondike.line.hops cimport ON_CARD
from solver._native.klondike.state.tableau cimport children_of, parents_of, placeable, uncoverable

cdef extern from *:
    const Cards ACES_AND_TWOS "0x0003000300030003ULL"  # No use in a column, so never fetched back.

cdef enum:
    # A step is a card, which goes to a column; a card + HOMEWARD; or LOOK, which turns up a stock card.
    HOMEWARD = 64
    LOOK = 128
    # Spot.turning is a column, or one of these.
    IN_WASTE = 7
    NOTHING = 8


cdef struct Spot:     # All that can change until the next card is turned up: 48 bytes, no padding.
    Cards home
    Cards table       # Face up in the columns.
    Cards bases       # A king with nothing under it is loose.
    Cards feet        # The bases with nothing under them.
    Cards crossed     # With whole runs: loose cards that lie on the twin of their `first_parent`.
    uint32_t slots    # Those that still hold a card.
    uint8_t offset
    int8_t redeals
    uint8_t empty     # Columns.
    uint8_t turning   # Where a card is about to be turned up.


cdef struct View:
    Spot spot
    Cards unseen
    uint32_t blind          # The slots whose cards are unseen.
    uint8_t draw
    uint8_t worry_back
    uint8_t any_on_space
    uint8_t whole_runs
    uint8_t down[COLUMNS]   # Face-down cards, with one that is about to be turned up.
    Card talon[MAX_TALON]   # By slot.
    uint8_t place[64]       # By card: the column of a base that is no foot, or a talon card's slot.


cdef struct Offers:  # The steps that can be taken. The masks count the talon's remaining cards from 0.
    Cards to_home
    Cards to_table
    uint32_t this_pass
    uint32_t reach
    int look         # The card that LOOK stops at, or -1.


cdef inline Cards lowest(Cards cards) noexcept nogil:
    return cards & (~cards + 1)


cdef inline int place_among(Cards cards, Card card) noexcept nogil:
    return popcount(cards & (only(card) - 1))


cdef inline Cards open_pairs(const Spot* spot) noexcept nogil:
    # Both cards of each pair of twins of which one is bare.
    return uncoverable(placeable(spot.table, spot.bases, 0))


cdef inline Cards loose_cards(const Spot* spot) noexcept nogil:
    return spot.table & ~spot.bases


cdef inline int depth_under(const View* view, const Spot* spot, Card base) noexcept nogil:
    return 0 if only(base) & spot.feet else view.down[view.place[base]]


cdef inline Card first_parent(Card card) noexcept nogil:
    return (card + 17) & 63


cdef inline Cards bare_cards(const Spot* spot) noexcept nogil:
    # With whole runs: the columns' top cards.
    cdef Cards loose = loose_cards(spot)
    return spot.table & ~(recoloured(loose & ~spot.crossed | twins(loose & spot.crossed)) << 1)


cdef inline Cards parented(const View* view, const Spot* spot) noexcept nogil:
    # The cards for which a parent is bare.
    return children_of(bare_cards(spot)) if view.whole_runs else placeable(spot.table, spot.bases, 0)


cdef inline Card chosen_parent(const Spot* spot, Card card) noexcept nogil:
    # With whole runs: of two bare parents, cover the one that is further from going home.
    cdef Card parent = first_parent(card)
    cdef Cards bare = bare_cards(spot) & parents_of(only(card))
    if bare & (bare - 1):
        if <uint16_t>(spot.home >> (parent & 48)) > <uint16_t>(spot.home >> (twin_of(parent) & 48)):
            return twin_of(parent)
        return parent
    return lowest_bit(bare)


cdef inline int hop_for(const View* view, const Spot* spot, int step) noexcept nogil:
    # The step for line/hops.pyx, which must be told the parent where that matters.
    if view.whole_runs and step < HOMEWARD and only(step) & parented(view, spot):
        return step + 64 * (ON_CARD + chosen_parent(spot, step))
    return step


cdef inline Cards home_tops(Cards home) noexcept nogil:
    return home & ~(home >> 1)


cdef inline int first_away(const Spot* spot, int ace) noexcept nogil:
    # The lowest card of this ace's suit that is not home.
    return ace + lowest_bit(~spot.home >> ace)


cdef inline Cards talon_cards(const View* view, const Spot* spot) noexcept nogil:
    return ALL_CARDS & ~(spot.home | spot.table | view.unseen)


cdef inline int index_of(const Spot* spot, int slot) noexcept nogil:
    return popcount(spot.slots & ((1u << slot) - 1))


cdef inline uint32_t every(int draw) noexcept nogil:
    # Bits 0, draw, 2 * draw and so on, up to 24.
    if draw <= 3:
        return 0x1FFFFFF if draw == 1 else 0x1555555 if draw == 2 else 0x1249249
    return 0x1111111 if draw == 4 else 0x108421 if draw == 5 else 0x1041041 if draw == 6 else 0x204081


cdef inline uint32_t packet_tops(int size, int offset, int draw) noexcept nogil:
    # The waste's top, every `draw`th card after it, and the last.
    return (every(draw) << offset | 1u << size) >> 1 & ((1u << size) - 1)


cdef inline uint32_t blind_cards(const View* view, const Spot* spot) noexcept nogil:
    cdef uint32_t slots = view.blind, found = 0
    while slots:
        found |= 1u << index_of(spot, lowest_bit(slots))
        slots &= slots - 1
    return found


cdef inline void find_reach(const View* view, const Spot* spot, Offers* offers) noexcept nogil:
    cdef int size = popcount(spot.slots)
    cdef uint32_t now = packet_tops(size, spot.offset, view.draw)
    cdef uint32_t later = packet_tops(size, 0, view.draw) if spot.redeals else 0
    cdef uint32_t blind = blind_cards(view, spot)
    offers.look = -1
    if now & blind:
        offers.look = lowest_bit(now & blind)
        now &= (2u << offers.look) - 1
        later = 0
    elif later & blind:
        offers.look = lowest_bit(later & blind)
        later &= (1u << offers.look) - 1
    offers.this_pass = now
    offers.reach = now | later


cdef inline Cards in_reach(const View* view, const Spot* spot, uint32_t reach, Cards cards) noexcept nogil:
    # Those of these talon cards that turning can bring to the top of the waste.
    cdef Cards reached = 0
    while cards:
        reached |= <Cards>(reach >> index_of(spot, view.place[lowest_bit(cards)]) & 1) << lowest_bit(cards)
        cards &= cards - 1
    return reached


cdef inline void find_offers(const View* view, const Spot* spot, Offers* offers) noexcept nogil:
    cdef Cards fitting = parented(view, spot) | (KINGS if spot.empty else 0)
    cdef Cards to_space = ALL_CARDS & ~spot.feet if spot.empty and view.any_on_space else 0
    cdef Cards open_cards = bare_cards(spot) if view.whole_runs else spot.table & uncoverable(fitting)
    cdef Cards wanted = next_home(spot.home)
    find_reach(view, spot, offers)
    cdef Cards useful = (wanted | fitting | to_space) & talon_cards(view, spot)
    cdef Cards reached = in_reach(view, spot, offers.reach, useful)
    offers.to_home = wanted & (reached | open_cards)
    offers.to_table = (fitting | to_space) & (reached | spot.bases)
    if view.worry_back:
        offers.to_table |= fitting & home_tops(spot.home) & ~ACES_AND_TWOS


cdef inline void rewind(const View* view, Spot* spot) noexcept nogil:
    # With unlimited redeals, a waste of whole packets offers just what an empty one does.
    if spot.redeals == UNLIMITED and spot.turning != IN_WASTE:
        if every(view.draw) >> spot.offset & 1 or spot.offset == popcount(spot.slots):
            spot.offset = 0


cdef inline void take_step(const View* view, Spot* spot, const Offers* offers, int step) noexcept nogil:
    if step == LOOK:
        if spot.redeals > 0 and not offers.this_pass >> offers.look & 1:
            spot.redeals -= 1
        spot.offset = offers.look + 1
        spot.turning = IN_WASTE
        return
    cdef Card card = step & 63
    cdef int place = view.place[card]
    cdef Cards moved = only(card)
    cdef bint is_king = rank_of(card) == KING, is_foot = False
    if not (step & HOMEWARD or is_king) and (view.any_on_space or view.whole_runs):
        is_foot = not moved & parented(view, spot)
        if view.whole_runs and not is_foot and chosen_parent(spot, card) != first_parent(card):
            spot.crossed |= moved
    if moved & spot.feet:
        spot.bases ^= moved
        spot.feet ^= moved
        spot.empty += 1
    elif moved & spot.bases:
        spot.bases ^= moved
        spot.turning = place
    elif moved & spot.table:
        spot.empty += is_king
    elif not moved & spot.home:
        spot.offset = index_of(spot, place)
        if spot.redeals > 0 and not offers.this_pass >> spot.offset & 1:
            spot.redeals -= 1
        spot.slots ^= 1u << place
        if view.blind & ((1u << place) - 1) > (spot.slots & ~view.blind) & ((1u << place) - 1):
            spot.turning = IN_WASTE  # The card under it is unseen.
        rewind(view, spot)
    if step & HOMEWARD:
        spot.home |= moved
        spot.table &= ~moved
        spot.crossed &= ~moved
    else:
        spot.home &= ~moved
        spot.table |= moved
        spot.empty -= is_king or is_foot
        if is_foot:
            spot.bases |= moved
            spot.feet |= moved


cdef inline uint32_t turning_slots(const View* view) noexcept nogil:
    # The unseen cards of the waste's top packet.
    cdef uint32_t slots = view.blind, found = 0
    while slots:
        if 0 < view.spot.offset - index_of(&view.spot, lowest_bit(slots)) <= view.draw:
            found |= <uint32_t>lowest(slots)
        slots &= slots - 1
    return found


cdef inline void show_slot(View* view, int slot, Card card) noexcept nogil:
    view.talon[slot] = card
    view.place[card] = slot
    view.blind &= ~(1u << slot)
    view.unseen &= ~only(card)


cdef inline void show_base(View* view, int column, Card card) noexcept nogil:
    view.place[card] = column
    view.unseen &= ~only(card)
    view.spot.table |= only(card)
    if view.down[column] or rank_of(card) != KING:
        view.spot.bases |= only(card)
        view.spot.feet |= 0 if view.down[column] else only(card)


cdef inline int turn_up(View* view, const Card* cards) noexcept nogil:
    # Show what the last step uncovered, as the first of these cards. Returns how many it used.
    cdef int used = 0
    cdef uint32_t slots
    if view.spot.turning == IN_WASTE:
        slots = turning_slots(view)
        while slots:
            show_slot(view, lowest_bit(slots), cards[used])
            used += 1
            slots &= slots - 1
    elif view.spot.turning != NOTHING:
        view.down[view.spot.turning] -= 1
        show_base(view, view.spot.turning, cards[0])
        used = 1
    view.spot.turning = NOTHING
    rewind(view, &view.spot)
    return used


cdef inline bint is_cleared(const View* view, const Spot* spot) noexcept nogil:
    # With no talon and no card face down, the lowest card is always bare, so the game is as good as won.
    return not (spot.slots or view.unseen)


cdef inline Card talon_card(const Layout* layout, int slot) noexcept nogil:
    if slot < layout.waste.size:
        return layout.waste.cards[slot]
    return layout.stock.cards[slot - layout.waste.size]


cdef inline void read_rules(View* view, const Layout* layout) noexcept nogil:
    view.draw, view.spot.redeals = layout.draw, layout.redeals_left
    view.any_on_space, view.whole_runs = layout.any_on_space, layout.runs != ANY_RUN
    view.worry_back = layout.worry_back and not view.whole_runs


cdef inline void read_view(View* view, const Layout* layout) noexcept nogil:
    # Fill a zeroed view. Face-down cards are not read. An unseen card lying face up is about to be shown.
    cdef Spot* spot = &view.spot
    cdef const Pile* pile
    cdef int i, row, down
    read_rules(view, layout)
    view.unseen, spot.home, spot.turning = ALL_CARDS & ~layout.home, layout.home, NOTHING
    spot.offset = layout.waste.size
    for i in range(COLUMNS):
        pile = &layout.piles[i]
        down = layout.face_down[i]
        view.down[i] = down
        if not pile.size:
            spot.empty += 1
        elif pile.cards[down] == UNSEEN:
            view.down[i] += 1
            spot.turning = i
        else:
            show_base(view, i, pile.cards[down])
            for row in range(down + 1, pile.size):
                spot.table |= only(pile.cards[row] & 63)
                if view.whole_runs and pile.cards[row - 1] != first_parent(pile.cards[row]):
                    spot.crossed |= only(pile.cards[row] & 63)
    view.unseen &= ~spot.table
    for i in range(layout.waste.size + layout.stock.size):
        spot.slots |= 1u << i
        if talon_card(layout, i) != UNSEEN:
            show_slot(view, i, talon_card(layout, i))
        else:
            view.blind |= 1u << i
            if i + 1 == spot.offset:
                spot.turning = IN_WASTE
    rewind(view, spot)


cdef inline void settle(Spot* spot) noexcept nogil:
    # Send home every loose card that can go. With worry-back this gives nothing up.
    cdef Cards card
    while True:
        card = lowest(next_home(spot.home) & loose_cards(spot) & open_pairs(spot))
        if not card:
            return
        spot.home |= card
        spot.table ^= card
        spot.empty += card & KINGS != 0


cdef inline int list_cards(Cards cards, Card* into) noexcept nogil:
    cdef int count = 0
    while cards:
        into[count] = lowest_bit(cards)
        count += 1
        cards &= cards - 1
    return count


cdef inline void shuffle(Card* cards, int count, uint64_t* rng) noexcept nogil:
    cdef int last, pick
    for last in range(count - 1, 0, -1):
        pick = random_below(rng, last + 1)
        cards[last], cards[pick] = cards[pick], cards[last]
