"""The search driver. A game supplies `attempt`; the driver repeats it (see schedule.pxd).

Searches run without the GIL. Between slices the driver asks Python, which owns the clock and sees
Ctrl-C, whether to go on. The answer can only end a search, so lines and node counts are repeatable.
"""
from libc.stdlib cimport calloc, free

from solver._native.core.bits cimport prefer_huge_pages


cdef bint _may_go_on(Search search) noexcept:
    try:
        return search.go_on()
    except BaseException as error:
        search.error = error
        return False


cdef bint check_clock(Meter* meter) noexcept nogil:
    if not meter.stop:
        with gil:
            if not _may_go_on(<Search>meter.search):
                halt(meter, TOLD_TO_STOP)
    return meter.stop != RUNNING


cdef bint pause(Meter* meter) noexcept nogil:
    if meter.nodes > meter.node_limit and not meter.stop:
        halt(meter, OUT_OF_NODES)
    if meter.nodes > meter.slice_end:
        meter.slice_end = meter.nodes + SLICE
        check_clock(meter)
    end_budget_at(meter, meter.budget_end)
    return meter.stop or meter.nodes > meter.budget_end


cdef void* allocate(Meter* meter, size_t size) noexcept nogil:
    cdef bint allowed = meter.bytes + size <= meter.byte_limit
    cdef void* block = calloc(size, 1) if allowed else NULL
    if block == NULL:
        halt(meter, REFUSED_MEMORY if allowed else OUT_OF_MEMORY)
        return NULL
    prefer_huge_pages(block, size)
    meter.bytes += size
    meter.peak_bytes = max(meter.peak_bytes, meter.bytes)
    return block


cdef void release(Meter* meter, void* block, size_t size) noexcept nogil:
    if block != NULL:
        free(block)
        meter.bytes -= size


cdef class Search:
    def __cinit__(self):
        self.meter.search = <void*>self
        self.meter.slice_end = SLICE
        self.techniques = ALL_TECHNIQUES

    cdef Outcome attempt(self) noexcept nogil:
        halt(&self.meter, FAULT)
        return UNKNOWN

    cdef uint64_t budget(self) noexcept nogil:
        return ENDLESS

    cdef Outcome step(self) noexcept nogil:
        cdef uint64_t nodes = self.budget() if self.techniques & USE_RESTARTS else ENDLESS
        end_budget_at(&self.meter, self.meter.nodes + nodes)
        cdef Outcome outcome = self.attempt()
        self.round += 1
        return outcome

    cdef int reraise(self) except -1:
        error, self.error, self.go_on = self.error, None, None
        if error is not None:
            raise error
        return 0

    cdef void restart(self, const Layout* root) noexcept nogil:
        halt(&self.meter, FAULT)

    cdef int write_win(self, Move* line, bint tidy) noexcept nogil:
        return -1

    def run(self, go_on, uint64_t nodes, size_t byte_limit):
        """Search for up to `nodes` more nodes, while `go_on()` is true, and return the Outcome."""
        cdef Meter* meter = &self.meter
        cdef Outcome outcome = UNKNOWN
        self.go_on = go_on
        meter.node_limit = meter.nodes + nodes
        meter.byte_limit = byte_limit
        if meter.stop != FAULT:
            meter.stop = RUNNING
        with nogil:
            while outcome == UNKNOWN and not meter.stop:
                outcome = self.step()
        self.reraise()
        return <int>outcome

    @property
    def nodes(self):
        return self.meter.nodes

    @property
    def peak_bytes(self):
        return self.meter.peak_bytes

    @property
    def stop(self):
        return <int>self.meter.stop

    @property
    def fault(self):
        return self.meter.stop == FAULT
