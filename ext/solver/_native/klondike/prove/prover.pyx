"""Finds a proof that a Klondike position is lost, in the form that docs/reference/proofs.md describes.

The prover searches sets of positions. A set is a Stage, whose seated and tracked cards are fixed, with Facts
about the other cards. It is lost if each move is refused or leads into patterns that are already lost. It
then becomes a pattern itself, with only those facts that the refusals and the later patterns need. If a
move leads into a pattern that also holds the set that it came from, no other move is tried.

Like the ladder (decide/ladder.pyx), it first tries larger sets, which fix fewer cards of the talon and say
nothing about the foundations. Unlike the ladder it may use no dominance rule, as a proof must answer every
move. It takes only the order of the moves from the search.
"""
cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from solver._native.core.bits cimport highest_bit, lowest_bit, popcount
from solver._native.core.position cimport MAX_TALON, UNLIMITED, Layout, Position
from solver._native.core.schedule cimport Schedule, budget_of
from solver._native.core.search cimport ALL_TECHNIQUES, FAULT, LOST, UNKNOWN, WON, Outcome, Search, halt, tick
from solver._native.core.stack cimport Stack, stack_free, stack_reserve
from solver._native.core.table cimport Table, first_slot, slot_at, table_free, table_grow
from solver._native.core.text cimport Text, take_text
from solver._native.core.types cimport Cards, next_home, only, prefix
from solver._native.klondike.decide.ordering cimport Context, Moves, list_moves, play_forced, shake, take_best
from solver._native.klondike.prove.facts cimport (
    HOME, LOOSE, MOVED, Facts, Query, allowed, explain_refusal, implies, no_facts,
)
from solver._native.klondike.prove.patterns cimport (
    Pattern, Patterns, add_pattern, free_patterns, pattern_at, skipped, write_proof,
)
from solver._native.klondike.state.stage cimport (
    Deal, Stage, advance, cards_at, forget, reachable, read_deal, read_stage, take_spares, track,
)
from solver._native.klondike.state.tableau cimport Fit, and_lower, safe_cards
from solver._native.klondike.state.talon cimport END, Clock, covers, make_clock, offset_of, redeals_of

cdef enum:
    LEVELS = 5
    SLOT_WORDS = 3
    CREDIT = 30
    MOST_CREDIT = 1 << 16

cdef int[LEVELS] TRACKED = [0, 9, 15, 22, MAX_TALON]
cdef Schedule SCHEDULE = Schedule(cycle=1, place=0, dive=0, thorough=2048, growth=100)


cdef struct Level:
    # How much the sets of one search know.
    uint32_t slots     # The part of the talon that they fix.
    Cards spares       # The rest.
    bint remembers     # Whether they know which spares have moved,
    bint knows_home    # and which cards cannot come back from home.
    Level* below       # The level that fixes less of the talon.
    Level* plain       # The same level with no facts about the foundations, if this one has some.
    Table answers


cdef struct Node:
    Stage stage
    Facts facts


cdef struct Answer:
    # A slot of a level's table. Many may have the same fixed cards.
    Cards fixed
    Cards moved
    uint32_t pattern  # If the set is won, this only keeps its facts, and only on levels that need them.
    Clock clock
    unsigned char outcome


cdef struct Work:
    # A node whose moves are being answered.
    Level* level
    const Node* node
    Facts needed
    bint wary     # A move has lost, so that there is reason to doubt the others.
    bint settled  # The pattern that was found last holds the node itself.


cdef inline Cards _fixed(const Deal* deal, const Level* level, const Stage* stage) noexcept nogil:
    return stage.bases | deal.talon_cards & ~level.spares & ~stage.out


