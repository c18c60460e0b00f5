"""What a fair player sees, the advice that they get, and whole games."""

from dataclasses import replace
from random import Random

import pytest
from support import CATS_RULES, HOUSE_RULES, KLONDIKE_RULES, klondike_endgame, unpruned, wander

from solver.analysis.fair import follow, play_out
from solver.api.advice import hint
from solver.engine.decide import decide
from solver.engine.fair import simple_wins
from solver.engine.klondike import fair as klondike_fair
from solver.engine.limits import Limits
from solver.engine.result import Stop, Verdict
from solver.errors import InputError
from solver.formats import read_position
from solver.games import Cats, Klondike, KlondikeRules
from solver.games.cards import UNKNOWN

QUICK = 0.01


def advise(position, seed=0, **options):
    return hint(position, fair=True, sample_seed=seed, **options)


def filled(shown, deal, rng):
    """Another deal that looks the same."""
    piles = "columns" if isinstance(deal, Klondike) else "piles"
    cards = [
        card
        for hidden, true in zip(
            (*getattr(shown, piles), shown.stock), (*getattr(deal, piles), deal.stock), strict=True
        )
        for mark, card in zip(hidden, true, strict=True)
        if mark == UNKNOWN
    ]
    rng.shuffle(cards)

    def fill(pile):
        return tuple(cards.pop() if card == UNKNOWN else card for card in pile)

    return replace(shown, stock=fill(shown.stock), **{piles: tuple(map(fill, getattr(shown, piles)))})


def is_winnable(position):
    return {Verdict.WINNABLE: True, Verdict.UNWINNABLE: False}[decide(position, Limits()).verdict]


def test_klondike_hides_face_down_cards_and_an_unturned_limited_stock():
    deal = Klondike.from_seed(1)
    assert deal.as_seen().unknown == 21
    assert deal.as_seen().stock == deal.stock
    assert [column[-1] for column in deal.as_seen().columns] == [column[-1] for column in deal.columns]
    limited = Klondike.from_seed(1, KlondikeRules(3, 2)).play("draw")
    assert limited.as_seen().stock == (UNKNOWN,) * 21
    assert limited.as_seen().waste == deal.stock[:3]
    assert limited.play(*["draw"] * 7, "recycle").as_seen().stock == deal.stock


def test_cats_shows_the_next_card_and_the_whole_second_pass():
    deal = Cats.from_seed(1)
    assert deal.as_seen().stock == (deal.stock[0], *[UNKNOWN] * 47)
    second = deal.play(*(f"{card}-1" for card in deal.stock), "gather-1234")
    assert second.as_seen() == second


@pytest.mark.parametrize("rules", KLONDIKE_RULES[::5] + HOUSE_RULES[::3] + CATS_RULES, ids=str)
def test_deals_that_look_alike_get_the_same_advice_on_every_legal_move(rules):
    rng = Random(str(rules))
    game = Klondike if isinstance(rules, KlondikeRules) else Cats
    deal = wander(game.from_seed(rng.randrange(1000), rules), rng, 6)
    other = filled(deal.as_seen(), deal, rng)
    assert other != deal
    advice = advise(deal, seed=5, effort=QUICK)
    klondike_fair._play_outs.cache_clear()
    assert advise(other, seed=5, effort=QUICK) == advice == advise(deal.as_seen(), seed=5, effort=QUICK)
    assert sorted(option.move for option in advice.options) == sorted(deal.legal_moves())
    chances = [option.chance for option in advice.options]
    assert chances == sorted(chances, reverse=True)
    assert 0 <= chances[-1] <= chances[0] < 1
    assert advice.options[0] == (advice.best, advice.chance) or not advice.plan
    deal.play(*advice.plan)


def test_the_seed_changes_the_guesses():
    deal = Klondike.from_seed(1)
    assert len({advise(deal, seed=seed).chance for seed in (0, 1, -1, 1 << 70 | 2)}) == 4


def game_from(position):
    """The end of a game played by the advice, which must never come back to a position."""
    seen = {position}
    for _, after in follow(position, effort=QUICK):
        position = replace(after, redeals_used=0) if after.rules.redeals is None else after
        assert position not in seen
        seen.add(position)
    return position


@pytest.mark.parametrize("rules", KLONDIKE_RULES[::5] + HOUSE_RULES, ids=str)
def test_advice_is_legal_never_circles_and_ends_only_when_no_more_can_go_home(rules):
    rng = Random(str(rules))
    end = game_from(wander(klondike_endgame(rng, rules, 26), rng, 8))
    advice = advise(end)
    assert (advice.best, advice.chance) == (None, end.is_won)
    assert not any(move.endswith("-f") for move in end.legal_moves())
    if (rules.spaces, rules.runs) == ("king", "any") and (truth := unpruned(end, 5000)):
        assert truth.best_home == end.home


def test_a_card_goes_home_though_the_game_is_lost():
    position = read_position(
        "game: klondike\nworry back: no\nfoundations: 7C KD KH KS\n1: 8C\n7: (??) (??) (??) (??) QC"
    )
    advice = advise(position)
    assert (advice.best, advice.chance, advice.options[0]) == ("8C-f", 0, ("8C-f", 0))
    assert advise(position, nodes=1).best == "8C-f"


