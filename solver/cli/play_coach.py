"""The advice of `patience play`. Each kind is printed, and returns what Enter would then play."""

from functools import partial

from solver.analysis.scout.result import Scouted
from solver.analysis.words import chance_text, explain
from solver.api.advice import hint, review
from solver.api.scouting import scout
from solver.api.solving import solve
from solver.cli import render
from solver.cli.hint import FairOptions, print_hint
from solver.cli.options import LimitOptions
from solver.cli.progress import search_progress
from solver.cli.review import print_fair_review, review_progress
from solver.cli.scout import steps_text
from solver.engine.result import Verdict, stop_text
from solver.errors import InputError, Message
from solver.games.unseen import is_fresh, wanted
from solver.output.board import line_text
from solver.play.game import Offer, Sitting, fair_offer

say = partial(render.say, wrap=True)


class Coach:
    def __init__(self, game: Sitting, limits: LimitOptions, guesses: FairOptions) -> None:
        self._game = game
        self._limits = limits
        self._guesses = guesses

    def hint(self, fair: bool) -> Offer | None:
        """One move, and what each other move leads to."""
        tuning = vars(self._guesses) if fair else {}
        with search_progress() as progress:
            found = hint(
                self._game.position, fair=fair, **tuning, **self._limits.keywords(), progress=progress
            )
        print_hint(found)
        if found.best is None:
            return None
        say(f"Press Enter to play {found.best}.")
        return Offer(0, (found.best,))

    def advise(self) -> Offer | None:
        """For real cards: all the moves up to the next unseen card."""
        game = self._game
        if game.scouting:
            return self._scout()
        offer, chance = self._fair()
        if not chance:
            say("This game cannot be won from here. Type scout to go back and try another way.")
        if not offer.moves:
            say("No move can get it any further.")
            return None
        if len(offer.moves) == 1:
            say(f"Advice: {explain(game.shown, offer.moves)}", bold=True)
        else:
            say(f"Advice:\n{line_text(game.shown, offer.moves)}", bold=True)
        shows_a_card = bool(wanted(game.position.play(*offer.moves)))
        odds = f"Chance of winning: {chance_text(chance)}. " if chance else ""
        say(odds + _how(shows_a_card))
        return offer

    def can_win(self) -> None:
        game = self._game
        if game.position.unknown and game.scouting:
            say(self._scouted().words.outlook)
        elif game.position.unknown:
            chance = chance_text(self._fair()[1])
            say(f"Some cards are still unseen, so I can only guess. Your chance is {chance}.")
        else:
            with search_progress() as progress:
                found = solve(game.position, shorten=False, **self._limits.keywords(), progress=progress)
            if found.uninterrupted().verdict is Verdict.UNDECIDED:
                say(Message("I cannot tell: ", stop_text(found.stopped), "."))
            elif found.verdict is Verdict.WINNABLE:
                say("Yes, you can still win.")
            else:
                say(f"No, this game cannot be won now.{self._way_back()}")

    def review(self) -> None:
        """The fair review of the moves so far."""
        game = self._game
        if not game.moves:
            raise InputError("there is no move to review yet")
        with review_progress(len(game.moves)) as progress:
            found = review(game.deal, game.moves, fair=True, **self._limits.keywords(), progress=progress)
        print_fair_review(found)

    def _fair(self) -> tuple[Offer, float]:
        seed, effort = self._guesses.sample_seed or 0, self._guesses.effort or 1.0
        with self._limits.watched() as limits:
            return fair_offer(self._game.shown, limits, seed, effort)

    def _scouted(self) -> Scouted:
        with search_progress() as progress:
            return scout(self._game.deal, self._game.moves, **self._limits.keywords(), progress=progress)

    def _scout(self) -> Offer | None:
        found = self._scouted()
        told = found.words
        say(told.outlook)
        if not found.moves:
            return None
        say(steps_text(told), bold=True)
        say(
            f"{told.ask}\n(Or press Enter to play this, or type a move of your own.)"
            if told.ask
            else _how(False)
        )
        return Offer(found.undo, found.moves)

    def _way_back(self) -> str:
        game = self._game
        with search_progress() as progress:
            found = review(game.deal, game.moves, **self._limits.keywords(), progress=progress)
        if found.first_lost == 0:
            start = "the start" if is_fresh(game.deal) else "the table that you began with"
            return f" That is not your fault: it was lost from {start}."
        if found.last_winnable is None:
            return ""
        back = len(game.moves) - found.last_winnable
        return f" Type undo{f' {back}' if back > 1 else ''} to go back to where you could win."


def _how(shows_a_card: bool) -> str:
    return "Then press Enter, or type the new card." if shows_a_card else "Press Enter to play it."
