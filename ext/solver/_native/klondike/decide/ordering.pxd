# What the searches of one Klondike deal share: the moves that are worth trying, and in which order.
#
# Order changes only the time taken, never a verdict. weights.pxd names each term of a move's merit.
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from solver._native.core.bits cimport lowest_bit, popcount, random_below
from solver._native.core.position cimport MAX_DRAW, MAX_TALON, Layout
from solver._native.core.search cimport USE_FORCED_MOVES, USE_ORDERING, Meter
from solver._native.core.types cimport KINGS, Cards, next_home, only, prefix, rank_of, twin_of, twins
from solver._native.klondike.decide.weights cimport Weights, weights_for
from solver._native.klondike.state.stage cimport (
    NO_CARD, Deal, Seat, Stage, advance, cards_at, forced_card, read_deal, slots_of, worth_reaching,
)
from solver._native.klondike.state.tableau cimport (
    and_lower, children_of, might_move, parents_of, safe_cards, uncontested,
)
from solver._native.klondike.state.talon cimport offset_of, redeals_of

cdef enum:
    MOST_CREDIT = 1 << 16
    SHUN = 500  # What an attempt takes off the merit of a card that it shuns.


cdef struct Context:
    Deal deal
    const Weights* weights
    Meter* meter
    int techniques
    uint64_t random
    int bias[64]    # What this attempt adds to the merit of moving each card,
    int credit[64]  # and what every attempt does (see `reward` and `punish`).


cdef struct Moves:
    Cards cards    # The bases and talon cards that might move now, and are worth trying.
    Cards offered  # The bases, and the talon cards that turning reaches.
    int merit[64]  # Set only for `cards`.


cdef struct Talon:
    Cards cards
    Cards now                # Those that turning reaches with no recycle,
    Cards reach              # and with one.
    Cards steps[MAX_DRAW]    # By their numbers, modulo the draw.
    Cards at[MAX_TALON + 1]  # By their numbers.
    uint8_t numbers[64]


cdef struct Outlook:
    Cards hopeful      # Cards that might move, if they were free.
    Cards homeward     # Those that could go home.
    Cards safe
    Cards carriers     # Parents of the bases that are stuck, and of the talon cards that could carry them.
    Cards forerunners  # What must go home before such a base can.
    Cards useful       # The hopeful cards among the carriers, the forerunners and the homeward.
    Cards easy         # Cards that would take a place from no other.
    Cards rivals       # Cards that would take the only place of their twin.


cdef inline void open_context(
    Context* context, const Layout* root, Meter* meter, int techniques
) noexcept nogil:
    read_deal(&context.deal, root)
    context.meter, context.techniques, context.random = meter, techniques, 0
    context.weights = weights_for(root)
    memset(context.bias, 0, sizeof(context.bias))
    memset(context.credit, 0, sizeof(context.credit))


cdef inline Cards safe_in(const Context* context, const Stage* stage, Cards spares) noexcept nogil:
    if not context.techniques & USE_FORCED_MOVES:
        return 0
    return safe_cards(prefix(stage.out & ~stage.bases | spares))


cdef inline Cards play_forced(const Context* context, Stage* stage, Cards spares) noexcept nogil:
    # Play the forced moves of a rung with these spares. Returns the cards that are safe after them.
    cdef Cards safe
    cdef int card
    while True:
        safe = safe_in(context, stage, spares)
        card = forced_card(&context.deal, stage, safe, context.deal.talon_cards & ~spares & ~stage.out)
        if card == NO_CARD:
            return safe
        advance(&context.deal, stage, card)


cdef inline void shake(Context* context) noexcept nogil:
    # A hard win is usually hard because one tempting card should stay where it is. Noise at each node
    # only delays that card's move, so each attempt instead keeps one bias for each card throughout.
    cdef int card
    for card in range(64):
        context.bias[card] = random_below(&context.random, context.weights.noise)
        if <int>random_below(&context.random, 100) < context.weights.shunned:
            context.bias[card] -= SHUN


