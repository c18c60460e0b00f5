"""From a Layout to a Deal and its Stages."""
from libc.string cimport memset

from solver._native.core.bits cimport bit
from solver._native.core.position cimport UNLIMITED, Pile
from solver._native.klondike.state.tableau cimport children_of
from solver._native.klondike.state.talon cimport turning_for
from solver._native.core.types cimport ALL_CARDS, KING, lower_in_suit, rank_of, twins


cdef inline int _seated(const Layout* layout, int column) noexcept nogil:
    return layout.face_down[column] + 1 if layout.piles[column].size else 0


cdef inline bint _may_start_column(const Layout* layout, Card card) noexcept nogil:
    return layout.any_on_space or rank_of(card) == KING


cdef inline Card _talon_card(const Layout* layout, int index) noexcept nogil:
    if index < layout.waste.size:
        return layout.waste.cards[index]
    return layout.stock.cards[index - layout.waste.size]


cdef void read_deal(Deal* deal, const Layout* root) noexcept nogil:
    cdef uint64_t step = bit(SEAT_SHIFT)
    cdef const Pile* pile
    cdef Seat* seat
    cdef int column, row, slot
    cdef Card card
    memset(deal, 0, sizeof(Deal))
    memset(deal.columns, 0xFF, sizeof(deal.columns))
    deal.turning = turning_for(root.draw, root.redeals_left == UNLIMITED)
    deal.any_on_space, deal.worry_back = root.any_on_space, root.worry_back
    for column in range(COLUMNS):
        pile = &root.piles[column]
        for row in range(_seated(root, column)):
            card = deal.columns[column][row] = pile.cards[row]
            deal.tableau_cards |= only(card)
            deal.place[card] = row
            seat = &deal.seats[card]
            if row or not _may_start_column(root, card):
                seat.step = step
            else:
                deal.rooted |= only(card)
            if row:
                seat.turned = only(pile.cards[row - 1])
                seat.under = seat.turned | deal.seats[pile.cards[row - 1]].under
                deal.on_own_parent |= only(card) & children_of(seat.under)
                if (seat.under | twins(seat.under)) & lower_in_suit(card):
                    deal.trapped |= only(card) & deal.on_own_parent
                seat.next_base = seat.turned if deal.seats[pile.cards[row - 1]].step else 0
        step *= _seated(root, column) + 1
    deal.talon_size = root.waste.size + root.stock.size
    for slot in range(deal.talon_size):
        card = deal.talon[slot] = _talon_card(root, slot)
        deal.seats[card].under = deal.talon_cards
        deal.talon_cards |= only(card)
        deal.place[card] = slot
        deal.seats[card].step = bit(SLOT_SHIFT + slot)


cdef Stage make_stage(
    const Deal* deal, const uint8_t* seated, uint32_t slots, int waste_size, int redeals_left
) noexcept nogil:
    cdef Stage stage
    cdef int column, row
    cdef Card card
    stage.key = bit(SEAT_SHIFT) | <uint64_t>slots << SLOT_SHIFT
    stage.out = ALL_CARDS
    stage.bases = stage.pins = 0
    stage.tracked = ALL_SLOTS
    for column in range(COLUMNS):
        for row in range(seated[column]):
            card = deal.columns[column][row]
            stage.key += deal.seats[card].step
            if row < seated[column] - 1:
                stage.out &= ~only(card)
            elif deal.seats[card].step:
                stage.bases |= only(card)
    stage.room = COLUMNS - popcount(stage.bases)
    stage.size = popcount(slots)
    while slots:
        stage.out &= ~only(deal.talon[lowest_bit(slots)])
        slots &= slots - 1
    stage.clock = make_clock(deal.turning, redeals_left, waste_size, stage.size)
    return stage


cdef bint read_stage(const Deal* deal, const Layout* layout, Stage* stage) noexcept nogil:
    cdef uint8_t seated[COLUMNS]
    cdef uint32_t slots = 0
    cdef int column, row, index
    cdef Card card
    if deal.turning != turning_for(layout.draw, layout.redeals_left == UNLIMITED):
        return False
    if deal.any_on_space != layout.any_on_space:
        return False
    for column in range(COLUMNS):
        seated[column] = _seated(layout, column)
        if seated[column] == 1 and _may_start_column(layout, layout.piles[column].cards[0]):
            seated[column] = 0
        for row in range(seated[column]):
            if layout.piles[column].cards[row] != deal.columns[column][row]:
                return False
    for index in range(layout.waste.size + layout.stock.size):
        card = _talon_card(layout, index)
        if not deal.talon_cards & only(card) or slots >> deal.place[card]:
            return False
        slots |= 1U << deal.place[card]
    stage[0] = make_stage(deal, seated, slots, layout.waste.size, layout.redeals_left)
    return True
