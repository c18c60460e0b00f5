"""Move budgets, free recycles, and the line that names a disputed rule."""

import pytest
from support import own_known

from solver import Cats, InputError, Klondike, KlondikeRules, Stop, Verdict, solve
from solver.engine.lines import NO_WORRY_BACK, WHOLE_RUNS, relied_on


@pytest.mark.parametrize("name", ["edges", "cats"])
def test_a_budget_is_met_just_if_it_covers_the_shortest_win(name):
    for row in [row for row in own_known(name) if row.shortest][:16]:
        met = solve(row.position, max_moves=row.shortest, shorten=False)
        assert (met.verdict, met.length, met.stopped) == (Verdict.WINNABLE, row.shortest, None), row
        for shortest in (False, True):
            missed = solve(row.position, max_moves=row.shortest - 1, shortest=shortest, shorten=False)
            assert (missed.verdict, missed.moves, missed.stopped) == (Verdict.UNWINNABLE, (), None), row
            assert missed.lower_bound == row.shortest <= missed.longer_win


@pytest.mark.parametrize("position", [Klondike.from_seed(2), Cats.from_seed(2)], ids=["klondike", "cats"])
def test_a_loose_budget_costs_no_more_than_a_plain_solve(position):
    plain, loose = solve(position), solve(position, max_moves=120)
    assert (loose.moves, loose.nodes) == (plain.moves, plain.nodes)


def test_the_search_stops_at_the_first_line_that_is_short_enough():
    first = solve(Klondike.from_seed(2), shorten=False)
    result = solve(first.position, max_moves=first.length - 1, shorten=False)
    assert result.length < first.length
    assert result.nodes < first.nodes + 5000


def test_free_recycles_are_played_but_not_counted(patience):
    flags = ("solve", "--seed", 2, "--max-moves", 87, "--json")
    assert patience(*flags).status == 1
    report = patience(*flags, "--free-recycles").json
    assert (report["verdict"], report["length"]) == ("winnable", 87)
    assert len(report["moves"]) == 87 + report["moves"].count("recycle") > 87


def test_the_text_tells_a_tight_budget_from_a_lost_deal(patience):
    tight, lost = (patience("solve", "--seed", seed, "--max-moves", 60) for seed in (2, 3))
    assert (tight.status, lost.status) == (1, 1)
    assert "No win is as short as 60 moves; that is proved. The game itself can be won" in tight.out
    assert "Unwinnable in any number of moves" in lost.out


def test_a_limit_leaves_a_budget_undecided():
    result = solve(Klondike.from_seed(2), max_moves=87, shorten=False, nodes=3000)
    assert (result.verdict, result.stopped, result.moves) == (Verdict.UNDECIDED, Stop.NODES, ())
    assert result.lower_bound <= 87 < result.longer_win


@pytest.mark.parametrize(
    "keywords",
    [
        {"max_moves": -1},
        {"max_moves": 1.5},
        {"max_moves": True},
        {"max_moves": 10**30},
        {"max_moves": 90, "best_score": True},
        {"free_recycles": True},
        {"free_recycles": "yes", "shortest": True},
    ],
    ids=str,
)
def test_wrong_budgets_are_refused(keywords):
    with pytest.raises(InputError, match=next(iter(keywords))):
        solve(Klondike.from_seed(2), **keywords)


def test_the_default_line_needs_no_disputed_rule_where_it_can_do_without():
    position = Klondike.from_seed(2)
    assert relied_on(position, solve(position, shortest=True).moves) == [WHOLE_RUNS]
    assert relied_on(position, solve(position).moves) == []


def test_a_win_that_needs_a_disputed_rule_names_the_flag(patience):
    position = Klondike.from_seed(910)
    assert NO_WORRY_BACK in relied_on(position, solve(position).moves)
    (line,) = [line for line in patience("solve", "--seed", 910).out.splitlines() if "This line" in line]
    assert "takes a card back" in line
    assert "--no-worry-back" in line


def test_a_rule_that_the_player_chose_is_not_disputed():
    position = Klondike.from_seed(2, KlondikeRules(runs="whole-or-top"))
    assert WHOLE_RUNS not in relied_on(position, solve(position, shortest=True).moves)
