# The search of the game with ties (pins.pxd), on each rung of the ladder. LOST is a proof, WON a hope.
from solver._native.core.position cimport Runs
from solver._native.core.search cimport Outcome
from solver._native.core.types cimport Cards
from solver._native.klondike.decide.ladder cimport MAX_RUNGS, Ladder
from solver._native.klondike.decide.lessons cimport Lessons
from solver._native.klondike.state.sketch cimport Pins
from solver._native.klondike.whole.pins cimport Pinned, Setting


cdef struct Blame:
    Pins pins     # With the blamed cards, as `placed`.
    Cards seated


cdef struct Rungs:
    # Start from all zeros.
    Ladder* ladder  # For its context, its rungs' spares, and which rung each consults.
    Setting setting
    Lessons lessons[MAX_RUNGS]
    Blame blamed    # After a loss: what it depends on.


# Open the rungs on a ladder that has just been opened. Small tables keep their memory.
cdef void rungs_open(Rungs* rungs, Ladder* ladder, Runs runs) noexcept nogil
cdef void rungs_close(Rungs* rungs) noexcept nogil
# Search a state on the top rung.
cdef Outcome rungs_ask(Rungs* rungs, Pinned state) noexcept nogil
# What that rung's lessons already say.
cdef Outcome rungs_recall(Rungs* rungs, Pinned state) noexcept nogil
