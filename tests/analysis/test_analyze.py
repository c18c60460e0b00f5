"""The `analyze` command, the side questions and the finder."""

import re
from dataclasses import replace
from random import Random
from xml.etree import ElementTree

import networkx as nx
import pytest
from support import CATS_RULES, HOUSE_RULES, KLONDIKE_RULES, cats_endgame, klondike_endgame, wander

from benchmarks.analyze_shares import reshuffled
from solver.analysis.analyze import analyze, waiting_graph
from solver.analysis.base import Redeals
from solver.analysis.grade import difficulty
from solver.engine.decide import decide
from solver.engine.limits import Limits
from solver.engine.result import Result, Stop, Verdict
from solver.formats import write_position
from solver.games import Klondike, KlondikeRules
from solver.games.unseen import filled, missing, renamed
from solver.output.graph_picture import svg

WORRY_BACK_SEED, NO_CORE, LOSING_MOVE = 910, 105, 89
BRIEF = "--effort", 0.02
LOST_CATS = """game: cats
foundations: KC KD KH 9S
waste: TS QS JS KS
pass: 2"""


def verdict(position, **rules):
    return decide(replace(position, rules=replace(position.rules, **rules)), Limits()).verdict


def test_a_lost_deal_gets_its_reason_score_and_easier_rules(patience):
    outcome = patience("analyze", "--seed", 56, "--json", *BRIEF)
    report = outcome.json
    assert (outcome.status, report["verdict"], report["difficulty"]) == (0, "unwinnable", None)
    assert report["reason"]["cards"] == ["QD", "QH", "7S", "JS"]
    assert report["reason"]["core"]
    score = report["best_score"]
    assert Klondike.from_seed(56).play(*score["moves"]).home == score["home"] < 52
    assert (report["reason"]["blocking"], report["reason"]["cause"][:17]) == (["JS"], "JS can never move")
    eased = [
        (each["rules"]["draw"], each["rules"]["spaces"], each["verdict"]) for each in report["easier_rules"]
    ]
    assert eased == [(2, "king", "unwinnable"), (1, "king", "unwinnable"), (3, "any", "winnable")]
    assert "QD, QH and 7S lie under it" in patience("analyze", "--seed", 56, *BRIEF).out


def test_without_a_core_the_reason_says_how_far_play_gets(patience):
    report = patience("analyze", "--seed", NO_CORE, "--json").json
    assert (len(report["reason"]["cards"]), report["reason"]["core"]) == (52, False)
    assert report["never_turned"]
    assert all(card in report["reason"]["text"] for card in report["never_turned"] + report["never_reached"])
    assert f"best score is {report['best_score']['home']} of 52" in report["reason"]["text"]


def test_a_win_that_needs_worry_back_says_so_and_its_loss_names_the_flag(patience):
    assert "Worry-back: needed" in patience("analyze", "--seed", WORRY_BACK_SEED).out
    lost = patience("analyze", "--seed", WORRY_BACK_SEED, "--no-worry-back", "--effort", 0.2)
    assert "- --worry-back: winnable." in lost.out


def test_a_winnable_deal_gets_a_grade_and_the_redeals_that_it_needs(patience):
    report = patience("analyze", "--seed", 1, "--json").json
    assert (report["verdict"], report["reason"]) == ("winnable", None)
    assert report["difficulty"] == difficulty(Klondike.from_seed(1)).grade
    assert report["needs_worry_back"] == "no"
    assert report["redeals_needed"] == {"at_least": 2, "at_most": 2}
    assert "- --redeals 2: winnable." in patience("analyze", "--seed", 1, "--redeals", 1).out


def test_what_is_not_decided_is_not_claimed(patience):
    arguments = "analyze", "--seed", WORRY_BACK_SEED, "--effort", 1e-6
    report = patience(*arguments, "--json").json
    assert report["needs_worry_back"] == "undecided"
    assert report["redeals_needed"]["at_least"] < report["redeals_needed"]["at_most"]
    assert "undecided; raise --effort" in patience(*arguments).out
    report = patience("analyze", "--seed", 1, "--memory", 1e-6, "--json").json
    assert (report["verdict"], report["reason"], report["difficulty"]) == ("undecided", None, None)


