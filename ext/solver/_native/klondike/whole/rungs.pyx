"""Searches the game with ties, which is the ladder's game with whole runs.

Its steps, and the reasons why they miss no win, are those of decide/ladder.pyx. A layout takes the place of a
fit, and a loss also names the ties that it depends on (see pins.pxd).
"""
from libc.stdint cimport uint64_t

from solver._native.core.bits cimport highest_bit, lowest_bit
from solver._native.core.position cimport WHOLE_OR_TOP
from solver._native.core.search cimport LOST, UNKNOWN, WON, tick
from solver._native.core.types cimport Cards, only
from solver._native.klondike.decide.blame cimport EVERYTHING, might_move_excused, outdone_by
from solver._native.klondike.decide.ladder cimport PATIENCE, Rung
from solver._native.klondike.decide.lessons cimport (
    known_loss, known_win, learn_loss, learn_win, lessons_clear, lessons_free,
)
from solver._native.klondike.decide.ordering cimport (
    Context, Moves, list_moves, play_forced, punish, reward, take_best,
)
from solver._native.klondike.state.sketch cimport Pins, ties, untie
from solver._native.klondike.state.stage cimport Deal, advance, forget, is_won, slots_of, take_spares, track
from solver._native.klondike.state.tableau cimport and_lower, lowest_ranked
from solver._native.klondike.whole.pins cimport (
    MAX_WISHES, Arrangement, Wish, blame_refusal, grants, lower, pins_after, release, ways_against,
    ways_to_leave, wish_for,
)

cdef enum:
    SETS = 5       # In a lesson: see `_write`.
    LONGEST = 400  # Losses in one list (see decide/lessons.pxd).


cdef struct Way:
    # One way to make a move.
    Wish wish
    Arrangement layout
    Cards needs  # The spares that it takes.


cdef void rungs_open(Rungs* rungs, Ladder* ladder, Runs runs) noexcept nogil:
    cdef const Deal* deal = &ladder.context.deal
    cdef int level
    rungs.ladder = ladder
    rungs.setting = Setting(deal.talon_cards, deal.any_on_space, runs == WHOLE_OR_TOP, deal.worry_back)
    for level in range(MAX_RUNGS):
        lessons_clear(&rungs.lessons[level], ladder.context.meter)
        rungs.lessons[level].longest = LONGEST


cdef void rungs_close(Rungs* rungs) noexcept nogil:
    cdef int level
    for level in range(MAX_RUNGS if rungs.ladder else 0):
        lessons_free(&rungs.lessons[level], rungs.ladder.context.meter)


cdef inline Lessons* _lessons(Rungs* rungs, const Rung* rung) noexcept nogil:
    return rungs.lessons + (rung - rungs.ladder.rungs)


cdef inline Cards _moved(const Pinned* s) noexcept nogil:
    return s.stage.out & ~s.stage.bases


cdef inline Cards _left(const Rung* rung, const Pinned* s) noexcept nogil:
    return rung.spares & ~s.stage.out


cdef inline void _settle(const Rungs* rungs, const Rung* rung, Pinned* s) noexcept nogil:
    cdef Cards safe = play_forced(&rungs.ladder.context, &s.stage, rung.spares)
    if rung.remembers:
        take_spares(&rungs.ladder.context.deal, &s.stage, safe & _left(rung, s))
    untie(&s.pins, safe | ~s.stage.out)


cdef inline Pinned _on_rung(const Rungs* rungs, const Rung* rung, Pinned s) noexcept nogil:
    if rung.remembers:
        track(&rungs.ladder.context.deal, &s.stage, rung.slots)
    else:
        forget(&rungs.ladder.context.deal, &s.stage, rung.slots, rung.spares)
    _settle(rungs, rung, &s)
    return s


cdef inline const Cards* _write(Cards* facts, Cards seated, Cards moved, const Pins* pins) noexcept nogil:
    facts[0], facts[1], facts[2], facts[3], facts[4] = seated, moved, pins.straight, pins.crossed, pins.gone
    return facts


cdef inline const Cards* _facts(const Rungs* rungs, const Pinned* s, Cards* facts) noexcept nogil:
    return _write(facts, ~_moved(s), _moved(s) | rungs.ladder.context.deal.rooted, &s.pins)


cdef inline bint _is_lost(Rungs* rungs, const Rung* rung, const Pinned* s) noexcept nogil:
    cdef Cards facts[SETS]
    cdef const Cards* found = known_loss(
        _lessons(rungs, rung), &rungs.ladder.context.deal, &s.stage, _facts(rungs, s, facts), SETS
    )
    if found:
        rungs.blamed = Blame(Pins(found[2], found[3], found[4], found[1]), found[0])
    return found != NULL


cdef inline Outcome _recall(Rungs* rungs, const Rung* rung, Pinned* s) noexcept nogil:
    # Unless the state is known to lose, this also releases its ties.
    cdef const Deal* deal = &rungs.ladder.context.deal
    if is_won(deal, &s.stage, rung.spares):
        return WON
    if _is_lost(rungs, rung, s):
        return LOST
    release(&rungs.setting, s, _left(rung, s))
    cdef Cards facts[SETS]
    _facts(rungs, s, facts)
    return WON if known_win(_lessons(rungs, rung), deal, &s.stage, True, facts, SETS) else UNKNOWN


