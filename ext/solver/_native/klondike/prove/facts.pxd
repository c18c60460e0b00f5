# What a pattern says about the cards that it does not fix, and which moves that allows.
#
# docs/reference/proofs.md defines a pattern. Here its fixed cards and its clock are a Stage, and the rest is
# a set of Facts. Fewer facts describe more positions, so the prover keeps only those that a loss needs.
# Nothing here has to be trusted: a mistake gives a proof that the checker rejects.
from solver._native.core.types cimport KINGS, Cards, prefix
from solver._native.klondike.state.stage cimport Deal, Stage
from solver._native.klondike.state.tableau cimport Fit, and_lower, fits, lowest_ranked, unparented

cdef enum:  # The kinds of fact.
    MOVED
    LOOSE
    HOME


cdef struct Facts:
    Cards of[3]  # By kind. A card that is loose or home is in MOVED too, if it could have stayed.


cdef struct Query:
    # A move from the positions that have a stage's fixed cards. The card is a base, a card of the talon,
    # or one on its way to or from home. With no card, the question is whether there is such a position.
    const Deal* deal
    const Stage* stage
    Cards can_stay  # The cards that have not moved in the given position.
    Cards spares    # The talon cards that the stage does not fix.
    Cards card
    Facts assumed   # One case of the move: what is so just after it,
    Cards unplayed  # and which spares are still in the talon.


cdef inline Facts no_facts() noexcept nogil:
    cdef Facts facts
    facts.of[MOVED] = facts.of[LOOSE] = facts.of[HOME] = 0
    return facts


cdef inline bint implies(const Facts* more, const Facts* fewer) noexcept nogil:
    return not (
        fewer.of[MOVED] & ~more.of[MOVED] | fewer.of[LOOSE] & ~more.of[LOOSE]
        | fewer.of[HOME] & ~more.of[HOME]
    )


cdef inline bint allowed(const Query* query, const Facts* facts, Fit* fit) noexcept nogil:
    # Do these facts leave a position in which the move can be made? If so, `fit` has one.
    cdef const Stage* stage = query.stage
    cdef Cards card = query.card, moved = facts.of[MOVED] | query.assumed.of[MOVED] | card
    cdef Cards loose = facts.of[LOOSE] | query.assumed.of[LOOSE]
    cdef Cards home = facts.of[HOME] | query.assumed.of[HOME]
    cdef Cards bases = stage.bases & ~card, out = stage.out & ~query.deal.talon_cards | moved
    cdef Cards spares = (query.spares | stage.out & query.deal.talon_cards) & ~moved & ~query.unplayed
    if card & (facts.of[LOOSE] | facts.of[HOME]):
        loose, home = loose | card, (home | and_lower(card)) ^ card
    cdef Cards may_be_home = (out & ~bases | spares) & ~loose & ~(card << 1)
    if home:
        home = and_lower(home)
        if home & ~prefix(may_be_home):
            return False
    # A card that need not have moved needs no place, like a base.
    bases |= out & ~moved & query.can_stay
    return fits(
        may_be_home, out & ~home, bases & ~home, spares & ~home, card & ~stage.bases, stage.room,
        query.deal.any_on_space, fit,
    )


cdef inline Cards _telling(
    const Query* query, const Facts* known, int kind, Cards cards, const Fit* fit
) noexcept nogil:
    # Of these cards, some whose facts are false in the fit, and are likely to rule out other fits too.
    if kind != MOVED:
        return cards & (fit.home if kind == LOOSE else ~fit.home)
    cdef Cards table = fit.table | known.of[MOVED] & ~fit.home
    cdef Cards loose = table & (~query.stage.bases | query.card)
    cdef Cards homeless = unparented(loose, table & (query.stage.bases | ~query.card))
    cards &= ~fit.home & ~(fit.table & query.deal.talon_cards)
    return cards & homeless or cards & KINGS or cards


cdef inline bint _add_reasons(const Query* query, const Facts* known, int kind, Facts* facts) noexcept nogil:
    # Add known facts of one kind until the move is refused, and take back those that were not needed.
    cdef Cards added = 0, one = 0
    cdef Fit fit
    while allowed(query, facts, &fit):
        added |= one
        one = _telling(query, known, kind, known.of[kind] & ~facts.of[kind], &fit)
        if not one:
            return False
        one = lowest_ranked(one)
        facts.of[kind] |= one
    while added:
        one = added & -added
        added ^= one
        facts.of[kind] ^= one
        if allowed(query, facts, &fit):
            facts.of[kind] ^= one
    return True


cdef inline bint explain_refusal(const Query* query, const Facts* known, Facts* needed) noexcept nogil:
    # The known facts refuse this move. Add enough of them to `needed` that it does too. False is a fault.
    # Facts about the foundations hold in fewer positions, so they are the last resort.
    cdef Facts facts
    if known.of[LOOSE] | known.of[HOME]:
        facts = known[0]
        facts.of[HOME] = needed.of[HOME]
        if not _add_reasons(query, known, HOME, &facts):
            return False
        facts.of[LOOSE] = needed.of[LOOSE] | query.card & known.of[LOOSE]
        if not _add_reasons(query, known, LOOSE, &facts):
            return False
        needed.of[LOOSE], needed.of[HOME] = facts.of[LOOSE], facts.of[HOME]
        needed.of[MOVED] |= (facts.of[LOOSE] | facts.of[HOME]) & query.can_stay
    return _add_reasons(query, known, MOVED, needed)
