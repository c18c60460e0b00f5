"""What to play: hints, the review of a game, and the redeal of Cats."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, TypedDict, Unpack, overload

from solver.analysis import hint as hints
from solver.analysis.fair import FairHint, fair_hint
from solver.analysis.hint import Hint
from solver.engine.limits import DEFAULT_MEMORY, DEFAULT_TIME, Cancel, Limits, Progress
from solver.errors import InputError, Option
from solver.games import Position, checked
from solver.games.arguments import check_positive, check_switches, refusal
from solver.games.base import Move, check_line

if TYPE_CHECKING:
    from solver.analysis.cats.redeal import Redeal
    from solver.analysis.fair_review import FairReview
    from solver.analysis.review import Review


class SearchKeywords(TypedDict, total=False):
    time: float
    memory: float
    nodes: int | None
    cancel: Cancel | None
    progress: Progress | None


@overload
def hint(
    position: Position, *, fair: Literal[False] = ..., thorough: bool = ..., **limits: Unpack[SearchKeywords]
) -> Hint: ...


@overload
def hint(
    position: Position,
    *,
    fair: Literal[True],
    effort: float | None = ...,
    sample_seed: int | None = ...,
    **limits: Unpack[SearchKeywords],
) -> FairHint: ...


@overload
def hint(
    position: Position,
    *,
    fair: bool,
    thorough: bool = ...,
    effort: float | None = ...,
    sample_seed: int | None = ...,
    **limits: Unpack[SearchKeywords],
) -> Hint | FairHint: ...


def hint(
    position: Position,
    *,
    fair: bool = False,
    thorough: bool = False,
    effort: float | None = None,
    sample_seed: int | None = None,
    time: float = DEFAULT_TIME,
    memory: float = DEFAULT_MEMORY,
    nodes: int | None = None,
    cancel: Cancel | None = None,
    progress: Progress | None = None,
) -> Hint | FairHint:
    """The move to play, and what every legal move leads to.

    By default all cards are seen, and each move gets a verdict; `thorough` spends all of the limits on
    that, if need be. With `fair`, only what a player can know is used, and each move gets a chance of
    winning; `effort` (default 1) scales the number of guesses, and `sample_seed` (default 0) seeds them.
    """
    check_switches(fair=fair, thorough=thorough)
    limits = Limits(time, memory, nodes, cancel, progress)
    if not fair:
        if effort is not None or sample_seed is not None:
            tuning = Option("sample_seed"), " and ", Option("effort"), " tune a fair hint's guesses"
            raise InputError(*tuning, ", so they need ", Option("fair", True))
        return hints.hint(checked(position), limits, thorough=thorough)
    if thorough:
        clash = Option("thorough"), " does not go with ", Option("fair")
        raise InputError(*clash, "; ", Option("effort"), " makes a fair hint think harder")
    if effort is not None:
        check_positive("effort", effort)
    if sample_seed is not None and type(sample_seed) is not int:
        raise refusal("sample_seed", "a whole number", sample_seed)
    return fair_hint(checked(position), limits, seed=sample_seed or 0, effort=effort or 1.0)


@overload
def review(
    position: Position,
    moves: Iterable[Move],
    *,
    fair: Literal[False] = ...,
    thorough: bool = ...,
    **limits: Unpack[SearchKeywords],
) -> "Review": ...


@overload
def review(
    position: Position, moves: Iterable[Move], *, fair: Literal[True], **limits: Unpack[SearchKeywords]
) -> "FairReview": ...


@overload
def review(
    position: Position,
    moves: Iterable[Move],
    *,
    fair: bool,
    thorough: bool = ...,
    **limits: Unpack[SearchKeywords],
) -> "Review | FairReview": ...


def review(
    position: Position,
    moves: Iterable[Move],
    *,
    fair: bool = False,
    thorough: bool = False,
    time: float = DEFAULT_TIME,
    memory: float = DEFAULT_MEMORY,
    nodes: int | None = None,
    cancel: Cancel | None = None,
    progress: Progress | None = None,
) -> "Review | FairReview":
    """Find which of the moves played from a position lost the game, why, and what would have kept the win.

    With `fair`, each move is judged instead on what the player knew then, by the chance that it gave up.
    Cards that were never seen may then be "??", and `progress` is told the moves judged in place of nodes.

    Raises IllegalMoveError for a move that the rules forbid.
    """
    from solver.analysis import fair_review, review  # A hint starts sooner without them.

    check_switches(fair=fair, thorough=thorough)
    check_line(moves)
    limits = Limits(time, memory, nodes, cancel, progress)
    if not fair:
        return review.review(checked(position), tuple(moves), limits, thorough=thorough)
    if thorough:
        raise InputError(Option("thorough"), " does not go with ", Option("fair"))
    return fair_review.fair_review(checked(position), tuple(moves), limits)


def redeal(
    position: Position,
    *,
    time: float = DEFAULT_TIME,
    memory: float = DEFAULT_MEMORY,
    nodes: int | None = None,
    cancel: Cancel | None = None,
    progress: Progress | None = None,
) -> "Redeal":
    """Cats: rate the 24 ways to gather the piles, after the best way to lay any cards left in the stock."""
    from solver.analysis.cats.redeal import rate_gatherings

    return rate_gatherings(checked(position), Limits(time, memory, nodes, cancel, progress))
