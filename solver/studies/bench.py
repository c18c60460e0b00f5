"""Fixed suites of deals, measured. A node limit, not the clock, ends each search, so counts repeat."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from time import process_time

from solver.engine.goals import pursue
from solver.engine.limits import Limits, Technique
from solver.engine.lines import Goal
from solver.engine.result import Stop, Verdict
from solver.games import CatsRules, KlondikeRules, Rules, seeded

VERDICT = Goal()
MARKS = {Verdict.WINNABLE: "W", Verdict.UNWINNABLE: "L", Verdict.UNDECIDED: "?"}


@dataclass(frozen=True, slots=True)
class Suite:
    name: str
    rules: Rules
    seeds: range
    node_limit: int = 2_000_000
    goal: Goal = VERDICT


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
    )
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Measurement:
    """One suite's figures. Times are CPU seconds for a deal, from shuffle to replay.

    `verdicts` has one of MARKS for each seed. `optimal` counts the answers proved best, in suites
    that ask for one. `peak_bytes` is the most that one search held, and `timed_out` counts the
    searches that the clock ended, whose node counts will not repeat.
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


def technique_names(techniques: Technique) -> list[str]:
    return [str(technique.name).lower().replace("_", "-") for technique in techniques]


def measure(
    suite: Suite, limits: Limits, off: Technique, progress: Callable[[int, int], None]
) -> Measurement:
    """Run a suite with some techniques off. `progress` is told the deals done, and their number."""
    limits = replace(limits, nodes=suite.node_limit)
    techniques = Technique.ALL ^ off
    # Untimed, for what the first search imports.
    pursue(suite.goal, seeded(0, suite.rules), replace(limits, nodes=1), techniques)
    times, marks = [], []
    nodes = peak = optimal = timed_out = moves = 0
    for seed in suite.seeds:
        started = process_time()
        result = pursue(suite.goal, seeded(seed, suite.rules), limits, techniques).uninterrupted()
        times.append(process_time() - started)
        progress(len(times), suite.seeds.stop - suite.seeds.start)
        marks.append(MARKS[result.verdict])
        nodes += result.nodes
        peak = max(peak, result.memory)
        optimal += bool(result.optimal)
        timed_out += result.stopped is Stop.TIME
        moves += len(result.moves) if result.verdict is Verdict.WINNABLE else 0
    verdicts, ranked = "".join(marks), sorted(times)
    return Measurement(
        suite=suite.name,
        seeds=f"{suite.seeds[0]}-{suite.seeds[-1]}",
        node_limit=suite.node_limit,
        without=technique_names(off),
        winnable=verdicts.count("W"),
        unwinnable=verdicts.count("L"),
        undecided=verdicts.count("?"),
        optimal=optimal if suite.goal.optimises else None,
        mean_length=round(moves / max(verdicts.count("W"), 1), 2),
        nodes=nodes,
        seconds=sum(times),
        nodes_per_second=round(nodes / max(sum(times), 1e-9)),
        median_seconds=percentile(ranked, 0.5),
        p99_seconds=percentile(ranked, 0.99),
        worst_seconds=ranked[-1],
        worst_seed=suite.seeds[times.index(ranked[-1])],
        peak_bytes=peak,
        timed_out=timed_out,
        verdicts=verdicts,
    )


def percentile(ranked: Sequence[float], share: float) -> float:
    """The least of the sorted values that this share of them do not exceed."""
    return ranked[max(math.ceil(share * len(ranked)) - 1, 0)]


@dataclass(frozen=True, slots=True)
class Comparison:
    """A measurement over an earlier one. A seed in `contradicted` was won in one and lost in the other."""

    suite: str
    without: list[str]
    nodes_ratio: float
    seconds_ratio: float
    undecided_change: int
    contradicted: list[int]


def compare(new: Measurement, earlier: Sequence[Measurement]) -> Comparison | None:
    """Against the earlier run of the same deals and limit, with the same techniques if there is one."""
    alike = [
        old
        for old in earlier
        if (old.suite, old.seeds, old.node_limit) == (new.suite, new.seeds, new.node_limit)
    ]
    if not alike:
        return None
    old = min(alike, key=lambda old: (old.without != new.without, len(old.without)))
    pairs = enumerate(zip(old.verdicts, new.verdicts, strict=False), int(new.seeds.partition("-")[0]))
    return Comparison(
        new.suite,
        new.without,
        max(new.nodes, 1) / max(old.nodes, 1),
        new.seconds / max(old.seconds, 1e-9),
        new.undecided - old.undecided,
        [seed for seed, pair in pairs if set(pair) == {"W", "L"}],
    )