cdef inline Outcome _decide(Rungs* rungs, const Rung* rung, Pinned s) noexcept nogil:
    cdef Outcome outcome = _recall(rungs, rung, &s)
    return _search(rungs, rung, &s, not rung.below) if outcome == UNKNOWN else outcome


cdef Outcome _consult(Rungs* rungs, const Rung* rung, const Pinned* above) noexcept nogil:
    cdef Pinned s = _on_rung(rungs, rung, above[0])
    cdef Outcome outcome = _recall(rungs, rung, &s)
    if outcome != UNKNOWN:
        return outcome
    outcome = _consult(rungs, rung.below, &s) if rung.below else WON
    return _search(rungs, rung, &s, True) if outcome == WON else outcome


cdef inline Outcome _file_loss(Rungs* rungs, const Rung* rung, const Pinned* s) noexcept nogil:
    cdef Cards facts[SETS]
    _write(facts, rungs.blamed.seated, rungs.blamed.pins.placed, &rungs.blamed.pins)
    learn_loss(_lessons(rungs, rung), rungs.ladder.context.meter, &s.stage, facts, SETS)
    return LOST


cdef Outcome _search(Rungs* rungs, const Rung* rung, const Pinned* s, bint won_below) noexcept nogil:
    # Decide a released state that the rung does not know.
    cdef Pinned seen
    cdef Cards facts[SETS]
    if tick(rungs.ladder.context.meter):
        return UNKNOWN
    if not won_below and _lessons(rungs, rung.below).count:
        seen = _on_rung(rungs, rung.below, s[0])
        if _is_lost(rungs, rung.below, &seen):
            return _file_loss(rungs, rung, s) if rung.spares else LOST
    cdef Outcome outcome = _expand(rungs, rung, s, won_below)
    if outcome == WON:
        _facts(rungs, s, facts)
        learn_win(_lessons(rungs, rung), rungs.ladder.context.meter, &s.stage, True, facts, SETS)
    return outcome


cdef inline Outcome _expand(Rungs* rungs, const Rung* rung, const Pinned* s, bint won_below) noexcept nogil:
    cdef Context* context = &rungs.ladder.context
    cdef Pins* blamed = &rungs.blamed.pins
    cdef Pins blame = Pins(0, 0, 0, 0)
    cdef uint64_t began = context.meter.nodes
    cdef Cards lost = 0, failed = 0
    cdef Moves moves
    cdef Pinned after
    cdef Way way
    cdef Outcome outcome
    cdef int card
    list_moves(context, &s.stage, rung.spares, &moves)
    while moves.cards:
        # 1. A move may be known to lose even if it makes no pin and takes no spare.
        card, after = take_best(&moves), s[0]
        advance(&context.deal, &after.stage, card)
        _settle(rungs, rung, &after)
        if not _is_lost(rungs, rung, &after):
            if not _find_way(rungs, rung, s, wish_for(only(card), _left(rung, s)), &way):
                continue

            # 2. When moves are losing, ask the rung below. Then search the move.
            if not won_below and context.meter.nodes - began >= PATIENCE:
                won_below = True
                if _consult(rungs, rung.below, s) == LOST:
                    return _file_loss(rungs, rung, s)
            outcome = _try_ways(rungs, rung, s, &way, Pins(0, 0, 0, 0))
            if outcome == WON and failed:
                reward(context, card, failed)
            if outcome != LOST:
                return outcome
            failed |= only(card)

        # 3. A move that is not to blame for its loss takes others with it.
        lost |= only(card) if blamed.placed & only(card) else outdone_by(&context.deal, &s.stage, card)
        if lost == EVERYTHING:
            blamed.placed &= _moved(s) | context.deal.rooted
            if slots_of(&after.stage) != slots_of(&s.stage) or _lessons(rungs, rung).is_crowded:
                _file_loss(rungs, rung, s)
            return LOST
        _add_loss(&blame, blamed, s)
        moves.cards &= ~lost

    _blame_refusals(rungs, rung, s, moves.offered & ~lost, &blame)
    if not failed:
        punish(context, blame.placed)
    rungs.blamed = Blame(blame, context.deal.tableau_cards & ~_moved(s))
    return _file_loss(rungs, rung, s)


cdef inline void _add_loss(Pins* blame, const Pins* after, const Pinned* s) noexcept nogil:
    blame.straight |= after.straight & s.pins.straight
    blame.crossed |= after.crossed & s.pins.crossed
    blame.gone |= after.gone & s.pins.gone
    blame.placed |= after.placed & _moved(s)


