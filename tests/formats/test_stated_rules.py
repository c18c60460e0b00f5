"""Stated rules are obeyed or refused, never skipped."""

import json
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from samples import (
    CATS,
    CATS_LINE,
    DEAL,
    EVIDENT,
    LINE,
    MIDGAME,
    PILES,
    SIGODEN_BOARD,
    deals,
    under,
)

from solver.api.reading import Named, read_game
from solver.errors import InputError
from solver.formats import read_moves, read_position, write_position
from solver.formats.phrases import is_exact, statements
from solver.formats.text import Line
from solver.games import Klondike, KlondikeRules

WORDINGS = [
    ("draw: 1|draw=1|Draw 1|Turn one|DRAW-1|draw1|Draw count: 1|DrawCount = 1|draw,1,,|draw\t1", {"draw": 1}),
    ("--draw 1|Klondike (draw 1)|Game 12, draw one", {"draw": 1}),
    ("Game #17, Draw 1|# draw: 1|Seed 17 #draw 1|game: klondike # draw 1|draw: 1 # for Ann", {"draw": 1}),
    ("Redeals 2|two redeals|3 passes|passes: 3|Vegas", {"redeals": 2}),
    ("No redeals|1 pass|redeals: 0", {"redeals": 0}),
    ("redeals: 100", {"redeals": 100}),
    ("no worry back|--no-worry-back|worry_back=False|Worry-back: no", {"worry_back": False}),
    ("spaces: any|Spaces any|any card on a space", {"spaces": "any"}),
    ("runs=whole-or-top", {"runs": "whole-or-top"}),
    ("whole runs only", {"runs": "whole"}),
    ("draw 1, 2 redeals; no worry back", {"draw": 1, "redeals": 2, "worry_back": False}),
    ("preset: aisleriot", {"draw": 1, "redeals": 2}),
    ("Vegas rules, draw 1", {"draw": 1, "redeals": 0}),
]
RULE_LINES = {line: rules for lines, rules in WORDINGS for line in lines.split("|")}
UNCLEAR = {
    "draw": "My draw 1 deal from May|# My draw 1 deal|Score: 0, draw 1|Turn 5|Turn 1|turns: 37"
    "|Turn cards singly|draw 9|draw: -1|draw: 1.5|Easy (1 card)|Cards: 1|deal 1 card"
    "|Deal one|not draw 1|Draw 1?|Draw 2 or 1|One card at a time|1-card draw|Klondike (turn 1)|☐ draw: 1"
    "|One at a time|Lucky draw|drwa: 1|Seed 17 # flip each card",
    "redeals": "Limited redeals|Redeals left: 0|passes left: 0|No second pass|Deck used once|Deals: 3"
    "|Once through the deck|passes: 0|pass limit: 3|Single pass|3+ passes|redeals usd: 2",
    "worry_back": "No take backs|Cards may not come back from the foundations|worry back not allowed",
    "spaces": "Any card can fill an empty column|Kings only",
    "runs": "Partial stacks are out|Full stacks only",
    "preset": "Score: Vegas|Las Vegas|AisleRiot|[ ] Vegas|PySolFC game 24|preset: atlantis|House rules",
}
DOUBTFUL = {line: topic for topic, lines in UNCLEAR.items() for line in lines.split("|")}
FLAGS = {"draw": 2, "redeals": 5, "worry_back": False, "spaces": "any", "runs": "whole", "preset": "vegas"}
TITLES = [
    "Deal 1",
    "Game 12",
    "Run 1",
    "Game #17",
    "Date: 5 May",
    "9:30 train",
    "Score: 120",
    "Won in 97 moves",
    "Saturn returns",
    "title: Turn 5, my draw 1 moves by columns",
    "# title: draw 1",
]


@pytest.mark.parametrize(("line", "rules"), RULE_LINES.items(), ids=list(RULE_LINES))
def test_a_rule_in_any_words_is_obeyed(batch, line, rules):
    for text in (f"{line}\n{LINE}", f"Tuesday\n{line}\nwith tea\n{LINE}", f"{LINE}\n{line}"):
        assert read_position(text) == under(DEAL, **rules)
    assert deals(batch(f"{line}\n{LINE}\n{PILES}\nx\t{LINE}")) == [
        under(each, **rules) for each in (DEAL, MIDGAME, DEAL)
    ]


