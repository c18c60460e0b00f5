"""Work in chunks: cutting a stream of items into chunks of about the same time, and doing one."""

import heapq
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise
from math import inf
from time import monotonic, sleep
from typing import Generic, NamedTuple, Protocol, TypeVar

from solver.engine.limits import Cancel, Limits
from solver.engine.result import Stop

T = TypeVar("T")
R = TypeVar("R")
T_contra = TypeVar("T_contra", contravariant=True)
R_co = TypeVar("R_co", covariant=True)

LARGEST = 4096
SLOW_SECONDS = 0.5
"""An item that takes longer is begun again in a chunk of its own, so that it holds up no other."""
_READ_AHEAD = 1024


class Task(Protocol[T_contra, R_co]):
    """Work on deals. To go to another process, it and its items and results must pickle."""

    def __call__(self, items: Sequence[T_contra], limits: Limits, /) -> Iterator[R_co]:
        """A result for each item, in order and as soon as it is known. The limits are for each."""

    def lost(self, item: T_contra, stop: Stop, /) -> R_co:
        """The result for an item whose work the system ended."""


def attempted(task: Task[T, R], items: Sequence[T], limits: Limits) -> Iterator[R]:
    """The task's results. An item for which memory is refused spoils no other."""
    done = 0
    while done < len(items):
        with suppress(MemoryError):
            for result in task(items[done:], limits):
                done += 1
                yield result
            return
        yield task.lost(items[done], Stop.SYSTEM_MEMORY)
        done += 1


class Reply(NamedTuple, Generic[R]):
    """The results for the first items of a chunk, and what the next one raised, if anything."""

    results: list[R]
    error: BaseException | None
    seconds: float


class _Alarm:
    """Cancels the item in hand once it is `due`, or if the whole run is cancelled."""

    def __init__(self, run: Cancel | None, due: float) -> None:
        self._run, self.due = run, due

    def is_set(self) -> bool:
        return monotonic() > self.due or (self._run is not None and self._run.is_set())


def work(task: Task[T, R], limits: Limits, items: Sequence[T]) -> Reply[R]:
    """What a worker does with a chunk. Unless that is one item, it replies within a second."""
    started, results = monotonic(), []
    patience = SLOW_SECONDS if len(items) > 1 else inf
    alarm = _Alarm(limits.cancel, started + patience)
    try:
        for result in attempted(task, items, replace(limits, cancel=alarm)):
            if alarm.is_set():  # The result may have been cut short.
                break
            results.append(result)
            if (now := monotonic()) > started + patience / 2:
                break
            alarm.due = now + patience
    except BaseException as error:
        if not alarm.is_set():
            return Reply(results, error, monotonic() - started)
    return Reply(results, None, monotonic() - started)


class Chunk(NamedTuple, Generic[T]):
    """The items from number `start` on."""

    start: int
    items: Sequence[T]


class Chunks(Generic[T]):
    """The first chunk is one item, and the size then follows the pace of the work.

    An exception from `items` ends them, and is kept in `error` to be raised in its turn.
    """

    def __init__(self, items: Iterable[T], seconds: float) -> None:
        self.error: Exception | None = None
        self._items: Iterator[T] = self._guarded(items)
        self._arrivals: deque[T] | None = None
        self._news = threading.Event()
        self._seconds = seconds
        self._size = 1
        self._taken = 0
        self._ended = False
        self._handed_back: list[Chunk[T]] = []

    def read_ahead(self) -> None:
        """Read the items in a thread, so that `take` never waits for one."""
        arrivals = self._arrivals = deque[T]()

        def read(_kept_open: object) -> None:
            for item in self._items:
                arrivals.append(item)
                if not self._news.is_set():
                    self._news.set()
                while len(arrivals) >= _READ_AHEAD:
                    sleep(0.02)
            self._news.set()

        # Python aborts at its exit if it closes standard input while a thread is reading that.
        threading.Thread(target=read, args=(sys.stdin,), daemon=True).start()

    def wait(self, seconds: float) -> None:
        """Until there is an item to take, or the items end."""
        self._news.clear()
        if not (self._arrivals or self._ended):
            self._news.wait(seconds)

    @property
    def is_exhausted(self) -> bool:
        return self._ended and not (self._handed_back or self._arrivals)

    def take(self, fresh: bool = True) -> Chunk[T] | None:
        """The earliest items that were handed back or, if `fresh` ones will do, the next that have come."""
        if self._handed_back:
            chunk = heapq.heappop(self._handed_back)
            self.hand_back(chunk, self._size, len(chunk.items))
            return Chunk(chunk.start, chunk.items[: self._size])
        if not fresh:
            return None
        if self._arrivals is not None:
            items = [self._arrivals.popleft() for _ in range(min(self._size, len(self._arrivals)))]
        else:
            items = list(islice(self._items, self._size))
        self._taken += len(items)
        return Chunk(self._taken - len(items), items) if items else None

    def hand_back(self, chunk: Chunk[T], *cuts: int) -> None:
        """Give out again the items of a chunk from the first cut to the last, in a part for each pair."""
        for first, end in pairwise(cuts):
            if items := chunk.items[first:end]:
                heapq.heappush(self._handed_back, Chunk(chunk.start + first, items))

    def pace(self, done: int, seconds: float) -> None:
        """Learn from a chunk. One slow item must not shrink the next ones to nothing."""
        fitting = int(self._seconds * done / max(seconds, 1e-6))
        self._size = max(1, self._size // 2, min(fitting, 2 * self._size, LARGEST))

    def _guarded(self, items: Iterable[T]) -> Iterator[T]:
        try:
            yield from items
        except Exception as error:
            self.error = error
        self._ended = True
