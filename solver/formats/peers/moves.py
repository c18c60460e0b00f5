"""The one reader of moves that name piles. Replay tells apart notations that look alike."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from solver.errors import IllegalMoveError, InputError, Message, Option
from solver.formats.peers.programs import Notation
from solver.formats.text import Line
from solver.formats.tokens import card_named
from solver.games import Klondike
from solver.games.base import Move
from solver.games.cards import SUITS, listed
from solver.games.klondike import DRAW, RECYCLE
from solver.games.layout import FOUNDATION, WASTE

_MOST_WORDS = 10_000


def read_pile_moves(
    lines: Sequence[Line], position: Klondike, notations: Sequence[Notation], preferred: str | None
) -> tuple[list[Move], list[str]]:
    """The moves under the one reading that replays, and a note if other notations look the same."""
    readings: dict[str, list[Move]] = {}
    misfits = []
    titles = {notation.name: notation.title for notation in notations}
    for notation in notations:
        try:
            readings[notation.name] = _replayed(lines, position, notation)
        except InputError as misfit:
            misfits.append(misfit.message)
    if not readings:
        worst = max(misfits, key=lambda misfit: (misfit.facts["line"], misfit.facts["column"]))
        raise InputError(worst, _other_draw(lines, position, notations))
    name = preferred if preferred in readings else next(iter(readings))
    if name != preferred and any(moves != readings[name] for moves in readings.values()):
        flags = (Message(" or " * bool(at), Option("notation", each)) for at, each in enumerate(readings))
        who = listed([titles[each] for each in readings])
        raise InputError(f"these moves are legal as {who} write them, but they differ; add ", *flags)
    return readings[name], [f"the moves were read as {titles[name]} writes them."] * bool(misfits)


def _other_draw(lines: Sequence[Line], position: Klondike, notations: Sequence[Notation]) -> str:
    """These notations do not record the draw count, which is the usual cause of a misfit."""
    for draw in {1, 3} - {position.rules.draw}:
        for notation in notations:
            with suppress(InputError):
                _replayed(lines, position.under(replace(position.rules, draw=draw)), notation)
                return Message("; the moves are legal with ", Option("draw", draw))
    return ""


def _replayed(lines: Sequence[Line], position: Klondike, notation: Notation) -> list[Move]:
    moves: list[Move] = []
    suits = {} if position.home else dict(notation.usual_suits)
    words = ((line, word) for line in lines for word in re.finditer(notation.words, line.text))
    for number, (line, word) in enumerate(words):
        if number == _MOST_WORDS:
            raise line.fault(word.start(), f"found over {_MOST_WORDS:,} moves, the limit for this notation")
        parts = word.groupdict()
        try:
            if parts["source"]:
                played = _between(position, parts, notation, suits)
            else:
                played = _at_stock(position, parts, notation)
            position = position.play(*played)
        except InputError as error:
            why = error.reason if isinstance(error, IllegalMoveError) else error.cause
            misfit = f"{notation.title}'s move {word[0]} is not legal here"
            raise line.fault(word.start(), misfit, why and Message(": ", why)) from None
        moves += played
    return moves


def _at_stock(position: Klondike, parts: Mapping[str, str | None], notation: Notation) -> list[Move]:
    if not parts["draw"]:
        return [RECYCLE] * bool(parts.get("recycle"))
    count = int(parts.get("draws") or 1)
    if not position.stock:
        return list(notation.on_empty) * count
    if not notation.counts_cards:
        return [DRAW] * count
    turns = -(-count // position.rules.draw)
    if min(turns * position.rules.draw, len(position.stock)) != count:
        raise InputError(f"no number of draws turns {count} cards")
    return [DRAW] * turns


def _between(
    position: Klondike, parts: Mapping[str, str | None], notation: Notation, suits: dict[str, str]
) -> list[Move]:
    """The one legal move between two piles. `suits` learns which suit lies in each place for a foundation."""
    source, target = (notation.piles[parts[end] or ""] for end in ("source", "target"))
    found = []
    for move in position.legal_moves():
        if move.endswith(f"-{target}" if target.isdecimal() else "-f") and target != WASTE:
            _, (step,) = position.replay([move])
            card = step.cards[0]
            if source == FOUNDATION:
                free = set(SUITS).difference(suits.values())
                leaves = step.source == FOUNDATION and card[1] in suits.get(parts["source"] or "", free)
            else:
                leaves = source == (card[1] if step.source == FOUNDATION else step.source)
            lands = target not in SUITS or target == card[1]
            counted = "count" not in parts or int(parts["count"] or 1) == len(step.cards)
            if leaves and lands and counted and card_named(parts.get("card") or card) == card:
                found.append(move)
    if len(found) != 1:
        raise InputError(f"it could be {listed(found, 'or')}" if found else "")
    if target == FOUNDATION:
        suits[parts["target"] or ""] = found[0][1]
    return found