@pytest.mark.parametrize(("line", "topic"), DOUBTFUL.items(), ids=list(DOUBTFUL))
def test_a_word_about_the_rules_is_refused_with_two_ways_out(batch, line, topic):
    with pytest.raises(InputError, match=rf"^line 1: .*State it exactly.*`{topic}`.*'title:'"):
        read_position(f"{line}\n{LINE}")
    for text in (f"{line}\n{PILES}", f"{PILES}{line}", f"{LINE}\n\n{line}", f"{SIGODEN_BOARD}{line}"):
        with pytest.raises(InputError, match=f"`{topic}`"):
            read_position(text)
        assert "State it exactly" in deals(batch(text))[0]
    assert [error[:6] for error in deals(batch(f"{line}\n{LINE}\n{LINE}"))] == ["line 1"] * 2
    assert read_position(f"title: {line}\n{LINE}") == DEAL
    flags = {topic: FLAGS[topic]}
    assert read_position(f"{line}\n{LINE}", rules=flags) == read_position(LINE, rules=flags)


@pytest.mark.parametrize(
    "line", ["Moves: AH-f 2S-3", "then AH-f", "# played: draw draw", "KE @ @", "Steps: KE"]
)
@pytest.mark.parametrize("format", EVIDENT)
def test_moves_beside_a_deal_are_never_dropped(batch, format, line):
    text = f"{write_position(DEAL, format)}\n{line}"
    with pytest.raises(InputError, match="go in `after`"):
        read_position(text, rules={"draw": 3})
    assert "go in `after`" in deals(batch(f"{text}\n\n{LINE}"))[0]
    assert deals(batch(f"{text}\n\n{LINE}"))[1:] == [DEAL]


def test_a_deal_with_its_moves_may_be_given_as_both():
    text = f"{write_position(DEAL)}\nMoves: AH-f draw"
    assert read_game(text, after=text).position == DEAL.play("AH-f", "draw")


def test_a_verdict_passes_only_in_its_programs_words_and_below_its_board():
    verdict, digits = "Minimal solution in 99 moves + 21 flips in 2 passes.", write_position(DEAL, "digits")
    assert read_position(f"#Draw count 1 = 9 moves (5 states), 3 = 9 moves\n{digits}\n{verdict}") == DEAL
    for text in (f"{LINE}\n{verdict}", f"{verdict}\n{digits}", f"{digits}\nSolved in 99 moves at draw 1"):
        with pytest.raises(InputError, match="State it exactly"):
            read_position(text)


@pytest.mark.parametrize("line", ["Columns listed top card first", "stock reversed", "Format: my own"])
def test_a_word_about_card_order_is_refused_in_any_format(line):
    with pytest.raises(InputError, match="`format`"):
        read_position(f"{line}\n{PILES}")
    assert read_position(f"{line}\n{PILES}", format="position") == MIDGAME


@pytest.mark.parametrize("title", TITLES)
def test_a_plain_title_is_fine(batch, title):
    assert [read_position(f"{title}\n{LINE}")] == deals(batch(f"{title}\n{LINE}")) == [DEAL]


def test_a_rule_among_other_words_passes_only_if_it_is_also_stated_exactly():
    assert read_position(f"My draw 1 deal\ndraw: 1\n{LINE}") == under(DEAL, draw=1)
    for text in (f"My draw 3 deal\n{LINE}", f"My draw 1 deal\ndraw: 3\n{LINE}"):
        with pytest.raises(InputError, match="has a rule among other words"):
            read_position(text)


@pytest.mark.parametrize(
    ("line", "example"),
    [
        ("My draw 1 deal", "draw: 1"),
        ("Score: 0, draw 1", "draw: 1"),
        ("Only 3 passes here", "redeals: 2"),
        ("Score: Vegas", "preset: vegas"),
        ("Redeals left: 0", "redeals: N"),
        ("No take backs", "worry back: yes|no"),
    ],
)
def test_a_refusal_names_its_file_and_suggests_no_value_that_the_text_lacks(line, example):
    deal, moves = Named("deal.txt", LINE), Named("moves.txt", "AH-f")
    for texts, name in (
        ({"deal": deal._replace(data=f"{line}\n{LINE}"), "after": moves}, "deal"),
        ({"deal": deal, "after": moves._replace(data=f"{line}\nAH-f")}, "moves"),
    ):
        with pytest.raises(InputError, match=f"^{name}.txt: line 1: .*as in '{re.escape(example)}'"):
            read_game(**texts)