cdef inline void _credit(Context* context, Cards cards, int amount) noexcept nogil:
    cdef int* credit
    while cards:
        credit = &context.credit[lowest_bit(cards)]
        credit[0] = max(-MOST_CREDIT, min(credit[0] + amount, MOST_CREDIT))
        cards &= cards - 1


cdef inline void reward(Context* context, int winner, Cards losers) noexcept nogil:
    # A move has won where others lost.
    _credit(context, only(winner), context.weights.credit)
    _credit(context, losers, -context.weights.credit)


cdef inline void punish(Context* context, Cards blamed) noexcept nogil:
    # These moves led to a dead end.
    _credit(context, blamed, -context.weights.debit)


cdef inline void _read_talon(const Deal* deal, const Stage* stage, Talon* talon) noexcept nogil:
    cdef uint32_t slots = slots_of(stage)
    cdef int card, number = 0, step = 0, offset = offset_of(stage.clock), draw = deal.turning.draw
    cdef Cards cards = 0
    memset(talon.steps, 0, sizeof(talon.steps))
    talon.at[0] = 0
    while slots:
        card = deal.talon[lowest_bit(slots)]
        slots &= slots - 1
        number += 1
        step = 0 if step + 1 == draw else step + 1
        talon.numbers[card], talon.at[number] = number, only(card)
        talon.steps[step] |= only(card)
        cards |= only(card)
    talon.cards, talon.now = cards, talon.at[number]
    if offset < number:
        talon.now |= talon.steps[offset % draw] & ~deal.seats[lowest_bit(talon.at[offset])].under
    talon.reach = talon.now | (talon.steps[0] if redeals_of(stage.clock) else 0)


cdef inline void list_moves(
    const Context* context, const Stage* stage, Cards spares, Moves* moves
) noexcept nogil:
    cdef const Deal* deal = &context.deal
    cdef Talon talon
    cdef uint32_t safe_numbers = 0
    cdef Cards rest, hopeful = might_move(deal.any_on_space, stage.out, stage.bases, spares, stage.room)

    # 1. Find the cards.
    _read_talon(deal, stage, &talon)
    moves.offered = stage.bases | talon.reach
    moves.cards = hopeful & moves.offered
    if deal.turning.draw == 1:
        rest = safe_in(context, stage, spares) & talon.cards
        while rest:
            safe_numbers |= 1U << talon.numbers[lowest_bit(rest)]
            rest &= rest - 1
        if safe_numbers:
            moves.cards &= stage.bases | cards_at(deal, stage, worth_reaching(deal, stage, safe_numbers))

    # 2. Rate them, if there is a choice.
    rest = moves.cards
    if rest & (rest - 1) and context.techniques & USE_ORDERING:
        _rate(context, stage, spares, hopeful, &talon, moves)
        return
    while rest:
        moves.merit[lowest_bit(rest)] = context.bias[lowest_bit(rest)]
        rest &= rest - 1


cdef inline int take_best(Moves* moves) noexcept nogil:
    cdef int card, best = lowest_bit(moves.cards)
    cdef Cards rest = moves.cards & (moves.cards - 1)
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        if moves.merit[card] > moves.merit[best]:
            best = card
    moves.cards ^= only(best)
    return best


cdef inline int _has(Cards cards, int card) noexcept nogil:
    return cards >> card & 1


cdef inline Outlook _look_ahead(
    const Deal* deal, const Stage* stage, Cards spares, Cards hopeful
) noexcept nogil:
    cdef Cards free = stage.out & ~stage.bases, home = prefix(free | spares), stuck = stage.bases & ~hopeful
    cdef Cards talon = deal.talon_cards & ~stage.out, more = parents_of(stuck)
    cdef Cards easy = uncontested(stage.out, free & ~home, stage.room)
    cdef Outlook outlook
    outlook.hopeful, outlook.homeward, outlook.safe = hopeful, next_home(home), safe_cards(home)
    outlook.carriers = stuck & KINGS
    while more:
        outlook.carriers |= more
        more = parents_of(more & talon & ~hopeful) & ~outlook.carriers
    outlook.forerunners = and_lower(next_home(prefix(free | deal.talon_cards)) & stuck)
    outlook.useful = hopeful & (outlook.carriers | outlook.forerunners | outlook.homeward)
    outlook.easy = easy & ~outlook.homeward
    outlook.rivals = twins(~free & ~spares) & ~easy & ~outlook.homeward
    return outlook


