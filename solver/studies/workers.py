"""Where chunks are worked on: the threads or processes of this machine. A cluster is a third such pool."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import Generic, NamedTuple

from solver.engine.limits import Limits
from solver.errors import InputError, Option
from solver.studies.chunks import R, Reply, T, Task, work


class Pool(NamedTuple, Generic[T, R]):
    """`room` is how many chunks it can take at a time. A chunk whose worker dies raises `killed`."""

    submit: Callable[[Sequence[T]], futures.Future[Reply[R]]]
    room: Callable[[], int]
    killed: type[BaseException] = futures.BrokenExecutor


@contextmanager
def threads(task: Task[T, R], limits: Limits, count: int) -> Iterator[Pool[T, R]]:
    _check_room_for_threads(count + 1)
    ending = threading.Event()
    do = partial(work, task, replace(limits, cancel=ending, progress=None))
    with futures.ThreadPoolExecutor(count, "patience") as executor:
        try:
            yield Pool(partial(executor.submit, do), lambda: count)
        finally:
            ending.set()


@contextmanager
def processes(task: Task[T, R], limits: Limits, count: int) -> Iterator[Pool[T, R]]:
    """Each process has an executor to itself, since one that loses a process ends all its others."""
    _check_room_for_threads(2 * count + 1)
    ending, end = multiprocessing.Pipe(duplex=False)
    do = partial(work, task, replace(limits, cancel=None, progress=None))
    last: dict[futures.Executor, futures.Future[Reply[R]]] = {}

    def hire(count: int) -> None:
        # Forking is much the quickest start, but is safe only on Linux and with no other threads.
        method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
        context = multiprocessing.get_context(method)
        hired = [futures.ProcessPoolExecutor(1, context, _begin, (do, ending)) for _ in range(count)]
        try:
            with _ctrl_c_held():
                last.update((worker, worker.submit(_work, ())) for worker in hired)
            for worker in hired:
                last[worker].result()
        except (futures.BrokenExecutor, pickle.PicklingError, AttributeError, TypeError) as error:
            raise InputError(
                "a worker process could not start. With ",
                Option("jobs"),
                ', a script must make the call under `if __name__ == "__main__":`, '
                "and a player must be a function that a module defines",
            ) from error

    def submit(items: Sequence[T]) -> futures.Future[Reply[R]]:
        while True:
            worker = next(worker for worker, future in last.items() if future.done())
            with suppress(futures.BrokenExecutor):
                last[worker] = worker.submit(_work, items)
                return last[worker]
            del last[worker]
            worker.shutdown()
            hire(1)

    with ending, end:
        try:
            hire(count)
            yield Pool(submit, lambda: count)
        finally:
            end.send(None)
            for worker in last:
                worker.shutdown()


_this = threading.local()


def _begin(do: object, ending: Connection) -> None:
    """In a new process. It is given its task once, as a forked one can have a task that does not pickle."""

    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        wait([ending, parent.sentinel] if parent else [ending])
        os._exit(0)

    _this.do = do
    sys.stdout = sys.stderr  # A user's player may print.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent takes Ctrl-C, and ends us.
    threading.Thread(target=end_with_parent, daemon=True).start()


def _work(items: Sequence[object]) -> Reply[R]:
    reply: Reply[R] = _this.do(items)
    return reply


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process that starts meanwhile inherits the mask, so Ctrl-C cannot hit it before `_begin`."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _check_room_for_threads(count: int) -> None:
    """Under a tight `ulimit -v`, an executor that cannot start its own threads hangs."""
    enough = threading.Event()
    with futures.ThreadPoolExecutor(count) as trial:
        try:
            for _ in range(count):
                trial.submit(enough.wait)
        except RuntimeError:
            raise MemoryError from None
        finally:
            enough.set()