def test_a_flag_settles_a_doubt_or_a_contradiction():
    for text in (f"My draw 1 deal\n{LINE}", f"Draw 1\ndraw: 2\n{LINE}"):
        with pytest.raises(InputError, match=r"(with|give) `draw`"):
            read_position(text)
        assert read_position(text, rules={"draw": 1}) == under(DEAL, draw=1)


@pytest.mark.parametrize(
    ("line", "flags", "flag"),
    [
        ("draw: 1", {"draw": 2}, "draw"),
        ("draw: 1", {"preset": "windows"}, "preset"),
        ("preset: kpatience", {"draw": 3}, "draw"),
        ("Vegas", {"redeals": None}, "redeals"),
        ("Vegas", {"preset": "pysolfc"}, "preset"),
    ],
)
def test_a_flag_that_overrides_the_input_is_noted(line, flags, flag):
    assert f"`{flag}` overrides the input's '{line}'." in read_game(f"{line}\n{PILES}", rules=flags).notes
    assert not read_game(f"draw: 1\n{PILES}", rules={"draw": 1}).notes


def test_a_rule_in_a_comment_is_named(batch):
    note = "line 1 is a comment, but its rule is obeyed."
    assert read_game(f"# draw: 1\n{PILES}").notes == (note,)
    assert (deals(batch(f"# draw: 1\n{PILES}")), batch.notes) == ([under(MIDGAME, draw=1)], [note])


def test_a_counter_that_could_change_the_verdict_is_not_assumed_in_silence():
    def assumed(text, **rules):
        return [note for note in read_game(text, rules=rules).notes if "so that was assumed" in note]

    assert "'redeals used: 0'" in assumed(PILES, redeals=2)[0]
    assert "'pass: 1'" in assumed("game: cats\nfoundations: KC KD JH KS\nstock: KH QH")[0]
    assert not assumed(PILES) + assumed(f"{PILES}redeals used: 0", redeals=2) + assumed(LINE, redeals=2)
    assert not assumed(CATS_LINE) + assumed("game: cats\nfoundations: KC KD JH KS\nstock: KH\n1: QH")


def test_usual_rules_give_way_to_all_others():
    usual = {"draw": 1, "redeals": 1}
    assert read_game(LINE, usual=usual).start == read_game(seed=1, usual=usual).start == under(DEAL, **usual)
    assert read_game(f"Vegas\n{LINE}", usual=usual).start == under(DEAL, draw=1, redeals=0)
    assert read_game(f"draw 2\n{LINE}", usual=usual).chosen == {"draw", "redeals"}
    assert read_game(CATS_LINE, usual=usual).start == CATS
    with pytest.raises(InputError, match="State it exactly"):
        read_game(f"Turn 5\n{LINE}", usual=usual)


def test_moves_that_are_legal_only_at_the_other_draw_say_so():
    with pytest.raises(InputError, match="The moves are legal with `draw=1`"):
        read_game(seed=1, after="draw " * 7 + "AC-f")


def test_the_rules_of_a_solves_json_go_with_its_moves(patience):
    solved = patience("solve", "--seed", 17, "--draw", 1, "--json").out
    verified = patience("verify", "--seed", 17, "--moves", "-", "--json", stdin=solved)
    assert (verified.status, verified.json["rules"]["draw"]) == (0, 1)
    assert read_game(seed=17, after=solved).position.is_won
    with pytest.raises(InputError, match="'draw: 1' contradicts 'draw: 3'"):
        read_game(write_position(Klondike.from_seed(17)), moves=solved)
    with pytest.raises(InputError, match=r"other rules \(Klondike, draw 1"):
        read_moves(solved, Klondike.from_seed(17))
    assert read_game(seed=1, moves=json.dumps({"game": "cats", "rules": {}, "moves": []})).start == CATS
    assert read_game(seed=1, after="draw: 1\ndraw").position.waste == ("8H",)


