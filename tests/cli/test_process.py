"""The command as a real process: limits, Ctrl-C, terminals and pipes."""

import json
import os
import re
import select
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

import solver
from solver import Klondike, Verdict
from solver.engine.decide import decide
from solver.engine.limits import Limits
from solver.formats import write_position

pty = pytest.importorskip("pty")

PATIENCE = 60
"""Seconds after which a process is taken to hang."""


@contextmanager
def started(*arguments, **streams):
    command = [sys.executable, "-m", "solver", *map(str, arguments)]
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    with subprocess.Popen(command, start_new_session=True, **streams) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def terminal():
    """A terminal to write to, and a function that reads it until some text has appeared."""
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))

    def wait_for(text):
        seen = b""
        while text not in seen:
            assert select.select([ours], [], [], PATIENCE)[0], seen
            seen += os.read(ours, 4096)

    try:
        yield theirs, wait_for
    finally:
        os.close(ours)
        os.close(theirs)


@pytest.fixture(scope="module")
def slow_seed():
    """A deal whose search is long enough to meet a limit."""
    assert decide(Klondike.from_seed(207801), Limits(nodes=50_000)).verdict is Verdict.UNDECIDED
    return 207801


@pytest.mark.parametrize(("limit", "value"), [("time", 1e-6), ("memory", 0.001)])
def test_a_limit_leaves_the_deal_undecided_and_names_its_flag(patience, slow_seed, limit, value):
    flags = ("--seed", slow_seed, f"--{limit}", value)
    status, out, _ = patience("solve", *flags)
    assert status == 3
    assert f"Undecided: the {limit} limit was reached; raise --{limit}." in out
    report = patience("solve", *flags, "--json").json
    assert (report["verdict"], report["stopped"], report["moves"]) == ("undecided", limit, [])
    batch = patience("batch", "--seeds", *flags[1:])
    assert (batch.status, batch.json["stopped"]) == (0, limit)


@pytest.fixture
def ctrl_c(monkeypatch):
    """Sends this process Ctrl-C once a search has passed 20,000 nodes."""

    @contextmanager
    def progress():
        yield lambda nodes, _: nodes > 20_000 and signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr("solver.cli.options.search_progress", progress)


@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_in_a_search_exits_130_with_no_verdict(patience, slow_seed):
    assert patience("solve", "--seed", slow_seed, "--json") == (130, "", "Interrupted.\n")


@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_keeps_the_best_line_so_far(patience):
    run = patience("solve", "--seed", 1, "--shortest", "--json")
    report = run.json
    assert (run.status, report["optimal"], report["stopped"]) == (130, False, "interrupt")
    assert report["lower_bound"] < len(report["moves"])
    assert Klondike.from_seed(1).play(*report["moves"]).is_won


def test_only_a_long_search_on_a_terminal_shows_progress(patience, slow_seed, monkeypatch):
    def shown(quiet_seconds, on_terminal):
        monkeypatch.setattr("solver.cli.progress._QUIET_SECONDS", quiet_seconds)
        monkeypatch.setattr(sys.stderr, "isatty", lambda: on_terminal)
        return patience("solve", "--seed", slow_seed, "--draw", 3, "--no-shorten", "--json").err

    assert re.fullmatch(r"(\rSearching: [\d,]+ nodes, [^\r]*)+\r +\r", shown(0, True))
    assert shown(0, False) == shown(PATIENCE, True) == ""


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_ends_a_batch_and_its_workers(jobs):
    with started("batch", "--seeds", "1-100000000", "--jobs", jobs) as process:
        assert json.loads(process.stdout.readline())["id"] == "1"
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=PATIENCE)[1] == b"Interrupted.\n"
        assert process.returncode == 130
        with pytest.raises(ProcessLookupError):
            os.killpg(process.pid, 0)


def test_workers_do_not_outlive_a_killed_batch():
    with started("batch", "--seeds", "1-100000000", "--jobs", 2) as process:
        process.stdout.readline()
        process.kill()
        assert process.communicate(timeout=PATIENCE)[1] == b""  # The pipes end when the last worker does.


@pytest.mark.parametrize(
    "arguments", [("batch", "--seeds", "1-100000000", "--jobs", 2), ("deal", "--count", 100000000)]
)
def test_a_closed_pipe_stops_a_stream_quietly(arguments):
    with started(*arguments) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(PATIENCE) == 0
        assert process.stderr.read() == b""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_not_taken_for_a_verdict():
    with open("/dev/full", "w") as full, started("solve", "--seed", 3, stdout=full) as process:
        assert process.communicate(timeout=PATIENCE)[1] == b"Error: No space left on device\n"
        assert process.returncode == 2


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [("solve", "--seed", 2), ("solve",), ("solve", "--what"), ("--help",)])
def test_the_status_stands_when_nothing_can_be_said(arguments):
    with open("/dev/full", "w") as full, started(*arguments, stdout=full, stderr=full) as process:
        assert process.wait(PATIENCE) == 2


@pytest.mark.parametrize("module", ["typer", "solver.games.base", "solver.cli.solve"])
def test_ctrl_c_during_start_up_prints_no_traceback(module):
    script = (
        "import os, signal, sys; from solver.__main__ import main;"
        f"sys.addaudithook(lambda event, what: event == 'exec' and {module.replace('.', os.sep)!r}"
        " in getattr(what[0], 'co_filename', '') and os.kill(os.getpid(), signal.SIGINT)); main()"
    )
    run = subprocess.run([sys.executable, "-c", script, "solve", "--seed", "2"], capture_output=True)
    assert (run.returncode, run.stdout, run.stderr) == (130, b"", b"Interrupted.\n")


@pytest.mark.parametrize("jobs", [1, 2])
def test_batch_answers_each_line_as_it_comes_and_shows_a_bar(jobs):
    with terminal() as (screen, wait_for), started("batch", "-", "--jobs", jobs, stderr=screen) as process:
        for seed in (2, 4):
            process.stdin.write(f"{seed}\t{write_position(Klondike.from_seed(seed), 'deck')}\n".encode())
            process.stdin.flush()
            assert select.select([process.stdout], [], [], PATIENCE)[0]
            assert json.loads(process.stdout.readline())["id"] == str(seed)
        wait_for(b"deal/s")


def test_solve_leaves_the_heavy_libraries_unloaded():
    script = (
        "import sys; from solver.cli.app import run; run(['solve', '--seed', '2']);"
        "print({'networkx', 'tqdm', 'rich', 'multiprocessing', 'sqlite3', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")


def test_a_clone_with_no_compiled_core_gives_way_to_the_installed_package(tmp_path):
    installed = Path(solver.__file__).parent
    shutil.copytree(
        installed, tmp_path / "solver", ignore=shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    )
    script = "from solver import Klondike, solve; print(solve(Klondike.from_seed(1)).verdict)"
    environment = os.environ | {"PYTHONPATH": str(installed.parent)}
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True)
        == "winnable\n"
    )
