"""Measures a user's own search beside ours. It counts the nodes, holds the limits and checks each answer."""

import io
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from time import monotonic, process_time
from typing import TypeAlias

from solver import examples
from solver.engine.decide import decide
from solver.engine.goals import shortest
from solver.engine.limits import DEFAULT_MEMORY, DEFAULT_TIME, Limits, Tally, Technique
from solver.engine.result import Verdict
from solver.engine.state import State
from solver.errors import InputError, PatienceError
from solver.games import Position
from solver.games.referee import judge
from solver.studies.bench import Attempt, Measurement, Suite, measure, suite_named, summarise
from solver.studies.survey.own_player import imported, told

Search: TypeAlias = Callable[[State], State | None]
NamedSearch: TypeAlias = tuple[str, Search]

EXAMPLES: dict[str, Search] = {"dfs": examples.dfs, "astar": examples.astar, "beam": examples.beam}
_STATE_BYTES = 130  # With its place in a set.
_GRACE_SECONDS = 2
_PROOF_NODES = 2_000_000


class LimitError(PatienceError):
    """What `State.children` raises in a benchmark, once the search has had its nodes, time or memory."""


def bench(
    suite: str,
    *searches: Search | str,
    seeds: range | None = None,
    nodes: int | None = None,
    time: float = DEFAULT_TIME,
    memory: float = DEFAULT_MEMORY,
) -> list[Measurement]:
    """Measure our search on a suite, and then each of these. The limits are for each deal.

    Raises InputError, naming the seed, if a search raises or returns anything but a win or None.
    """
    limits, chosen = Limits(time, memory, nodes), suite_named(suite).altered(seeds, nodes)
    ours = measure(chosen, limits, Technique(0), lambda *_: None)
    return beside([ours], chosen, list(map(named, searches)), limits, lambda *_: None)


def named(search: Search | str) -> NamedSearch:
    if callable(search):
        return getattr(search, "__name__", type(search).__name__), search
    with redirect_stdout(sys.stderr):
        return search, EXAMPLES.get(search) or imported(search, "search", "dfs, astar or beam")


def beside(
    ours: list[Measurement], suite: Suite, searches: list[NamedSearch], limits: Limits, progress: Tally
) -> list[Measurement]:
    """Our rows and one for each search, with their lengths over the shortest where a search won."""
    if suite.goal.best_score:
        raise InputError(f"{suite.name} is for best scores, and a search over State looks only for a win")
    rows = list(ours)
    for name, search in searches:
        attempts = []
        for seed in suite.seeds:
            try:
                with redirect_stdout(sys.stderr):
                    attempts.append(
                        _attempt(search, suite.deal(seed), replace(limits, nodes=suite.node_limit))
                    )
            except InputError as error:
                raise error.within(f"{name}, on seed {seed} of {suite.name}") from error.__cause__
            progress(len(attempts), suite.seeds.stop - suite.seeds.start)
        rows.append(replace(summarise(suite, attempts), search=name))
    won = {at for row in rows[len(ours) :] for at, mark in enumerate(row.verdicts) if mark == "W"}
    proofs = {
        at: shortest(suite.deal(suite.seeds[at]), Limits(nodes=_PROOF_NODES)).uninterrupted() for at in won
    }
    fewest = {at: proof.length for at, proof in proofs.items() if proof.optimal and proof.length}
    return [replace(row, over_shortest=_excess(row, fewest)) for row in rows]


def _excess(row: Measurement, fewest: dict[int, int]) -> float | None:
    ratios = [row.attempts[at].length / least for at, least in fewest.items() if row.verdicts[at] == "W"]
    return round(sum(ratios) / len(ratios) - 1, 4) if ratios else None


def _attempt(search: Search, deal: Position, limits: Limits) -> Attempt:
    """The search runs in a thread that we can stop awaiting, in case it never asks for another node."""
    started, deadline, start = process_time(), monotonic() + limits.time, State(deal)
    tree, answers, met = start._tree, list[object](), list[str]()

    def watch() -> None:
        spent = tree.nodes >= limits.node_limit or tree.states * _STATE_BYTES > limits.byte_limit
        if spent or monotonic() > deadline:
            met.append("nodes or memory" if spent else "time")
            raise LimitError(f"the search has had its {met[0]}")

    def run() -> None:
        try:
            answers.append(search(start))
        except BaseException as error:
            answers.append(error)

    tree.watch, tree.node_limit = watch, limits.node_limit
    thread = threading.Thread(target=run, daemon=True)
    try:
        thread.start()
        thread.join(min(limits.time + _GRACE_SECONDS, threading.TIMEOUT_MAX))
    finally:
        deadline = 0
    if not answers:
        raise InputError(f"the search went on past its {limits.time:g} s, and did not stop when told")
    tree.watch, answer = None, answers.pop()
    cost = Attempt("?", tree.nodes, process_time() - started, tree.most_states * _STATE_BYTES, "time" in met)
    if isinstance(answer, State) and (end := judge(deal, answer.line())).won:
        return cost._replace(mark="W", length=end.length)
    if met and (answer is None or isinstance(answer, LimitError)):
        return cost
    if isinstance(answer, BaseException):
        raise InputError(f"the search raised {told(answer)}") from answer
    if answer is not None:
        raise InputError(f"the search returned {repr(answer)[:60]}, which is no win of this deal, nor None")
    verdict = decide(deal, Limits()).verdict
    return cost._replace(mark={Verdict.UNWINNABLE: "L", Verdict.WINNABLE: "X"}.get(verdict, "?"))


def plot(rows: Sequence[Measurement], kind: str) -> bytes:
    """For each suite, the deals that each search decided within so many nodes, and within so much time."""
    from matplotlib.figure import Figure

    suites = list(dict.fromkeys(row.suite for row in rows))
    figure = Figure(figsize=(11, 4 * len(suites)), layout="constrained")
    panels = figure.subplots(len(suites), 2, squeeze=False)
    for row in rows:
        costs = [(max(one.nodes, 1), one.seconds) for one in row.attempts if one.mark in "WL"]
        for index, unit in enumerate(("nodes", "CPU seconds")):
            axes, spent = panels[suites.index(row.suite), index], sorted(cost[index] for cost in costs)
            axes.step(
                spent, range(1, len(spent) + 1), ".-", where="post", markersize=3, label=f" {row.label}"
            )
            axes.set(title=row.suite, xscale="log", xlabel=f"{unit} for a deal", ylabel="deals decided")
            axes.legend()
    picture = io.BytesIO()
    figure.savefig(picture, format=kind, dpi=120)
    return picture.getvalue()
