"""Scouting advice as lines of text."""

from solver.analysis.scout.result import Scouted
from solver.analysis.scout.words import Words
from solver.games import game_of
from solver.games.unseen import origins
from solver.output.board import numbered


def steps_text(told: Words) -> str:
    """What to undo and what to play."""
    return "\n".join(filter(None, (told.undo, told.restart, told.undo and "Then:", numbered(told.moves))))


def filling_text(found: Scouted) -> str:
    """Which "??" of the deal the asked cards take the place of."""
    places = [game_of(found.deal).place_text(found.deal, place) for place in origins(found.deal, found.after)]
    if len(places) == 1:
        return f"In the deal, it takes the place of the ?? that is {places[0]}."
    return f"In the deal, they take the place of each ?? that is: {'; '.join(places)}."
