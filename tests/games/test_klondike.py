import random
from dataclasses import replace

import pytest
from support import KLONDIKE_RULES

from solver import IllegalMoveError, InputError, InternalError, Klondike, KlondikeRules, Step, verify
from solver.formats import read_position
from solver.games.cards import DECK
from solver.games.referee import certify

ENDGAME = read_position("""
game: klondike
foundations: 8C 9D 9H 8S
2: (KC) QH JS TD
3: (KD) (9C) QD
4: KH QS
5: JC
stock: TC JD TS JH
waste: KS TH QC 9S
""")
EVERY_MOVE = ["draw", "recycle", *(f"{card}-{to}" for card in DECK for to in "1234567f")]


def under(**rules):
    return replace(ENDGAME, rules=KlondikeRules(**rules))


@pytest.mark.parametrize("seed", [0, 1, 99, 2**70])
def test_a_seed_is_pythons_shuffle_dealt_in_rows(seed):
    deck = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
    random.Random(seed).shuffle(deck)
    deal = Klondike.from_seed(seed)
    assert deal == Klondike.from_deck(deck)
    assert [column[0] for column in deal.columns] == deck[:7]
    assert [column[-1] for column in deal.columns] == [deck[at] for at in (0, 7, 13, 18, 22, 25, 27)]
    assert list(deal.stock) == deck[28:]
    assert deal.face_down == (0, 1, 2, 3, 4, 5, 6)


def test_seed_1_is_the_same_for_ever():
    deal = Klondike.from_seed(1)
    assert [column[-1] for column in deal.columns] == ["JS", "QC", "3D", "2S", "7H", "AH", "JC"]
    assert deal.stock[:4] == ("8H", "4C", "6D", "2D")


def test_the_legal_moves_of_a_position():
    expected = {"TD-f", "9S-f", "9S-2", "JS-3", "TD-5", "JC-3", "KH-1", "KH-6", "KH-7", "draw"}
    assert set(ENDGAME.legal_moves()) == expected


@pytest.mark.parametrize(
    ("draw", "turns"),
    [(1, ["TC", "JD", "TS", "JH"]), (2, ["TC JD", "TS JH"]), (3, ["TC JD TS", "JH"])],
)
def test_a_draw_turns_what_is_left(draw, turns):
    end, steps = under(draw=draw).replay(["draw"] * len(turns))
    assert steps == tuple(Step("stock", "waste", tuple(turn.split())) for turn in turns)
    assert end.play("recycle").stock == ("KS", "TH", "QC", "9S", "TC", "JD", "TS", "JH")


@pytest.mark.parametrize("redeals", [0, 1, 2, 7])
def test_redeals_count_recycles(redeals):
    end = under(redeals=redeals).play("draw", "draw", *["recycle", "draw", "draw", "draw"] * redeals)
    assert "recycle" not in end.legal_moves()
    with pytest.raises(IllegalMoveError, match=f"the rules allow {redeals}"):
        end.play("recycle")


def test_part_of_a_run_moves_and_only_an_uncovered_card_turns_up():
    end, steps = ENDGAME.replay(["JS-3"])
    assert steps == (Step("2", "3", ("JS", "TD")),)
    assert end.face_down == ENDGAME.face_down
    end = ENDGAME.play("draw", "draw", "recycle", "TD-f", "JS-3", "draw", "draw", "draw", "JH-4")
    assert end.columns[3] == ("KH", "QS", "JH")
    deal = Klondike.from_seed(1).play("AH-f")
    assert deal.face_down == (0, 1, 2, 3, 4, 4, 6)
    assert deal.foundations == (0, 0, 1, 0)


