"""The point of a Klondike move."""

from collections.abc import Sequence

from solver.analysis.klondike.plan import showings_of
from solver.games import Klondike
from solver.games.base import Move, Step, goes_home
from solver.games.cards import DECK, KING, RANK, SUIT, UNKNOWN, Card, card_of, count, listed
from solver.games.klondike import DRAW, PARENTS, RECYCLE
from solver.games.layout import FOUNDATION, WASTE


def landing(position: Klondike, step: Step) -> str:
    column = position.columns[int(step.destination) - 1]
    return f"on {column[-1]}" if column else "to an empty column"


def point(position: Klondike, plan: Sequence[Move]) -> str:
    before = position.play(*plan[:-1])
    after, (step,) = before.replay(plan[-1:])
    if plan[-1] in (DRAW, RECYCLE):
        unseen = plan[-1] == DRAW and UNKNOWN in step.cards
        return "there are stock cards still to see" if unseen else "this brings up other cards to play"
    gain = _gain(before, step, after)
    if len(plan) == 1:
        return f"this {gain}"
    card = step.cards[0]
    goal = "go home" if step.destination == FOUNDATION else f"go {landing(before, step)}"
    if all(move in (DRAW, RECYCLE) for move in plan[:-1]):
        draws = plan[1:].count(DRAW)
        if not draws:
            return f"it can then {goal}"
        more = "" if plan[0] == RECYCLE else "more "
        return f"after {count(draws, f'{more}draw')}, {card} can {goal}"
    when = "next" if len(plan) == 2 else f"after {count(len(plan) - 2, 'more move')}"
    return f"{when}, {card} can {goal}, which {gain}"


def drawback(position: Klondike, move: Move, plan: Sequence[Move]) -> str:
    after, (step,) = position.replay([move])
    card, turning = step.cards[0], move in (DRAW, RECYCLE)
    for size, later in enumerate(position.replay(plan)[1]):
        if later.destination.isdigit() and later.cards[0] != card:
            place = position.play(*plan[:size]).columns[int(later.destination) - 1][-1:]
            if later.destination == step.destination:
                taken = f"place on {place[0]}" if place else "empty column"
                return f"It takes the {taken} that {later.cards[0]} needs."
            if place == (card,) and step.destination == FOUNDATION:
                return f"{card} is still needed on the table, to hold {later.cards[0]}."
    if gone := sorted(_in_reach(position) - _in_reach(after) - {card, UNKNOWN}, key=DECK.index):
        cause = "Turning on" if turning else f"Taking {card} shifts the packets, which"
        return f"{cause} puts {listed(sorted(gone, key=RANK.__getitem__)[:3])} out of reach."
    if turning:
        return "Turning on passes up a card that could be played first."
    if plan[-1] == DRAW and UNKNOWN in position.stock and position.rules.redeals is None:
        return "It does not wait to see the stock, which may call for another move."
    if step.source == WASTE and position.rules.draw > 1:
        return f"Taking {card} now changes which cards come up on the next pass, for the worse."
    if step.destination == FOUNDATION:
        return f"At home, {card} is no longer a place to build on."
    if after.face_down != position.face_down:
        return "It turns up a card, but leaves fewer ways to go on."
    return f"It moves {card} {landing(position, step)} too soon, and turns up no card."


def _in_reach(position: Klondike) -> set[Card]:
    return {card for _, shown in showings_of(position) for card in shown.waste[-1:]}


def _gain(before: Klondike, step: Step, after: Klondike) -> str:
    """What a card's move achieves, to follow "this" or "which"."""
    card = step.cards[0]
    if after.is_won:
        return "wins the game"
    if step.source.isdigit():
        index = int(step.source) - 1
        down, left = before.face_down[index], after.columns[index]
        if down > after.face_down[index]:
            return f"frees the {'card' if down == 1 else count(down, 'card')} under {card}"
        if not left:
            return f"empties column {step.source}{' for a king' if _king_waits(after) else ''}"
        if goes_home(left[-1], after.foundations):
            return f"uncovers {left[-1]}, ready to go home"
        if step.destination != FOUNDATION:
            return f"uncovers {left[-1]}"
    if step.destination == FOUNDATION:
        if RANK[card] == KING:
            return "completes its suit"
        return f"clears the way home for {card_of(RANK[card] + 1, SUIT[card])}"
    for column, down in sorted(zip(after.columns, after.face_down, strict=True), key=lambda pair: -pair[1]):
        if down and card in PARENTS[column[down]]:
            return f"makes a place for {column[down]}, which covers {count(down, 'card')}"
    if step.source == WASTE:
        under = [top for top in after.waste[-1:] if top != UNKNOWN]
        return f"brings {card} into play" + "".join(f" and uncovers {top}" for top in under)
    return f"makes a place to build on {card}"


def _king_waits(position: Klondike) -> bool:
    """Whether a space is kept for kings, and some king is neither home nor at the foot of a column."""
    placed = sum(
        bool(column) and not down and RANK[column[0]] == KING
        for column, down in zip(position.columns, position.face_down, strict=True)
    )
    return position.rules.spaces == "king" and placed + position.foundations.count(KING) < 4
