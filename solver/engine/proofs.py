"""Proofs of loss: making one for a result, and checking one within the limits.

The checkers are solver/games/*/proof.py, and docs/reference/proofs.md has the format.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from solver.engine.codec import require_known
from solver.engine.decide import engine_of, open_decider
from solver.engine.limits import Limits, Run
from solver.engine.result import Result, Stop, Unchecked, Verdict, stop_json, stop_text
from solver.errors import InputError, InternalError, Message
from solver.games import GAMES, Position
from solver.games.arguments import check_type
from solver.games.base import Report, heading

_PIECE = 1 << 16
_LONGEST_LINE = 1 << 20


@dataclass(frozen=True, slots=True, kw_only=True)
class ProofCheck(Report):
    """Whether a proof shows that `position` is lost. If not, `reason` says why, and `stopped` any limit."""

    position: Position
    reason: str | None = None
    stopped: Stop | None = None

    @property
    def proved(self) -> bool:
        return self.reason is None

    def to_json(self) -> dict[str, Any]:
        report = heading(self.position.rules) | {"proved": self.proved} | stop_json(self.stopped)
        return report if self.proved else report | {"reason": str(self.reason)}


class _LimitError(Exception):
    """Ends a check from inside."""


def check_proof(position: Position, proof: Iterable[str], run: Run, held: int = 0) -> ProofCheck:
    """Check a proof, given as its text or in pieces. `held` is the memory that those already take."""
    require_known(position)

    def pulse(size: int) -> None:
        if run.limits.progress:
            run.limits.progress(run.nodes, run.seconds)
        run.stopped = Stop.MEMORY if held + size > run.limits.byte_limit else run.spent
        if run.stopped:
            raise _LimitError

    lines = chain.from_iterable(_lines(proof, lambda: pulse(0)))
    try:
        first = next(lines, "").removeprefix("\ufeff")
        if not (named := re.fullmatch(r"patience proof (\d+) (\w+)", " ".join(first.split()))):
            raise InputError('this is not a proof: its first line is not "patience proof 1" and a game')
        if named[1] != "1" or named[2] not in GAMES:
            raise InputError("this patience does not know the proof's format or game; use a newer patience")
        if named[2] != position.game:
            return ProofCheck(position=position, reason=f"it is a proof about {GAMES[named[2]].short}")
        reason = engine_of(position).open_checker(position, pulse).check(chain([first], lines))
    except _LimitError:
        reason = Message("the check was cut short: ", stop_text(run.stopped))
        return ProofCheck(position=position, reason=reason, stopped=run.stopped)
    except InputError:
        raise
    except ValueError as error:
        raise InputError(str(error)) from None
    return ProofCheck(position=position, reason=reason)


def _lines(proof: Iterable[str], between: Callable[[], None]) -> Iterator[list[str]]:
    rest = ""
    for text in [proof] if isinstance(proof, str) else proof:
        check_type("proof", text, str, "the text of a proof")
        for start in range(0, len(text), _PIECE):
            *lines, rest = (rest + text[start : start + _PIECE]).split("\n")
            if len(rest) > _LONGEST_LINE:
                raise InputError(f"this is not a proof: a line has more than {_LONGEST_LINE:,} characters")
            yield lines
            between()
    yield [rest] if rest else []


def with_proof(result: Result, limits: Limits) -> Result:
    """The result with `checked` set: for a loss, by making a proof and checking it, in the time left."""
    if result.verdict is not Verdict.UNWINNABLE:
        return replace(result, checked=False)
    if result.max_moves is not None and result.lower_bound is not None:
        return replace(result, checked=False, unchecked=Unchecked.MAX_MOVES)
    if result.stopped is Stop.INTERRUPT:
        return replace(result, checked=False, unchecked=result.stopped)
    run = Run(limits, after=replace(result, nodes=0))
    try:
        proof, cause = _prove(result.position, run)
    except MemoryError:
        proof, cause = None, Stop.SYSTEM_MEMORY
    return replace(
        result, proof=proof, checked=not cause, unchecked=cause, seconds=run.seconds, memory=run.memory
    )


def _prove(position: Position, run: Run) -> tuple[str, None] | tuple[None, Stop | Unchecked]:
    """A proof that the checker has accepted, for a position found lost, or why there is none."""
    engine = engine_of(position)
    provable = engine.as_proved(position)
    if provable is not position and open_decider(provable).verdict(run) is not Verdict.UNWINNABLE:
        return None, run.stopped or Unchecked.RULES
    prover = engine.open_prover(provable)
    if run.drive(prover) is Verdict.WINNABLE:
        raise InternalError("the search found this position lost, but that has no proof")
    if run.stopped or (proof := prover.proof()) is None:
        return None, run.stopped or Stop.MEMORY
    try:
        found = check_proof(position, proof, run, len(proof))
    except InputError as error:
        raise InternalError(f"the checker could not read the solver's proof: {error}") from error
    if found.stopped:
        return None, found.stopped
    if not found.proved:
        raise InternalError(f"the checker rejected the solver's proof: {found.reason}")
    return proof, None
