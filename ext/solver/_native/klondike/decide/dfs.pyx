"""Decides a Klondike position.

The ladder does nearly all the work. If it loses, so does the real game. If it wins, this search follows its
line with real foundations. Where that fails, the ladder is asked again with pins, and only if its hope is
still false does this search try every move for itself.

A node is a Stage and the cards that are home. A move shifts loose cards to and from home (flood.pyx) and
then moves a base or a talon card. That cannot be undone, so there are no cycles, and a node whose moves all
lose is lost for good: the table is kept across restarts and between positions of one deal.
"""
from libc.string cimport memset

from solver._native.core.bits cimport lowest_bit
from solver._native.core.position cimport Position
from solver._native.core.schedule cimport Schedule, budget_of, is_dive
from solver._native.core.search cimport (
    ENDLESS, LOST, UNKNOWN, USE_LADDER, USE_RESTARTS, USE_TABLE, WON, Meter, Outcome, end_budget_at, tick,
)
from solver._native.core.stack cimport stack_free, stack_reserve
from solver._native.core.table cimport table_clear, table_find, table_free, table_insert
from solver._native.core.types cimport ALL_CARDS, MAX_LINE, Move, only
from solver._native.klondike.decide.flood cimport Heights, flood_fill, flood_free, heights_at
from solver._native.klondike.decide.ladder cimport ladder_ask, ladder_close, ladder_consult, ladder_open
from solver._native.klondike.decide.ordering cimport Context, Moves, list_moves, safe_in, shake
from solver._native.klondike.line.hops cimport MAX_HOPS, Hop, play_hops, write_line
from solver._native.klondike.state.stage cimport (
    NO_CARD, Deal, advance, forced_card, is_won, read_stage,
)
from solver._native.klondike.state.tableau cimport lowest_ranked, placeable
from solver._native.klondike.state.talon cimport NOTES, note, recall

cdef enum:
    HARD = 3000  # Nodes, after which pins pay even if no hope has failed.
    CLIMB = 3    # Dives consult rung 1 at first, and a higher one after each so many.

cdef Schedule SCHEDULE = Schedule(cycle=20, place=6, dive=250, thorough=2500, growth=40)


cdef void _open(Solver* solver, const Layout* root, Meter* meter, int techniques) noexcept nogil:
    # A solver may be opened again on another deal, and keeps small tables' memory.
    ladder_open(&solver.ladder, root, meter, techniques)
    table_clear(&solver.losses, meter)
    solver.start.worry_back, solver.start.runs = root.worry_back, root.runs
    solver.flood.any_on_space = root.any_on_space
    solver.tried = 0
    _aim(solver, root)


cdef void _close(Solver* solver) noexcept nogil:
    cdef Meter* meter = solver.ladder.context.meter
    ladder_close(&solver.ladder)
    table_free(&solver.losses, meter)
    flood_free(&solver.flood, meter)
    stack_free(&solver.choices, meter)


cdef bint _aim(Solver* solver, const Layout* layout) noexcept nogil:
    # Turn to a position reached by play from the root, keeping all that is known. False if it is not one.
    if layout.worry_back != solver.start.worry_back or layout.runs != solver.start.runs:
        return False
    if not read_stage(&solver.ladder.context.deal, layout, &solver.first):
        return False
    solver.start = layout[0]
    solver.won = False
    return True


cdef inline bint _flood(
    Solver* solver, const Stage* stage, Cards home, Cards movers, bint hasty
) noexcept nogil:
    cdef Context* context = &solver.ladder.context
    cdef Cards returnable = ~safe_in(context, stage, 0) if solver.start.worry_back else 0
    return flood_fill(&solver.flood, context.meter, stage, home, returnable, movers, hasty)


cdef inline bint _is_lost(const Solver* solver, const Stage* stage, Cards home) noexcept nogil:
    cdef uint64_t key[2]
    key[0], key[1] = ~home, stage.key
    cdef uint64_t* slot = table_find(&solver.losses, key, 2, NOTES)
    return slot and recall(solver.ladder.context.deal.turning, slot + 1, stage.clock) == LOST


cdef inline void _note_loss(Solver* solver, const Stage* stage, Cards home) noexcept nogil:
    cdef uint64_t key[2]
    cdef uint64_t* slot = NULL
    key[0], key[1] = ~home, stage.key
    if solver.ladder.context.techniques & USE_TABLE:
        slot = table_insert(&solver.losses, solver.ladder.context.meter, key, 2, NOTES)
    if slot:
        note(solver.ladder.context.deal.turning, slot + 1, stage.clock, LOST)


