# What a pattern says about the cards that it does not fix, and which moves that allows.
#
# docs/reference/proofs.md defines a pattern. Here its fixed cards and its clock are a Stage, and the rest is
# a set of Facts. Fewer facts describe more positions, so the prover keeps only those that a loss needs.
# Nothing here has to be trusted: a mistake gives a proof that the checker rejects.
from solver._native.core.bits cimport highest_bit
from solver._native.core.types cimport KINGS, Cards, next_home, only, prefix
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


cdef inline void keep_stuck(Query query, Facts* facts, bint worry_back) noexcept nogil:
    # Drop the fact that a card is loose if it can go home, and that it is home if it can come back. No
    # such move then leaves the set, so that the search meets no cycle.
    #
    # What remains is what false hopes turn on. Say that the 6S lies on the 7H and cannot go home, the 7D is
    # home, and only one black 8 is face up. The 7H is stuck, though the same cards would also fit with the
    # 7H at home and the 7D in its place.
    cdef Cards available = query.stage.out & ~query.stage.bases | query.spares, stuck = 0, cards
    cdef Fit fit
    while True:
        cards = next_home(prefix(available & ~facts.of[LOOSE])) & facts.of[LOOSE]
        if worry_back:
            cards |= facts.of[HOME] & ~(facts.of[HOME] >> 1)
        cards &= ~stuck
        if not cards:
            return
        query.card = cards & -cards
        if allowed(&query, facts, &fit):
            facts.of[LOOSE] &= ~query.card
            facts.of[HOME] &= ~query.card
            stuck = 0
        else:
            stuck |= query.card


cdef inline Cards take_few_spares(Query* query, const Facts* facts, Fit* fit) noexcept nogil:
    # Narrow an allowed move to a minimal set of spares, and return those that have moved by then.
    cdef Cards moved = query.stage.out | query.assumed.of[MOVED] | query.card, one
    cdef Cards offered = query.spares & ~moved, needed = offered & (fit.table | and_lower(fit.home & moved))
    cdef Cards rest = needed
    while rest:
        one = only(highest_bit(rest))
        query.unplayed = offered & ~needed | one
        if allowed(query, facts, fit):
            needed &= ~one & (fit.table | and_lower(fit.home & moved))
        rest &= needed & ~one
    query.unplayed = offered & ~needed
    query.assumed.of[MOVED] |= needed
    return query.assumed.of[MOVED] & query.spares & ~query.stage.out


cdef inline void send_few_home(Query* query, const Facts* facts, Cards safe, Fit* fit) noexcept nogil:
    # Narrow an allowed move to low foundations, which leave the most choice for later.
    cdef Cards one, rest = fit.home & (query.stage.out | query.assumed.of[MOVED] | query.card) & ~safe
    rest &= ~and_lower(facts.of[HOME] | query.assumed.of[HOME])
    while rest:
        one = rest & -rest
        query.assumed.of[LOOSE] |= one
        if not allowed(query, facts, fit):
            query.assumed.of[LOOSE] ^= one
        rest &= fit.home & ~one
