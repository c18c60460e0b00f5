"""Arguments, batch files and the convert command."""

import io
import json
import sys
from itertools import count, islice

import pytest
from samples import (
    CARDS,
    CATS,
    CATS_LINE,
    DEAL,
    EVIDENT,
    LINE,
    MIDGAME,
    MIDGAME_TEXT,
    load_moves,
    load_position,
)

from solver.errors import InputError
from solver.formats import MAX_SIZE, numbered_deal, write_position
from solver.formats.batch import iter_deals, read_entry
from solver.games import Klondike, KlondikeRules

DEALS = [Klondike.from_seed(seed) for seed in (1, 2, 3)]
LINES = [write_position(deal, "deck") for deal in DEALS]


@pytest.fixture
def batch(tmp_path, monkeypatch):
    """Reads files with these contents as a batch: the ID of each deal, and its position or error."""
    monkeypatch.chdir(tmp_path)

    def outcome(entry):
        try:
            return entry.id, read_entry(entry)
        except InputError as error:
            return entry.id, str(error)

    def read(*contents):
        for name, content in zip("abcd", contents, strict=False):
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return [outcome(entry) for entry in iter_deals("abcd"[: len(contents)])]

    return read


def positions(outcomes):
    return [position for _, position in outcomes]


def endless_stdin(monkeypatch, chunks):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            data = next(chunks)
            buffer[: len(data)] = data
            return len(data)

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))


@pytest.mark.parametrize(
    "name", ["deal.txt", "my deal.json", "deals/AS", "AS.txt", "mydeal", "my deal", "game1"]
)
def test_a_mistyped_path_is_a_missing_file(name):
    for load in (load_position, load_moves, lambda path: iter_deals([path])):
        with pytest.raises(InputError, match=f"^no such file: {name}$"):
            load(name)


def test_faulty_text_is_not_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="not 2"):
        load_position("AS 2S")
    with pytest.raises(InputError, match="found 'JX'"):
        load_position(LINE.replace("JS", "JX"))
    with pytest.raises(InputError, match="found '7X-3'"):
        load_moves("7X-3")
    with pytest.raises(InputError, match="found 'fly'"):
        load_moves("draw fly")
    with pytest.raises(InputError, match="use `seed` 24"):
        load_position("24")
    with pytest.raises(InputError, match="is a directory"):
        load_position(str(tmp_path))
    assert load_moves("1.draw") == ["draw"]


@pytest.mark.parametrize(
    ("byte", "message", "most"), [(b" ", "larger than", 2 * MAX_SIZE), (b"\0", "larger than", 2 * MAX_SIZE)]
)
def test_endless_input_is_refused_early(monkeypatch, byte, message, most):
    reads = count()
    endless_stdin(monkeypatch, (byte * 4096 for _ in reads))
    with pytest.raises(InputError, match=f"standard input: .*{message}"):
        load_position("-")
    assert next(reads) * 4096 <= most


@pytest.mark.parametrize("format", EVIDENT)
def test_a_batch_streams(monkeypatch, format):
    seeds = count(1)
    endless_stdin(
        monkeypatch, (f"{write_position(Klondike.from_seed(seed), format)}\n".encode() for seed in seeds)
    )
    assert list(map(read_entry, islice(iter_deals(["-"]), 3))) == DEALS
    assert next(seeds) <= 5


@pytest.mark.parametrize("format", EVIDENT)
@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n# next\r\n"])
def test_many_deals_to_a_file(batch, format, gap):
    text = gap.join(write_position(deal, format) for deal in DEALS)
    assert positions(batch(text)) == positions(batch(f"Good ones\n{text}".encode("utf-16"))) == DEALS


def test_formats_may_be_mixed(batch):
    texts = [write_position(MIDGAME, format) for format in ("pysol", "position", "solvitaire", "pysol")]
    texts += ["Game: 7", CATS_LINE, write_position(CATS), json.dumps(CARDS), f"draw: 3\n{LINE}"]
    expected = [MIDGAME] * 4 + [numbered_deal(7, "klondike-solver"), CATS, CATS, DEAL, DEAL]
    assert positions(batch("\n".join(texts))) == expected
    assert positions(batch("\n".join(reversed(texts)))) == expected[::-1]


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_a_json_list_of_deals(batch, indent):
    objects = [json.loads(write_position(deal, "solvitaire")) for deal in DEALS]
    for deals in (objects, LINES, [line.split() for line in LINES]):
        assert positions(batch(json.dumps(deals, indent=indent))) == DEALS


