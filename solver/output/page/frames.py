"""A line as the pages draw it. The referee plays it here, so their scripts hold no rules."""

from collections.abc import Sequence
from typing import Any

from solver.games import GAMES, Position
from solver.games.base import Move
from solver.games.words import sentence, sentences


def frame(position: Position) -> dict[str, list[str]]:
    """By slot, the face-down cards and the face-up cards, bottom first, each run together as one string."""
    piles = position.layout().stacks(position.as_piles()).items()
    return {name: ["".join(cards[:down]), "".join(cards[down:])] for name, (cards, down) in piles}


def move_json(position: Position, move: Move) -> dict[str, Any]:
    """A legal move, with what it does and how it is said."""
    _, (step,) = position.replay([move])
    return {"move": move, **step._asdict(), "cards": list(step.cards), "text": sentence(position, move)}


def line_json(start: Position, played: Sequence[Move], moves: Sequence[Move]) -> dict[str, Any]:
    """The table once `played` has been played, and then after each of `moves`."""
    start.replay([*played, *moves])  # An illegal move is reported with its number in the whole line.
    scores = GAMES[start.game].scores(start, [*played, *moves])[len(played) :]
    positions = [start.play(*played)]
    for move in moves:
        positions.append(positions[-1].play(move))
    return {
        "layout": start.layout().to_json(),
        "frames": [
            {"piles": frame(position), "home": position.home, "score": score}
            for position, score in zip(positions, scores, strict=True)
        ],
        "moves": [move_json(position, move) for position, move in zip(positions, moves, strict=False)],
        "sentences": [told._asdict() for told in sentences(positions[0], moves)],
    }
