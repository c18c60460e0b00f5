"""The conversation of `patience play`: reads each line, does it, and shows the table."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from solver.analysis.words import label
from solver.cli import render
from solver.cli.play_coach import Coach, say
from solver.errors import IllegalMoveError, InputError, Message
from solver.formats import read_cards, write_position
from solver.games import game_of
from solver.games.base import Move
from solver.games.cards import count
from solver.games.words import sentences
from solver.output.scores import score_text
from solver.play.game import Offer, Sitting
from solver.play.saves import Saves
from solver.play.typed import names_new_cards, typed_cards, typed_moves

_SPELLINGS = {"h": "hint", "u": "undo", "s": "save", "m": "moves", "b": "board", "?": "help"}
_PHRASES = {
    "win": r"can i (still )?win ?\??",
    "fair": r"fair +hint|hint +(--)?fair",
    "review": r"fair +review|review +(--)?fair",
}
_LAST_PROMPT = "Type review to go through your moves, or press Enter to leave: "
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


class Console:
    def __init__(self, game: Sitting, saves: Saves, coach: Coach) -> None:
        self._game = game
        self._saves = saves
        self._coach = coach
        self.offer: Offer | None = None
        self._commands: dict[str, Callable[[], object]] = {
            "hint": self._hint,
            "fair": lambda: self._hint(fair=True),
            "scout": self._scout,
            "win": coach.can_win,
            "review": coach.review,
            "moves": self._list_moves,
            "board": self._show,
            "position": lambda: print(write_position(game.position if game.scouting else game.shown)),
        }

    def run(self) -> None:
        """Talk until the game is won, the player quits, or input ends. Ctrl-C at the prompt is raised."""
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (Loading it gives `input` line editing and history.)
        print("Type help to see what you can do.")
        game, shown = self._game, None
        while True:
            if game.saved != shown:
                shown, self.offer = game.saved, None
                with _carrying_on():
                    self._after_change()
            if game.position.is_won:
                say(f"You won, in {count(len(game.moves), 'move')}. Well done!", bold=True)
                if sys.stdin.isatty() and _command(_read(_LAST_PROMPT) or "")[0] == "review":
                    with _carrying_on():
                        self._coach.review()
                return
            asks = game_of(game.position)
            text = _read(asks.card_prompt(game.wanted) if game.wanted else asks.move_prompt(game.position))
            if text is None or text.lower() in ("q", "quit", "exit"):
                return
            with _carrying_on():
                self._obey(text)

    def _after_change(self) -> None:
        game = self._game
        try:
            self._saves.update()
        except InputError as error:
            say(Message("The game was not saved: ", error.message, ". Try save with another name."))
        if game.wanted:
            return
        self._show()
        if game.position.is_won:
            return
        if game.table:
            self.offer = self._coach.advise()
        elif not game.position.legal_moves():
            say(f"There is no move left, with {game.position.home} cards home. You can undo, review or quit.")

    def _obey(self, text: str) -> None:
        game = self._game
        word, rest = _command(text)
        if word == "undo":
            self._undo(rest)
        elif word == "restart" and not rest:
            self._undo(str(len(game.moves) or 1))
        elif word == "save":
            say(f"Saved in {self._saves.save(os.path.expanduser(rest) or None)}.")
        elif word == "fix":
            self._fix(rest)
        elif word == "help":
            print(game_of(game.position).help, _TABLE if game.table else _HINTS, _GAME, sep="\n")
        elif game.wanted:
            if word in self._commands or not text:
                raise InputError("first type the cards that have turned up, like 7h or 10s")
            self._name_cards(Offer(0, ()), text)
        elif word in self._commands and not rest:
            self._commands[word]()
        elif text.lower() in ("", "ok"):
            self._accept()
        elif self.offer and game.position.unknown and names_new_cards(game.position, text):
            self._name_cards(self.offer, text)
        else:
            self._play(typed_moves(game.position, text))

    def _accept(self) -> None:
        if self.offer is None:
            raise InputError("type a move, or hint, or help")
        if self._game.table:
            self._game.accept(self.offer)
        else:
            self._play(self.offer.moves)

    def _name_cards(self, followed: Offer, text: str) -> None:
        cards, to = typed_cards(text)
        self._game.accept(followed, cards)
        if to:
            self._play([f"{cards[-1]}-{to}"])

    def _play(self, moves: Sequence[Move]) -> None:
        before = self._game.position
        try:
            self._game.play(moves)
        except IllegalMoveError as error:
            which = f"no move was played, as {error.move} is not allowed: " if len(moves) > 1 else ""
            raise InputError(which, error.reason) from None
        for sentence in sentences(before, moves):
            say(sentence.text)

    def _undo(self, how_many: str) -> None:
        game = self._game
        if how_many and not re.fullmatch("[1-9][0-9]{0,5}", how_many):
            raise InputError("type undo, or say how many moves, like undo 3")
        undone = game.undo(int(how_many or 1))
        if not undone:
            cure = "; to change a card that you typed, use fix" if game.table else ""
            raise InputError(f"there is no move to undo{cure}")
        say(f"Took back {count(undone, 'move')}.")

    def _fix(self, text: str) -> None:
        cards = read_cards(text)
        if len(cards) != 2:
            raise InputError("say the wrong card and then the right one, like fix 7h 7d")
        if undone := self._game.correct(*cards):
            say(f"Took back {count(undone, 'move')} that did not fit. Take them back on your table too.")
        if self.offer and self._game.table:
            say("The last advice counts as not followed. If you began on it, go back to the table below.")

    def _hint(self, fair: bool = False) -> None:
        game = self._game
        self.offer = (
            self._coach.advise() if game.scouting and not fair else self._coach.hint(fair or game.table)
        )

    def _scout(self) -> None:
        if not self._game.table:
            raise InputError("scout is for real cards; here, win? says how far to go back")
        if self._game.scouting:
            self._hint()
        self._game.scouting = True

    def _show(self) -> None:
        score = f"\nScore: {text}" if (text := score_text(self._game.score)) else ""
        print(f"\n{render.board(self._game.position, reveal=False)}{score}\n")

    def _list_moves(self) -> None:
        position = self._game.position
        for move in position.legal_moves():
            say(f"  {move:7}  {label(position, move)}".rstrip())


def _command(text: str) -> tuple[str, str]:
    """A line's first word, as the commands are named, and the rest of it."""
    for name, phrase in _PHRASES.items():
        if re.fullmatch(phrase, text.lower()):
            return name, ""
    word, rest = (*text.split(maxsplit=1), "", "")[:2]
    return _SPELLINGS.get(word.lower(), word.lower().rstrip("?")), rest


def _read(prompt: str) -> str | None:
    """The next line, or None at the end of input."""
    try:
        text = input(prompt)
    except EOFError:
        print()
        return None
    except KeyboardInterrupt:
        print()
        raise
    except UnicodeDecodeError:
        return "\ufffd"
    text = text.strip().removeprefix("\ufeff")
    if not sys.stdin.isatty():
        render.say(text)
    return text


@contextmanager
def _carrying_on() -> Iterator[None]:
    """A mistake, or Ctrl-C during a search, ends only the command."""
    try:
        yield
    except InputError as error:
        say(Message("Sorry, ", error.cause, "" if error.cause.endswith((".", "?")) else "."))
    except KeyboardInterrupt:
        print("\nStopped. Ctrl-C again leaves the game.")