@cython.final
cdef class KlondikeProver(Search):
    cdef Context context
    cdef Level levels[2 * LEVELS]
    cdef Level* top
    cdef Node root
    cdef Cards can_stay
    cdef bint worry_back
    cdef Patterns patterns
    cdef Stack links      # Of the nodes on the path.
    cdef size_t linked
    cdef uint32_t found   # After a loss: the pattern that holds the set.
    cdef bint is_proved

    def __init__(self, Position position not None):
        cdef const Layout* layout = position.known(False)
        cdef Deal* deal = &self.context.deal
        cdef int card
        read_deal(deal, layout)
        self.context.meter, self.context.techniques = &self.meter, ALL_TECHNIQUES
        read_stage(deal, layout, &self.root.stage)
        for card in range(64):
            self.can_stay |= only(card) if deal.seats[card].step else 0
        self.root.facts.of[LOOSE] = self.root.stage.out & ~self.root.stage.bases & ~layout.home
        self.root.facts.of[HOME] = layout.home
        self.worry_back = layout.worry_back
        self.open_levels(layout)

    def __dealloc__(self):
        self.forget_answers()
        free_patterns(&self.patterns, &self.meter)

    def proof(self):
        """The text of the proof that `run` has found, or None if there is no memory for it."""
        cdef Text text
        memset(&text, 0, sizeof(Text))
        self.forget_answers()
        is_whole = self.is_proved and write_proof(
            &text, &self.meter, &self.context.deal, &self.patterns, self.found
        )
        self.is_proved = False
        free_patterns(&self.patterns, &self.meter)
        return take_text(&text, &self.meter, is_whole)

    cdef void forget_answers(self) noexcept nogil:
        cdef int index
        for index in range(2 * LEVELS):
            table_free(&self.levels[index].answers, &self.meter)
        stack_free(&self.links, &self.meter)

    cdef void open_levels(self, const Layout* layout) noexcept nogil:
        cdef const Deal* deal = &self.context.deal
        cdef int index, slot, tracked
        cdef int redeals = MAX_TALON if layout.redeals_left == UNLIMITED else layout.redeals_left
        cdef bint is_hurried = redeals <= min(layout.draw, 2)
        cdef bint is_free = layout.draw == 1 and redeals >= deal.talon_size  # Any card can be reached.
        cdef Level* level
        cdef Level* exact
        for index in range(LEVELS):
            level, exact = &self.levels[index], &self.levels[LEVELS + index]
            tracked = MAX_TALON * index if is_free else 12 * index if is_hurried else TRACKED[index]
            level.slots, level.remembers = (1U << tracked) - 1, not is_hurried or not index
            for slot in range(tracked, deal.talon_size):
                level.spares |= only(deal.talon[slot])
            level.below = level - 1 if index else NULL
            exact[0] = level[0]
            exact.below, exact.plain = exact - 1 if index else NULL, &self.levels[0] if is_free else level
            exact.knows_home = not layout.worry_back or layout.any_on_space
            self.top = exact
            if not level.spares:
                break

    cdef uint64_t budget(self) noexcept nogil:
        return budget_of(SCHEDULE, self.round)

    cdef Outcome attempt(self) noexcept nogil:
        if self.round:
            shake(&self.context)
        self.linked = 0
        cdef Outcome outcome = self.ask(self.top.plain, &self.root, False)
        if outcome == WON:
            outcome = self.ask(self.top, &self.root, False)
        self.is_proved = outcome == LOST
        return outcome

    cdef inline Query query(self, const Level* level, const Node* node, Cards card) noexcept nogil:
        return Query(&self.context.deal, &node.stage, self.can_stay, level.spares, card, no_facts(), 0)

    cdef inline const Facts* facts_of(self, uint32_t pattern) noexcept nogil:
        return &pattern_at(&self.patterns, pattern).facts

    cdef inline void relax(self, const Level* level, Node* node) noexcept nogil:
        # Forget what this level does not know.
        cdef Stage* stage = &node.stage
        if level.remembers:
            track(&self.context.deal, stage, level.slots)
        else:
            forget(&self.context.deal, stage, level.slots, level.spares)
        cdef Cards moved = stage.out & ~stage.bases
        node.facts.of[MOVED] = moved & self.can_stay
        node.facts.of[HOME] &= moved & ~safe_cards(prefix(moved | level.spares)) if level.knows_home else 0
        node.facts.of[LOOSE] &= moved if level.plain else 0
        if level.plain:
            self.keep_stuck(level, node)

    cdef void keep_stuck(self, const Level* level, Node* node) noexcept nogil:
        # A loose card that can go home may as well be there. Keep the fact only for those that cannot.
        cdef Cards available = node.stage.out & ~node.stage.bases | level.spares, refused = 0, rest
        cdef Query query = self.query(level, node, 0)
        cdef Fit fit
        while True:
            rest = next_home(prefix(available & ~node.facts.of[LOOSE])) & node.facts.of[LOOSE]
            if self.worry_back:
                rest |= node.facts.of[HOME] & ~(node.facts.of[HOME] >> 1)
            rest &= ~refused
            if not rest:
                return
            query.card = rest & -rest
            if allowed(&query, &node.facts, &fit):
                node.facts.of[LOOSE] &= ~query.card
                node.facts.of[HOME] &= ~query.card
                refused = 0
            else:
                refused |= query.card

    cdef inline Outcome ask(self, Level* level, const Node* node, bint wary) noexcept nogil:
        cdef Node relaxed = node[0]
        self.relax(level, &relaxed)
        cdef Outcome outcome = self.recall(level, &relaxed)
        return self.search(level, &relaxed, wary) if outcome == UNKNOWN else outcome

    cdef inline Outcome recall(self, const Level* level, const Node* node) noexcept nogil:
        # A loss holds for every smaller set, and a win for every larger one.
        cdef const Deal* deal = &self.context.deal
        cdef Cards fixed = _fixed(deal, level, &node.stage), moved = node.facts.of[MOVED]
        cdef const Answer* answer
        if not fixed:
            return WON
        if not level.answers.slots:
            return UNKNOWN
        cdef size_t index = first_slot(&level.answers, &fixed, 1, 0)
        while True:
            answer = <Answer*>slot_at(&level.answers, index, SLOT_WORDS)
            index += 1
            if not answer.fixed:
                return UNKNOWN
            if answer.fixed != fixed:
                continue
            if answer.outcome == LOST:
                if not answer.moved & ~moved and covers(deal.turning, answer.clock, node.stage.clock):
                    if not level.plain or implies(&node.facts, self.facts_of(answer.pattern)):
                        self.found = answer.pattern
                        return LOST
            elif not moved & ~answer.moved and covers(deal.turning, node.stage.clock, answer.clock):
                if not level.plain or implies(self.facts_of(answer.pattern), &node.facts):
                    return WON

    cdef inline Outcome learn(self, Level* level, const Node* node, Outcome outcome) noexcept nogil:
        cdef Table* table = &level.answers
        cdef Cards fixed = _fixed(&self.context.deal, level, &node.stage), moved = node.facts.of[MOVED]
        if outcome == LOST:
            moved = self.facts_of(self.found).of[MOVED]
        elif level.plain:
            self.found = self.patterns.count
            if not add_pattern(&self.patterns, &self.meter, fixed, &node.facts, 0, NULL, 0):
                return UNKNOWN
        else:
            moved |= safe_cards(prefix(node.stage.out & ~node.stage.bases | level.spares))
        if not table.room and not table_grow(table, &self.meter, 1, 0, SLOT_WORDS - 1):
            return UNKNOWN
        cdef size_t index = first_slot(table, &fixed, 1, 0)
        while slot_at(table, index, SLOT_WORDS)[0]:
            index += 1
        cdef Answer* answer = <Answer*>slot_at(table, index, SLOT_WORDS)
        answer[0] = Answer(fixed, moved, self.found, node.stage.clock, outcome)
        table.room -= 1
        return outcome

    cdef bint is_in_found(self, const Node* node) noexcept nogil:
        # Does the pattern just found, which fixes no card that the node does not, hold all of the node?
        cdef const Deal* deal = &self.context.deal
        cdef const Pattern* pattern = pattern_at(&self.patterns, self.found)
        cdef Clock clock = node.stage.clock
        if not implies(&node.facts, &pattern.facts):
            return False
        cdef Cards listed = pattern.fixed & deal.talon_cards
        cdef int turned = offset_of(clock)
        if turned != END:
            turned = popcount(cards_at(deal, &node.stage, (2U << turned) - 1) & listed)
        clock = make_clock(deal.turning, redeals_of(clock), turned, popcount(listed))
        return covers(deal.turning, pattern.clock, clock)

    cdef Outcome search(self, Level* level, const Node* node, bint wary) noexcept nogil:
        # Decide a set that the level does not know.
        cdef Outcome outcome = WON
        cdef Node easier = node[0]
        if tick(&self.meter):
            return UNKNOWN

        # 1. Send safe cards home. The pattern that is found then has nearly always no need of them.
        play_forced(&self.context, &easier.stage, level.spares)
        if easier.stage.key != node.stage.key:
            outcome = self.ask(level, &easier, wary)
            if outcome != LOST or self.is_in_found(node):
                return outcome
            outcome = WON

        # 2. A loss of a larger set will do. A win of one costs a whole line and settles nothing, so the
        # level below is searched only once there is reason to expect a loss.
        if level.plain:
            outcome = self.ask(level.plain, node, wary)
        if outcome == WON and level.below:
            easier = node[0]
            self.relax(level.below, &easier)
            outcome = self.recall(level.below, &easier)
            if outcome == UNKNOWN:
                outcome = self.search(level.below, &easier, True) if wary else self.expand(level, node, False)
                if not wary:
                    return outcome and self.learn(level, node, outcome)
        if outcome == WON:
            outcome = self.expand(level, node, True)
        return outcome and self.learn(level, node, outcome)

    cdef Outcome expand(self, Level* level, const Node* node, bint asked_below) noexcept nogil:
        cdef const Deal* deal = &self.context.deal
        cdef const Stage* stage = &node.stage
        cdef Cards fixed = _fixed(deal, level, stage), failed = 0
        cdef Cards unanswered = stage.bases | reachable(deal, stage)
        cdef Work work = Work(level, node, no_facts(), False, False)
        cdef size_t first = self.linked, before
        cdef Outcome outcome = LOST
        cdef Query query = self.query(level, node, 0)
        cdef Moves moves
        cdef Cards checked = 0
        cdef Fit fit
        work.needed.of[MOVED] = skipped(deal, fixed & deal.talon_cards)
        list_moves(&self.context, stage, level.spares, &moves)

        # 1. Answer the likely moves, best first. Then show why each other move is refused, or answer it too.
        while unanswered and outcome == LOST and not work.settled:
            if moves.cards:
                query.card = only(take_best(&moves))
                if not moves.certain & query.card or level.plain:
                    if not allowed(&query, &node.facts, &fit):
                        continue
            else:
                query.card = unanswered & -unanswered
                if not allowed(&query, &work.needed, &fit):
                    unanswered ^= query.card
                    continue
            if failed and not asked_below:
                asked_below = True
                outcome = self.ask(level.below, node, True)
                if outcome != WON:
                    self.linked = first
                    return outcome
            unanswered &= ~query.card
            before = self.meter.nodes
            outcome = self.answer(&work, query)
            if outcome == WON and failed:
                self.give_credit(query.card, failed)
            if self.meter.nodes > before:
                failed |= query.card
                work.wary = True

        # 2. A card that is said to be loose must have no way home, and one at home no way back.
        while outcome == LOST and not work.settled:
            unanswered = (work.needed.of[LOOSE] | (work.needed.of[HOME] if self.worry_back else 0)) & ~checked
            if not unanswered:
                break
            query.card = unanswered & -unanswered
            checked |= query.card
            outcome = self.refuse(&work, &query)

        if outcome == LOST and not work.settled:
            self.found = self.patterns.count
            if not add_pattern(
                &self.patterns, &self.meter, fixed, &work.needed, stage.clock,
                <uint32_t*>self.links.items + first if first < self.linked else NULL, self.linked - first,
            ):
                outcome = UNKNOWN
        self.linked = first
        return outcome

    cdef inline void give_credit(self, Cards winner, Cards losers) noexcept nogil:
        cdef int* credit = self.context.credit
        credit[lowest_bit(winner)] = min(credit[lowest_bit(winner)] + CREDIT, MOST_CREDIT)
        while losers:
            credit[lowest_bit(losers)] = max(credit[lowest_bit(losers)] - CREDIT, -MOST_CREDIT)
            losers &= losers - 1

    cdef inline Outcome refuse(self, Work* work, const Query* query) noexcept nogil:
        if explain_refusal(query, &work.node.facts, &work.needed):
            return LOST
        halt(&self.meter, FAULT)
        return UNKNOWN

    cdef Outcome answer(self, Work* work, Query query) noexcept nogil:
        # Find patterns that hold every result of one case of a move.
        cdef const Facts* known = &work.node.facts
        cdef Node after
        if not self.play(work.level, work.node, query, &after):
            return self.refuse(work, &query)
        cdef Outcome outcome = self.ask(work.level, &after, work.wary)
        if outcome != LOST:
            return outcome
        work.settled = self.is_in_found(work.node)
        if not stack_reserve(&self.links, &self.meter, (self.linked + 1) * sizeof(uint32_t)):
            return UNKNOWN
        (<uint32_t*>self.links.items)[self.linked] = self.found
        self.linked += 1

        # The pattern's facts are either known before the move, or split the case: the part in which one
        # of them is false needs other patterns.
        cdef Facts facts = pattern_at(&self.patterns, self.found).facts
        cdef Query other
        cdef Cards rest, one
        cdef int kind
        query.assumed.of[MOVED] |= query.card
        for kind in range(3):
            rest = facts.of[kind] & ~query.assumed.of[kind]
            work.needed.of[kind] |= rest & known.of[kind]
            rest &= ~known.of[kind]
            while rest and outcome == LOST and not work.settled:
                one = rest & -rest
                rest ^= one
                other = query
                if kind == MOVED:
                    other.unplayed |= one
                else:
                    other.assumed.of[LOOSE + HOME - kind] |= one
                work.wary = True
                outcome = self.answer(work, other)
                query.assumed.of[kind] |= one
        return outcome

    cdef bint play(self, const Level* level, const Node* node, Query query, Node* after) noexcept nogil:
        # Choose one way to make the move, which takes few spares and leaves few cards home for good.
        cdef Cards moved = node.stage.out | query.assumed.of[MOVED] | query.card, needs = 0, rest, one
        cdef Cards offered = level.spares & ~moved
        cdef Fit fit
        if not allowed(&query, &node.facts, &fit):
            return False
        if level.remembers:
            needs = rest = offered & (fit.table | and_lower(fit.home & moved))
            while rest:
                one = only(highest_bit(rest))
                query.unplayed = offered & ~needs | one
                if allowed(&query, &node.facts, &fit):
                    needs &= ~one & (fit.table | and_lower(fit.home & moved))
                rest &= needs & ~one
            query.unplayed = offered & ~needs
            query.assumed.of[MOVED] |= needs
        if level.knows_home:
            rest = fit.home & (moved | needs) & ~and_lower(node.facts.of[HOME] | query.assumed.of[HOME])
            rest &= ~safe_cards(prefix(node.stage.out & ~node.stage.bases | level.spares))
            while rest:
                one = rest & -rest
                query.assumed.of[LOOSE] |= one
                if not allowed(&query, &node.facts, &fit):
                    query.assumed.of[LOOSE] ^= one
                rest &= fit.home & ~one
        after.stage = node.stage
        advance(&self.context.deal, &after.stage, lowest_bit(query.card))
        needs = query.assumed.of[MOVED] & level.spares & ~node.stage.out
        take_spares(&self.context.deal, &after.stage, needs)
        after.facts.of[LOOSE], after.facts.of[HOME] = fit.table, fit.home
        return True
