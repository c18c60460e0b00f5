"""Surveys on one machine. Most use Cats or the tips player, whose deals take under a millisecond."""

import csv
import signal
import sqlite3
import subprocess
import sys
import threading
import time
import tracemalloc
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import pytest

import solver
from solver import KlondikeRules, solve
from solver.engine.limits import Limits
from solver.formats import numbered_deal
from solver.studies.parallel import spread
from solver.studies.survey.store import open_store
from solver.studies.survey.study import Study
from solver.studies.survey.summary import interval

CATS = ("--game", "cats")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "survey.db"


@pytest.fixture
def survey(patience, out):
    return lambda *options: patience("survey", "--out", out, "--json", *options)


@pytest.fixture
def worked(monkeypatch):
    """The seeds that are searched. Each third is left undecided unless it has 10 seconds."""
    seeds = []

    def work(study, chunk, limits):
        for seed in chunk:
            seeds.append(seed)
            cut = seed % 3 == 0 and limits.time < 10
            yield (seed, "undecided", 5, 0.0, "time") if cut else (seed, "winnable", seed, 0.0, None)

    monkeypatch.setattr(Study, "__call__", work)
    return seeds


def query(path, sql):
    with closing(sqlite3.connect(path, timeout=30)) as connection, connection:
        return connection.execute(sql).fetchall()


def results(path):
    return query(path, "SELECT seed, outcome, nodes FROM deals ORDER BY seed")


def test_interval():
    assert interval(81, 0, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)  # Newcombe (1998), table I.
    assert interval(0, 0, 20) == pytest.approx((0, 0.1611), abs=5e-5)
    assert interval(20, 0, 20) == (pytest.approx(0.8389, abs=5e-5), 1)
    assert interval(70, 11, 263) == (interval(70, 0, 263)[0], interval(81, 0, 263)[1])


def test_counts_hardest_and_csv_agree_with_solve(survey, tmp_path):
    flags = ("--seeds", "1-30", "--redeals", 1, "--numbering", "pysolfc")
    report = survey(*flags, "--hardest", 3, "--csv", tmp_path / "rows.csv").json
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))
    deals = [numbered_deal(seed, "pysolfc", KlondikeRules(redeals=1)) for seed in range(1, 31)]
    verdicts = [solve(deal, shorten=False).verdict for deal in deals]
    assert [(int(row["seed"]), row["outcome"]) for row in rows] == list(enumerate(verdicts, 1))
    wins = verdicts.count("winnable")
    assert 0 < wins < 30
    assert [report[key] for key in ("deals", "winnable", "unwinnable", "undecided")] == [
        30,
        wins,
        30 - wins,
        0,
    ]
    assert tuple(report["interval"]) == interval(wins, 0, 30)
    assert (report["rules"]["redeals"], report["play"]) == (1, "thoughtful")
    most = sorted((int(row["nodes"]) for row in rows), reverse=True)[:3]
    assert [deal["nodes"] for deal in report["hardest"]] == most


def test_jobs_change_nothing(survey, patience, out, tmp_path):
    survey("--seeds", "1-100", *CATS)
    patience("survey", "--seeds", "1-100", *CATS, "--jobs", 2, "--out", tmp_path / "two.db")
    assert results(out) == results(tmp_path / "two.db")
    assert len(results(out)) == 100
    assert {row[1] for row in results(out)} == {"winnable"}


def test_a_range_is_extended_and_reported_alone(survey, worked):
    survey("--seeds", "4-5")
    assert survey("--seeds", "1-7").json["deals"] == 7
    assert survey("--seeds", "2-4").json["deals"] == 3
    assert survey().json["seeds"] == [1, 7]
    assert worked == [4, 5, 1, 2, 3, 6, 7]


