"""Plays a user's own function on a survey's deals. Nothing else imports a module that a user names."""

import inspect
import os
import pkgutil
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import blake2b
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from time import monotonic, perf_counter
from typing import Any, Self, TypeAlias

from solver.engine.limits import Limits
from solver.engine.result import Stop, Verdict
from solver.errors import IllegalMoveError, InputError, Option
from solver.formats import write_position
from solver.games import Position
from solver.games.arguments import refusal
from solver.studies.survey.study import LOST, WON, Row, Study
from solver.studies.survey.summary import Survey

Strategy: TypeAlias = Callable[[Any, Random], str | None]
"""Is given a position as a player sees it, and returns a move, or None to give up."""

MOST_MOVES = 10_000
_POLL_SECONDS = 0.05


class PlayerError(InputError):
    """A user's player failed on the deal `seed`. `survey` has the results until then."""

    seed: int
    survey: Survey

    def after(self, survey: Survey, remark: str) -> Self:
        self.survey, self.args = survey, (*self.args, ". ", remark)
        return self


def identify(player: Strategy | str) -> tuple[str, str]:
    """A player's name, and a checksum of the file that it is in, if there is one."""
    function = _function(player)
    name = f"{function.__module__}:{getattr(function, '__qualname__', type(function).__qualname__)}"
    source = b""
    with suppress(TypeError, OSError):
        source = Path(inspect.getfile(inspect.unwrap(function))).read_bytes()
    return player if isinstance(player, str) else name, blake2b(source, digest_size=8).hexdigest()


def _function(player: Strategy | str) -> Strategy:
    return player if callable(player) else imported(player, "player", "fair, random or tips")


def imported(name: str, option: str, ours: str) -> Callable[..., Any]:
    """The function that an option names as MODULE:FUNCTION. `ours` lists the option's other values."""
    if not (isinstance(name, str) and re.fullmatch(r"\w+(\.\w+)*:\w+(\.\w+)*", name)):
        raise refusal(option, f"{ours}, or your own as MODULE:FUNCTION", name)
    sys.path.insert(0, folder := os.getcwd())
    try:
        function: Callable[..., Any] = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        raise InputError(Option(option, name), f" cannot be loaded: {told(error)}") from error
    finally:
        sys.path.remove(folder)
    if folder not in sys.path:
        sys.path.append(folder)  # For the module's later imports, but behind our own.
    if not callable(function):
        raise InputError(Option(option, name), " is not a function")
    return function


def told(error: BaseException) -> str:
    """An exception, and where in the user's code it arose."""
    library = os.path.dirname(os.__file__), str(Path(__file__).parents[2]), "<frozen"
    frames = [at for at in traceback.extract_tb(error.__traceback__) if not at.filename.startswith(library)]
    where = f" ({os.path.basename(frames[-1].filename)}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {str(error)[:300]}{where}"


@dataclass(frozen=True, slots=True)
class Trial:
    """For each seed: the user's player's game, our player's game, and whether the deal can be won."""

    study: Study
    player: Strategy | str

    def __call__(self, seeds: Sequence[int], limits: Limits) -> Iterator[Row]:
        function = _function(self.player)
        rival = replace(self.study, player=self.study.against)
        for seed in seeds:
            started = perf_counter()
            try:
                won = _wins(function, self.study.dealer(seed), self.study.sample_seed, limits)
            except PlayerError as error:
                error.seed = seed
                raise error.within(f"seed {seed}") from error.__cause__
            seconds = round(perf_counter() - started, 6)
            ((_, theirs, *_),) = rival([seed], limits)
            verdict = Verdict.WINNABLE.value
            if not won and theirs == LOST:
                ((_, verdict, *_),) = replace(rival, player=None)([seed], limits)
            yield seed, WON if won else LOST, None, seconds, None, verdict, theirs

    def lost(self, seed: int, stop: Stop) -> Row:
        return (*self.study.lost(seed, stop), None, None)


def _wins(function: Strategy, position: Position, sample_seed: int, limits: Limits) -> bool:
    """The function runs in a thread that is handed only what a player sees, and that we can stop awaiting."""
    # Seeded from what is in view, the generator can say nothing of the deal's seed or its hidden cards.
    rng = Random(f"{sample_seed} {write_position(position.as_seen())}")
    views, moves = SimpleQueue[Position | None](), SimpleQueue[object]()
    threading.Thread(target=_sit, args=(function, rng, views, moves), daemon=True).start()
    try:
        for number in range(1, MOST_MOVES + 1):
            if position.is_won or not position.legal_moves():
                return position.is_won
            views.put(position.as_seen())
            if (move := _awaited(moves, number, limits)) is None:
                return False
            try:
                position = position.play(move)
            except IllegalMoveError as error:
                raise PlayerError(
                    f"the player's move {number} ({move[:40]}) is illegal: ", error.reason
                ) from None
    finally:
        views.put(None)
    raise PlayerError(
        f"the player's game is endless: it made {MOST_MOVES:,} moves. It can return None to give up"
    )


def _sit(
    function: Strategy, rng: Random, views: SimpleQueue[Position | None], moves: SimpleQueue[object]
) -> None:
    try:
        while view := views.get():
            moves.put(function(view, rng))
    except BaseException as error:
        moves.put(error)


def _awaited(moves: SimpleQueue[object], number: int, limits: Limits) -> str | None:
    started = monotonic()
    while not limits.is_cancelled:
        if limits.progress:
            limits.progress(0, monotonic() - started)
        try:
            move = moves.get(timeout=_POLL_SECONDS)
        except Empty:
            if monotonic() - started < limits.time:
                continue
            raise PlayerError(
                f"the player's move {number} took longer than ", Option("time", limits.time)
            ) from None
        if isinstance(move, KeyboardInterrupt):
            raise move
        if isinstance(move, BaseException):
            raise PlayerError(f"at move {number} the player raised {told(move)}") from move
        if move is None or isinstance(move, str):
            return move
        raise PlayerError(
            f'the player\'s move {number} is {repr(move)[:40]}, not a move such as "7H-3", or None'
        )
    return None
