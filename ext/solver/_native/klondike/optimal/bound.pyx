"""Bounds for Klondike: the fewest moves that a win can take, and the most cards that can get home.

The bound on moves is an admissible heuristic: it never exceeds the length of a win. It adds counts of four
kinds of move. No move is of two kinds, so the sum is a bound.

1. Moves home: one for each card that is not there.

2. Moves of seated cards onto columns. (A card is seated while it is face down, or is the base of its
   column's face-up run.) Every seated card must leave its seat by a move of its own. That can be its move
   home only if no lower card of its suit is still seated: a 9H that lies on the face-down 4H must first go
   onto a black 10. A relaxation has just these moves. In it the talon's cards are free, and a base may leave
   if the ladder's `may_move` allows it, as it does whenever the real game does. Its state is the tableau
   alone, the number of cards seated in each column, so the *ways* through it are found once for each
   tableau and stored, as in a pattern database. It sees cards that block each other within a column and
   across columns, and tableaux with no way through.

3. Moves of parents onto columns, if only kings may fill a space. As a base leaves, each card that has left
   its seat and cannot be home needs a parent. Each such parent but a base needs one in turn. A way *calls*
   those that the tableau cannot supply: if both black 10s were dealt to the stock, moving the 9H calls one.
   A called card that is not in a column now must go to one. That takes one move from the waste, or two from
   home, there and back. The bound is the least over the ways.

4. Draws and recycles. The rest of the stock must be drawn. For each later pass, passes.pxd names cards
   that every line must keep for it, and they cost a recycle and their draws. It also names the late cards,
   which must go to a column or be kept for one pass more. A move to a column costs no less than a share of
   a draw, so they are counted as kept, except where no recycle is certain: there the cheaper is counted. A
   late card that may be a called one is not counted, as kind 3 has paid for its move.

   What every line from a state must keep, every line from its child must keep too. So a child can use its
   parent's passes: without the card that its step played, and without the first pass if the step recycled.

The bound on cards plays the relaxation of 2 to the end. A card can be home only when it and every lower card
of its suit have left their seats.
"""
from libc.stdint cimport uint8_t

from solver._native.core.bits cimport lowest_bit, popcount
from solver._native.core.game cimport NO_WIN
from solver._native.klondike.state.piles cimport lift, pairs, seated_in
from solver._native.core.position cimport COLUMNS
from solver._native.klondike.state.tableau cimport Fit, may_move
from solver._native.core.types cimport ALL_CARDS, KINGS, Card, lower_in_suit, next_home, only, prefix, twins

cdef extern from *:
    const Cards FIRSTS "0x00000000FFFFFFFFULL"  # Of each pair of twins.
    const Cards REDS "0xFFFF0000FFFF0000ULL"
    const Cards IMPOSSIBLE "(~0ULL)"


cdef inline Cards _seated_cards(const Setup* deal, const Klondike* s) noexcept nogil:
    cdef Cards cards = 0
    cdef int column
    for column in range(COLUMNS):
        cards |= deal.lowest[column][seated_in(s.seated, column)]
    return cards


cdef inline Cards _may_leave(const Setup* deal, const Klondike* s, Cards seated) noexcept nogil:
    # The bases that the ladder's lowest rung lets go: those for which some foundation heights would do.
    cdef Cards out = ALL_CARDS & ~deal.talon_cards & (s.bases | ~seated), rest = s.bases, able = 0
    cdef int room = COLUMNS - popcount(s.bases)
    cdef Fit fit
    while rest:
        if may_move(deal.any_on_space, out, s.bases, deal.talon_cards, 0, room, lowest_bit(rest), &fit):
            able |= rest & -rest
        rest &= rest - 1
    return able


cdef inline Cards _tally(Cards cards) noexcept nogil:
    # For each pair of twins, the first's bit if there is one of them, and the second's too if both.
    return pairs(cards) & FIRSTS | cards & twins(cards) & ~FIRSTS


cdef inline Cards _less(Cards tally, Cards other) noexcept nogil:
    return (tally & ~other | (tally & ~other) >> 32) & FIRSTS | tally & ~(other << 32) & ~FIRSTS


cdef inline Cards _over(Cards tally) noexcept nogil:
    # The parents that these cards need.
    return (tally << 17 & REDS | tally >> 15 & ~REDS) & ALL_CARDS


cdef inline Cards _calls(
    const Setup* deal, Cards free, Cards bases, Cards may_be_home, int room
) noexcept nogil:
    # The talon's cards that must be parents, if the `free` ones can be. IMPOSSIBLE if there are too few.
    cdef Cards before = 0, loose = _tally(free & ~deal.talon_cards & ~prefix(may_be_home))
    while loose != before:
        before = loose
        loose |= _less(_over(loose), _tally(bases))
    if loose & ~_tally(free) or popcount(loose & KINGS) > room:
        return IMPOSSIBLE
    return _less(loose, _tally(free & ~deal.talon_cards))


cdef inline int _excess(Cards calls, int moves, Cards other_calls, int other_moves) noexcept nogil:
    # The most by which one way could cost more than another.
    return moves - other_moves + 2 * popcount(calls & ~other_calls)


