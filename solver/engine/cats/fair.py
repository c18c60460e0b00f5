"""Each Cats move's chance of winning, from what the player can know."""

from functools import cache
from math import ceil, exp, log
from struct import iter_unpack

from solver._native.cats.fair import CatsRace
from solver.engine.base import SEEDS, Advice, Comparison, RatedMove, compared
from solver.engine.cats.decide import encode
from solver.engine.cats.score import best_try
from solver.engine.limits import Limits, Run
from solver.engine.weights import Weights
from solver.errors import InputError
from solver.games import Cats
from solver.games.base import Move
from solver.games.cards import RANK, UNKNOWN
from solver.games.cats import CATS_DECK
from solver.games.unseen import deduced

_FEWEST_LAPS, _MOST_LAPS = 32, 512
_CARDS_PER_RUNNER = 4800
"""Bounds the laps early in a game, when they are long and matter little."""
_COMPARED = 8
"""A comparison of two moves runs this many times the fewest laps."""
_SEND_HOME = 4
_CALIBRATION = {"bottom-first": (-0.09, 1.12, 3.84), "top-first": (-0.02, 1.09, 1.85)}
"""The advice wins more often than its quick player. Its log-odds are these multiples of `predictors`,
as fitted by benchmarks/cats_calibration.py."""


def stored_weights(gather: str) -> Weights:
    """The quick player's weights (cats/player.pxd) for a gathering: little-endian 16-bit numbers."""
    return Weights("cats", gather, version=1)


@cache
def weights(gather: str) -> tuple[int, ...]:
    return tuple(weight for (weight,) in iter_unpack("<h", stored_weights(gather).read()))


def advise(shown: Cats, run: Run, seed: int, effort: float, every_move: bool) -> Advice:
    """One race rates every move. A chance of exactly 0 or 1 is proved."""
    if UNKNOWN in shown.stock[:1]:
        raise InputError(f"the stock's next card counts as turned, so it cannot be {UNKNOWN}: turn it over")
    rates = quick_rates(shown, run, seed, effort)
    options = tuple(RatedMove(move, calibrated(shown, rate)) for move, rate in rates)
    return Advice(
        position=shown,
        plan=tuple(move for move, _ in rates[:1]),
        options=options,
        chance=options[0].chance if options else 0.0,
        stopped=run.spent,
    )


def sure_move(shown: Cats) -> Move | None:
    return next((move for move in shown.legal_moves() if move.endswith("-f")), None)


def quick_rates(position: Cats, run: Run, seed: int, effort: float) -> list[tuple[Move, float]]:
    """Every legal move, best first, with how often the quick player wins after it."""
    position = deduced(position)
    moves = sorted(position.legal_moves(), key=_habit)
    if not moves or not position.unknown:
        return _known(position, moves)
    race, options = _race(position, moves, run, seed, effort)
    standings = dict(race.standings())
    rates = {move: standings[option] for move, option in options.items()}
    rates |= {move: 0.0 for move in moves if move not in rates}
    return sorted(rates.items(), key=lambda option: -option[1])


def compare(shown: Cats, moves: tuple[Move, Move], run: Run, seed: int, effort: float) -> Comparison:
    shown = deduced(shown)
    if not shown.unknown:
        wins = dict(_known(shown, list(moves)))
        return Comparison(wins[moves[0]], wins[moves[1]], 0.0)
    race, options = _race(shown, shown.legal_moves(), run, seed, min(effort, 1))
    wins_after: dict[int | None, list[bool]] = {options.get(move): [] for move in moves}
    for block in range(ceil(_COMPARED * effort)):
        if block and run.is_spent:
            break
        for option, laps in wins_after.items():
            fresh = (seed + 1 + block) % SEEDS
            laps += [False] * _FEWEST_LAPS if option is None else race.trial(option, fresh, _FEWEST_LAPS)
    ones, others = (wins_after[options.get(move)] for move in moves)
    rates = [(sum(laps) + 0.5) / (len(laps) + 1) for laps in (ones, others)]
    chances = [calibrated(shown, rate * (move in options)) for move, rate in zip(moves, rates, strict=True)]
    return (
        Comparison(chances[0], chances[1], 0.0)
        if ones is others
        else compared(chances, ones, others, doubt=1)
    )


def _race(
    position: Cats, moves: list[Move], run: Run, seed: int, effort: float
) -> tuple[CatsRace, dict[Move, int]]:
    """A finished race, and the option in it that stands for each move that is not proved to lose."""
    # Sending a card home never hurts, whatever is unseen (cats/plan.pxd): it is as good as any move.
    homeward = [move for move in moves if move.endswith("-f")]
    most = _FEWEST_LAPS if homeward else min(_CARDS_PER_RUNNER // position.unknown, _MOST_LAPS)
    laps = (ceil(count * effort) for count in (_FEWEST_LAPS, most))
    race = CatsRace(encode(position), weights(position.rules.gather), seed, *laps)
    run.drive(race)
    order = [option for option, _ in race.standings()]
    options = dict.fromkeys(homeward, order[0]) if order else {}
    onto = [f"{position.stock[0]}-{pile}" for pile in "1234"]
    options |= {onto[option]: option for option in order if option != _SEND_HOME}
    # The race tells empty piles apart by when they are to be gathered, but any could take any turn.
    empty = [option for option, pile in enumerate(position.piles) if not pile]
    for best in [option for option in order if option in empty][:1]:
        options |= {onto[option]: best for option in empty}
    return race, options


def predictors(position: Cats, rate: float) -> tuple[float, float, float]:
    """A constant, the quick player's log-odds, and the share of the deal that is unseen."""
    return 1.0, log(rate / (1 - rate)), position.unknown / len(CATS_DECK)


def calibrated(position: Cats, rate: float) -> float:
    """The advice's chance, where the quick player's is `rate`."""
    if rate in (0, 1):
        return rate
    terms = zip(_CALIBRATION[position.rules.gather], predictors(position, rate), strict=True)
    return 1 / (1 + exp(-sum(weight * term for weight, term in terms)))


def _habit(move: Move) -> int:
    """The order of moves that nothing else separates: home, then the pile for the card's rank."""
    card, to = move.split("-")
    if to == "f":
        return -1
    return abs((RANK[card] - 2) // 3 + 1 - int(to)) if card in RANK and to != "w" else 0


def _known(position: Cats, moves: list[Move]) -> list[tuple[Move, float]]:
    """With nothing unseen a move wins or it does not. Of those that do not, the best score leads.

    At most two cards are left to lay, so there is no search to limit.
    """
    homes = {move: best_try(position.play(move), Run(Limits()))[0] for move in moves}
    return [(move, float(homes[move] == 52)) for move in sorted(moves, key=lambda move: -homes[move])]
