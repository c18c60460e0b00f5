"""The help of a game in the terminal."""

from solver.games import Position, game_of

_HINTS = """\
Help
  hint, h    the best move; I look at the hidden cards
  fair       the best move; I do not look
  Enter      play the move that I just gave
  win?       can I still win?"""

_TABLE = """\
Real cards
  7h 10s     type cards like this when I ask for them
  Enter      you have done all that I advised; or just type the new card
  fix 7h 7d  change a card that you typed wrong
  hint, h    the chance of winning after each move
  scout      win this very deal, going back if need be; I remember each card
  win?       can I still win?"""

_GAME = """\
  moves, m   list the moves that you may make
The game
  review     which of my moves were mistakes, and what was luck?
  undo, u    take back a move; undo 3 takes back three
  restart    go back to the start of this deal
  board, b   show the cards again; position writes them for other commands
  save, s    save the game; save FILE chooses the name
  quit, q    save and stop"""


def help_text(position: Position, table: bool) -> str:
    return "\n".join([game_of(position).help, _TABLE if table else _HINTS, _GAME])
