"""The steps from a Klondike state: enough to begin a shortest line to any score that can be reached.

A step is a macro-move: one move that matters, with the moves that must come just before it. Leaving the
other legal moves out is a partial-order reduction. Each rule below is an exchange argument: it turns any
line into one that obeys the rule, is no longer, and ends with at least as many cards home. piles.pxd
explains the words seated, base, loose and floor. A card's parents are the two cards that it may lie on, and
its twin is the other card of its rank and colour.

1. Draws wait. They commute with every move between columns and foundations, so they are made just
   before a waste card is played, by the quickest way to it. That way also uses the fewest redeals.

2. Safe cards go home. Take a card of rank r, with its suit's lower cards, those of the other colour
   up to r - 1, and its twin suit's up to r - 2. For the 5H these are the hearts to the 5, the black cards to
   the 4s, and the diamonds to the 3. Only cards of this set can lie on cards of this set.
   The card is safe if all of the set are home or next to go. Then, whenever a line first moves one of
   them, send it home instead, after the cards on it, and skip its later moves. The other cards' moves
   stay legal, and each card of the set takes one move, which a win needs anyway. So a safe card on
   top of a column goes home now, one from the waste goes nowhere else, and none comes back. Without
   worry-back, a card is also safe when both cards that could lie on it are home.
   A safe card is not forced out of the waste in packets, as that shifts them. At draw 1 it only saves
   draws, so no step draws past one.

3. Shifts wait, if any part of a run may move. A shift takes a loose card from its parent to that card's twin.
   Say that a line shifts the 7H from the 8S to the 8C. Leave it on the 8S, and from then on let each black 8
   take the cards that the line gave to the other. That fails only when the 8S is to go home and is covered.
   But the line had it bare, so we have the 8C bare, and the move that was saved pays for a shift then. So a
   shift is made only to let the uncovered card go home at once.
   A shift to a space, where any card may fill one, can wait until the parent is to go home or to take
   the card's twin. If the line moves the 7H to a space to put the 7D on the 8S, the 7D can take the space
   instead. Then the two have changed places, and the move that was saved puts that right when one of them
   goes home. So this shift too needs a parent that could go home.
   Under the other rules for runs a shift cannot wait, as the card may be covered later. It is a step of
   its own: a top card's move or, under whole runs, a move home and back.

4. Loose cards wait. Sending one home turns nothing up. With the 7H loose on the 8S, it helps only the 8H to
   go home, or the 8S to go home, take the 7D or move alone, or the 7H itself to come back elsewhere.
   If the next move of another kind needs none of that, the two commute. So a step is one such move,
   after just the loose cards that it needs have gone home. The lowest go first, which never adds a shift.
   In a win, the loose cards that are left at the end are all safe. A line that does not win may still score
   with them, so they are also sent home wherever that could set a record.

5. Spaces wait. Moving a column's bottom card onto a parent, or a floor home, helps only a card that
   wants the space; meanwhile the parent stays bare. So it is done only when there is no space, and some
   card could use one. No card moves from one space to another.

6. Worry-backs wait, until a card is to be laid on the one brought back, or the card under it on the
   foundation is wanted too. The 6C may come back to take the 5H, or so that the 5C can come back and take the
   4H. So a worry-back is made only if such a chain ends at a card that can move now. That may be a bottom
   card in spite of rule 5, if the chain itself could fill the spaces.
"""
from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from solver._native.core.bits cimport highest_bit, lowest_bit, popcount
from solver._native.klondike.state.piles cimport (
    ON_HOME, ON_SPACE, bare, child_place, first_parent, lay, lift, loose, lying, may_recycle, open_deal,
    pairs, parent_under, spaces
)
from solver._native.core.position cimport ANY_RUN, MAX_TALON, WHOLE_OR_TOP
from solver._native.klondike.state.tableau cimport children_of, parents_of
from solver._native.core.types cimport (
    ACES, Cards, lower_in_suit, next_home, only, prefix, recoloured, twin_of, twins
)


