# Klondike's building rules on sets of cards, with no columns.
#
# A column's *base* is its lowest face-up card. Cards that are face up in a column or home are *out*, and
# face-up cards other than bases are *loose*. (A king at the very bottom of a column counts as loose: it has
# nowhere better to go.) A loose card lies on one of two twins, its *parents*, and which one never matters.
# Say the 6S lies on the 7H, and a move needs the 7H bare. If the counts allow that, then the 7D is face up
# and the 6C is not on it, so the 6S can cross over with its run. This observation is lonelybot's.
#
# So a position is legal just when, for each rank and colour, loose cards do not outnumber their face-up
# parents, and the loose kings fit in the columns that have no base (the *room*).
#
# If a space takes any card, every bottom card is loose, and the room holds whichever loose cards lack a
# parent. Counts are still exact. A bottom card with a bare parent can go there and back, so all ways of
# laying out the same cards lead to one with the most spaces. If the 6S has the only red 7 and the 6C has a
# column, it might as well be the other way round: when either goes home, the other can have the 7.
#
# Twins are counted together in a Kinds mask: a set of cards folded in half, black in the low lane.
from libc.stdint cimport uint32_t

from solver._native.core.bits cimport lowest_bit, popcount
from solver._native.core.types cimport ACES, ALL_CARDS, KING, Cards, next_home, only, prefix

ctypedef uint32_t Kinds

cdef extern from *:
    const Kinds ACE_KINDS "0x00010001U"
    const Kinds KING_KINDS "0x10001000U"


cdef struct Fit:
    Cards home
    Cards table


cdef inline Kinds _one(Cards cards) noexcept nogil:
    return <Kinds>(cards | cards >> 32)


cdef inline Kinds _two(Cards cards) noexcept nogil:
    return <Kinds>(cards & cards >> 32)


cdef inline Cards _cards(Kinds kinds) noexcept nogil:
    return <Cards>kinds << 32 | kinds


cdef inline Kinds _below(Kinds kinds) noexcept nogil:
    # What may lie on these. An ace's bit falls into a lane's padding.
    return (kinds << 15) | (kinds >> 17)


cdef inline Kinds _above(Kinds kinds) noexcept nogil:
    return (kinds << 17) | (kinds >> 15)


cdef inline int count_kings(Cards cards) noexcept nogil:
    return ((cards >> KING & ACES) * ACES) >> 48


cdef inline Cards children_of(Cards cards) noexcept nogil:
    return _cards(_below(_one(cards))) & ALL_CARDS


cdef inline Cards parents_of(Cards cards) noexcept nogil:
    return _cards(_above(_one(cards))) & ALL_CARDS


cdef inline Cards lowest_ranked(Cards cards) noexcept nogil:
    cdef Kinds kinds = _one(cards)
    cards &= ACES << lowest_bit(kinds | kinds >> 16)
    return cards & -cards


cdef inline Cards and_lower(Cards cards) noexcept nogil:
    # These cards, and the lower ones of their suits.
    cards |= cards >> 1 & ALL_CARDS
    cards |= cards >> 2 & ALL_CARDS
    cards |= cards >> 4 & 0x0FFF * ACES
    return cards | cards >> 8 & 0x00FF * ACES


cdef inline Cards uncontested(Cards out, Cards loose, int room) noexcept nogil:
    # The cards with two places to go to: both parents are out, or for a king two columns are free.
    return _cards(_below(_two(out)) | (KING_KINDS if count_kings(loose) + 1 < room else 0)) & ALL_CARDS


cdef inline Cards placeable(Cards table, Cards bases, int room) noexcept nogil:
    # The cards for which a bare parent, or an empty column, is waiting.
    cdef Cards loose = table & ~bases
    cdef Kinds spaces = _below(_one(table)) & ~_one(loose) | _below(_two(table)) & ~_two(loose)
    return _cards(spaces | (KING_KINDS if count_kings(loose) < room else 0)) & ALL_CARDS


cdef inline Cards uncoverable(Cards places) noexcept nogil:
    # The face-up cards that are bare or can be made so, given the result of `placeable`.
    return parents_of(places) | ACES


cdef inline Kinds _unparented(Cards loose, Cards parents) noexcept nogil:
    return (_one(loose) & ~_below(_one(parents)) | _two(loose) & ~_below(_two(parents))) & ~KING_KINDS


cdef inline Cards unparented(Cards loose, Cards parents) noexcept nogil:
    # The loose cards, and their twins, that outnumber their parents. Kings are left out.
    return _cards(_unparented(loose, parents))


cdef inline bint has_space(Cards table, Cards bases, int room) noexcept nogil:
    # If a space takes any card: is one left, when each loose card that can lie on a parent does?
    cdef Cards loose = table & ~bases
    cdef Kinds one = _below(_one(table)), two = _below(_two(table))
    return popcount(<Cards>(_one(loose) & ~one) << 32 | _two(loose) & ~two) < room


