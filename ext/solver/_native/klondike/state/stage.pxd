# How far a Klondike deal has got, counting only the moves that cannot be undone: a base leaving its
# seat, and a card leaving the talon. A card is *seated* while it is face down or a base.
#
# The key is exact for one Deal. Bits 48-63 are the seated counts of the columns in mixed radix
# (at most 2 * 3 * ... * 8 = 40,320, plus one so that it is never zero), and bits 24-47 the talon's
# slots that are still full. Those fix which cards are out. Bits 0-23 are left for a table's notes.
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from solver._native.core.bits cimport highest_bit, lowest_bit, popcount
from solver._native.core.position cimport COLUMNS, MAX_TALON, Layout
from solver._native.klondike.state.talon cimport (
    END, PLENTY, Clock, Turning, clock_after, make_clock, offset_of, reach_later, reach_now, redeals_of,
)
from solver._native.core.types cimport Card, Cards, only

cdef enum:
    NO_CARD = -1
    SLOT_SHIFT = 24
    SEAT_SHIFT = 48
    ALL_SLOTS = 0xFFFFFF


cdef struct Seat:
    uint64_t step     # What its leaving takes off the key.
    Cards under       # The cards beneath it, in its column or in the talon.
    Cards turned      # The card that it uncovers, if any,
    Cards next_base   # and the same unless that is loose at the bottom.


cdef struct Deal:
    const Turning* turning
    bint any_on_space
    bint worry_back
    Cards wanted       # If there are any, the goal is to bring one of these into view.
    int score          # If not 0, the ladder's goal is to have so many cards home (see decide/scoring.pxd).
    Cards talon_cards
    Cards tableau_cards
    Cards rooted       # Bottom cards that count as loose, and so never move from a seat.
    Cards on_own_parent  # Seated cards above one of their parents,
    Cards trapped        # and those that are also above a lower card of their colour.
    Card talon[MAX_TALON]
    int talon_size
    Card columns[COLUMNS][COLUMNS]
    uint8_t place[64]  # A talon card's slot, or the number of cards under a seated one.
    Seat seats[64]


cdef struct Stage:
    uint64_t key
    Cards out
    Cards bases
    Cards pins        # For the ladder: what is known of the foundations (see decide/pins.pxd).
    uint32_t tracked  # The slots that make up the talon. The cards of the others are spares.
    uint8_t room      # Columns without a base.
    uint8_t size      # Cards in the talon.
    Clock clock


cdef void read_deal(Deal* deal, const Layout* root) noexcept nogil
# `seated` counts each column's face-down cards and base; a loose bottom card may be counted or not.
# Bit n of `slots` is set if card n of the root's talon (waste bottom first, then stock) is still there.
cdef Stage make_stage(
    const Deal* deal, const uint8_t* seated, uint32_t slots, int waste_size, int redeals_left
) noexcept nogil
# False if play cannot have led from the deal's root to this layout.
cdef bint read_stage(const Deal* deal, const Layout* layout, Stage* stage) noexcept nogil


cdef inline uint32_t slots_of(const Stage* stage) noexcept nogil:
    return stage.key >> SLOT_SHIFT & stage.tracked


cdef inline uint64_t seats_key(const Stage* stage) noexcept nogil:
    # The key without the spares.
    return stage.key & ~(<uint64_t>(ALL_SLOTS & ~stage.tracked) << SLOT_SHIFT)


cdef inline uint64_t talon_key(const Stage* stage) noexcept nogil:
    # The key of the tracked cards alone, with seats that no stage has.
    return seats_key(stage) | 0xFFFFULL << SEAT_SHIFT


cdef inline int number_of(const Deal* deal, const Stage* stage, int card) noexcept nogil:
    # A talon card's place among those left, from 1.
    return popcount(slots_of(stage) & ((2U << deal.place[card]) - 1))


cdef inline uint32_t within_reach(const Deal* deal, const Stage* stage) noexcept nogil:
    return reach_now(deal.turning, stage.clock, stage.size) | reach_later(deal.turning, stage.clock)


cdef inline uint32_t worth_reaching(const Deal* deal, const Stage* stage, uint32_t safe) noexcept nogil:
    # As within_reach, given the numbers of the safe cards. At draw 1 a safe card on top of the waste may as
    # well go home (see forced_card). So if the AS is the third card to come, no line need turn past it, nor
    # recycle before it is taken.
    cdef uint32_t now = reach_now(deal.turning, stage.clock, stage.size), reach = within_reach(deal, stage)
    if deal.turning.draw > 1 or not safe:
        return reach
    if safe & now:
        safe &= now
        return now & (safe ^ (safe - 1))
    return reach & (now | safe ^ (safe - 1))


