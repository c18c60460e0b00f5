"""The promise of api.md: each field of a result's JSON is an attribute."""

import pickle

import pytest

import solver
from solver import Cats, Klondike
from solver.games.base import Report

WON, LOST = Klondike.from_seed(1), Klondike.from_seed(3)
RESULTS = {
    "solve": lambda: solver.solve(WON),
    "best score": lambda: solver.solve(LOST, best_score=True),
    "stopped": lambda: solver.solve(WON, shortest=True, max_moves=200, nodes=1),
    "verify": lambda: solver.verify(WON, ["AH-f", "2S-f"]),
    "checked": lambda: solver.solve(LOST, check=True),
    "proof": lambda: solver.verify(WON, proof=solver.solve(LOST, check=True).proof),
    "hint": lambda: solver.hint(LOST),
    "fair hint": lambda: solver.hint(WON, fair=True, effort=0.1),
    "review": lambda: solver.review(Klondike.from_seed(97), ["AH-f", "KD-1"]),
    "fair review": lambda: solver.review(WON, ["AH-f"], fair=True),
    "scout": lambda: solver.scout(WON.as_seen()),
    "redeal": lambda: solver.redeal(Cats.from_seed(1)),
    "analyze a win": lambda: solver.analyze(WON, effort=0.1),
    "analyze a loss": lambda: solver.analyze(Klondike.from_seed(29), effort=0.1),
    "survey": lambda: solver.survey(range(5)),
    "survey a player": lambda: solver.survey(range(5), player="tips"),
    "bench": lambda: solver.bench("draw3", seeds=range(1, 3))[0],
    "deals": lambda: solver.find_deals(1, winnable=True),
    "deal": lambda: solver.find_deals(1, winnable=True)[0],
}


def test_every_json_field_of_every_result_is_an_attribute():
    results = [pickle.loads(pickle.dumps(make())) for make in RESULTS.values()]
    public = [getattr(solver, name) for name in solver.__all__]
    kinds = {kind for kind in public if hasattr(kind, "to_json") and not issubclass(kind, Exception)} - {
        solver.Position,
        Klondike,
        Cats,
        solver.KlondikeRules,
        solver.CatsRules,
    }
    assert {type(result) for result in results} == kinds
    for result in results:
        assert isinstance(result, Report)
        assert [name for name in result.to_json() if not hasattr(result, name)] == []


def test_an_attribute_has_the_value_in_the_json():
    review = RESULTS["review"]()
    assert (review.start_verdict, review.verdict, review.game) == ("winnable", "unwinnable", "klondike")
    with pytest.raises(AttributeError, match="no attribute 'verdicts'"):
        _ = review.verdicts
