# The pins of the game with whole runs: which parent a card lies on, and without worry-back which are home.
#
# A *tie* says that whenever a moved card is on the table, it lies on a certain one of its two parents. It is
# true of a card that is home. As on the ladder (decide/pins.pxd), a move makes the pins of one layout, which
# is a guess, and no proof rests on it:
#
# 1. A loss names the pins that it depends on, and holds for every real position of which they are true.
# 2. If it names a pin that the move has just made, the move is also tried in each way that makes the pin
#    false. For "the 6S lies on the 7H", those are that it lies on the 7D, or has a column of its own.
# 3. A named tie stays true until the next move. It could become false only if its card were laid somewhere
#    new, with nothing on it: from home, or from its parent if top cards may move. `ways_to_leave` lists those
#    cases, and the search shows that no layout allows one. A column's bottom card also moves with its run,
#    but a tied card is never a bottom card.
#
# Sending safe cards home makes no pin false, so the ladder's forced moves hold here too.
from solver._native.core.bits cimport lowest_bit, popcount
from solver._native.core.types cimport KINGS, Cards, lower_in_suit, next_home, prefix, recoloured, twins
from solver._native.klondike.state.sketch cimport (
    Pins, Sketch, add_pins, complete, first_parents, held_by, put_down, sketch_of, stand, tie, ties, untie,
)
from solver._native.klondike.state.stage cimport Stage
from solver._native.klondike.state.tableau cimport count_kings, lowest_ranked, unparented

cdef enum:
    MAX_WISHES = 4


cdef struct Pinned:
    Stage stage
    Pins pins


cdef struct Setting:
    Cards talon_cards
    bint any_on_space
    bint tops_shift
    bint worry_back


cdef struct Wish:
    # What is asked of a layout.
    Cards moved     # This base or talon card has just moved, if any.
    Cards spares    # Only these spares may help.
    Cards held      # These cards are not home,
    Cards gone      # and these are.
    Cards bare      # Nothing lies on these.
    Cards down      # These are on the table. Of them,
    Cards straight  # these lie on the parent in the next lane,
    Cards crossed   # these on its twin,
    Cards standing  # and these have a column.


cdef struct Arrangement:
    Cards table
    Cards home


cdef inline Wish wish_for(Cards moved, Cards spares) noexcept nogil:
    return Wish(moved, spares, 0, 0, 0, 0, 0, 0, 0)


cdef inline Sketch _sketch(
    const Setting* setting, const Stage* stage, Pins pins, const Wish* wish
) noexcept nogil:
    cdef Sketch s = sketch_of(stage, pins, setting.talon_cards, wish.spares, setting.any_on_space)
    s.bare = wish.bare | wish.moved & ~stage.out
    s.out |= wish.moved
    s.bases &= ~wish.moved
    s.may_be_home = (s.may_be_home | wish.moved) & ~(wish.moved << 1) & ~wish.held
    s.pins.gone |= wish.gone
    if wish.down:
        put_down(&s, wish.down)
        stand(&s, wish.standing)
        untie(&s.pins, wish.standing)
        tie(&s.pins, wish.straight, False)
        tie(&s.pins, wish.crossed, True)
    return s


cdef inline bint grants(
    const Setting* setting, const Stage* stage, Pins pins, const Wish* wish, Arrangement* found
) noexcept nogil:
    # Does some layout with these pins grant the wish?
    cdef Sketch s = _sketch(setting, stage, pins, wish)
    if not complete(s, &found.table):
        return False
    found.home = prefix(s.may_be_home & ~found.table)
    return True


cdef inline int ways_against(
    const Setting* setting, Wish wish, Cards card, bint crossed, Wish* wishes
) noexcept nogil:
    # Add to a wish each way in which a card's tie can be false. Returns their number.
    wish.down |= card
    wishes[0] = wishes[1] = wish
    wishes[0].straight |= card if crossed else 0
    wishes[0].crossed |= 0 if crossed else card
    wishes[1].standing |= card
    return 1 + setting.any_on_space


