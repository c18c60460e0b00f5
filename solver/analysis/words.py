"""A hinted move in a sentence, with its point. Nothing is said of a card that is given as "??"."""

from collections.abc import Sequence

from solver.analysis.analysts import analyst_of
from solver.games import Position
from solver.games.base import Move
from solver.games.layout import FOUNDATION, STOCK, WASTE
from solver.games.words import sentence

WON = "The game is won: every card is home."


def explain(position: Position, plan: Sequence[Move]) -> str:
    """The first move of a legal plan, and what it is for. The later moves are what it leads up to."""
    return f"{sentence(position, plan[0]).removesuffix('.')}: {analyst_of(position).point(position, plan)}."


def label(position: Position, move: Move) -> str:
    """A few words on a legal move, for a list. They never name a hidden card."""
    (step,) = position.replay([move])[1]
    card = step.cards[0]
    if not move.startswith(card):
        return "turn the waste over" if (step.source, step.destination) == (WASTE, STOCK) else ""
    if step.destination == FOUNDATION:
        return f"{card} home"
    back = " back from home," if step.source == FOUNDATION else ""
    return f"{card}{back} {analyst_of(position).landing(position, step)}"


def chance_text(chance: float) -> str:
    """A chance in a sentence, such as "about 40%" or "over 99%"."""
    figure = percent(chance)
    if chance in (0, 1):
        return figure
    return {"<1%": "under 1%", ">99%": "over 99%"}.get(figure, f"about {figure}")


def percent(chance: float) -> str:
    """A chance in round figures, which are never 0% or 100% by rounding alone."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
