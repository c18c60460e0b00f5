"""The nodes of each suite of `patience bench` on seeds 1-3. Only a change of search may change them."""

import pytest

TOTALS = {
    "draw3": 197,
    "draw2": 243,
    "draw1": 108,
    "draw3-redeals0": 1456,
    "draw3-redeals1": 7405,
    "draw3-redeals2": 3065,
    "draw1-redeals0": 1278,
    "draw1-redeals1": 186,
    "draw1-redeals2": 205,
    "draw3-no-worry-back": 197,
    "draw1-no-worry-back": 113,
    "draw5": 1728,
    "draw3-spaces-any": 120,
    "draw3-runs-whole": 378,
    "cats": 153,
    "cats-top-first": 211,
    "shorten-draw3": 12416,
    "shortest-draw3": 218929,
    "shortest-draw1": 38152,
    "shortest-cats": 109499,
    "best-score-draw3": 37029,
}


@pytest.mark.parametrize("suite", TOTALS)
def test_node_total(patience, suite):
    assert patience("bench", suite, "--seeds", "1-3", "--json").json["nodes"] == TOTALS[suite]
