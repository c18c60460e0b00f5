"""A game in progress: its moves, undo, and the cards typed in from a real table."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from typing import NamedTuple, Self

from solver.analysis.fair import fair_hint
from solver.engine.limits import Limits
from solver.errors import IllegalMoveError, InputError, Option
from solver.formats.saved import Saved
from solver.games import GAMES, Position
from solver.games.base import Move
from solver.games.cards import UNKNOWN, Card, cards_home
from solver.games.layout import Place
from solver.games.unseen import deduced, filled, learnt, missing, renamed, to_unseen, wanted


class Offer(NamedTuple):
    """Advice that a player can accept all at once: take back `undo` moves, and then play `moves`."""

    undo: int
    moves: tuple[Move, ...]


class Sitting:
    """`deal` is the start with every card that has been typed in, and `position` is that after `moves`.

    `wanted` has the places whose cards must be typed before play goes on. A player at a real `table` is
    `scouting` once they have gone back, as they may then know cards that a fair player could not.
    Each method changes the game wholly or not at all.
    """

    deal: Position
    moves: tuple[Move, ...]
    position: Position
    wanted: tuple[Place, ...]

    def __init__(self, start: Position, table: bool, scouting: bool = False) -> None:
        if start.unknown and not table:
            raise InputError(
                "some cards are unknown (??), so they cannot be turned up; with ",
                Option("table", True),
                " you type each one as you see it",
            )
        self.table = table
        self.scouting = scouting
        self._start = start
        self._lay(start, ())

    @classmethod
    def restored(cls, saved: Saved) -> Self:
        game = cls(saved.start, saved.table, saved.scouting)
        game._lay(saved.deal, saved.moves)
        return game

    @property
    def saved(self) -> Saved:
        return Saved(self._start, self.deal, self.moves, self.table, self.scouting)

    @property
    def shown(self) -> Position:
        """The position as a player knows it who has never gone back."""
        return deduced(self.position.as_seen())

    @property
    def score(self) -> dict[str, int]:
        return GAMES[self.deal.game].scores(self.deal, self.moves)[-1]

    def play(self, moves: Sequence[Move]) -> None:
        """Raises IllegalMoveError, which does not tell where a hidden card lies."""
        position, waiting = self.position, self.wanted
        for number, move in enumerate(moves, 1):
            if waiting:
                raise InputError(f"{move} must wait until the cards turned up before it have been typed in")
            try:
                position, (step,) = position.replay([move])
            except IllegalMoveError as error:
                raise IllegalMoveError(move, _without_peeking(position, error), number) from None
            waiting = wanted(position, step)
        self._lay(self.deal, (*self.moves, *moves))

    def turn_up(self, cards: Sequence[Card]) -> None:
        """Name the cards of the wanted places."""
        self._lay(learnt(self.deal, self.moves, cards), self.moves)

    def undo(self, count: int) -> int:
        """Take back moves. The cards that they turned up stay known. Returns how many there were to take."""
        count = min(count, len(self.moves))
        self._lay(self.deal, self.moves[: len(self.moves) - count])
        self.scouting |= self.table and count > 0
        return count

    def accept(self, offer: Offer, cards: Sequence[Card] = ()) -> None:
        """Follow advice. `cards`, if given, are those that it has brought into view."""
        after = copy(self)
        after.undo(offer.undo)
        after.play(offer.moves)
        if cards:
            after.turn_up(cards)
        vars(self).update(vars(after))

    def correct(self, wrong: Card, right: Card) -> int:
        """Change a card that was mistyped, or exchange two. Returns how many moves it had to take back."""
        home = cards_home(self.deal.foundations)
        if not self.table or wrong in (UNKNOWN, *home, *missing(self.deal)) or right in (UNKNOWN, *home):
            raise InputError(f"{wrong} cannot become {right}: only a card that you typed can be changed")
        swap = {wrong: right, right: wrong}
        start, deal = (renamed(each, lambda card: swap.get(card, card)) for each in (self._start, self.deal))
        filled(deal, missing(deal)).check()
        moves = tuple(swap.get(move[:2], move[:2]) + move[2:] for move in self.moves)
        played = len(moves)
        try:
            self._lay(deal, moves)
        except IllegalMoveError as error:
            self._lay(deal, moves[: error.number - 1])
        self._start = start
        return played - len(self.moves)

    def _lay(self, deal: Position, moves: tuple[Move, ...]) -> None:
        deal = deduced(deal)
        self.position, steps = deal.replay(moves)
        self.deal, self.moves, self.wanted = deal, moves, wanted(self.position, *steps[-1:])


def fair_offer(shown: Position, limits: Limits, seed: int, effort: float) -> tuple[Offer, float]:
    """The fair hints, for as long as no new card could change them, and the chance of winning by them."""
    hint = partial(fair_hint, limits=limits, seed=seed, effort=effort, every_move=False)
    first = found = hint(shown)
    moves: list[Move] = []
    while found.plan:
        line = to_unseen(shown, found.plan)
        moves += line or found.plan
        if line or found.stopped:
            break
        shown = shown.play(*found.plan)
        found = hint(shown)
    return Offer(0, tuple(moves)), first.chance


def _without_peeking(position: Position, error: IllegalMoveError) -> str:
    try:
        position.as_seen().play(error.move)
    except IllegalMoveError as refusal:
        return refusal.reason
    return error.reason
