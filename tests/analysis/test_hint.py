import random
from dataclasses import replace
from itertools import islice

import pytest
from support import (
    CATS_RULES,
    HOUSE_RULES,
    KLONDIKE_RULES,
    cats_endgame,
    klondike_endgame,
    own_known,
    unpruned,
)

from solver import Cats, Klondike, KlondikeRules, Verdict
from solver.analysis import hint as hint_module
from solver.analysis.fair import fair_hint
from solver.analysis.hint import hint
from solver.analysis.klondike import plan as hint_plan
from solver.analysis.klondike.plan import winning_plan
from solver.analysis.words import chance_text, explain
from solver.engine.decide import decide, open_decider
from solver.engine.klondike.scout import look
from solver.engine.limits import Limits, Run
from solver.formats import read_position, write_position
from solver.games.unseen import wanted

LIMITS = Limits()


def next_plan(position):
    """The plan alone, which is all that the hinted move depends on. It is empty if none is found."""
    return winning_plan(position, open_decider(position), Run(LIMITS))


def follow(position, best):
    """Play hints until there is none, forgetting everything between them."""
    seen = set()
    while move := best(position):
        position = position.play(move)
        same = position
        if isinstance(position, Klondike) and position.rules.redeals is None:
            same = replace(position, redeals_used=0)
        assert same not in seen, "the hints circle"
        seen.add(same)
        assert len(seen) < 300
    return position


def planned(position):
    return None if position.is_won else next_plan(position)[0]


def first_winnable(rules, seed):
    deals = (Klondike.from_seed(number, rules) for number in range(seed, seed + 500))
    return next(deal for deal in deals if decide(deal, Limits(nodes=2000)).verdict is Verdict.WINNABLE)


def endgames(count):
    rng = random.Random(6)
    for _ in range(count):
        yield from (klondike_endgame(rng, rules, 9) for rules in KLONDIKE_RULES + HOUSE_RULES)
        yield from (cats_endgame(rng, rules, 12, 2) for rules in CATS_RULES * 3)


@pytest.mark.parametrize("rules", KLONDIKE_RULES[::9] + HOUSE_RULES[1::5], ids=str)
def test_following_klondike_hints_wins(rules):
    assert follow(first_winnable(rules, 1), planned).is_won


def test_hints_do_not_circle_when_budgets_keep_running_out(monkeypatch):
    for budget, nodes in ("SHORT_SEARCH", 8), ("STRICT_SEARCH", 25), ("STRICT_PROOF", 30):
        monkeypatch.setattr(hint_plan, budget, nodes)
    for rules in KlondikeRules(), KlondikeRules(1, 2):
        assert follow(first_winnable(rules, 20), planned).is_won


@pytest.mark.parametrize("seed", [11, 14, 15])
def test_hints_take_no_card_back_and_split_no_run_where_a_win_needs_neither(seed):
    position, strict = (
        Klondike.from_seed(seed),
        Klondike.from_seed(seed, KlondikeRules(worry_back=False, runs="whole")),
    )
    while move := planned(position):
        position, strict = position.play(move), strict.play(move)
    assert strict.is_won


def test_hints_do_take_a_card_back_where_every_win_does():
    assert follow(Klondike.from_seed(910), planned).is_won


def test_hints_win_every_position_on_the_edge():
    """These need the moves that a plan is most tempted to leave out."""
    edges = [row.position for row in own_known("edges") if row.best_home == 52]
    assert len(edges) > 20
    for position in edges[::5]:
        assert follow(position, planned).is_won, write_position(position)


@pytest.mark.parametrize("rules", CATS_RULES, ids=str)
def test_following_cats_hints_wins(rules):
    assert follow(Cats.from_seed(2, rules), lambda position: hint(position, LIMITS).best).is_won