cdef Outcome _search(
    Solver* solver, Stage stage, Cards home, Cards plan, int depth, int first
) noexcept nogil:
    # `plan` is what is left of the ladder's last move. The node's choices go on the stack from index `first`.
    cdef Ladder* ladder = &solver.ladder
    cdef const Deal* deal = &ladder.context.deal
    cdef Outcome outcome
    cdef Cards safe
    cdef int card

    # 1. Play the forced moves.
    while True:
        safe = safe_in(&ladder.context, &stage, 0)
        home |= safe & stage.out & ~stage.bases
        card = forced_card(deal, &stage, safe, deal.talon_cards & ~stage.out)
        if card == NO_CARD:
            break
        solver.path[depth] = Choice(home, 0, card, True)
        depth += 1
        advance(deal, &stage, card)
        home |= only(card)
    if is_won(deal, &stage, 0):
        solver.length = depth
        return WON
    if _is_lost(solver, &stage, home):
        return LOST
    if not ladder.context.techniques & USE_LADDER:
        return _try_every_move(solver, &stage, home, depth, first)

    # 2. Follow the ladder's win, if it has one.
    outcome = _follow(solver, &stage, home, plan, depth, first)
    if outcome != LOST:
        return outcome
    outcome = ladder_ask(ladder, ladder.top, _pinned(ladder, &stage, home))
    if outcome != WON:
        return outcome
    outcome = _follow(solver, &stage, home, ladder.plan, depth, first)
    if outcome != LOST:
        return outcome

    # 3. That was a false hope.
    if not ladder.pinning:
        ladder.pinning = True
        return _search(solver, stage, home, 0, depth, first)
    return _try_every_move(solver, &stage, home, depth, first)


cdef inline const Stage* _pinned(const Ladder* ladder, Stage* stage, Cards home) noexcept nogil:
    if ladder.pinning:
        stage.pins = stage.out & ~stage.bases & ~home if ladder.context.deal.worry_back else home
    return stage


cdef inline Outcome _follow(
    Solver* solver, const Stage* stage, Cards home, Cards plan, int depth, int first
) noexcept nogil:
    # Move one card of the plan, after the fewest trips. LOST says only that this did not win.
    #
    # Turning reaches the plan's talon cards. The top rung's plan was made at this clock or a worse one, and
    # rung 0 is asked only if turning reaches every card.
    cdef const Deal* deal = &solver.ladder.context.deal
    cdef Cards cards
    cdef const Heights* heights
    plan &= stage.bases | deal.talon_cards & ~stage.out
    if not plan:
        return LOST
    cards = plan & placeable(stage.out & ~home, stage.bases, 0 if deal.any_on_space else stage.room)
    if cards:
        return _try(solver, stage, Choice(home, 0, lowest_bit(cards), False), plan, depth, first)
    if not _flood(solver, stage, home, plan, True):
        return UNKNOWN
    heights = heights_at(&solver.flood, solver.flood.count - 1)
    cards = heights.to_table or heights.to_home
    if not cards:
        return LOST
    cdef Choice choice = Choice(heights.home, 0, lowest_bit(cards), not heights.to_table)
    return _try(solver, stage, choice, plan, depth, first)


cdef inline Outcome _try(
    Solver* solver, const Stage* stage, Choice choice, Cards plan, int depth, int first
) noexcept nogil:
    cdef Stage after = stage[0]
    solver.path[depth] = choice
    advance(&solver.ladder.context.deal, &after, choice.card)
    return _search(solver, after, _home_after(&choice), plan, depth + 1, first)


cdef Outcome _try_every_move(
    Solver* solver, const Stage* stage, Cards home, int depth, int first
) noexcept nogil:
    cdef Context* context = &solver.ladder.context
    cdef Outcome outcome = LOST
    cdef Moves moves
    cdef Choice choice
    cdef Choice* choices
    cdef Cards highest = home
    cdef int index, best, end = first
    if tick(context.meter):
        return UNKNOWN
    solver.tried += 1

    # With worry-back, all the heights within reach are one position. The highest stands for them.
    list_moves(context, stage, 0, &moves)
    if not _flood(solver, stage, home, moves.cards, False):
        return UNKNOWN
    for index in range(solver.flood.count if solver.start.worry_back else 0):
        highest = max(highest, heights_at(&solver.flood, index).home)
    if highest == home or not _is_lost(solver, stage, highest):
        end = _list_choices(solver, stage, &moves, first)
    if end < 0:
        return UNKNOWN
    while end > first and outcome == LOST:
        choices = <Choice*>solver.choices.items
        best = first
        for index in range(first + 1, end):
            if choices[index].merit > choices[best].merit:
                best = index
        end -= 1
        choice, choices[best] = choices[best], choices[end]
        outcome = _try(solver, stage, choice, 0, depth, end)
    if outcome == LOST:
        _note_loss(solver, stage, highest)
        _note_loss(solver, stage, home)
    return outcome


cdef inline Cards _home_after(const Choice* choice) noexcept nogil:
    return choice.home | only(choice.card) if choice.to_home else choice.home


