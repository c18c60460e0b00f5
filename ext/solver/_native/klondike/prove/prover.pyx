"""Finds a proof that a Klondike position is lost, in the form that docs/reference/proofs.md describes.

It is a depth-first search over sets of positions. A set is a Stage, whose seated and tracked cards are fixed,
with Facts about the other cards. It is lost if each move is refused, or leads into patterns that are known to
be lost. It then becomes a pattern itself, with only the facts that those refusals and patterns need. If a
move leads into a pattern that also holds the set that it came from, no other move is tried (backjumping).

Like the ladder (decide/ladder.pyx), it first tries larger sets, which fix less of the talon. Unlike the
ladder, it may skip no move for being dominated by another, since a proof must answer every move. From the
search it takes only advice on which move to try first.
"""
cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from solver._native.core.bits cimport lowest_bit, popcount
from solver._native.core.position cimport MAX_TALON, UNLIMITED, Layout, Position
from solver._native.core.schedule cimport Schedule, budget_of
from solver._native.core.search cimport ALL_TECHNIQUES, FAULT, LOST, UNKNOWN, WON, Outcome, Search, halt, tick
from solver._native.core.stack cimport Stack, stack_free, stack_reserve
from solver._native.core.table cimport Table, table_free
from solver._native.core.text cimport Text, take_text
from solver._native.core.types cimport Cards, only, prefix
from solver._native.klondike.decide.ordering cimport (
    Context, Moves, list_moves, open_context, play_forced, shake, take_best,
)
from solver._native.klondike.prove.answers cimport Answer, file_answer, look_up
from solver._native.klondike.prove.facts cimport (
    HOME, LOOSE, MOVED, Facts, Query, allowed, explain_refusal, implies, keep_stuck, no_facts, send_few_home,
    take_few_spares,
)
from solver._native.klondike.prove.patterns cimport (
    Pattern, Patterns, add_pattern, free_patterns, pattern_at, skipped, write_proof,
)
from solver._native.klondike.state.stage cimport (
    Deal, Stage, advance, cards_at, reachable, read_stage, take_spares, track,
)
from solver._native.klondike.state.tableau cimport Fit, safe_cards
from solver._native.klondike.state.talon cimport END, Clock, covers, make_clock, offset_of, redeals_of

cdef enum:
    LEVELS = 5

cdef int[LEVELS] TRACKED = [0, 9, 15, 22, MAX_TALON]
cdef Schedule SCHEDULE = Schedule(cycle=1, place=0, dive=0, thorough=2048, growth=100)


cdef struct Level:
    uint32_t slots  # The part of the talon that this level's sets fix.
    Cards spares    # The rest.
    Level* below    # The level that fixes less.
    Table answers


cdef struct Node:
    Stage stage
    Facts facts


cdef struct Work:
    # A node whose moves are being answered.
    Level* level
    const Node* node
    Facts needed
    bint wary     # A move has lost, so there is reason to doubt the others.
    bint settled  # The pattern that was found last holds the node itself.


cdef inline Cards _fixed(const Deal* deal, const Level* level, const Stage* stage) noexcept nogil:
    return stage.bases | deal.talon_cards & ~level.spares & ~stage.out


cdef inline Cards _safe(const Level* level, const Stage* stage) noexcept nogil:
    return safe_cards(prefix(stage.out & ~stage.bases | level.spares))