cdef enum Start:  # Where the card is that a step is for.
    IN_PLAY  # In a column, where it moves with the cards on it, or home.
    IN_HAND  # It has been taken from the talon already.
    ON_TOP   # In a column, where it must be bare.


cdef struct Aim:
    # The move that ends a step.
    Card card
    uint8_t parent
    Start start


cdef struct Reach:
    # A talon card that draws can bring to the top of the waste.
    uint8_t slot
    uint8_t under
    uint8_t draws   # With the recycle, if there is one and it counts.
    bint recycles


cdef void open_stepper(Stepper* stepper, Klondike* root, const Layout* layout) noexcept nogil:
    open_deal(&stepper.deal, root, layout)
    stepper.root = root[0]
    stepper.record = 52
    stepper.watched = -1


cdef inline Cards _safe(const Setup* deal, Cards home) noexcept nogil:
    # The cards that are safe by rule 2, if they are home or next to go.
    cdef Cards near = home << 1 | ACES
    cdef Cards safe = (recoloured(near & twins(near)) << 1 | ACES) & (twins(near) << 2 | 3 * ACES)
    return safe if deal.worry_back else safe | recoloured(home & twins(home)) << 1


cdef inline Cards _up_to(Card card) noexcept nogil:
    return lower_in_suit(card) | only(card)


cdef inline Card _lowest_ranked(Cards cards) noexcept nogil:
    cdef Cards folded = pairs(cards)
    return lowest_bit(cards & ACES << lowest_bit(folded | recoloured(folded)))


cdef inline void _trace(Stepper* stepper, Klondike* s, Laid laid) noexcept nogil:
    stepper.trace[s.traced] = laid
    s.traced += 1


cdef inline void _lay(Stepper* stepper, Klondike* s, Card card, int parent, bint either) noexcept nogil:
    _trace(stepper, s, Laid(card, parent, either))
    lay(s, card, parent)


cdef inline void _send_home(Stepper* stepper, Klondike* s, Card card) noexcept nogil:
    lift(&stepper.deal, s, card)
    _lay(stepper, s, card, ON_HOME, False)


cdef inline Cards _forced(const Setup* deal, const Klondike* s) noexcept nogil:
    cdef Cards ready = next_home(s.home) & s.up
    return ready & _safe(deal, s.home) & bare(s) if ready else 0


cdef void _finish(Stepper* stepper, Klondike* s) noexcept nogil:
    cdef Cards forced = _forced(&stepper.deal, s)
    while forced:
        _send_home(stepper, s, lowest_bit(forced))
        forced = _forced(&stepper.deal, s)
    if stepper.count == stepper.watched:
        memcpy(stepper.kept, stepper.trace, s.traced * sizeof(Laid))
    if stepper.count < MAX_STEPS:
        stepper.found[stepper.count] = s[0]
    stepper.count += 1


cdef inline void _strike(Stepper* stepper, Klondike* s, Aim aim) noexcept nogil:
    # Make the move that a step was for, unless it was to send a card home from a column.
    cdef Cards both = parents_of(only(aim.card))
    cdef bint either = aim.parent < ON_SPACE and stepper.deal.merges_twins
    either = either and (aim.start == ON_TOP or bare(s) & both == both)
    if aim.start == IN_HAND or aim.parent != ON_HOME:
        if aim.start != IN_HAND:
            lift(&stepper.deal, s, aim.card)
        _lay(stepper, s, aim.card, first_parent(aim.card) if either else aim.parent, either)
        if either:
            s.either |= pairs(only(aim.card))
    _finish(stepper, s)