cdef inline int ways_to_leave(
    const Setting* setting, const Pinned* s, Cards spares, Cards card, Wish* wishes
) noexcept nogil:
    # The layouts just after a tied card has been laid somewhere new. Returns their number.
    cdef Cards parent = held_by(&s.pins, card), moved = s.stage.out & ~s.stage.bases
    cdef bint crossed = s.pins.crossed & card != 0
    cdef Wish wish = wish_for(0, spares)
    cdef int count = 0
    if setting.worry_back and card & prefix(moved | spares):
        wish.bare, wish.gone = card, lower_in_suit(lowest_bit(card))
        count = ways_against(setting, wish, card, crossed, wishes)
    if setting.tops_shift and parent & (s.stage.out | spares):
        wish.bare, wish.gone, wish.down = card | parent, 0, parent
        count += ways_against(setting, wish, card, crossed, wishes + count)
    return count if setting.any_on_space or twins(parent) & (s.stage.out | spares) else 0


cdef inline Cards _might_leave(const Setting* setting, const Pinned* s, Cards spares) noexcept nogil:
    # A quick superset of the tied cards that can leave, from what is on the table in every layout.
    cdef Cards moved = s.stage.out & ~s.stage.bases, cards = ties(&s.pins), held = 0, loose, welcome
    while True:
        loose = (s.stage.out | held) & ~s.stage.bases & ~prefix((moved | spares) & ~held)
        if held == held_by(&s.pins, loose):
            break
        held = held_by(&s.pins, loose)
    if not setting.tops_shift:
        cards &= ~loose if setting.worry_back else 0
    if not setting.any_on_space:
        welcome = recoloured((s.stage.out | spares) & ~held) >> 1  # Those that could be crossed.
        cards &= s.pins.straight & welcome | s.pins.crossed & twins(welcome)
    return cards & ~held


cdef inline void release(const Setting* setting, Pinned* s, Cards spares) noexcept nogil:
    # Untie each card that could be laid somewhere new before the next move. One release may allow another.
    cdef Cards rest = _might_leave(setting, s, spares), card
    cdef Wish wishes[MAX_WISHES]
    cdef Arrangement found
    cdef int index
    while rest:
        card = lowest_ranked(rest)
        rest ^= card
        for index in range(ways_to_leave(setting, s, spares, card, wishes)):
            if grants(setting, &s.stage, s.pins, wishes + index, &found):
                untie(&s.pins, card)
                rest = _might_leave(setting, s, spares)
                break


cdef inline void lower(const Setting* setting, const Pinned* s, Wish wish, Arrangement* found) noexcept nogil:
    # Without worry-back, turn a layout into one that has no more cards home than the wish needs.
    cdef Cards rest = next_home(s.pins.gone) & found.home, held = wish.held, card
    wish.held |= rest
    if grants(setting, &s.stage, s.pins, &wish, found):
        return
    while rest:
        card = rest & -rest
        wish.held = held | card
        if grants(setting, &s.stage, s.pins, &wish, found):
            held |= card
        rest = (rest ^ card | card << 1) & found.home


cdef inline Pins pins_after(
    const Setting* setting, const Pinned* s, const Wish* wish, const Arrangement* found
) noexcept nogil:
    # The pins of a layout. A card that has a choice lies on the parent that is further from going home.
    cdef Sketch after = _sketch(setting, &s.stage, s.pins, wish)
    cdef Cards loose = found.table & ~after.bases & ~KINGS, rest = loose & ~ties(&after.pins)
    cdef Cards parents = found.table & ~after.bare & ~held_by(&after.pins, loose), card, first, second
    cdef Cards missing = ~after.out | after.bases
    cdef bint crossed
    while rest:
        card = rest & -rest
        rest ^= card
        first, second = first_parents(card) & parents, twins(first_parents(card)) & parents
        crossed = not first
        if first and second:
            crossed = popcount(lower_in_suit(lowest_bit(second)) & missing) > popcount(
                lower_in_suit(lowest_bit(first)) & missing
            )
        if first | second:
            tie(&after.pins, card | twins(card) & after.out & found.home & ~ties(&after.pins), crossed)
            parents ^= second if crossed else first
    if not setting.worry_back:
        after.pins.gone = found.home
    return after.pins


