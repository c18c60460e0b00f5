"""Decides many deals at a time, in compiled code from the shuffle to the check of each win.

Each function yields lists of decisions, in order, many times a second. While a slow deal runs, the lists are
empty. The limits apply to each deal, and verdicts and node counts are those of `decide`.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple, TypeAlias

from solver._native.bulk.block import Block
from solver._native.core.position import Position as NativePosition
from solver._native.core.search import Outcome
from solver._native.core.search import Stop as NativeStop
from solver.engine.codec import decode_moves, pack, require_known
from solver.engine.decide import encode, open_decider
from solver.engine.limits import Limits
from solver.engine.result import Result, Stop, Verdict
from solver.errors import InternalError
from solver.games import GAMES, Position, Rules, seeded
from solver.games.cards import Card
from solver.games.referee import certify

_BLOCK = 1024
_SECONDS = 0.02  # Between lists, which is also how soon Ctrl-C and a cancel are seen.
_SEED_END = 1 << 64
_VERDICTS: dict[int, Verdict] = {Outcome.WON: Verdict.WINNABLE, Outcome.LOST: Verdict.UNWINNABLE}

_Deal: TypeAlias = int | bytes | NativePosition


class Decision(NamedTuple):
    """A verdict. The compiled checker has replayed a win, and `line` has its moves if they were wanted."""

    verdict: Verdict
    nodes: int
    seconds: float
    memory: int
    stopped: Stop | None
    line: bytes

    def result(self, position: Position) -> Result:
        """The same as a Result for this deal. The referee replays its line."""
        moves = decode_moves(memoryview(self.line).cast("H"))
        return Result(
            position=position,
            verdict=self.verdict,
            moves=moves,
            steps=certify(position, moves) if moves else (),
            nodes=self.nodes,
            seconds=self.seconds,
            memory=self.memory,
            stopped=self.stopped,
        )


def decide_seeds(
    seeds: Iterable[int], rules: Rules, limits: Limits, *, lines: bool = False
) -> Iterator[list[Decision]]:
    deals = (
        seed if type(seed) is int and 0 <= seed < _SEED_END else encode(seeded(seed, rules)) for seed in seeds
    )
    return _decide(deals, rules, limits, lines)


def decide_decks(
    decks: Iterable[Sequence[Card]], rules: Rules, limits: Limits, *, lines: bool = False
) -> Iterator[list[Decision]]:
    game = GAMES[rules.game]
    cards, size = frozenset(game.deck), len(game.deck)
    deals = (
        pack(deck)
        if len(deck) == size and cards == set(deck)
        else _known(game.position.from_deck(deck, rules))
        for deck in decks
    )
    return _decide(deals, rules, limits, lines)


def decide_positions(
    positions: Iterable[Position], limits: Limits, *, lines: bool = False
) -> Iterator[list[Decision]]:
    """The caller has checked the positions. Their games and rules may differ."""
    for rules, alike in groupby(positions, lambda position: position.rules):
        yield from _decide(map(_known, alike), rules, limits, lines)


def _known(position: Position) -> NativePosition:
    require_known(position)
    return encode(position)


@lru_cache(maxsize=16)
def _model(rules: Rules) -> tuple[Position, NativePosition, bytes]:
    """The deal of the unshuffled deck, plain and encoded, and that deck."""
    game = GAMES[rules.game]
    position = game.position.from_deck(game.deck, rules)
    return position, encode(position), pack(game.deck)


def _decide(deals: Iterator[_Deal], rules: Rules, limits: Limits, lines: bool) -> Iterator[list[Decision]]:
    model, encoded, deck = _model(rules)
    search = open_decider(model).search

    def go_on() -> bool:
        if limits.progress:
            limits.progress(search.nodes, block.seconds)
        return block.seconds < limits.time and not limits.is_cancelled

    def decision(
        deal: _Deal, outcome: int, stop: int, nodes: int, seconds: float, memory: int, line: bytes
    ) -> Decision:
        if stop == NativeStop.FAULT:
            which = f"seed {deal}" if isinstance(deal, int) else "a deal"
            raise InternalError(f"the search of {which} broke an invariant, or the checker rejected its line")
        if verdict := _VERDICTS.get(outcome):
            return Decision(verdict, nodes, seconds, memory, None, line)
        return Decision(Verdict.UNDECIDED, nodes, seconds, memory, limits.stop_for(stop), b"")

    while chunk := list(islice(deals, _BLOCK)):
        block = Block(search, encoded, deck, chunk, limits.node_limit, limits.byte_limit, lines)
        done = 0
        while done < len(chunk) and not limits.is_cancelled:
            finished = block.run(go_on, _SECONDS)
            yield [decision(chunk[index], *found) for index, found in enumerate(finished, done)]
            done += len(finished)
        if done < len(chunk):
            yield [Decision(Verdict.UNDECIDED, 0, 0.0, 0, Stop.CANCELLED, b"")] * (len(chunk) - done)