cdef inline void _rate(
    const Context* context, const Stage* stage, Cards spares, Cards hopeful, const Talon* talon, Moves* moves
) noexcept nogil:
    cdef Outlook outlook = _look_ahead(&context.deal, stage, spares, hopeful)
    cdef Cards rest = moves.cards & stage.bases
    cdef int card
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        moves.merit[card] = _base_merit(context, &outlook, card) + _any_merit(context, &outlook, talon, card)
    rest = moves.cards & ~stage.bases
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        moves.merit[card] = _talon_merit(context, stage, &outlook, talon, card)
        moves.merit[card] += _any_merit(context, &outlook, talon, card)


cdef inline int _any_merit(
    const Context* context, const Outlook* outlook, const Talon* talon, int card
) noexcept nogil:
    cdef const Deal* deal = &context.deal
    cdef const Weights* w = context.weights
    cdef int twin = twin_of(card), place = deal.place[twin], in_talon = _has(talon.cards, twin)
    return context.bias[card] + context.credit[card] + _has(outlook.rivals, card) * (
        w.rival_on_parent * _has(deal.on_own_parent, twin) + w.rival_trapped * _has(deal.trapped, twin)
        + w.talon_rival * _has(talon.reach, twin)
        + (1 - in_talon) * w.rival_depth * place + in_talon * w.talon_rival_slot * (place - 16)
    )


cdef inline int _base_merit(const Context* context, const Outlook* outlook, int card) noexcept nogil:
    cdef const Seat* seat = &context.deal.seats[card]
    cdef const Weights* w = context.weights
    return (
        w.base + w.depth * context.deal.place[card]
        + w.base_easy * _has(outlook.easy, card) + w.base_homeward * _has(outlook.homeward, card)
        + w.frees_column * ((not seat.turned) & (outlook.carriers & KINGS != 0))
        + w.turns_movable * (seat.turned & outlook.hopeful != 0)
        + w.turns_carrier * (seat.turned & outlook.carriers != 0)
        + w.over_homeward * (seat.under & outlook.homeward != 0)
        + w.over_carrier * (seat.under & outlook.carriers != 0)
        + w.over_parent * _has(context.deal.on_own_parent & ~outlook.easy & ~outlook.homeward, card)
    )


cdef inline int _talon_merit(
    const Context* context, const Stage* stage, const Outlook* outlook, const Talon* talon, int card
) noexcept nogil:
    cdef const Weights* w = context.weights
    cdef int number = talon.numbers[card], offset = offset_of(stage.clock), now = _has(talon.now, card)
    cdef int redeals = redeals_of(stage.clock)
    cdef Cards earlier = context.deal.seats[card].under, later = ~earlier & ~only(card)
    cdef Cards opened = (children_of(only(card)) | (only(card) & outlook.homeward) << 1) & ~outlook.hopeful

    # The cards that would be within reach afterwards: in the same pass, and after a recycle, when each later
    # card has moved up by one.
    cdef Cards reach = later & ((talon.now if now else talon.steps[0]) | talon.at[stage.size])
    cdef Cards again = earlier & talon.steps[0] | later & talon.steps[context.deal.turning.draw > 1]
    reach |= talon.at[number - 1] | (again if redeals + now > 1 else 0)
    return (
        w.rank * rank_of(card) + w.easy * _has(outlook.easy, card)
        + w.homeward * _has(outlook.homeward, card) + w.safe * _has(outlook.safe, card)
        + w.carrier * _has(outlook.carriers, card) + w.forerunner * _has(outlook.forerunners, card)
        + w.number * number + w.on_top * (number == offset) + w.recycles * (1 - now)
        + (not redeals) * (w.last_on_top * (number <= offset) + w.last_turned * max(number - offset, 0))
        + w.reaches * popcount(reach & outlook.hopeful) + w.reaches_useful * popcount(reach & outlook.useful)
        + w.reaches_opened * (reach & opened != 0) + w.passes * (talon.now & earlier & outlook.hopeful != 0)
    )
