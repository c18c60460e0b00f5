"""Deck lines, positions and moves as people type and save them, and what is said when they are wrong."""

import json
import re
from dataclasses import replace
from itertools import zip_longest

import pytest
from samples import CARDS, CATS, CATS_LINE, DEAL, EVIDENT, LINE, MIDGAME, MIDGAME_TEXT
from support import known

from solver.errors import InputError
from solver.formats import MAX_SIZE, read_cards, read_moves, read_position, write_position
from solver.games import Cats, CatsRules, KlondikeRules

SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")
SPELLINGS = {
    "lower": str.lower,
    "ten": lambda card: card.replace("T", "10"),
    "symbol": lambda card: card.translate(SYMBOLS).replace("T", "10"),
    "emoji": lambda card: card.translate(SYMBOLS) + "\ufe0f",
    "white symbol": lambda card: card.translate(str.maketrans("CDHS", "♧♢♡♤")),
    "suit first": lambda card: card[::-1].replace("T", "10").lower(),
    "symbol first": lambda card: card[::-1].translate(SYMBOLS),
}
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: ("Partie de Zoé\n" + text.replace(" ", "\xa0")).encode("cp1252"),
    "title in shift-jis": lambda text: f"ソリティア、今日\r\n{text}".encode("shift_jis"),
    "title in windows-1250": lambda text: f"Ťažká hra\r\n{text}".encode("cp1250"),
    "title in windows-1251": lambda text: f"Пасьянс\n{text}\n".encode("cp1251"),
    "non-breaking": lambda text: text.replace(" ", "\xa0"),
    "curly quotes": lambda text: re.sub('"(.*?)"', r"“\1”", text),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n") + "\n\n",
    "indented": lambda text: "  " + text.replace("\n", " \n\t"),
    "comment": lambda text: "# from the train\n" + text,
    "fenced": lambda text: f"```text\n{text}\n```",
    "coloured": lambda text: f"\x1b[31m{text}\x1b[0m",
    "end-of-file mark": lambda text: text + "\n\x1a",
}
TITLES = [
    "Tuesday's game",
    "Game 12",
    "Game: the one I lost",
    "Cats",
    "As dealt",
    "Deal: 5 May, 10:30",
    "The drawer",
    "2024",
    "[Game 5]",
    "stuck on the 7H",
    "Solitär ♠",
]


def refused(text, message, **options):
    with pytest.raises(InputError, match=re.escape(message)):
        read_position(text, **options)


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_with_every_separator(spell):
    for gap in (" ", ",", ", ", ";", "\t", "\n", "\r\n", "", "\xa0", " | "):
        assert read_position(gap.join(map(spell, CARDS))) == DEAL
        assert read_position(gap.join(map(spell, CATS.stock))) == CATS
    for indent in (None, 2):
        assert read_position(json.dumps(list(map(spell, CARDS)), indent=indent, ensure_ascii=False)) == DEAL
        assert read_position(json.dumps(list(map(spell, CARDS)), indent=indent)) == DEAL


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_every_format_however_it_is_saved(save):
    for format in EVIDENT:
        assert read_position(save(write_position(DEAL, format))) == DEAL
    assert read_moves(save("1. 7H-3\n2. draw")) == ["7H-3", "draw"]


@pytest.mark.parametrize("format", ["deck", "position", "digits", "pysol"])
@pytest.mark.parametrize("row", ['"{}"', "{},,,", "{}\t\t", '"{}";;'])
def test_lines_saved_by_a_spreadsheet(format, row):
    lines = write_position(DEAL, format).splitlines()
    assert read_position("\r\n".join(map(row.format, lines))) == DEAL
    assert (
        read_position("\r\n".join(line.replace(" ", ",") + ",," for line in lines if line[0] not in "wr"))
        == DEAL
    )


