"""Moves as a player types them. The referee says what is legal; this only works out which move is meant."""

import re

from solver.errors import InputError
from solver.formats import read_cards, read_moves
from solver.games import Position, game_of
from solver.games.base import Move
from solver.games.cards import UNKNOWN, Card
from solver.games.unseen import missing

_WORDS = {"home": "f", "foundation": "f", "waste": "w", "to": "", "on": "", "pile": "", "column": ""}


def typed_moves(position: Position, text: str) -> list[Move]:
    """The moves that a line means: one short move, or any number in full notation. They may be illegal."""
    game = game_of(position)
    short = "".join(_WORDS.get(word, word) for word in re.split(r"[\s,>→-]+", text.lower()))
    if short in ("a", "auto", "f"):
        return _all_home(position)[: 1 if short == "f" else None]
    if move := game.short_move(position, short):
        return [move]
    if card := _one_card(short):
        return [game.obvious(position, card)]
    if re.fullmatch(".{2,}[1-7fw]", short) and (card := _one_card(short[:-1])):
        return [f"{card}-{short[-1]}"]
    try:
        return read_moves(text)
    except InputError:
        raise InputError(f"I do not know {text[:40]!r}. Type help to see what you can do") from None


def typed_cards(text: str) -> tuple[list[Card], str]:
    """Cards that have turned up, and where the last one goes, if the text says: "jc 4" is JC, to 4."""
    try:
        return read_cards(text), ""
    except InputError:
        if not (found := re.fullmatch(r"(?i)(.{2,}?)[\s>-]*([1-7fw]|home)", text)):
            raise
    return read_cards(found[1]), _WORDS.get(found[2].lower(), found[2].lower())


def names_new_cards(position: Position, text: str) -> bool:
    """Whether a line is cards, none of which could be meant as a move."""
    try:
        cards, to = typed_cards(text)
    except InputError:
        return False
    if set(cards) & {UNKNOWN, *missing(position)}:
        return True
    return not to and not any(move[:2] in cards for move in position.legal_moves())


def _all_home(position: Position) -> list[Move]:
    moves = []
    while move := next((move for move in position.legal_moves() if move.endswith("-f")), None):
        moves.append(move)
        position = position.play(move)
    if not moves:
        raise InputError("no card can go home now")
    return moves


def _one_card(text: str) -> Card | None:
    try:
        cards = read_cards(text)
    except InputError:
        return None
    return cards[0] if len(cards) == 1 and cards[0] != UNKNOWN else None
