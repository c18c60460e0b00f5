"""The review that judges each move on what the player knew, and so tells luck from error."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from solver.analysis.analysts import analyst_of
from solver.analysis.fair import FairHint, hint_within
from solver.analysis.review import bracket, positions_along
from solver.analysis.words import chance_text, explain
from solver.engine.decide import open_decider
from solver.engine.fair import compare
from solver.engine.limits import Limits, Run
from solver.engine.result import Stop, stop_json, stop_text
from solver.engine.side import side_run
from solver.errors import InputError, Message
from solver.games import Position
from solver.games.base import Move, Report, heading
from solver.games.cards import UNKNOWN, count, listed
from solver.games.unseen import wanted
from solver.games.words import sentence

FLAWS = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.04}
"""The least chance that a move must give up to get each label."""

_EFFORTS = (1, 4, 16)
_SLIGHT = 0.02
"""A smaller difference is not worth more guesses, and no more than this is within an estimate's bias."""
_SURE, _BEYOND_DOUBT = 3, 5
"""In standard errors: the difference that counts, and that which needs no more guesses."""
_REASON_EFFORT, _HINDSIGHT_NODES = 0.25, 500_000
_MOMENTS, _MOST_KEPT = 3, 2_000

K = TypeVar("K")
V = TypeVar("V")


class ReviewedMove(NamedTuple):
    """`chance` is after the move but before any card that it turns up, and `luck` is what that card changed.

    `best_chance` is the chance before the move, which `best` would have kept. If the move gave some up,
    `reason` says what it spoils and `better` what `best` is for.
    """

    number: int
    move: Move
    text: str
    label: str
    chance: float
    best: Move
    best_chance: float
    luck: float = 0.0
    reason: str | None = None
    better: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class FairReview(Report):
    """`start_chance`, less `given_up` and plus `luck`, is `chance`: that of winning after the last move.

    `bad_luck_at` is the number of a sound move that lost the game as the hidden cards lay, or 0 if the game
    was lost from the start. If `stopped` names a limit, `moves` ends with the last that was judged.
    """

    position: Position
    moves: tuple[ReviewedMove, ...]
    start_chance: float
    bad_luck_at: int | None = None
    stopped: Stop | None = None

    @property
    def given_up(self) -> float:
        return round(sum(move.best_chance - move.chance for move in self.moves), 4)

    @property
    def luck(self) -> float:
        return round(sum(move.luck for move in self.moves), 4)

    @property
    def chance(self) -> float:
        return round(self.moves[-1].chance + self.moves[-1].luck, 4) if self.moves else self.start_chance

    @property
    def moments(self) -> tuple[ReviewedMove, ...]:
        """The moves that mattered most, the worst first."""
        flawed = (move for move in self.moves if move.label in FLAWS)
        return tuple(sorted(flawed, key=lambda move: move.chance - move.best_chance)[:_MOMENTS])

    @property
    def headline(self) -> str:
        labels = [move.label for move in self.moves]
        flaws = [count(labels.count(flaw), flaw).replace("cys", "cies") for flaw in FLAWS if flaw in labels]
        return f"{listed(flaws) if flaws else 'No mistake'} in {count(len(labels), 'move')}."

    @property
    def text(self) -> str:
        """Where the chance went."""
        end = {0.0: "the game is lost", 1.0: "the win is sure"}.get(
            self.chance, f"it is {chance_text(self.chance)}"
        )
        if self.position.play(*(move.move for move in self.moves)).is_won:
            end = "you won"
        given_up, luck = (count(round(100 * abs(sum)), "point") for sum in (self.given_up, self.luck))
        parts = [
            f"Your chance began at {chance_text(self.start_chance)}, and in the end {end}. Your choices gave "
            f"up {given_up}, and the luck of the cards {'cost' if self.luck < 0 else 'gave'} you {luck}."
        ]
        if self.bad_luck_at:
            parts.append(
                f" As the hidden cards lay, move {self.bad_luck_at} lost the game, but it was sound on what "
                "you knew: that was bad luck."
            )
        elif self.bad_luck_at == 0:
            parts.append(" As the hidden cards lay, no play could have won: that was bad luck.")
        if self.stopped:
            parts.append(Message(" The later moves were not judged: ", stop_text(self.stopped), "."))
        return Message(*parts)

    def to_json(self) -> dict[str, Any]:
        figures = ("start_chance", "given_up", "luck", "chance", "bad_luck_at", "headline")
        return heading(self.position.rules, fair=True) | {
            **{name: getattr(self, name) for name in figures},
            "text": str(self.text),
            "moments": [move._asdict() for move in self.moments],
            "moves": [move._asdict() for move in self.moves],
            **stop_json(self.stopped),
        }


