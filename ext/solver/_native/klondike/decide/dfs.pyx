"""Decides a Klondike position.

A node is a Stage and the cards that are home. A move shuffles loose cards to and from home (flood.pyx)
and then moves a base or a talon card. That cannot be undone, so there are no cycles, and a node whose
moves all lose is lost for good: the table is kept across restarts and between positions of one deal.

The ladder has no foundations, so it cannot see every loss that comes from them, least of all with no
worry-back. When many of its hopes have failed, this search also runs on the lower rungs' shorter talons,
with real heights. There a spare may go home or come back whenever the position stays legal. That is not
done if spaces take any card, since `call_spares` cannot choose between a spare and a space.
"""
from libc.string cimport memset

from solver._native.core.bits cimport lowest_bit
from solver._native.klondike.decide.flood cimport Spot, flood_fill, flood_free, spot_at
from solver._native.klondike.line.hops cimport MAX_HOPS, Hop, play_hops, write_line
from solver._native.klondike.decide.ladder cimport (
    ladder_ask, ladder_close, ladder_lock, ladder_open, ladder_plan, ladder_recall,
)
from solver._native.klondike.decide.ordering cimport Context, Moves, list_moves, safe_in, shake
from solver._native.core.position cimport Position
from solver._native.core.schedule cimport Schedule, budget_of, is_dive
from solver._native.core.search cimport (
    ENDLESS, LOST, UNKNOWN, USE_LADDER, USE_RESTARTS, USE_TABLE, WON, Meter, Outcome, end_budget_at,
    narrow_budget, tick,
)
from solver._native.core.stack cimport stack_free, stack_reserve
from solver._native.klondike.state.stage cimport (
    NO_CARD, Deal, advance, forced_card, forget, is_won, read_stage,
)
from solver._native.core.table cimport table_clear, table_find, table_free, table_insert
from solver._native.klondike.state.talon cimport NOTES, note, recall
from solver._native.core.types cimport ACES, KING, MAX_LINE, Move, only

cdef enum:
    FAVOURED = 1 << 20  # The merit of a move that the ladder has won after.
    HARD = 20000        # Nodes, after which locks pay even if no hope has failed,
    LOW_RUNG = 2        # on this rung and those below.

cdef Schedule SCHEDULE = Schedule(cycle=20, place=6, dive=80, thorough=2500, growth=40)


cdef void _open(Solver* solver, const Layout* root, Meter* meter, int techniques) noexcept nogil:
    # A solver may be opened again on another deal, and keeps small tables' memory.
    cdef int level
    ladder_open(&solver.ladder, root, meter, techniques)
    for level in range(MAX_RUNGS):
        table_clear(&solver.notes[level], meter)
    solver.start.worry_back, solver.start.runs = root.worry_back, root.runs
    solver.misled = False
    solver.flood.any_on_space = root.any_on_space
    _aim(solver, root)


cdef void _close(Solver* solver) noexcept nogil:
    cdef Meter* meter = solver.ladder.context.meter
    cdef int level
    ladder_close(&solver.ladder)
    for level in range(MAX_RUNGS):
        table_free(&solver.notes[level], meter)
    flood_free(&solver.flood, meter)
    stack_free(&solver.choices, meter)


cdef bint _aim(Solver* solver, const Layout* layout) noexcept nogil:
    # Turn to a position reached by play from the root, keeping all that is known. False if it is not one.
    if layout.worry_back != solver.start.worry_back or layout.runs != solver.start.runs:
        return False
    if not read_stage(&solver.ladder.context.deal, layout, &solver.first):
        return False
    solver.start = layout[0]
    solver.round, solver.won = 0, False
    return True


cdef Outcome _play_round(Solver* solver) noexcept nogil:
    cdef Meter* meter = solver.ladder.context.meter
    cdef bint restarts = solver.ladder.context.techniques & USE_RESTARTS
    cdef uint64_t outer = narrow_budget(meter, budget_of(SCHEDULE, solver.round) if restarts else ENDLESS)
    cdef Outcome outcome = _attempt(solver, solver.round)
    end_budget_at(meter, outer)
    solver.round += 1
    solver.won = outcome == WON
    return outcome


