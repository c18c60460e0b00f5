"""The depth-first search of the ladder's rungs.

Why a loss on a rung is a real loss: the rung can copy any line of the real game, or of a rung above it.

- When the other game moves a loose card to or from home, or takes a card that is a spare here, the rung
  stands still. Its clock is then at least as good as the other's.
- When the other game moves a base, or takes a tracked card, the rung makes the same move. The card has the
  same number in the shorter talon, or is its last card, which is always within reach. And the other game's
  own position shows that the move fits, with the help of the spares that are out there.

Say the base 6S moves onto the 7H, which was taken from late in the stock. The rung makes that move with the
help of the spare 7H. If it forgets spares, that is all. If it remembers them, the 7H is out from then on, and
needs a black 8 like any other card. The 7D might have helped instead, so such a rung tries each minimal set
of spares that is enough. One of those is part of what the other game has out.

So the rung never has more spares out than the game that it copies, and having fewer out is never worse. A
loss therefore holds for every real position with these seats and tracked cards, and at least these spares
out. That is true of each rung by itself, whichever rung consults it.
"""
from libc.stdint cimport uint64_t

from solver._native.core.bits cimport highest_bit, lowest_bit
from solver._native.core.position cimport MAX_TALON, UNLIMITED
from solver._native.core.search cimport LOST, UNKNOWN, USE_TABLE, WON, tick
from solver._native.core.types cimport only
from solver._native.klondike.decide.blame cimport EVERYTHING, blame_refusal, blame_refusals, outdone_by
from solver._native.klondike.decide.lessons cimport (
    known_loss, known_win, learn_loss, learn_win, lessons_clear, lessons_free,
)
from solver._native.klondike.decide.ordering cimport (
    Moves, list_moves, open_context, play_forced, punish, reward, safe_in, take_best,
)
from solver._native.klondike.decide.pins cimport (
    Wish, against_pin, going_home, grants, keep_locked, least_home, with_pins,
)
from solver._native.klondike.decide.scoring cimport blame_score, could_score
from solver._native.klondike.state.stage cimport Deal, advance, forget, is_won, slots_of, take_spares, track
from solver._native.klondike.state.tableau cimport Fit, and_lower, lowest_ranked
from solver._native.klondike.state.talon cimport PLENTY, redeals_of

cdef enum:
    SETS = 3  # In a lesson: those of a Loss.


cdef struct Way:
    # One way to make a move.
    Wish wish
    Fit fit
    Cards needs  # The spares that it takes.


cdef void ladder_open(Ladder* ladder, const Layout* root, Meter* meter, int techniques) noexcept nogil:
    cdef Context* context = &ladder.context
    open_context(context, root, meter, techniques)
    cdef int redeals = MAX_TALON if root.redeals_left == UNLIMITED else root.redeals_left
    ladder.pinning = False
    _open_rung(context, ladder.rungs, 0, True, NULL)

    # With few redeals, deals are lost to the clock, and remembering spares costs more than it saves.
    cdef bint hurried = redeals <= min(root.draw, 2)
    cdef Rung* rung = ladder.rungs
    ladder.top = 0
    while rung.spares:
        ladder.top += 1
        _open_rung(context, rung + 1, ladder.top * (12 if hurried else 6), not hurried, rung)
        rung += 1


cdef void _open_rung(
    const Context* context, Rung* rung, int tracked, bint remembers, Rung* below
) noexcept nogil:
    cdef const Deal* deal = &context.deal
    rung.slots, rung.spares, rung.remembers, rung.below = (1U << tracked) - 1, 0, remembers, below
    if tracked < deal.talon_size:
        rung.spares = deal.talon_cards & ~deal.seats[deal.talon[tracked]].under
    lessons_clear(&rung.lessons, context.meter)


cdef void ladder_close(Ladder* ladder) noexcept nogil:
    cdef int level
    for level in range(MAX_RUNGS):
        lessons_free(&ladder.rungs[level].lessons, ladder.context.meter)


cdef void ladder_consult(Ladder* ladder, int level) noexcept nogil:
    if ladder.top:
        ladder.rungs[ladder.top].below = &ladder.rungs[min(level, ladder.top - 1)]


