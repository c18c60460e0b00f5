import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from solver import Cats, Klondike
from solver.formats import write_position


def deck(seed, game=Klondike):
    return write_position(game.from_seed(seed), "deck")


def timeless(answers):
    return [answer | {"seconds": 0} for answer in answers]


def test_two_jobs_give_the_answers_of_one_in_order(patience):
    one, two = (patience("batch", "--seeds", "1-60", "--jobs", jobs) for jobs in (1, 2))
    assert (two.status, two.err) == (0, "")
    assert [answer["id"] for answer in two.json_lines] == [str(seed) for seed in range(1, 61)]
    assert timeless(one.json_lines) == timeless(two.json_lines)
    assert {answer["verdict"] for answer in two.json_lines} == {"winnable", "unwinnable"}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_deal_has_its_error_and_the_rest_are_solved(patience, jobs):
    text = f"first\t{deck(3)}\nshort\t{deck(1)[:-3]}\n{deck(1, Cats)}\n"
    run = patience("batch", "-", "--jobs", jobs, stdin=text)
    lost, bad, cats = run.json_lines
    assert run.status == 2
    assert (lost["id"], lost["verdict"]) == ("first", "unwinnable")
    assert bad["id"] == "short"
    assert "9C is missing" in bad["error"]
    assert (cats["id"], cats["game"], cats["verdict"]) == ("3", "cats", "winnable")
    assert "1 of 3 deals" in run.err


def test_many_files_are_named_by_path(patience, tmp_path):
    paths = [tmp_path / "a.json", tmp_path / "b.txt"]
    paths[0].write_text(write_position(Klondike.from_seed(2), "solvitaire"))
    paths[1].write_text(write_position(Klondike.from_seed(3)))
    answers = patience("batch", *paths).json_lines
    assert [(answer["id"], answer["verdict"]) for answer in answers] == [
        (str(paths[0]), "winnable"),
        (str(paths[1]), "unwinnable"),
    ]


@pytest.mark.parametrize(
    ("batch_flag", "solve_flag"),
    [("--json", "--no-shorten"), ("--shorten", "--shorten"), ("--best-score --shorten", "--best-score")],
)
def test_a_line_is_what_solve_prints(patience, batch_flag, solve_flag):
    solved = patience("solve", "--seed", 4, solve_flag, "--json").json
    assert solved["moves"]
    assert timeless(patience("batch", "--seeds", 4, *batch_flag.split()).json_lines) == timeless(
        [solved | {"id": "4"}]
    )


@pytest.mark.parametrize("flags", [(), ("--nodes", 40), ("--draw", 1, "--redeals", 2), ("--shorten",)])
def test_no_moves_leaves_out_only_the_line(patience, flags):
    decks = [f'a "1"\t{deck(1)}', deck(3), deck(2).lower(), deck(1, Cats), deck(4)]
    text = "\n".join([*decks, f"short\t{deck(1)[:-3]}", f"twice\t{deck(1)[:-2]}{deck(1)[:2]}"])
    for deals in (["-"], ["--seeds", "1-4"], ["--seeds", "1-2", "--numbering", "pysolfc"]):
        whole, brief = (patience("batch", *deals, *flags, *more, stdin=text) for more in ([], ["--no-moves"]))
        assert brief.status == whole.status
        assert any(answer.get("moves") for answer in whole.json_lines) or "--nodes" in flags
        assert timeless(brief.json_lines) == [
            {key: value for key, value in answer.items() if key not in ("moves", "steps")}
            for answer in timeless(whole.json_lines)
        ]


def test_plain_decks_take_the_bulk_path(patience, monkeypatch):
    monkeypatch.delattr("solver.studies.batch.read_entry")
    answers = patience("batch", "-", "--no-moves", stdin=f"x\t{deck(3)}\n{deck(1, Cats)}\n").json_lines
    assert [answer["verdict"] for answer in answers] == ["unwinnable", "winnable"]


def test_an_empty_batch_gets_a_message(patience):
    run = patience("batch", "-", stdin="\n")
    assert run.status == 2
    assert "empty" in run.err


def test_what_is_assumed_or_suggested_goes_to_standard_error(patience):
    assert "weather" in patience("batch", "-", stdin=f"id,deck,weather\nx,{deck(3)},wet\n").err
    for command in ("batch --seeds 1", "survey --seeds 1", "deal --seed 1"):
        assert "add --preset pysolfc" in patience(*command.split(), "--numbering", "pysolfc").err


def test_seeds_take_twenty_digits_and_presets(patience):
    flags = "--numbering", "pysolfc", "--preset", "vegas", "--draw", 1
    solved = patience("solve", "--seed", 10**20 - 1, *flags, "--json").json
    answer = patience("batch", "--seeds", 10**20 - 1, *flags, "--no-moves").json
    assert (answer["id"], answer["verdict"], answer["rules"]) == (
        "9" * 20,
        solved["verdict"],
        solved["rules"],
    )


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_a_killed_worker_costs_one_deal_at_most():
    command = [
        sys.executable,
        "-m",
        "solver",
        "batch",
        "--seeds",
        "1-2000",
        "-j2",
        "--no-moves",
        "--game",
        "cats",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as batch:
        lines = [batch.stdout.readline()]
        for worker in Path(f"/proc/{batch.pid}/task/{batch.pid}/children").read_text().split():
            os.kill(int(worker), signal.SIGKILL)
        answers = [json.loads(line) for line in lines + batch.stdout.readlines()]
    assert (batch.returncode, [answer["id"] for answer in answers]) == (0, list(map(str, range(1, 2001))))
    assert sum(answer["verdict"] == "winnable" for answer in answers) >= 1998


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_while_input_is_awaited(jobs):
    command = [sys.executable, "-m", "solver", "batch", "-", "--format", "deck", "--jobs", jobs]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as batch:
        print(deck(3), file=batch.stdin, flush=True)
        assert "unwinnable" in batch.stdout.readline()
        batch.send_signal(signal.SIGINT)
        assert (batch.wait(60), batch.stderr.read()) == (130, "Interrupted.\n")
