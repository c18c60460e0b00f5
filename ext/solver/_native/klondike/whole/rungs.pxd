# The search of the game with pins (pins.pxd), on each rung of the ladder. LOST is a proof, WON a hope.
from solver._native.core.position cimport Runs
from solver._native.core.search cimport Outcome
from solver._native.klondike.decide.ladder cimport MAX_RUNGS, Ladder
from solver._native.klondike.whole.lessons cimport Lessons
from solver._native.klondike.whole.pins cimport Pinned, Setting
from solver._native.klondike.state.sketch cimport Pins


cdef struct Rungs:
    # Start from all zeros.
    Ladder* ladder
    Setting settings[MAX_RUNGS]
    Lessons lessons[MAX_RUNGS]
    bint diving
    Pins blamed  # After a loss: pins that are enough for it.


# Open the rungs on a ladder that has just been opened. Small tables keep their memory.
cdef void rungs_open(Rungs* rungs, Ladder* ladder, Runs runs, bint worry_back) noexcept nogil
cdef void rungs_close(Rungs* rungs) noexcept nogil
cdef Outcome rungs_ask(Rungs* rungs, int level, Pinned state) noexcept nogil
# What a rung's lessons already say.
cdef Outcome rungs_recall(Rungs* rungs, int level, Pinned state) noexcept nogil
