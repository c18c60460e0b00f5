"""What a survey found."""

from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

from solver.engine.result import Stop, Unchecked, stop_json, unchecked_json
from solver.games.base import Report, heading
from solver.studies.survey.study import Study

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations.


def interval(wins: int, undecided: int, deals: int) -> tuple[float, float]:
    """Wilson's 95% interval: its low end takes the undecided as lost, and its high end as won."""

    def low_end(hits: int) -> float:
        spread = _Z * sqrt(hits * (deals - hits) / deals + _Z**2 / 4)
        return (hits + _Z**2 / 2 - spread) / (deals + _Z**2)

    losses = deals - wins - undecided
    return low_end(wins) if wins else 0.0, 1 - low_end(losses) if losses else 1.0


def paired_interval(only_first: int, only_second: int, deals: int) -> tuple[float, float]:
    """95% for the first player's win rate less the second's, from the deals that one alone won.

    It is Wald's interval with half a deal added to each of the four counts (Agresti and Min, 2005).
    """
    size, lead = deals + 2, only_first - only_second
    spread = _Z * sqrt(only_first + only_second + 1 - lead**2 / size)
    return max((lead - spread) / size, -1.0), min((lead + spread) / size, 1.0)


class HardDeal(NamedTuple):
    seed: int
    verdict: str
    nodes: int
    seconds: float
    stopped: str | None

    def to_json(self) -> dict[str, Any]:
        report = {"seed": self.seed, "verdict": self.verdict, "nodes": self.nodes, "seconds": self.seconds}
        return report | (stop_json(Stop(self.stopped)) if self.stopped else {})


class Pairing(NamedTuple):
    """Of the deals that a user's player played: their verdicts, and those that our player won."""

    winnable: int
    undecided: int
    rival_wins: int
    both_won: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Survey(Report):
    """The counts over `seeds`. `seconds` is the sum over the deals; with `stopped`, some are missing.

    `checked` counts the losses whose proofs the checker accepted. `unchecked` has the first few that got
    none, each as its seed and the cause.
    """

    study: Study
    seeds: range
    wins: int
    losses: int
    undecided: int
    seconds: float
    hardest: tuple[HardDeal, ...]
    checked: int = 0
    unchecked: tuple[tuple[int, Stop | Unchecked], ...] = ()
    pairing: Pairing | None = None
    stopped: Stop | None = None

    @property
    def deals(self) -> int:
        return self.wins + self.losses + self.undecided

    @property
    def counts(self) -> dict[str, int]:
        """By the name of the outcome."""
        counts = dict(zip(self.study.outcomes, (self.wins, self.losses, self.undecided), strict=False))
        return counts | ({"undecided": self.undecided} if self.undecided else {})

    @property
    def interval(self) -> tuple[float, float]:
        """Where the share of wins lies, at 95%, whatever the undecided deals are."""
        return interval(self.wins, self.undecided, self.deals)

    def to_json(self) -> dict[str, Any]:
        study = self.study
        report = heading(study.rules, fair=study.player is not None)
        if study.player:
            report |= {"player": study.player, "effort": study.effort, "sample_seed": study.sample_seed}
        report |= {
            "numbering": study.numbering,
            "seeds": [self.seeds[0], self.seeds[-1]],
            "deals": self.deals,
        }
        report |= self.counts | {"interval": list(self.interval), "seconds": round(self.seconds, 3)}
        if not study.player:
            report["hardest"] = [deal.to_json() for deal in self.hardest]
            report["checked"] = self.checked
            report["unchecked"] = [{"seed": seed} | unchecked_json(cause) for seed, cause in self.unchecked]
        if self.pairing:
            report |= self._paired_json(self.pairing)
        return report | (stop_json(self.stopped) if self.stopped else {})

    def _paired_json(self, pairing: Pairing) -> dict[str, Any]:
        winnable, both, games = pairing.winnable, pairing.both_won, self.wins + self.losses
        yours, ours = self.wins - both, pairing.rival_wins - both
        # A deal that is undecided may be one more that was winnable, and lost.
        share = interval(self.wins, 0, winnable + pairing.undecided)[0], interval(self.wins, 0, winnable)[1]
        return {
            "of_winnable": {
                "winnable": winnable,
                "undecided": pairing.undecided,
                "share": self.wins / winnable if winnable else None,
                "interval": list(share),
            },
            "comparison": {
                "against": self.study.against,
                "won": pairing.rival_wins,
                "both": both,
                "only_yours": yours,
                "only_ours": ours,
                "difference": (yours - ours) / max(games, 1),
                "interval": list(paired_interval(yours, ours, games)),
            },
        }
