"""Other programs' files and game numbers."""

import csv
import json
import re
from dataclasses import replace
from random import Random

import pytest
from samples import CATS, DEAL, LINE, MIDGAME, load_position
from support import known, shared_file

from solver.errors import InputError
from solver.formats import NUMBERINGS, numbered_deal, read_moves, read_position, write_position
from solver.formats.batch import iter_deals, read_entry
from solver.games import CatsRules, Klondike, KlondikeRules
from solver.games.cards import DECK
from solver.games.klondike.shuffles import SHUFFLES

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
HOME = {
    suit: [rank + suit for rank in RANKS[:height]]
    for suit, height in zip("CDHS", (11, 10, 9, 9), strict=True)
}
PILES = {
    "tableau piles": [["KS", "QH"], ["KD"], [], ["Qs", "Jh", "KC"], ["KH", "QC"], [], []],
    "stock": ["JS", "QD", "10H"],
    "waste": ["10S", "JD"],
}
SOLVITAIRE = PILES | {"foundations": [card for suit in "CDHS" for card in HOME[suit]]}
LONELYBOT = PILES | {"foundation": [HOME[suit] for suit in "HDCS"]}
BOARD = """\
Foundations: H-9 C-J D-T S-9
Talon: JD TS ==> TH QD JS <==
: KS QH
: KD
:
: <QS> <JH> KC
: KH QC
:
:"""
DIGITS = write_position(DEAL, "digits")


def refused(text, message, **options):
    with pytest.raises(InputError, match=re.escape(message)):
        read_position(text, **options)


def test_midgame_forms_are_read_and_written():
    for format, deal in (("solvitaire", SOLVITAIRE), ("lonelybot", LONELYBOT)):
        assert read_position(json.dumps(deal)) == MIDGAME
        assert json.loads(write_position(MIDGAME, format)) == deal
    assert read_position(json.dumps(PILES | {"foundations": list(HOME.values())})) == MIDGAME
    assert read_position(BOARD) == read_position(BOARD.replace("TH", "10H").replace("D-T", "D-10")) == MIDGAME
    assert write_position(MIDGAME, "pysol") == BOARD


def test_solvitaire_ranks_may_be_numbers():
    text = (
        json.dumps(SOLVITAIRE)
        .replace('"K', '"13')
        .replace('"Q', '"12')
        .replace('"J', '"11')
        .replace('"A', '"1')
    )
    assert read_position(text) == MIDGAME


def test_an_unmarked_fresh_deal_has_its_usual_hidden_cards():
    text = write_position(DEAL, "solvitaire")
    assert read_position(re.sub('[cdhs]"[],]', lambda found: found[0].upper(), text)) == DEAL
    assert read_position(re.sub("[<>]", "", write_position(DEAL, "pysol"))) == DEAL


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"KC"', '"Kc"', "column 4 has a face-down card on top"),
        ('"Qs"', '"QS"', "column 4 has the face-down Jh on the face-up QS"),
        ('"Qs", "Jh"', '"QS", "JH"', "which takes a lower-case suit"),
        ('"Qs"', '"##"', "--deal-only"),
        ('"KD"', '"KX"', "line 1, column 35: found 'KX' in column 2"),
        ('"KD"', "null", "found null in column 2"),
        ('"KD"', '"KS"', "KS appears twice (column 1 and column 2); KD is missing"),
        ('"3D", ', "", "the diamonds foundation has 4D but not 3D"),
        ('"waste"', '"cells"', "found the key 'cells'"),
        ('"waste"', '"stock"', "the key 'stock' twice"),
        (", []]", "]", "found 6 tableau piles; Klondike has 7 columns"),
        ('"KD"]', '"KD"', "Expecting ',' delimiter"),
    ],
)
def test_faulty_json_is_explained(old, new, message):
    refused(json.dumps(SOLVITAIRE).replace(old, new), message)


def test_ksolve_reverses_the_columns_only():
    lines = [" ".join(card[::-1] for card in reversed(column)) for column in DEAL.columns]
    assert read_position("\n".join(["naloT: " + " ".join(DEAL.stock), *lines]).lower()) == DEAL


def test_faulty_boards_are_explained():
    refused(BOARD.removesuffix("\n:"), "found 6 lines of columns, expected 7")
    refused(BOARD.replace("H-9", "H-X"), "line 1, column 14: found 'H'")
    refused(BOARD.replace("==> ", ""), "no '==>' before it")
    refused(BOARD.replace("KC", "<KC>"), "column 4 has a face-down card on top")
    refused(f"{BOARD}\n{BOARD}", "more than one deal")


def test_digits():
    assert DIGITS.startswith("114101123")  # JS TC QH
    for text in (f"{DIGITS} won in 97", f"'{DIGITS}", f'="{DIGITS}"', f"{DIGITS[:78]}\n{DIGITS[78:]}"):
        assert read_position(text) == DEAL
    assert read_position(" ".join(re.findall("...", DIGITS))) == DEAL
    refused(DIGITS[:-3], "found 153 digits, expected 156")
    refused(DIGITS + "1", "found 157 digits")
    refused("144" + DIGITS[3:], "line 1, column 1: found '144'")
    refused("1.14101E+155", "a spreadsheet has rounded")
    refused(write_position(Klondike.from_deck(DECK), "digits")[1:], "a leading 0")
    refused(f"{DIGITS}\n{DIGITS}", "more than one deal")
    refused(f"Game: 7\n{DIGITS}", "more than one deal")
    refused(f"{DIGITS} {DIGITS}", "digits")


