"""The limits of a search, and the clock that holds every compiled search to them."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntFlag
from time import monotonic
from typing import Protocol, TypeAlias, runtime_checkable

from solver._native.core.search import Outcome, Search
from solver._native.core.search import Stop as NativeStop
from solver.engine.result import Result, Stop, Verdict
from solver.errors import InternalError
from solver.games.arguments import check_positive, check_type, check_whole, refusal

DEFAULT_TIME = 60.0
DEFAULT_MEMORY = 2048
_MIB = 1 << 20
_ENDLESS = 1 << 62
_STOPS: dict[int, Stop] = {
    NativeStop.OUT_OF_MEMORY: Stop.MEMORY,
    NativeStop.REFUSED_MEMORY: Stop.SYSTEM_MEMORY,
    NativeStop.OUT_OF_NODES: Stop.NODES,
}

Progress: TypeAlias = Callable[[int, float], None]
"""Is told the nodes searched and the seconds used, many times a second."""
Tally: TypeAlias = Callable[[int, int], None]
"""Is told how many deals are done, and how many there are to do."""


@runtime_checkable
class Cancel(Protocol):
    """Such as a threading.Event. Once it is set, from any thread, the search ends within milliseconds."""

    def is_set(self) -> bool: ...


class Technique(IntFlag):
    """What a benchmark can switch off. The values are those of search.pxd."""

    LADDER = 1
    FORCED_MOVES = 2
    ORDERING = 4
    RESTARTS = 8
    TABLE = 16
    ALL = 31


@dataclass(frozen=True, slots=True)
class Limits:
    """Seconds, MiB and nodes. Only the node limit ends a search at the same place on every run."""

    time: float = DEFAULT_TIME
    memory: float = DEFAULT_MEMORY
    nodes: int | None = None
    cancel: Cancel | None = None
    progress: Progress | None = None

    def __post_init__(self) -> None:
        check_positive("time", self.time, "seconds", endless=True)
        check_positive("memory", self.memory, "MiB", endless=True)
        if self.nodes is not None:
            check_whole("nodes", self.nodes, 1, _ENDLESS)
        if self.cancel is not None:
            check_type("cancel", self.cancel, Cancel, "a threading.Event")
        if self.progress is not None and not callable(self.progress):
            raise refusal("progress", "a function", self.progress)

    @property
    def is_cancelled(self) -> bool:
        return self.cancel is not None and self.cancel.is_set()

    @property
    def node_limit(self) -> int:
        return _ENDLESS if self.nodes is None else self.nodes

    @property
    def byte_limit(self) -> int:
        return int(min(self.memory * _MIB, _ENDLESS, sys.maxsize))

    def stop_for(self, native: int) -> Stop:
        """The limit that ended a compiled search which stopped so."""
        return Stop.CANCELLED if self.is_cancelled else _STOPS.get(native, Stop.TIME)


class Run:
    """One question's share of the limits. It may drive several searches, one after another."""

    def __init__(self, limits: Limits, after: Result | None = None) -> None:
        """With `after`, the counts and the clock go on from that result's."""
        self.limits = limits
        self.nodes = after.nodes if after else 0
        self.memory = after.memory if after else 0
        self.stopped: Stop | None = None
        self._started = monotonic() - (after.seconds if after else 0)

    @property
    def seconds(self) -> float:
        return monotonic() - self._started

    @property
    def spent(self) -> Stop | None:
        """The limit that leaves no room for another search, if any."""
        limits = self.limits
        if limits.is_cancelled:
            return Stop.CANCELLED
        if self.nodes >= limits.node_limit:
            return Stop.NODES
        return Stop.TIME if self.seconds >= limits.time else None

    @property
    def is_spent(self) -> bool:
        return self.spent is not None

    def account(self, result: Result) -> Result:
        """The result with this run's nodes, seconds and memory."""
        return replace(result, nodes=self.nodes, seconds=self.seconds, memory=self.memory)

    def drive(self, search: Search, nodes: int | None = None) -> Verdict:
        """Run a search until it ends, a limit is met, or it has had `nodes` more nodes.

        `stopped` then says which limit, if any. Ctrl-C raises KeyboardInterrupt, and leaves
        the search and the counts readable.
        """
        limits = self.limits
        allowed = max(limits.node_limit - self.nodes, 0)
        if nodes is not None:
            allowed = min(allowed, nodes)
        if limits.is_cancelled:
            allowed = 0
        before = search.nodes

        def go_on() -> bool:
            if limits.progress:
                limits.progress(self.nodes + search.nodes - before, self.seconds)
            return self.seconds < limits.time and not limits.is_cancelled

        try:
            outcome = search.run(go_on, allowed, limits.byte_limit)
        finally:
            self.nodes = min(self.nodes + search.nodes - before, max(self.nodes, limits.node_limit))
            self.memory = max(self.memory, search.peak_bytes)
        if search.fault:
            raise InternalError(f"{type(search).__name__} broke one of its own invariants")
        self.stopped = None
        if outcome == Outcome.WON:
            return Verdict.WINNABLE
        if outcome == Outcome.LOST:
            return Verdict.UNWINNABLE
        self.stopped = limits.stop_for(search.stop)
        return Verdict.UNDECIDED
