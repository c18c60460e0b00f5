# A ladder of easier games (relaxations) that refutes Klondike positions. Each rung is easier than the one
# above, and the top rung easier than the real game, so LOST on any rung is a real loss. WON is only a hope.
#
# No rung keeps the heights of the foundations: a move is allowed if some heights would allow it (`fits`).
# A rung also tracks only the first slots of the talon. The cards of the others are *spares*, to be had at
# any time.
from libc.stdint cimport uint32_t

from solver._native.core.position cimport Layout
from solver._native.core.search cimport Meter, Outcome
from solver._native.core.types cimport Cards
from solver._native.klondike.decide.blame cimport Loss
from solver._native.klondike.decide.lessons cimport Lessons
from solver._native.klondike.decide.ordering cimport Context
from solver._native.klondike.state.stage cimport Stage

cdef enum:
    MAX_RUNGS = 5
    PATIENCE = 10  # The nodes that lost moves may cost before the rung below is searched.


cdef struct Rung:
    uint32_t slots
    Cards spares
    bint remembers  # Whether the spares that helped a move stay out.
    Rung* below     # The rung that this one consults, if any.
    Lessons lessons


cdef struct Ladder:
    # Start from all zeros.
    Context context
    Rung rungs[MAX_RUNGS]  # Rung 0 tracks no slot, and rung `top` tracks all.
    int top
    bint pinning  # Whether moves make pins (see pins.pxd). It may be set at any time.
    Loss loss     # After a loss: what it depends on (see blame.pxd).
    Cards plan    # After a win: the card that moves first, and the spares that it needs.


# Open a ladder on a deal. It may be opened again on another, and keeps small tables' memory.
cdef void ladder_open(Ladder* ladder, const Layout* root, Meter* meter, int techniques) noexcept nogil
cdef void ladder_close(Ladder* ladder) noexcept nogil
# Let the top rung consult this one, and skip those between. At first it skips none.
cdef void ladder_consult(Ladder* ladder, int level) noexcept nogil
# Search a stage of the deal (see stage.pxd) on a rung. Bound the cost with narrow_budget.
cdef Outcome ladder_ask(Ladder* ladder, int level, const Stage* stage) noexcept nogil
