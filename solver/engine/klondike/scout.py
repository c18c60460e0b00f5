"""Scouting in Klondike, by the deciding search with another goal: to bring an unseen card into view."""

from collections.abc import Collection
from itertools import chain

from solver.engine.base import Decider
from solver.engine.codec import pack
from solver.engine.klondike.decide import encode, open_search
from solver.engine.klondike.easier import Core, EasierGame, card_set
from solver.engine.limits import Run, Technique
from solver.engine.result import Verdict
from solver.errors import InternalError
from solver.games import Klondike
from solver.games.base import Move, Step
from solver.games.cards import DECK, UNKNOWN, Card
from solver.games.klondike.position import DRAW, RECYCLE, STOCK_SIZE
from solver.games.referee import certify
from solver.games.unseen import filled, missing


def suggestion(position: Klondike, run: Run) -> tuple[Move, ...]:
    """Where looking through the stock is free: the rest of this pass, and one more."""
    talon = position.waste + position.stock
    if position.rules.redeals is not None or UNKNOWN not in talon:
        return ()

    def draws(cards: int) -> tuple[Move, ...]:
        return (DRAW,) * -(-cards // position.rules.draw)

    return (*draws(len(position.stock)), RECYCLE, *draws(len(talon)))


def look(position: Klondike, run: Run, nodes: int | None) -> tuple[Verdict, tuple[Move, ...]]:
    """An unseen card takes no part in play until it is in view, so any filling gives the same answer."""
    unseen = missing(position)
    found = Looker(filled(position, unseen), unseen).decide(run, nodes=nodes)
    return found.verdict, found.moves


def is_hopeless(position: Klondike, run: Run, nodes: int) -> bool:
    """The easier game reads only its core, here the cards that have been seen, and the number of others."""
    unseen = missing(position)
    talon = card_set(card for card in position.waste + position.stock if card != UNKNOWN)
    core = Core(card_set(DECK) & ~card_set(unseen), pinned=talon)
    return EasierGame(filled(position, unseen), run).decide(core, nodes) is Verdict.UNWINNABLE


class Looker(Decider[Klondike]):
    """A win is a line whose last move turns up a wanted card, or brings one to the top of the waste.

    It has no moves if such a card is in view already. A loss is a proof that there is no such line.
    """

    def __init__(
        self, root: Klondike, wanted: Collection[Card], techniques: Technique = Technique.ALL
    ) -> None:
        if not wanted:
            raise ValueError("no card is wanted")
        self._wanted = frozenset(wanted)
        super().__init__(root, open_search(root, techniques, pack(self._wanted)), encode)

    def _certified(
        self, position: Klondike, moves: tuple[Move, ...]
    ) -> tuple[tuple[Move, ...], tuple[Step, ...]]:
        # The search's line may go too far, and it leaves out the draws that reach a card of the talon.
        played: list[Move] = []
        end = position
        for move in chain(moves, [None] * (2 * STOCK_SIZE + 2)):
            if not self._wanted <= _hidden(end):
                return tuple(played), certify(position, played, end.home)
            played.append(move or (DRAW if end.stock else RECYCLE))
            if played[-1] not in end.legal_moves():
                break
            end = end.play(played[-1])
        raise InternalError("the solver's line brings no wanted card into view")


def _hidden(position: Klondike) -> set[Card]:
    face_down = (column[:down] for column, down in zip(position.columns, position.face_down, strict=True))
    return set(chain(position.stock, position.waste[:-1], *face_down))
