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
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.context import SpawnProcess
from multiprocessing.process import BaseProcess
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
    """Each process has a pipe to itself, and a thread of ours to wait on it, so its death harms no other.

    A ProcessPoolExecutor would end all the others, or hang if the process died while it was replying.
    """
    _check_room_for_threads(count + 1)
    do = partial(work, task, replace(limits, cancel=None, progress=None))
    hired: list[BaseProcess] = []
    idle: list[Connection] = []

    def hire(count: int) -> None:
        # Forking is much the quickest start, but is safe only on Linux and with no other threads.
        forks = sys.platform == "linux" and threading.active_count() == 1
        kind = multiprocessing.get_context("fork").Process if forks else SpawnProcess
        pipes = []
        try:
            for _ in range(count):
                ours, theirs = multiprocessing.Pipe()
                with theirs, _ctrl_c_held(forks):
                    (process := kind(target=_serve, args=(do, theirs))).start()
                    hired.append(process)
                pipes.append(ours)
            idle.extend(pipe for pipe in pipes if pipe.recv())
        except (EOFError, ConnectionError, pickle.PicklingError, AttributeError, TypeError) as error:
            raise InputError(
                "a worker process could not start. With ",
                Option("jobs"),
                ', a script must make the call under `if __name__ == "__main__":`, '
                "and a player must be a function that a module defines",
            ) from error

    def ask(pipe: Connection, items: Sequence[T]) -> Reply[R]:
        try:
            pipe.send(items)
            reply: Reply[R] = pipe.recv()
        except (EOFError, OSError):
            raise futures.BrokenExecutor from None
        idle.append(pipe)
        return reply

    def submit(items: Sequence[T]) -> futures.Future[Reply[R]]:
        if not idle:  # One has died.
            hire(1)
        return executor.submit(ask, idle.pop(), items)

    with futures.ThreadPoolExecutor(count, "patience") as executor:
        try:
            hire(count)
            yield Pool(submit, lambda: count)
        finally:
            for process in hired:
                process.kill()
                process.join()


def _serve(do: Callable[[Sequence[T]], Reply[R]], pipe: Connection) -> None:
    """The life of a process. It is given its task once, as a forked one need not pickle that."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    sys.stdout = sys.stderr  # A user's player may print.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent takes Ctrl-C, and ends us.
    threading.Thread(target=end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        pipe.send("ready")
        while True:
            pipe.send(do(pipe.recv()))


@contextmanager
def _ctrl_c_held(forks: bool) -> Iterator[None]:
    """A process that starts meanwhile inherits the mask, so Ctrl-C cannot hit it before it is ignored."""
    if sys.platform == "win32":
        yield
        return
    if not forks:
        resource_tracker.ensure_running()  # Or the first spawn does this, and lifts the mask.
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