@cython.final
cdef class KlondikeProver(Search):
    cdef Context context
    cdef Level levels[LEVELS]
    cdef Level* top        # It fixes the whole talon.
    cdef Node root
    cdef Cards can_stay
    cdef bint worry_back
    cdef bint is_free      # Turning reaches every card, so only the foundations can make the order matter.
    cdef bint foundations  # Whether sets have facts about them yet. Most losses need none,
    cdef int plain_rounds  # so this many attempts do without.
    cdef Patterns patterns
    cdef Stack links       # Those of the nodes on the path,
    cdef size_t linked     # and their number.
    cdef uint32_t found    # After a loss: the pattern that holds the set.
    cdef bint is_proved

    def __init__(self, Position position not None):
        cdef const Layout* layout = position.known(False)
        cdef Deal* deal = &self.context.deal
        cdef int card
        open_context(&self.context, layout, &self.meter, ALL_TECHNIQUES)
        read_stage(deal, layout, &self.root.stage)
        for card in range(64):
            self.can_stay |= only(card) if deal.seats[card].step else 0
        self.root.facts.of[LOOSE] = self.root.stage.out & ~self.root.stage.bases & ~layout.home
        self.root.facts.of[HOME] = layout.home
        self.worry_back = layout.worry_back
        self.open_levels(layout.draw, MAX_TALON if layout.redeals_left == UNLIMITED else layout.redeals_left)

    def __dealloc__(self):
        self.forget_answers()
        free_patterns(&self.patterns, &self.meter)

    def proof(self):
        """The text of the proof that `run` has found, or None if there is no memory for it. Ask only once."""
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
        for index in range(LEVELS):
            table_free(&self.levels[index].answers, &self.meter)
        stack_free(&self.links, &self.meter)

    cdef void open_levels(self, int draw, int redeals) noexcept nogil:
        # With few redeals, deals are lost for want of them, and seldom to one part of the talon or to a
        # stuck card.
        cdef const Deal* deal = &self.context.deal
        cdef bint is_hurried = redeals <= min(draw, 2)
        cdef int index, slot, tracked
        cdef Level* level
        self.is_free = draw == 1 and redeals >= deal.talon_size
        self.plain_rounds = 6 if is_hurried else 2
        for index in range(LEVELS):
            self.top = level = &self.levels[index]
            tracked = MAX_TALON * index if self.is_free else 12 * index if is_hurried else TRACKED[index]
            level.slots, level.below = (1U << tracked) - 1, level - 1 if index else NULL
            for slot in range(tracked, deal.talon_size):
                level.spares |= only(deal.talon[slot])
            if not level.spares:
                break

    cdef uint64_t budget(self) noexcept nogil:
        return budget_of(SCHEDULE, self.round)

    cdef Outcome attempt(self) noexcept nogil:
        cdef Outcome outcome = WON
        if self.round:
            shake(&self.context)
        self.linked = 0
        if not self.foundations and self.round < self.plain_rounds:
            outcome = self.ask(&self.levels[0] if self.is_free else self.top, &self.root, False)
        if outcome == WON:
            self.foundations = True
            outcome = self.ask(self.top, &self.root, False)
        self.is_proved = outcome == LOST
        return outcome

    cdef inline Query query(self, const Level* level, const Node* node) noexcept nogil:
        return Query(&self.context.deal, &node.stage, self.can_stay, level.spares, 0, no_facts(), 0)

    cdef inline bint knows_home(self) noexcept nogil:
        # If cards may come back and only kings take a space, any lower foundations that fit can be reached.
        return self.foundations and (not self.worry_back or self.context.deal.any_on_space)

    cdef inline void relax(self, const Level* level, Node* node) noexcept nogil:
        # Widen a set, by forgetting what this level does not know.
        cdef Stage* stage = &node.stage
        track(&self.context.deal, stage, level.slots)
        cdef Cards moved = stage.out & ~stage.bases
        node.facts.of[MOVED] = moved & self.can_stay
        node.facts.of[LOOSE] &= moved if self.foundations else 0
        node.facts.of[HOME] &= moved & ~_safe(level, stage) if self.knows_home() else 0
        if self.foundations:
            keep_stuck(self.query(level, node), &node.facts, self.worry_back)

    cdef inline Outcome ask(self, Level* level, const Node* node, bint wary) noexcept nogil:
        cdef Node relaxed = node[0]
        self.relax(level, &relaxed)
        cdef Outcome outcome = self.recall(level, &relaxed)
        return self.search(level, &relaxed, wary) if outcome == UNKNOWN else outcome

    cdef inline Outcome recall(self, const Level* level, const Node* node) noexcept nogil:
        cdef Cards fixed = _fixed(&self.context.deal, level, &node.stage)
        if not fixed:
            return WON
        return look_up(
            &level.answers, &self.patterns, self.context.deal.turning, fixed, &node.facts, node.stage.clock,
            self.foundations, &self.found,
        )

    cdef inline bint learn(self, Level* level, const Node* node, Outcome outcome) noexcept nogil:
        # False if memory ran out.
        cdef Cards fixed = _fixed(&self.context.deal, level, &node.stage)
        cdef Answer answer = Answer(fixed, 0, self.found, node.stage.clock, outcome == WON, self.foundations)
        cdef const Facts* facts
        if outcome == LOST:
            facts = &pattern_at(&self.patterns, self.found).facts
            answer.moved, answer.foundations = facts.of[MOVED], facts.of[LOOSE] | facts.of[HOME] != 0
        else:
            answer.moved = node.facts.of[MOVED] | _safe(level, &node.stage)
            answer.pattern = self.patterns.count
            if self.foundations and not add_pattern(&self.patterns, &self.meter, 0, &node.facts, 0, NULL, 0):
                return False
        return file_answer(&level.answers, &self.meter, answer)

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
        cdef Outcome outcome
        cdef Node other = node[0]
        if tick(&self.meter):
            return UNKNOWN

        # 1. Send safe cards home. The pattern that is then found nearly always holds this set too.
        play_forced(&self.context, &other.stage, level.spares)
        if other.stage.key != node.stage.key:
            outcome = self.ask(level, &other, wary)
            if outcome != LOST or self.is_in_found(node):
                return outcome

        # 2. A loss of a larger set will do. A win of one costs a whole line and settles nothing, so the
        # level below is searched only once there is reason to expect a loss.
        outcome = WON
        if level.below:
            other = node[0]
            self.relax(level.below, &other)
            outcome = self.recall(level.below, &other)
            if outcome == UNKNOWN and wary:
                outcome = self.search(level.below, &other, True)
                if outcome == UNKNOWN:
                    return outcome
        if outcome != LOST:
            outcome = self.expand(level, node, outcome == WON)
        return outcome if outcome != UNKNOWN and self.learn(level, node, outcome) else UNKNOWN

    cdef Outcome expand(self, Level* level, const Node* node, bint asked_below) noexcept nogil:
        cdef const Deal* deal = &self.context.deal
        cdef Cards fixed = _fixed(deal, level, &node.stage)
        cdef Cards unanswered = node.stage.bases | reachable(deal, &node.stage), stuck = 0
        cdef Work work = Work(level, node, no_facts(), False, False)
        cdef Query query = self.query(level, node)
        cdef size_t first = self.linked
        cdef uint64_t nodes = self.meter.nodes
        cdef Outcome outcome = LOST
        cdef Moves moves
        cdef Fit fit
        work.needed.of[MOVED] = skipped(deal, fixed & deal.talon_cards)
        list_moves(&self.context, &node.stage, level.spares, &moves)

        # 1. Answer the likely moves, best first. Then show why each other move is refused, or answer it too.
        while unanswered and outcome == LOST and not work.settled:
            if moves.cards:
                query.card = only(take_best(&moves))
                if not allowed(&query, &node.facts, &fit):
                    continue
            else:
                query.card = unanswered & -unanswered
                if not allowed(&query, &work.needed, &fit):
                    unanswered ^= query.card
                    continue
            work.wary |= self.meter.nodes > nodes
            if work.wary and not asked_below:
                asked_below = True
                outcome = self.ask(level.below, node, True)
                work.settled = outcome == LOST
                if outcome != WON:
                    break
            unanswered &= ~query.card
            outcome = self.answer(&work, query)

        # 2. Show that no card which is said to be loose can go home, and that none at home can come back.
        while outcome == LOST and not work.settled:
            unanswered = (work.needed.of[LOOSE] | (work.needed.of[HOME] if self.worry_back else 0)) & ~stuck
            if not unanswered:
                outcome = self.conclude(&work, fixed, first)
                break
            query.card = unanswered & -unanswered
            stuck |= query.card
            outcome = self.refuse(&work, &query)
        self.linked = first
        return outcome

    cdef inline Outcome conclude(self, const Work* work, Cards fixed, size_t first) noexcept nogil:
        cdef size_t count = self.linked - first
        cdef const uint32_t* links = <uint32_t*>self.links.items + first if count else NULL
        self.found = self.patterns.count
        if add_pattern(&self.patterns, &self.meter, fixed, &work.needed, work.node.stage.clock, links, count):
            return LOST
        return UNKNOWN

    cdef inline Outcome refuse(self, Work* work, const Query* query) noexcept nogil:
        if explain_refusal(query, &work.node.facts, &work.needed):
            return LOST
        halt(&self.meter, FAULT)
        return UNKNOWN

    cdef Outcome answer(self, Work* work, Query query) noexcept nogil:
        # Find patterns that hold every result of one case of a move. Begin with any one result.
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

        # Each fact of that pattern is known before the move, or else splits the case. If the pattern needs
        # the spare 8C to have moved, for example, the move must also be answered with the 8C unplayed.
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
                    other.assumed.of[HOME if kind == LOOSE else LOOSE] |= one
                work.wary = True
                outcome = self.answer(work, other)
                query.assumed.of[kind] |= one
        return outcome

    cdef bint play(self, const Level* level, const Node* node, Query query, Node* after) noexcept nogil:
        # Make the move in one way that the case allows. False if there is none.
        cdef Fit fit
        if not allowed(&query, &node.facts, &fit):
            return False
        after.stage = node.stage
        advance(&self.context.deal, &after.stage, lowest_bit(query.card))
        take_spares(&self.context.deal, &after.stage, take_few_spares(&query, &node.facts, &fit))
        if self.knows_home():
            send_few_home(&query, &node.facts, _safe(level, &node.stage), &fit)
        after.facts.of[LOOSE], after.facts.of[HOME] = fit.table, fit.home
        return True
