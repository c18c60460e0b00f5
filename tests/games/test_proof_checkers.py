"""The checkers of proofs, plain and compiled: nothing that can be won may pass for lost.

PATIENCE_THOROUGH=N repeats the random parts N times as often.
"""

import ast
import os
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice, product
from pathlib import Path
from random import Random

import pytest
from cats_support import careless, on_the_edge
from proof_support import (
    Pattern,
    every_position,
    exchanged,
    holds,
    patterns_of,
    proof_of,
    redeals_left,
    some_pattern_around,
    states,
)
from support import CATS_RULES, EVERY_RULE, cats_endgame, klondike_endgame, own_known, unpruned, wander

from solver import InputError, Klondike, KlondikeRules, solve
from solver._native.check import cats_proof, klondike_proof
from solver.games.cards import DECK
from solver.games.cats import proof as cats
from solver.games.klondike import proof as klondike

TIMES = int(os.environ.get("PATIENCE_THOROUGH", "1"))
CHECKERS = {"klondike": (klondike, klondike_proof), "cats": (cats, cats_proof)}
FREE_RUNS = [rules for rules in EVERY_RULE if rules.runs == "any"]


def outcome(position, proof):
    """ "proved", "malformed" or the fault. The plain checker and the compiled one must agree."""
    answers = set()
    for module in CHECKERS[position.game]:
        try:
            answers.add(module.Checker(position).check(proof.split("\n")) or "proved")
        except ValueError:
            answers.add("malformed")
    (answer,) = answers
    return answer


def is_winnable(position):
    """True only with a win that the referee has replayed."""
    return solve(position, shorten=False).verdict == "winnable"


def proved_losses(positions, most_lines=40):
    for position in positions:
        proof = solve(position, shorten=False, check=True).proof
        if proof and proof.count("\n") <= most_lines:
            yield position, proof


@cache
def losses(game):
    """Lost positions with short proofs, many of them one change away from a win."""
    rng = Random(1)
    if game == "cats":
        made = [on_the_edge(seed, rng.choice(CATS_RULES), rng.randint(0, 6)) for seed in range(40 * TIMES)]
        made += [cats_endgame(rng, rng.choice(CATS_RULES), 14, rng.randint(0, 6)) for _ in range(100 * TIMES)]
        return list(
            proved_losses([wander(position, rng, rng.choice([0, 0, 0, 9])) for position in made], 200)
        )
    edges = [row.position for row in own_known("edges") if row.position.rules.runs == "any"]
    deals = (Klondike.from_seed(seed, rng.choice(FREE_RUNS)) for seed in range(60 * TIMES))
    return list(proved_losses([*edges, *(wander(deal, rng, rng.choice([0, 40])) for deal in deals)]))


@pytest.mark.parametrize("module", [klondike, cats])
def test_a_checker_imports_only_the_standard_library(module):
    statements = ast.parse(Path(module.__file__).read_text()).body
    names = [getattr(one, "module", None) or one.names[0].name for one in statements if hasattr(one, "names")]
    assert {*names} <= {"array", "collections.abc", "itertools", "typing"}
    assert "typing" in names


def test_no_legal_move_is_overlooked():
    """Take a real move out of a random pattern, and offer patterns that hold everything but its result."""
    rng, met = Random(2), Counter()
    while met.total() < 400 * TIMES:
        rules = rng.choice(EVERY_RULE)
        start = position = klondike_endgame(rng, rules, rng.choice([12, 20, 30, 40, 52]))
        for _ in range(60):
            if not (moves := position.legal_moves()):
                break
            before, move = position, rng.choice(moves)
            position = position.play(move)
            if rng.random() < 0.6:
                continue
            pattern, state = some_pattern_around(rng, start, before), states(start, position)
            if holds(pattern, start, position, state) or not (
                pattern.bases or pattern.talon or pattern.loose
            ):
                continue
            card = move[:2]
            others = [Pattern(moved=(other,)) for other in DECK if state[other] == "stays"]
            others += [Pattern(loose=(other,)) for other in DECK if state[other] != "loose"]
            others += [Pattern(home=(other,)) for other in DECK if state[other] != "home"]
            left = redeals_left(position)
            for _ in range(8):
                near = some_pattern_around(rng, start, position)
                redeals = None if left is None else max(left - rng.randint(0, 1), 0)
                near = replace(near, turned=rng.randint(0, len(near.talon)), redeals=redeals)
                others += [] if holds(near, start, position, state) else [near]
            rng.shuffle(others)
            # Line 2 holds the start, and leads to line 4, which holds everything. Line 3 is on trial.
            first = replace(some_pattern_around(rng, start, start), links=(4,))
            if first.bases or first.talon or first.loose:
                tried = replace(pattern, links=tuple(range(5, 5 + len(others))))
                answer = outcome(start, proof_of([first, tried, Pattern(), *others]))
                assert answer.startswith(f"line 3: a move of {card} "), (start, before, move, pattern)
                source = "talon" if card in pattern.talon else states(start, before)[card]
                met[source, state[card], rules.spaces] += 1
    assert len(met) == 12  # Six kinds of move, under both rules for spaces.


