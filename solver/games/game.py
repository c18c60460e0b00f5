"""What a game declares about itself. Readers, writers, boards and prompts all work from this."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple

from solver.errors import InputError
from solver.games.base import Move, P, Position, Step
from solver.games.cards import Card
from solver.games.ink import Ink
from solver.games.layout import Pile, Piles, Place
from solver.games.rules import Preset, Rules


class Game(NamedTuple, Generic[P]):
    position: type[P]
    rules: type[Rules]
    deck: Pile
    presets: Mapping[str, Preset]
    scores: Callable[[P, Iterable[Move]], list[dict[str, int]]]
    """The scores, by name, at the start and after each move."""

    pile_noun: str
    """What one of its numbered piles is called."""
    sentence: Callable[[P, Move, Step, P, int], str]
    """(before, move, step, after, times): the words for a move that was made so many times in a row."""
    place_text: Callable[[P, Place], str]
    """Such as "on top of the waste"."""
    shown: Callable[[P, Step | None], list[Place]]
    """The places where a new card can appear, after this step."""

    numbered: str
    """The keys of its numbered piles in position text."""
    counts: Mapping[str, range]
    """The key of its counter, with the values that it may have."""
    from_piles: Callable[[Piles], P]
    """The position, unchecked and under the default rules."""
    lines: Callable[[P], dict[str, Sequence[str]]]
    """The words of each line of position text that follows the foundations."""
    why_not_fresh: Callable[[P], str | None]
    dealt: Callable[[P], list[Card]]
    """The cards of a fresh deal, in the order dealt."""
    board: Callable[[P, bool, Ink], list[str]]
    """(position, reveal, ink): the rows of a board in a terminal."""

    help: str
    short_move: Callable[[P, str], Move | None]
    """The move that a player means by text that names no card, such as "53" or "d"."""
    obvious: Callable[[P, Card], Move]
    """The move that a card alone stands for."""
    move_prompt: Callable[[P], str]
    card_prompt: Callable[[Sequence[Place]], str]

    @property
    def name(self) -> str:
        return self.rules.game

    @property
    def title(self) -> str:
        return self.rules.title

    @property
    def short(self) -> str:
        """The name in a sentence."""
        return self.name.title()


def only_move(position: Position, card: Card, alike: tuple[str, ...] = ()) -> Move:
    """Home if the card can go there; else its only move, counting the places that are `alike` as one."""
    moves = [move for move in position.legal_moves() if move.startswith(f"{card}-")]
    if not moves:
        raise InputError(f"{card} cannot move now")
    if len(moves) == 1 or moves[0].endswith("-f") or all(move[-1] in alike for move in moves):
        return moves[0]
    raise InputError(f"say where {card} goes: {' or '.join(move[-1] for move in moves)}")
