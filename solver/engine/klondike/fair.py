"""Fair advice for Klondike: a race between plans, run on common guesses at the unseen cards."""

from functools import cache, lru_cache
from math import ceil, exp, log
from typing import NamedTuple

from solver._native.klondike.fair.plans import Network
from solver._native.klondike.fair.player import Plan, Planner
from solver.engine.base import Advice, RatedMove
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
def _block(plan: Plan, network: Network, seed: int, block: int) -> float:
    """Kept, because the next move of a game mostly has the same plans. It changes no result."""
    return plan.play_outs(network, seed, block, _HORIZON)


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-6), 1 - 1e-6)
    return log(chance / (1 - chance))


def advise(shown: Klondike, run: Run, seed: int, effort: float, every_move: bool) -> Advice:
    adviser = _Adviser(shown, run, seed, effort)
    options = [RatedMove(move, adviser.chance) for move in adviser.plan[:1]]
    if every_move:
        others = [move for move in shown.legal_moves() if move not in adviser.plan[:1]]
        options += sorted((RatedMove(move, adviser.rate(move)) for move in others), key=lambda m: -m.chance)
    return Advice(
        position=shown,
        plan=adviser.plan,
        options=tuple(options),
        chance=adviser.chance,
        stopped=adviser.stopped,
    )


def sure_move(shown: Klondike) -> None:
    """There is none: even an ace from the waste shifts the packets."""


class _Adviser:
    """The best plan for a visible position. `plan` has its moves up to one that cannot be undone."""

    def __init__(self, position: Klondike, run: Run, seed: int, effort: float) -> None:
        self._position = position
        self._seed = seed
        self._effort = effort
        self._network = _network_for(position.rules)
        self._run = run
        self.stopped: Stop | None = None
        planner = Planner(encode(position))
        self._best = best = self._race(self._plans(planner), _FIELD)
        # Under house rules plans leave out some legal moves (fair/view.pxd), so having none proves nothing.
        self._least = 0.0 if (position.rules.spaces, position.rules.runs) == ("king", "any") else _DOUBT
        self.chance = best.chance if best else self._least
        self.plan = moves_for(position, planner.steps(best.plan))[0] if best else ()

    def rate(self, move: Move) -> float:
        """No move is rated above the best plan, which could begin with any."""
        if self._best is None:
            return self._least
        plans = self._plans(Planner(encode(self._position.play(move))))
        best = self._best if self._best.plan in plans else self._race(plans, _SMALL_FIELD)
        return min(best.chance, self.chance) if best else self._least

    def _plans(self, planner: Planner) -> list[Plan]:
        plans = planner.plans(self._network, _NODES, _ROOM)
        fits = self._run.limits.memory * (1 << 20) >= _BYTES_A_SPOT << _MORE_ROOM
        if plans and plans[0].chance < 0 and fits and not self._is_spent():
            plans = planner.plans(self._network, _NODES, _MORE_ROOM)
        return plans

    def _race(self, plans: list[Plan], size: int) -> _Rated | None:
        """Successive halving among the plans that the network likes best."""
        if not plans:
            return None
        plans = sorted(plans, key=lambda plan: -plan.chance)
        unseen = plans[0].unseen
        if not unseen:
            return _Rated(plans[0], 1.0 if plans[0].chance > 0 else _DOUBT)
        least = _log_odds(plans[0].chance) - _MARGIN
        field = [_Rated(plan, plan.chance) for plan in plans if _log_odds(plan.chance) >= least]
        del field[1 if self.stopped else size :]
        play_outs = _PLAY_OUTS * self._effort
        while True:
            field = self._round(field, ceil(play_outs / unseen))
            field = field[: (len(field) + 1) // 2]
            if len(field) == 1:
                break
            play_outs *= 2
        edge = _EDGE if self._position.rules.redeals is None else _LIMITED_EDGE
        odds = _log_odds(field[0].chance) + edge
        return _Rated(field[0].plan, min(max(1 / (1 + exp(-odds)), _DOUBT), 1 - _DOUBT))

    def _round(self, field: list[_Rated], blocks: int) -> list[_Rated]:
        """The field in order of its mean results. Each plan has the same blocks, even if time runs out."""
        totals = [0.0] * len(field)
        done = 0
        while done < blocks and not (done and self._is_spent()):
            for i, (plan, _) in enumerate(field):
                totals[i] += _block(plan, self._network, self._seed, done)
                self._run.nodes += plan.unseen
            done += 1
        rated = [_Rated(plan, total / done) for (plan, _), total in zip(field, totals, strict=True)]
        return sorted(rated, key=lambda entry: -entry.chance)

    def _is_spent(self) -> bool:
        run = self._run
        if run.limits.progress:
            run.limits.progress(run.nodes, run.seconds)
        self.stopped = run.spent
        return self.stopped is not None