cdef Outcome _attempt(Solver* solver, int round) noexcept nogil:
    cdef Ladder* ladder = &solver.ladder
    cdef Context* context = &ladder.context
    cdef bint restarts = context.techniques & USE_RESTARTS
    if round:
        shake(context)
    else:
        memset(context.bias, 0, sizeof(context.bias))
        solver.hopes, solver.began = 0, context.meter.nodes
    ladder.diving = restarts and is_dive(SCHEDULE, round)
    cdef uint64_t spent = context.meter.nodes - solver.began
    if solver.misled or solver.always_thorough:
        ladder_lock(ladder, ladder.top)
    elif spent > HARD:
        ladder_lock(ladder, LOW_RUNG)
    solver.use_ladder = context.techniques & USE_LADDER and (round or not restarts)
    solver.use_rungs = solver.hopes > max(<uint64_t>500, spent // 50)
    solver.use_rungs = (solver.use_rungs or solver.always_thorough) and not context.deal.any_on_space
    return _search(solver, ladder.top, solver.first, solver.start.home, 0, 0)


cdef inline bint _flood(
    Solver* solver, const Stage* stage, Cards spares, Cards home, Cards movers
) noexcept nogil:
    cdef Context* context = &solver.ladder.context
    cdef Cards returnable = ~safe_in(context, stage, spares) if solver.start.worry_back else 0
    return flood_fill(&solver.flood, context.meter, stage, spares, home, returnable, movers)


cdef inline Outcome _recall(const Solver* solver, int level, const Stage* stage, Cards home) noexcept nogil:
    cdef uint64_t key[2]
    key[0], key[1] = ~home, stage.key
    cdef uint64_t* slot = table_find(&solver.notes[level], key, 2, NOTES)
    return recall(solver.ladder.context.deal.turning, slot + 1, stage.clock) if slot else UNKNOWN


cdef inline void _note(
    Solver* solver, int level, const Stage* stage, Cards home, Outcome outcome
) noexcept nogil:
    cdef uint64_t key[2]
    cdef uint64_t* slot = NULL
    key[0], key[1] = ~home, stage.key
    # A real win is not noted: it must be found again, for its line.
    if solver.ladder.context.techniques & USE_TABLE and (outcome == LOST or level < solver.ladder.top):
        slot = table_insert(&solver.notes[level], solver.ladder.context.meter, key, 2, NOTES)
    if slot:
        note(solver.ladder.context.deal.turning, slot + 1, stage.clock, outcome)


cdef Outcome _search(Solver* solver, int level, Stage stage, Cards home, int depth, int first) noexcept nogil:
    # The node's choices go on the stack from index `first`.
    cdef Ladder* ladder = &solver.ladder
    cdef const Deal* deal = &ladder.context.deal
    cdef Cards spares = ladder.rungs[level].spares
    cdef Outcome outcome
    cdef Stage after
    cdef Moves moves
    cdef Choice choice
    cdef Choice* choices
    cdef Cards safe, highest
    cdef int card, index, best, end

    # 1. Play the forced moves.
    while True:
        safe = safe_in(&ladder.context, &stage, spares)
        home |= safe & (stage.out & ~stage.bases | spares)
        card = forced_card(deal, &stage, safe, deal.talon_cards & ~spares & ~stage.out)
        if card == NO_CARD:
            break
        solver.path[depth] = Choice(home, 0, card, True)
        depth += 1
        advance(deal, &stage, card)
        home |= only(card)
    if is_won(deal, &stage, spares):
        solver.length = depth
        return WON

    # 2. Ask the table, then the ladder.
    outcome = _recall(solver, level, &stage, home)
    if outcome != UNKNOWN:
        return outcome
    if tick(ladder.context.meter):
        return UNKNOWN
    if solver.use_ladder:
        stage.held = _held(ladder, level, &stage, home)
        outcome = ladder_ask(ladder, level, &stage)
        if outcome == WON and solver.use_rungs and level:
            after = stage
            forget(deal, &after, ladder.rungs[level - 1].slots, ladder.rungs[level - 1].spares)
            outcome = _search(solver, level - 1, after, home, depth, first)
        if outcome == WON and ladder.is_reserve:
            outcome = ladder_plan(ladder, &stage)
        if outcome != WON:
            return outcome
        solver.hopes += 1
        stage.held = 0

    # 3. With worry-back, all the heights within reach are one position. The highest stands for them.
    list_moves(&ladder.context, &stage, spares, &moves)
    if not _flood(solver, &stage, spares, home, moves.cards):
        return UNKNOWN
    highest = home
    if solver.start.worry_back:
        for index in range(solver.flood.count):
            highest = max(highest, spot_at(&solver.flood, index).home)

    # 4. Try each choice, best first.
    outcome = UNKNOWN if highest == home else _recall(solver, level, &stage, highest)
    if outcome == UNKNOWN:
        end = _list_choices(solver, level, &stage, &moves, safe, first)
        if end < 0:
            return UNKNOWN
        outcome = LOST
        while end > first and outcome == LOST:
            choices = <Choice*>solver.choices.items
            best = first
            for index in range(first + 1, end):
                if choices[index].merit > choices[best].merit:
                    best = index
            choice = solver.path[depth] = choices[best]
            end -= 1
            choices[best] = choices[end]
            after = stage
            advance(deal, &after, choice.card)
            outcome = _search(solver, level, after, _home_after(&choice), depth + 1, end)
        if outcome == UNKNOWN:
            return outcome
        solver.misled |= solver.use_ladder and outcome == LOST
        _note(solver, level, &stage, highest, outcome)
    if highest != home:
        _note(solver, level, &stage, home, outcome)
    return outcome


cdef inline Cards _held(const Ladder* ladder, int level, const Stage* stage, Cards home) noexcept nogil:
    # With spares, one set of heights stands for others that a lock would tell apart.
    return stage.out & ~stage.bases & ~home if level == ladder.top and ladder.rungs[level].locking else 0


cdef inline Cards _home_after(const Choice* choice) noexcept nogil:
    return choice.home | only(choice.card) if choice.to_home else choice.home


cdef int _list_choices(
    Solver* solver, int level, const Stage* stage, const Moves* moves, Cards safe, int end
) noexcept nogil:
    # Push the flood's moves. Returns the new top of the stack, or -1 if memory ran out.
    cdef Ladder* ladder = &solver.ladder
    cdef Cards plan = ladder.plan if solver.use_ladder and ladder.is_reserve else 0
    cdef Cards cards
    cdef const Spot* spot
    cdef Choice* choices
    cdef Stage after
    cdef Outcome known = UNKNOWN
    cdef int order, card, score
    for order in range(solver.flood.count):
        spot = spot_at(&solver.flood, order)
        cards = spot.to_home | spot.to_table
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            if solver.use_ladder:
                after = stage[0]
                after.held = _held(ladder, level, stage, spot.home)
                advance(&ladder.context.deal, &after, card)
                known = ladder_recall(ladder, level, &after)
            if known == LOST:
                continue
            if not stack_reserve(&solver.choices, ladder.context.meter, (end + 2) * sizeof(Choice)):
                return -1
            choices = <Choice*>solver.choices.items
            score = moves.merit[card] - spot.moves - 50 * spot.pulls
            if plan & only(card) or (known == WON and not plan):
                score += FAVOURED
            if spot.to_home & only(card):
                choices[end] = Choice(spot.home, score - 1, card, True)
                end += 1
            if spot.to_table & ~safe & only(card):
                choices[end] = Choice(spot.home, score, card, False)
                end += 1
    return end


cdef inline int _send_home(Hop* hops, Cards cards) noexcept nogil:
    cdef int count = 0
    while cards:
        hops[count] = Hop(lowest_bit(cards), True)
        count += 1
        cards &= cards - 1
    return count


cdef int _hops(Solver* solver, Hop* hops) noexcept nogil:
    # Walk the path again, to spell out how the foundations got from each choice to the next.
    cdef Stage stage = solver.first
    cdef Cards home = solver.start.home, cards
    cdef const Choice* choice
    cdef const Spot* spot
    cdef int depth, rank, order, count = 0
    for depth in range(solver.length):
        choice = &solver.path[depth]
        for rank in range(KING + 1):
            cards = safe_in(&solver.ladder.context, &stage, 0) & stage.out & ~stage.bases
            cards &= ~home & ACES << rank
            home |= cards
            count += _send_home(hops + count, cards)
        if home != choice.home:
            # The search has made this very flood, so there is room for it.
            _flood(solver, &stage, 0, home, 0)
            order = 0
            while spot_at(&solver.flood, order).home != choice.home:
                order += 1
            spot = spot_at(&solver.flood, order)
            if count + spot.moves > MAX_HOPS - 104:
                return -1
            order = spot.moves
            while spot.moves:
                cards = spot.home ^ solver.flood.spots[spot.parent].home
                hops[count + spot.moves - 1] = Hop(lowest_bit(cards), spot.home & cards != 0)
                spot = &solver.flood.spots[spot.parent]
            count += order
        hops[count] = Hop(choice.card, choice.to_home)
        count += 1
        home = _home_after(choice)
        advance(&solver.ladder.context.deal, &stage, choice.card)
    for rank in range(0 if solver.ladder.context.deal.wanted else KING + 1):
        count += _send_home(hops + count, ACES << rank & ~home)
    return count


cdef class KlondikeSearch(Search):
    def __init__(self, Position position not None, int techniques, bytes wanted not None=b""):
        """If any cards are `wanted`, a win is a line that turns one up, or brings it within reach."""
        cdef Cards cards = 0
        cdef Card card
        for card in wanted:
            cards |= only(card & 63)
        _open(&self.solver, position.known(False), &self.meter, techniques)
        self.solver.ladder.context.deal.wanted = cards

    def __dealloc__(self):
        _close(&self.solver)

    cdef Outcome attempt(self) noexcept nogil:
        return _play_round(&self.solver)

    cdef void restart(self, const Layout* root) noexcept nogil:
        _open(&self.solver, root, &self.meter, self.solver.ladder.context.techniques)

    cdef int write_win(self, Move* line, bint tidy) noexcept nogil:
        cdef Hop hops[MAX_HOPS]
        cdef int count = _hops(&self.solver, hops)
        if count < 0:
            return -1
        if tidy:
            return write_line(&self.solver.start, hops, count, line)
        return play_hops(&self.solver.start, hops, count, line)

    def aim(self, Position position not None):
        """Turn to a position that play can reach from the first."""
        if not _aim(&self.solver, position.known(False)):
            raise ValueError("that position does not follow from this search's deal")

    def be_thorough(self):
        """For tests: use locks and the lower rungs from the start, which few deals would come to."""
        self.solver.always_thorough = True

    def line(self):
        """The win that the last run found."""
        cdef Move moves[MAX_LINE]
        cdef int index, length = self.write_win(moves, True) if self.solver.won else 0
        return [moves[index] for index in range(length)]