def test_a_longer_time_retries_only_the_undecided(survey, worked):
    report = survey("--seeds", "1-9", "--time", 2).json
    assert (report["undecided"], report["hardest"][0]["verdict"]) == (3, "undecided")
    worked.clear()
    for seconds in (1, 2):
        survey("--seeds", "1-9", "--time", seconds)
    assert worked == []
    report = survey("--seeds", "1-9", "--time", 10).json
    assert (worked, report["deals"], report["winnable"]) == ([3, 6, 9], 9, 9)


def test_a_real_limit_leaves_a_deal_undecided_until_it_is_raised(survey):
    assert survey("--seeds", "1-3", "--memory", 0.0001).json["undecided"] > 0
    assert survey("--seeds", "1-3").json["undecided"] == 0


def test_a_decided_deal_is_never_replaced():
    with open_store(None, Study(KlondikeRules()), True, print) as store:
        store.save([(1, "winnable", 7, 0.0, None)], Limits())
        store.save([(1, "undecided", 9, 0.0, "time")], Limits())
        assert list(store.rows(range(5))) == [(1, "winnable", 7, 0.0, None)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--draw", 1), "--draw 3, not --draw 1"),
        (("--redeals", 2), "--redeals unlimited, not --redeals 2"),
        (("--no-worry-back",), "--worry-back, not --no-worry-back"),
        (CATS, "--game klondike, not --game cats"),
        (("--fair",), "thoughtful play, not --player fair"),
        (("--numbering", "greenfelt"), "not --numbering greenfelt"),
    ],
)
def test_other_rules_are_refused(survey, worked, out, options, message):
    survey("--seeds", "1-2")
    before = out.read_bytes()
    status, _, err = survey("--seeds", "1-5", *options)
    assert (status, out.read_bytes()) == (2, before)
    assert message in err


def test_foreign_newer_and_damaged_files_are_left_alone(survey, worked, out):
    def refused(message):
        before = out.read_bytes()
        status, _, err = survey("--seeds", "1-5")
        assert (status, out.read_bytes(), list(out.parent.iterdir())) == (2, before, [out])
        assert message in err
        out.unlink()

    out.write_text("my notes")
    refused("not a survey file")
    query(out, "CREATE TABLE deals (seed)")
    refused("not a survey file")
    for change, message in [("PRAGMA user_version = 4", "survey format 4"), ("DELETE FROM study", "damaged")]:
        survey("--seeds", "1")
        query(out, change)
        refused(message)
    survey("--seeds", "1")
    out.write_bytes(out.read_bytes()[:5000])
    refused("malformed")
    out.touch()
    assert survey("--seeds", "1-5").json["deals"] == 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--plot", "rate.txt"), ".png, .svg or .pdf"),
        (("--csv", "survey.db"), "also uses"),
        (("--csv", "nowhere/rows.csv"), "no folder nowhere"),
        (("--player", "me"), "fair, random or tips"),
        (("--sample-seed", 1), "needs --fair"),
        (("--fair", "--effort", 0), "more than 0"),
        (("--gather", "top-first"), "a rule of Cats"),
        (("--numbering", "greenfelt", "--seeds", "0-5"), "run from 1"),
        (("--scheduler", " "), "tcp://HOST:PORT"),
        (("--scheduler", "scheduler.json"), "tcp://HOST:PORT"),
    ],
)
def test_bad_options_are_refused_before_any_file_is_made(survey, out, monkeypatch, options, message):
    monkeypatch.chdir(out.parent)
    status, _, err = survey(*options, *("--seeds", "1-5") * ("--seeds" not in options))
    assert (status, list(out.parent.iterdir())) == (2, [])
    assert message in err


def test_an_export_never_replaces_a_database(survey, worked, tmp_path):
    query(tmp_path / "other.db", "CREATE TABLE mine (x)")
    assert "is not a survey's table" in survey("--seeds", "1", "--csv", tmp_path / "other.db").err


