"""What a search reports."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

from solver.errors import Message, Option
from solver.games import GAMES, Position
from solver.games.base import Move, Report, Step, heading
from solver.games.layout import FOUNDATION


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNDECIDED = "undecided"


class Stop(StrEnum):
    """What ended a search before it was complete."""

    TIME = "time"
    MEMORY = "memory"
    NODES = "nodes"
    INTERRUPT = "interrupt"
    CANCELLED = "cancelled"
    SYSTEM_MEMORY = "system-memory"
    KILLED = "killed"


class Unchecked(StrEnum):
    """Why a loss has no proof, if not for a limit."""

    RULES = "rules"
    MAX_MOVES = "max-moves"


_CAUSES: dict[Stop | Unchecked, Message] = {
    Unchecked.RULES: Message(
        "it can be won under ", Option("runs", "any"), ", and a proof cannot show that a run must stay whole"
    ),
    Unchecked.MAX_MOVES: Message("a proof cannot count moves, as ", Option("max_moves"), " does"),
    Stop.TIME: Message("the time limit was reached; raise ", Option("time")),
    Stop.MEMORY: Message("the memory limit was reached; raise ", Option("memory")),
    Stop.NODES: Message("the node limit was reached; raise ", Option("nodes")),
    Stop.INTERRUPT: Message("the search was interrupted"),
    Stop.CANCELLED: Message("the search was cancelled"),
    Stop.SYSTEM_MEMORY: Message("the system refused more memory; free some, or raise its limit (ulimit -v)"),
    Stop.KILLED: Message("the system ended the process that was searching, perhaps for want of memory"),
}


def stop_text(stopped: Stop | Unchecked | None) -> Message:
    """Why a search ended early or a loss has no proof, and what to raise."""
    return _CAUSES[stopped or Stop.TIME]


def stop_json(stopped: Stop | None) -> dict[str, Any]:
    """The `stopped` of a report. Memory is "memory" whoever refused it; `stop_reason` tells them apart."""
    if stopped is None:
        return {"stopped": None}
    name = Stop.MEMORY if stopped is Stop.SYSTEM_MEMORY else stopped
    return {"stopped": name.value, "stop_reason": str(stop_text(stopped))}


def unchecked_json(cause: Stop | Unchecked) -> dict[str, Any]:
    return {"unchecked": cause.value, "unchecked_reason": str(stop_text(cause))}


def length_of(moves: Sequence[Move], free_recycles: bool = False) -> int:
    return len(moves) - (moves.count("recycle") if free_recycles else 0)


@dataclass(frozen=True, slots=True, kw_only=True)
class Result(Report):
    """The answer for one position. The referee has replayed `moves`, and `steps` is what it saw.

    `optimal` is set by the shortest-win and best-score searches, `lower_bound` by the first
    and `home` by the second. `memory` is the search's peak, in bytes.

    Under `max_moves` the verdict is about wins that are so short. `lower_bound` is then None only if the
    position is lost altogether, and `longer_win` is the length of a win that was found but is too long.

    `checked` is None unless a check was asked for. It is true if the checker accepted `proof`, the text of a
    proof that the position is lost. For a loss that has none, `unchecked` says why.
    """

    position: Position
    verdict: Verdict
    moves: tuple[Move, ...] = ()
    steps: tuple[Step, ...] = ()
    nodes: int = 0
    seconds: float = 0.0
    memory: int = 0
    stopped: Stop | None = None
    optimal: bool | None = None
    lower_bound: int | None = None
    home: int | None = None
    max_moves: int | None = None
    free_recycles: bool = False
    longer_win: int | None = None
    checked: bool | None = None
    proof: str | None = field(default=None, repr=False)
    unchecked: Stop | Unchecked | None = None

    @property
    def length(self) -> int:
        """The number of moves, less the recycles if they are free."""
        return length_of(self.moves, self.free_recycles)

    @property
    def uses_worry_back(self) -> bool:
        """Whether the line takes a card back from a foundation."""
        return any(step.source == FOUNDATION for step in self.steps)

    def uninterrupted(self) -> Self:
        """This result, unless Ctrl-C cut it short: then the interrupt goes on up."""
        if self.stopped is Stop.INTERRUPT:
            raise KeyboardInterrupt
        return self

    def to_json(self) -> dict[str, Any]:
        position = self.position
        report = heading(position.rules) | {"verdict": self.verdict.value} | stop_json(self.stopped)
        if self.checked is not None:
            report["checked"] = self.checked
        if self.unchecked:
            report |= unchecked_json(self.unchecked)
        if self.home is not None:
            report["home"] = self.home
            if "vegas" in (scores := GAMES[position.game].scores(position.play(*self.moves), ())[0]):
                report["vegas_score"] = scores["vegas"]
        if self.optimal is not None:
            report["optimal"] = self.optimal
        if self.max_moves is not None:
            report |= {"max_moves": self.max_moves, "longer_win": self.longer_win}
        if self.max_moves is not None or (self.optimal is not None and self.home is None):
            report["length"] = self.length if self.verdict is Verdict.WINNABLE else None
            report |= {"lower_bound": self.lower_bound, "free_recycles": self.free_recycles}
        steps = [
            {"source": source, "destination": destination, "cards": list(cards)}
            for source, destination, cards in self.steps
        ]
        cost = {"nodes": self.nodes, "seconds": round(self.seconds, 6)}
        return report | cost | {"moves": list(self.moves), "steps": steps}
