"""Searches the game with pins, and keeps each loss in terms of the few pins that are to blame.

A rung tracks the same talon slots as the ladder's, so it is easier than the one above for the same reasons.
A spare keeps its pins. The ladder's own rung is easier again, as it has no ties and nothing is gone.

A blame is enough for a loss if, with only the part of it that `release` leaves, each move is refused or leads
to a known loss. A move that has just lost needs no second look if it made none of the pins that it blames.
Where the lessons cannot show that any fewer are enough, all the pins are kept, and the search is the proof.
"""
from solver._native.core.bits cimport lowest_bit, popcount
from solver._native.core.position cimport WHOLE_OR_TOP
from solver._native.core.search cimport LOST, UNKNOWN, WON, tick
from solver._native.core.types cimport Cards, only
from solver._native.klondike.decide.blame cimport EVERYTHING, outdone_by
from solver._native.klondike.decide.ladder cimport ladder_ask, ladder_recall
from solver._native.klondike.decide.ordering cimport Context, Moves, list_moves, play_forced, take_best
from solver._native.klondike.state.stage cimport NO_CARD, Deal, advance, forget, is_won, reachable
from solver._native.klondike.state.tableau cimport and_lower
from solver._native.klondike.whole.lessons cimport learn, lessons_clear, lessons_free, look_up
from solver._native.klondike.whole.pins cimport arrive, find_fork, release
from solver._native.klondike.state.sketch cimport add_shared, has_pins, ties, untie


cdef struct Inquiry:
    # Are the pins of `state` enough to lose after `card` moves or, for NO_CARD, to keep the `needed` ones?
    Rungs* rungs
    int level
    int card
    Pins needed
    Pinned state


cdef void rungs_open(Rungs* rungs, Ladder* ladder, Runs runs, bint worry_back) noexcept nogil:
    cdef const Deal* deal = &ladder.context.deal
    cdef int level
    rungs.ladder = ladder
    for level in range(MAX_RUNGS):
        rungs.settings[level] = Setting(
            deal.talon_cards, ladder.rungs[level].spares, deal.any_on_space, runs == WHOLE_OR_TOP, worry_back
        )
        lessons_clear(&rungs.lessons[level], ladder.context.meter)


cdef void rungs_close(Rungs* rungs) noexcept nogil:
    cdef int level
    for level in range(MAX_RUNGS if rungs.ladder else 0):
        lessons_free(&rungs.lessons[level], rungs.ladder.context.meter)


cdef inline Cards _moved(const Pinned* s) noexcept nogil:
    return s.stage.out & ~s.stage.bases


cdef inline void _settle(const Rungs* rungs, int level, Pinned* s) noexcept nogil:
    play_forced(&rungs.ladder.context, &s.stage, rungs.settings[level].spares)
    release(&rungs.settings[level], s)


cdef inline Pinned _on_rung(const Rungs* rungs, int level, Pinned s) noexcept nogil:
    cdef Cards spares = rungs.settings[level].spares
    forget(&rungs.ladder.context.deal, &s.stage, rungs.ladder.rungs[level].slots, spares)
    _settle(rungs, level, &s)
    return s


cdef inline bint _move(const Rungs* rungs, int level, Pinned* s, int card) noexcept nogil:
    if not arrive(&rungs.settings[level], s, only(card)):
        return False
    advance(&rungs.ladder.context.deal, &s.stage, card)
    _settle(rungs, level, s)
    return True


cdef inline Outcome _recall(Rungs* rungs, int level, Pinned s) noexcept nogil:
    cdef const Deal* deal = &rungs.ladder.context.deal
    if is_won(deal, &s.stage, rungs.settings[level].spares):
        return WON
    cdef Outcome outcome = look_up(&rungs.lessons[level], deal.turning, &s, &rungs.blamed)
    if outcome == UNKNOWN and ladder_recall(rungs.ladder, level, &s.stage) == LOST:
        rungs.blamed = Pins(0, 0, 0, rungs.ladder.loss.blame & _moved(&s))
        if has_pins(&s.pins, &rungs.blamed):
            return LOST
    return outcome


cdef Outcome _recall_easier(Rungs* rungs, int level, const Pinned* s) noexcept nogil:
    # LOST, or else WON.
    cdef Outcome outcome = UNKNOWN
    while level and outcome == UNKNOWN:
        level -= 1
        outcome = _recall(rungs, level, _on_rung(rungs, level, s[0]))
    rungs.blamed.placed &= _moved(s)
    return LOST if outcome == LOST else WON


cdef Outcome _search_easier(Rungs* rungs, int level, const Pinned* s) noexcept nogil:
    cdef Outcome outcome = _decide(rungs, level - 1, _on_rung(rungs, level - 1, s[0]), True) if level else WON
    if outcome == WON:
        outcome = ladder_ask(rungs.ladder, level, &s.stage)
        rungs.blamed = Pins(0, 0, 0, rungs.ladder.loss.blame)
    rungs.blamed.placed &= _moved(s)
    return outcome


cdef Outcome _decide(Rungs* rungs, int level, Pinned s, bint wary) noexcept nogil:
    # As on the ladder, the easier games are searched first only if we are `wary`.
    cdef Outcome outcome = _recall(rungs, level, s)
    cdef bint diving = rungs.diving
    if outcome != UNKNOWN or tick(rungs.ladder.context.meter):
        return outcome
    outcome = _search_easier(rungs, level, &s) if wary and not diving else _recall_easier(rungs, level, &s)
    if outcome == WON:
        outcome = _fork(rungs, level, &s, wary or diving)
    if outcome == LOST:
        s.pins = rungs.blamed
    if outcome != UNKNOWN:
        learn(&rungs.lessons[level], rungs.ladder.context.meter, &s, outcome)
    return outcome


