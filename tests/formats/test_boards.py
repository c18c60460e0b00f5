"""Other programs' boards, card orders, saved games, moves and whole outputs."""

import re
from dataclasses import replace

import pytest
from samples import (
    CARDS,
    DEAL,
    KLONDIKE_SOLVER_BOARD,
    KSOLVE_BOARD,
    LINE,
    MIDGAME,
    MINIMAL_PICTURE,
    SIGODEN_BOARD,
)

from solver.api.reading import read_game
from solver.errors import InputError
from solver.formats import read_moves, read_position, write_position
from solver.formats.batch import iter_deals, read_entry
from solver.formats.orders import ORDERS
from solver.formats.tokens import RANK_NAMES, SUIT_NAMES
from solver.games import KlondikeRules
from solver.games.cards import RANK, SUIT

BY_COLUMN = [card for column in DEAL.columns for card in column]
OPENING = ["AH-f", "2S-3", "JD-2", "6C-5", "draw", "draw"]
ROUND = ["draw"] * 8 + ["recycle", "draw"]


def batch(text):
    return [read_entry(entry) for entry in iter_deals([text])]


@pytest.mark.parametrize("board", [KLONDIKE_SOLVER_BOARD, KSOLVE_BOARD, SIGODEN_BOARD], ids=len)
def test_labelled_boards(board):
    assert read_position(board) == read_position(f"Stuck here\n{board}".replace("\n", "\r\n")) == MIDGAME
    assert batch(f"{board}{board}\n{LINE}") == [MIDGAME, MIDGAME, DEAL]


def test_sigodens_draw_count_is_1_if_absent():
    assert read_position(SIGODEN_BOARD.replace("DrawCount: 3", "")).rules.draw == 1


def test_labels_of_no_known_board_are_refused():
    with pytest.raises(InputError, match="found 'foundation1:'"):
        read_position(SIGODEN_BOARD.replace("|", ""))


def test_minimal_klondikes_picture_may_be_midgame():
    assert [read_position(MINIMAL_PICTURE)] == batch(MINIMAL_PICTURE) == [DEAL.play("AH-f", "draw")]
    assert read_position(MINIMAL_PICTURE.partition("\n")[0]) == DEAL
    with pytest.raises(InputError, match="keep the board's spaces"):
        read_position(re.sub("(?m)^ +", "", MINIMAL_PICTURE))


@pytest.mark.parametrize(
    ("format", "cards"),
    [
        ("columns", [*BY_COLUMN, *DEAL.stock]),
        ("minimal-klondike", [*BY_COLUMN, *DEAL.stock[::-1]]),
        ("stock-first", [*DEAL.stock[::-1], *BY_COLUMN]),
    ],
)
def test_card_orders(format, cards):
    text = " ".join(cards)
    assert write_position(DEAL, format) == text
    told, assumed = read_game(text, format=format), read_game(text)
    assert (told.start, told.notes) == (DEAL, ())
    assert all(f"format='{name}'" in assumed.notes[0] for name in ORDERS)


def test_ksolves_digits_swap_hearts_and_spades():
    text = write_position(DEAL, "ksolve")
    assert text.startswith("113101124")  # JS TC QH
    assert read_position(text, format="ksolve") == DEAL != read_position(text)
    assert "format='ksolve'" in read_game(text).notes[0]


def test_a_batch_names_each_assumption_once(patience):
    digits = write_position(DEAL, "digits")
    notes = []
    list(iter_deals([f"{LINE}\n{digits}\n{LINE}\n{digits}"], note=notes.append))
    assert [note.split()[1] for note in notes] == ["cards", "suits"]
    assert "--format stock-first" in patience("show", LINE).err


def test_more_spellings():
    assert read_position(",".join(CARDS).replace("T", "0")) == DEAL
    words = "\n".join(f"{SUIT_NAMES[SUIT[card]]} {RANK_NAMES[RANK[card] - 1]}".title() for card in CARDS)
    assert [read_position(words)] == batch(words) == [DEAL]


def test_known_and_unseen_buried_cards_stay_face_down():
    # QS would go on KD, and so would pass for face up.
    columns = [*DEAL.columns[:6], ("??", "??", "9D", "??", "KD", "QS", "JC")]
    expected = replace(DEAL, columns=tuple(columns))
    board = "\n".join(map(" ".join, [("Talon:", *DEAL.stock), *columns]))
    backwards = "\n".join(map(" ".join, [("nolaT:", *DEAL.stock), *map(reversed, columns)])).replace(
        "??", "?"
    )
    assert read_position(board) == read_position(backwards) == expected


def card_xml(card, more):
    return f'<card suit="{SUIT_NAMES[SUIT[card]]}" rank="{RANK_NAMES[RANK[card] - 1]}" {more}/>'


def move_xml(pile, place, cards, down=0):
    turns = ["face-down"] * down + ["face-up"] * 24
    inner = "\n".join(card_xml(card, f'turn="{turn}"') for card, turn in zip(cards, turns, strict=False))
    return f'<move pile="{pile}" position="{place}">\n{inner}\n</move>'