def test_every_option_and_best_score_agrees_with_no_pruning():
    marks = set()

    def has_a_trap(position):
        return len({verdict for _, verdict in hint(position, LIMITS).options}) > 1

    def is_lost(position):
        return decide(position, LIMITS).verdict is Verdict.UNWINNABLE

    for position in [*islice(filter(is_lost, endgames(30)), 8), *islice(filter(has_a_trap, endgames(30)), 8)]:
        found = hint(position, LIMITS)
        assert sorted(move for move, _ in found.options) == sorted(position.legal_moves())
        for move, verdict in found.options[-3:]:
            if truth := unpruned(position.play(move), 5000):
                assert verdict == ("winnable" if truth.best_home == 52 else "unwinnable")
                marks.add((found.verdict, verdict))
        if found.verdict is Verdict.WINNABLE:
            assert found.options[0] == (found.best, Verdict.WINNABLE)
        elif truth := unpruned(position, 5000):
            assert found.score.home == truth.best_home
    assert len(marks) == 3


def test_following_hints_in_a_lost_game_ends_at_the_best_score():
    lost = [Klondike.from_seed(seed) for seed in (3, 7)] + list(endgames(1))
    lost = [position for position in lost if decide(position, LIMITS).verdict is Verdict.UNWINNABLE]
    assert len(lost) > 3
    # Here the first moves of the best-score lines go round the stock, or to and fro.
    lost += [Klondike.from_seed(18, KlondikeRules(1)), Klondike.from_seed(244, KlondikeRules(1, 0))]
    for position in lost:
        score = hint(position, LIMITS).score
        end = follow(position, lambda position: hint(position, LIMITS).best)
        assert end.home >= score.home
        assert end.home == score.home or not score.optimal


def test_an_option_beyond_the_budget_is_undecided_until_thorough(monkeypatch, patience):
    monkeypatch.setattr(hint_module, "OPTION_NODES", 0)
    hasty = patience("hint", "--seed", 1, "--json").json
    assert hasty["verdict"] == "winnable"
    assert {option["verdict"] for option in hasty["options"][1:]} == {"undecided"}
    assert "--thorough" in patience("hint", "--seed", 1).out
    thorough = patience("hint", "--seed", 1, "--thorough", "--json").json
    assert thorough["best"] == hasty["best"]
    assert "undecided" not in {option["verdict"] for option in thorough["options"]}


def test_a_limit_gives_a_guess_and_calls_nothing_lost():
    position = first_winnable(KlondikeRules(), 1)
    found = hint(position, Limits(nodes=1))
    assert found.verdict is Verdict.UNDECIDED
    assert found.best in position.legal_moves()
    assert {verdict for _, verdict in found.options} == {Verdict.UNDECIDED}


BOARD = """
game: klondike
draw: 1
foundations: 8C 7D KH 9S
1: TD
2: KC QD JS
5: (8D) (KS) (QC) (JC) 9C
6: QS
stock: TC KD 9D JD
waste: TS
"""


@pytest.mark.parametrize(
    ("plan", "text"),
    [
        (
            "9C-1",
            "Move 9C from column 5 onto TD in column 1, and turn up JC: this frees the 4 cards under 9C.",
        ),
        ("TD-2", "Move TD from column 1 onto JS in column 2: this empties column 1 for a king."),
        ("TS-f", "Move TS from the waste to its foundation: this clears the way home for JS."),
        ("draw draw KD-3", "Draw, to show TC: after 1 more draw, KD can go to an empty column."),
        ("TD-2 9C-2", "in column 2: next, 9C can go on TD, which frees the 4 cards under 9C."),
    ],
)
def test_the_sentence_gives_the_point(plan, text):
    assert explain(read_position(BOARD), plan.split()).endswith(text)


def test_exit_status_and_json(patience):
    won = patience("hint", BOARD, "--json")
    assert (won.status, won.json["verdict"], won.json["play"]) == (0, "winnable", "thoughtful")
    assert won.json["options"][0] == {"move": won.json["best"], "verdict": "winnable"}

    stuck = "game: klondike\nfoundations: 9C KD KH KS\n4: (TC) (JC) (KC) QC\nworry back: no"
    lost = patience("hint", stuck, "--json")
    assert (lost.status, lost.json["verdict"], lost.json["best"]) == (1, "unwinnable", None)
    assert "cannot be won" in patience("hint", stuck).out

    over = patience("hint", "game: klondike\nfoundations: KC KD KH KS")
    assert over.status == 0
    assert "The game is won" in over.out