cdef inline Pins _spoilers(
    const Setting* setting, const Pinned* s, const Pins* known, const Wish* wish, const Arrangement* found
) noexcept nogil:
    # A card or a pin of this state that is not yet `known`, and with which this layout would not be legal.
    cdef Sketch now = _sketch(setting, &s.stage, known[0], wish)
    cdef Cards table = found.table | s.stage.out & ~found.home, moved = s.stage.out & ~s.stage.bases
    cdef Cards loose = table & (~s.stage.bases | wish.moved) & ~wish.standing
    cdef Cards cards = unparented(loose, table & ~now.bare)
    if setting.any_on_space or count_kings(loose) > s.stage.room:
        cards |= KINGS
    cards &= loose & moved & ~known.placed
    if cards:
        return Pins(0, 0, 0, cards & twins(wish.moved) or lowest_ranked(cards))
    cards = recoloured(table & ~now.bare & ~held_by(&now.pins, loose)) >> 1  # Those that could be crossed.
    cards = (s.pins.straight & ~twins(cards) | s.pins.crossed & ~cards) & loose & ~ties(&now.pins)
    if cards:
        cards = lowest_ranked(cards)
        return Pins(cards & s.pins.straight, cards & s.pins.crossed, 0, cards)
    cards = s.pins.gone & next_home(found.home)
    return Pins(0, 0, cards & -cards, 0)


cdef inline bint _try_without(
    const Setting* setting, const Pinned* s, const Wish* wish, Pins* blame, Pins guess
) noexcept nogil:
    cdef Pins fewer = blame[0]
    cdef Arrangement found
    untie(&fewer, ties(&guess) | guess.placed)
    fewer.gone &= ~guess.gone
    fewer.placed &= ~guess.placed
    if grants(setting, &s.stage, fewer, wish, &found):
        return False
    blame[0] = fewer
    return True


cdef inline void blame_refusal(
    const Setting* setting, const Pinned* s, const Wish* wish, Pins* blame
) noexcept nogil:
    # Add enough of a state's cards and pins to refuse a wish. A tie is named only along with its card.
    cdef Pins before = blame[0], last = Pins(0, 0, 0, 0)
    cdef Arrangement found
    cdef Cards guesses, card
    while grants(setting, &s.stage, blame[0], wish, &found):
        last = _spoilers(setting, s, blame, wish, &found)
        if not last.placed | last.gone:
            last = Pins(s.pins.straight, s.pins.crossed, s.pins.gone, s.stage.out & ~s.stage.bases)
            add_pins(blame, &last)
            last = Pins(0, 0, 0, 0)
            if grants(setting, &s.stage, blame[0], wish, &found):
                return  # The move is legal, and was skipped as needless. That holds only just here.
            break
        add_pins(blame, &last)

    # The last one was needed. The others were guesses, and are taken back if they can be.
    guesses = (blame.placed & ~before.placed | ties(blame) & ~ties(&before)) & ~last.placed
    while guesses:
        card = guesses & -guesses
        guesses ^= card
        if card & before.placed or not _try_without(setting, s, wish, blame, Pins(0, 0, 0, card)):
            if card & ties(blame):
                _try_without(setting, s, wish, blame, Pins(card, 0, 0, 0))
    guesses = blame.gone & ~before.gone & ~last.gone
    while guesses:
        _try_without(setting, s, wish, blame, Pins(0, 0, guesses & -guesses, 0))
        guesses &= guesses - 1
