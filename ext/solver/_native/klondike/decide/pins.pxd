# Pins: the facts about the foundations that the ladder keeps, once a deal has proved hard without them.
#
# A rung takes any heights that fit, though play may not be able to get to them. A pin rules some out.
#
# - Without worry-back, a pin says that a card *is home*. Say the 9C can leave its seat only by going home.
#   Then the clubs below it are home for good, and the 8C can never again carry a red 7.
# - With worry-back, a pin says that a card *is not home*, and is called a *lock*. Say the 6S cannot go home
#   and lies on the 7H, and that the 7D is home. If only one black 8 can be had, the two 7s can never be on
#   the table together, so the 6S cannot cross and the 7H must stay. Yet heights with the 7H home and the 7D
#   on the table fit just as well, and a rung with no pins would jump to them.
#
# A move makes the pins of the fit that it was made with. That fit is a guess, and no proof rests on it:
#
# 1. A loss names the pins that it depends on, and holds for every real position of which they are true.
# 2. If it names a pin that the move has just made, the move is also tried with the opposite of that pin
#    (`against_pin`). A card is home or it is not, so the two cases leave nothing out.
# 3. A named pin stays true until the next move. A card at home cannot come back without worry-back. For a
#    lock, the search shows that no position lets the card go home (`going_home`), or that going loses too.
#
# Pins leave few false hopes, because of this fact. If two legal heights differ only in that one has more
# cards home, single moves lead from each to the other: send home the lowest card of the difference, and
# repeat. So without worry-back, play can reach every fit that has the pinned cards home.
from solver._native.core.bits cimport lowest_bit, popcount
from solver._native.core.types cimport KINGS, Cards, lower_in_suit, next_home, prefix, twins
from solver._native.klondike.state.stage cimport Deal, Stage
from solver._native.klondike.state.tableau cimport (
    Fit, and_lower, count_kings, fits, has_space, lowest_ranked, unparented,
)


cdef struct Wish:
    # What is asked of a fit.
    Cards moved   # This base or talon card has just moved, if any.
    Cards spares  # Only these spares may help.
    Cards held    # These cards are not home,
    Cards gone    # and these are. The lower cards of their suits are among them.
    Cards bare    # Nothing lies on these.


cdef inline Wish with_pins(const Deal* deal, Wish wish, Cards pins) noexcept nogil:
    if deal.worry_back:
        wish.held |= pins
    elif pins:
        wish.gone |= and_lower(pins)
    return wish


cdef inline Wish against_pin(const Deal* deal, Wish wish, Cards pin) noexcept nogil:
    if deal.worry_back:
        wish.gone |= and_lower(pin)
    else:
        wish.held |= pin
    return wish


cdef inline Wish going_home(Cards card, Cards spares) noexcept nogil:
    # The position just before a loose card goes home.
    return Wish(0, spares, card, lower_in_suit(lowest_bit(card)), card)


cdef inline bint grants(
    const Deal* deal, const Stage* stage, Wish wish, Cards excused, Fit* fit
) noexcept nogil:
    # Does some fit grant the wish, with these moved cards excused (see blame.pxd)? The next card of the
    # moved one's suit is not home. A gone card stays home because it may not be called down as a parent.
    cdef Cards returned = excused & deal.talon_cards, spares = wish.spares | returned
    cdef Cards out = stage.out & ~returned | wish.moved, bases = stage.bases & ~wish.moved
    cdef Cards may_be_home = prefix((out & ~bases | spares) & ~(wish.moved << 1) & ~wish.held)
    return not wish.gone & ~may_be_home and fits(
        may_be_home, out, bases | excused & out, spares, wish.moved & ~stage.out | wish.gone | wish.bare,
        stage.room, deal.any_on_space, fit,
    )


cdef inline void keep_locked(const Deal* deal, Stage* stage, Cards spares, Cards helpers) noexcept nogil:
    # The stage's pins are cards on the table. Drop each that can go home with only the `helpers` as extra
    # parents, and keep the lowest of the rest in each suit. If a card's twin is not to be had, `fits` needs
    # no reminder that it must stay.
    cdef Cards moved = stage.out & ~stage.bases, ready = prefix(moved | spares)
    cdef Cards held = stage.pins & ready & moved, home = prefix(ready & ~held), rest = held & next_home(home)
    cdef Cards card, childless
    cdef Fit fit
    while rest:
        card = rest & -rest
        rest ^= card
        childless = card | lower_in_suit(lowest_bit(card))
        if fits(home, stage.out, stage.bases, helpers, childless, stage.room, deal.any_on_space, &fit):
            held ^= card
            home = prefix(ready & ~held)
            rest = held & next_home(home)
    stage.pins = held & next_home(home) & twins(moved | spares)


cdef inline Cards least_home(
    const Deal* deal, const Stage* stage, Cards moved, const Fit* fit, Cards home
) noexcept nogil:
    # A fit has as much home as it can. Add to `home` only as much of that as makes the move legal.
    cdef Cards out = stage.out | moved | fit.table, bases = stage.bases & ~moved, table, loose, extra, twin
    while True:
        table = out & ~home
        loose = table & ~bases
        extra = unparented(loose, table & (stage.out | ~moved))
        if deal.any_on_space:
            extra = 0 if has_space(table, bases, stage.room + 1) else extra | KINGS
        elif count_kings(loose) > stage.room:
            extra |= KINGS
        extra &= loose & fit.home
        if not extra:
            return home
        extra = lowest_ranked(extra)
        twin = and_lower(twins(extra) & loose & fit.home) & ~home
        extra = and_lower(extra) & ~home
        home |= twin if twin and popcount(twin) < popcount(extra) else extra