def test_a_game_line_is_klondike_solvers_number():
    assert read_position("Game: 7") == numbered_deal(7, "klondike-solver") != Klondike.from_seed(7)
    refused("Game: 99999999999", "klondike-solver game numbers run from 0 to 2147483647")


def test_minimal_klondike_needs_its_flag():
    text = " ".join([*(card for column in DEAL.columns for card in column), *reversed(DEAL.stock)])
    assert read_position(text, format="minimal-klondike") == DEAL != read_position(text)


def test_minimal_klondike_moves():
    start = replace(MIDGAME, rules=KlondikeRules(draw=3))
    assert read_moves("JB @ @\nBG", start) == ["QC-f", "draw", "recycle", "draw", "QC-2"]
    with pytest.raises(InputError, match="line 1, column 4: MinimalKlondike's move FG is not legal here"):
        read_moves("JB FG", start)


def test_text_after_a_boards_stock_is_what_the_error_names():
    refused(BOARD.replace("<==", "<== 7H"), "line 2, column 31: found '7H', expected nothing after '<=='")


def test_the_format_flag_overrides():
    refused(LINE, "expected a digit", format="digits")
    refused(LINE, "expected 'Talon:'", format="pysol")
    refused(LINE, "JSON", format="solvitaire")
    refused(LINE, "expected a line such as", format="position")
    refused(DIGITS, "expected a card", format="deck")
    refused(LINE, "`format` must be one of", format="xml")


@pytest.mark.parametrize(
    ("position", "format", "why"),
    [
        (MIDGAME, "deck", "only a fresh deal"),
        (DEAL.play("draw"), "digits", "there are cards in the waste"),
        (DEAL.play("AH-f"), "deck", "there are cards on the foundations"),
        (DEAL.play("2S-3"), "deck", "cards have moved"),
        (CATS.play(f"{CATS.stock[0]}-1"), "deck", "cards have left the stock"),
        (CATS, "solvitaire", "only Klondike"),
        (replace(DEAL, stock=("??",) * 24), "pysol", "unknown cards"),
        (
            replace(MIDGAME, redeals_used=1, rules=KlondikeRules(redeals=2)),
            "lonelybot",
            "redeals used (1 of 2)",
        ),
    ],
)
def test_a_format_that_cannot_hold_the_position_is_refused(position, format, why):
    with pytest.raises(InputError, match=re.escape(why)):
        write_position(position, format)


@pytest.mark.parametrize("numbering", [name for name in NUMBERINGS if name not in ("patience", "microsoft")])
def test_numberings_give_whole_decks_within_their_range(numbering):
    deals = {numbered_deal(number, numbering, KlondikeRules(1)) for number in (1, 2, 32000, 32001)}
    assert len(deals) == 4
    assert {deal.rules.draw for deal in deals} == {1}
    for number in (-1, 10**70):
        with pytest.raises(InputError, match="game numbers run from"):
            numbered_deal(number, numbering)
    with pytest.raises(InputError, match="numbers deals of Klondike"):
        numbered_deal(1, numbering, CatsRules())


def test_numberings_match_the_reference_deals():
    for row in known("numbered-deals.tsv"):
        shuffle, _, _ = SHUFFLES[row["source"]]
        assert shuffle(int(row["number"])) == row["deck"].split()


def test_microsofts_short_game_numbers_are_refused():
    assert numbered_deal(10**67, "microsoft") != numbered_deal(10**67 + 1, "microsoft")
    for number in (1, 11982, 2**64):
        with pytest.raises(InputError, match="is a short game number"):
            numbered_deal(number, "microsoft")


def test_pysolfcs_old_shuffle_ends_at_31999():
    def stock(number, numbering):
        return numbered_deal(number, numbering).stock

    assert stock(31999, "pysolfc") == stock(31999, "kpatience")
    cards, fraction = [rank + suit for suit in "CSHD" for rank in "A23456789TJQK"], Random(32000).random
    for last in range(51, 0, -1):
        pick = int(fraction() * (last + 1))
        cards[last], cards[pick] = cards[pick], cards[last]
    assert stock(32000, "pysolfc") == tuple(cards[23::-1]) != stock(32000, "kpatience")


def test_kpatience_and_ksolve_numbers():
    assert write_position(numbered_deal(1, "kpatience"), "deck").startswith("JD 2D 9H JC 5D 7H 7C 5H")
    assert write_position(numbered_deal(1, "ksolve"), "deck").startswith("9D KH KS TH 5C QC 7D 2C")
    assert read_position("Ran: 1") == read_position("r 1") == numbered_deal(1, "ksolve")


def test_reference_files():
    for format in ("deck", "digits", "pysol", "solvitaire", "lonelybot"):
        (path,) = shared_file("formats").glob(f"seed1.{format}*")
        assert load_position(str(path)) == DEAL
        assert "".join(write_position(DEAL, format).split()) == "".join(path.read_text().split())
    folder = shared_file("formats/public")
    for row in csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"):
        entry = list(iter_deals([str(folder / row["file"])]))[int(row["entry"]) - 1]
        assert write_position(read_entry(entry), "deck") == row["deck"]
    with pytest.raises(InputError, match="4 tableau piles"):
        load_position(str(folder / "SimpleSolvable.json"))