def altered(rng, position, proof):
    """A position and a proof, of which one or both have been changed a little."""
    lines = proof.splitlines()
    kind = rng.choice(["exchange", "exchange", "rules", "drop", "word", "word"])
    if kind == "exchange":
        piles = position.columns if position.game == "klondike" else position.piles
        cards = [card for pile in (*piles, position.stock, position.waste) for card in pile]
        one, other = rng.sample(cards, 2)
        renamed = re.sub(f"{one}|{other}", lambda found: other if found[0] == one else one, proof)
        return exchanged(position, one, other), rng.choice([proof, renamed, renamed])
    if kind == "rules" and position.game == "cats":
        return replace(position, rules=rng.choice(CATS_RULES)), proof
    if kind == "rules":
        rules = position.rules
        redeals = rng.choice([None, None if rules.redeals is None else rules.redeals + 1])
        eased = [
            {"draw": 1},
            {"draw": rng.randint(1, 7)},
            {"redeals": redeals},
            {"worry_back": True},
            {"spaces": "any"},
        ]
        return replace(position, rules=replace(rules, **rng.choice(eased))), proof
    index = rng.randrange(1, len(lines) - 1)
    if kind == "drop":  # Another line takes its place, so that the numbers stay as they are.
        lines[index] = rng.choice(lines[1:-1])
    else:
        words = lines[index].split() or [""]
        at = rng.choice([at for at, word in enumerate(words) if word != "|"] or [0])
        words[at] = rng.choice(["", "", str(rng.randint(0, 3)), rng.choice(DECK)])
        lines[index] = " ".join(words)
    return position, "\n".join(lines)


@pytest.mark.parametrize("game", CHECKERS)
def test_no_altered_proof_passes_for_a_position_that_can_be_won(game):
    rng, met = Random(3), Counter()
    for start, true in losses(game):
        assert outcome(start, true) == "proved"
        for _ in range(10):
            position, proof = start, true
            for _ in range(rng.randint(1, 3)):
                position, proof = altered(rng, position, proof)
            try:
                position.check()
            except InputError:
                continue
            met[is_winnable(position), outcome(position, proof) == "proved"] += 1
    assert met[True, True] == 0
    assert min(met[True, False], met[False, True], met[False, False]) >= 25


def test_every_position_of_an_accepted_proof_is_lost():
    """List all the real positions of its patterns, reachable or not. Altered proofs that pass count too."""
    rng, met = Random(4), Counter()
    few_redeals = [rules for rules in FREE_RUNS if (rules.redeals or 0) < 3 and rules.draw < 5]
    starts = iter(lambda: klondike_endgame(rng, rng.choice(few_redeals), rng.randint(6, 8)), None)
    for start, true in islice(proved_losses(starts), 12 * TIMES):
        proofs = [true] + [
            proof for _ in range(30) for same, proof in [altered(rng, start, true)] if same == start
        ]
        accepted = [patterns_of(proof) for proof in set(proofs) if outcome(start, proof) == "proved"]
        patterns = {replace(pattern, links=()) for patterns in accepted for pattern in patterns}
        lowest = list(start.foundations)
        lowest[rng.randrange(4)] -= 1
        for position in every_position(start, lowest):
            state = states(start, position)
            if any(holds(pattern, start, position, state) for pattern in patterns):
                for after in map(position.play, position.legal_moves()):
                    state = states(start, after)
                    assert any(holds(pattern, start, after, state) for pattern in patterns)
                truth = unpruned(position, 300)
                assert not position.is_won
                assert truth is None or truth.shortest is None
                met["searched" if truth else "too large"] += 1
        met["altered"] += len(accepted) - 1
    assert met["searched"] > 500
    assert met["altered"] > 5


