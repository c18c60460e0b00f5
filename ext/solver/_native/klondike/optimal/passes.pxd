# How many more passes through the stock a win needs, and which cards must wait for them.
#
# This is a delete relaxation, as in planning: an easier game in which a move opens new places and closes
# none. A card that has once been face up in a column serves as a parent for ever, for any number of
# children, and a card that has left its seat or the talon is home as soon as its suit's lower cards are.
# The talon is real: only the top of the waste can be played, and the stock is dealt in order.
#
# No move does harm in that game, so it has one best play: make every move that can be made, and only
# then draw. Compare this play with any real line, at the same draw of the same pass. By induction over
# the line's moves, each card that the line has moved, had in a column or sent home, the easier game has
# too. So its waste is part of the real waste, and whatever it has to keep for the next pass, the line
# keeps as well. Say that the waste is 2C 9H QD with the QD on top and the stock empty, and that neither
# black king nor the JD can be reached without the 2C. Then all three are kept, whatever else is played.
#
# Two facts about the real table are retained, because they too only get easier as play goes on.
# - A card that lies on a parent now is *held* until it could be home. A held 7H takes up one black 8, so
#   the 7D has a place only if both black 8s have been in a column, and until then that 8 cannot go home.
#   Under whole runs the 7H cannot cross to the other 8, so its own stays covered even then. (It could move
#   to a space that takes any card, but once there is one, every card has a place and none is kept.)
# - A card that is home now comes back only by worry-back, and after the higher cards of its suit.
#
# A real line may keep more cards than the easier game, and they shift the packets of the next pass. The
# packets are certain only as far as the first card that the easier game has played. From there on it
# deals the cards singly, which brings each to the top no later than any packets would.
#
# A card is *late* in the pass in which the easier game plays it, if it cannot go straight home in that
# pass: it lies on a lower card of its suit, or it cannot be home even when the pass ends. A real line must
# either move it to a column, or keep it for one pass more.
from libc.stdint cimport uint32_t

from solver._native.core.bits cimport highest_bit, lowest_bit, popcount
from solver._native.core.position cimport MAX_TALON, WHOLE_RUN
from solver._native.core.types cimport ACES, ALL_CARDS, KINGS, Cards, only, prefix, recoloured, twins
from solver._native.klondike.state.piles cimport Setup, Klondike, lying, pairs, spaces, under_of


cdef extern from *:
    const Cards NO_CARD "(1ULL << 63)"


cdef struct Passes:
    # Pass 0 is the present one. Every pass after it plays a card, so the arrays are long enough.
    int recycles                # No win has fewer.
    int kept[MAX_TALON + 1]     # The cards that are left as each pass ends.
    Cards late[MAX_TALON + 1]   # The cards that are late in each,
    int lates[MAX_TALON + 1]    # and their number.


cdef struct Relaxed:
    Cards waiting   # Seated, in the talon, or at the bottom of a column.
    Cards fronts    # Those of them that are face up in a column.
    Cards placed    # The cards that can have been face up in a column,
    Cards home      # and those that can have been home.
    Cards ready     # The cards that have somewhere to go.
    Cards bottoms   # The cards that make a space by leaving.
    Cards starters  # The cards that a space takes, once there is one.


cdef inline bint _advance(const Setup* deal, const Klondike* s, Relaxed* game) noexcept nogil:
    # One round of moves in the columns. False if it changes nothing, and then `ready` is complete.
    cdef Cards before = game.home, held = lying(s) & ~game.home, both = game.placed & twins(game.placed)
    cdef Cards covered = s.up & (recoloured(pairs(held)) << 1 & ~both | recoloured(held & twins(held)) << 1)
    if deal.runs == WHOLE_RUN:
        covered |= under_of(s, held & ~s.either)
    cdef Cards welcome = (recoloured(pairs(game.placed)) >> 1 & ~twins(held) | recoloured(both) >> 1)
    welcome = welcome & ALL_CARDS | game.starters
    game.home = prefix(ALL_CARDS & ~game.waiting & ~covered)
    game.ready = (game.home + ACES) & ~covered | welcome
    cdef Cards able = game.fronts & game.ready, rest = able & (able - 1)
    cdef Cards leaving = able ^ rest & (rest - 1)  # Two at most, so that no loop is needed.
    cdef Cards stay_home = (s.home & ~game.placed) >> deal.worry_back
    game.waiting ^= leaving
    cdef Cards laid = welcome & ~game.waiting & ~game.placed & ~stay_home
    game.starters |= deal.starters if leaving & game.bottoms else 0
    game.fronts |= deal.under[lowest_bit(able | NO_CARD)] | deal.under[lowest_bit(rest | NO_CARD)]
    game.fronts &= game.waiting
    game.placed |= laid | game.fronts
    return leaving | laid | (before ^ game.home) != 0


cdef inline uint32_t _after_draw(const Setup* deal, uint32_t stock, uint32_t certain) noexcept nogil:
    cdef uint32_t rest = stock
    cdef int _
    for _ in range(deal.draw):
        rest &= rest - 1
    return (rest | stock & ~certain) & (stock - 1)


cdef inline bint count_passes(const Setup* deal, const Klondike* s, Passes* passes) noexcept nogil:
    # Play the easier game until the talon is empty. False if it never is, so that the state is lost.
    cdef uint32_t talon = s.slots, stock = s.slots, certain = ~0U
    cdef Cards card, buried, late = 0, played = 0
    cdef bint changing = True
    cdef int slot, _
    cdef Relaxed game
    for _ in range(s.offset):
        stock &= stock - 1
    game.waiting = ALL_CARDS & ~s.home & ~lying(s)
    game.fronts = s.bases | s.floors
    game.placed, game.home, game.ready = s.up, s.home, 0
    game.bottoms = s.floors | deal.bottoms
    game.starters = deal.starters if spaces(s) else 0
    passes.recycles = 0
    while True:
        while talon != stock:
            slot = highest_bit(talon ^ stock)
            card = only(deal.talon[slot])
            while changing and not card & game.ready:
                changing = _advance(deal, s, &game)
            if not card & game.ready:
                break
            talon ^= 1U << slot
            played |= card
            buried = talon & deal.lower_before[slot] != 0
            late |= card & -buried
            game.waiting ^= card
            changing = True
        if stock:
            stock = _after_draw(deal, stock, certain)
            continue
        if talon:
            late |= played & ~game.home
        passes.kept[passes.recycles] = popcount(talon)
        passes.late[passes.recycles], passes.lates[passes.recycles] = late, popcount(late)
        if not talon:
            return True
        if (passes.recycles and not played) or (deal.limited and passes.recycles == s.redeals):
            return False
        passes.recycles += 1
        stock, late, played = talon, 0, 0
        certain = s.slots ^ talon
        certain = (certain & -certain) - 1