cdef int _list_choices(Solver* solver, const Stage* stage, const Moves* moves, int end) noexcept nogil:
    # Push the flood's moves. Returns the new top of the stack, or -1 if memory ran out.
    cdef Ladder* ladder = &solver.ladder
    cdef Cards cards, safe = safe_in(&ladder.context, stage, 0)
    cdef const Heights* heights
    cdef Choice* choices
    cdef int order, card, score
    for order in range(solver.flood.count):
        heights = heights_at(&solver.flood, order)
        cards = heights.to_home | heights.to_table
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            if not stack_reserve(&solver.choices, ladder.context.meter, (end + 2) * sizeof(Choice)):
                return -1
            choices = <Choice*>solver.choices.items
            score = moves.merit[card] - heights.moves - 50 * heights.pulls
            if heights.to_home & only(card):
                choices[end] = Choice(heights.home, score - 1, card, True)
                end += 1
            if heights.to_table & ~safe & only(card):
                choices[end] = Choice(heights.home, score, card, False)
                end += 1
    return end


cdef inline int _send_home(Hop* hops, Cards cards) noexcept nogil:
    # The lowest first, so that each is bare and next in its suit.
    cdef int count = 0
    while cards:
        hops[count] = Hop(lowest_bit(lowest_ranked(cards)), True)
        cards ^= only(hops[count].card)
        count += 1
    return count


cdef int _hops(Solver* solver, Hop* hops) noexcept nogil:
    # Walk the path again, to spell out how the foundations got from each choice to the next.
    cdef Stage stage = solver.first
    cdef Cards home = solver.start.home, cards
    cdef const Choice* choice
    cdef const Heights* heights
    cdef int depth, order, count = 0
    for depth in range(solver.length):
        choice = &solver.path[depth]
        cards = safe_in(&solver.ladder.context, &stage, 0) & stage.out & ~stage.bases & ~home
        home |= cards
        count += _send_home(hops + count, cards)
        if home != choice.home:
            # The search has made this very flood, so there is room for it.
            _flood(solver, &stage, home, only(choice.card), True)
            if heights_at(&solver.flood, solver.flood.count - 1).home != choice.home:
                _flood(solver, &stage, home, 0, False)
            order = 0
            while heights_at(&solver.flood, order).home != choice.home:
                order += 1
            heights = heights_at(&solver.flood, order)
            if count + heights.moves > MAX_HOPS - 104:
                return -1
            order = heights.moves
            while heights.moves:
                cards = heights.home ^ solver.flood.found[heights.parent].home
                hops[count + heights.moves - 1] = Hop(lowest_bit(cards), heights.home & cards != 0)
                heights = &solver.flood.found[heights.parent]
            count += order
        hops[count] = Hop(choice.card, choice.to_home)
        count += 1
        home = _home_after(choice)
        advance(&solver.ladder.context.deal, &stage, choice.card)
    return count + _send_home(hops + count, 0 if solver.ladder.context.deal.wanted else ALL_CARDS & ~home)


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

    cdef uint64_t prepare(self, int attempt) noexcept nogil:
        cdef Ladder* ladder = &self.solver.ladder
        cdef bint restarts = ladder.context.techniques & USE_RESTARTS
        if attempt:
            shake(&ladder.context)
        else:
            memset(ladder.context.bias, 0, sizeof(ladder.context.bias))
            self.solver.began = self.meter.nodes
        cdef bint dives = restarts and is_dive(SCHEDULE, attempt)
        ladder_consult(ladder, 1 + attempt // CLIMB if dives else ladder.top)
        ladder.pinning |= self.meter.nodes - self.solver.began > HARD
        return budget_of(SCHEDULE, attempt) if restarts else ENDLESS

    cdef Outcome attempt(self) noexcept nogil:
        end_budget_at(&self.meter, self.meter.nodes + self.prepare(self.round))
        cdef Outcome outcome = _search(&self.solver, self.solver.first, self.solver.start.home, 0, 0, 0)
        self.solver.won = outcome == WON
        return outcome

    cdef void restart(self, const Layout* root) noexcept nogil:
        _open(&self.solver, root, &self.meter, self.solver.ladder.context.techniques)
        self.round = 0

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
        self.round = 0

    def use_pins(self):
        """For tests: make pins from the start, which few deals would come to."""
        self.solver.ladder.pinning = True

    @property
    def uses_pins(self):
        return self.solver.ladder.pinning

    @property
    def real_nodes(self):
        """The positions of the real game from which every move was tried."""
        return self.solver.tried

    def line(self):
        """The win that the last run found."""
        cdef Move moves[MAX_LINE]
        cdef int index, length = self.write_win(moves, True) if self.solver.won else 0
        return [moves[index] for index in range(length)]