def test_fair_players(patience):
    def play(*options):
        return patience("survey", "--json", *options).json

    tips, random = (play("--seeds", "1-100", "--draw", 1, "--player", name) for name in ("tips", "random"))
    assert (tips["play"], tips["player"], tips["won"] + tips["lost"]) == ("fair", "tips", 100)
    assert 100 > tips["won"] > random["won"]
    assert tuple(tips["interval"]) == interval(tips["won"], 0, 100)
    assert play("--seeds", "1-100", "--draw", 1, "--player", "tips", "--jobs", 2)["won"] == tips["won"]
    fair = play("--seeds", "1-3", "--fair", "--effort", 0.05, *CATS)
    assert (fair["player"], fair["deals"]) == ("fair", 3)


def test_a_survey_of_an_earlier_fair_player_says_that_it_mixes_two(survey, worked, out):
    survey("--seeds", "1", "--fair")
    assert "has changed" not in survey("--seeds", "1-2", "--fair").err
    query(out, "DELETE FROM study WHERE name = 'code'")
    assert "The player has changed" in survey("--seeds", "1-3", "--fair").err


def test_text_and_plot(patience, worked, tmp_path):
    pytest.importorskip("matplotlib")
    text = patience("survey", "--seeds", "1-60", "--time", 1, "--plot", tmp_path / "rate.svg").out
    assert "winnable             40   66.667%" in text
    assert "95% interval: 54.056% to 100.000%" in text
    assert "66.67% of 60 deals" in (tmp_path / "rate.svg").read_text()


def test_memory_stays_flat(monkeypatch, tmp_path):
    monkeypatch.setattr("solver.studies.survey.run.SAVE_SECONDS", 0.001)
    monkeypatch.setattr("solver.studies.survey.store._BLOCK", 200)
    monkeypatch.setattr("solver.studies.chunks.LARGEST", 200)
    monkeypatch.setattr(
        Study, "__call__", lambda _, seeds, __: ((n, "winnable", n, 0.0, None) for n in seeds)
    )

    def peak(deals):
        tracemalloc.start()
        assert solver.survey(range(deals), csv=tmp_path / "rows.csv").deals == deals
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(15_000) < 2 * peak(2_000)


def test_twenty_digit_seeds_keep_their_order(survey, out, tmp_path):
    def surveyed(first, last, *more):
        return survey("--seeds", f"{first}-{last}", "--numbering", "pysolfc", "--redeals", 0, *more).json

    surveyed(1, 3)
    before = query(out, "SELECT * FROM deals")
    assert surveyed(2**63 - 2, 2**63 + 1)["deals"] == 4
    surveyed(10**19 - 1, 10**19)
    surveyed(10**20 - 2, 10**20 - 1)
    assert query(out, "SELECT * FROM deals LIMIT 3") == before
    assert (
        "2 done, 1 to go"
        in survey("--seeds", f"{10**20 - 3}-{10**20 - 1}", "--numbering", "pysolfc", "--redeals", 0).err
    )
    report = survey("--csv", tmp_path / "rows.csv", "--hardest", 20).json
    seeds = [1, 2, 3, *range(2**63 - 2, 2**63 + 2), 10**19 - 1, 10**19, *range(10**20 - 3, 10**20)]
    assert (report["seeds"], sorted(deal["seed"] for deal in report["hardest"])) == ([1, 10**20 - 1], seeds)
    assert [int(line.split(",")[0]) for line in (tmp_path / "rows.csv").read_text().split()[1:]] == seeds


def test_a_node_limit_is_retried_only_when_raised(survey):
    assert survey("--seeds", "1-3", "--nodes", 5).json["undecided"] > 0
    assert survey("--seeds", "1-3", "--nodes", 5).err == ""
    assert survey("--seeds", "1-3").json["undecided"] == 0


