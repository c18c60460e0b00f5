"""solve, verify, show and deal, and what all commands share."""

import re
import shlex
import sys

import pytest
import typer

import solver.engine.base
from solver import Cats, CatsRules, Klondike, KlondikeRules
from solver.cli.app import COMMANDS, run
from solver.engine.codec import decode_moves
from solver.formats import read_position, write_position

DECK = write_position(Klondike.from_seed(1), "deck")
NEEDS_WORRY_BACK = 910
HOUSE = {"spaces": "king", "runs": "any"}


@pytest.mark.parametrize(
    ("flags", "position", "rules"),
    [
        ("", Klondike.from_seed(2), {"draw": 3, "redeals": "unlimited", "worry_back": True, **HOUSE}),
        (
            "--draw 1 --redeals 2 --no-worry-back",
            Klondike.from_seed(2, KlondikeRules(1, 2, False)),
            {"draw": 1, "redeals": 2, "worry_back": False, **HOUSE},
        ),
        (
            "--game cats --gather top-first",
            Cats.from_seed(2, CatsRules("top-first")),
            {"gather": "top-first"},
        ),
    ],
)
def test_solve_reports_a_win_that_verify_accepts(patience, flags, position, rules):
    solved = patience("solve", "--seed", 2, *flags.split(), "--json")
    report = solved.json
    assert (solved.status, solved.err) == (0, "")
    assert (report["game"], report["rules"], report["play"]) == (position.game, rules, "thoughtful")
    end, steps = position.replay(report["moves"])
    assert end.is_won
    assert report["steps"] == [
        {"source": source, "destination": destination, "cards": list(cards)}
        for source, destination, cards in steps
    ]
    checked = patience("verify", "--seed", 2, *flags.split(), "--moves", "-", "--json", stdin=solved.out)
    assert (checked.status, checked.json["won"]) == (0, True)


def test_solve_shows_the_board_the_verdict_and_every_move(patience):
    status, out, _ = patience("solve", "--seed", 1)
    length = len(patience("solve", "--seed", 1, "--json").json["moves"])
    assert status == 0
    assert out.isascii()
    assert "\x1b" not in out
    assert out.startswith("Seed 1: Klondike, draw 3, unlimited redeals, worry-back allowed; thoughtful")
    assert f"Winnable in {length} moves." in out
    spans = re.findall(r"(?m)^ *(\d+)(?:-(\d+))?\. ", out)
    numbers = [number for first, last in spans for number in range(int(first), int(last or first) + 1)]
    assert numbers == list(range(1, length + 1))


def test_a_lost_deal_exits_1(patience):
    lost = patience("solve", "--seed", 3, "--json")
    assert (lost.status, lost.json["verdict"], lost.json["moves"]) == (1, "unwinnable", [])


def test_a_line_with_worry_back_says_so(patience):
    assert "--no-worry-back" in patience("solve", "--seed", NEEDS_WORRY_BACK).out
    assert patience("solve", "--seed", NEEDS_WORRY_BACK, "--no-worry-back").status == 1
    assert "--no-worry-back" not in patience("solve", "--seed", 2).out


def test_every_way_of_naming_a_deal_gives_the_same_line(patience, tmp_path):
    (tmp_path / "deal").write_text(DECK)
    (tmp_path / "moves").write_text("AH-f\ndraw\n")
    runs = [
        patience("solve", "--seed", 1, "--after", "AH-f draw", "--json"),
        patience("solve", DECK, "--after", tmp_path / "moves", "--json"),
        patience("solve", tmp_path / "deal", "--after", "-", "--json", stdin="AH-f draw"),
        patience("solve", "-", "--json", stdin=write_position(Klondike.from_seed(1).play("AH-f", "draw"))),
    ]
    assert len({(tuple(run.json["moves"]), run.json["nodes"]) for run in runs}) == 1
    assert Klondike.from_seed(1).play("AH-f", "draw", *runs[0].json["moves"]).is_won


