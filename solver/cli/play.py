"""`patience play`: starts or resumes a game, and sees that it is saved however it ends."""

import os
import shlex
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from random import randrange
from subprocess import list2cmdline
from typing import Annotated, NoReturn

from typer import Option

from solver.cli import render
from solver.cli.hint import FairOptions
from solver.cli.options import LimitOptions
from solver.cli.play_coach import Coach
from solver.cli.play_console import Console
from solver.cli.reading import DealOptions
from solver.cli.render import worded
from solver.errors import InputError, Message
from solver.formats.saved import write_saved
from solver.games.arguments import check_positive
from solver.games.rules import rules_text
from solver.games.unseen import blank
from solver.play.game import Sitting
from solver.play.saves import Saves, load


class _Ended(BaseException):
    """A signal has ended the game. The argument is the exit status."""


def play(
    deal: DealOptions,
    limits: LimitOptions,
    guesses: FairOptions,
    table: Annotated[
        bool, Option("--table", help="Play with real cards: type each as it turns up, and get fair advice.")
    ] = False,
    scout: Annotated[
        bool,
        Option("--scout", help="As --table, for a player who can undo: win this very deal, if it can be."),
    ] = False,
    save: Annotated[
        str | None, Option("--save", metavar="FILE", help="Keep the game in this new file, after every move.")
    ] = None,
    resume: Annotated[
        str | None, Option("--resume", metavar="FILE", help="Carry on with a saved game.")
    ] = None,
) -> int:
    """Play a game in the terminal, with undo and hints.

    With no deal, a new one is shuffled. Type help during the game for the moves. A game that you leave
    unfinished is saved.

    \b
    Examples:
      patience play
      patience play --game cats --seed 1
      patience play --table --draw 1 --redeals 2
      patience play --scout
      patience play --resume patience-game.json
    """
    limits.limits()  # A bad limit or effort is refused now, not at the first hint.
    check_positive("effort", 1 if guesses.effort is None else guesses.effort)
    table |= scout
    if resume is None:
        game, title = _new_game(deal, table)
    elif (
        any(value is not None for value in (deal.source, deal.seed, deal.numbering, deal.format, deal.after))
        or deal.rules
    ):
        raise InputError("a saved game has its own deal and rules, so --resume takes no others")
    else:
        game, title = load(resume), os.path.basename(resume)
        if table and not game.table:
            raise InputError(
                f"{resume} is not a game with real cards, so it takes neither --table nor --scout"
            )
    game.scouting |= scout
    saves = Saves(game, resume)
    if save is not None:
        saves.save(save)
    if "-" in (deal.source, deal.after) and sys.stdout.isatty():
        with suppress(OSError):  # The deal used up standard input, so the moves come from the terminal.
            os.dup2(os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDONLY), 0)
    render.say(f"{title}{': ' if title else ''}{rules_text(game.position.rules)}", wrap=True)
    try:
        with _at_the_end(lambda: _leave(game, saves)):
            Console(game, saves, Coach(game, limits, guesses)).run()
    except _Ended as ended:
        return int(ended.args[0])
    return 0


def _new_game(deal: DealOptions, table: bool) -> tuple[Sitting, str]:
    if not (deal.given or deal.format is not None or deal.numbering is not None):
        if table and deal.after is None:
            return Sitting(blank(deal.rules.rules()), table), "Real cards"
        if not table:
            deal = replace(deal, seed=randrange(1, 1_000_000))
    reading = deal.read()
    game = Sitting(reading.start, table)
    game.play(reading.played)
    return game, reading.title


def _leave(game: Sitting, saves: Saves) -> None:
    try:
        if path := saves.leave():
            print(worded(f"Saved. To carry on: patience play --resume {quoted_for_shell(path)}"))
    except InputError as error:
        render.say(Message("The game was not saved: ", error.message, ". Put this in a file to --resume it:"))
        print(write_saved(game.saved))


def quoted_for_shell(path: str) -> str:
    return list2cmdline([path]) if sys.platform == "win32" else shlex.quote(path)


@contextmanager
def _at_the_end(action: Callable[[], None]) -> Iterator[None]:
    """Run `action` undisturbed after the block, even if a closed terminal or a `kill` ends it."""
    endings = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    before = {number: signal.getsignal(number) for number in (*endings, signal.SIGINT)}

    def ignore_all() -> None:  # A terminal that closes ends input and sends SIGHUP, often twice.
        for number in before:
            signal.signal(number, lambda *_: None)

    def end(number: int, _: object) -> NoReturn:
        ignore_all()
        raise _Ended(128 + number)

    try:
        try:
            for number in endings:
                signal.signal(number, end)
            yield
        finally:
            ignore_all()
    finally:
        try:
            action()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
