# What the outlook (outlook.pxd) comes to, card by card and world by world. features.pyx turns it into facts.
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from solver._native.core.bits cimport bit, lowest_bit, popcount
from solver._native.core.position cimport COLUMNS
from solver._native.core.types cimport KINGS, Card, Cards, next_home
from solver._native.klondike.fair.outlook cimport (
    BLANK, NO_NEWS, ONE_CARD_WORLDS, Outlook, Reckoning, Worlds, all_if, is_sure, look_ahead, may_go,
)
from solver._native.klondike.fair.view cimport (
    Spot, View, depth_under, first_away, list_cards, loose_cards, open_pairs, packet_tops, settle,
    talon_cards,
)
from solver._native.klondike.state.tableau cimport parents_of, placeable

cdef enum:  # Where a card is.
    UNSEEN_CARD, AT_HOME, LOOSE, BASE, IN_REACH, OUT_OF_REACH

cdef enum:  # A tally has a byte for each of these counts, in one world. Each is named by its lowest bit.
    DEEP_MOVED = 0    # Bases that leave face-down cards,
    UNCOVERED = 8     # and those cards.
    TALON_TAKEN = 16
    GONE_HOME = 24
    UNSEEN_FIT = 32   # Unseen cards that would have somewhere to go.


cdef struct Tally:
    uint64_t sure           # With no news,
    uint64_t more[NO_NEWS]  # and the change in each world of one card.


cdef struct Scene:  # A settled spot, and what several kinds of fact need to know of it.
    const View* view
    Spot spot
    Outlook outlook
    Cards talon
    Cards deep         # The bases on face-down cards.
    Cards fitting      # With somewhere to go now.
    Cards in_reach     # By turning the stock alone.
    Cards needed[2]    # A stuck base wants it as its parent; or wants it, directly or not.
    Tally relaxed
    Tally greedy
    int down
    uint8_t where[64]
    uint8_t wait[64]   # It has somewhere to go: 0 now, 1 in a greedy game, 2 in the relaxed one, 3 not yet.


cdef inline void _count(Tally* tally, Worlds worlds, uint64_t weight) noexcept nogil:
    cdef Worlds sure = all_if(worlds, NO_NEWS), others = (worlds ^ sure) & ONE_CARD_WORLDS
    tally.sure += weight & sure
    weight = (weight ^ sure) - sure  # Negative, where the other worlds lack it.
    while others:
        tally.more[lowest_bit(others)] += weight
        others &= others - 1


cdef inline int count_of(uint64_t counts, int field) noexcept nogil:
    return counts >> field & 255


cdef inline void _note_card(Scene* scene, int card, int where, Worlds greedy, Worlds relaxed) noexcept nogil:
    scene.where[card] = where
    scene.wait[card] = 0 if scene.fitting >> card & 1 else 1 if greedy >> NO_NEWS else 3 - is_sure(relaxed)


cdef inline void read_scene(Scene* scene, const View* view, Spot end) noexcept nogil:
    settle(&end)
    scene.view, scene.spot = view, end
    cdef const Spot* spot = &scene.spot
    cdef const Reckoning* relaxed = &scene.outlook.relaxed
    cdef const Reckoning* greedy = &scene.outlook.greedy
    cdef Card cards[52]
    cdef uint64_t weight
    cdef int i, card
    look_ahead(view, spot, &scene.outlook)
    cdef uint32_t tops = packet_tops(scene.outlook.size, spot.offset, view.draw)
    tops |= packet_tops(scene.outlook.size, 0, view.draw) if spot.redeals else 0
    scene.talon, scene.deep, scene.in_reach = talon_cards(view, spot), spot.bases & ~spot.feet, 0
    scene.fitting = placeable(spot.table, spot.bases, 0) | (KINGS if spot.empty else 0)
    scene.fitting |= next_home(spot.home) & (open_pairs(spot) | ~spot.table)
    cdef Cards stuck = scene.deep & ~scene.fitting
    scene.needed[0] = parents_of(stuck)
    scene.needed[1] = parents_of(stuck | parents_of(stuck) & scene.talon) | stuck >> 1 | stuck >> 2
    memset(scene.where, AT_HOME, sizeof(scene.where))
    memset(&scene.relaxed, 0, sizeof(Tally))
    memset(&scene.greedy, 0, sizeof(Tally))
    scene.wait[BLANK] = 3
    for i in range(scene.outlook.size):
        card = scene.outlook.talon[i]
        scene.in_reach |= <Cards>(tops >> i & 1) << card
        _note_card(scene, card, OUT_OF_REACH - (tops >> i & 1), may_go(greedy, card), may_go(relaxed, card))
        _count(&scene.relaxed, relaxed.moved[card], bit(TALON_TAKEN))
        _count(&scene.greedy, greedy.moved[card], bit(TALON_TAKEN))
    for i in range(list_cards(view.unseen, cards)):
        card = cards[i]
        _note_card(scene, card, UNSEEN_CARD, may_go(greedy, card), may_go(relaxed, card))
        _count(&scene.relaxed, may_go(relaxed, card), bit(UNSEEN_FIT))
    for i in range(list_cards(spot.bases, cards)):
        card = cards[i]
        _note_card(scene, card, BASE, greedy.moved[card], relaxed.moved[card])
        weight = depth_under(view, spot, card) << UNCOVERED | scene.deep >> card & 1
        _count(&scene.relaxed, relaxed.moved[card], weight)
        _count(&scene.greedy, greedy.moved[card], weight)
    for i in range(list_cards(loose_cards(spot), cards)):
        scene.where[cards[i]] = LOOSE
    scene.relaxed.sure += <uint64_t>popcount(spot.home) << GONE_HOME
    for i in range(0, 64, 16):
        card = first_away(spot, i)
        while relaxed.ready[card + 1] & ONE_CARD_WORLDS:
            card += 1
            _count(&scene.relaxed, relaxed.ready[card], bit(GONE_HOME))
    scene.down = 0
    for i in range(COLUMNS):
        scene.down += view.down[i]
    scene.down = min(scene.down, 21)
