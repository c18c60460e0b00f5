"""A relaxation of Klondike: an easier game, in which only the cards of a *core* stay where they were dealt.

Every win of the real game is a win here. So if a complete search loses here, the position is lost however
the cards outside the core are dealt into the other places.

Say that one column has QC and QS under QH, and another has KC, KS and 9H under JH, and take those seven as
the core. QH can go neither home (9H is buried) nor on a black king (both are buried), and the same holds for
JH and the black queens. The other 45 cards cannot help wherever they lie, so the search ends at once.

The cards
- A *free* card is one outside the core. It counts as being wherever it helps most: at home, or on the table
  as a parent that needs no parent of its own.
- A core card in a column is *seated* until it first moves, and only core cards cover it. A column's top
  seated card is its *base*.
- A core card is *out* once it has moved, or if it began in a face-up run or at home. The state does not say
  where an out card lies. It is enough that some arrangement has a place for it.
- A *pinned* card is a core card that keeps its place in the talon (the waste, then the stock). Every other
  place there holds a *blank*, which may be taken whenever turning reaches it, to shift the later packets.
  Blanks after the last pinned card shift nothing, and are dropped.
- A *spare* is a core card of the talon that is not pinned. It may count as home, or come out to be a parent
  at any time. Unlike a free card, it then needs a place of its own, and it stays out. If spares are *lent*
  they go back after each move, which is easier still and has far fewer states.

The moves
A move takes a base off its column, or a card out of the talon. It is allowed if the foundations can be given
heights that leave a place for each out card that is not home: a parent, or a column to itself. Only a king
can have a column, unless the rules let any card fill a space.

Why a real win is a win here
Take any deal with the same core, and a line that wins it. Copy the line: when it first moves a seated or a
pinned card, move that card here, and when it takes another card from the talon, take the blank in its place.
1. Each copied move is allowed. Every card that is out here is face up or home in the real game, so the real
   foundations and parents are an arrangement that works, and `_fits` and `call_spares` try all of them.
2. If the line takes a talon card beyond the last pinned one, there is no blank to take, so do nothing. Until
   its next recycle, the only pinned card that the real game can then reach is that last one, once it is back
   on top of the waste. Here it ends the talon, and the talon's last card is always in reach.
3. `_send_idle_home` plays some bases before the line does. That only uncovers cards sooner: see `_idle`.
The argument holds for any size of draw. It also holds under a rule that only removes real moves. So the
search ignores a rule against splitting runs, and treats more than MOST_REDEALS redeals as unlimited.
"""
from libc.stdint cimport uint32_t, uint64_t

from solver._native.core.bits cimport bit, highest_bit, lowest_bit, popcount
from solver._native.core.position cimport COLUMNS, MAX_TALON, UNLIMITED, Layout, Position
from solver._native.core.search cimport ENDLESS, LOST, UNKNOWN, WON, Outcome, Search, tick
from solver._native.core.table cimport Table, table_clear, table_find, table_free, table_insert
from solver._native.klondike.state.tableau cimport parents_of
from solver._native.core.types cimport (
    ALL_CARDS, KINGS, Card, Cards, next_home, only, prefix, recoloured, twins,
)

cdef extern from *:
    const Cards FITS "(~0ULL)"

cdef enum:
    MOST_REDEALS = 7
    # A table entry is two words: the cards out; then the talon's shape, offset and redeals, above a
    # value that has a bit for each pinned card in reach.
    WIDTH = 2
    IN_REACH = (1 << MAX_TALON) - 1


cdef struct Easier:
    Cards seats[COLUMNS][COLUMNS + 1]  # Each column's core cards from the bottom, after a 0 for none.
    Cards pinned[MAX_TALON]
    Cards free
    Cards spares
    Cards fixed                        # Home, and not allowed back.
    uint32_t packet_tops
    int draw
    bint lent
    bint any_on_space