def test_flags_override_a_files_rules(patience):
    text = write_position(Klondike.from_seed(1, KlondikeRules(1, 2, False)))
    assert patience("show", text, "--json").json["rules"] == {
        "draw": 1,
        "redeals": 2,
        "worry_back": False,
        **HOUSE,
    }
    shown = patience("show", text, "--redeals", "unlimited", "--worry-back", "--json")
    assert shown.json["rules"] == {"draw": 1, "redeals": "unlimited", "worry_back": True, **HOUSE}


def test_verify_tells_an_illegal_line_from_an_unfinished_one(patience):
    illegal = patience("verify", "--seed", 1, "--moves", "AH-f draw 2S-f", "--json")
    assert (illegal.status, illegal.json["won"], illegal.json["illegal_at"]) == (1, False, 3)
    assert "needs AS" in illegal.json["reason"]
    unfinished = patience("verify", "--seed", 1, "--moves", "AH-f", "--json")
    assert (unfinished.status, unfinished.json["won"], unfinished.json["home"]) == (1, False, 1)
    assert "illegal_at" not in unfinished.json
    moves = patience("solve", "--seed", 2, "--json").json["moves"]
    assert patience("verify", "--seed", 2, "--moves", " ".join([*moves, "draw"])).status == 1


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ("solve", "name a deal"),
        (f"solve '{DECK}' --seed 1", "not both"),
        (f"solve '{DECK.replace('7D', '7H')}'", "7H appears twice .*7D is missing"),
        (f"solve '{DECK.replace('7D', '1X')}'", "1X"),
        ("solve missing.txt", "no such file: missing.txt"),
        ("solve --seed -1", "from 0 up"),
        ("solve --seed one", "--seed"),
        ("solve --seed 1 --draw 8", "--draw must be 1 to 7"),
        ("solve --seed 1 --redeals -1", "--redeals must be 0 or more, or unlimited"),
        ("solve --seed 1 --runs part", "--runs must be any, whole or whole-or-top"),
        ("solve --seed 1 --preset casino", "--preset must be .*vegas"),
        ("solve --seed 1 --game spider", "--game must be klondike or cats"),
        (f"solve --seed 1 --nodes {10**30}", "--nodes must be a whole number from 1"),
        ("solve --seed 1 --gather top-first", "--gather is a rule of Cats"),
        ("solve --seed 1 --game cats --draw 3", "--draw is a rule of Klondike"),
        ("solve --seed 1 --time 0", "--time must be more than 0"),
        ("solve --seed 1 --time nan", "--time must be more than 0"),
        ("solve --seed 1 --memory -5", "--memory must be more than 0"),
        ("solve --seed 1 --shortest --best-score", "not both"),
        ("solve --seed 1 --after 'draw KS-f'", r"--after: move 2 \(KS-f\) is illegal"),
        (f"solve '{DECK}' --numbering pysolfc", "needs --seed"),
        ("solve - --after -", "only one argument"),
        ("verify - --moves -", "only one argument"),
        ("batch", "name the deals"),
        ("batch --seeds 9-1", "runs backwards"),
        ("batch --seeds 1..9", "such as 1-1000"),
        ("batch - --draw 9", "draw must be"),
        ("batch --seeds 0-9 --numbering pysolfc", "run from 1"),
        ("deal --to xml", "format must be one of"),
        ("deal --game cats --to digits --winnable", "only Klondike"),
        ("bench draw9", "no suite"),
        ("bench --without luck", "no technique"),
        ("slove", "No such command"),
    ],
)
def test_bad_input_is_named_and_exits_2(patience, arguments, fault):
    status, out, err = patience(*shlex.split(arguments))
    assert (status, out) == (2, "")
    assert re.search(fault, err)


@pytest.mark.parametrize(
    ("command", "module"), [(("solve", "--seed", 2), "base"), (("batch", "--seeds", 2), "bulk")]
)
def test_a_line_that_fails_its_replay_is_never_shown(patience, monkeypatch, command, module):
    monkeypatch.setattr(f"solver.engine.{module}.decode_moves", lambda codes: decode_moves(codes)[:-1])
    status, out, err = patience(*command, "--json")
    assert (status, out) == (70, "")
    assert "51 cards home" in err