def test_under_whole_runs_a_card_comes_back_when_nothing_else_helps():
    stuck = read_position("game: klondike\nruns: whole\nfoundations: KC 9D KH KS\n7: (KD) (QD) (TD) JD")
    assert game_from(stuck).is_won


def test_a_space_takes_any_card_only_under_that_rule():
    text = "game: klondike\nworry back: no\nfoundations: KC 9D KH KS\n7: (KD) (QD) (TD) JD"
    assert advise(read_position(text)).best is None
    assert game_from(read_position(f"{text}\nspaces: any")).is_won


def test_with_nothing_hidden_the_chances_are_exact():
    rng = Random(3)
    met = set()
    for rules in KLONDIKE_RULES * 2:
        position = klondike_endgame(rng, rules, 24)
        # Move the face-down cards to the stock, which has been seen once it has been recycled.
        cards = [
            c for pile, down in zip(position.columns, position.face_down, strict=True) for c in pile[:down]
        ]
        position = replace(
            position,
            columns=tuple(
                pile[down:] for pile, down in zip(position.columns, position.face_down, strict=True)
            ),
            face_down=(0,) * 7,
            stock=position.stock + tuple(cards),
            redeals_used=1,
            rules=replace(rules, redeals=None if rules.redeals is None else rules.redeals + 1),
        )
        for move, chance in advise(position).options:
            assert chance == is_winnable(position.play(move))
            met.add(chance)
    assert met == {0, 1}


def test_a_card_comes_back_from_home_when_that_is_the_only_way():
    position = read_position(
        "game: klondike\nfoundations: 9C 8D KH KS\nredeals: 0\n1: KC QD JC TD\n2: (KD) JD\n7: (9D) (QC) TC"
    )
    assert game_from(position).is_won
    stuck = read_position("game: klondike\nfoundations: KC 9D KH KS\n7: (KD) (QD) (TD) JD")
    assert advise(stuck).plan[-1].startswith("JD-")
    assert len(advise(stuck).plan) == 4  # KH, the black king over a queen, the queen, and the jack.
    assert advise(replace(stuck, rules=KlondikeRules(worry_back=False))).best is None


def test_an_unseen_stock_is_looked_through_first_when_that_is_free():
    position = Klondike.from_seed(2)
    while position.stock:
        advice = advise(replace(position, stock=(UNKNOWN,) * len(position.stock)), effort=QUICK)
        assert advice.best == "draw" or advice.best in ("AC-f", "AD-f", "AH-f", "AS-f")
        assert 0.05 < advice.chance < 0.99
        position = position.play(advice.best)


@pytest.mark.parametrize("redeals", [None, 1])
def test_advice_does_not_circle_if_only_the_top_of_each_packet_is_told(redeals):
    position = Klondike.from_seed(4, KlondikeRules(3, redeals))
    told = set()
    for _ in range(400):
        told.update(position.waste[-1:])
        stock, waste = (
            tuple(card if card in told else UNKNOWN for card in pile)
            for pile in (position.stock, position.waste)
        )
        best = advise(replace(position, stock=stock, waste=waste), effort=QUICK).best
        if best is None:
            break
        position = position.play(best)
    assert best is None
    assert len(told) > 8


@pytest.mark.parametrize("deal", [Klondike.from_seed(1), Cats.from_seed(1)], ids=["klondike", "cats"])
def test_time_and_ctrl_c_end_any_effort(deal):
    advice = advise(deal, effort=1e30, time=0.02)
    assert advice.stopped is Stop.TIME
    assert advice.best in deal.legal_moves()

    def interrupt(nodes, seconds):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        advise(deal, effort=1e30, progress=interrupt)


@pytest.mark.parametrize("effort", [0, -1, float("nan"), float("inf")])
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(InputError, match="effort"):
        advise(Klondike.from_seed(1), effort=effort)


def test_what_cannot_be_played_is_refused():
    with pytest.raises(InputError, match="needs every card"):
        play_out(Klondike.from_seed(1).as_seen())
    with pytest.raises(InputError, match="needs every card"):
        next(follow(Cats.from_seed(1).as_seen()))
    with pytest.raises(InputError, match="fair, random, tips"):
        play_out(Klondike.from_seed(1), "best")
    with pytest.raises(InputError, match="column 7 has 7 face down"):
        advise(replace(Klondike.from_seed(1), face_down=(0, 1, 2, 3, 4, 5, 7)))
    with pytest.raises(InputError, match="next card"):
        advise(Cats(stock=(UNKNOWN,) * 48))


def test_play_out_ends_as_following_the_advice_does():
    deals = [Klondike.from_seed(seed) for seed in (2, 3)] + [Cats.from_seed(1)]
    ends = [[after for _, after in follow(deal, effort=QUICK)][-1].is_won for deal in deals]
    assert [play_out(deal, effort=QUICK) for deal in deals] == ends
    assert set(ends) == {True, False}


def test_simple_players_are_legal_and_never_win_a_lost_endgame():
    rng = Random(8)
    rates = []
    for rules in KLONDIKE_RULES + HOUSE_RULES * 3:
        position = klondike_endgame(rng, rules, rng.randint(12, 30))
        rates.append(simple_wins(position, 20, 1))
        assert rates[-1] == simple_wins(position, 20, 1)
        won = [play_out(position, player, 1) for player in ("random", "tips")]
        assert is_winnable(position) or not (rates[-1] or any(won))
    assert min(rates) == 0
    assert max(rates) == 20
