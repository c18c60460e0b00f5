# Whether any layout of the cards agrees with a *sketch*, which is part of one. It is `fits` of tableau.pxd,
# slower and with more conditions: which twin a card lies on, which cards are home, and how many.
from solver._native.core.bits cimport popcount
from solver._native.core.types cimport Cards, prefix, recoloured, twins
from solver._native.klondike.state.stage cimport Stage
from solver._native.klondike.state.tableau cimport (
    children_of, count_kings, lowest_ranked, parents_of, unparented,
)


cdef struct Pins:
    # What is known beyond a Stage. Fewer pins are never worse.
    Cards straight  # These are *tied*: while loose on the table, they lie on the parent in the next lane,
    Cards crossed   # and these on its twin.
    Cards gone      # These are home for good.
    Cards placed    # A moved card that is not among these is excused (see decide/blame.pxd).


cdef struct Sketch:
    # Part of a layout: the `out` cards that cannot be home are on the table.
    Pins pins
    Cards may_be_home
    Cards out
    Cards bases   # They need no place.
    Cards spares  # They may also stay away.
    Cards bare    # Nothing may lie on them.
    int room
    int score     # At least so many cards are home.
    bint any_on_space


cdef inline Cards ties(const Pins* pins) noexcept nogil:
    return pins.straight | pins.crossed


cdef inline void untie(Pins* pins, Cards cards) noexcept nogil:
    pins.straight &= ~cards
    pins.crossed &= ~cards


cdef inline void tie(Pins* pins, Cards cards, bint crossed) noexcept nogil:
    untie(pins, cards)
    pins.straight |= 0 if crossed else cards
    pins.crossed |= cards if crossed else 0


cdef inline void add_pins(Pins* pins, const Pins* more) noexcept nogil:
    pins.straight |= more.straight
    pins.crossed |= more.crossed
    pins.gone |= more.gone
    pins.placed |= more.placed


cdef inline Cards first_parents(Cards cards) noexcept nogil:
    return recoloured(cards << 1)


cdef inline Cards held_by(const Pins* pins, Cards cards) noexcept nogil:
    # The parents that these cards are tied to.
    return first_parents(cards & pins.straight | twins(cards & pins.crossed))


cdef inline Sketch sketch_of(
    const Stage* stage, Pins pins, Cards talon_cards, Cards spares, bint any_on_space
) noexcept nogil:
    cdef Cards free = stage.out & ~stage.bases, excused = free & ~pins.placed
    cdef Cards returned = excused & talon_cards, ghosts = excused ^ returned
    return Sketch(
        pins, free | spares, stage.out ^ returned, stage.bases | ghosts, spares | returned, 0, stage.room, 0,
        any_on_space,
    )


cdef inline void put_down(Sketch* s, Cards cards) noexcept nogil:
    s.out |= cards
    s.may_be_home &= ~cards


cdef inline void stand(Sketch* s, Cards cards) noexcept nogil:
    # Give each of these a column.
    put_down(s, cards)
    s.bases |= cards
    s.room -= popcount(cards)


cdef inline bint complete(Sketch s, Cards* found) noexcept nogil:
    # Is there a legal layout with all that the sketch says? If so, `found` has the table of one.
    #
    # It is constraint propagation with backtracking. Start with as much home as can be. Each round brings
    # down a card that every layout has on the table, such as the 7H if the 6S is there and is tied to it.
    # When there is none, it tries each way to give the lowest homeless card a place.
    cdef Cards home, table, loose, called, homeless, choices, hopeless
    cdef Sketch other
    cdef int spaces
    while True:
        # 1. Tied cards call their parents down. Twins that are tied to the same one cannot both have it.
        home = prefix(s.may_be_home)
        table = s.out & ~home
        loose = table & ~s.bases
        called = held_by(&s.pins, loose)
        spaces = s.room - count_kings(loose)
        if s.pins.gone & ~home or spaces < 0 or called & (s.bare | ~(s.out | s.spares)):
            return False
        if loose & s.pins.straight & twins(loose & s.pins.crossed) or s.score and popcount(home) < s.score:
            return False
        if called & ~table:
            put_down(&s, called)
            continue

        # 2. A card with no parent left to call on needs a space.
        homeless = unparented(loose, table & ~s.bare) & loose & ~ties(&s.pins)
        if not homeless:
            found[0] = table
            return True
        choices = parents_of(homeless) & (s.out | s.spares) & ~table & ~s.bare & ~s.pins.gone
        hopeless = homeless & ~children_of(choices)
        if hopeless:
            if not s.any_on_space:
                return False
            stand(&s, hopeless & ~(hopeless << 32))
            continue
        if s.any_on_space and spaces:
            other = s
            stand(&other, lowest_ranked(homeless))
            if complete(other, found):
                return True
            choices &= parents_of(lowest_ranked(homeless))

        # 3. One that has no space calls a parent down. As in `fits`, at the lowest rank a spare that
        # cannot be home is as good as its twin, unless it is tied or the twin needs no place.
        called = choices & ~twins(choices)
        if not called:
            choices &= parents_of(lowest_ranked(homeless))
            called = 0 if choices & s.bases else choices & ~home & ~ties(&s.pins)
            if not called:
                called, other = choices, s
                put_down(&other, choices & (choices - 1))
                if complete(other, found):
                    return True
            called &= -called
        put_down(&s, called)