def test_an_unforeseen_failure_exits_70_without_a_traceback(patience, monkeypatch):
    monkeypatch.delenv("PATIENCE_TRACEBACK", raising=False)
    monkeypatch.setattr(solver.engine.base, "decode_moves", lambda _: 1 / 0)
    status, _, err = patience("solve", "--seed", 2)
    assert status == 70
    assert "ZeroDivisionError" in err
    assert "Traceback" not in err


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_help_has_an_example(patience, command):
    status, out, _ = patience(*command.split(), "--help")
    assert status == 0
    assert re.search(rf"Examples?:\n +patience .*{command}", out)


def test_shortest_and_best_score_report_what_they_proved(patience):
    win = patience("solve", "--seed", 2, "--json").json["moves"]
    ending = ("solve", "--seed", 2, "--after", " ".join(win[:-30]), "--shortest")
    report = patience(*ending, "--json").json
    assert report["optimal"]
    assert report["lower_bound"] == len(report["moves"]) <= 30
    assert "no win is shorter." in patience(*ending).out
    scored = patience("solve", "--seed", 3, "--best-score", "--json")
    home = scored.json["home"]
    assert (scored.status, scored.json["optimal"], scored.json["vegas_score"]) == (1, True, 5 * home - 52)
    assert Klondike.from_seed(3).play(*scored.json["moves"]).home == home
    assert f"Vegas score {5 * home - 52}" in patience("solve", "--seed", 3, "--best-score").out


def test_the_best_score_of_a_winnable_deal_is_its_shortened_win(patience):
    scored = patience("solve", "--seed", 2, "--best-score", "--json").json
    assert (scored["home"], scored["optimal"], scored["vegas_score"]) == (52, True, 208)
    assert scored["moves"] == patience("solve", "--seed", 2, "--json").json["moves"]


def test_solve_writes_a_page(patience, tmp_path):
    assert patience("solve", "--seed", 2, "--html", tmp_path / "line.html", "--json").json["moves"]
    assert "Seed 2" in (tmp_path / "line.html").read_text(encoding="utf-8")


def test_the_page_never_replaces_the_deal(patience, tmp_path):
    path = tmp_path / "deal"
    path.write_text(DECK)
    assert patience("solve", path, "--html", path).status == 2
    assert path.read_text() == DECK


def test_deal_prints_the_deck_line_alone(patience):
    assert patience("deal", "--seed", 1) == (0, DECK + "\n", "")


def test_a_random_deal_names_its_seed(patience):
    _, out, err = patience("deal", "--game", "cats", "--to", "position")
    assert read_position(out) == Cats.from_seed(int(re.search(r"\d+", err)[0]))


@pytest.mark.parametrize("to", ["deck", "position", "solvitaire", "lonelybot", "digits", "pysol"])
def test_winnable_deals_skip_the_lost_and_feed_batch(patience, to):
    flags = ("deal", "--seed", 2, "--count", 2, "--winnable", "--to", to)
    assert [row["seed"] for row in patience(*flags, "--json").json["deals"]] == [2, 4]
    answers = patience("batch", "-", stdin=patience(*flags).out).json_lines
    for seed, answer in zip([2, 4], answers, strict=True):
        assert Klondike.from_seed(seed).play(*answer["moves"]).is_won


def test_a_deal_of_a_grade_has_that_grade(patience):
    seed, deck = patience("deal", "--seed", 1, "--difficulty", "medium", "--ids").out.split("\t")
    assert read_position(deck) == Klondike.from_seed(int(seed))
    assert patience("analyze", deck, "--json").json["difficulty"] == "medium"


@pytest.mark.parametrize(
    "arguments",
    [
        ("show", "NAME"),
        ("solve", "NAME", "--no-shorten"),
        ("solve", "--seed", 2, "--html", "NAME/page"),
        ("solve", "a", "NAME"),
        ("solve", "NAME.missing"),
        ("hint", "NAME"),
        ("analyze", "NAME"),
        ("review", "NAME", "--moves", "draw"),
        ("batch", "NAME.missing"),
        ("survey", "--out", "NAME"),
        ("play", "--resume", "NAME"),
    ],
)
def test_control_characters_in_a_name_never_reach_the_terminal(patience, tmp_path, arguments):
    path = tmp_path / "a\x1b]0;b\x07\x9b\r"
    path.write_text(write_position(Klondike.from_seed(3)))
    _, out, err = patience(*(str(part).replace("NAME", str(path)) for part in arguments))
    assert out + err
    assert not set(out + err) & set("\x1b\x07\x9b\r")


