# Klondike with real piles: every card's place is known, but for the order of the columns.
#
#     (QS) (4H) 9C 8D 7S        seated: the face-down cards and the base, the lowest face-up card
#      `--seated--' `loose'     loose:  the other face-up cards
#
# Seated cards are the root's, so a count per column names them. The root's waste and stock are one
# list of slots, of which a mask is left, the first `offset` in the waste. A loose card is a `floor`,
# with nothing under it, or lies on one of its two parents: the one in the next lane or, if it is
# `crossed`, that card's twin. Twins lie on different parents, so one bit serves the pair. The floors
# are the loose kings. Hence the key is unambiguous:
#
#     word 0:  redeals left (5) | foundation heights + 1 (4 x 4) | seated counts (6 x 3 + 1) | slots (24)
#     word 1:  the caller's (11) | offset (5) | either (24) | crossed (24)
#
# A card that is laid when both its parents are bare could have gone on `either`. Nothing depends on
# which until one of the parents must be bare, so one state stands for both, and the choice is made then.
#
# If a space takes any card, the key must list the floors, and `either` is not used, to make room. Its
# bits and those of the counts then hold 6 bits for each column: its seated count, or a floor.
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from solver._native.core.bits cimport bit, lowest_bit, popcount
from solver._native.core.position cimport COLUMNS, MAX_TALON, Layout, Runs
from solver._native.core.types cimport (
    ACES, ALL_CARDS, KINGS, Card, Cards, lane_of, only, rank_of, recoloured, twin_of, twins
)
from solver._native.klondike.state.tableau cimport children_of

cdef enum:
    TABLEAUX = 40320  # 2 * 3 * ... * 8 ways to have cards seated.
    ON_SPACE = 64     # In place of a parent: an empty column.
    ON_HOME = 65      # In place of a parent: the foundation.
    FIRST_FLOOR = 8   # A column's code for the lowest floor, above every count.
    ALL_PAIRS = 0xFFFFFF
    EITHER_SHIFT = 24
    OFFSET_SHIFT = 48


cdef struct Setup:
    # What play from the root never changes.
    Card columns[COLUMNS][8]    # The seated cards, bottom first.
    Cards lowest[COLUMNS][8]    # The first n of them.
    uint8_t column_of[64]
    int weight[COLUMNS]         # What one seated card adds to the tableau's number.
    uint32_t narrow             # The bits of `seated` up to the count that needs only one: see `pack`.
    Cards bottoms               # The cards with nothing under them.
    Card talon[MAX_TALON]
    Cards talon_cards
    Cards under[64]             # By seated card: the one beneath it, as a set.
    Cards buried                # The seated cards that lie over a lower card of their suit.
    uint32_t lower_before[MAX_TALON]  # By slot: the earlier slots with a lower card of its suit.
    uint8_t draws[MAX_TALON + 1]      # The draws that turn so many cards.
    Cards starters              # The cards that a space takes,
    Cards sinkers               # and those that become floors when they turn up at the bottom of a column.
    int draw
    bint limited
    bint worry_back
    bint any_on_space
    bint merges_twins           # Whether `either` is used.
    Runs runs
    int recycle_length          # The moves that a recycle counts as: 1, or 0 if they are free.


cdef struct Klondike:
    Cards home
    Cards up        # Face up in a column.
    Cards bases
    Cards floors
    Cards crossed   # These two have both cards of a pair or neither, and never the same pair.
    Cards either
    uint32_t seated
    uint32_t slots
    uint16_t tableau  # Below TABLEAUX.
    uint8_t offset
    uint8_t redeals  # At most one for each card of the talon, as no card needs more.
    # These three describe the step from the state that is being expanded.
    uint8_t length    # Its moves,
    uint8_t traced    # those of them that moved a card,
    uint8_t recycled  # and whether one was a recycle.


cdef void open_deal(Setup* deal, Klondike* root, const Layout* layout) noexcept nogil
# From now on give each position one key, and each key one position, but for the order of the columns.
cdef void make_exact(Setup* deal, Klondike* root) noexcept nogil


cdef inline int seated_in(uint32_t seated, int column) noexcept nogil:
    return seated >> 3 * column & 7


cdef inline Cards pairs(Cards cards) noexcept nogil:
    return cards | twins(cards)


cdef inline Card first_parent(Card card) noexcept nogil:
    return (card + 17) & 63


cdef inline Cards loose(const Klondike* s) noexcept nogil:
    return s.up & ~s.bases


cdef inline Cards lying(const Klondike* s) noexcept nogil:
    # The loose cards that lie on a parent.
    return loose(s) & ~s.floors


cdef inline Cards under_of(const Klondike* s, Cards cards) noexcept nogil:
    # The parents on which these cards lie.
    return recoloured((cards & ~s.crossed | twins(cards & s.crossed)) << 1)


cdef inline Cards bare(const Klondike* s) noexcept nogil:
    # The top cards of the columns.
    return s.up & ~under_of(s, lying(s))


cdef inline Card parent_under(const Klondike* s, Card card) noexcept nogil:
    # For a card that lies on one.
    return twin_of(first_parent(card)) if s.crossed & only(card) else first_parent(card)


cdef inline Card child_place(const Klondike* s, Card parent) noexcept nogil:
    # The card that lies on `parent`, if any does.
    cdef Card child = (parent - 17) & 63
    return twin_of(child) if s.crossed & only(child) else child


cdef inline int spaces(const Klondike* s) noexcept nogil:
    return COLUMNS - popcount(s.bases | s.floors)


cdef inline bint may_recycle(const Setup* deal, const Klondike* s) noexcept nogil:
    return s.redeals or not deal.limited


