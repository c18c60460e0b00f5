"""The Cats search: backtracking over plans, with conflict-directed backjumping and nogood learning.

It asks whether some plan gets `target` cards home, for one order of gathering at a time. Stock cards may be
given their piles in any order, since the easier game of cats/plan.pxd can judge any part of a plan.

A failure returns a conflict, or nogood: some of the placed cards, such that no plan which puts them where
they are now reaches the target. "9H on pile 2 and 6S on pile 3" is the set {9H, 6S}, and the plan has their
piles. Each step of `extend` says why its set is a conflict. An empty conflict rules out the order, and a
position is lost when every order is ruled out.

Of the techniques that a benchmark can switch off, LADDER is the easier game, FORCED_MOVES is backjumping,
and TABLE is the store of conflicts.
"""
cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from solver._native.core.bits cimport bit, highest_bit, lowest_bit, popcount
from solver._native.cats.conflicts cimport Conflicts, forget, free_conflicts, recall, remember
from solver._native.cats.derivation cimport PLAYED_OUT, Derivation, derive, write_proof
from solver._native.cats.plan cimport (
    GATHERINGS, Gathering, Items, Plan, band_distance, choose_pile, list_gatherings, open_plan, plan_line,
    play, reaches, take_next, write_plan,
)
from solver._native.core.position cimport CATS_PILES, MAX_PILE, Layout, Position
from solver._native.core.schedule cimport Schedule, budget_of
from solver._native.core.search cimport (
    LOST, UNKNOWN, USE_FORCED_MOVES, USE_LADDER, USE_ORDERING, USE_TABLE, WON, Outcome, Search, tick,
)
from solver._native.core.stack cimport stack_free
from solver._native.core.text cimport Text, take_text
from solver._native.core.types cimport ALL_CARDS, Card, Cards, Move, only

cdef extern from *:  # What `extend` returns in place of a conflict. No set of 48 items is so large.
    const Items CUT_SHORT "(1ULL << 62)"
    const Items SOLVED "(1ULL << 63)"

cdef enum:
    BATCH = 8    # The cards that blame tries to drop at once.
    STRIDE = 4   # The cards that are placed on trust, and then judged together.
    ON_NEXT = 5  # What it is worth, in half ranks, to lie on the next higher card of the suit.

cdef Schedule SCHEDULE = Schedule(cycle=1, place=0, dive=0, thorough=2048, growth=100)


