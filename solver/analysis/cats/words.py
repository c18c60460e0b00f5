"""The point of a move of Cats."""

from collections.abc import Sequence

from solver.games import Cats
from solver.games.base import Move, Step
from solver.games.cards import RANK, SUIT, Card, card_of
from solver.games.layout import FOUNDATION, PILES, STOCK, WASTE


def landing(position: Cats, step: Step) -> str:
    if step.destination == WASTE:
        return "on the waste"
    pile = position.piles[int(step.destination) - 1]
    return f"on {pile[-1]}" if pile else "to an empty pile"


def point(position: Cats, plan: Sequence[Move]) -> str:
    end, steps = position.replay(plan)
    step = steps[0]
    card = step.cards[0]
    if step.source == PILES:
        return "then every card can go home" if end.is_won else "this order gets the most cards home"
    if step.destination == FOUNDATION:
        if position.home == 51:
            return "that is the last card"
        return "it is always safe to send a card home"
    if step.destination == WASTE:
        return f"it must wait for {_needed(position, card)} to go home"
    pile = position.piles[int(step.destination) - 1]
    if not pile:
        return "there it covers no card"
    if SUIT[pile[-1]] == SUIT[card] and RANK[pile[-1]] > RANK[card]:
        return f"{card} goes home before {pile[-1]}, so it is not in the way"
    for later in steps[1:]:
        if later.destination == STOCK:
            first, second = (pile[-1], card) if position.rules.gather == "bottom-first" else (card, pile[-1])
            if RANK[first] < RANK[second]:
                return f"when you deal again, the smaller {first} comes out before {second}"
            return "it can wait there until you pick the piles up"
        if later.cards == (card,):
            return "it can go home from there before you pick the piles up"
    if RANK[card] < RANK[pile[-1]]:
        return "a small card is best on top of a bigger one"
    return "it does the least harm there"


def drawback(position: Cats, move: Move, plan: Sequence[Move]) -> str:
    _, (step,) = position.replay([move])
    card = step.cards[0]
    if plan[0].endswith("-f"):
        return f"It passes up the chance to send {plan[0][:2]} home."
    if not step.destination.isdigit():
        return "It gets fewer cards home."
    if not (pile := position.piles[int(step.destination) - 1]):
        return f"It uses up an empty pile on {card}."
    if lower := [other for other in pile if SUIT[other] == SUIT[card] and RANK[other] < RANK[card]]:
        return f"{card} covers {lower[-1]}, which has to go home first."
    if RANK[pile[-1]] < RANK[card]:
        return f"{card} covers the smaller {pile[-1]}, which is likely to be wanted sooner."
    return f"Above {pile[-1]}, {card} is likely to come out at a bad time in the second pass."


def _needed(position: Cats, card: Card) -> Card:
    return card_of(position.foundations[SUIT[card]] + 1, SUIT[card])