@pytest.mark.parametrize("rules", KLONDIKE_RULES[::3] + HOUSE_RULES + CATS_RULES * 2, ids=str)
def test_each_answer_about_an_endgame_agrees_with_a_search_of_its_own(rules, request):
    rng = Random(request.node.name)
    for _ in range(2):
        is_klondike = isinstance(rules, KlondikeRules)
        position = klondike_endgame(rng, rules, 16) if is_klondike else cats_endgame(rng, rules, 22, 3)
        analysis = analyze(position, Limits(), 0.1)
        ElementTree.fromstring(svg(position, waiting_graph(position, analysis.reason)))
        assert (analysis.reason is None) == (verdict(position) is Verdict.WINNABLE)
        for move, fate in analysis.options:
            assert verdict(position.play(move)) is fate
        for other, fate in analysis.easier_rules:
            assert verdict(replace(position, rules=other)) is fate
        if analysis.reason and (other := reshuffled(position, analysis.reason.cards, rng)):
            assert verdict(other) is Verdict.UNWINNABLE
        if analysis.needs:
            fresh = replace(position, redeals_used=0)
            fewest = next(n for n in range(8) if verdict(fresh, redeals=n) is Verdict.WINNABLE)
            assert analysis.needs.redeals == Redeals(fewest, fewest)
            assert analysis.needs_worry_back == (
                "no" if verdict(position, worry_back=False) == "winnable" else "yes"
            )


def test_a_first_move_that_loses_is_named(patience):
    report = patience("analyze", "--seed", LOSING_MOVE, "--json").json
    assert report["losing_moves"]
    for move in report["losing_moves"]:
        assert verdict(Klondike.from_seed(LOSING_MOVE).play(move)) is Verdict.UNWINNABLE
        assert f"- {move}: Move " in patience("analyze", "--seed", LOSING_MOVE).out


@pytest.mark.parametrize("game", ["klondike", "cats"])
def test_a_finished_game_is_analysed(patience, game, tmp_path):
    outcome = patience("analyze", f"game: {game}\nfoundations: KC KD KH KS", "--graph", tmp_path / "won.svg")
    assert outcome.status == 0
    assert "Already won" in outcome.out


def test_a_lost_cats_position_gets_a_reason(patience):
    report = patience("analyze", LOST_CATS, "--json").json
    assert report["verdict"] == "unwinnable"
    assert "TS" in report["reason"]["cards"] or "JS" in report["reason"]["cards"]
    assert report["best_score"]["home"] == 48


def test_with_unseen_cards_only_a_loss_for_every_filling_is_claimed(patience, tmp_path):
    deal = Klondike.from_seed(56)
    lost = write_position(renamed(deal, lambda card: "??" if card in deal.stock else card))
    outcome = patience("analyze", lost, "--json")
    assert (outcome.status, outcome.json["verdict"], outcome.json["best_score"]) == (0, "unwinnable", None)
    assert outcome.json["reason"]["blocking"] == ["JS"]
    assert "however the unseen cards lie" in patience("analyze", lost).out
    assert patience("analyze", lost, "--graph", tmp_path / "waits.svg").status == 2
    outcome = patience("analyze", write_position(deal.as_seen()), "--json")
    assert (outcome.status, outcome.json["verdict"], outcome.json["reason"]) == (3, "undecided", None)


def test_every_loss_with_unseen_cards_has_a_reason_that_holds_and_places_none_of_them():
    rng, kinds = Random(4), set()
    harsh = [replace(rules, redeals=0) for rules in KLONDIKE_RULES[::6] + HOUSE_RULES[::4]]
    positions = [wander(Klondike.from_seed(seed, rules), rng, 40) for seed, rules in enumerate(harsh)]
    for position in positions + [cats_endgame(rng, rules, 22, 5) for rules in CATS_RULES * 8]:
        shown = position.as_seen()
        if shown.unknown > 1 and (reason := analyze(shown, Limits(), 0.01).reason):
            unseen = missing(shown)
            assert verdict(filled(shown, rng.sample(unseen, len(unseen)))) is Verdict.UNWINNABLE
            assert not re.search(rf"\?\?|({'|'.join(unseen)}) (\(|lie|is st)", reason.text)
            assert not reason.core or set(reason.cards).isdisjoint(unseen)
            kinds.add((shown.game, reason.core, bool(reason.blocking)))
    assert kinds >= {("klondike", False, True), ("cats", True, True)}