def test_a_json_deal_past_the_limit_on_lines_is_one_error(batch):
    text = json.dumps(json.loads(write_position(DEAL, "solvitaire")))
    spread = text.replace('"stock"', "\n" * 6000 + '"stock"')
    assert positions(batch(f"[\n{spread}\n]")) == [DEAL]
    error, deal = positions(batch('[{"stock": [\n' + "1,\n" * 20_001 + f"1]}},\n{text}]"))
    assert ("over 20,000 lines" in error, deal) == (True, DEAL)


def test_a_cell_may_hold_a_position_with_its_rules(batch):
    position = MIDGAME.under(KlondikeRules(1))
    assert batch(f'id,deck\nx,"{write_position(position)}"\ny,{LINE}') == [("x", position), ("y", DEAL)]


@pytest.mark.parametrize("format", EVIDENT)
@pytest.mark.parametrize("gap", ["\n\n", "\n# a comment\n"])
def test_blank_lines_and_comments_within_a_deal(batch, format, gap):
    assert (
        positions(batch("\n".join(write_position(deal, format) for deal in DEALS).replace("\n", gap)))
        == DEALS
    )


def test_between_deals_a_title_is_set_apart_or_marked(batch):
    assert positions(batch(f"Monday\n{LINE}\n\nTuesday\n{LINE}\ntitle: Friday\n{LINE}")) == [DEAL] * 3
    assert "found 'nonsense'" in positions(batch(f"{LINE}\nnonsense"))[1]


def test_a_json_list_on_one_line_has_no_size_limit(tmp_path):
    deal = " ".join(write_position(DEAL, "solvitaire").split()).replace(",", " " * 40 + ",")
    (tmp_path / "list").write_text(f"[{','.join([deal] * 600)}, null]")
    *entries, stray = iter_deals([str(tmp_path / "list")])
    assert len({entry.id for entry in entries}) == 600
    assert {read_entry(entry) for entry in entries} == {DEAL}
    assert stray.lines[0].text == "null"


@pytest.mark.parametrize("gap", [",", ";", "\t", "", "\n"])
def test_any_separator_in_a_batch(batch, gap):
    lines = [line.lower().replace(" ", gap) for line in [*LINES, CATS_LINE, CATS_LINE]]
    assert positions(batch("\n".join(lines))) == [*DEALS, CATS, CATS]


@pytest.mark.parametrize("row", ["{}\t{}", "{}\t{}\t\t", "{},{}", '"{}";"{}"'])
def test_ids(batch, row):
    names = ["AS", "deal #7", "12"]
    rows = [row.format(name, line) for name, line in zip(names, LINES, strict=True)]
    assert batch("\n".join(rows)) == list(zip(names, DEALS, strict=True))
    assert batch("\n".join([row.format("id", "deck"), *rows])) == list(zip(names, DEALS, strict=True))


def test_an_id_before_any_one_line_deal(batch):
    texts = [
        write_position(DEAL, "digits"),
        " ".join(write_position(DEAL, "solvitaire").split()),
        "\t".join(CARDS),
    ]
    assert batch("\n".join(f"x: 1\t{text}" for text in texts)) == [("x: 1", DEAL)] * 3
    assert batch(f"1: first\t{LINE.lower()}\n#2\t{LINE}") == [("1: first", DEAL), ("#2", DEAL)]


def test_deals_without_ids_are_named_by_their_place(batch):
    assert [name for name, _ in batch(f"{LINE}\n\n{LINE}")] == ["1", "3"]
    assert [name for name, _ in batch(MIDGAME_TEXT, f"{LINE}\n{LINE}", "")] == ["a", "b:1", "b:2", "c"]


def test_a_table_may_have_more_columns_and_give_the_rules(batch):
    table = f'sep=;\nMy deals\nDeck;Note;ID;Draw;worry_back\n{LINE};"a;b";x;1;no\n{LINE};;y;;\n{LINE};;z;9;'
    (_, first), second, third = batch(table)
    assert (first.rules, second) == (KlondikeRules(1, None, False), ("y", DEAL))
    assert third[1].startswith("line 6")
    assert "found '9' after 'draw:'" in third[1]
    assert "a row that names them" in batch(f"x\t{LINE}\t1")[0][1]


