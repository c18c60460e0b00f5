"""Fair advice for Klondike: a race between plans, run on common guesses at the unseen cards."""

from collections import defaultdict
from functools import cache, lru_cache
from math import ceil, exp, log, sqrt
from typing import NamedTuple, TypeAlias
from zlib import decompress

from solver._native.klondike.fair.network import Network
from solver._native.klondike.fair.player import Plan, Planner
from solver.engine.base import Advice, Comparison, RatedMove, compared
from solver.engine.klondike.decide import encode
from solver.engine.klondike.simple import moves_for
from solver.engine.limits import Run
from solver.engine.result import Stop
from solver.engine.weights import Weights
from solver.games import Klondike, KlondikeRules
from solver.games.base import Move

_PlayOut: TypeAlias = list[float]
"""Its result after one plan, after two, and so on."""


class _Round(NamedTuple):
    """At most `field` plans enter, each within `margin` of the leader in log-odds."""

    field: int
    margin: float
    play_outs: int
    horizon: int
    """The plans that a play-out follows. More see further, but add noise."""


class _Rated(NamedTuple):
    plan: Plan
    chance: float


_ROUNDS: dict[str, tuple[_Round, ...]] = {
    "draw3": (_Round(20, 0.8, 1, 1), _Round(7, 0.4, 30, 3), _Round(4, 0.2, 60, 4), _Round(2, 0.1, 60, 5)),
    "draw1": (_Round(20, 0.8, 1, 1), _Round(8, 0.45, 50, 3), _Round(4, 0.2, 100, 4), _Round(2, 0.1, 120, 5)),
    "limited": (_Round(12, 0.9, 1, 1), _Round(5, 0.6, 36, 4), _Round(3, 0.35, 50, 7), _Round(2, 0.2, 50, 10)),
}
"""By network. benchmarks/klondike_fair_race.py measures what they gain and cost."""
_CAUTION, _CAUTION_GROWTH = 5.0, 1.8
"""What a play-out's second plan changes is averaged with this many zeros, and later plans' with ever more."""
_EDGES = {"draw3": 0.25, "draw1": 0.15, "limited": 0.4}
"""The advice wins more often than the player in its play-outs does. This is added to the log-odds."""
_OTHER_MOVES = 0.2
"""The share of the field for the race after a move that is not advised."""
_FRESH, _SETS = 7, 8
"""Each round of a race has its own set of guesses, and a comparison has the last."""
_BUDGET = 6000
"""What the search for plans spends once it has one. See fair/plans.pxd."""
_ROOM, _MORE_ROOM, _BYTES_A_SPOT = 15, 18, 84
"""A search for plans holds 2 ** _ROOM spots, or 2 ** _MORE_ROOM before it says that there is none."""
_DOUBT = 0.001
"""An estimate keeps this far from 0 and 1, which mean certainty."""

_play_outs = lru_cache(maxsize=512)(Plan.play_outs)
"""Kept, because the next move of a game mostly has the same plans. It changes no result."""


def stored_weights(name: str) -> Weights:
    return Weights("klondike", name, version=3)


@cache
def _network(name: str) -> Network:
    return Network(decompress(stored_weights(name).read()))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-6), 1 - 1e-6)
    return log(chance / (1 - chance))


def _lead(rated: _Rated | RatedMove) -> float:
    return -rated.chance


def _estimate(results: list[_PlayOut]) -> float:
    """A plan's chance: the mean result after one plan, and then the mean change that each further one makes.

    Later changes are mostly noise, so they are shrunk towards 0, and the more so the fewer there are.
    """
    chance = sum(result[0] for result in results) / len(results)
    for depth in range(1, len(results[-1])):
        changes = [result[depth] - result[depth - 1] for result in results if len(result) > depth]
        chance += sum(changes) / (len(changes) + _CAUTION * _CAUTION_GROWTH ** (depth - 1))
    return chance


def advise(shown: Klondike, run: Run, seed: int, effort: float, every_move: bool) -> Advice:
    adviser = _Adviser(shown.rules, run, seed, effort)
    planner = Planner(encode(shown))
    best = adviser.race(adviser.plans(planner))
    chance = best.chance if best else adviser.least
    plan = moves_for(shown, planner.steps(best.plan))[0] if best else ()
    options = [RatedMove(move, chance) for move in plan[:1]]
    for move in shown.legal_moves() if every_move else ():
        if move not in plan[:1]:
            # No move is rated above the best plan, which could begin with any.
            after = best and adviser.best_after(shown.play(move), best, _OTHER_MOVES)
            options.append(RatedMove(move, min(after.chance, chance) if after else adviser.least))
    options.sort(key=_lead)
    return Advice(position=shown, plan=plan, options=tuple(options), chance=chance, stopped=adviser.stopped)