cdef inline void _settle(const Context* context, const Rung* rung, Stage* stage) noexcept nogil:
    # Play the forced moves. A safe spare can always be home, where it is in no card's way, so it makes no
    # difference whether it is out. Calling it out makes the two cases one.
    cdef Cards safe = play_forced(context, stage, rung.spares)
    if rung.remembers:
        take_spares(&context.deal, stage, safe & rung.spares & ~stage.out)
    if stage.pins and context.deal.worry_back:
        stage.pins &= ~safe
        keep_locked(&context.deal, stage, rung.spares, 0 if rung.remembers else rung.spares)


cdef inline Stage _on_rung(const Context* context, const Rung* rung, const Stage* stage) noexcept nogil:
    cdef Stage seen = stage[0]
    if rung.remembers:
        track(&context.deal, &seen, rung.slots)
    else:
        forget(&context.deal, &seen, rung.slots, rung.spares)
    _settle(context, rung, &seen)
    return seen


cdef inline Outcome _recall(Ladder* ladder, Rung* rung, const Stage* stage) noexcept nogil:
    cdef const Deal* deal = &ladder.context.deal
    if is_won(deal, stage, rung.spares) or deal.score and could_score(deal, stage, rung.spares, EVERYTHING):
        ladder.plan = 0
        return WON
    cdef Cards moved = stage.out & ~stage.bases
    cdef Cards[SETS] facts = [~moved, moved | deal.rooted, stage.pins]
    cdef const Cards* found = known_win(&rung.lessons, deal, stage, ladder.pinning, facts, SETS)
    if found:
        ladder.plan = found[0]
        return WON
    found = known_loss(&rung.lessons, deal, stage, facts, SETS)
    if found:
        ladder.loss = Loss(found[0], found[1], found[2])
    return LOST if found else UNKNOWN


cdef inline Outcome _decide(Ladder* ladder, Rung* rung, Stage stage) noexcept nogil:
    cdef Outcome outcome = _recall(ladder, rung, &stage)
    return _search(ladder, rung, &stage) if outcome == UNKNOWN else outcome


cdef Outcome _consult(Ladder* ladder, Rung* rung, const Stage* above) noexcept nogil:
    # Decide a stage of a higher rung on this one, and first on those below it, where a loss is cheaper.
    cdef Stage stage = _on_rung(&ladder.context, rung, above)
    cdef Outcome outcome = _recall(ladder, rung, &stage)
    if outcome != UNKNOWN:
        return outcome
    outcome = _consult(ladder, rung.below, &stage) if rung.below else WON
    return _search(ladder, rung, &stage) if outcome == WON else outcome


cdef inline Outcome _file_loss(Ladder* ladder, Rung* rung, const Stage* stage) noexcept nogil:
    cdef Cards[SETS] facts = [ladder.loss.seated, ladder.loss.blame, ladder.loss.pins]
    if ladder.context.techniques & USE_TABLE:
        learn_loss(&rung.lessons, ladder.context.meter, stage, facts, SETS)
    return LOST


cdef Outcome _search(Ladder* ladder, Rung* rung, const Stage* stage) noexcept nogil:
    # Decide a settled stage that the rung does not know.
    cdef Context* context = &ladder.context
    cdef Outcome outcome = UNKNOWN if rung.below else WON
    cdef Stage seen
    if tick(context.meter):
        return UNKNOWN
    if rung.below != NULL and rung.below.lessons.count:
        seen = _on_rung(context, rung.below, stage)
        outcome = _recall(ladder, rung.below, &seen)
    if outcome != LOST:
        outcome = _expand(ladder, rung, stage, outcome == WON)
    elif rung.spares:
        _file_loss(ladder, rung, stage)
    cdef Cards[SETS] facts = [ladder.plan, stage.out | context.deal.rooted, stage.pins]
    if outcome == WON and context.techniques & USE_TABLE:
        learn_win(&rung.lessons, context.meter, stage, ladder.pinning, facts, SETS)
    return outcome