def test_worry_back_is_a_rule():
    line = ["TD-f", "TD-5"]
    assert ENDGAME.replay(line)[1][1] == Step("foundation", "5", ("TD",))
    with pytest.raises(IllegalMoveError, match="without worry-back") as caught:
        under(worry_back=False).play(*line)
    assert (caught.value.number, caught.value.move) == (2, "TD-5")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("KC-1", "KC is face down in column 2"),
        ("JC-1", "takes only a king"),
        ("JC-4", "JC cannot go on QS in column 4: it needs QD or QH"),
        ("JC-f", "its foundation needs 9C"),
        ("JS-f", "TD lies on it"),
        ("JC-5", "already in column 5"),
        ("TH-5", "in the waste, under 9S"),
        ("TC-f", "still in the stock"),
        ("7C-1", "under 8C on its foundation"),
        ("8C-f", "already on its foundation"),
        ("recycle", "only when the stock is empty"),
        ("JC-8", "looks like"),
        ("gather-1234", "looks like"),
    ],
)
def test_an_illegal_move_names_the_rule(move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        ENDGAME.play(move)


@pytest.mark.parametrize("rules", KLONDIKE_RULES[::3], ids=str)
def test_exactly_the_legal_moves_can_be_played(rules):
    rng = random.Random(str(rules))
    for start in (Klondike.from_seed(rng.randrange(99), rules), replace(ENDGAME, rules=rules)):
        position, line = start, []
        for turn in range(60):
            legal = position.legal_moves()
            if turn % 10 == 0:
                assert sorted(legal) == sorted(move for move in EVERY_MOVE if is_playable(position, move))
            if legal:
                line.append(rng.choice(legal))
                position = position.play(line[-1])
                position.check()
        assert start.play(*line) == position


def is_playable(position, move):
    try:
        position.play(move)
    except IllegalMoveError:
        return False
    return True


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"stock": ("TC", "JD", "TS", "JC")}, r"JC appears twice \(column 5 and the stock\); JH is missing"),
        ({"face_down": (0, 0, 2, 0, 0, 0, 0)}, None),
        ({"face_down": (0, 1, 1, 0, 0, 0, 0)}, "column 3 has QD face up on 9C"),
        ({"face_down": (0, 7, 2, 0, 0, 0, 0)}, "column 2 has 7 face down"),
        ({"face_down": (0, 1, 2, 0, 1, 0, 0)}, "column 5 has a face-down card on top"),
        ({"redeals_used": 2, "rules": KlondikeRules(redeals=1)}, "redeals used is 2"),
    ],
)
def test_an_impossible_position_names_the_pile(change, fault):
    position = replace(ENDGAME, **change)
    if fault is None:
        assert position.play("KC-1").columns[0] == ("KC", "QH", "JS", "TD")
    else:
        with pytest.raises(InputError, match=fault):
            position.check()


@pytest.mark.parametrize(
    "rules",
    [
        {"draw": 0},
        {"draw": 8},
        {"draw": True},
        {"redeals": -1},
        {"redeals": "2"},
        {"worry_back": "no"},
        {"worry_back": 0},
        {"spaces": "queen"},
        {"runs": None},
    ],
)
def test_rules_out_of_range_are_refused(rules):
    with pytest.raises(InputError, match=next(iter(rules))):
        KlondikeRules(**rules)


@pytest.mark.parametrize(("line", "fault"), [(["JC-f"], "rejected"), (["TD-f"], "35 cards home, not 52")])
def test_a_false_win_is_our_fault(line, fault):
    with pytest.raises(InternalError, match=fault):
        certify(ENDGAME, line)


RUNS = read_position("""
    foundations: 9C 9D 9H 9S
    1: KC
    2: (TC) QH JS TD
    3: QD
    4: JC
    stock: TH TS JD JH QC QS KD KH KS
""")


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ({}, "QH-1 JS-3 TD-4"),
        ({"runs": "whole-or-top"}, "QH-1 TD-4"),
        ({"runs": "whole"}, "QH-1"),
        ({"spaces": "any"}, "QH-1 JS-3 TD-4 QH-5 JS-5 TD-5"),
        ({"spaces": "any", "runs": "whole"}, "QH-1 QH-5"),
    ],
)
def test_what_leaves_a_run_under_house_rules(rules, moves):
    position = replace(RUNS, rules=KlondikeRules(**rules))
    tried = [f"{card}-{to}" for card in ("QH", "JS", "TD") for to in "1345f"]
    allowed = {*moves.split(), "TD-f"}
    assert set(position.legal_moves()) & set(tried) == allowed
    for move in tried:
        assert (verify(position, [move]).illegal_at is None) == (move in allowed)


def test_a_draw_turns_up_to_seven_cards():
    position = replace(RUNS, rules=KlondikeRules(draw=7))
    assert [len(step.cards) for step in position.replay(["draw", "draw"])[1]] == [7, 2]
