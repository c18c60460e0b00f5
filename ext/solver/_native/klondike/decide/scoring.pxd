# The ladder's other goal: a layout with `deal.score` cards home. A real line to that score ends in one.
#
# Sending safe cards home, excusing a card and putting a spare back all keep such a layout, so the ladder's
# rules hold. But a loss must also blame the cards that keep its own stage from scoring: if the 7H could be
# home but for the 6S that lies on it, excusing the 6S would raise the score. A loss that is taken over whole
# does so already, as each layout here is also one on the rung below, or after an excused move.
from solver._native.core.types cimport Cards
from solver._native.klondike.state.sketch cimport Pins, Sketch, complete, sketch_of
from solver._native.klondike.state.stage cimport Deal, Stage


cdef inline bint could_score(const Deal* deal, const Stage* stage, Cards spares, Cards placed) noexcept nogil:
    cdef Sketch sketch = sketch_of(stage, Pins(0, 0, 0, placed), deal.talon_cards, spares, deal.any_on_space)
    cdef Cards table
    sketch.score = deal.score
    return complete(sketch, &table)


cdef inline Cards blame_score(const Deal* deal, const Stage* stage, Cards spares, Cards blame) noexcept nogil:
    cdef Cards rest = stage.out & ~stage.bases & ~blame if could_score(deal, stage, spares, blame) else 0
    blame |= rest
    while rest:
        if not could_score(deal, stage, spares, blame ^ rest & -rest):
            blame ^= rest & -rest
        rest &= rest - 1
    return blame