cdef inline Outcome _expand(Ladder* ladder, Rung* rung, const Stage* stage, bint won_below) noexcept nogil:
    cdef Context* context = &ladder.context
    cdef const Deal* deal = &context.deal
    cdef uint64_t began = context.meter.nodes
    cdef Cards moved = stage.out & ~stage.bases, failed = 0, lost = 0
    cdef Loss loss = Loss(deal.tableau_cards & ~moved, 0, 0)
    cdef Moves moves
    cdef Stage after
    cdef Way way
    cdef Outcome outcome
    cdef int card
    list_moves(context, stage, rung.spares, &moves)
    while moves.cards:
        # 1. A move may be known to lose even if it makes no pin and takes no spare.
        card = take_best(&moves)
        after = stage[0]
        advance(deal, &after, card)
        _settle(context, rung, &after)
        outcome = _recall(ladder, rung, &after)
        if outcome != LOST:
            if not _find_way(deal, rung, stage, Wish(only(card), rung.spares & ~stage.out, 0, 0, 0), &way):
                continue

            # 2. A win below costs a whole line and settles nothing, so ask only when moves are losing.
            if not won_below and context.meter.nodes - began >= PATIENCE:
                won_below = True
                if _consult(ladder, rung.below, stage) == LOST:
                    return _file_loss(ladder, rung, stage)

            # 3. Search the move.
            if way.needs or ladder.pinning:
                outcome = _try_ways(ladder, rung, stage, &way, 0, 0)
            else:
                outcome = _search(ladder, rung, &after) if outcome == UNKNOWN else outcome
                ladder.plan = only(card)
            if outcome == WON and failed:
                reward(context, card, failed)
            if outcome != LOST:
                return outcome
            failed |= only(card)

        # 4. A move that is not to blame for its loss takes others with it. If it takes all, its loss is ours,
        # and with the same talon it is filed already.
        lost |= only(card) if ladder.loss.blame & only(card) else outdone_by(deal, stage, card)
        if lost == EVERYTHING:
            ladder.loss.blame &= moved | deal.rooted
            return LOST if slots_of(&after) == slots_of(stage) else _file_loss(ladder, rung, stage)
        _add_loss(&loss, &ladder.loss, stage)
        moves.cards &= ~lost

    # 5. Blame what keeps the other cards from moving, and the locks from opening.
    blame_refusals(deal, stage, rung.spares, moves.offered & ~lost, &loss)
    if loss.pins and deal.worry_back:
        outcome = _try_unlocking(ladder, rung, stage, &loss)
        if outcome != LOST:
            return outcome
    if deal.score:
        loss.blame = blame_score(deal, stage, rung.spares, loss.blame)
    if not failed:
        punish(context, loss.blame)
    ladder.loss = loss
    return _file_loss(ladder, rung, stage)


cdef inline void _add_loss(Loss* loss, const Loss* after, const Stage* stage) noexcept nogil:
    # A stage's loss depends on all that the loss after one of its moves does, but for what that move brings.
    loss.blame |= after.blame & stage.out & ~stage.bases
    loss.pins |= after.pins & stage.pins


cdef Outcome _try_unlocking(Ladder* ladder, Rung* rung, const Stage* stage, Loss* loss) noexcept nogil:
    # A loss may depend on a lock only if the locked card cannot go home, or loses when it does. On a rung
    # that remembers spares it may go with their help, and that is a move.
    cdef const Deal* deal = &ladder.context.deal
    cdef Cards done = 0
    cdef Outcome outcome
    cdef Wish wish
    cdef Way way
    while loss.pins & ~done:
        wish = going_home(lowest_ranked(loss.pins & ~done), rung.spares & ~stage.out)
        done |= wish.bare
        if _find_way(deal, rung, stage, wish, &way):
            outcome = _try_ways(ladder, rung, stage, &way, 0, 0)
            if outcome != LOST:
                return outcome
            _add_loss(loss, &ladder.loss, stage)
        else:
            blame_refusal(deal, stage, wish, loss)
    return LOST


cdef inline Cards _used(const Fit* fit, Cards out) noexcept nogil:
    # The cards that a fit relies on: those on the table, and those under an out card at home.
    return fit.table | and_lower(fit.home & out)


