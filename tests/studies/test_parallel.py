import itertools
import multiprocessing
import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial

import pytest

from solver.engine.limits import Limits
from solver.engine.result import Stop
from solver.errors import InputError
from solver.studies import parallel
from solver.studies.parallel import spread

current = threading.local()


class Each:
    def __init__(self, function):
        self.function = function

    def __call__(self, items, limits):
        current.limits = limits
        return map(self.function, items)

    def lost(self, item, stop):
        return stop


def mapped(function, items, jobs, limits=None, **options):
    return spread(Each(function), items, limits or Limits(), jobs, **options)


def refuse_seven(number):
    if number == 7:
        raise InputError("seven")
    return number


def exhaust_at_seven(number):
    if number == 7:
        raise MemoryError
    return number


def die_at_20(number):
    return os._exit(1) if number == 20 else number


def wait_for_file(path, slow, number):
    """The slow item ends only when the file exists, which item 9999 sees to."""
    deadline = time.monotonic() + 30
    while number == slow and not path.exists() and not current.limits.is_cancelled:
        assert time.monotonic() < deadline, "the slow item held up the others"
        time.sleep(0.01)
    if number == 9999:
        path.touch()
    return number


@contextmanager
def another_thread():
    """With it, workers are spawned, as on Windows and macOS."""
    thread = threading.Thread(target=(done := threading.Event()).wait)
    thread.start()
    yield
    done.set()
    thread.join()


@pytest.mark.parametrize(("jobs", "threads"), [(1, False), (2, False), (3, True)])
def test_results_keep_their_order(jobs, threads):
    assert list(mapped(hex, range(5000), jobs, threads=threads)) == [hex(number) for number in range(5000)]


def test_no_items_give_no_results():
    assert list(mapped(hex, [], 2, threads=True)) == list(mapped(hex, [], 1, piped=True)) == []


def test_a_batch_runs_in_spawned_workers(patience):
    with another_thread():
        answers = patience("batch", "--seeds", "2-3", "--jobs", 2).json_lines
    assert [answer["verdict"] for answer in answers] == ["winnable", "unwinnable"]


@pytest.mark.parametrize("slow", [0, 300])
def test_later_items_go_on_while_one_is_slow(tmp_path, slow):
    assert 2 * parallel.HELD_RESULTS < 9999
    results = mapped(partial(wait_for_file, tmp_path / "go", slow), range(10_000), 2, threads=True)
    assert list(results) == list(range(10_000))


def test_slow_items_of_one_chunk_are_shared_out():
    def work(number):
        if number >= 490:
            time.sleep(0.1)
        return time.monotonic()

    ends = list(mapped(work, range(511), 2, threads=True))[490:]
    assert ends != sorted(ends)


def test_earlier_results_come_while_an_item_is_slow(tmp_path):
    results = mapped(partial(wait_for_file, tmp_path / "go", 300), range(600), 2, threads=True)
    assert list(itertools.islice(results, 300)) == list(range(300))
    (tmp_path / "go").touch()
    assert list(results) == list(range(300, 600))


def test_endless_input_streams_and_closing_ends_the_workers():
    results = mapped(abs, itertools.count(), 2)
    assert list(itertools.islice(results, 1000)) == list(range(1000))
    results.close()
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("jobs", [1, 2])
def test_cancelling_ends_the_results(jobs):
    cancel = threading.Event()
    results = mapped(abs, itertools.count(), jobs, Limits(cancel=cancel), threads=True)
    assert next(results) == 0
    cancel.set()
    assert list(results) == []


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("in_input", [False, True])
def test_an_error_is_raised_in_its_turn(jobs, in_input):
    items = map(refuse_seven, range(50)) if in_input else range(50)
    results = mapped(abs if in_input else refuse_seven, items, jobs, threads=True)
    assert list(itertools.islice(results, 7)) == list(range(7))
    with pytest.raises(InputError, match="seven"):
        next(results)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_memory_error_spoils_one_item(jobs):
    assert list(mapped(exhaust_at_seven, range(50), jobs, threads=True)) == [
        *range(7),
        Stop.SYSTEM_MEMORY,
        *range(8, 50),
    ]


def test_an_item_that_kills_its_worker_spoils_no_other():
    assert list(mapped(die_at_20, range(40), 2)) == [*range(20), Stop.KILLED, *range(21, 40)]


def die_replying(number):
    def half(pipe, data):
        os.write(pipe.fileno(), len(data).to_bytes(4) + bytes(data[:10]))
        os._exit(1)

    if number == 0:
        multiprocessing.connection.Connection._send_bytes = half
    return number


@pytest.mark.skipif(sys.platform == "win32", reason="its pipes carry whole messages")
def test_a_worker_that_dies_while_it_replies_hangs_nothing():
    assert list(mapped(die_replying, range(5), 2)) == [Stop.KILLED, 1, 2, 3, 4]


STARTING = """
import multiprocessing, os, signal, threading, time, solver
if __name__ == "__mp_main__" and multiprocessing.current_process().name.endswith("-2"):
    os.killpg(0, signal.SIGINT)
    time.sleep(0.2)
if __name__ == "__main__":
    threading.Thread(target=time.sleep, args=[60], daemon=True).start()
    try:
        solver.survey(range(10**9), jobs=2)
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        print("stopped")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_does_not_reach_a_worker_that_is_being_spawned(tmp_path):
    (script := tmp_path / "starting.py").write_text(STARTING)
    run = subprocess.run(
        [sys.executable, script], capture_output=True, text=True, timeout=60, start_new_session=True
    )
    assert (run.stdout, run.stderr) == ("stopped\n", "")