cdef inline Cards safe_cards(Cards could_be_home) noexcept nogil:
    # The cards that are never needed in a column, given a prefix of cards that no base holds back.
    #
    # They are the largest set S in which each card's predecessor is in the prefix, and each card's children
    # are in S. The 5H is safe, for example, if the 4H could be home, and so could both black 3s and the other
    # red 2: then a black 4 that might lie on the 5H can go home instead, and so can a red 3 that might lie on
    # that.
    #
    # This is a dominance argument. Take any win, and change it so that a card of S goes home whenever it
    # would have been loose. It can: its predecessor has gone before it, and so has whatever lay on it. Only
    # cards of S lie on cards of S, so no other move is disturbed, and no card comes back from home that did
    # not before. Hence the loose cards and the bases of S may go home at once, and stay.
    cdef Cards ready = could_be_home << 1 | ACES
    cdef Kinds both = _two(ready)
    return ready & _cards((_above(both) | ACE_KINDS) & (both << 2 | 3 * ACE_KINDS)) & ALL_CARDS


cdef inline bint fits(
    Cards may_be_home, Cards out, Cards bases, Cards spares, Cards newcomer, int room, bint any_card, Fit* fit
) noexcept nogil:
    # Do *some* foundation heights make these out cards a legal position? If so, `fit` has one.
    #
    # A spare may be home, or serve as a parent (and then needs one), or stay away. The newcomer is
    # still in the hand, so nothing may lie on it.
    #
    # Start with as much home as can be, and bring a parent down only where one is missing. If the 6S is on
    # the table and both red 7s are home, any legal arrangement has one of them on the table instead, with the
    # higher cards of its suit. So trying both misses none. Serving the lowest rank first makes each choice
    # final, as it changes nothing at lower ranks. If the 7H is a spare that cannot be home, it drags nothing
    # down with it, so it is at least as good as the 7D. If a space takes `any_card`, the arrangement may
    # instead give the 6S a column, where it needs no more than a base does.
    #
    # A ghost (see decide/blame.pxd) is one of the `bases` that may be home. It needs no parent of its own, so
    # it may do better than a spare.
    cdef Cards home, table, loose, parents, choices
    cdef Kinds missing, ranks, lowest
    while True:
        home = prefix(may_be_home)
        table = out & ~home
        loose = table & ~bases
        if count_kings(loose) > room:
            return False
        missing = _unparented(loose, table & ~newcomer)
        if not missing:
            fit.home, fit.table = home, table
            return True
        choices = (out | spares) & ~table & ~newcomer  # The newcomer never becomes a parent.
        ranks = missing | missing >> 16
        lowest = missing & ACE_KINDS << lowest_bit(ranks)
        lowest &= -lowest
        if any_card and count_kings(loose) < room:
            loose &= _cards(lowest)
            if fits(may_be_home, out, bases | loose & -loose, spares, newcomer, room - 1, True, fit):
                return True
            missing = lowest
        if missing & ~_below(_one(choices)):
            return False  # Some card has no parent left to call on.
        choices &= _cards(_above(lowest))
        if choices & ~home and not choices & bases:
            choices &= ~home
            choices &= -choices
        elif choices & (choices - 1):
            parents = choices & -choices
            if fits(may_be_home & ~parents, out | parents, bases, spares, newcomer, room, any_card, fit):
                return True
            choices ^= parents
        may_be_home &= ~choices
        out |= choices


cdef inline bint may_move(
    bint any_card, Cards out, Cards bases, Cards spares, Cards held, int room, int card, Fit* fit
) noexcept nogil:
    # Do some heights let this card leave its seat or the talon, with the `held` cards on the table?
    # The next of its suit is not home then.
    cdef Cards moved = only(card), newcomer = moved & ~out
    out |= moved | held
    bases &= ~moved
    cdef Cards may_be_home = (out & ~bases | spares) & ~held & ~(moved << 1)
    return fits(may_be_home, out, bases, spares, newcomer, room, any_card, fit)


cdef inline Cards places_through(Cards places, Cards helpers) noexcept nogil:
    # Add the places that appear when helpers are laid on places, and on one another.
    cdef Cards more = children_of(places & helpers) & ~places
    while more:
        places |= more
        more = children_of(more & helpers) & ~places
    return places


cdef inline Cards might_move(bint any_card, Cards out, Cards bases, Cards spares, int room) noexcept nogil:
    # A quick superset of the cards that may_move accepts. A card that moves goes home, or onto a card that
    # cannot be home, or onto a chain of cards that are on the table by choice, or to a space.
    cdef Cards home = prefix(out & ~bases | spares), table = out & ~home
    if any_card and count_kings(table & ~bases) < room:
        return ALL_CARDS
    return next_home(home) | places_through(placeable(table, bases, room), (out | spares) & ~table)
