"""Fixed suites of deals, measured. A node limit, not the clock, ends each search, so counts repeat."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from time import process_time
from typing import NamedTuple, Self

from solver.engine.goals import pursue
from solver.engine.limits import Limits, Tally, Technique
from solver.engine.lines import Goal
from solver.engine.result import Stop, Verdict
from solver.errors import InputError
from solver.games import Cats, CatsRules, Klondike, KlondikeRules, Position, Rules, seeded
from solver.games.arguments import refusal
from solver.games.base import Report
from solver.games.cards import DECK, RANK, shuffled

VERDICT = Goal()
MARKS = {Verdict.WINNABLE: "W", Verdict.UNWINNABLE: "L", Verdict.UNDECIDED: "?"}


@dataclass(frozen=True, slots=True)
class Suite:
    name: str
    rules: Rules
    seeds: range
    node_limit: int = 2_000_000
    goal: Goal = VERDICT
    is_small: bool = False

    def deal(self, seed: int) -> Position:
        """A small position has only the high cards left, in tall piles so that many are lost."""
        if not self.is_small:
            return seeded(seed, self.rules)
        lowest = 8 if isinstance(self.rules, CatsRules) else 9
        cards, home = (
            tuple(shuffled([card for card in DECK if RANK[card] >= lowest], seed)),
            (lowest - 1,) * 4,
        )
        if isinstance(self.rules, KlondikeRules):
            columns = ((),) * 5 + (cards[7:13], cards[13:])
            return Klondike(columns, (0, 0, 0, 0, 0, 5, 6), cards[:7], (), home, rules=self.rules)
        piles = tuple(cards[9 + pile :: 4] for pile in range(4))
        return Cats(piles, cards[:9], (), home).under(self.rules)

    def altered(self, seeds: range | None, nodes: int | None) -> Self:
        if seeds is not None and not (isinstance(seeds, range) and seeds and seeds.step == 1):
            raise refusal("seeds", "a range such as range(1, 101)", seeds)
        return replace(self, seeds=seeds or self.seeds, node_limit=nodes or self.node_limit)


def _first(count: int) -> range:
    return range(1, count + 1)


SUITES = {
    suite.name: suite
    for suite in (
        Suite("draw3", KlondikeRules(), _first(1000)),
        Suite("draw2", KlondikeRules(2), _first(200)),
        Suite("draw1", KlondikeRules(1), _first(200)),
        *(
            Suite(f"draw{draw}-redeals{redeals}", KlondikeRules(draw, redeals), _first(100))
            for draw in (3, 1)
            for redeals in (0, 1, 2)
        ),
        Suite("draw3-no-worry-back", KlondikeRules(3, worry_back=False), _first(200)),
        Suite("draw1-no-worry-back", KlondikeRules(1, worry_back=False), _first(200)),
        Suite("draw5", KlondikeRules(5), _first(100)),
        Suite("draw3-spaces-any", KlondikeRules(spaces="any"), _first(50)),
        Suite("draw3-runs-whole", KlondikeRules(runs="whole"), _first(50)),
        Suite("cats", CatsRules(), _first(1000), 100_000),
        Suite("cats-top-first", CatsRules("top-first"), _first(1000), 100_000),
        Suite("shorten-draw3", KlondikeRules(), _first(20), goal=Goal(shorten=True)),
        Suite("shortest-draw3", KlondikeRules(), _first(10), goal=Goal(shortest=True)),
        Suite("shortest-draw1", KlondikeRules(1), _first(5), goal=Goal(shortest=True)),
        Suite("shortest-cats", CatsRules(), _first(5), goal=Goal(shortest=True)),
        Suite("best-score-draw3", KlondikeRules(), _first(100), goal=Goal(best_score=True)),
        Suite("small-draw3", KlondikeRules(), _first(100), is_small=True),
        Suite("small-draw1", KlondikeRules(1), _first(100), is_small=True),
        Suite("small-cats", CatsRules(), _first(100), is_small=True),
    )
}


def suite_named(name: str) -> Suite:
    if name not in SUITES:
        raise InputError(f"there is no suite {name!r}; choose from {', '.join(SUITES)}")
    return SUITES[name]


class Attempt(NamedTuple):
    """One search of one deal. `mark` is one of MARKS, or "X" for a winnable deal that was called lost."""

    mark: str
    nodes: int
    seconds: float
    memory: int
    timed_out: bool
    length: int = 0
    optimal: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Measurement(Report):
    """One suite's figures. Times are CPU seconds for a deal, from shuffle to replay.

    `verdicts` has an Attempt's mark for each seed. `optimal` counts the answers proved best, in suites
    that ask for one. `peak_bytes` is the most that one search held, and `timed_out` counts the
    searches that the clock ended, whose node counts will not repeat. `search` is None for ours.
    """

    suite: str
    seeds: str
    node_limit: int
    without: list[str]
    winnable: int
    unwinnable: int
    undecided: int
    optimal: int | None
    mean_length: float
    nodes: int
    seconds: float
    nodes_per_second: float
    median_seconds: float
    p99_seconds: float
    worst_seconds: float
    worst_seed: int
    peak_bytes: int
    timed_out: int
    verdicts: str
    search: str | None = None
    wrong: list[int] = field(default_factory=list)
    over_shortest: float | None = None
    attempts: Sequence[Attempt] = field(default=(), repr=False)

    @property
    def label(self) -> str:
        return (self.search or "patience") + "".join(f", no {technique}" for technique in self.without)

    def to_json(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in FIELDS}


FIELDS = [one.name for one in fields(Measurement) if one.name != "attempts"]


def technique_names(techniques: Technique) -> list[str]:
    return [str(technique.name).lower().replace("_", "-") for technique in techniques]


def measure(suite: Suite, limits: Limits, off: Technique, progress: Tally) -> Measurement:
    """Run our search on a suite, with some techniques off."""
    limits = replace(limits, nodes=suite.node_limit)
    techniques = Technique.ALL ^ off
    # Untimed, for what the first search imports.
    pursue(suite.goal, suite.deal(0), replace(limits, nodes=1), techniques)
    attempts = []
    for seed in suite.seeds:
        started = process_time()
        result = pursue(suite.goal, suite.deal(seed), limits, techniques).uninterrupted()
        cost = result.nodes, process_time() - started, result.memory, result.stopped is Stop.TIME
        attempts.append(Attempt(MARKS[result.verdict], *cost, len(result.moves), bool(result.optimal)))
        progress(len(attempts), suite.seeds.stop - suite.seeds.start)
    optimal = sum(one.optimal for one in attempts) if suite.goal.optimises else None
    return replace(summarise(suite, attempts), without=technique_names(off), optimal=optimal)


def summarise(suite: Suite, attempts: Sequence[Attempt]) -> Measurement:
    verdicts, times = "".join(one.mark for one in attempts), [one.seconds for one in attempts]
    nodes, ranked = sum(one.nodes for one in attempts), sorted(times)
    moves = sum(one.length for one in attempts if one.mark == "W")
    return Measurement(
        suite=suite.name,
        seeds=f"{suite.seeds[0]}-{suite.seeds[-1]}",
        node_limit=suite.node_limit,
        without=[],
        winnable=verdicts.count("W"),
        unwinnable=verdicts.count("L"),
        undecided=verdicts.count("?"),
        optimal=None,
        mean_length=round(moves / max(verdicts.count("W"), 1), 2),
        nodes=nodes,
        seconds=sum(times),
        nodes_per_second=round(nodes / max(sum(times), 1e-9)),
        median_seconds=percentile(ranked, 0.5),
        p99_seconds=percentile(ranked, 0.99),
        worst_seconds=ranked[-1],
        worst_seed=suite.seeds[times.index(ranked[-1])],
        peak_bytes=max(one.memory for one in attempts),
        timed_out=sum(one.timed_out for one in attempts),
        verdicts=verdicts,
        wrong=[seed for seed, mark in zip(suite.seeds, verdicts, strict=True) if mark == "X"],
        attempts=attempts,
    )


def percentile(ranked: Sequence[float], share: float) -> float:
    """The least of the sorted values that this share of them do not exceed."""
    return ranked[max(math.ceil(share * len(ranked)) - 1, 0)]


@dataclass(frozen=True, slots=True)
class Change:
    """A measurement over an earlier one. A seed in `contradicted` was won in one and lost in the other."""

    suite: str
    without: list[str]
    nodes_ratio: float
    seconds_ratio: float
    undecided_change: int
    contradicted: list[int]
    search: str | None


def compare(new: Measurement, earlier: Sequence[Measurement]) -> Change | None:
    """Against the earlier run of the same search, deals and limit, and techniques if there is one."""
    alike = [
        old
        for old in earlier
        if (old.suite, old.seeds, old.node_limit, old.search)
        == (new.suite, new.seeds, new.node_limit, new.search)
    ]
    if not alike:
        return None
    old = min(alike, key=lambda old: (old.without != new.without, len(old.without)))
    pairs = enumerate(zip(old.verdicts, new.verdicts, strict=False), int(new.seeds.partition("-")[0]))
    return Change(
        new.suite,
        new.without,
        max(new.nodes, 1) / max(old.nodes, 1),
        new.seconds / max(old.seconds, 1e-9),
        new.undecided - old.undecided,
        [seed for seed, pair in pairs if set(pair) == {"W", "L"}],
        new.search,
    )