def test_a_deal_that_the_system_ended_is_told_and_retried(patience, survey, out, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Study, "__call__", lambda *_: bytes(1 << 62))
        assert "the system refused more memory" in patience("survey", "--seeds", "1-2", "--out", out).out
    assert query(out, "SELECT stopped FROM deals") == [("system-memory",)] * 2
    assert survey("--seeds", "1-2").json["winnable"] == 2


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_slow_deal_does_not_stop_the_saving(out, monkeypatch, jobs):
    cancel = threading.Event()

    def work(study, seeds, limits):
        for seed in seeds:
            while seed == 4 and not cancel.wait(0.01) and not limits.is_cancelled:
                if limits.progress:
                    limits.progress(0, 0)
                if saved_rows(out) >= (3 if jobs == 1 else 900):
                    cancel.set()
            yield seed, "winnable", 1, 0.0, None

    monkeypatch.setattr(Study, "__call__", work)
    monkeypatch.setattr("solver.studies.survey.run.SAVE_SECONDS", 0.05)
    monkeypatch.setattr("solver.studies.survey.run.spread", partial(spread, threads=True))
    (patience_ends := threading.Timer(30, cancel.set)).start()
    found = solver.survey(range(1, 1001), out, jobs=jobs, cancel=cancel)
    assert patience_ends.is_alive()
    patience_ends.cancel()
    patience_ends.join()
    assert found.deals >= (3 if jobs == 1 else 900)


def test_a_reader_holds_up_nothing(survey, out):
    survey("--seeds", "1-5", *CATS)
    with closing(sqlite3.connect(out, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        assert reader.execute("SELECT count(*) FROM deals").fetchone() == (5,)
        run = survey("--seeds", "1-50", *CATS)
        assert (run.json["deals"], "Waiting" in run.err, saved_rows(out)) == (50, False, 50)


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_writer_is_waited_for_until_ctrl_c(survey, out, interrupted):
    survey("--seeds", "1-5", *CATS)
    with closing(sqlite3.connect(out, isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")

        def note(text):
            if text.startswith("Waiting"):
                signal.raise_signal(signal.SIGINT) if interrupted else writer.execute("COMMIT")

        with suppress(KeyboardInterrupt):
            solver.survey(range(1, 51), out, game="cats", note=note)
    assert saved_rows(out) == (5 if interrupted else 50)


def command(out, seeds):
    return [sys.executable, "-m", "solver", "survey", "--out", out, "--seeds", seeds, *CATS]


def saved_rows(out):
    try:
        return query(out, "SELECT count(*) FROM deals")[0][0] if out.exists() else 0
    except sqlite3.OperationalError:  # The table is not there yet.
        return 0


def resumes(survey, out):
    """Check that the next run keeps each saved row, and fills in the rest."""
    before = query(out, "SELECT * FROM deals")
    last = before[-1][0] + 50
    assert survey("--seeds", f"1-{last}", *CATS).json["deals"] == last
    after = query(out, "SELECT * FROM deals")
    assert set(before) <= set(after)
    assert [row[0] for row in after] == list(range(1, last + 1))


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)])
def test_a_stopped_survey_resumes(survey, out, stop, status):
    with subprocess.Popen(command(out, "1-100000000"), cwd=out.parent, stderr=subprocess.DEVNULL) as process:
        try:
            while not saved_rows(out) and process.poll() is None:
                time.sleep(0.05)
            process.send_signal(stop)
            assert process.wait(60) == status
        finally:
            process.kill()
    resumes(survey, out)


def test_a_survey_resumes_after_a_full_disk(survey, out):
    resource = pytest.importorskip("resource")
    survey("--seeds", "1-50", *CATS)
    room = out.stat().st_size
    full = subprocess.run(
        command(out, "1-100000000"),
        cwd=out.parent,
        capture_output=True,
        text=True,
        timeout=60,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room + 40_000, room + 40_000)),
    )
    assert full.returncode == 2
    assert "the same command resumes" in full.stderr
    assert saved_rows(out) >= 50
    resumes(survey, out)


def test_a_windows_share_keeps_its_server_in_the_path(out, monkeypatch):
    """SQLite refuses an address with a host. POSIX, like Windows, takes a path that starts with //."""
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file:/{path.as_posix()}")
    assert solver.survey(range(3), out).deals == saved_rows(out) == 3