def test_a_memory_error_leaves_the_deal_undecided(patience, monkeypatch):
    monkeypatch.setattr(solver.engine.base, "decode_moves", lambda _: bytearray(1 << 62))
    status, out, err = patience("solve", "--seed", 2)
    assert status == 3
    assert "the system refused more memory" in out + err


@pytest.mark.parametrize(
    "line",
    [
        "solve --seed 97 --after AH-f --after draw",
        "survey --seeds 1-10 --seeds=21-25",
        "show --seed 1 --worry-back --no-worry-back",
        "batch --seeds 1-2 -j 1 --jobs 2",
    ],
)
def test_a_repeated_flag_is_refused(patience, line):
    status, out, err = patience(*line.split())
    assert (status, out) == (2, "")
    assert "may be given only once" in err


@pytest.mark.parametrize(
    "flags", ["", "--ids", "--to digits", "--to pysol", "--to lonelybot", "--to position"]
)
def test_what_deal_writes_carries_its_rules(patience, flags):
    dealt = patience("deal", "--seed", 17, "--count", 2, "--draw", 1, *flags.split()).out
    found = patience("batch", "-", "--no-moves", stdin=dealt + DECK).json_lines
    assert [line["rules"]["draw"] for line in found] == [1, 1, 3]
    assert found[0]["verdict"] == "winnable"
    one = patience("deal", "--seed", 17, "--preset", "vegas", *flags.split()).out
    assert read_position(one).rules.redeals == 2


def test_bare_deals_are_one_flag_away(patience):
    assert patience("deal", "--seed", 1, "--draw", 1, "--bare").out == DECK + "\n"


def test_a_game_number_as_its_program_shows_it(patience):
    shown = [patience("show", "--numbering", "pysolfc", "--seed", seed).out for seed in ("24", "#24", "# 24")]
    assert len(set(shown)) == 1
    assert shown[0].startswith("Klondike")


@pytest.mark.parametrize("moves", ["AC-f draw draw AD-f", "draw draw AD-f"])
def test_moves_that_lack_a_programs_own_draws_get_the_cause_and_the_cure(patience, moves):
    flags = ("--seed", 24, "--numbering", "pysolfc", "--preset", "pysolfc")
    status, _, err = patience("show", *flags, "--after", moves)
    assert status == 2
    assert "make the first draw as they deal" in err
    assert patience("show", *flags, "--after", err.partition("starting: ")[2]).status == 0
    assert "make the first draw as they deal" in patience("verify", *flags, "--moves", moves).err


def test_patterns_are_left_for_typer_to_expand_on_windows(monkeypatch):
    given = []
    monkeypatch.setattr(sys, "argv", ["patience", "batch", "*.json"])
    monkeypatch.setattr(typer.Typer, "__call__", lambda _, args, **__: given.append(args))
    run(None)
    assert given == [None]


@pytest.mark.parametrize("command", ["solve", "hint", "analyze"])
def test_a_loss_under_a_draw_that_nobody_chose_names_draw_1(patience, command):
    said = "At draw 1 it can be won: add --draw 1."
    assert said in patience(command, "--seed", 17).out
    assert said in patience(command, "--seed", 17, "--json").err
    assert said not in patience(command, "--seed", 17, "--draw", 3).out
    assert said not in patience(command, "--seed", 29).out


def test_scout_and_review_say_that_a_lost_deal_is_won_at_draw_one(patience):
    for command in (("scout",), ("review", "--moves", "draw")):
        assert "At draw 1 it can be won" in patience(*command, "--seed", 17).out
        assert "At draw 1" not in patience(*command, "--seed", 17, "--draw", 3).out