cdef inline void _blame_refusals(
    const Rungs* rungs, const Rung* rung, const Pinned* s, Cards cards, Pins* blame
) noexcept nogil:
    # Add enough blame to keep these cards from moving, and each named tie from being undone.
    cdef Wish wishes[MAX_WISHES]
    cdef Cards card, done = 0
    cdef int index
    cards &= might_move_excused(&rungs.ladder.context.deal, &s.stage, rung.spares, blame.placed)
    while cards:
        wishes[0] = wish_for(cards & -cards, _left(rung, s))
        blame_refusal(&rungs.setting, s, wishes, blame)
        cards &= cards - 1
    while ties(blame) & ~done:
        card = lowest_ranked(ties(blame) & ~done)
        done |= card
        for index in range(ways_to_leave(&rungs.setting, s, _left(rung, s), card, wishes)):
            blame_refusal(&rungs.setting, s, wishes + index, blame)


cdef inline Cards _used(const Arrangement* layout, Cards out) noexcept nogil:
    return layout.table | and_lower(layout.home & out)


cdef inline bint _find_way(
    const Rungs* rungs, const Rung* rung, const Pinned* s, Wish wish, Way* way
) noexcept nogil:
    # False if no layout grants the wish. Otherwise find one that needs a minimal set of the spares.
    cdef Cards rest, one, out = s.stage.out | wish.moved
    way.wish, way.needs = wish, 0
    if not grants(&rungs.setting, &s.stage, s.pins, &wish, &way.layout):
        return False
    if rung.remembers and wish.spares:
        way.needs = wish.spares & _used(&way.layout, out)
        rest = way.needs & ~wish.down
        while rest:
            one = only(highest_bit(rest))
            wish.spares = way.needs & ~one
            if grants(&rungs.setting, &s.stage, s.pins, &wish, &way.layout):
                way.needs = wish.spares & _used(&way.layout, out)
            rest &= way.needs & ~one
        wish.spares = way.needs
    if not rungs.setting.worry_back:
        lower(&rungs.setting, s, wish, &way.layout)
    return True


cdef Outcome _try_ways(
    Rungs* rungs, const Rung* rung, const Pinned* s, const Way* way, Pins given
) noexcept nogil:
    # Make a move in this way, and then in each other that its loss does not cover. There is a case for each
    # spare and each new pin that the loss names. Ways that lack one of the `given` belong to an earlier case.
    cdef const Deal* deal = &rungs.ladder.context.deal
    cdef Pinned after = Pinned(s.stage, pins_after(&rungs.setting, s, &way.wish, &way.layout))
    advance(deal, &after.stage, lowest_bit(way.wish.moved))
    take_spares(deal, &after.stage, way.needs)
    _settle(rungs, rung, &after)
    cdef Outcome outcome = _decide(rungs, rung, after)
    if outcome != LOST:
        return outcome
    cdef Blame blamed = rungs.blamed
    cdef Pins new = blamed.pins
    cdef Wish wishes[MAX_WISHES]
    cdef Way other
    cdef int index, count
    untie(&new, ties(&s.pins))
    new.gone &= ~s.pins.gone
    new.placed &= way.needs
    if not ties(&new) | new.gone | new.placed:
        return LOST
    blamed.pins = Pins(0, 0, 0, way.wish.moved | way.wish.down & _moved(s))
    _add_loss(&blamed.pins, &rungs.blamed.pins, s)
    while True:
        count = _next_case(&rungs.setting, way.wish, &new, &given, wishes)
        if not count:
            rungs.blamed = blamed
            return LOST
        for index in range(count):
            if not _find_way(rungs, rung, s, wishes[index], &other):
                blame_refusal(&rungs.setting, s, wishes + index, &blamed.pins)
                continue
            outcome = _try_ways(rungs, rung, s, &other, given)
            if outcome != LOST:
                return outcome
            _add_loss(&blamed.pins, &rungs.blamed.pins, s)


cdef inline int _next_case(
    const Setting* setting, Wish wish, const Pins* new, Pins* given, Wish* wishes
) noexcept nogil:
    # The wishes that deny one of the `new` spares and pins, which is then given. Returns their number.
    cdef Cards cards = new.placed & ~given.placed
    wishes[0] = wish
    if cards:
        wishes[0].spares ^= cards & -cards
        given.placed |= cards & -cards
        return 1
    cards = new.gone & ~given.gone
    if cards:
        wishes[0].held |= cards & -cards
        given.gone |= cards & -cards
        return 1
    cards = (new.straight & ~given.straight | new.crossed & ~given.crossed) & ~wish.down
    if not cards:
        return 0
    cards &= -cards
    given.straight |= cards & new.straight
    given.crossed |= cards & new.crossed
    return ways_against(setting, wish, cards, new.crossed & cards != 0, wishes)


cdef inline Rung* _top(const Rungs* rungs) noexcept nogil:
    return &rungs.ladder.rungs[rungs.ladder.top]


cdef Outcome rungs_ask(Rungs* rungs, Pinned state) noexcept nogil:
    return _decide(rungs, _top(rungs), _on_rung(rungs, _top(rungs), state))


cdef Outcome rungs_recall(Rungs* rungs, Pinned state) noexcept nogil:
    state = _on_rung(rungs, _top(rungs), state)
    return _recall(rungs, _top(rungs), &state)
