"""Measures the analyser on a range of seeds: the figures of docs/results.md.

python benchmarks/analyze_shares.py cores 10001-15000             # core sizes, tested by reshuffling
python benchmarks/analyze_shares.py grades 10001-11000 --draw 1   # how common each grade is
python benchmarks/analyze_shares.py whole 10001-10200             # time, and questions left open
"""

import argparse
import time
from collections import Counter
from collections.abc import Collection, Iterable
from random import Random

from solver.analysis.analyze import analyze
from solver.analysis.grade import Grade, difficulty
from solver.analysis.graph import places
from solver.analysis.klondike.core import LARGEST_CORE, find_core
from solver.analysis.klondike.reason import explain
from solver.analysis.reason import SMALL_CORE
from solver.engine.decide import decide
from solver.engine.limits import Limits, Run
from solver.engine.result import Verdict
from solver.errors import InputError
from solver.formats import numbered_deal
from solver.games import Klondike, Position, make_rules
from solver.games.cards import Card
from solver.games.rules import rules_text
from solver.games.unseen import renamed
from solver.studies.seeds import seed_range

RESHUFFLES = 3
RESHUFFLE_NODES = 20_000


def with_verdict(deals: Iterable[Position], wanted: Verdict, nodes: int = 2_000_000) -> list[Position]:
    verdicts = {deal: decide(deal, Limits(nodes=nodes)).verdict for deal in deals}
    print(", ".join(f"{count} {verdict}" for verdict, count in Counter(verdicts.values()).most_common()))
    return [deal for deal, verdict in verdicts.items() if verdict is wanted]


def share(label: str, count: int, total: int) -> None:
    print(f"{label:<44}{count:>6} of {total}  {count / max(total, 1):6.1%}")


def reshuffled(position: Position, kept: Collection[Card], rng: Random) -> Position | None:
    """The cards outside `kept` dealt anew into each other's places, or None if that broke a run."""
    others = [card for place in places(position) for card in place.cards if card not in kept]
    swap = dict(zip(others, rng.sample(others, len(others)), strict=True))
    other = renamed(position, lambda card: swap.get(card, card))
    try:
        other.check()
    except InputError:
        return None
    return other


def cores(deals: Iterable[Position]) -> None:
    lost = [deal for deal in with_verdict(deals, Verdict.UNWINNABLE) if isinstance(deal, Klondike)]
    found = ((deal, find_core(deal, Run(Limits()))) for deal in lost)
    reasons = {deal: explain(deal, core) for deal, core in found if core}
    for size in (4, 8, 12, SMALL_CORE, 20, LARGEST_CORE):
        count = sum(len(reason.cards) <= size for reason in reasons.values())
        share(f"core of at most {size} cards", count, len(lost))
    small = [reason.text for reason in reasons.values() if reason.is_small]
    share("small cores told as one deadlock", sum("\nWhy:" in text for text in small), len(small))
    share(
        "small cores with a step left to the search", sum("no layout" in text for text in small), len(small)
    )
    rng = Random(0)
    others = (reshuffled(deal, why.cards, rng) for deal, why in reasons.items() for _ in range(RESHUFFLES))
    print("Reshuffled: ", end="")
    if won := with_verdict(filter(None, others), Verdict.WINNABLE, RESHUFFLE_NODES):
        raise SystemExit(f"A reason is wrong: this deal shares its core, and is won: {won[0]}")


def grades(deals: Iterable[Position]) -> None:
    counts = Counter(difficulty(deal).grade for deal in with_verdict(deals, Verdict.WINNABLE))
    for grade in Grade:
        share(grade, counts[grade], counts.total())


def whole(deals: Iterable[Position]) -> None:
    seconds: dict[Verdict, list[float]] = {}
    asked: Counter[str] = Counter()
    counts: Counter[str] = Counter()
    for deal in deals:
        started = time.process_time()
        analysis = analyze(deal, Limits())
        seconds.setdefault(analysis.verdict, []).append(time.process_time() - started)
        fates = [verdict for _, verdict in (*analysis.options, *analysis.easier_rules)]
        needs, score = analysis.needs, analysis.best_score
        reach = analysis.reason and analysis.reason.reach
        facts = {
            "a first move loses": Verdict.UNWINNABLE in fates if analysis.options else None,
            "a move or a rule is left undecided": Verdict.UNDECIDED in fates
            or bool(needs and needs.worry_back == "undecided"),
            "the redeals needed are exact": needs and needs.redeals.at_least == needs.redeals.at_most,
            "the best score is proved": score and score.optimal,
            "no small core, but cards out of reach": reach and any(reach),
        }
        asked.update(label for label, fact in facts.items() if fact is not None)
        counts.update(label for label, fact in facts.items() if fact)
    for verdict, times in seconds.items():
        median, high, worst = (sorted(times)[int(part * (len(times) - 1))] for part in (0.5, 0.95, 1))
        print(f"{len(times)} {verdict}: CPU median {median:.2f} s, 95% {high:.2f} s, worst {worst:.2f} s")
    for label, total in asked.items():
        share(label, counts[label], total)


def main() -> None:
    measures = {"cores": cores, "grades": grades, "whole": whole}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("seeds", type=seed_range)
    parser.add_argument("--game", choices=["klondike", "cats"])
    parser.add_argument("--draw", type=int)
    parser.add_argument("--redeals", type=int)
    parser.add_argument("--gather")
    options = parser.parse_args()
    flags = {name: getattr(options, name) for name in ("draw", "redeals", "gather")}
    rules = make_rules(options.game, {name: value for name, value in flags.items() if value is not None})
    print(rules_text(rules))
    measures[options.measure](numbered_deal(seed, None, rules) for seed in options.seeds)
    print(f"CPU time: {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