def compare(shown: Klondike, moves: tuple[Move, Move], run: Run, seed: int, effort: float) -> Comparison:
    """The plans are chosen on the default hint's guesses, as their play-outs are likely to be kept."""
    adviser = _Adviser(shown.rules, run, 0, min(effort, 1))
    first = adviser.best_after(shown.play(moves[0]))
    second = adviser.best_after(shown.play(moves[1]), first, min(_OTHER_MOVES * effort, 1))
    plans = [rated.plan for rated in (first, second) if rated and rated.plan.unseen]
    if first is second or not plans:
        one, other = (rated.chance if rated else adviser.least for rated in (first, second))
        return Comparison(one, other, 0.0)
    results = _Adviser(shown.rules, run, seed, effort).results(plans, adviser.rounds[1], _FRESH)
    lost = [[0.0]] * len(results[0])
    both = results[0] if first else lost, results[-1] if second else lost
    chances = [adviser.least if each is lost else adviser.chance(each) for each in both]
    ones, others = ([result[-1] for result in each] for each in both)
    return compared(chances, ones, others, doubt=0.1)


def sure_move(shown: Klondike) -> None:
    """There is none: even an ace from the waste shifts the packets."""


class _Adviser:
    """Finds plans and rates them, within one run's limits, with the network for the nearest rules."""

    def __init__(self, rules: KlondikeRules, run: Run, seed: int, effort: float) -> None:
        name = "limited" if rules.redeals is not None else "draw3" if rules.draw >= 3 else "draw1"
        self.network, self.rounds, self._edge = _network(name), _ROUNDS[name], _EDGES[name]
        self._run, self._seed, self._effort = run, seed, effort
        self.stopped: Stop | None = None
        # Under house rules plans leave out some legal moves (fair/view.pxd), so having none proves nothing.
        self.least = 0.0 if (rules.spaces, rules.runs) == ("king", "any") else _DOUBT

    def plans(self, planner: Planner) -> list[Plan]:
        plans = planner.plans(self.network, _BUDGET, _ROOM)
        fits = self._run.limits.memory * (1 << 20) >= _BYTES_A_SPOT << _MORE_ROOM
        if plans and plans[0].chance < 0 and fits and not self._is_spent():
            plans = planner.plans(self.network, _BUDGET, _MORE_ROOM)
        return plans

    def best_after(self, after: Klondike, known: _Rated | None = None, share: float = 1) -> _Rated | None:
        """The best plan after a move. That is the `known` best, if the move has left it open."""
        plans = self.plans(Planner(encode(after)))
        return known if known and known.plan in plans else self.race(plans, share)

    def race(self, plans: list[Plan], share: float = 1) -> _Rated | None:
        """Successive elimination. The second round gives the chance, however many there were."""
        if not plans:
            return None
        field = sorted((_Rated(plan, plan.chance) for plan in plans), key=_lead)
        plan, chance = field[0]
        if not plan.unseen:
            return _Rated(plan, 1.0 if chance > 0 else _DOUBT)
        # Less is at stake in a game that is nearly won or lost.
        share *= sqrt(min(self._effort, 1) * min(9 * max(chance, 0) * (1 - chance), 1))
        results: defaultdict[Plan, list[_PlayOut]] = defaultdict(list)
        for number, stage in enumerate(self.rounds):
            least = _log_odds(field[0].chance) - stage.margin
            plans = [
                plan for plan, chance in field[: ceil(stage.field * share)] if _log_odds(chance) >= least
            ]
            if len(plans) < 2 or self.stopped:
                break
            for plan, more in zip(plans, self.results(plans, stage, number), strict=True):
                results[plan] += more
            field = sorted((_Rated(plan, _estimate(results[plan])) for plan in plans), key=_lead)
        plan = field[0].plan
        return _Rated(plan, self.chance(*self.results([plan], self.rounds[1], 1)))

    def results(self, plans: list[Plan], stage: _Round, number: int) -> list[list[_PlayOut]]:
        """Each plan's play-outs on the guesses of this number. All have the same, even if time runs out."""
        batches = ceil(self._effort) if stage.horizon > 1 else 1
        count = ceil(stage.play_outs * min(self._effort / batches, 1))
        results: list[list[_PlayOut]] = [[] for _ in plans]
        for batch in range(number, _SETS * batches, _SETS):
            for plan, each in zip(plans, results, strict=True):
                each += _play_outs(plan, self.network, self._seed, batch, count, stage.horizon)
            self._run.nodes += count * len(plans)
            if self._is_spent():
                break
        return results

    def chance(self, results: list[_PlayOut]) -> float:
        odds = _log_odds(_estimate(results)) + self._edge
        return min(max(1 / (1 + exp(-odds)), _DOUBT), 1 - _DOUBT)

    def _is_spent(self) -> bool:
        run = self._run
        if run.limits.progress:
            run.limits.progress(run.nodes, run.seconds)
        self.stopped = run.spent
        return self.stopped is not None