@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_skipped(title):
    for format in EVIDENT:
        assert read_position(f"{title}\n{write_position(DEAL, format)}") == DEAL
    assert read_position(f"{title}\n" + "\n".join(CARDS)) == DEAL
    assert read_position(f"{title}\n{CATS_LINE}") == CATS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"AS 2S\n{LINE}", "not 54"),
        (f"AS\n{LINE}", "AS appears twice"),
        (f"oops AS 2S\n{LINE}", "line 1, column 1: found 'oops'"),
        ("JX\n" + "\n".join(CARDS[1:]), "JS is missing (line 1, 'JX', was taken as a title)"),
        (f"drwa: 1\n{MIDGAME_TEXT}", "line 1: found 'drwa:', expected 'draw:'"),
        (f"drwa 1\n{MIDGAME_TEXT}", "line 1: found 'drwa', expected 'draw:'"),
        (f"draw: 8\n{LINE}", "line 1: found '8' after 'draw:', expected 1 to 7"),
        (
            MIDGAME_TEXT.replace("klondike", "spider"),
            "found 'spider' after 'game:', expected klondike or cats",
        ),
    ],
)
def test_a_title_never_hides_cards_or_rules(text, message):
    refused(text, message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LINE.replace("7D", "7H"), "7H appears twice (column 5 and column 7); 7D is missing"),
        (LINE.replace("9C", "QH"), "QH appears twice (column 3 and the stock); 9C is missing"),
        (" ".join(CARDS[:31]), "a Klondike deck has 52 cards, not 31"),
        (LINE.replace("TD", "1D"), "line 1, column 10: found '1D', expected a card"),
        ("\n" + LINE.replace(" 8H ", "\n8X "), "line 3, column 1: found '8X', expected a card"),
        (LINE.replace("TC", "(TC)"), "only a position's columns mark face-down cards"),
        (f"{LINE}\n{LINE}", "`batch` takes many"),
        (CATS_LINE[3:], "a Cats deck has 48 cards and no aces, not 47"),
        ("\n".join(map(" ".join, (*DEAL.columns, DEAL.stock))), "look like the seven columns"),
        ("\n".join(map(" ".join, (DEAL.stock, *DEAL.columns))), "look like the seven columns"),
        (json.dumps([*DEAL.columns, DEAL.stock]), "look like the seven columns"),
        (json.dumps(CARDS)[:-7], "9C is missing"),
        (" \n# nothing\n", "empty"),
    ],
)
def test_a_faulty_deck_is_explained(text, message):
    refused(text, message)


def test_a_deck_typed_in_rows():
    rows = [CARDS[0:7], CARDS[7:13], CARDS[13:18], CARDS[18:22], CARDS[22:25], CARDS[25:27], CARDS[27:28]]
    assert read_position("\n".join(map(" ".join, [*rows, [], CARDS[28:]]))) == DEAL


def grouped(groups, between, within=" "):
    return between.join(within.join(group) for group in groups)


GAPS = [
    (" | ", " "),
    ("; ", " "),
    (", ", " "),
    ("  ", " "),
    ("\t", " "),
    (" ", ""),
    (";", ","),
    ("\n\n", "\n"),
]


@pytest.mark.parametrize(("between", "within"), [*GAPS, ("\n", " ")])
def test_cards_grouped_by_columns_are_never_read_as_rows(between, within):
    shuffled = tuple(DEAL.columns[at] for at in (3, 0, 6, 1, 5, 2, 4))
    packets = [DEAL.stock[at : at + 3] for at in range(0, 24, 3)]
    for columns in (DEAL.columns, shuffled):
        for stock in ([DEAL.stock], packets):
            text = grouped([*columns, *stock], between, within)
            refused(text, "line 1: groups of 1 to 7 cards look like the seven columns")
            assert read_position(text, format="columns").columns == columns
        refused(grouped([DEAL.stock, *columns], between, within), "look like the seven columns")
    tallest_first = grouped([*DEAL.columns[::-1], DEAL.stock], between, within)
    assert read_position(tallest_first, format="columns").columns == DEAL.columns[::-1]


@pytest.mark.parametrize("format", [None, "columns"])
@pytest.mark.parametrize("head", ["", "1,2,3,4,5,6,7,Stock\n"])
def test_columns_that_hang_down_a_sheet_are_refused(head, format):
    rows = zip_longest(*DEAL.columns, DEAL.stock, fillvalue="")
    refused(head + grouped(rows, "\n", ","), "laid out in columns", format=format)


