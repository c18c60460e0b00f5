"""Plays the relaxed and the greedy game of outlook.pxd. They only inform the network, and prove nothing."""
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy, memset

from solver._native.core.bits cimport bit, lowest_bit, next_random, popcount, random_below
from solver._native.core.position cimport UNLIMITED
from solver._native.core.types cimport ACES, KING, KINGS, only, rank_of, twin_of
from solver._native.klondike.fair.view cimport (
    ACES_AND_TWOS, IN_WASTE, first_away, home_tops, list_cards, loose_cards, packet_tops,
)

cdef enum:
    ROUNDS = 6  # Of the relaxed game.
    PASSES = 6  # Through the talon, in the greedy game.

cdef Worlds ARRIVES[64]                 # By card: the random worlds of the relaxed game that have it.
cdef Worlds TAKEN[PASSES][MAX_TALON]    # The worlds of the greedy game that do not pass over this card.


cdef void _choose_worlds() noexcept:
    """Each card is in 11 random worlds, the later ones more often. One in four is passed over."""
    cdef uint64_t rng = 0
    cdef int i, world
    for i in range(64):
        while popcount(ARRIVES[i]) != 11:
            ARRIVES[i] = 0
            for world in range(32):
                ARRIVES[i] |= bit(FIRST_RANDOM + world) if <int>random_below(&rng, 48) <= world else 0
    for i in range(PASSES * MAX_TALON):
        TAKEN[i // MAX_TALON][i % MAX_TALON] = next_random(&rng)
        TAKEN[i // MAX_TALON][i % MAX_TALON] |= next_random(&rng) | bit(FIRST_RANDOM) - 1


_choose_worlds()


cdef struct Spaces:  # The worlds with at least one empty column (or parent), and with at least two.
    Worlds one
    Worlds two


cdef struct Board:      # For each card, the worlds in which it is:
    Worlds table[64]    # face up in a column,
    Worlds loose[64]    # on a parent, or a king at the bottom,
    Worlds waiting[64]  # or a base, or the card that has just come up.
    Cards feet          # The waiting cards that would leave a space.
    Spaces spaces


cdef inline void _open(Spaces* spaces, Worlds worlds) noexcept nogil:
    spaces.two |= spaces.one & worlds
    spaces.one |= worlds


cdef inline Worlds _bare(const Worlds* loose, int card, Worlds twin_out) noexcept nogil:
    """Neither child is on the card, or one is and can cross to its twin."""
    cdef Worlds one = loose[(card ^ 16) - 1 & 63], other = loose[(card ^ 48) - 1 & 63]
    return ~(one | other) | ~(one & other) & twin_out


cdef inline void _lay_chain(
    int card, int lowest, Spaces parents, const Board* start, const Worlds* loose, Worlds* out,
    Outlook* outlook,
) noexcept nogil:
    """From two kings down, in alternating colours: lay each pair of twins on the pair above."""
    cdef Reckoning* game = &outlook.relaxed
    cdef Worlds fits
    cdef int i, one, twin
    for _ in range(KING, lowest - 1, -1):
        for i in range(2):
            one, twin = card + 32 * i, card + 32 - 32 * i
            fits = game.fits[one] = parents.two | parents.one & (~loose[twin] | all_if(KINGS, card))
            outlook.roomy[one] = parents.two | fits & (game.ready[twin + 1] | start.loose[twin])
            out[one] |= fits & game.reached[one]
            game.moved[one] |= fits & out[one]
        parents = Spaces(out[card] | out[card + 32], out[card] & out[card + 32])
        card = (card ^ 16) - 1


cdef inline void _shift_packets(const uint8_t* shifts, Outlook* outlook) noexcept nogil:
    """A talon card comes into reach if the one over it is taken, or if enough are taken before it.

    At draw 3, taking the 3rd card brings up the 2nd, and in the next pass the 7th and the 10th.
    """
    cdef Reckoning* game = &outlook.relaxed
    cdef Worlds[4] enough = [EVERY_WORLD, 0, 0, 0]
    cdef Worlds taken = 0
    cdef int i, card
    for i in range(outlook.size):
        card = outlook.talon[i]
        game.reached[card] |= enough[shifts[i]]
        taken = game.reached[card] & (game.fits[card] | game.ready[card])
        enough[2] |= enough[1] & taken
        enough[1] |= taken
    taken = 0
    for i in range(outlook.size - 1, -1, -1):
        card = outlook.talon[i]
        game.reached[card] |= taken
        taken = game.moved[card] = game.reached[card] & (game.fits[card] | game.ready[card])


cdef void _relax(const View* view, const Spot* spot, const Board* start, Outlook* outlook) noexcept nogil:
    """Each round makes all the moves that the last one allowed. A card that is home is fetched as if it were
    in the talon, once the card above it has come back.
    """
    cdef Reckoning* game = &outlook.relaxed
    cdef Worlds table[64]
    cdef Worlds loose[64]
    cdef Worlds out[64]
    cdef Card feet[52]
    cdef Card cards[52]
    cdef uint8_t shifts[MAX_TALON]
    cdef Spaces spaces
    cdef Worlds going, progress, before = 0
    cdef uint32_t tops = packet_tops(outlook.size, spot.offset, view.draw)
    cdef int i, ace, card, place = 0, lowest = KING
    memcpy(table, start.table, sizeof(table))
    memcpy(loose, start.loose, sizeof(loose))
    for i in range(list_cards(view.unseen, cards)):
        table[cards[i]] |= ARRIVES[cards[i]]
        game.reached[cards[i]] = start.waiting[cards[i]] & ~start.table[cards[i]]
    memcpy(out, table, sizeof(out))
    for i in range(outlook.size):
        place = place + 1 if place + 1 < view.draw else 0
        shifts[i] = min(place, 2) if spot.redeals else 3
        game.reached[outlook.talon[i]] = all_if(tops, i) | (EVERY_WORLD if spot.redeals and not place else 0)
    for i in range(list_cards(home_tops(spot.home) & ~ACES_AND_TWOS, cards)):
        game.reached[cards[i]] = EVERY_WORLD
    for ace in range(0, 64, 16):
        lowest = min(lowest, first_away(spot, ace) - ace)
    cdef int foot_count = list_cards(start.feet, feet)
    cdef int buried = list_cards(spot.home & spot.home >> 1 & ~ACES_AND_TWOS, cards)
    for _ in range(ROUNDS):
        spaces = start.spaces
        for i in range(foot_count):
            _open(&spaces, game.moved[feet[i]] & start.waiting[feet[i]])
        game.space = spaces.one
        _lay_chain(KING, lowest, spaces, start, loose, out, outlook)
        _lay_chain(KING + 16, lowest, spaces, start, loose, out, outlook)
        for i in range(buried):
            game.reached[cards[i]] = out[cards[i] + 1]
        for ace in range(0, 64, 16):
            card, going = first_away(spot, ace), EVERY_WORLD
            while going and rank_of(card) <= KING:
                going &= game.reached[card] | table[card] & _bare(loose, card, out[twin_of(card)])
                game.moved[card] |= going
                loose[card] &= ~going
                card += 1
                game.ready[card] = going
        _shift_packets(shifts, outlook)
        progress = 0
        for i in range(64):
            progress += game.moved[i]
        if progress == before:
            return
        before = progress


cdef inline Worlds _fit(const Board* board, int card, Worlds rival) noexcept nogil:
    """There is a space for a king, or a parent that the card's twin has no claim to."""
    cdef Worlds one = board.table[(card ^ 16) + 1], other = board.table[(card ^ 48) + 1]
    return one & other | (one | other) & ~rival | board.spaces.one & all_if(KINGS, card)


cdef inline void _place(Board* board, int card, Worlds worlds) noexcept nogil:
    cdef Worlds filled = worlds & all_if(KINGS, card)
    board.table[card] |= worlds
    board.loose[card] |= worlds
    board.spaces = Spaces(board.spaces.one & ~filled | board.spaces.two & filled, board.spaces.two & ~filled)


cdef inline void _play_columns(
    const Spot* spot, const Card* movers, int count, Board* board, Reckoning* game
) noexcept nogil:
    cdef Worlds going, bottom, fits
    cdef int i, ace, card
    for ace in range(0, 64, 16):
        card = first_away(spot, ace)
        while game.ready[card] and rank_of(card) <= KING:
            going = game.ready[card] & (board.table[card] | board.waiting[card])
            going &= _bare(board.loose, card, board.table[twin_of(card)])
            bottom = board.waiting[card] & all_if(board.feet, card) | board.loose[card] & all_if(KINGS, card)
            _open(&board.spaces, going & bottom)
            game.moved[card] |= going
            board.table[card] &= ~going
            board.loose[card] &= ~going
            board.waiting[card] &= ~going
            card += 1
            game.ready[card] |= going
    for i in range(count):
        card = movers[i]
        fits = _fit(board, card, board.loose[twin_of(card)])
        going = board.waiting[card] & fits
        _place(board, card, going)
        _open(&board.spaces, going & all_if(board.feet, card))
        board.waiting[card] &= ~going
        game.fits[card] |= fits
        game.moved[card] |= going


cdef inline bint _turn_stock(
    int draw, int offset, const Worlds* willing, Worlds* present, Board* board, Outlook* outlook
) noexcept nogil:
    """One pass, which takes from the top of each packet while it can. Says whether it took any card."""
    cdef Reckoning* game = &outlook.greedy
    cdef Worlds seats[8]  # The worlds in which the next card is the first of its packet, the second...
    cdef Worlds top, carried, fits, going, took = 0
    cdef int i, under, seat, card
    memset(seats, 0, sizeof(seats))
    seats[draw - 1 if offset else 0] = EVERY_WORLD
    for i in range(max(offset - 1, 0), outlook.size):
        top = carried = present[i] & seats[draw - 1]
        for seat in range(draw):
            carried, seats[seat] = seats[seat] & present[i], seats[seat] & ~present[i] | carried
        if i == outlook.size - 1:
            top = EVERY_WORLD
        under = i
        while top and under >= 0:
            card = outlook.talon[under]
            game.reached[card] |= top & present[under]
            if not <uint32_t>outlook.relaxed.moved[card]:  # Then no world of this game can move it.
                break
            fits = _fit(board, card, board.loose[twin_of(card)] | board.waiting[twin_of(card)])
            going = top & present[under] & willing[under] & (fits | game.ready[card])
            game.fits[card] |= fits
            game.moved[card] |= going
            game.ready[card + 1] |= going & game.ready[card]
            _place(board, card, going & ~game.ready[card])
            present[under] &= ~going
            top &= ~present[under]
            took |= going
            under -= 1
    return took != 0


cdef void _play_greedily(const View* view, const Spot* spot, Board* board, Outlook* outlook) noexcept nogil:
    cdef Worlds present[MAX_TALON]
    cdef Card movers[52]
    cdef int i, count = 0, passes = min(2 * view.draw + 1, <int>PASSES)
    if spot.redeals != UNLIMITED:
        passes = min(passes, spot.redeals + 1)
    memset(present, 0xFF, sizeof(present))
    for i in range(list_cards(spot.bases | view.unseen, movers)):  # Those that the relaxed game can move.
        movers[count] = movers[i]
        count += <uint32_t>outlook.relaxed.fits[movers[i]] != 0
    _play_columns(spot, movers, count, board, &outlook.greedy)
    for i in range(passes):
        if _turn_stock(view.draw, 0 if i else spot.offset, TAKEN[i], present, board, outlook) or not i:
            _play_columns(spot, movers, count, board, &outlook.greedy)
        else:
            break
    outlook.greedy.space = board.spaces.one


cdef inline void _spread(Cards cards, Worlds* into) noexcept nogil:
    while cards:
        into[lowest_bit(cards)] = EVERY_WORLD
        cards &= cards - 1


cdef void look_ahead(const View* view, const Spot* spot, Outlook* outlook) noexcept nogil:
    cdef Board board
    cdef Card cards[52]
    cdef int i, card
    memset(outlook, 0, sizeof(Outlook))
    memset(&board, 0, sizeof(Board))
    outlook.turning = view.down[spot.turning] if spot.turning < IN_WASTE else 0
    outlook.size = list_cards(spot.slots, cards)
    for i in range(outlook.size):
        outlook.talon[i] = BLANK if view.blind >> cards[i] & 1 else view.talon[cards[i]]
    outlook.talon[outlook.size] = BLANK
    _spread(spot.table, board.table)
    _spread(loose_cards(spot), board.loose)
    _spread(spot.bases, board.waiting)
    _spread(spot.home << 1 | ACES, outlook.relaxed.ready)
    memcpy(outlook.greedy.ready, outlook.relaxed.ready, sizeof(outlook.greedy.ready))
    board.spaces = Spaces(EVERY_WORLD if spot.empty else 0, EVERY_WORLD if spot.empty > 1 else 0)
    board.feet = spot.feet | (view.unseen & ~KINGS if outlook.turning == 1 else 0)
    for i in range(list_cards(view.unseen, cards)):
        card = cards[i]
        board.table[card] = bit(i % NO_NEWS) if outlook.turning else 0
        if outlook.turning == 1 and only(card) & KINGS:
            board.loose[card] = board.table[card]
        else:
            board.waiting[card] = bit(i % NO_NEWS)
    _relax(view, spot, &board, outlook)
    _play_greedily(view, spot, &board, outlook)
