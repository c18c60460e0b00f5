"""Proofs of loss as users meet them: every loss gets one, and a limit or a bad file gets a clear answer."""

import json
import sqlite3
import threading
from collections import Counter
from contextlib import closing
from random import Random

import pytest
from cats_support import on_the_edge
from support import CATS_RULES, EVERY_RULE, klondike_endgame, own_known, wander

from solver import (
    InputError,
    InternalError,
    Klondike,
    KlondikeRules,
    Result,
    Verdict,
    answer,
    solve,
    solve_many,
    survey,
    verify,
)
from solver.engine.klondike import KlondikeEngine
from solver.engine.limits import Limits
from solver.engine.proofs import with_proof

WON, LOST, HARD = (Klondike.from_seed(seed) for seed in (1, 3, 2076))


@pytest.fixture(scope="module")
def proof():
    return solve(LOST, check=True).proof


def test_every_loss_is_checked_under_every_rule_fresh_or_half_played():
    rng, met = Random(1), Counter()
    positions = [row.position for name in ("edges", "cats") for row in own_known(name)]
    for seed in range(400):
        rules = rng.choice(EVERY_RULE)
        start = Klondike.from_seed(seed, rules) if seed % 2 else klondike_endgame(rng, rules, 30)
        positions.append(wander(start, rng, rng.choice([0, 30, 60])))
    positions += [on_the_edge(seed, rng.choice(CATS_RULES), rng.randint(0, 20)) for seed in range(20)]
    for result in solve_many(positions, check=True, moves=False, nodes=100_000):
        assert result.checked == (result.proof is not None)
        if result.verdict == "unwinnable":
            is_whole = result.position.rules.to_json().get("runs", "any") != "any"
            assert result.checked or result.unchecked == "nodes" or (is_whole and result.unchecked == "rules")
            met[result.position.game, is_whole, result.unchecked] += 1
        else:
            assert (result.checked, result.unchecked) == (False, None)
    assert min(met["klondike", False, None], met["klondike", True, None]) > 60
    assert min(met["cats", False, None], met["klondike", True, "rules"]) > 3
    assert met["klondike", False, "nodes"] < 5


@pytest.mark.parametrize(
    ("seed", "rules", "field"),
    [
        (999, KlondikeRules(), 5),
        (1576, KlondikeRules(draw=1), 5),
        (1066, KlondikeRules(worry_back=False), 6),
        (11481, KlondikeRules(draw=7, spaces="any"), 6),
    ],
)
def test_a_false_hope_is_proved_with_facts_about_the_foundations(seed, rules, field):
    lines = solve(Klondike.from_seed(seed, rules), check=True).proof.splitlines()[1:-1]
    assert any(line.split("|")[field].strip() for line in lines)


def test_a_wrong_verdict_or_a_wrong_proof_is_our_fault(proof, monkeypatch, patience):
    with pytest.raises(InternalError, match="no proof"):
        with_proof(Result(position=WON, verdict=Verdict.UNWINNABLE), Limits())
    open_prover = KlondikeEngine.open_prover
    monkeypatch.setattr(KlondikeEngine, "open_prover", lambda engine, _: open_prover(engine, LOST))
    for command in (("solve", "--seed", 28), ("batch", "--seeds", "4-99"), ("survey", "--seeds", "4-99")):
        status, _, err = patience(*command, "--check", *(("--draw", 7) if command[0] == "solve" else ()))
        assert status == 70
        assert "rejected" in err


def test_a_loss_with_no_proof_stays_a_loss_and_says_why():
    whole = Klondike.from_seed(28, KlondikeRules(runs="whole"))
    for position, options, cause in [(whole, {}, "rules"), (WON, {"max_moves": 3}, "max-moves")]:
        report = solve(position, check=True, **options).to_json()
        assert (report["verdict"], report["checked"], report["unchecked"]) == ("unwinnable", False, cause)
    lost = Result(position=HARD, verdict=Verdict.UNWINNABLE)
    for limits, cause in [
        (Limits(nodes=5), "nodes"),
        (Limits(memory=0.01), "memory"),
        (Limits(1e-9), "time"),
    ]:
        result = with_proof(lost, limits)
        assert (result.verdict, result.checked, result.unchecked) == ("unwinnable", False, cause)
    assert "checked" not in solve(LOST).to_json()