cdef inline Cards cards_at(const Deal* deal, const Stage* stage, uint32_t numbers) noexcept nogil:
    cdef Cards cards = 0
    cdef uint32_t slots = slots_of(stage)
    while slots and numbers:
        numbers >>= 1
        cards |= <Cards>(numbers & 1) << deal.talon[lowest_bit(slots)]
        slots &= slots - 1
    return cards


cdef inline Cards reachable(const Deal* deal, const Stage* stage) noexcept nogil:
    # The talon cards that turning can bring to the top of the waste.
    return cards_at(deal, stage, within_reach(deal, stage))


cdef inline bint is_won(const Deal* deal, const Stage* stage, Cards spares) noexcept nogil:
    # With no base and no talon, every column is a run, so the lowest card is bare and can go home.
    #
    # No rule of the search depends on which goal it has. Each answers a line with another that brings
    # out the same cards, and keeps every other talon card as easy to reach.
    if deal.wanted:
        return (stage.out | spares | reachable(deal, stage)) & deal.wanted != 0
    return not stage.bases and not stage.size


cdef inline void unseat(const Deal* deal, Stage* stage, int card) noexcept nogil:
    cdef const Seat* seat = &deal.seats[card]
    stage.key -= seat.step
    stage.out |= seat.turned
    stage.bases ^= only(card) | seat.next_base
    stage.room += not seat.next_base


cdef inline void take(const Deal* deal, Stage* stage, int card, int number) noexcept nogil:
    stage.key -= deal.seats[card].step
    stage.out |= only(card)
    stage.clock = clock_after(deal.turning, stage.clock, number, stage.size)
    stage.size -= 1


cdef inline void advance(const Deal* deal, Stage* stage, int card) noexcept nogil:
    if stage.bases & only(card):
        unseat(deal, stage, card)
    else:
        take(deal, stage, card, number_of(deal, stage, card))


cdef inline void take_spares(const Deal* deal, Stage* stage, Cards cards) noexcept nogil:
    stage.out |= cards
    while cards:
        stage.key -= deal.seats[lowest_bit(cards)].step
        cards &= cards - 1


cdef inline void track(const Deal* deal, Stage* stage, uint32_t slots) noexcept nogil:
    # Shorten the talon to these slots, which are its first.
    stage.tracked = slots
    stage.size = popcount(slots_of(stage))
    stage.clock = make_clock(deal.turning, redeals_of(stage.clock), offset_of(stage.clock), stage.size)


cdef inline void forget(const Deal* deal, Stage* stage, uint32_t slots, Cards spares) noexcept nogil:
    # As `track`, and put back the spares that were taken.
    stage.key |= <uint64_t>(((1U << deal.talon_size) - 1) & ~slots) << SLOT_SHIFT
    stage.out &= ~spares
    track(deal, stage, slots)


cdef inline int forced_card(const Deal* deal, const Stage* stage, Cards safe, Cards talon) noexcept nogil:
    # A safe card that may go home now without losing a win, or NO_CARD.
    #
    # A base always may (see safe_cards). A talon card may if taking it costs no turning and leaves every
    # other card as easy to reach. That is so for the last card of a spent stock, and at draw 1 for a card
    # that is on top or, with plenty of redeals, anywhere. Taking any other would shift the packets. At draw
    # 3, the stock 5H 9C AS 4D 8S 2H 7C shows the AS, 2H and 7C. Without the AS, it shows the 4D and the 7C.
    cdef int card
    if safe & stage.bases:
        return lowest_bit(safe & stage.bases)
    safe &= talon
    if not safe:
        return NO_CARD
    if deal.turning.draw == 1 and redeals_of(stage.clock) == PLENTY:
        return lowest_bit(safe)
    if offset_of(stage.clock) == END:
        card = deal.talon[highest_bit(slots_of(stage))]
        return card if safe & only(card) else NO_CARD
    while deal.turning.draw == 1 and safe:
        card = lowest_bit(safe)
        if number_of(deal, stage, card) == offset_of(stage.clock):
            return card
        safe &= safe - 1
    return NO_CARD
