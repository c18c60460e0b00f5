"""Files that release aaac2b7 wrote still open whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from solver import Cats, CatsRules, Klondike, KlondikeRules, read_position, write_position

FILES = Path(__file__).with_name("files")


@pytest.fixture
def stored(tmp_path):
    return lambda name: Path(shutil.copy(FILES / name, tmp_path))


@pytest.mark.parametrize("name", ["survey", "survey-cats-tips"])
def test_a_survey_reports_what_it_did(patience, stored, name):
    old = json.loads((FILES / f"{name}.json").read_text())
    new = patience("survey", "--out", stored(f"{name}.db"), "--json").json
    assert old.pop("rules").items() <= new["rules"].items()
    assert {key: new[key] for key in old} == old


def rows(path, version):
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (version,)
        return connection.execute("SELECT * FROM deals ORDER BY seed").fetchall()


def test_a_survey_can_be_extended(patience, stored):
    flags = "--seeds", "1-40", "--draw", 1, "--redeals", 2, "--json"
    path = stored("survey.db")
    before = rows(path, 1)
    extended, fresh = patience("survey", "--out", path, *flags), patience("survey", *flags)
    assert [row[:7] for row in rows(path, 3)[: len(before)]] == before
    assert extended.json["deals"] == 40
    assert extended.json["winnable"] == fresh.json["winnable"]


@pytest.mark.parametrize(
    ("name", "move"), [("game-klondike", "draw"), ("game-cats", "JC-4"), ("game-table", "undo")]
)
def test_a_saved_game_carries_on(patience, stored, name, move):
    path = stored(f"{name}.json")
    old = json.loads(path.read_text())
    assert patience("play", "--resume", path, stdin=f"{move}\nquit\n").status == 0
    new = json.loads(path.read_text())
    assert new["turns"] == (old["turns"][:-1] if move == "undo" else [*old["turns"], move])
    assert (new["game"], new["table"], new["start"]) == (old["game"], old["table"], old["start"])


def test_a_bench_file_can_be_compared_with(patience):
    outcome = patience(
        "bench", "draw3", "cats", "--seeds", "1-5", "--compare", FILES / "bench.json", "--json"
    )
    assert (outcome.status, outcome.err) == (0, "")
    assert [suite["suite"] for suite in outcome.json["comparison"]] == ["draw3", "cats"]


@pytest.mark.parametrize(
    ("name", "position"),
    [
        ("klondike", Klondike.from_seed(1, KlondikeRules(1, 2, False)).play("AH-f", "draw")),
        ("cats", Cats.from_seed(1, CatsRules("top-first"))),
    ],
)
def test_position_text_is_unchanged(name, position):
    text = (FILES / f"position-{name}.txt").read_text()
    assert read_position(text) == position
    assert write_position(position) + "\n" == text
