"""Fair advice for Klondike: a race between plans, run on common guesses at the unseen cards."""

from functools import cache, lru_cache
from math import ceil, exp, log
from typing import NamedTuple

from solver._native.klondike.fair.plans import Network
from solver._native.klondike.fair.player import Plan, Planner
from solver.engine.base import Advice, Comparison, RatedMove, compared
from solver.engine.klondike.decide import encode
from solver.engine.klondike.simple import moves_for
from solver.engine.limits import Run
from solver.engine.result import Stop
from solver.engine.weights import Weights
from solver.games import Klondike, KlondikeRules
from solver.games.base import Move

_NODES = 1500
"""What the search for plans spends once it has one."""
_ROOM, _MORE_ROOM = 15, 18
"""A search for plans holds 2 ** _ROOM spots, or 2 ** _MORE_ROOM before it says that there is none."""
_BYTES_A_SPOT = 164
_FIELD, _MARGIN = 8, 0.5
"""The race is between at most this many plans, each within this much of the best in log-odds."""
_SMALL_FIELD = 2
"""Enough to give a chance to a move that is not advised."""
_HORIZON = 4
"""The plans that a play-out follows before the network rates it. More add noise, and fewer see less."""
_PLAY_OUTS = 26
"""Each plan's play-outs in the first round. They double in each round, as the field halves."""
_COMPARED, _FRESH_BLOCKS = 60, 1 << 30
"""The play-outs of each move in a comparison, and their first block, which no race gets as far as."""
_EDGE, _LIMITED_EDGE = 0.2, 0.45
"""The advice wins more than the player in its play-outs does. This is added to the log-odds."""
_DOUBT = 0.001
"""An estimate keeps this far from 0 and 1, which mean certainty."""


class _Rated(NamedTuple):
    plan: Plan
    chance: float


def stored_weights(name: str) -> Weights:
    return Weights("klondike", name, version=1)


@cache
def _network(name: str) -> Network:
    return Network(stored_weights(name).read())


def _network_for(rules: KlondikeRules) -> Network:
    """The one that was trained on the nearest rules."""
    return _network("limited" if rules.redeals is not None else "draw3" if rules.draw >= 3 else "draw1")


@lru_cache(maxsize=4096)
def _block(plan: Plan, network: Network, seed: int, block: int) -> list[float]:
    """Kept, because the next move of a game mostly has the same plans. It changes no result."""
    return plan.play_outs(network, seed, block, _HORIZON)


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-6), 1 - 1e-6)
    return log(chance / (1 - chance))


def advise(shown: Klondike, run: Run, seed: int, effort: float, every_move: bool) -> Advice:
    adviser = _Adviser(shown.rules, run, seed, effort)
    planner = Planner(encode(shown))
    best = adviser.race(adviser.plans(planner), _FIELD)
    chance = best.chance if best else adviser.least
    plan = moves_for(shown, planner.steps(best.plan))[0] if best else ()
    options = [RatedMove(move, chance) for move in plan[:1]]
    for move in shown.legal_moves() if every_move else ():
        if move not in plan[:1]:
            # No move is rated above the best plan, which could begin with any.
            after = best and adviser.best_after(shown, move, _SMALL_FIELD, best)
            options.append(RatedMove(move, min(after.chance, chance) if after else adviser.least))
    options.sort(key=lambda option: -option.chance)
    return Advice(position=shown, plan=plan, options=tuple(options), chance=chance, stopped=adviser.stopped)


def compare(shown: Klondike, moves: tuple[Move, Move], run: Run, seed: int, effort: float) -> Comparison:
    adviser = _Adviser(shown.rules, run, seed, min(effort, 1))
    first = adviser.best_after(shown, moves[0], _FIELD)
    second = adviser.best_after(shown, moves[1], _FIELD, first)
    chances = [rated.chance if rated else adviser.least for rated in (first, second)]
    plans = [rated.plan for rated in (first, second) if rated and rated.plan.unseen]
    if first is second or not plans:
        return Comparison(chances[0], chances[1], 0.0)
    results = adviser.results(plans, ceil(_COMPARED * effort / plans[0].unseen), _FRESH_BLOCKS)
    none = [0.0] * len(results[0])
    ones, others = results[0] if first else none, results[-1] if second else none
    chances = [adviser.chance(each) if each is not none else adviser.least for each in (ones, others)]
    return compared(
        chances[0], chances[1], [one - other for one, other in zip(ones, others, strict=True)], 0.1
    )


def sure_move(shown: Klondike) -> None:
    """There is none: even an ace from the waste shifts the packets."""


class _Adviser:
    """Finds plans and rates them, within one run's limits."""

    def __init__(self, rules: KlondikeRules, run: Run, seed: int, effort: float) -> None:
        self._run, self._seed, self._effort = run, seed, effort
        self._network = _network_for(rules)
        self._edge = _EDGE if rules.redeals is None else _LIMITED_EDGE
        self.stopped: Stop | None = None
        # Under house rules plans leave out some legal moves (fair/view.pxd), so having none proves nothing.
        self.least = 0.0 if (rules.spaces, rules.runs) == ("king", "any") else _DOUBT

    def plans(self, planner: Planner) -> list[Plan]:
        plans = planner.plans(self._network, _NODES, _ROOM)
        fits = self._run.limits.memory * (1 << 20) >= _BYTES_A_SPOT << _MORE_ROOM
        if plans and plans[0].chance < 0 and fits and not self._is_spent():
            plans = planner.plans(self._network, _NODES, _MORE_ROOM)
        return plans

    def best_after(
        self, shown: Klondike, move: Move, size: int, known: _Rated | None = None
    ) -> _Rated | None:
        """The best plan after a move. That is the `known` best, if the move leaves it open."""
        plans = self.plans(Planner(encode(shown.play(move))))
        return known if known and known.plan in plans else self.race(plans, size)

    def race(self, plans: list[Plan], size: int) -> _Rated | None:
        """Successive halving among the plans that the network likes best."""
        if not plans:
            return None
        plans = sorted(plans, key=lambda plan: -plan.chance)
        unseen = plans[0].unseen
        if not unseen:
            return _Rated(plans[0], 1.0 if plans[0].chance > 0 else _DOUBT)
        least = _log_odds(plans[0].chance) - _MARGIN
        field = [plan for plan in plans if _log_odds(plan.chance) >= least][: 1 if self.stopped else size]
        play_outs = _PLAY_OUTS * self._effort
        while True:
            results = dict(zip(field, self.results(field, ceil(play_outs / unseen)), strict=True))
            field = sorted(field, key=lambda plan: -sum(results[plan]))[: (len(field) + 1) // 2]
            if len(field) == 1:
                return _Rated(field[0], self.chance(results[field[0]]))
            play_outs *= 2

    def results(self, plans: list[Plan], blocks: int, first: int = 0) -> list[list[float]]:
        """The results of each plan's play-outs. All have the same blocks, even if time runs out."""
        results: list[list[float]] = [[] for _ in plans]
        for block in range(first, first + blocks):
            if block > first and self._is_spent():
                break
            for plan, each in zip(plans, results, strict=True):
                each += _block(plan, self._network, self._seed, block)
                self._run.nodes += plan.unseen
        return results

    def chance(self, results: list[float]) -> float:
        odds = _log_odds(sum(results) / len(results)) + self._edge
        return min(max(1 / (1 + exp(-odds)), _DOUBT), 1 - _DOUBT)

    def _is_spent(self) -> bool:
        run = self._run
        if run.limits.progress:
            run.limits.progress(run.nodes, run.seconds)
        self.stopped = run.spent
        return self.stopped is not None
