"""Klondike in plain Python."""

from solver.games.cards import DECK
from solver.games.game import Game
from solver.games.klondike import text, typed, words
from solver.games.klondike.layout import NUMBERED
from solver.games.klondike.position import COLUMNS, DRAW, PARENTS, RECYCLE, STOCK_SIZE, Klondike
from solver.games.klondike.rules import PRESETS, KlondikeRules
from solver.games.klondike.score import scores

GAME = Game(
    position=Klondike,
    rules=KlondikeRules,
    deck=DECK,
    presets=PRESETS,
    scores=scores,
    pile_noun="column",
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
    obvious=typed.obvious,
    move_prompt=typed.move_prompt,
    card_prompt=typed.card_prompt,
)

__all__ = ["COLUMNS", "DRAW", "GAME", "PARENTS", "RECYCLE", "STOCK_SIZE", "Klondike", "KlondikeRules"]
