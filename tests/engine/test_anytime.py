"""The shortest win and the best score at a limit, and the default line's shortening."""

import itertools
import threading
from dataclasses import replace

import pytest

from solver.engine.decide import decide
from solver.engine.goals import best_score, shorten, shortest
from solver.engine.limits import Limits
from solver.engine.result import Stop, Verdict
from solver.errors import InputError
from solver.games import Cats, Klondike, KlondikeRules

STOPS = [Stop.NODES, Stop.TIME, Stop.INTERRUPT, Stop.CANCELLED]
HARD_TO_SCORE = Klondike.from_seed(3842)


def stopping(stop, after):
    """Limits that end a search in this way, soon after it has had this many nodes."""

    def progress(nodes, seconds):
        if nodes > after and stop is Stop.INTERRUPT:
            raise KeyboardInterrupt
        if nodes > after and stop is Stop.TIME:
            object.__setattr__(limits, "time", 1e-9)
        if nodes > after and stop is Stop.CANCELLED:
            limits.cancel.set()

    limits = Limits(
        memory=1.5 if stop is Stop.MEMORY else 2048,
        nodes=after if stop is Stop.NODES else None,
        cancel=threading.Event(),
        progress=progress,
    )
    return limits


def verdict_nodes(position):
    return decide(position, Limits()).nodes


@pytest.mark.parametrize("stop", [*STOPS, Stop.MEMORY])
def test_a_stopped_search_brackets_the_shortest_win(stop):
    position = Klondike.from_seed(102)  # Its shortest win has 97 moves.
    result = shortest(position, stopping(stop, verdict_nodes(position) + 20_000))
    assert (result.verdict, result.stopped, result.optimal) == (Verdict.WINNABLE, stop, False)
    assert 70 <= result.lower_bound < 97 <= len(result.moves)
    assert result.position.play(*result.moves).is_won


@pytest.mark.parametrize("stop", STOPS)
def test_a_stopped_search_brackets_the_shortest_cats_win(stop):
    result = shortest(Cats.from_seed(111), stopping(stop, 50_000))  # Its shortest win has 88 moves.
    assert (result.verdict, result.stopped, result.optimal) == (Verdict.WINNABLE, stop, False)
    assert 83 <= result.lower_bound < 88 <= len(result.moves)


def test_more_nodes_never_widen_the_bracket():
    position = Klondike.from_seed(2)
    first = verdict_nodes(position)
    results = [shortest(position, Limits(nodes=first + (200 << step))) for step in range(11)]
    for earlier, later in itertools.pairwise(results):
        assert earlier.lower_bound <= later.lower_bound <= 88 <= len(later.moves) <= len(earlier.moves)
    assert results[-1].optimal


def test_without_a_verdict_there_is_still_a_bound():
    result = shortest(Klondike.from_seed(1), Limits(nodes=1))
    assert (result.verdict, result.moves, result.optimal) == (Verdict.UNDECIDED, (), False)
    assert 60 < result.lower_bound <= 99


def test_a_lost_deal_costs_only_its_verdict():
    position = Klondike.from_seed(3)
    result = shortest(position, Limits())
    assert (result.verdict, result.optimal, result.lower_bound) == (Verdict.UNWINNABLE, False, None)
    assert result.nodes == decide(position, Limits()).nodes


@pytest.mark.parametrize("start", [Klondike.from_seed(2), Cats.from_seed(2)], ids=["klondike", "cats"])
def test_a_won_position_needs_no_moves(start):
    won = start.play(*decide(start, Limits()).moves)
    result, score = shortest(won, Limits()), best_score(won, Limits())
    assert (result.moves, result.optimal, result.lower_bound) == ((), True, 0)
    assert (score.moves, score.optimal, score.home, score.verdict) == ((), True, 52, Verdict.WINNABLE)
    assert shorten(decide(won, Limits()), Limits()).moves == ()


@pytest.mark.parametrize("stop", [*STOPS, Stop.MEMORY])
def test_a_stopped_score_has_its_line(stop):
    result = best_score(HARD_TO_SCORE, stopping(stop, 3000))
    assert (result.stopped, result.optimal) == (stop, False)
    assert HARD_TO_SCORE.play(*result.moves).home == result.home > 0


def test_the_best_score_of_a_winnable_deal_is_a_win():
    result = best_score(Klondike.from_seed(1), Limits())
    assert (result.verdict, result.home, result.optimal) == (Verdict.WINNABLE, 52, True)


@pytest.mark.parametrize("search", [shortest, best_score])
def test_unknown_cards_are_refused(search):
    deal = Klondike.from_seed(1)
    with pytest.raises(InputError, match="unknown"):
        search(replace(deal, stock=("??",) * 24), Limits())


@pytest.mark.parametrize(
    ("position", "fewest"),
    [
        (Klondike.from_seed(1), 99),  # So tight that a plain beam finds nothing.
        (Klondike.from_seed(2), 88),
        (Klondike.from_seed(101, KlondikeRules(1)), 130),
        (Cats.from_seed(111), 88),
    ],
)
def test_shortening_comes_close_and_repeats(position, fewest):
    first = decide(position, Limits())
    once, again = shorten(first, Limits()), shorten(first, Limits())
    assert fewest <= len(once.moves) <= 1.25 * fewest
    assert (once.moves, once.nodes) == (again.moves, again.nodes)
    assert not once.uses_worry_back


def test_shortening_gives_up_worry_back_where_it_can():
    start = Klondike.from_seed(2)
    line = decide(start, Limits()).moves
    played, back = next(
        (played, move)
        for played in range(len(line))
        for move in start.play(*line[:played]).legal_moves()
        if start.play(*line[:played], move).home < start.play(*line[:played]).home
    )
    moves = (*line[:played], back, f"{back[:2]}-f", *line[played:])
    wasteful = replace(decide(start, Limits()), moves=moves, steps=start.replay(moves)[1])
    assert wasteful.uses_worry_back
    assert not shorten(wasteful, Limits()).uses_worry_back


def test_shortening_keeps_a_worry_back_that_is_needed():
    result = shorten(decide(Klondike.from_seed(910), Limits()), Limits())
    assert result.uses_worry_back
    assert result.position.play(*result.moves).is_won


def test_a_tight_deal_has_a_good_line_long_before_its_proof():
    position = Klondike.from_seed(112)
    first = decide(position, Limits())
    result = shortest(position, Limits(nodes=first.nodes + 250_000))
    assert len(result.moves) <= len(shorten(first, Limits()).moves) < len(first.moves)