def test_other_signs_of_another_order():
    def face_down_in_lower_case(cards):
        return " ".join(
            card.lower() if any(card in each[:-1] for each in DEAL.columns) else card for card in cards
        )

    assert read_position(face_down_in_lower_case(CARDS)) == DEAL
    refused(face_down_in_lower_case(sum(DEAL.columns, ()) + DEAL.stock), "look like the seven columns")
    refused(grouped([CARDS[28:], CARDS[:28]], "\n"), "as if the stock came first")
    packets = grouped([CARDS[at : at + 3] for at in range(28, 52, 3)], "\n")
    refused(f"{packets}\n\n{' '.join(CARDS[:28])}", "as if the stock came first")
    hanging = grouped([*zip_longest(*DEAL.columns, fillvalue="  "), DEAL.stock], "\n")
    assert read_position(hanging) == DEAL
    refused(hanging, "laid out in columns", format="columns")


@pytest.mark.parametrize("size", [3, 4, 7, 10, 13, 26])
def test_groups_of_one_size_show_nothing(size):
    for between, within in GAPS:
        assert (
            read_position(grouped([CARDS[at : at + size] for at in range(0, 52, size)], between, within))
            == DEAL
        )


def test_a_line_may_name_the_format():
    text = grouped([*DEAL.columns, DEAL.stock], " ")
    assert (
        read_position(f"format: columns\n{text}")
        == read_position(f"By columns\n{text}", format="columns")
        == DEAL
    )
    refused(f"By columns\n{text}", "line 1: 'By columns' has a word about card order")


def test_position():
    assert read_position(MIDGAME_TEXT) == MIDGAME
    loose = "Stock: 10♥,Q♦,J♠\nColumn 4: (qs jh) kc  # two down\n1:KSQH\n2: KD\n5: KH QC\nWASTE: TS JD\n"
    assert read_position(loose + "foundation: 9S 9H TD JC") == MIDGAME


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("KS QH", "QH KS", "column 1 has KS face up on QH"),
        ("(JH) KC", "(JH) (KC)", "column 4 has a face-down card on top"),
        ("(QS) (JH)", "QS (JH)", "line 5, column 8: column 4 has the face-down JH on the face-up QS"),
        ("(QS) (JH)", "QS JH", "No card is marked face down"),
        ("(JH) KC", "(JH KC", "expected ')'"),
        ("9S", "AS 2S 9S", "line 2: the spades foundation has 9S but not 3S"),
        ("9S", "TS", "TS appears twice (the waste and the foundations)"),
        ("2: KD", "8: KD", "line 4, column 1: found '8:'"),
        ("2: KD", "1: KD", "'1:' is also on line 3"),
        ("2: KD", "KD", "line 4, column 1: found 'KD', expected a line such as"),
        ("waste", "wast", "expected 'waste:'"),
        ("2: KD", "2: KD\npass: 2", "'pass:' belongs to Cats"),
        ("2: KD", "2: KD\nredeals: 1\nredeals used: 2", "redeals used is 2, but the rules allow 1"),
        ("2: KD", "2: KD\nredeals used: ²", "expected a whole number"),
    ],
)
def test_an_impossible_position_names_the_pile(old, new, message):
    refused(MIDGAME_TEXT.replace(old, new), message)


def test_flags_override_recorded_rules():
    text = MIDGAME_TEXT + "draw: 1\nredeals: 2\nworry back: no\n"
    assert read_position(text).rules == KlondikeRules(1, 2, False)
    assert read_position(text, rules={"redeals": None, "draw": 2}).rules == KlondikeRules(2, None, False)
    assert read_position(f"draw: 1\n{LINE}") == replace(DEAL, rules=KlondikeRules(1))
    assert read_position(CATS_LINE, rules={"gather": "top-first"}).rules == CatsRules("top-first")


def test_a_flag_for_the_other_game_is_an_error():
    refused(CATS_LINE, "`draw` is a rule of Klondike", rules={"draw": 1})
    refused(LINE, "`gather` is a rule of Cats", rules={"gather": "top-first"})
    refused(LINE, "`game` is cats, but the input is a game of Klondike", game="cats")
    refused(MIDGAME_TEXT, "`game` is cats", game="cats")
    refused(CATS_LINE, "`game` is klondike", game="klondike")


def test_cats_positions():
    text = "foundations: KC KD JH QS\n2: KS QH\nstock: KH"
    expected = Cats(((), ("KS", "QH"), (), ()), ("KH",), (), (13, 13, 11, 12))
    assert read_position(f"game: cats\n{text}") == read_position(text, game="cats") == expected
    assert read_position(f"game: cats\nstock: {CATS_LINE}") == CATS
    second = read_position("foundations: KC KD JH QS\nwaste: KS QH\nstock: KH\npass: 2")
    assert second == Cats(stock=("KH",), waste=("KS", "QH"), foundations=(13, 13, 11, 12), second_pass=True)