def fair_review(start: Position, moves: Sequence[Move], limits: Limits) -> FairReview:
    """Review a game from a checked position. `limits.progress` is told the moves judged, in place of nodes.

    A move's judgement depends on nothing that came later. Raises IllegalMoveError.
    """
    run = Run(replace(limits, progress=None))
    positions = positions_along(start, moves)
    known = [analyst_of(start).as_known(start, position) for position in positions]
    for number, (move, shown) in enumerate(zip(moves, known, strict=False), 1):
        if "-" in move and wanted(shown):
            raise InputError(f"a card that was face up before move {number} ({move}) is given as {UNKNOWN}")
    chance = start_chance = round(_hint(known[0], run).chance, 4)
    judged: list[ReviewedMove] = []
    for number, move in enumerate(moves, 1):
        shown, after = known[number - 1 : number + 1]
        found = _judged(number, move, chance, shown, positions[number - 1].as_seen(), run)
        chance = found.chance
        if after.is_won or (chance and after.unknown < shown.unknown and not wanted(after)):
            chance = round(_hint(after, run).chance, 4)
        if run.is_spent:
            break
        judged.append(found._replace(luck=round(chance - found.chance, 4)))
        if limits.progress:
            limits.progress(number, run.seconds)
    stopped, unlucky = run.spent, None
    if not (start.unknown or stopped):
        with side_run(run, _HINDSIGHT_NODES) as side:
            _, low, high = bracket(positions, open_decider(start), side)
        if low + 1 == high <= len(moves) and (judged[low].label not in FLAWS if high else start_chance):
            unlucky = high
    return FairReview(
        position=start, moves=tuple(judged), start_chance=start_chance, bad_luck_at=unlucky, stopped=stopped
    )


def _judged(
    number: int, move: Move, chance: float, shown: Position, seen: Position, run: Run
) -> ReviewedMove:
    """The player knew `shown`. A fair hint knows `seen`, which also has any stock that is free to look at."""
    analyst = analyst_of(shown)
    found = ReviewedMove(number, move, sentence(shown, move), "best", chance, move, chance)
    if not chance or wanted(shown) or analyst.is_free(shown, move):
        return found
    plan, (share, gap) = _hint(shown, run).plan, _loss(shown, move, run)
    if share is None:
        return found
    found = found._replace(label="good", best=plan[0])
    if not share or (seen != shown and not _loss(seen, move, run)[0]):
        return found
    lost = chance if share == 1 else round(min(gap, share * chance), 4)
    reason = analyst.drawback(shown, move, plan)
    if share == 1:
        proof = analyst.reason(shown.play(move), run, _REASON_EFFORT)
        reason = f"After it the game cannot be won. {proof.cause if proof.blocking else reason}"
    label = next((flaw for flaw, least in FLAWS.items() if lost >= least), "good")
    return found._replace(
        label=label, chance=round(chance - lost, 4), reason=reason, better=explain(shown, plan)
    )


# The page asks for ever longer starts of a game, to show progress, so the costly answers are kept.
_HINTS: dict[Position, FairHint] = {}
_LOSSES: dict[tuple[Position, Move], tuple[float | None, float]] = {}


def _kept(answers: dict[K, V], key: K, run: Run, work: Callable[[], V]) -> V:
    """A node limit must end a review at the same place every time, so it gets no kept answer."""
    answer = (run.limits.nodes is None and answers.get(key)) or work()
    if len(answers) > _MOST_KEPT:
        answers.clear()
    if not run.is_spent:
        answers[key] = answer
    return answer


def _hint(shown: Position, run: Run) -> FairHint:
    return _kept(_HINTS, shown, run, lambda: hint_within(shown, run, every_move=False))


def _loss(shown: Position, move: Move, run: Run) -> tuple[float | None, float]:
    return _kept(_LOSSES, (shown, move), run, lambda: _measured_loss(shown, move, run))


def _measured_loss(shown: Position, move: Move, run: Run) -> tuple[float | None, float]:
    """What a move surely gives up against the hint: as a share of the hint's chance, and as a difference.

    The share is 0 for a loss that noise could explain, and None if the move does no worse than the hint.
    """
    best = _hint(shown, run).best
    if best in (move, None):
        return None, 0
    for effort in _EFFORTS:
        first, second, error = compare(shown, best or move, move, run, seed=effort, effort=effort)
        if second < _SLIGHT and not wanted(after := shown.play(move)) and not (second == error == 0):
            second = max(
                second, _hint(after, run).chance
            )  # The hint tries moves that the adviser leaves out.
        gap = first - second
        if gap and not second:
            return 1, gap
        if gap < _SLIGHT or not error or (effort > 1 and gap > _BEYOND_DOUBT * error) or run.is_spent:
            break
    if gap < max(_SLIGHT, _SURE * error):
        return 0 if gap > 0 else None, 0
    return (gap - error) / first, gap - error
