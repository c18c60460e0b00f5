"""Makes deals from seeds in order: all of them, the winnable ones, or those of one grade."""

import datetime
import random
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count as upwards
from typing import Any

from solver.analysis.grade import Grade, difficulty
from solver.engine.bulk import Decision
from solver.engine.limits import Limits
from solver.engine.result import Stop, Verdict, stop_json, stop_text
from solver.errors import InputError, Message, Option, PatienceError
from solver.formats import write_position
from solver.games import Position, Rules
from solver.games.arguments import check_whole, refusal
from solver.games.base import Move, Report, heading
from solver.games.rules import rules_text
from solver.studies.parallel import job_count, spread
from solver.studies.seeds import Dealer

MOST_MISSES = 5_000
"""Seeds in a row that may fail before the search is given up."""

SEEDS_A_DAY = 1_000_000
"""A day's seeds begin at YYYYMMDD times this. Games rely on their daily deals, so it can never change."""

_NODES = 2_000_000  # A deal that needs more is passed over, unless it is a day's: the next is far cheaper.
_MOST_CUTS = 20


class UnsettledError(PatienceError):
    """A limit left it open whether this seed is the day's deal."""

    def __init__(self, seed: int, stop: Stop) -> None:
        super().__init__(Message(f"seed {seed} may be the day's deal, but ", stop_text(stop)))
        self.stop = stop


def day_named(daily: datetime.date | str | bool | None) -> datetime.date | None:
    """True and "today" are today in this machine's time zone."""
    if daily is None or daily is False:
        return None
    if daily is True or daily == "today":
        return datetime.date.today()
    try:
        return datetime.date.fromisoformat(
            daily.isoformat()[:10] if isinstance(daily, datetime.date) else daily
        )
    except (TypeError, ValueError):
        raise refusal("daily", "a date such as 2026-12-25", daily) from None


@dataclass(frozen=True, slots=True)
class Deal(Report):
    """A deal, and its `text` in the format that was asked for. One proved winnable has a grade and a win."""

    seed: int
    position: Position
    text: str
    grade: Grade | None = None
    moves: tuple[Move, ...] = ()

    def to_json(self) -> dict[str, Any]:
        proof = {"grade": self.grade.value, "moves": list(self.moves)} if self.grade else {}
        return {"seed": self.seed, "text": self.text, **proof}


@dataclass(frozen=True, slots=True, kw_only=True)
class Deals(Sequence[Deal], Report):
    """The deals that were found, as a sequence. With `stopped`, they are fewer than were asked for."""

    rules: Rules
    numbering: str
    format: str
    winnable: bool
    difficulty: Grade | None
    daily: datetime.date | None
    deals: tuple[Deal, ...]
    stopped: Stop | None

    def __len__(self) -> int:
        return len(self.deals)

    def __getitem__(self, index: Any) -> Any:
        return self.deals[index]

    def to_json(self) -> dict[str, Any]:
        report = heading(self.rules) | {"numbering": self.numbering, "format": self.format}
        if self.daily:
            report["daily"] = self.daily.isoformat()
        if self.winnable:
            verdict = Verdict.UNDECIDED if self.stopped else Verdict.WINNABLE
            report |= {"verdict": verdict.value, "difficulty": self.difficulty and self.difficulty.value}
        stopped = stop_json(self.stopped) if self.stopped else {}
        return report | stopped | {"deals": [deal.to_json() for deal in self.deals]}