def test_the_graph_is_written_as_its_extension_says(patience, tmp_path):
    for name in "waits.graphml", "waits.DOT", "waits.svg":
        assert patience("analyze", "--seed", 56, "--graph", tmp_path / name, *BRIEF).status == 0
    graph = nx.read_graphml(tmp_path / "waits.graphml")
    assert len(graph) == 52
    values = {data.text for data in ElementTree.parse(tmp_path / "waits.graphml").iterfind(".//{*}data")}
    assert {"true", "false"} == {value for value in values if value.lower() in ("true", "false")}
    assert graph.nodes["JS"]["place"] == "column 7"
    core = nx.DiGraph((card, on) for card, on, is_core in graph.edges(data="core") if is_core)
    assert set(core) == {card for card, is_core in graph.nodes(data="core") if is_core}
    assert set(core.successors("JS")) == {"QD", "QH", "7S"}
    assert nx.is_strongly_connected(core)
    assert set(re.findall(r'"(..)" -> "(..)"', (tmp_path / "waits.DOT").read_text())) == set(graph.edges)
    picture = ElementTree.parse(tmp_path / "waits.svg").getroot()
    assert {"J♠", "Q♦", "10♥"} <= set(picture.itertext())


def test_the_picture_of_a_winnable_deal_has_only_what_blocks_now():
    position = Klondike.from_seed(89)
    arrows = ElementTree.fromstring(svg(position, waiting_graph(position))).findall("{*}path")
    assert len(arrows) == 3 + 2  # From 8H, 3C and KD, and those of the key.


@pytest.mark.parametrize("name", ["waits.graphml", "waits.dot", "waits.svg"])
def test_a_graph_replaces_only_a_graph(patience, tmp_path, name):
    path = tmp_path / name
    assert [patience("analyze", "--seed", 2, "--graph", path).status for _ in range(2)] == [0, 0]
    path.write_text(LOST_CATS)
    assert patience("analyze", "--seed", 2, "--graph", path).status == 2
    assert patience("analyze", path, "--graph", path).status == 2
    assert path.read_text() == LOST_CATS


def test_a_node_limit_bounds_the_whole_analysis():
    counts = []
    analysis = analyze(
        Klondike.from_seed(3), Limits(nodes=20_000, progress=lambda nodes, _: counts.append(nodes))
    )
    assert (analysis.verdict, analysis.stopped) == (Verdict.UNWINNABLE, Stop.NODES)
    assert max(counts) <= 20_000
    assert {verdict for _, verdict in analysis.easier_rules} == {Verdict.UNDECIDED}


def test_a_png_is_drawn(patience, tmp_path):
    pytest.importorskip("resvg_py")
    patience("analyze", "--game", "cats", "--seed", 1, "--graph", tmp_path / "waits.png")
    assert (tmp_path / "waits.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--graph", "waits.txt"], ".graphml"),
        (["--graph", "absent/waits.dot"], "cannot write"),
        (["--effort", "0"], "effort"),
        (["--effort", "nan"], "effort"),
    ],
)
def test_bad_options_are_refused(patience, arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = patience("analyze", "--seed", 2, *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert words in outcome.err
    assert not list(tmp_path.iterdir())


def test_ctrl_c_during_the_best_score_stops_the_analysis(patience, monkeypatch):
    def interrupted(position, limits):
        return Result(position=position, verdict=Verdict.UNWINNABLE, stopped=Stop.INTERRUPT)

    monkeypatch.setattr("solver.analysis.analyze.best_score", interrupted)
    assert patience("analyze", "--seed", 56).status == 130