cdef inline void turn_up(const Setup* deal, Klondike* s, int column) noexcept nogil:
    cdef int count = seated_in(s.seated, column)
    if not count:
        return
    cdef Cards card = only(deal.columns[column][count - 1])
    s.up |= card
    if count == 1 and card & deal.sinkers:
        s.floors |= card
        s.seated -= 1 << 3 * column
        s.tableau -= deal.weight[column]
    else:
        s.bases |= card


cdef inline void lift(const Setup* deal, Klondike* s, Card card) noexcept nogil:
    # Pick a card up from its column or foundation. What lies on it stays on it.
    cdef int column
    s.home &= ~only(card)
    s.up &= ~only(card)
    s.floors &= ~only(card)
    if s.bases & only(card):
        column = deal.column_of[card]
        s.bases ^= only(card)
        s.seated -= 1 << 3 * column
        s.tableau -= deal.weight[column]
        turn_up(deal, s, column)
    elif not lying(s) & only(twin_of(card)):
        s.crossed &= ~pairs(only(card))
        s.either &= ~pairs(only(card))


cdef inline void lay(Klondike* s, Card card, int parent) noexcept nogil:
    # Put a card that was picked up on a bare parent, or ON_SPACE, or ON_HOME.
    s.length += 1
    if parent == ON_HOME:
        s.home |= only(card)
        s.either &= ~children_of(only(card))
        return
    s.up |= only(card)
    if parent == ON_SPACE:
        s.floors |= only(card)
    elif parent == twin_of(first_parent(card)):
        s.crossed |= pairs(only(card))


cdef inline uint64_t _column_codes(const Klondike* s) noexcept nogil:
    cdef Cards floors = s.floors & ~KINGS
    cdef uint64_t code, codes = 0
    cdef int column
    for column in range(COLUMNS):
        code = seated_in(s.seated, column)
        if floors and not code:
            code = FIRST_FLOOR + 4 * rank_of(lowest_bit(floors)) + lane_of(lowest_bit(floors))
            floors &= floors - 1
        codes |= code << 6 * column
    return codes


cdef inline void _read_column_codes(Klondike* s, uint64_t codes) noexcept nogil:
    cdef int code, column
    s.seated = 0
    for column in range(COLUMNS):
        code = codes >> 6 * column & 63
        if code < FIRST_FLOOR:
            s.seated |= code << 3 * column
        else:
            s.floors |= only(16 * (code % 4) + (code - FIRST_FLOOR) // 4)


cdef inline uint64_t _pair_bits(Cards cards) noexcept nogil:
    # A bit for each pair of twins but the kings.
    return cards & 0xFFF | cards >> 4 & 0xFFF000


cdef inline Cards _pairs_in(uint64_t bits) noexcept nogil:
    return pairs(bits & 0xFFF | (bits & 0xFFF000) << 4)


cdef inline void pack(const Setup* deal, const Klondike* s, uint64_t* key) noexcept nogil:
    cdef Cards heights = s.home + ACES
    cdef uint64_t either = _pair_bits(s.either)
    # Some column has no card face down, so the upper two bits of its count are 0, and are left out.
    cdef uint64_t seats = (s.seated & ~deal.narrow) >> 2 | s.seated & deal.narrow
    cdef int lane
    if deal.any_on_space:
        seats = _column_codes(s)
        either, seats = seats & ALL_PAIRS, seats >> 24
    key[0] = s.slots | seats << 24 | <uint64_t>s.redeals << 59
    for lane in range(4):
        key[0] |= <uint64_t>(lowest_bit(heights >> 16 * lane) + 1) << (43 + 4 * lane)
    key[1] = _pair_bits(s.crossed) | either << EITHER_SHIFT | <uint64_t>s.offset << OFFSET_SHIFT


cdef inline uint32_t slots_in(const uint64_t* key) noexcept nogil:
    return key[0] & 0xFFFFFF


cdef inline int offset_in(const uint64_t* key) noexcept nogil:
    return key[1] >> OFFSET_SHIFT & 31


cdef inline void unpack_counts(const Setup* deal, const uint64_t* key, Klondike* s) noexcept nogil:
    # The part of `unpack` that reads the talon, the seated counts, `either`, and the floors but kings.
    cdef uint64_t either = key[1] >> EITHER_SHIFT & ALL_PAIRS, seats = key[0] >> 24 & 0x7FFFF
    s.slots, s.offset, s.redeals = slots_in(key), offset_in(key), key[0] >> 59
    s.either = s.floors = 0
    if deal.any_on_space:
        _read_column_codes(s, seats << 24 | either)
    else:
        s.either = _pairs_in(either)
        s.seated = (seats & ~deal.narrow) << 2 | seats & deal.narrow


cdef inline void unpack(const Setup* deal, const uint64_t* key, Klondike* s) noexcept nogil:
    unpack_counts(deal, key, s)
    cdef Cards unseen = 0
    cdef uint32_t slots = s.slots
    cdef int lane, column, count
    s.home = s.bases = s.tableau = s.length = s.traced = s.recycled = 0
    s.crossed = _pairs_in(key[1])
    for lane in range(4):
        s.home |= (bit((key[0] >> (43 + 4 * lane) & 15) - 1) - 1) << 16 * lane
    for column in range(COLUMNS):
        count = seated_in(s.seated, column)
        s.tableau += count * deal.weight[column]
        if count:
            s.bases |= only(deal.columns[column][count - 1])
            unseen |= deal.lowest[column][count - 1]
    while slots:
        unseen |= only(deal.talon[lowest_bit(slots)])
        slots &= slots - 1
    s.up = ALL_CARDS & ~s.home & ~unseen
    s.floors |= loose(s) & KINGS
