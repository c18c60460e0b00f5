"""Writes a position in any format that can hold it."""

from solver.errors import InputError
from solver.formats.orders import DIGITS, ORDERS, WRITABLE, check_played
from solver.games import Klondike, Position, game_of
from solver.games.arguments import refusal
from solver.games.cards import card_of
from solver.games.rules import stated


def write_position(position: Position, format: str = "position") -> str:
    """The text, with no new line at its end. Only our position format records the rules."""
    if format not in WRITABLE:
        raise refusal("format", f"one of {', '.join(WRITABLE)}", format)
    own = game_of(position)
    if format == "position":
        lines = {
            "game": [position.game],
            **{name.replace("_", " "): [rule.word(value)] for name, rule, value in stated(position.rules)},
            "foundations": [card_of(rank, suit) for suit, rank in enumerate(position.foundations) if rank],
            **own.lines(position),
        }
        return "\n".join(" ".join([f"{key}:", *words]) for key, words in lines.items())
    if format != "deck":
        check_played(position.game, f"the {format} format holds only")
    if format in (*ORDERS, *DIGITS) and (moved := own.why_not_fresh(position)):
        raise _refusal(format, f"holds only a fresh deal, and {moved}")
    if format in ORDERS:
        return " ".join(ORDERS[format].listed(own.dealt(position)))
    assert isinstance(position, Klondike)
    return _for_peer(position, format)


def _for_peer(position: Klondike, format: str) -> str:
    from solver.formats.peers import digits, pysol, solvitaire
    from solver.games.klondike.text import with_usual_hidden

    if position.unknown:
        raise _refusal(format, "cannot hold unknown cards (??)")
    if position.redeals_used and (limit := position.rules.redeals) is not None:
        raise _refusal(format, f"cannot record the redeals used ({position.redeals_used} of {limit})")
    if not any(position.face_down) and with_usual_hidden(position) != position:
        raise _refusal(format, "cannot tell face-up columns of 1 to 7 cards from a fresh deal")
    if format in DIGITS:
        return digits.write_digits(position, format)
    return pysol.write_board(position) if format == "pysol" else solvitaire.write_json(position, format)


def _refusal(format: str, why: str) -> InputError:
    return InputError(f"the {format} format {why}; the position format can hold this")