cdef void _add_way(Ways* ways, Cards calls, int moves) noexcept nogil:
    cdef int i, kept = 0, nearest = 0, least = NO_WIN, apart
    for i in range(ways.count):
        if _excess(ways.calls[i], ways.moves[i], calls, moves) <= 0:
            return
    for i in range(ways.count):
        if _excess(calls, moves, ways.calls[i], ways.moves[i]) > 0:
            ways.calls[kept], ways.moves[kept] = ways.calls[i], ways.moves[i]
            kept += 1
    ways.count = kept
    if kept < MAX_WAYS:
        ways.calls[kept], ways.moves[kept] = calls, moves
        ways.count += 1
        return
    # With no room, it and the most similar give way to one that is as good as both.
    for i in range(kept):
        apart = popcount(calls ^ ways.calls[i]) + abs(moves - ways.moves[i])
        if apart < least:
            nearest, least = i, apart
    _add_way(ways, calls & ways.calls[nearest], min(moves, ways.moves[nearest]))


cdef inline const Ways* _ways(Bounds* bounds, const Setup* deal, const Klondike* s) noexcept nogil:
    if not bounds.ways[s.tableau].count:
        _find_ways(bounds, deal, s)
    return &bounds.ways[s.tableau]


cdef void _find_ways(Bounds* bounds, const Setup* deal, const Klondike* s) noexcept nogil:
    cdef Ways* ways = &bounds.ways[s.tableau]
    cdef const Ways* later
    cdef Cards seated = _seated_cards(deal, s), free = ALL_CARDS & ~seated
    cdef Cards direct = next_home(prefix(free)), able = 0, home, others
    cdef Cards calls[2]
    cdef int i, moves, room = COLUMNS - popcount(s.bases)
    cdef Klondike after
    cdef Card card
    if seated & bounds.goal:
        able = _may_leave(deal, s, seated)
    else:
        _add_way(ways, 0, 0)
    while able:
        card = lowest_bit(able)
        able ^= only(card)
        others, home = s.bases ^ only(card), lower_in_suit(card) | only(card)
        calls[0] = calls[1] = 0
        if not deal.any_on_space:
            calls[0] = _calls(deal, free & ~home, others, free | home, room)
            calls[1] = _calls(deal, free | only(card), others, free, room)
        if not direct & bounds.goal & only(card):
            calls[0] = IMPOSSIBLE
        after = s[0]
        lift(deal, &after, card)
        later = _ways(bounds, deal, &after)
        for moves in range(2):
            for i in range(later.count - 1 if calls[moves] != IMPOSSIBLE else 0):
                _add_way(ways, later.calls[i] | calls[moves], later.moves[i] + moves)
    ways.count += 1


cdef int most_cards(uint8_t* known, const Setup* deal, const Klondike* s) noexcept nogil:
    if known[s.tableau]:
        return known[s.tableau] - 1
    cdef Cards seated = _seated_cards(deal, s), able = _may_leave(deal, s, seated)
    cdef int most = popcount(prefix(ALL_CARDS & ~seated))
    cdef Klondike after
    cdef Card card
    while able and most < 52:
        card = lowest_bit(able)
        able ^= only(card)
        after = s[0]
        lift(deal, &after, card)
        most = max(most, most_cards(known, deal, &after))
    known[s.tableau] = most + 1
    return most


cdef inline int _uncalled(const Passes* passes, int index, Cards played, Cards calls) noexcept nogil:
    # The late cards of a pass, but for the one that a step has `played` and those that may be the `calls`.
    cdef Cards late = passes.late[index], excused = _tally(late) & calls
    cdef int count = passes.lates[index] - (late & played != 0)
    return max(count - popcount(excused), 0)


cdef inline int _later_passes(
    const Setup* deal, const Klondike* s, const Passes* passes, Cards calls
) noexcept nogil:
    # The moves of kind 4, but for the rest of this pass's draws.
    cdef int index, late, moves = 0
    if s.recycled > passes.recycles:
        return 0
    for index in range(s.recycled, passes.recycles):
        late = _uncalled(passes, index, s.home | s.up, calls)
        moves += deal.recycle_length + deal.draws[passes.kept[index] + late]
    late = _uncalled(passes, passes.recycles, s.home | s.up, calls)
    if deal.limited and s.redeals + s.recycled == passes.recycles:
        return moves + late
    return moves + min(late, deal.recycle_length + deal.draws[late])


cdef int fewest_moves(
    Bounds* bounds, const Setup* deal, const Klondike* s, const Passes* passes
) noexcept nogil:
    cdef Ways plain
    cdef const Ways* ways = &plain
    if bounds.ways:
        ways = _ways(bounds, deal, s)
    else:
        plain.count, plain.calls[0] = 2, 0
        plain.moves[0] = popcount(deal.buried & bounds.goal & (s.bases | ~(s.up | s.home)))
    cdef Cards up = _tally(deal.talon_cards & s.up), left = _tally(deal.talon_cards & ~s.home), calls
    cdef int i, moves, least = NO_WIN
    for i in range(ways.count - 1):
        calls = _tally(ways.calls[i] & left & ~up)
        moves = ways.moves[i] + popcount(calls)
        if ways.calls[i] & ~left:
            moves += 2 * popcount(ways.calls[i] & ~left)
        if passes and moves < least:
            moves += _later_passes(deal, s, passes, calls)
        least = min(least, moves)
    least += popcount(bounds.goal & ~s.home) + (deal.draws[popcount(s.slots) - s.offset] if passes else 0)
    return min(least, <int>NO_WIN)