def test_kpatience_save_is_read_at_its_current_state():
    dealt = [move_xml(f"play{index}", 0, column, index) for index, column in enumerate(DEAL.columns)]
    save = f"""<?xml version="1.0" encoding="UTF-8"?>
<kpat-game game-type="klondike" game-type-options="3" deal-number="5">
<state>{move_xml("talon", 0, DEAL.stock[::-1], 24)}{"".join(dealt)}</state>
<state current="true">{move_xml("target2", 0, ["AH"])}{move_xml("play5", 4, ["8D"])}</state>
<state>{move_xml("pile", 0, DEAL.stock[:3])}</state>
</kpat-game>"""
    expected = replace(DEAL.play("AH-f"), rules=KlondikeRules(worry_back=False))
    assert batch(f"{save}\n{save}") == [read_position(save)] * 2 == [expected] * 2
    assert read_position(save.replace('options="3"', 'options="1"')).rules == KlondikeRules(1)
    for old, new, message in [
        ("klondike", "spider", "game-type='spider'"),
        ("</kpat-game>", "", "not valid XML"),
    ]:
        with pytest.raises(InputError, match=message):
            read_position(save.replace(old, new))


def test_kpatiences_older_save():
    def pile(index, cards, down):
        inner = (
            f'<card suit="{SUIT[c]}" value="{RANK[c]}" faceup="{int(n >= down)}"/>'
            for n, c in enumerate(cards)
        )
        return f'<pile index="{index}">{"".join(inner)}</pile>'

    piles = pile(0, DEAL.stock[::-1], 24) + "".join(
        pile(5 + n, column, n) for n, column in enumerate(DEAL.columns)
    )
    assert read_position(f'<dealer id="0">{piles}</dealer>') == replace(DEAL, rules=KlondikeRules(1))


@pytest.mark.parametrize(
    "text",
    [
        "6H F6 43 F4 42 F4 45 F4 DR2",
        "6H F6 43 F4 42 F4 45 F4 DR6",
        "KE IH IG IJ @@",
        "Steps: KB IH IG IJ @@",
        "T6:F3   T4:T3   T4:T2   T4:T5   2D",
        "A♥:6▸♥  2♠:4▸3  J♦:4▸2  6♣:4▸5  =  =",
    ],
)
def test_pile_to_pile_moves(text):
    assert read_moves(text, DEAL, notation="ksolve" if "DR6" in text else None) == OPENING


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("@" * 9, {"minimal-klondike": ROUND, "lonelybot": ROUND[:-1]}),
        ("DR3", {"klondike-solver": ["draw"] * 3, "ksolve": ["draw"]}),
    ],
)
def test_notations_that_both_replay_and_differ_need_a_flag(text, readings):
    with pytest.raises(InputError, match=" or ".join(f"`notation='{name}'`" for name in readings)):
        read_moves(text, DEAL)
    assert {name: read_moves(text, DEAL, notation=name) for name in readings} == readings


def test_moves_that_do_not_fit():
    for text, message in [
        ("6H 43-2", "column 4: Klondike-Solver's move 43-2 is not legal here"),
        ("K♥:6▸♥", "lonelybot's move K♥:6▸♥ is not legal here"),
        ("DR7 WC", "the moves are legal with `draw=1`"),
        ("5D", "expected a move"),
    ]:
        with pytest.raises(InputError, match=message):
            read_moves(text, DEAL)


OUTPUTS = {
    "klondike-solver": (f"{KLONDIKE_SOLVER_BOARD}\nSolved in 14 moves. Took 2 ms.\nWD 5C\nWS DR1\n"),
    "ksolve": f"{KSOLVE_BOARD}Minimum Moves: 14\n\n"
    "Minimal solution in 14 moves + 21 flips in 2 passes.\n"
    "Took 0.01 sec., 0.001 million moves in the move tree.\nWD 5C WS\n",
    "sigoden": f"{SIGODEN_BOARD}\n✓ Solved in 14 Moves, 1 Redeal — Minimal: true, Time: 1ms, States: 9\n\n"
    "W:F3 T5:F2 W:F1\n",
    "lonelybot": f"{write_position(MIDGAME, 'lonelybot')}\nRun in 0.1 ms\nStatistic\n"
    "Total visit: 9\nSolvable in 14 moves\n\n"
    "DS J♦, PS Q♣, DS 10♠, \n\nJ♦:D▸♦  Q♣:5▸♣  10♠:D▸♠  \n\nAC JD AE \n",
    "minimal-klondike": f"{write_position(MIDGAME, 'pysol')}\n- Moves: 14\n- Time: 1ms\n- Steps: AC JB AD\n\n"
    "(Deal Result: Minimal Foundation: 52 Moves: 14 Rounds: 1 States: 9 Took: 00:00:01)\nDone 00:00:01\n",
}


@pytest.mark.parametrize("output", OUTPUTS.values(), ids=list(OUTPUTS))
def test_a_whole_output_serves_as_the_deal_and_as_the_moves(output):
    reading = read_game(output, moves=output)
    assert (reading.start, reading.moves[:3]) == (MIDGAME, ("JD-f", "QC-f", "TS-f"))
    assert batch(output * 2) == [MIDGAME] * 2
    with pytest.raises(InputError, match="more than one deal"):
        read_position(output * 2)


def test_a_file_or_numbering_suggests_its_preset():
    (note,) = read_game(seed=1, numbering="kpatience").notes
    assert note.startswith("to play by the rules of KPatience (draw 1, ")
    assert note.endswith("add `preset='kpatience'`.")
    assert "preset='pysolfc'" in read_game(write_position(DEAL, "pysol")).notes[0]
    assert not read_game(seed=1, numbering="pysolfc", rules={"preset": "vegas"}).notes