cdef inline Outcome _fork(Rungs* rungs, int level, const Pinned* s, bint asked_easier) noexcept nogil:
    # Twins lie on different parents, so one way is true of every position, whichever other pins it has.
    cdef Pinned ways[2]
    cdef Cards pair = find_fork(&rungs.settings[level], s, ways)
    if not pair:
        return _expand(rungs, level, s, asked_easier)
    cdef Outcome outcome = _decide(rungs, level, ways[0], False)
    cdef Pins first = rungs.blamed
    if outcome == LOST and ties(&first) & pair:
        outcome = _decide(rungs, level, ways[1], True)
        if ties(&rungs.blamed) & pair:
            add_shared(&rungs.blamed, &first, &s.pins)
            untie(&rungs.blamed, pair)
    return outcome


cdef Outcome _expand(Rungs* rungs, int level, const Pinned* s, bint asked_easier) noexcept nogil:
    cdef Context* context = &rungs.ladder.context
    cdef Pins* blamed = &rungs.blamed
    cdef Pins needed = Pins(0, 0, 0, 0), before
    cdef Cards lost = 0
    cdef Moves moves
    cdef Pinned after
    cdef Outcome outcome
    cdef int card
    cdef bint failed = False
    list_moves(context, &s.stage, rungs.settings[level].spares, &moves)
    while moves.cards:
        card, after = take_best(&moves), s[0]
        if not _move(rungs, level, &after, card):
            continue
        outcome = _recall(rungs, level, after)
        if outcome == UNKNOWN:
            if failed and not asked_easier:
                asked_easier, outcome = True, _search_easier(rungs, level, s)
                if outcome != WON:
                    return outcome
            outcome, failed = _decide(rungs, level, after, failed), True
        if outcome != LOST:
            return outcome

        # As on the ladder, a move that is not to blame for its loss takes others with it.
        before = s.pins
        untie(&before, only(card))
        if has_pins(&before, blamed):
            lost |= only(card) if blamed.placed & only(card) else outdone_by(&context.deal, &s.stage, card)
        blamed.placed &= _moved(s)
        if lost == EVERYTHING:
            return LOST
        moves.cards &= ~lost
        add_shared(&needed, blamed, &before)
    blamed[0] = _blame(rungs, level, s, needed, (s.stage.bases | reachable(&context.deal, &s.stage)) & ~lost)
    return LOST


cdef inline Pinned _released(const Inquiry* inquiry) noexcept nogil:
    cdef Pinned s = inquiry.state
    s.pins.gone = and_lower(s.pins.gone)
    s.pins.placed |= ~_moved(&s)
    release(&inquiry.rungs.settings[inquiry.level], &s)
    return s


cdef inline bint _is_enough(const Inquiry* inquiry, Pinned s) noexcept nogil:
    if inquiry.card == NO_CARD:
        return has_pins(&s.pins, &inquiry.needed)
    if not _move(inquiry.rungs, inquiry.level, &s, inquiry.card):
        return True
    return _recall(inquiry.rungs, inquiry.level, s) == LOST


cdef void _drop(Inquiry* inquiry, Cards* pins, Cards doubtful) noexcept nogil:
    # Drop those that the rest are enough without: all at once, or else by halves, the higher first.
    cdef Cards higher = doubtful
    cdef int _count
    pins[0] ^= doubtful
    if not doubtful or _is_enough(inquiry, _released(inquiry)):
        return
    pins[0] ^= doubtful
    for _count in range(popcount(doubtful) // 2):
        higher &= higher - 1
    if higher != doubtful:
        _drop(inquiry, pins, higher)
        _drop(inquiry, pins, doubtful ^ higher)


cdef Pins _blame(Rungs* rungs, int level, const Pinned* s, Pins needed, Cards cards) noexcept nogil:
    # Add to the needed pins of a lost state until they last, and lose after each of these cards' moves.
    cdef Inquiry inquiry = Inquiry(rungs, level, NO_CARD, needed, Pinned(s.stage, needed))
    cdef Pinned released = _released(&inquiry)
    cdef Pins* pins = &inquiry.state.pins
    cdef Pins kept
    while True:
        if not _is_enough(&inquiry, released):
            kept, pins[0] = pins[0], s.pins
            pins.placed &= _moved(s)
            _drop(&inquiry, &pins.straight, pins.straight & ~kept.straight)
            _drop(&inquiry, &pins.crossed, pins.crossed & ~kept.crossed)
            _drop(&inquiry, &pins.gone, pins.gone & ~kept.gone)
            _drop(&inquiry, &pins.placed, pins.placed & ~kept.placed)
            pins.gone = and_lower(pins.gone)
            released = _released(&inquiry)
        if not cards:
            return pins[0]
        inquiry.card = lowest_bit(cards)
        cards &= cards - 1


cdef Outcome rungs_ask(Rungs* rungs, int level, Pinned state) noexcept nogil:
    return _decide(rungs, level, _on_rung(rungs, level, state), False)


cdef Outcome rungs_recall(Rungs* rungs, int level, Pinned state) noexcept nogil:
    return _recall(rungs, level, _on_rung(rungs, level, state))
