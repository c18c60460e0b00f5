"""Runs a task over many items: in the caller's thread, or by handing chunks to a pool of workers."""

import os
import pickle
from collections.abc import Generator, Iterable
from contextlib import AbstractContextManager, closing
from time import monotonic
from typing import IO, TYPE_CHECKING, Generic

from solver.engine.limits import Limits
from solver.engine.result import Stop
from solver.games.arguments import check_whole
from solver.studies.chunks import Chunk, Chunks, R, Reply, T, Task, attempted

if TYPE_CHECKING:
    from solver.studies.workers import Pool

MOST_JOBS = 1024
HELD_RESULTS, FILED_BYTES, MOST_WAITING = 1000, 1 << 30, 20_000
"""What may finish ahead of its turn: results in memory, bytes in a temporary file, and replies in all."""

_CHUNK_SECONDS = 0.1  # Handing one to a worker costs about a millisecond.
_POLL_SECONDS = 0.05


def job_count(jobs: int) -> int:
    """0 is one job for each core that this process may use."""
    check_whole("jobs", jobs, 0, MOST_JOBS)
    return jobs or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def spread(
    task: Task[T, R],
    items: Iterable[T],
    limits: Limits,
    jobs: "int | AbstractContextManager[Pool[T, R]]" = 1,
    *,
    ordered: bool = True,
    piped: bool = False,
    lazy: bool = False,
    threads: bool = False,
) -> Generator[R, None, None]:
    """The task's results, from so many processes or `threads`, or from a pool. One job needs none.

    An exception, from the task or from `items`, is raised in its turn. With `piped`, a thread reads the
    items, so that a wait for the next holds back no result; with `lazy`, they are taken one at a time.
    The results end early if `limits.cancel` is set, and `limits.progress` is called while one is awaited.
    Closing the generator ends the workers.
    """
    chunks = Chunks(items, 0 if lazy else _CHUNK_SECONDS)
    if isinstance(jobs, int) and jobs > 1:
        from solver.studies import workers  # multiprocessing is slow to import, and absent in a browser.

        jobs = (workers.threads if threads else workers.processes)(task, limits, jobs)
    if isinstance(jobs, int):
        results = _here(task, chunks, limits, piped)
    else:
        results = _pooled(jobs, task, chunks, limits, ordered, piped)
    with closing(results):
        for result in results:
            if limits.is_cancelled:  # The result may have been cut short.
                return
            yield result
    if chunks.error and not limits.is_cancelled:
        raise chunks.error


def _here(task: Task[T, R], chunks: Chunks[T], limits: Limits, piped: bool) -> Generator[R, None, None]:
    if piped:
        chunks.read_ahead()
    while not chunks.is_exhausted:
        if chunk := chunks.take():
            started = monotonic()
            yield from attempted(task, chunk.items, limits)
            chunks.pace(len(chunk.items), monotonic() - started)
        else:
            chunks.wait(0.25)  # Windows does not let Ctrl-C end a wait.


def _pooled(
    opening: "AbstractContextManager[Pool[T, R]]",
    task: Task[T, R],
    chunks: Chunks[T],
    limits: Limits,
    ordered: bool,
    piped: bool,
) -> Generator[R, None, None]:
    from concurrent import futures
    from tempfile import SpooledTemporaryFile

    running: dict[futures.Future[Reply[R]], Chunk[T]] = {}
    turn, started = 0, monotonic()
    with opening as pool, SpooledTemporaryFile(1) as file:
        waiting = _Waiting[R](file)
        if piped:  # Only now: a process that is forked while a thread reads would inherit its lock.
            chunks.read_ahead()
        while (running or waiting.replies or not chunks.is_exhausted) and not limits.is_cancelled:
            # 1. Keep the workers busy, unless results are only piling up for a reader that lags.
            turn = turn if ordered else next(iter(waiting.replies), -1)
            due, room = turn in waiting.replies, pool.room()
            fresh = len(waiting.replies) <= 2 * room if due else waiting.has_room
            while len(running) < room and (chunk := chunks.take(fresh)):
                running[pool.submit(chunk.items)] = chunk
            # 2. Pass on the reply whose turn it is.
            if due:
                results, error, _ = waiting.pop(turn)
                turn += len(results)
                yield from results
                if error:
                    raise error
            # 3. Collect replies. A worker that is idle may be waiting for input, so look again soon.
            seconds = 0 if due else _POLL_SECONDS / 10 if 0 < len(running) < room else _POLL_SECONDS
            if not running:
                chunks.wait(seconds)
            for future in futures.wait(running, seconds, futures.FIRST_COMPLETED).done:
                chunk = running.pop(future)
                size = len(chunk.items)
                try:
                    reply = future.result()
                except pool.killed:  # Halve the chunk until the item that is to blame stands alone.
                    if size > 1:
                        chunks.hand_back(chunk, 0, size // 2, size)
                        continue
                    reply = Reply([task.lost(chunk.items[0], Stop.KILLED)], None, _CHUNK_SECONDS)
                done = len(reply.results)
                chunks.pace(done, reply.seconds)
                if done or reply.error:
                    waiting.put(chunk.start, reply)
                if not reply.error:  # The first item that is left may be a slow one.
                    chunks.hand_back(chunk, done, done + 1, size)
            if limits.progress:
                limits.progress(0, monotonic() - started)


class _Waiting(Generic[R]):
    """Replies that came ahead of their turn, by the number of their first item."""

    def __init__(self, file: IO[bytes]) -> None:
        self.replies: dict[int, Reply[R] | int] = {}
        self._file = file
        self._held = 0

    @property
    def has_room(self) -> bool:
        return len(self.replies) < MOST_WAITING and self._file.seek(0, os.SEEK_END) < FILED_BYTES

    def put(self, start: int, reply: Reply[R]) -> None:
        if self._held < HELD_RESULTS or reply.error:
            self._held += len(reply.results)
            self.replies[start] = reply
        else:
            self.replies[start] = self._file.seek(0, os.SEEK_END)
            pickle.dump(reply, self._file)

    def pop(self, start: int) -> Reply[R]:
        kept = self.replies.pop(start)
        if isinstance(kept, Reply):
            self._held -= len(kept.results)
            return kept
        self._file.seek(kept)
        reply: Reply[R] = pickle.load(self._file)
        if not any(isinstance(other, int) for other in reversed(self.replies.values())):
            self._file.truncate(0)
        return reply