@pytest.mark.parametrize(
    "cells",
    [
        f'"{LINE}\n",note',
        f'"{LINE[:83]}\r\n{LINE[84:]}",note',
        f'{LINE},"a note,\n\nof ""three"" lines"',
        f'"{write_position(DEAL, "pysol")}",',
    ],
)
def test_a_line_break_in_a_cell_does_not_lose_the_rows_rules(batch, cells):
    found = batch(f"id,deck,note,draw\nx,{cells},1\ny,{LINES[1]},,2\n")
    assert found == [
        ("x", Klondike.from_seed(1, KlondikeRules(1))),
        ("y", Klondike.from_seed(2, KlondikeRules(2))),
    ]


def test_a_bad_row_names_its_line_and_spares_the_next(batch):
    found = batch(f'id,note,deck,draw\nw,"open,{LINE},1\nx,"a\nb",1D,1\ny,,,1\nz,,"{LINE}",3.0\n')
    assert [outcome for _, outcome in found] == [
        "line 2: expected 4 cells, as in the row of column names",
        "line 4, column 4: found '1D', expected a card such as 7H, TS or 10♠",
        "line 5: found an empty cell, expected a deal",
        DEAL,
    ]


def test_rules_stay_with_their_own_position(batch):
    piles = MIDGAME_TEXT.removeprefix("game: klondike\n")
    for text in (f"{piles}\ndraw: 1\n{piles}", f"{piles}game: klondike\ndraw: 1\n{piles}"):
        assert [position.rules.draw for position in positions(batch(text))] == [3, 1]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("nonsense", "line 2, column 1: found 'nonsense'"),
        ("x\t" + LINE.replace("TC", "TX"), "line 2, column 6: found 'TX'"),
        (" ".join(CARDS[:31]), "not 31"),
        (write_position(DEAL, "digits")[:-1], "155 digits"),
        (write_position(DEAL, "pysol").rpartition("\n")[0], "6 lines of columns"),
        (write_position(DEAL, "solvitaire")[:-30], "JSON"),
        (MIDGAME_TEXT.replace("2: KD", "KD").strip(), "found 'KD'"),
        ("Game: -4", "game numbers run"),
        ("A" * (2 * MAX_SIZE), "larger than"),
        ("[" * 100_000, "nested"),
        ("\0\1\2" * 3, "binary"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_bad_deal_is_one_error_and_spoils_no_other(batch, bad, message):
    first, error, last = positions(batch(f"{LINES[0].replace(' ', '   ')}\n{bad}\n{LINES[1]}"))
    assert (first, last) == (DEALS[0], DEALS[1])
    assert message in error


def test_a_bad_first_deal_is_not_a_title(batch):
    assert [name for name, _ in batch(f"x\tnonsense\ny\t{LINE}")] == ["x", "y"]


def test_a_short_deck_does_not_borrow_from_the_next(batch):
    error, deal = positions(batch("\n".join([*CARDS[1:], "", *CARDS])))
    assert ("JS is missing" in error, deal) == (True, DEAL)


def test_a_binary_file_among_others(batch):
    assert batch(b"\x89PNG\r\n" * 100, LINE) == [
        (
            "a",
            "a: the input is binary or formatted, as a spreadsheet, a picture or RTF is, or in an unknown "
            "encoding; save it as UTF-8 plain text or CSV",
        ),
        ("b", DEAL),
    ]


def test_convert(patience):
    assert patience("convert", "--seed", 1, "--to", "deck") == (0, LINE + "\n", "")
    for format in EVIDENT:
        written = patience("convert", LINE, "--to", format).out
        assert patience("convert", "-", "--to", "deck", stdin=written).out == LINE + "\n"
    assert patience("convert", LINE, "--to", "deck", "--json").json["text"] == LINE
    assert "does not record the rules" in patience("convert", LINE, "--draw", 1, "--to", "pysol").err
    status, out, err = patience("convert", LINE, "--after", "draw", "--to", "digits")
    assert (status, out) == (2, "")
    assert "holds only a fresh deal" in err


def test_solve_points_unknown_cards_to_fair_hints(patience):
    status, _, err = patience("solve", LINE.replace("TC", "??").replace("9C", "??"))
    assert status == 2
    assert "hint --fair" in err
