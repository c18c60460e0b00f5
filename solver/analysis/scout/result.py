"""What `scout` reports."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from solver.analysis.scout.words import Words, ask_text, landmark_text, loss_text, open_text, restart_text
from solver.engine.result import Stop, Verdict, stop_json, stop_text
from solver.errors import Message
from solver.games import Position
from solver.games.base import Move, Report, heading
from solver.games.cards import count
from solver.games.layout import Place
from solver.games.unseen import is_fresh, wanted
from solver.games.words import sentences


class Pending(StrEnum):
    """The verdict while more cards must be seen."""

    OPEN = "open"


@dataclass(frozen=True, slots=True, kw_only=True)
class Scouted(Report):
    """Take back the last `undo` of the moves `played` on `deal`, and then play `moves`.

    `chance` estimates whether the deal can be won from its start. It is 0 or 1 only where that is proved,
    and None if a limit left no estimate.
    """

    deal: Position
    played: tuple[Move, ...]
    verdict: Verdict | Pending
    undo: int
    moves: tuple[Move, ...]
    chance: float | None
    stopped: Stop | None
    nodes: int
    seconds: float

    @property
    def kept(self) -> tuple[Move, ...]:
        """The moves that stay on the table."""
        return self.played[: len(self.played) - self.undo]

    @property
    def after(self) -> tuple[Move, ...]:
        """The moves that stand on the table once the advice has been followed."""
        return self.kept + self.moves

    @property
    def restart(self) -> tuple[Move, ...] | None:
        """The moves to play again after a restart, where that takes fewer taps than undoing."""
        return self.kept if 1 + len(self.kept) < self.undo and is_fresh(self.deal) else None

    @property
    def ask(self) -> tuple[Place, ...]:
        """Where unseen cards are then in view."""
        table, steps = self.deal.replay(self.after)
        return wanted(table, *steps[-1:]) if self.verdict is Pending.OPEN else ()

    @property
    def unseen(self) -> int:
        return self.deal.unknown

    @property
    def words(self) -> Words:
        restart = self.restart
        landmark = landmark_text(self.deal, self.kept, self.played[-self.undo]) if self.undo else ""
        return Words(
            outlook=self._outlook(),
            undo=landmark and f"Undo {count(self.undo, 'move')}, back to {landmark}.",
            restart="" if restart is None else restart_text(self.deal, restart),
            moves=tuple(sentences(self.deal.play(*self.kept), self.moves)),
            ask=ask_text(self.ask),
            landmark=landmark,
        )

    def _outlook(self) -> str:
        if self.verdict is Verdict.UNDECIDED:
            return Message("Undecided: ", stop_text(self.stopped), ".")
        if self.verdict is Verdict.UNWINNABLE:
            return loss_text(self.deal)
        if self.verdict is Verdict.WINNABLE:
            length = count(len(self.moves), "more move")
            return f"This deal can be won, in {length}." if self.moves else "The game is won."
        return open_text(self.unseen, self.chance)

    def to_json(self) -> dict[str, Any]:
        told, restart = self.words, self.restart
        advice = {
            "verdict": self.verdict.value,
            "undo": self.undo,
            "moves": list(self.moves),
            "restart": None if restart is None else list(restart),
            "ask": [place._asdict() for place in self.ask],
            "unseen": self.unseen,
            "chance": self.chance and round(self.chance, 2),
            "words": told.to_json(),
            "text": told.text,
        }
        cost = {"nodes": self.nodes, "seconds": round(self.seconds, 6)}
        return heading(self.deal.rules, fair=True) | advice | stop_json(self.stopped) | cost