cdef struct State:
    Cards out
    Cards bases
    uint32_t seated  # Three bits a column.
    uint32_t pins    # Which of Easier.pinned are left.
    uint32_t shape   # The talon from its first card: 1 for a pinned card, 0 for a blank.
    int offset       # The size of the waste.
    int redeals


cdef struct Trial:  # An arrangement of a state's cards, in the making.
    Cards may_be_home
    Cards called     # On the table, to be parents.
    Cards footed     # Cards other than kings that have been given a column.
    int columns      # Those that seated cards fill.


cdef inline Cards _may_be_home(const Easier* game, const State* state) noexcept nogil:
    return state.out | game.free | game.spares


cdef inline Cards _helpers(const Easier* game, const State* state, const Trial* trial) noexcept nogil:
    # Send home every card that may go, and return FITS if each of the rest then has a place. If one has none,
    # return the cards that could mend that: a parent that is kept on the table, or the card itself, given
    # a column. Any arrangement that works uses one of them, so trying each in turn misses none.
    cdef Cards home = prefix(trial.may_be_home)
    cdef Cards table = (state.out | game.free) & ~home | trial.called | state.bases
    cdef Cards loose = (state.out & ~home | trial.called) & ~trial.footed
    cdef Cards held = recoloured(table) >> 1
    cdef Cards short = loose & ~KINGS & (~(held | twins(held)) | twins(loose) & ~(held & twins(held)))
    cdef int spaces = COLUMNS - trial.columns - popcount(loose & KINGS | trial.footed)
    if spaces < 0:
        return 0
    if not short:
        return FITS
    short &= -short
    cdef Cards parents = parents_of(short) & ~table & (home | game.spares) & ~game.fixed
    return parents | short if game.any_on_space and spaces else parents


cdef inline Trial _helped(const Easier* game, const State* state, Trial trial, Cards helper) noexcept nogil:
    if helper & (state.out & ~prefix(trial.may_be_home) | trial.called):
        trial.footed |= helper
    else:
        trial.may_be_home &= ~helper
        trial.called |= helper & ~game.free
    return trial


cdef bint _fits(const Easier* game, const State* state, Trial trial, Cards barred) noexcept nogil:
    # Whether some arrangement gives every card a place, without calling on `barred`.
    cdef Cards helpers = _helpers(game, state, &trial)
    if helpers == FITS:
        return True
    helpers &= ~barred
    while helpers:
        if _fits(game, state, _helped(game, state, trial, helpers & -helpers), barred):
            return True
        helpers &= helpers - 1
    return False


cdef inline Cards _idle(const Easier* game, Cards home) noexcept nogil:
    # The cards of `home` that are never needed as parents: each card that could lie on one is free, and so
    # needs no parent, or is idle too. Say 5H can go home, 4S is free and 4C is idle. Nothing will ever need
    # 5H, so sending it home at once takes no place away, and that move dominates every other.
    cdef Cards idle = 0, more
    while True:
        more = prefix(home & ~parents_of(ALL_CARDS & ~idle & ~game.free))
        if more == idle:
            return idle
        idle = more


cdef inline int _seated(const State* state, int column) noexcept nogil:
    return state.seated >> 3 * column & 7


cdef inline Cards _unseat(const Easier* game, State* state, int column) noexcept nogil:
    # Move a base, and return the card that will turn up.
    cdef int count = _seated(state, column)
    state.out |= game.seats[column][count]
    state.bases ^= game.seats[column][count]
    state.seated -= 1 << 3 * column
    return game.seats[column][count - 1]


cdef inline void _send_idle_home(const Easier* game, State* state) noexcept nogil:
    cdef Cards home, forced, turned
    cdef int column
    while True:
        home = prefix(_may_be_home(game, state))
        forced = state.bases & next_home(home)
        if forced:
            forced &= _idle(game, home | forced)
        if not forced:
            return
        for column in range(COLUMNS):
            if forced & game.seats[column][_seated(state, column)]:
                turned = _unseat(game, state, column)
                state.bases |= turned