@pytest.mark.parametrize("game", ["klondike", "cats"])
def test_deals_that_look_alike_get_the_same_fair_hint(patience, game):
    position = Klondike.from_seed(1, KlondikeRules(3, 2)) if game == "klondike" else Cats.from_seed(1)
    other = replace(position, stock=position.stock[:1] + position.stock[:0:-1])
    unseen = replace(position, stock=position.stock[:1] + ("??",) * len(position.stock[1:]))
    flags = ("--fair", "--effort", 0.2, "--sample-seed", 5)
    first, *rest = (patience("hint", write_position(p), *flags, "--json") for p in (position, other, unseen))
    assert [outcome.out for outcome in rest] == [first.out] * 2
    first, second = (patience("hint", write_position(p), *flags) for p in (position, other))
    assert (first, first.status) == (second, 0)
    assert "??" not in first.out
    report = patience("hint", write_position(position), *flags, "--json").json
    assert report["play"] == "fair"
    assert sorted(option["move"] for option in report["options"]) == sorted(position.legal_moves())
    assert report["best"] == report["options"][0]["move"]
    assert all(0 <= option["chance"] <= 1 for option in report["options"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([BOARD.replace("(8D) (KS)", "(??) (??)")], "hint --fair"),
        ([BOARD, "--effort", 2], "need --fair"),
        ([BOARD, "--fair", "--effort", 0], "more than 0"),
        ([BOARD, "--fair", "--thorough"], "does not go with"),
    ],
)
def test_bad_requests_are_explained(patience, arguments, cause):
    outcome = patience("hint", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


@pytest.mark.parametrize("runs", ["whole", "whole-or-top"])
@pytest.mark.parametrize("under", ["(TH) (QD) (TD)", "(TH) (TD) (QD)", "(??) (??) (??)"])
def test_a_fair_hint_gives_up_only_when_no_filling_lets_the_game_go_on(runs, under):
    """JD can move only if QS comes back from home, which the adviser itself never tries under these rules."""
    text = f"game: klondike\nruns: {runs}\nfoundations: KC 9D 9H KS\n1: KH\n2: KD\n4: {under} JD\n"
    position = read_position(text + "5: (JH) QH")
    stuck = position.under(replace(position.rules, worry_back=False))

    def best(now):
        return None if wanted(now) else fair_hint(now, LIMITS, effort=0.1).best

    assert follow(position, best).face_down[3] < 3
    assert all(chance > 0 for _, chance in fair_hint(position, LIMITS, effort=0.1).options)
    given_up = fair_hint(follow(stuck, best), LIMITS)
    assert (given_up.chance, given_up.text) == (0, "No move can get this game any further.")


def test_a_fair_hint_heads_for_an_unseen_card_even_if_its_guess_at_them_is_lost():
    rng, heading = random.Random(8), 0
    for rules in [rules for rules in HOUSE_RULES if rules.runs != "any" and rules.worry_back] * 4:
        shown = klondike_endgame(rng, rules, 14).as_seen()
        if shown.unknown and (line := look(shown, Run(LIMITS), None)[1]):
            heading += 1

            def best(now):
                onward = None if wanted(now) else look(now, Run(LIMITS), None)[1]
                return onward and hint_plan.plan_to_look(now, onward, Run(LIMITS))[0]

            assert wanted(follow(shown, best)), line
    assert heading > 5


def test_a_fair_hint_says_when_it_hides_cards_that_it_was_given(patience):
    flags = "--fair", "--effort", 0.01
    assert "`patience scout`" in patience("hint", "--seed", 6, *flags).out
    assert "`patience scout`" in patience("hint", "--seed", 6, *flags, "--json").err
    assert "scout" not in patience("hint", write_position(Klondike.from_seed(6).as_seen()), *flags).out


@pytest.mark.parametrize(
    ("chance", "text"), [(0.996, "over 99%"), (0.004, "under 1%"), (0.404, "about 40%"), (1, "100%")]
)
def test_a_chance_in_a_sentence(chance, text):
    assert chance_text(chance) == text