def test_solve_writes_a_proof_that_verify_accepts_for_that_position_alone(patience, tmp_path, proof):
    path = tmp_path / "lost.proof"
    for _ in range(2):
        assert patience("solve", "--seed", 3, "--proof", path, "--json").json["checked"] is True
    assert patience("solve", "--seed", 1, "--proof", path).status == 0
    assert path.read_text() == proof
    assert patience("verify", "--seed", 3, "--proof", path, "--json").json["proved"] is True
    assert patience("verify", "--seed", 3, "--proof", "-", "--runs", "whole", stdin=proof).status == 0
    for other in (("--seed", 1), ("--seed", 3, "--spaces", "any"), ("--seed", 3, "--game", "cats")):
        status, out, _ = patience("verify", *other, "--proof", path, "--json")
        assert (status, json.loads(out)["proved"]) == (1, False)
        assert json.loads(out)["reason"]
    path.write_text(proof + "my notes\n")
    assert patience("solve", "--seed", 3, "--proof", path).status == 2
    assert path.read_text().endswith("my notes\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_proof_may_be_saved_as_windows_saves_it(patience, proof, encoding):
    data = (proof + "\n").replace("\n", "\r\n").encode(encoding)
    assert patience("verify", "--seed", 3, "--proof", "-", stdin=data).status == 0


def test_what_is_no_proof_is_bad_input(patience, proof):
    for text, fault in [
        ("", "not a proof"),
        ("draw draw", "not a proof"),
        (bytes(range(256)), "standard input"),
        ("7" * (3 << 20), "a line has more than"),
        (proof[: proof.rindex("end")], "cut short"),
        (proof.replace("JC", "JX", 1), "line 2"),
        (proof.replace("proof 1", "proof 2"), "newer patience"),
    ]:
        status, _, err = patience("verify", "--seed", 3, "--proof", "-", stdin=text)
        assert status == 2
        assert fault in err
    for wrong in ({}, {"moves": [], "proof": proof}, {"proof": 7}, {"proof": proof.encode()}):
        with pytest.raises(InputError):
            verify(LOST, **wrong)
    with pytest.raises(InputError, match="unknown"):
        verify(LOST.as_seen(), proof=proof)


def test_an_endless_proof_ends_at_a_limit(proof):
    heading, first, _ = proof.split("\n", 2)

    def endless(line):
        yield f"{heading}\n"
        while True:
            yield line * 100

    cancel = threading.Event()
    cancel.set()
    for limits, cause in [
        ({"memory": 1}, "memory"),
        ({"time": 0.01}, "time"),
        ({"cancel": cancel}, "cancelled"),
    ]:
        found = verify(LOST, proof=endless(f"{first}\n"), **limits)
        assert (found.proved, found.stopped) == (False, cause)


def test_requests_make_and_check_proofs(proof):
    assert answer({"command": "solve", "seed": 3, "check": True})["checked"] is True
    assert answer({"command": "solve", "seed": 3, "proof": True})["proof"] == proof
    assert answer({"command": "verify", "seed": 3, "proof": proof})["proved"] is True
    assert answer({"command": "verify", "seed": 1, "proof": proof})["proved"] is False
    assert answer({"command": "verify", "seed": 3, "proof": "lost.proof"})["status"] == 2


@pytest.mark.parametrize("flags", [(), ("--no-moves",)])
def test_batch_checks_each_loss(patience, flags):
    rows = patience("batch", "--seeds", "1-30", "--check", *flags).json_lines
    assert [row["checked"] for row in rows] == [row["verdict"] == "unwinnable" for row in rows]
    assert any(row["checked"] for row in rows)


def test_a_survey_keeps_its_checks_and_makes_up_those_that_it_lacks(tmp_path):
    out, notes = tmp_path / "survey.db", []
    plain = survey(range(1, 61), out)
    with closing(sqlite3.connect(out)) as file:  # As format 2 has it.
        file.executescript("ALTER TABLE deals DROP COLUMN proof; PRAGMA user_version = 2")
    assert plain.checked == survey(out=out).checked == 0
    half = survey(range(1, 31), out, check=True)
    assert 0 < half.checked == half.losses == survey(range(1, 71), out).checked
    whole = survey(range(1, 61), out, check=True, note=notes.append)
    assert (whole.counts, whole.checked, whole.unchecked) == (plain.counts, plain.losses, ())
    assert notes == [f"Resuming: {60 - plain.losses + half.losses} done, {plain.losses - half.losses} to go."]
    assert survey(range(1, 61), out, check=True, nodes=1).to_json() == whole.to_json()


def test_a_survey_names_the_losses_that_it_could_not_check(tmp_path, patience):
    out = tmp_path / "survey.db"
    first = survey(range(27, 30), out, runs="whole", check=True)
    assert first.unchecked == ((28, "rules"),)
    assert survey(range(27, 30), out, runs="whole", check=True).seconds == first.seconds
    assert "Not checked, such as 28" in patience("survey", "--out", out).out
    assert "give --seeds" in patience("survey", "--out", out, "--check").err
    assert patience("survey", "--seeds", "1-3", "--fair", "--check").status == 2