cdef void _pursue(Stepper* stepper, Klondike s, Cards needed, Aim aim) noexcept nogil:
    # Send the needed cards home in each way that rules 3 and 4 leave, and then strike.
    cdef Cards movable = loose(&s) | only(aim.card) if aim.parent == ON_HOME else loose(&s)
    cdef Card card, child
    cdef bint free, may_leave
    while needed & ~s.home or aim.start == ON_TOP:
        if needed & ~s.home & ~movable:
            return
        card = _lowest_ranked(needed & ~s.home) if needed & ~s.home else aim.card
        if not bare(&s) & only(card):
            child = child_place(&s, card)
            free = s.either & only(child) != 0
            may_leave = free or stepper.deal.runs == ANY_RUN
            if not (may_leave and bare(&s) & only(twin_of(card))):
                # The child must go home, unless its twin does and leaves it somewhere to shift to.
                if may_leave and s.up & only(twin_of(card)):
                    _pursue(stepper, s, needed | _up_to(twin_of(child)), aim)
                needed |= _up_to(child)
                continue
            if free:
                s.crossed ^= pairs(only(child))
                _trace(stepper, &s, Laid(child, SWAPPED, False))
            else:
                _pursue(stepper, s, needed | _up_to(child), aim)
                lift(&stepper.deal, &s, child)
                _lay(stepper, &s, child, twin_of(card), False)
        if not needed & only(card):
            s.either &= ~children_of(only(card))
            break
        _send_home(stepper, &s, card)
    _strike(stepper, &s, aim)


cdef inline void _to_columns(
    Stepper* stepper, const Klondike* s, Cards needed, Card card, Start start
) noexcept nogil:
    cdef Cards hosts = parents_of(only(card)) & s.up
    if lying(s) & only(card):
        hosts ^= only(parent_under(s, card))
    cdef Cards open_hosts = hosts & bare(s)
    if only(card) & stepper.deal.starters and spaces(s):
        _pursue(stepper, s[0], needed, Aim(card, ON_SPACE, start))
    if open_hosts:
        _pursue(stepper, s[0], needed, Aim(card, lowest_bit(open_hosts), start))
    if not stepper.deal.merges_twins and open_hosts & (open_hosts - 1):
        _pursue(stepper, s[0], needed, Aim(card, highest_bit(open_hosts), start))
    if hosts != open_hosts and not s.either & only(card):
        needed |= _up_to(twin_of(card))
        _pursue(stepper, s[0], needed, Aim(card, lowest_bit(hosts ^ open_hosts), start))


cdef inline void _to_foundations(Stepper* stepper, const Klondike* s, Cards cards) noexcept nogil:
    while cards:
        _pursue(stepper, s[0], _up_to(lowest_bit(cards)), Aim(lowest_bit(cards), ON_HOME, IN_PLAY))
        cards &= cards - 1


cdef inline Cards _shifts(Stepper* stepper, const Klondike* s, Cards within) noexcept nogil:
    # The shifts that are steps by rule 3. Returns the loose cards that could use another parent.
    cdef const Setup* deal = &stepper.deal
    cdef Cards shifters = lying(s), cards
    cdef Card card
    if deal.runs == ANY_RUN:
        shifters &= children_of(s.up & (within | next_home(within)))
        cards = shifters if deal.any_on_space and spaces(s) else 0
    else:
        if deal.runs != WHOLE_OR_TOP:
            shifters &= within & ~_safe(deal, s.home) if deal.worry_back else 0
        cards = shifters & ~s.either
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        if deal.runs == ANY_RUN:
            _pursue(stepper, s[0], 0, Aim(card, ON_SPACE, IN_PLAY))
        elif deal.runs == WHOLE_OR_TOP:
            _to_columns(stepper, s, 0, card, ON_TOP)
        else:
            _to_columns(stepper, s, _up_to(card), card, IN_PLAY)
    return shifters


cdef inline int _list_reaches(const Setup* deal, const Klondike* s, Reach* reaches) noexcept nogil:
    cdef uint8_t slots[MAX_TALON]
    cdef uint32_t left = s.slots
    cdef int size = 0, count = 0, draws = 0, top = s.offset
    while left:
        slots[size] = lowest_bit(left)
        left &= left - 1
        size += 1
    while True:
        if top:
            reaches[count] = Reach(slots[top - 1], top - 1, draws, False)
            count += 1
        if top == size:
            break
        top = min(top + deal.draw, size)
        draws += 1
    if may_recycle(deal, s):
        draws += deal.recycle_length
        top = deal.draw
        while top < (size if s.offset % deal.draw else s.offset):
            draws += 1
            reaches[count] = Reach(slots[top - 1], top - 1, draws, True)
            count += 1
            top += deal.draw
    return count


