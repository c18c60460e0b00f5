"""The search for a line that brings a card into view, against the search with no pruning."""

import random
from dataclasses import replace

import pytest
from support import HOUSE_RULES, ever_in_view, klondike_endgame

from solver.engine.klondike.scout import Looker
from solver.engine.limits import Limits, Run, Technique
from solver.engine.result import Verdict
from solver.formats import read_position
from solver.games import Klondike


def in_view(position):
    columns = zip(position.columns, position.face_down, strict=True)
    return {card for column, down in columns for card in column[down:]} | set(position.waste[-1:])


def hidden(position):
    cards = {card for pile in (*position.columns, position.stock, position.waste) for card in pile}
    return sorted(cards - in_view(position))


@pytest.mark.parametrize("rules", [replace(rules, runs="any") for rules in HOUSE_RULES[::2]], ids=str)
def test_a_card_is_found_just_if_some_line_shows_it(rules):
    rng = random.Random(str(rules))
    found = []
    while found.count(True) < 10 or found.count(False) < 10:
        position = klondike_endgame(rng, rules, rng.randint(24, 46))
        if (truth := ever_in_view(position, 2000)) is None:
            continue
        never = [card for card in hidden(position) if card not in truth]
        for wanted in [*([card] for card in hidden(position)), never]:
            # Without restarts, the ladder is asked about even the smallest position.
            for techniques in (Technique.ALL, Technique.ALL & ~Technique.RESTARTS) if wanted else ():
                result = Looker(position, wanted, techniques).decide(Run(Limits()))
                found.append(wanted[0] in truth)
                assert result.verdict is (Verdict.WINNABLE if found[-1] else Verdict.UNWINNABLE), position


@pytest.mark.parametrize("seed", range(5))
def test_only_the_last_move_shows_the_card(seed):
    deal = Klondike.from_seed(seed)
    for card in (deal.columns[6][3], deal.stock[4]):
        if moves := Looker(deal, [card]).decide(Run(Limits())).moves:
            assert card in in_view(deal.play(*moves))
            assert card in hidden(deal.play(*moves[:-1]))
        else:
            assert Looker(deal, [card], Technique.TABLE).verdict(Run(Limits())) is Verdict.UNWINNABLE


def test_a_king_at_the_bottom_must_be_turned_up():
    text = "game: klondike\nfoundations: JC KD KH JS\n2: (KC) QS\n3: (QC) KS\n"
    result = Looker(read_position(text), ["KC"]).decide(Run(Limits()))
    assert result.moves[-1] == "QS-f"


def test_a_card_in_view_takes_no_move():
    deal = Klondike.from_seed(1)
    result = Looker(deal, deal.columns[0]).decide(Run(Limits()))
    assert (result.verdict, result.moves) == (Verdict.WINNABLE, ())
