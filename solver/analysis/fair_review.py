"""The review that judges each move on what the player knew, and so tells luck from error."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import takewhile
from typing import Any, NamedTuple

from solver.analysis.analysts import analyst_of
from solver.analysis.fair import hint_within
from solver.analysis.review import bracket, positions_along
from solver.analysis.words import chance_text, explain
from solver.engine.base import Comparison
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
_MOMENTS, _MOST_KEPT = 3, 16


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
        return _chance_after(self.moves, self.start_chance)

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
        end = f"it is {chance_text(self.chance)}" if self.chance else "the game is lost"
        if self.position.play(*(move.move for move in self.moves)).is_won:
            end = "you won"
        given_up, luck = (count(round(100 * abs(part)), "point") for part in (self.given_up, self.luck))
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


_kept: dict[Position, list[ReviewedMove]] = {}
"""By start, the moves last judged. The page asks for ever more of a game, to show progress."""


def fair_review(start: Position, moves: Sequence[Move], limits: Limits) -> FairReview:
    """Review a game from a checked position. `limits.progress` is told the moves judged, in place of nodes.

    A move's judgement depends on nothing that came later. Raises IllegalMoveError.
    """
    run = Run(replace(limits, progress=None))
    positions = positions_along(start, moves)
    judge = _Judge(start, run)
    start_chance = _rounded(judge.hint(judge.known(start)).chance)
    # A node limit must end a review at the same place on every run, so it gets nothing that was kept.
    kept = _kept if limits.nodes is None else {}
    earlier = zip(kept.get(start, []), moves, strict=False)
    judged = [found for found, _ in takewhile(lambda pair: pair[0].move == pair[1], earlier)]
    for number in range(len(judged) + 1, len(moves) + 1):
        chance = _chance_after(judged, start_chance)
        found = judge.review(number, positions[number - 1], moves[number - 1], chance)
        if run.is_spent:
            break
        judged = kept[start] = [*judged, found]
        if limits.progress:
            limits.progress(number, run.seconds)
    if len(kept) > _MOST_KEPT:
        kept.clear()
    review = FairReview(position=start, moves=tuple(judged), start_chance=start_chance, stopped=run.spent)
    if start.unknown or review.stopped:
        return review
    with side_run(run, _HINDSIGHT_NODES) as side:
        _, low, high = bracket(positions, open_decider(start), side)
    unlucky = low + 1 == high <= len(moves) and (judged[low].label not in FLAWS if high else start_chance)
    return replace(review, bad_luck_at=high if unlucky else None)


class _Judge:
    def __init__(self, start: Position, run: Run) -> None:
        self._analyst, self._run = analyst_of(start), run
        self.known = partial(self._analyst.as_known, start)
        self.hint = cache(partial(hint_within, run=run, every_move=False))

    def review(self, number: int, position: Position, move: Move, chance: float) -> ReviewedMove:
        shown, after = self.known(position), self.known(position.play(move))
        if "-" in move and wanted(shown):
            raise InputError(f"a card that was face up before move {number} ({move}) is given as {UNKNOWN}")
        found = ReviewedMove(number, move, sentence(shown, move), "best", chance, move, chance)
        free = self._analyst.is_free(shown, move)
        if chance and not (free or wanted(shown)):
            found = self._blamed(found, shown, position.as_seen())
        turned = after.unknown < shown.unknown
        if found.chance and (turned or not free) and not wanted(after):
            fresh = self.hint(after).chance
            if turned or fresh in (0, 1):
                return found._replace(luck=round(_rounded(fresh) - found.chance, 4))
        return found

    def _blamed(self, found: ReviewedMove, shown: Position, seen: Position) -> ReviewedMove:
        """The player knew `shown`. A fair hint knows `seen`, with any stock that is free to look through."""
        move, chance, plan = found.move, found.chance, self.hint(shown).plan
        first, second, error = self._compared(shown, move)
        if first <= second:
            return found
        found = found._replace(label="good", best=plan[0])
        if not _is_sure(first, second, error) or (
            seen != shown and not _is_sure(*self._compared(seen, move))
        ):
            return found
        reason, left = self._analyst.drawback(shown, move, plan), 0.0
        if second:
            left = _rounded(chance - (first - second - error) * min(1, chance / first))
        else:
            proof = self._analyst.reason(shown.play(move), self._run, _REASON_EFFORT)
            reason = f"After it the game cannot be won. {proof.cause if proof.blocking else reason}"
        label = next((flaw for flaw, least in FLAWS.items() if chance - left >= least), "good")
        return found._replace(label=label, chance=left, reason=reason, better=explain(shown, plan))

    def _compared(self, shown: Position, move: Move) -> Comparison:
        """The hint against this move, with more guesses while a difference that matters is in doubt."""
        best = self.hint(shown).best or move
        if best == move:
            return Comparison(0, 0, 0)
        for effort in _EFFORTS:
            first, second, error = compare(shown, best, move, self._run, seed=effort, effort=effort)
            if 0 < second < _SLIGHT and not wanted(after := shown.play(move)):
                second = self.hint(after).chance  # It also tries the moves that the adviser leaves out.
            beyond_doubt = not error or (effort > 1 and first - second > _BEYOND_DOUBT * error)
            if first - second < _SLIGHT or beyond_doubt or not second:
                break
        return Comparison(first, second, error)


def _is_sure(first: float, second: float, error: float) -> bool:
    """Whether the second move is worse, by a proof or by more than noise could explain."""
    return first > second == 0 or first - second >= max(_SLIGHT, _SURE * error)


def _rounded(chance: float) -> float:
    """Only a proof gives 0 or 1."""
    return chance if chance in (0, 1) else min(max(round(chance, 4), 0.0001), 0.9999)


def _chance_after(moves: Sequence[ReviewedMove], start_chance: float) -> float:
    return round(moves[-1].chance + moves[-1].luck, 4) if moves else start_chance