def test_cats_plays_a_plan_out_as_well_as_any_player():
    """A line with all of a win's choices, or some of them, must never pass for a conflict."""
    rng, wins = Random(7), 0
    for seed in range(150 * TIMES):
        rules = rng.choice(CATS_RULES)
        start = careless(seed, rules, rng.randint(0, 30)) if seed % 3 else cats_endgame(rng, rules, 12, 3)
        if moves := solve(start, shorten=False, nodes=20_000).moves:
            played = rng.choice([0, rng.randrange(len(moves))])
            start, moves = start.play(*moves[:played]), moves[played:]
            order = next((move[-4:] for move in moves if move.startswith("gather")), "1234")
            share = rng.choice([0.7, 1, 1])
            choices = [move for move in moves if re.fullmatch("..-[1-4]", move) and rng.random() < share]
            proof = f"patience proof 1 cats\n{order} | {' '.join(choices)}\nend"
            assert outcome(start, proof) == "line 2: these choices do not lose"
            wins += 1
    assert wins > 30


def test_every_plan_with_an_accepted_conflict_is_lost():
    """Play each line's choices, with every pile for the other cards, and search the rest with no pruning."""
    rng, plans = Random(5), 0
    starts = iter(lambda: cats_endgame(rng, rng.choice(CATS_RULES), 16, 2), None)
    for start, proof in islice((pair for pair in proved_losses(starts, 200) if "-" in pair[1]), 2 * TIMES):
        for line in proof.splitlines()[1:-1]:
            order, choices = line.split("|")[:2]
            for piles in product("1234", repeat=len(start.stock)):
                moves = [f"{card}-{pile}" for card, pile in zip(start.stock, piles, strict=True)]
                if set(choices.split()) <= set(moves):
                    assert unpruned(start.play(*moves, f"gather-{order.strip()}")).shortest is None
                    plans += 1
    assert plans > 100


@pytest.mark.parametrize("game", CHECKERS)
def test_damaged_text_gets_an_answer_and_a_cut_proof_is_malformed(game):
    rng, met = Random(6), Counter()
    junk = [*"|||\n\n -+_0123456789ATKCDHS\t\r\0\xe9\u0663\ud800", "9" * 30, "end", "\n|", "-1"]
    for position, true in losses(game)[: 40 * TIMES]:
        assert outcome(position, true[: rng.randrange(len(true) - 1)]) == "malformed"
        assert outcome(position, true + true) == "malformed"
        for _ in range(10):
            at = rng.randrange(len(true))
            proof = true[:at] + rng.choice(junk) * rng.randint(0, 2) + true[at + rng.randint(0, 3) :]
            answer = outcome(position, proof)
            met[answer] += 1
    assert met["malformed"] > met["proved"] > 0


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("| | 0 | | | | |", "line 2: the pattern holds the won position"),
        ("| | 0 | 5 | | | |", "the position is not in the first pattern"),
        ("| | 0 | | | | AS |", "the position is not in the first pattern"),
        ("| | 1 | | | | |", "malformed"),
        ("| | | | | | |", "malformed"),
        ("| | 0 | | | | | 3", "malformed"),
        ("| | 0 | | | | | 1", "malformed"),
        ("| | 0 | | | 1S | |", "malformed"),
    ],
)
def test_a_pattern_that_says_nothing_or_too_much(line, fault):
    assert outcome(Klondike.from_seed(3, KlondikeRules()), proof_of([line])) == fault


def test_a_link_cannot_list_cards_whose_place_in_the_talon_is_unknown():
    """One card is in the waste, so the position is in none of these patterns after its base has moved."""
    deal = Klondike.from_seed(97, KlondikeRules(redeals=0))
    position, cards = replace(deal, waste=deal.stock[:1], stock=deal.stock[1:]), deal.stock[:3]
    others = [Pattern(talon=cards, redeals=0), *(Pattern(moved=(card,)) for card in cards)]
    proof = proof_of([Pattern(bases=("AH",), redeals=0, links=(3, 4, 5, 6)), *others])
    assert outcome(position, proof).startswith("line 2: a move of AH")


def test_a_cats_conflict_must_follow_from_earlier_ones_with_its_order():
    position, proof = next(pair for pair in losses("cats") if "-" in pair[1] and all(pair[0].piles))
    lines, card = proof.splitlines()[:-1], position.stock[0]

    def forged(order, link):
        return outcome(position, "\n".join([*lines, f"{order} | | {card} |{f' {link}' * 4}", "end"]))

    order, last = lines[-1][:4], len(lines)
    assert forged(order, last) == "proved"
    assert forged(order, last + 1) == "malformed"
    assert "does not rule out" in forged(order[::-1], last)
    link = next(number for number, line in enumerate(lines, 1) if "-" in line)
    assert "does not rule out" in forged(lines[link - 1][:4], link)
    assert "no line rules out" in outcome(position, "\n".join([*lines[:-1], "end"]))