cdef inline Cards _from_talon(Stepper* stepper, const Klondike* s, Cards ready, Cards welcome) noexcept nogil:
    # Returns the cards within reach.
    cdef Reach reaches[MAX_TALON]
    cdef const Setup* deal = &stepper.deal
    cdef Cards reached = 0, safe = _safe(deal, s.home) & next_home(s.home)
    cdef Klondike after
    cdef Card card
    cdef int i, size = popcount(s.slots)
    for i in range(_list_reaches(deal, s, reaches)):
        card = deal.talon[reaches[i].slot]
        reached |= only(card)
        if not only(card) & (ready | welcome):
            continue
        after = s[0]
        after.slots ^= <uint32_t>1 << reaches[i].slot
        after.offset = reaches[i].under
        after.redeals = min(s.redeals - (reaches[i].recycles and deal.limited), size - 1)
        after.length, after.recycled = reaches[i].draws, reaches[i].recycles
        if only(card) & ready:
            _pursue(stepper, after, lower_in_suit(card), Aim(card, ON_HOME, IN_HAND))
        if only(card) & welcome & ~safe:
            _to_columns(stepper, &after, 0, card, IN_HAND)
        if only(card) & safe and deal.draw == 1:
            break
    return reached


cdef inline Cards _worth_fetching(const Setup* deal, const Klondike* s, Cards movable) noexcept nogil:
    # Rule 6: the foundations' top cards that a chain of worry-backs for `movable` could begin with.
    cdef Cards unsafe = s.home & ~_safe(deal, s.home), wanted = parents_of(movable) & unsafe, before = 0
    while wanted != before:
        before = wanted
        wanted |= (wanted << 1 | parents_of(wanted)) & unsafe
    return wanted & ~(s.home >> 1)


cdef int list_steps(Stepper* stepper, const Klondike* state) noexcept nogil:
    cdef const Setup* deal = &stepper.deal
    cdef Klondike s = state[0]
    s.length = s.traced = s.recycled = stepper.count = 0
    if _forced(deal, &s):  # Only at the root: every step ends by sending safe cards home.
        _finish(stepper, &s)
        return 1

    cdef Cards within = prefix(s.home | loose(&s))  # The most that loose cards could bring home.
    cdef Cards ready = next_home(within), starters = deal.starters
    cdef Cards welcome = children_of(s.up) | (starters if spaces(&s) else 0)
    cdef Cards reached = _from_talon(stepper, &s, ready, welcome)
    cdef Cards returning = starters & s.home if deal.worry_back else 0
    cdef bint space_wanted = not spaces(&s) and (starters & (reached | s.up & ~s.floors) or returning)
    cdef Cards bottoms = s.bases & deal.bottoms | s.floors
    cdef Cards cards = s.bases | bottoms if space_wanted else s.bases & ~bottoms
    cdef Card card
    _to_foundations(stepper, &s, s.bases & ready | (within & s.floors if space_wanted else 0))
    cdef Cards shifters = _shifts(stepper, &s, within)
    if deal.worry_back:
        cards |= _worth_fetching(deal, &s, cards | reached | shifters | (bottoms if returning else 0))
    cards &= welcome
    while cards:
        card = highest_bit(cards)
        cards ^= only(card)
        _to_columns(stepper, &s, 0, card, IN_PLAY)
    if popcount(within) > stepper.record:  # These come last, so that the others keep their numbers.
        _to_foundations(stepper, &s, next_home(s.home) & within)
    return stepper.count if stepper.count <= MAX_STEPS else -1
