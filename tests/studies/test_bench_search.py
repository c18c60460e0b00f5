"""`bench --search`: other people's searches beside ours."""

import json
import sys
import time

import pytest

from solver import InputError, LimitError, State, bench, solve
from solver.examples import astar, dfs
from solver.studies import bench_search
from solver.studies.bench import SUITES

SEEDS = range(1, 11)
MINE = """
def gives_up(state):
    print("chatter")

def fails(state):
    return 1 / 0
"""


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "my_search.py").write_text(MINE)
    yield
    sys.modules.pop("my_search", None)


def test_the_examples_agree_with_ours_and_a_star_is_shortest():
    ours, depth, star, beam = bench("small-draw3", "dfs", "astar", "beam", seeds=SEEDS)
    assert ours.verdicts == depth.verdicts == star.verdicts == beam.verdicts
    assert set(ours.verdicts) == {"W", "L"}
    assert (ours.search, star.search, star.over_shortest, star.wrong) == (None, "astar", 0, [])
    assert depth.over_shortest > beam.over_shortest >= 0


def test_a_node_is_a_call_of_children_and_the_limit_leaves_a_deal_open():
    calls = []

    def spin(state):
        while True:
            state.children()
            calls.append(state)

    def swallow(state):
        with pytest.raises(LimitError):
            spin(state)

    _, *rows = bench("cats", spin, swallow, seeds=range(1, 3), nodes=70)
    assert [(row.nodes, row.verdicts, row.wrong) for row in rows] == [(140, "??", [])] * 2
    assert len(calls) == 280


@pytest.mark.parametrize(("limit", "timed_out"), [({"time": 0.02}, 1), ({"memory": 0.1}, 0)])
def test_time_and_memory_are_held(limit, timed_out):
    row = bench("cats", astar, seeds=range(1, 2), **limit)[1]
    assert (row.verdicts, row.timed_out) == ("?", timed_out)
    assert row.nodes < row.node_limit


def test_a_search_that_never_asks_for_a_node_is_given_up(monkeypatch):
    monkeypatch.setattr(bench_search, "_GRACE_SECONDS", 0)
    with pytest.raises(InputError, match=r"seed 1 .*did not stop"):
        bench("small-cats", lambda state: time.sleep(0.5), time=0.01)


def test_a_wrong_loss_is_reported_with_its_seed(patience, mine):
    command = "bench", "small-draw3", "--seeds", "1-10", "--search", "my_search:gives_up"
    winnable = [seed for seed in SEEDS if solve(SUITES["small-draw3"].deal(seed)).moves]
    row = patience(*command, "--json").json["suites"][1]
    assert (row["search"], row["wrong"]) == ("my_search:gives_up", winnable)
    assert (row["winnable"], row["unwinnable"], row["undecided"]) == (0, 10 - len(winnable), 0)
    assert f"can be won: {', '.join(map(str, winnable))}\n" in patience(*command).out


@pytest.mark.parametrize(
    "search",
    [lambda state: state, lambda state: True, lambda state: dfs(State(SUITES["small-draw3"].deal(1)))],
)
def test_only_a_win_of_the_deal_is_accepted(search):
    with pytest.raises(InputError, match=r"seed 2 of small-draw3: .*no win of this deal"):
        bench("small-draw3", search, seeds=range(2, 3))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--search", "my_search:fails"], "seed 1 of small-draw3: the search raised ZeroDivisionError"),
        (["--search", "my_search:absent"], "cannot be loaded"),
        (["--search", "bfs"], "dfs, astar or beam"),
        (["--search", "dfs", "--plot", "out.gif"], ".png, .svg or .pdf"),
        (["best-score-draw3", "--seeds", "1", "--search", "dfs"], "looks only for a win"),
    ],
)
def test_faults_are_named(patience, mine, options, message):
    status, _, err = patience("bench", *options)
    assert (status, message in " ".join(err.split())) == (2, True), err


def test_runs_are_saved_compared_and_drawn(patience, tmp_path):
    pytest.importorskip("matplotlib")
    saved, picture = tmp_path / "run.json", tmp_path / "run.svg"
    command = "bench", "small-cats", "--seeds", "1-5", "--search", "dfs"
    assert patience(*command, "--save", saved, "--plot", picture).status == 0
    assert all(word in picture.read_text() for word in ("patience", "dfs", "deals decided"))
    compared = patience(*command, "--search", "beam", "--compare", saved, "--json").json["comparison"]
    assert [(row["search"], row["nodes_ratio"]) for row in compared] == [(None, 1), ("dfs", 1)]

    run = json.loads(saved.read_text())
    del (
        run["suites"][1],
        run["suites"][0]["search"],
        run["suites"][0]["wrong"],
        run["suites"][0]["over_shortest"],
    )
    saved.write_text(json.dumps(run))
    assert [row["search"] for row in patience(*command, "--compare", saved, "--json").json["comparison"]] == [
        None
    ]

    picture.write_text("<svg/>")
    assert (patience(*command, "--plot", picture).status, picture.read_text()) == (2, "<svg/>")
