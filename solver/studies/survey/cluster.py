"""The workers of a Dask scheduler, as a pool for a survey's seeds."""

import logging
import pickle
import pkgutil
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import replace
from time import monotonic
from typing import Any

from solver import __version__
from solver.engine.limits import Limits
from solver.errors import InputError, Option, PatienceError
from solver.games.arguments import refusal
from solver.studies.chunks import Reply, Task, work
from solver.studies.survey.exports import need
from solver.studies.survey.study import Row
from solver.studies.workers import Pool


def check(address: str, jobs: int) -> None:
    if not re.fullmatch(r"(?:(?:tcp|tls|wss?|ucx)://)?(?:[\w.-]+|\[[\w:.%]+\]):[0-9]{1,5}", str(address)):
        raise refusal("scheduler", "the address that `dask scheduler` prints, as tcp://HOST:PORT", address)
    if jobs != 1:
        raise InputError("give either ", Option("jobs"), " or ", Option("scheduler"), ", not both")
    need("distributed", "scheduler", "dask")


class _Abandoned:
    """On a worker: whether the survey has gone. Dask cannot stop a running task, but marks it cancelled."""

    def __init__(self) -> None:
        from distributed import get_worker

        worker: Any = get_worker()
        self._task = worker.state.tasks[worker.get_current_task()]

    def is_set(self) -> bool:
        return bool(self._task.state == "cancelled")


def _work(task: Task[int, Row], limits: Limits, seeds: Sequence[int], version: str) -> Reply[Row]:
    if version != __version__:
        raise ImportError(f"this is patience {__version__}")
    return work(task, replace(limits, cancel=_Abandoned()), seeds)


class _Call:
    """Unpickles to the result of `_work`.

    Sent as bytes, it makes a worker that lacks patience fail the task. Sent as a function, it would
    crash that worker, and the survey would wait for ever.
    """

    def __init__(self, task: Task[int, Row], seeds: Sequence[int], limits: Limits) -> None:
        self._arguments = task, replace(limits, cancel=None, progress=None), seeds, __version__

    def __reduce__(self) -> tuple[object, ...]:
        return _work, self._arguments


@contextmanager
def scheduler(
    task: Task[int, Row], limits: Limits, address: str, note: Callable[[str], None], kept: str
) -> Iterator[Pool[int, Row]]:
    """`kept` ends the message of a failure."""
    from distributed import KilledWorker

    threads, next_count = -1, 0.0

    def room() -> int:
        nonlocal threads, next_count
        if monotonic() >= next_count:  # Workers may come and go.
            before, threads, next_count = threads, sum(client.nthreads().values()), monotonic() + 1
            if before and not threads:
                note("The scheduler has no workers; waiting for one.")
        return 2 * max(threads, 1)  # The second chunk hides the time that the first takes to travel.

    def submit(seeds: Sequence[int]) -> Future[Reply[Row]]:
        return executor.submit(pickle.loads, pickle.dumps(_Call(task, seeds, limits)))

    client, mismatch = _connected(address)
    with client:
        if mismatch:
            note(f"Dask warns: {mismatch}")
        try:
            executor: Executor = client.get_executor(pure=False)
            yield Pool(submit, room, KilledWorker)
        except PatienceError:
            raise
        except (Exception, CancelledError) as error:
            cause = _cause(client, error, bool(mismatch))
            raise InputError(f"the Dask cluster at {address} failed: {cause}. ", kept) from None


def _connected(address: str) -> tuple[Any, str]:
    """A client, and Dask's table of any versions that differ between its machines."""
    from distributed import Client
    from distributed.versions import VersionMismatchWarning

    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # They log tracebacks; we report the cause.
    connect: Any = Client
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", VersionMismatchWarning)
            client = connect(address, timeout=10, set_as_default=False)
    except Exception as error:
        cause = str(error)
        if isinstance(error, TypeError) and "ssl_context" in cause:
            cause = (
                "TLS needs certificates; in Dask's configuration, set ca-file, client.cert and client.key "
                "under distributed.comm.tls"
            )
        raise InputError(f"cannot reach a Dask scheduler at {address}: {cause}") from None
    return client, "".join(str(item.message) for item in caught if item.category is VersionMismatchWarning)


def _cause(client: Any, error: BaseException, mismatched: bool) -> str:
    lost = client.status != "running" or isinstance(error, CancelledError | OSError)
    versions: dict[str, object] = {}
    with suppress(Exception):
        versions = {} if lost else client.run(pkgutil.resolve_name, "solver:__version__", on_error="return")
    for worker, version in versions.items():
        if version != __version__:
            has = f"patience {version}" if isinstance(version, str) else "no patience"
            return f"the worker at {worker} has {has}, but this is {__version__}; use one version everywhere"
    first_line = str(error).strip().partition("\n")[0][:200].rstrip(".")
    cause = "the connection to the scheduler was lost" if lost else f"{type(error).__name__}: {first_line}"
    if mismatched:
        return f"{cause}. The likely cause is that its versions of Python or Dask differ; use one everywhere"
    if isinstance(error, ImportError):
        return f"{cause}. A worker has another version of patience; use one version everywhere"
    return cause