cdef inline bint _find_way(
    const Deal* deal, const Rung* rung, const Stage* stage, Wish wish, Way* way
) noexcept nogil:
    # False if no fit grants the wish. Otherwise find one that needs a minimal set of the spares.
    cdef Cards rest, one, out = stage.out | wish.moved | wish.gone
    way.wish, way.needs = wish, 0
    wish = with_pins(deal, wish, stage.pins)
    if not grants(deal, stage, wish, 0, &way.fit):
        return False
    way.needs = rest = wish.spares & _used(&way.fit, out) if rung.remembers and wish.spares else 0
    while rest:
        one = only(highest_bit(rest))
        wish.spares = way.needs & ~one
        if grants(deal, stage, wish, 0, &way.fit):
            way.needs = wish.spares & _used(&way.fit, out)
        rest &= way.needs & ~one
    return True


cdef inline Stage _after(
    const Ladder* ladder, const Rung* rung, const Stage* stage, const Way* way
) noexcept nogil:
    cdef const Deal* deal = &ladder.context.deal
    cdef Stage after = stage[0]
    cdef Cards safe
    if way.wish.moved:
        advance(deal, &after, lowest_bit(way.wish.moved))
    take_spares(deal, &after, way.needs)
    if ladder.pinning and deal.worry_back:
        # An unlocking that takes no spare only drops its lock, so that play cannot go round in circles.
        after.pins = after.out & ~way.fit.home if after.key != stage.key else stage.pins
        after.pins &= ~way.wish.bare
    elif ladder.pinning:
        safe = safe_in(&ladder.context, stage, rung.spares) & way.fit.home
        after.pins = least_home(deal, stage, way.wish.moved, &way.fit, stage.pins | safe)
    _settle(&ladder.context, rung, &after)
    return after


cdef Outcome _try_ways(
    Ladder* ladder, Rung* rung, const Stage* stage, const Way* way, Cards given_spares, Cards given_pins
) noexcept nogil:
    # Make a move in this way, and then in each other that its loss does not cover.
    #
    # Say that the move takes the 7H and the 8C, and its loss blames the 7H alone. Then every way that takes
    # the 7H loses, and it remains to try without it. So there is one more case for each spare and each new
    # pin that the loss depends on. Ways that lack one of the `given` belong to an earlier case.
    cdef const Deal* deal = &ladder.context.deal
    cdef Outcome outcome = _decide(ladder, rung, _after(ladder, rung, stage, way))
    ladder.plan = way.needs | way.wish.moved
    if outcome != LOST:
        return outcome
    cdef Loss loss = ladder.loss
    cdef Cards one, spares = loss.blame & way.needs, pins = loss.pins & ~stage.pins
    cdef Wish wish
    cdef Way other
    if spares | pins:
        loss.blame |= way.wish.moved
        loss.pins &= stage.pins
    while spares & ~given_spares or pins & ~given_pins:
        wish, one = way.wish, spares & ~given_spares
        if one:
            wish.spares ^= one & -one
        else:
            wish = against_pin(deal, wish, lowest_ranked(pins & ~given_pins))
        if _find_way(deal, rung, stage, wish, &other):
            outcome = _try_ways(ladder, rung, stage, &other, given_spares, given_pins)
            if outcome != LOST:
                return outcome
            _add_loss(&loss, &ladder.loss, stage)
        else:
            blame_refusal(deal, stage, wish, &loss)
        given_spares |= one & -one
        given_pins |= 0 if one else lowest_ranked(pins & ~given_pins)
    ladder.loss = loss
    return LOST


cdef inline Rung* _rung_for(Ladder* ladder, int level, const Stage* stage) noexcept nogil:
    # If turning reaches every card from now on, rung 0 is no easier than the others, and serves for them all.
    cdef bint reaches_all = ladder.context.deal.turning.draw == 1 and redeals_of(stage.clock) == PLENTY
    return &ladder.rungs[0 if reaches_all else level]


cdef Outcome ladder_ask(Ladder* ladder, int level, const Stage* stage) noexcept nogil:
    cdef Rung* rung = _rung_for(ladder, level, stage)
    return _decide(ladder, rung, _on_rung(&ladder.context, rung, stage))
