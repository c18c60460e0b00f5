import json
from datetime import date

import pytest

from solver import InputError, Klondike, KlondikeRules, find_deals
from solver.analysis.grade import Grade, difficulty
from solver.studies import finder


@pytest.mark.parametrize("game", ["klondike", "cats"])
@pytest.mark.parametrize("grade", Grade)
def test_each_grade_is_soon_found(game, grade):
    (found,) = find_deals(1, difficulty=grade, game=game)
    assert found.seed < 40
    assert difficulty(found.position).grade is grade


def test_the_finder_gives_up_with_a_reason(monkeypatch):
    with pytest.raises(InputError, match="raise `memory`"):
        find_deals(0, winnable=True, memory=1e-6)
    monkeypatch.setattr(finder, "MOST_MISSES", 10)
    with pytest.raises(InputError, match=r"no easy winnable deal among the 10 seeds .* no redeals"):
        find_deals(0, difficulty="easy", redeals=0)


def test_json_lines_give_the_seed_the_grade_and_a_win(patience):
    flags = "deal", "--seed", 2, "--count", 3, "--winnable", "--preset", "vegas", "--draw", 1
    lines = patience(*flags, "--jsonl", "--jobs", 2).json_lines
    report = patience(*flags, "--json").json
    assert lines == [
        {key: report[key] for key in ("game", "rules", "play", "format")} | deal for deal in report["deals"]
    ]
    assert patience("verify", json.dumps(lines[0]), "--moves", json.dumps(lines[0])).status == 0
    assert len(lines) == 3
    for line in lines:
        deal = Klondike.from_seed(line["seed"], KlondikeRules(1, 0))
        assert deal.play(*line["moves"]).is_won
        assert line["grade"] == difficulty(deal).grade


DAYS = [
    ("2026-12-25", {}, 20261225000000),
    ("2026-12-24", {"difficulty": "hard"}, 20261224000000),
    ("2026-12-25", {"difficulty": "hard"}, 20261225000005),
    ("2026-12-26", {"difficulty": "hard"}, 20261226000006),
    ("2027-01-01", {"difficulty": "easy", "draw": 1, "redeals": 2}, 20270101000000),
    ("2028-02-29", {"winnable": True, "redeals": 1}, 20280229000000),
    ("2030-06-01", {"difficulty": "expert", "game": "cats"}, 20300601000000),
]


@pytest.mark.parametrize(("day", "options", "seed"), DAYS)
def test_a_days_deal_never_changes(day, options, seed):
    assert find_deals(daily=day, **options)[0].seed == seed


@pytest.mark.parametrize("flags", [("--daily", "--json"), ("--json", "--daily")])
def test_the_day_is_today_by_default(patience, flags):
    before = date.today().isoformat()
    report = patience("deal", *flags).json
    assert before <= report["daily"] <= date.today().isoformat()
    assert report == patience("deal", "--daily", report["daily"], "--json").json


def test_a_limit_never_changes_a_days_deal(patience, monkeypatch):
    flags = "deal", "--daily", "2026-12-25", "--difficulty", "hard"
    whole = patience(*flags)
    status, out, err = patience(*flags, "--nodes", 1)
    assert (status, out, "raise --nodes" in err) == (3, "", True)
    cut = patience(*flags, "--nodes", 1, "--json")
    assert (cut.status, cut.json["stopped"], cut.json["deals"]) == (3, "nodes", [])
    monkeypatch.setattr(finder, "_NODES", 1)
    assert patience(*flags) == whole


@pytest.mark.parametrize(
    ("flags", "fault"),
    [
        ("--daily 25/12/2026", "a date such as"),
        ("--daily 2026-02-30", "a date such as"),
        ("--daily --seed 1", "its own seeds"),
        ("--daily --numbering pysolfc", "its own seeds"),
        ("--json --jsonl", "not both"),
    ],
)
def test_bad_options(patience, flags, fault):
    status, out, err = patience("deal", *flags.split())
    assert (status, out, fault in err) == (2, "", True)