cdef inline uint32_t _pin_at(const State* state, int place) noexcept nogil:
    cdef uint32_t pins = state.pins
    cdef int _skipped
    for _skipped in range(popcount(state.shape & (1 << place) - 1)):
        pins &= pins - 1
    return pins & -pins


cdef class EasierSearch(Search):
    cdef Layout layout
    cdef Easier game
    cdef State root
    cdef Table lost

    def __cinit__(self, Position position not None):
        self.layout = position.known(False)[0]
        self.pose(0, 0, False)

    def __dealloc__(self):
        table_free(&self.lost, &self.meter)

    def pose(self, Cards core, Cards pinned, bint lent):
        """Start again with this core, of which the cards in `pinned` keep their places in the talon."""
        cdef const Layout* layout = &self.layout
        table_clear(&self.lost, &self.meter)
        self.root = State(layout.home, 0, 0, 0, 0, layout.waste.size, layout.redeals_left)
        if self.root.redeals > MOST_REDEALS:
            self.root.redeals = UNLIMITED
        self.game.free = ALL_CARDS & ~core & ~layout.home
        self.game.fixed = 0 if layout.worry_back else layout.home
        self.game.lent = lent
        self.game.draw = layout.draw
        self.game.packet_tops = sum([1 << top for top in range(layout.draw - 1, MAX_TALON, layout.draw)])
        self.game.any_on_space = layout.any_on_space
        self.seat_columns(core)
        self.pin_talon(core, pinned)

    def states(self):
        """After a loss, each set of cards that can be out, with the pinned cards that are then in reach."""
        cdef dict found = {}
        cdef size_t index
        for index in range(self.lost.capacity):
            if self.lost.slots[WIDTH * index]:
                out = self.lost.slots[WIDTH * index] & ALL_CARDS
                found[out] = found.get(out, 0) | self.cards_of(self.lost.slots[WIDTH * index + 1])
        return found

    def extent(self):
        """After a loss, the cards that are ever out, and the pinned cards that are ever in reach."""
        cdef uint64_t out = 0, pins = 0
        cdef size_t index
        for index in range(self.lost.capacity):
            out |= self.lost.slots[WIDTH * index]
            pins |= self.lost.slots[WIDTH * index + 1]
        return out & ALL_CARDS, self.cards_of(pins)

    cdef Cards cards_of(self, uint64_t pins) noexcept:
        cdef Cards cards = 0
        pins &= IN_REACH
        while pins:
            cards |= self.game.pinned[lowest_bit(pins)]
            pins &= pins - 1
        return cards

    cdef void seat_columns(self, Cards core) noexcept:
        cdef int column, row, count
        cdef Cards card
        for column in range(COLUMNS):
            count = 0
            for row in range(self.layout.piles[column].size):
                card = only(self.layout.piles[column].cards[row]) & core
                if row > self.layout.face_down[column]:
                    self.root.out |= card
                elif card:
                    count += 1
                    self.game.seats[column][count] = card
            self.root.seated |= count << 3 * column
            self.root.bases |= self.game.seats[column][count]

    cdef void pin_talon(self, Cards core, Cards pinned) noexcept:
        cdef int place, count = 0, waste = self.layout.waste.size
        cdef Card card
        self.game.spares = 0
        for place in range(waste + self.layout.stock.size):
            card = self.layout.waste.cards[place] if place < waste else self.layout.stock.cards[place - waste]
            if only(card) & core & pinned:
                self.game.pinned[count] = only(card)
                self.root.pins |= 1 << count
                self.root.shape |= 1 << place
                count += 1
            else:
                self.game.spares |= only(card) & core

    cdef uint64_t budget(self) noexcept nogil:
        return ENDLESS

    cdef Outcome attempt(self) noexcept nogil:
        return self.visit(self.root)

    cdef Outcome visit(self, State state) noexcept nogil:
        cdef const Easier* game = &self.game
        cdef uint64_t key[WIDTH]
        cdef uint64_t* entry
        cdef uint32_t in_reach = 0
        cdef int column, columns
        cdef Cards turned
        cdef State after
        cdef Outcome outcome
        _send_idle_home(game, &state)
        if not state.seated and not state.pins:
            return WON
        cdef int size = highest_bit(state.shape) + 1 if state.shape else 0
        state.offset = min(state.offset, size)
        if state.redeals == UNLIMITED and (state.offset == size or state.offset % game.draw == 0):
            state.offset = 0  # The same cards are in reach.
        key[0] = bit(63) | state.out
        key[1] = (<uint64_t>state.shape << 9 | state.offset << 4 | state.redeals + 1) << MAX_TALON
        if table_find(&self.lost, key, WIDTH, IN_REACH):
            return LOST
        if tick(&self.meter):
            return UNKNOWN
        columns = popcount(state.bases)
        for column in range(COLUMNS - 1, -1, -1):
            if _seated(&state, column):
                after = state
                turned = _unseat(game, &after, column)
                outcome = self.land(&after, turned, columns - (turned == 0))
                if outcome != LOST:
                    return outcome
        if size:
            outcome = self.take(&state, size, columns, &in_reach)
            if outcome != LOST:
                return outcome
        entry = table_insert(&self.lost, &self.meter, key, WIDTH, IN_REACH)
        if entry == NULL:
            return UNKNOWN
        entry[1] |= in_reach
        return LOST

    cdef Outcome take(self, const State* state, int size, int columns, uint32_t* in_reach) noexcept nogil:
        # Try each card of the talon that turning can reach: pinned cards first, then blanks.
        cdef uint32_t every = (1 << size) - 1, tops = self.game.packet_tops
        cdef uint32_t now = (tops << state.offset | (1 << state.offset) >> 1 | 1 << size - 1) & every
        cdef uint32_t places = now | (tops & every if state.redeals else 0), wanted, pin
        cdef int place
        cdef State after
        cdef Outcome outcome
        while places:
            wanted = places & state.shape if places & state.shape else places
            if state.redeals == UNLIMITED:
                place = highest_bit(wanted)
            else:
                place = lowest_bit(wanted & now if wanted & now else wanted)
            places ^= 1 << place
            after = state[0]
            after.shape = state.shape & (1 << place) - 1 | state.shape >> place + 1 << place
            after.offset = place
            after.redeals -= state.redeals > 0 and not now >> place & 1
            if state.shape >> place & 1:
                pin = _pin_at(state, place)
                in_reach[0] |= pin
                after.pins ^= pin
                after.out |= self.game.pinned[lowest_bit(pin)]
                outcome = self.land(&after, 0, columns)
            else:
                outcome = self.visit(after)
            if outcome != LOST:
                return outcome
        return LOST

    cdef Outcome land(self, State* state, Cards turned, int columns) noexcept nogil:
        # Finish a move, if the card has somewhere to go. A spare comes out only when one must.
        cdef Trial trial = Trial(_may_be_home(&self.game, state), 0, 0, columns)
        cdef Cards barred = 0 if self.game.lent else self.game.spares & ~state.out
        if not _fits(&self.game, state, trial, barred):
            return self.call_spares(state, trial, turned) if barred else LOST
        state.bases |= turned
        return self.visit(state[0])

    cdef Outcome call_spares(self, const State* state, Trial trial, Cards turned) noexcept nogil:
        # As `_fits`, but playing on from each arrangement, since the spares that it calls stay out.
        cdef Cards helpers = _helpers(&self.game, state, &trial)
        cdef State after
        cdef Outcome outcome
        if helpers == FITS:
            after = state[0]
            after.out |= trial.called
            after.bases |= turned
            return self.visit(after)
        while helpers:
            outcome = self.call_spares(state, _helped(&self.game, state, trial, helpers & -helpers), turned)
            if outcome != LOST:
                return outcome
            helpers &= helpers - 1
        return LOST