def test_one_unknown_card_is_deduced_and_more_are_kept():
    for card in ("JS", "TC", "9C"):
        assert read_position(LINE.replace(card, "??")) == DEAL
    assert read_position(MIDGAME_TEXT.replace("JH", "??")) == MIDGAME
    assert read_position("?? " + CATS_LINE[3:]) == CATS
    hidden = read_position(MIDGAME_TEXT.replace("(QS) (JH)", "?? (??)"))
    assert (hidden.columns[3], hidden.face_down[3]) == (("??", "??", "KC"), 2)
    refused(LINE.replace("JS", "??").replace("TC", "??"), "column 1 has a face-up ??")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (LINE + " " * MAX_SIZE, "larger than 1 MiB"),
        ("[" * 100_000, "nested too deeply"),
        ('{"a":' * 100_000, "nested too deeply"),
        ('{"stock": ' + "9" * 10_000 + "}", "tableau piles"),
        (bytes(range(256)), "binary"),
        (b"\0" * 1000, "binary"),
        (b"PK\x03\x04....", "spreadsheet"),
        (rb"{\rtf1\ansi JS}", "RTF"),
        ("AS\n" * 501, "over 500 lines, too many for one deal"),
        ("AS" * 100_000, "too many for one deal"),
        ("stock: " + "AS " * 100_000, "too many for one deal"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_limits(data, message):
    refused(data, message)


MOVES = ["7H-3", "draw", "TS-f", "recycle", "gather-3142", "9D-w"]


@pytest.mark.parametrize(
    "text",
    [
        *(gap.join(MOVES) for gap in (" ", "\n", ", ", ";", "\t", "")),
        "h7-3 DRAW 10♠\ufe0f\u2013F Recycle gather 3142 9d -> w",
        *(
            "\n".join(form.format(*pair) for pair in enumerate(MOVES, 1))
            for form in ("{}. {}", "{}){}", "{}\t{}")
        ),
        " ".join(f"{number}: {move}" for number, move in enumerate(MOVES, 11)),
        "1. 7H-3 draw\n2. TS-f recycle\n3. gather-3142 9D-w # done",
        "My best game\n" + " ".join(MOVES),
        "number,move\n" + "\n".join(f"{number},{move}" for number, move in enumerate(MOVES, 1)),
        json.dumps(MOVES),
        json.dumps(MOVES, indent=1),
        json.dumps([move.replace("7H", "7♥") for move in MOVES]),
        json.dumps({"verdict": "winnable", "moves": MOVES, "steps": [{"cards": ["7H"]}]}, indent=1),
    ],
)
def test_moves_as_people_type_them(text):
    assert read_moves(text) == MOVES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("draw 7X-3", "line 1, column 6: found '7X-3', expected a move"),
        ("7X-3\ndraw", "line 1, column 1: found '7X-3'"),
        ("darw\ndraw", "line 1, column 1: found 'darw'"),
        ("7H\ndraw", "line 1, column 1: found '7H'"),
        ("draw 3 7H-3", "found '3'"),
        ("draw 3\n7H-3", "found '3'"),
        ("draw one\n7H-3", "found 'one'"),
        ("1. Ace home\n2. draw", "found 'Ace'"),
        ("7H-33 draw", "found '7H-33'"),
        ("1. draw\n2. draw\n4. draw", "line 3, column 1: found the number 4, expected move number 3"),
        ("1. draw\n2.\n3. draw", "line 2, column 1: found no move after the number 2"),
        ("1. 7H-32 draw", "found '7H-32'"),
        ('{"verdict": "winnable"}', 'no list of "moves"'),
        ('{"moves": ["draw", 7]}', "found a number as move 2"),
    ],
)
def test_a_faulty_move_is_explained(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_moves(text)


def test_no_moves_and_loose_cards():
    assert read_moves("") == read_moves("[]") == read_moves('{"moves": []}') == []
    assert read_cards("10 ♥, sq\nAC") == ["TH", "QS", "AC"]


def test_known_endgames_keep_their_cards():
    for row in known("klondike-endgames.jsonl")[::10]:
        written = write_position(read_position(row["position"])).splitlines()
        assert {line.strip() for line in row["position"].splitlines()} <= set(written)