@cython.final
cdef class CatsSearch(Search):
    cdef Plan plan
    cdef Conflicts known
    cdef Derivation derivation
    cdef Gathering gatherings[GATHERINGS]
    cdef int count, turn              # The gatherings not yet refuted, and whose turn it is.
    cdef int laps                     # How often each of them has been tried.
    cdef uint8_t path[MAX_PILE]       # The placed items, in the order of their placing.
    cdef Items suspects[MAX_PILE]
    cdef uint64_t stuck_at[MAX_PILE]  # When each item last had no pile to go to.
    cdef Items troubled               # Those that ever had none.
    cdef int target
    cdef bint solved

    def __init__(self, Position position not None, int techniques, bint proving=False):
        """If `proving`, it keeps what `proof` needs."""
        self.techniques, self.derivation.is_kept = techniques, proving
        self.aim(position)

    def __dealloc__(self):
        free_conflicts(&self.known, &self.meter)
        stack_free(&self.derivation.steps, &self.meter)

    def proof(self):
        """The text of the proof of the loss that `run` has found, or None if there is no memory for it."""
        cdef Text text
        memset(&text, 0, sizeof(Text))
        free_conflicts(&self.known, &self.meter)
        return take_text(&text, &self.meter, write_proof(&text, &self.meter, &self.derivation, &self.plan))

    def aim(self, Position position not None, bytes spared not None=b""):
        """Ask next for a win from this position, with the `spared` cards free to go home at any time."""
        cdef Cards reserve = 0
        cdef Card card
        for card in spared:
            reserve |= only(card & 63) & ALL_CARDS
        open_plan(&self.plan, position.known(True), reserve)
        self.target = 52
        self.start_afresh()

    def settle_for(self, int target):
        """Count `target` cards home as a win. What was learnt holds for any higher target, and is kept."""
        if target < self.target:
            self.start_afresh()
        self.target = min(target, 52)
        self.solved = False
        self.laps = 0

    def line(self, bint whole=False):
        """The moves of the win just found. If `whole`, they go on after the last card that gets home."""
        return plan_line(&self.plan, whole) if self.solved else []

    @property
    def home(self):
        """The number of cards that `line` gets home."""
        return popcount(play(&self.plan, self.plan.stock)) if self.solved else 0

    cdef void restart(self, const Layout* root) noexcept nogil:
        open_plan(&self.plan, root, 0)
        self.target = 52
        self.start_afresh()

    cdef int write_win(self, Move* line, bint tidy) noexcept nogil:
        return write_plan(&self.plan, False, line) if self.solved else -1

    cdef void start_afresh(self) noexcept nogil:
        forget(&self.known, &self.meter)
        memset(self.stuck_at, 0, sizeof(self.stuck_at))
        self.count = list_gatherings(&self.plan, self.gatherings)
        self.troubled = self.turn = self.laps = self.round = 0
        self.solved = False

    cdef uint64_t budget(self) noexcept nogil:
        return budget_of(SCHEDULE, self.laps)

    cdef Outcome attempt(self) noexcept nogil:
        cdef Items answer
        cdef int i
        if self.solved or not self.count:
            return WON if self.solved else LOST
        self.plan.gathering = self.gatherings[self.turn]
        if tick(&self.meter):
            return UNKNOWN
        if self.may_win(0):
            answer = self.extend(0, 0, 0)
        else:
            answer = 0
            derive(&self.derivation, &self.meter, &self.plan, 0, PLAYED_OUT, NULL)
        if answer == SOLVED:
            self.solved = True
            return WON
        if answer == CUT_SHORT:
            self.turn += 1
        else:
            self.count -= 1
            for i in range(self.turn, self.count):
                self.gatherings[i] = self.gatherings[i + 1]
        if self.turn == self.count:
            self.turn = 0
            self.laps += 1
        return UNKNOWN if self.count else LOST

    cdef inline bint may_win(self, Items placed) noexcept nogil:
        # If not, `placed` is a conflict (see plan.pxd). With the whole stock placed the answer is exact.
        if placed != self.plan.stock and not self.techniques & USE_LADDER:
            return True
        return reaches(play(&self.plan, placed), self.target)

    cdef Items extend(self, Items placed, int depth, int passed) noexcept nogil:
        """Place the rest of the stock. Returns SOLVED, CUT_SHORT or a conflict among `placed`.

        The next `passed` cards are known to pass the easier game on their first piles. If it is negative,
        one of that many is known to fail, and if 0, nothing is known.
        """
        cdef int piles[CATS_PILES]
        cdef uint32_t causes[CATS_PILES]
        cdef Items answer, conflict = 0, refused = 0
        cdef int item, pile
        if placed == self.plan.stock:
            return SOLVED
        if not passed:
            passed = STRIDE if self.may_win(self.stride_from(placed)) else -STRIDE
        item = self.next_item(self.plan.stock ^ placed)
        self.path[depth] = item
        self.order_piles(item, placed, piles)
        placed |= bit(item)

        # 1. Try each pile that neither a known conflict nor the easier game rules out.
        for pile in piles:
            if pile != piles[0]:
                passed = -1
            if tick(&self.meter):
                return CUT_SHORT
            choose_pile(&self.plan, item, pile)
            answer = recall(&self.known, &self.plan, placed, item, &self.derivation.last)
            if not answer:
                if passed < 0 and not self.may_win(placed):
                    refused |= bit(pile)
                    continue
                answer = self.extend(placed, depth + 1, passed - 1 if passed > 0 else passed + 1)
                if answer >= CUT_SHORT:
                    return answer
                # A conflict that leaves this card out holds wherever it goes: jump back.
                if not answer & bit(item) and self.techniques & USE_FORCED_MOVES:
                    return answer
            conflict |= answer
            causes[pile] = self.derivation.last

        # 2. Find the few cards to blame for each pile that the easier game refused.
        while refused:
            pile = take_next(&refused, False)
            choose_pile(&self.plan, item, pile)
            answer = self.blame(placed, depth, conflict)
            if answer == CUT_SHORT:
                return answer
            derive(&self.derivation, &self.meter, &self.plan, answer, PLAYED_OUT, NULL)
            conflict |= answer
            causes[pile] = self.derivation.last

        # 3. Every plan gives this card one of the four piles, and each completes one of the four
        # conflicts. So their other cards, taken together, are a conflict: this is resolution. If the 9H loses
        # on two piles because of the 6S, and on the other two because of the 4D, the conflict is {6S, 4D}.
        conflict &= ~bit(item)
        self.stuck_at[item] = self.meter.nodes
        self.troubled |= bit(item)
        derive(&self.derivation, &self.meter, &self.plan, conflict, item, causes)
        if self.techniques & USE_TABLE:
            remember(&self.known, &self.meter, &self.plan, conflict, self.derivation.last)
        return conflict

    cdef inline Items stride_from(self, Items placed) noexcept nogil:
        # Put the next few cards on their first piles.
        cdef int piles[CATS_PILES]
        cdef int item, _
        for _ in range(STRIDE):
            if placed != self.plan.stock:
                item = self.next_item(self.plan.stock ^ placed)
                self.order_piles(item, placed, piles)
                choose_pile(&self.plan, item, piles[0])
                placed |= bit(item)
        return placed

    cdef Items blame(self, Items placed, int depth, Items blamed) noexcept nogil:
        """Shrink a set that loses the easier game, for as long as it still does. The latest choices are
        dropped first, so that the backjump goes far. Those that are `blamed` already cost nothing to keep."""
        cdef int first = 0, count = 0
        while depth and self.techniques & USE_LADDER:
            depth -= 1
            if not bit(self.path[depth]) & blamed:
                self.suspects[count] = bit(self.path[depth])
                count += 1
        while first < count:
            placed = self.acquit(placed, first, min(<int>BATCH, count - first), False)
            first += BATCH
        return CUT_SHORT if self.meter.stop else placed

    cdef Items acquit(self, Items placed, int first, int count, bint has_culprit) noexcept nogil:
        # Most cards are innocent, so several are dropped at once. If the game is won then, halve them.
        cdef Items rest = placed
        cdef int index
        if not has_culprit:
            for index in range(first, first + count):
                rest ^= self.suspects[index]
            if tick(&self.meter) and self.meter.stop:
                return placed
            if not self.may_win(rest):
                return rest
        if count == 1:
            return placed
        rest = self.acquit(placed, first, count // 2, False)
        has_culprit = popcount(placed ^ rest) == count // 2
        return self.acquit(rest, first + count // 2, count - count // 2, has_culprit)

    cdef inline int next_item(self, Items unplaced) noexcept nogil:
        # The card that was stuck most recently, or else the next one in the stock. This is conflict
        # ordering search (Gay, Hartert, Lecoutre and Schaus): it brings a late conflict to the root.
        cdef Items rest = unplaced & self.troubled if self.techniques & USE_ORDERING else 0
        cdef int item, best = lowest_bit(unplaced)
        while rest:
            item = take_next(&rest, False)
            if self.stuck_at[item] > self.stuck_at[best]:
                best = item
        return best

    cdef inline void order_piles(self, int item, Items placed, int* piles) noexcept nogil:
        cdef int costs[CATS_PILES]
        cdef Card card = self.plan.cards[item]
        cdef Items below
        cdef int pile, place, at, cost = 0
        for pile in range(CATS_PILES):
            if self.techniques & USE_ORDERING:
                below = self.plan.on[pile] & (self.plan.laid | placed) & (bit(item) - 1)
                # Half a rank towards the earlier pile saves two thirds of the nodes when top first.
                place = self.plan.gathering.place[pile]
                cost = band_distance(card, place) + band_distance(card - 1, place)
                if below and self.plan.cards[highest_bit(below)] == card + 1:
                    cost -= ON_NEXT
            at = pile
            while at and costs[at - 1] > cost:
                piles[at], costs[at] = piles[at - 1], costs[at - 1]
                at -= 1
            piles[at], costs[at] = pile, cost
