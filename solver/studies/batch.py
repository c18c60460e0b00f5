"""Many deals solved in order: positions into results, and seeds or files into lines of JSON."""

import json
import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence, Sized
from contextlib import closing, suppress
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import chain, groupby, tee
from typing import Any, NamedTuple, TypeAlias

from solver.engine.bulk import Decision, decide_decks, decide_positions
from solver.engine.codec import require_known
from solver.engine.goals import pursue
from solver.engine.limits import Limits
from solver.engine.lines import Goal
from solver.engine.proofs import with_proof
from solver.engine.result import Result, Stop, Verdict
from solver.errors import InputError, InternalError, Message, Option
from solver.formats.batch import Entry, iter_deals, read_entry
from solver.games import GAMES, RULES, Position, RuleFlags, Rules, checked, make_rules
from solver.games.base import heading
from solver.studies.parallel import spread
from solver.studies.seeds import Dealer


class _Lineless(Result):
    """A result whose line was not wanted."""

    __slots__ = ()

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in super().to_json().items() if key not in ("moves", "steps")}


@dataclass(frozen=True, slots=True)
class Solving:
    """Turns checked positions into results."""

    goal: Goal
    moves: bool
    check: bool = False

    def results(self, positions: Iterable[Position], limits: Limits, jobs: int) -> Iterator[Result]:
        """Threads serve here, as they ask nothing of the caller's script."""
        ours, theirs = tee(_usable(positions))
        lazy = jobs == 1 and not isinstance(positions, Sized)
        with closing(spread(self, theirs, limits, jobs, lazy=lazy, threads=True)) as found:
            for result in found:
                next(ours)
                yield result
        if position := next(ours, None):
            yield self.lost(position, Stop.CANCELLED)

    def __call__(self, positions: Sequence[Position], limits: Limits) -> Iterator[Result]:
        if self.goal == Goal():
            decisions = chain.from_iterable(decide_positions(positions, limits, lines=self.moves))
            results: Iterator[Result] = map(Decision.result, decisions, positions)
        else:
            results = (pursue(self.goal, position, limits).uninterrupted() for position in positions)
        return (self.finished(result, limits) for result in results)

    def lost(self, position: Position, stop: Stop) -> Result:
        return self.finished(Result(position=position, verdict=Verdict.UNDECIDED, stopped=stop), Limits())

    def finished(self, result: Result, limits: Limits) -> Result:
        """The result with its loss checked and its line left out, as far as those are wanted."""
        if self.check:
            result = with_proof(result, limits)
        if self.moves:
            return result
        return _Lineless(**{field.name: getattr(result, field.name) for field in fields(result)})


def _usable(positions: Iterable[Position]) -> Iterator[Position]:
    for number, position in enumerate(positions, 1):
        try:
            require_known(checked(position))
        except InputError as error:
            raise error.within(f"position {number}") from None
        yield position


class Refused(NamedTuple):
    """A deal that cannot be used."""

    id: str
    cause: Message


Answer: TypeAlias = tuple[Verdict, str] | Refused
"""A verdict and its line of output."""


@dataclass(frozen=True, kw_only=True)
class Batch:
    """All the work for a deal, from its seed or text to its line of output."""

    solving: Solving
    numbering: str | None
    format: str | None
    game: str | None
    rules: RuleFlags

    def answers(
        self,
        files: Sequence[str],
        seeds: range | None,
        limits: Limits,
        jobs: int,
        note: Callable[[str], None],
    ) -> Generator[Answer, None, None]:
        if seeds is not None:
            if files or self.format is not None:
                raise InputError(Option("seeds"), " cannot go with files or their ", Option("format"))
            self._dealer.check(seeds)
            return spread(self, seeds, limits, jobs)
        if not files:
            raise InputError("name the deals: files, - for standard input, or ", Option("seeds", "A-B"))
        if self.numbering is not None:
            raise InputError(Option("numbering"), " says whose the seeds are, so it needs ", Option("seeds"))
        # A file may name its own game, so with none given the rules are checked for the game they imply.
        implied = next((RULES[rule][0].name for rule in self.rules if rule in RULES), None)
        make_rules(self.game or implied, self.rules)
        entries = iter_deals(files, format=self.format, game=self.game, rules=self.rules, note=note)
        return spread(self, entries, limits, jobs, piped=not all(map(os.path.isfile, files)))

    def __call__(self, deals: Sequence[Any], limits: Limits) -> Iterator[Answer]:
        """With no line to print, seeds and plain decks need never become positions."""
        if self.solving.moves or self.solving.goal != Goal():
            yield from (self._answer(deal, limits) for deal in deals)
        elif isinstance(deals[0], int):
            yield from self._lines(deals, self._dealer.rules, self._dealer.decisions(deals, limits), limits)
        else:
            decked = ((entry, entry.deck) for entry in deals)
            for rules, alike in groupby(decked, lambda pair: self._deck_rules.get(len(pair[1] or ()))):
                entries, decks = zip(*alike, strict=True)
                if rules is None:
                    yield from (self._answer(entry, limits) for entry in entries)
                else:
                    decisions = chain.from_iterable(decide_decks(decks, rules, limits))
                    yield from self._lines(entries, rules, decisions, limits)

    def lost(self, deal: Entry | int, stop: Stop) -> Answer:
        return self._worked(deal, lambda position: self.solving.lost(position, stop))

    @cached_property
    def _dealer(self) -> Dealer:
        return Dealer(make_rules(self.game, self.rules), self.numbering or "patience")

    @cached_property
    def _deck_rules(self) -> dict[int, Rules]:
        """The rules for a plain deck, by its size, for each game that the options allow."""
        found = {}
        for name, game in GAMES.items():
            if self.game in (None, name) and self.format in (None, "deck"):
                with suppress(InputError):
                    found[len(game.deck)] = make_rules(name, self.rules)
        return found

    def _lines(
        self, deals: Sequence[Entry | int], rules: Rules, decisions: Iterator[Decision], limits: Limits
    ) -> Iterator[Answer]:
        """What `_worked` would give, in a fraction of the time."""
        head = json.dumps(heading(rules))[1:-1]
        ending = '"stopped": null' + ', "checked": false' * self.solving.check
        for deal, decision in zip(deals, decisions, strict=True):
            verdict, nodes, seconds, _, stopped, _ = decision
            if stopped or (self.solving.check and verdict is Verdict.UNWINNABLE):
                yield self._worked(
                    deal, lambda position, made=decision: self.solving.finished(made.result(position), limits)
                )
            else:
                name = f'"{deal}"' if isinstance(deal, int) else json.dumps(deal.id)
                cost = f'"nodes": {nodes}, "seconds": {seconds:.6f}'
                yield verdict, f'{{"id": {name}, {head}, "verdict": "{verdict!s}", {ending}, {cost}}}'

    def _answer(self, deal: Entry | int, limits: Limits) -> Answer:
        return self._worked(deal, lambda position: next(self.solving([position], limits)))

    def _worked(self, deal: Entry | int, solve: Callable[..., Result]) -> Answer:
        name = str(deal) if isinstance(deal, int) else deal.id
        try:
            if isinstance(deal, int):
                result = solve(self._dealer(deal))
            else:
                result = solve(read_entry(deal, format=self.format, game=self.game, rules=self.rules))
        except InputError as error:
            return Refused(name, error.message)
        except InternalError as error:
            raise InternalError(f"deal {name}: {error}") from error
        return result.verdict, json.dumps({"id": name} | result.to_json())