def dressed(rng):
    """A file of one to three deals with titles, comments, rule lines or columns; and what it means."""
    lines = [
        *rng.sample(TITLES, rng.randrange(2)),
        *rng.sample(["# from Ann", "#", "", "# 1, 2, 3"], rng.randrange(3)),
    ]
    for_all = [pair for pair in RULE_LINES.items() if not pair[0].startswith("game:")]
    line, rules = rng.choice([*for_all, *[("", {})] * 10])
    doubtful = rng.random() < 0.1
    lines.append(rng.choice(list(DOUBTFUL)) if doubtful else line)
    rng.shuffle(lines)
    seeds = [rng.randrange(10**6) for _ in range(rng.choice([1, 1, 2, 3]))]
    meant = [Klondike.from_seed(seed, KlondikeRules(**rules)) for seed in seeds]
    if rng.random() < 0.5:
        texts = [write_position(Klondike.from_seed(seed), rng.choice(EVIDENT)) for seed in seeds]
        lines += [text[text.find("foundations:") :] if text.startswith("game:") else text for text in texts]
        return "\n".join(lines), None if doubtful else meant
    heading = rng.choice(
        ["draw", "draw count"] if not doubtful and not {"draw", "redeals"} & rules.keys() else ["tea"]
    )
    columns = [rng.choice(["deck", "Cards", "Deal"]), rng.choice(["#", "id", "Name"]), heading, "remark"]
    order, separator = rng.sample(range(4), 4), rng.choice(",;\t")
    lines.append(separator.join(columns[index] for index in order))
    for number, deal in enumerate(meant):
        draw = rng.randint(1, 7)
        cells = [write_position(deal, rng.choice(["deck", "digits"])), f"#{number}", str(draw), '"a, b; c"']
        lines.append(separator.join(cells[index] for index in order))
        meant[number] = deal if heading == "tea" else replace(deal, rules=replace(deal.rules, draw=draw))
    return "\n".join(lines), None if doubtful else meant


def test_a_dressed_file_gives_the_right_deals_or_an_error(batch):
    rng, right, right_alone = Random(11), 0, 0
    for _ in range(400):
        text, meant = dressed(rng)
        found = deals(batch(text))
        try:
            alone = [read_position(text)]
        except InputError:
            alone = None
        assert alone in (None, meant), text
        read = [position for position in found if not isinstance(position, str)]
        if read:
            assert all(isinstance(a, str) or a == b for a, b in zip(found, meant, strict=True)), text
        right += found == meant
        right_alone += alone is not None
    assert (right > 300, right_alone > 150) == (True, True)


def test_a_title_is_named_in_a_note():
    assert "line 1, 'Tuesday', was taken as a title." in read_game(f"Tuesday\n{LINE}").notes
    assert read_game(seed=1, after="Ace home\ndraw").notes == ("line 1, 'Ace home', was taken as a title.",)


@pytest.mark.parametrize("name", ["№1", "Ж", "2♠"])
def test_a_few_symbols_of_utf_8_are_not_taken_for_another_encoding(batch, name):
    assert batch(f"{name}é\t{LINE}") == [(f"{name}é", DEAL)]
    assert read_moves("2♠-3\n".encode(), DEAL) == ["2S-3"]


def manual_cells(heading):
    """The second cell of each row of the table under a heading."""
    manual = (Path(__file__).parents[2] / "docs/reference/formats.md").read_text(encoding="utf-8")
    rows = manual.partition(f"### {heading}\n")[2].partition("\n#")[0].splitlines()
    return [row.split("|")[2] for row in rows if row.startswith("| ")][1:]


def test_the_manuals_lists_are_true():
    exact = re.findall(
        "`(.*?)`", " ".join(cell.partition("; but not")[0] for cell in manual_cells("Exact statements"))
    )
    assert len(exact) > 20
    assert [text for text in exact if not is_exact(Line(1, text))] == []
    lists = [cell.partition(", or moves")[0] for cell in manual_cells("Words that raise a doubt")]
    words = re.split(", |; .*: ", ", ".join(map(str.strip, lists)))
    assert len(words) > 40
    assert [word for word in words if not statements(Line(1, f"About {word} here"))] == []