@dataclass(frozen=True, slots=True, kw_only=True)
class Finder:
    """The deals that are wanted. With `proofs`, each winnable one comes with its grade and a win."""

    dealer: Dealer
    seed: int | None
    daily: datetime.date | None
    count: int
    format: str
    winnable: bool
    difficulty: Grade | None
    proofs: bool = True

    def __post_init__(self) -> None:
        check_whole("count", self.count, 1)
        if self.daily and (self.seed is not None or self.dealer.numbering != "patience"):
            others = Option("seed"), " or ", Option("numbering")
            raise InputError(Option("daily"), " chooses its own seeds, so it cannot go with ", *others)

    @property
    def searches(self) -> bool:
        return self.winnable or self.difficulty is not None

    def find(self, limits: Limits, jobs: int, progress: Callable[[int, int], None]) -> Deals:
        deals: list[Deal] = []
        try:
            for deal in self.stream(limits, jobs):
                deals.append(deal)
                progress(len(deals), self.count)
            stopped = Stop.CANCELLED if len(deals) < self.count else None
        except UnsettledError as error:
            stopped = error.stop
        return Deals(
            rules=self.dealer.rules,
            numbering=self.dealer.numbering,
            format=self.format,
            winnable=self.searches,
            difficulty=self.difficulty,
            daily=self.daily,
            deals=tuple(deals),
            stopped=stopped,
        )

    def stream(self, limits: Limits, jobs: int) -> Generator[Deal, None, None]:
        """Raises InputError, rather than search for ever, if the rules or the limits make them too rare.

        Which deals are a day's depends only on verdicts and grades, so a limit raises UnsettledError.
        """
        first = random.randrange(1, 10**9) if self.seed is None else self.seed
        if self.daily:
            first = int(self.daily.isoformat().replace("-", "")) * SEEDS_A_DAY
        write_position(self.dealer(first), self.format)  # Refuses a wrong seed or format before any search.
        left, misses, cuts = self.count, 0, 0
        with closing(spread(self, upwards(first), limits, job_count(jobs))) as tried:
            for seed, found in enumerate(tried, first):
                if self.daily and seed == first + SEEDS_A_DAY:
                    raise InputError(
                        f"a day has only {self.count - left:,} such deals; lower ", Option("count")
                    )
                if isinstance(found, Deal):
                    yield found
                    left, misses, cuts = left - 1, 0, 0
                    if not left:
                        return
                elif found and self.daily:
                    raise UnsettledError(seed, found)
                elif found not in (None, Stop.NODES) and (cuts := cuts + 1) == _MOST_CUTS:
                    raise InputError(f"{cuts} deals were left undecided, as ", stop_text(found))
                elif (misses := misses + 1) == MOST_MISSES:
                    raise InputError(
                        f"no {f'{self.difficulty} ' if self.difficulty else ''}winnable deal among the "
                        f"{misses:,} seeds up to {seed}: they are too rare under these rules "
                        f"({rules_text(self.dealer.rules)}) and limits; try another grade or other rules"
                    )

    def __call__(self, seeds: Sequence[int], limits: Limits) -> Iterator[Deal | Stop | None]:
        """For each seed: its deal if that is wanted, the limit that left this open, or else None."""
        if not self.searches:
            yield from (self._deal(seed, self.dealer(seed)) for seed in seeds)
            return
        brief = replace(limits, nodes=min(limits.nodes or _NODES, _NODES))
        for seed, decision in zip(seeds, self.dealer.decisions(seeds, brief, self.proofs), strict=True):
            yield None if decision.verdict is Verdict.UNWINNABLE else self._weigh(seed, decision, limits)

    def lost(self, seed: int, stop: Stop) -> Stop:
        return stop

    def _weigh(self, seed: int, decision: Decision, limits: Limits) -> Deal | Stop | None:
        position = self.dealer(seed)
        grade = difficulty(position).grade if self.proofs or self.difficulty else None
        if self.difficulty not in (None, grade):
            return None
        if self.daily and decision.stopped is Stop.NODES:
            (decision,) = self.dealer.decisions([seed], limits, self.proofs)
        if decision.verdict is not Verdict.WINNABLE:
            return decision.stopped
        return self._deal(seed, position, grade, decision.result(position).moves)

    def _deal(
        self, seed: int, position: Position, grade: Grade | None = None, moves: tuple[Move, ...] = ()
    ) -> Deal:
        return Deal(seed, position, write_position(position, self.format), grade, moves)
