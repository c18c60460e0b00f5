# Blame: the moved cards that a loss on the ladder depends on. It is conflict analysis, as in a solver of
# constraints. Most moves have no part in a loss, and where one has none, the position before it is lost too,
# with no other move tried (backjumping).
#
# A moved card must lie somewhere, and so may be in the way. To *excuse* it is to let it help without needing
# a place. An excused card from the talon is a spare again. One from a seat is a *ghost*: it may be home or
# serve as a parent, and lies nowhere. Every fit stays a fit when a card is excused, so that is never worse.
#
# A Loss says that the position is lost even with every moved card excused but those that it blames. Say the
# 6S and the JD have moved, and the 6C is stuck because the 6S has the only red 7. The loss blames the 6S. It
# also holds with the JD still seated: a ghost JD does all that a seated or a moved JD could do, and the cards
# that it has uncovered can only help. So a loss covers every position in which the blamed cards have moved
# and the seated cards have not, wherever the others are.
#
# A position's blame is that of each of its moves, and enough more to keep every other move illegal. Safe
# cards need none, as any fit stays one with them all at home. Nor does a card that has no move to be excused
# from, because it is loose at the start or `rooted`: it has a place in every real position, so a loss may
# count on that or not.
from libc.stdint cimport uint32_t

from solver._native.core.types cimport KINGS, Cards, next_home, only, prefix, twins
from solver._native.klondike.decide.pins cimport Wish, grants, with_pins
from solver._native.klondike.state.stage cimport Deal, Stage, cards_at, number_of
from solver._native.klondike.state.tableau cimport (
    Fit, count_kings, lowest_ranked, placeable, places_through, unparented,
)
from solver._native.klondike.state.talon cimport ALL_NUMBERS, still_reached

cdef extern from *:
    const Cards EVERYTHING "(~0ULL)"


cdef struct Loss:
    Cards seated  # These have not moved,
    Cards blame   # these have,
    Cards pins    # and these pins are true (see pins.pxd).


cdef inline Cards outdone_by(const Deal* deal, const Stage* stage, int card) noexcept nogil:
    # The moves that lose if this one loses with no blame on its card. EVERYTHING if the position does.
    #
    # Take any line from here. Make this move first, excuse the card, and then copy the line, standing still
    # where it moves this card. For a base that always works. For a talon card it works if the line's other
    # talon cards are still as easy to reach.
    if stage.bases & only(card):
        return EVERYTHING
    cdef uint32_t numbers = still_reached(deal.turning, stage.clock, number_of(deal, stage, card), stage.size)
    return EVERYTHING if numbers == ALL_NUMBERS else cards_at(deal, stage, numbers) | only(card)


cdef inline bint _excuses_allow(
    const Deal* deal, const Stage* stage, Wish wish, Cards blame, Cards pins, Fit* fit
) noexcept nogil:
    return grants(deal, stage, with_pins(deal, wish, pins), stage.out & ~stage.bases & ~blame, fit)


cdef inline Cards _placeless(const Deal* deal, const Stage* stage, Wish wish, const Fit* fit) noexcept nogil:
    # The cards that would lack a place in this fit if none were excused.
    cdef Cards table = fit.table | stage.out & ~fit.home, loose = table & (~stage.bases | wish.moved)
    cdef Cards cards = unparented(loose, table & (stage.out | ~wish.moved) & ~wish.bare)
    if deal.any_on_space or count_kings(loose) > stage.room:
        cards |= KINGS
    return cards & loose


cdef inline void blame_refusal(const Deal* deal, const Stage* stage, Wish wish, Loss* loss) noexcept nogil:
    # Add enough blame to refuse this wish. While a fit grants it, name a card or a pin that spoils that fit.
    cdef Cards moved = stage.out & ~stage.bases, blame = loss.blame, pins = loss.pins, card = 0, pin = 0
    cdef Cards culprits, guesses
    cdef Fit fit
    while _excuses_allow(deal, stage, wish, blame, pins, &fit):
        card = pin = 0
        culprits = _placeless(deal, stage, wish, &fit) & moved & ~blame
        if culprits:
            card = culprits & twins(wish.moved) or lowest_ranked(culprits)
            blame |= card
            continue
        culprits = stage.pins & (fit.home if deal.worry_back else next_home(fit.home))
        if not culprits:  # The move is legal, and was skipped as needless. That holds only just here.
            loss.blame, loss.pins = loss.blame | moved, loss.pins | stage.pins
            return
        pin = lowest_ranked(culprits)
        pins |= pin

    # The last one was needed. The others were guesses, and are taken back if they can be.
    guesses = pins & ~loss.pins & ~pin
    while guesses:
        pin = guesses & -guesses
        guesses ^= pin
        if not _excuses_allow(deal, stage, wish, blame, pins ^ pin, &fit):
            pins ^= pin
    guesses = blame & ~loss.blame & ~card
    while guesses:
        card = guesses & -guesses
        guesses ^= card
        if not _excuses_allow(deal, stage, wish, blame ^ card, pins, &fit):
            blame ^= card
    loss.blame, loss.pins = blame, pins


cdef inline Cards might_move_excused(
    const Deal* deal, const Stage* stage, Cards spares, Cards blame
) noexcept nogil:
    # The quick test of `might_move`, with every ghost on the table and every other excused card a helper.
    cdef Cards moved = stage.out & ~stage.bases, home = prefix(moved | spares)
    cdef Cards ghosts = moved & ~blame & deal.tableau_cards
    cdef Cards table = stage.bases | ghosts | moved & blame & ~home
    cdef Cards places = placeable(table, stage.bases | ghosts, stage.room)
    if deal.any_on_space and places & KINGS:
        return EVERYTHING
    return next_home(home) | places_through(places, (moved | spares) & ~table)


cdef inline void blame_refusals(
    const Deal* deal, const Stage* stage, Cards spares, Cards cards, Loss* loss
) noexcept nogil:
    # Add enough blame to refuse the moves of these cards.
    cards &= might_move_excused(deal, stage, spares, loss.blame)
    while cards:
        blame_refusal(deal, stage, Wish(cards & -cards, spares & ~stage.out, 0, 0, 0), loss)
        cards &= cards - 1
