"""Cats in the Corner in plain Python."""

from solver.games.cats import text, typed, words
from solver.games.cats.layout import NUMBERED
from solver.games.cats.position import CATS_DECK, ORDERS, Cats
from solver.games.cats.rules import CatsRules
from solver.games.game import Game, only_move

GAME = Game(
    position=Cats,
    rules=CatsRules,
    deck=CATS_DECK,
    presets={},
    scores=lambda _, moves: [{} for _ in (0, *moves)],
    pile_noun="pile",
    sentence=words.sentence,
    place_text=words.place_text,
    shown=words.shown,
    numbered=NUMBERED,
    counts=text.COUNTS,
    from_piles=text.from_piles,
    lines=text.lines,
    why_not_fresh=text.why_not_fresh,
    dealt=text.deck,
    board=text.board,
    help=typed.HELP,
    short_move=typed.short_move,
    obvious=only_move,
    move_prompt=typed.move_prompt,
    card_prompt=typed.card_prompt,
)

__all__ = ["CATS_DECK", "GAME", "ORDERS", "Cats", "CatsRules"]
