"""From a game number to a deal, as we and other programs do it."""

import re
from typing import NamedTuple

from solver.errors import InputError, Message, Option
from solver.formats.orders import check_played
from solver.games import GAMES, Position, RuleFlags, Rules, make_rules, seeded
from solver.games.arguments import refusal
from solver.games.cards import listed
from solver.games.rules import rules_text


class NumberedBy(NamedTuple):
    """A program whose game numbers we can deal, and the preset that has its rules."""

    title: str
    preset: str | None = None


NUMBERINGS = {
    "patience": NumberedBy("patience"),
    "solvitaire": NumberedBy("Solvitaire"),
    "klondike-solver": NumberedBy("Klondike-Solver"),
    "greenfelt": NumberedBy("GreenFelt"),
    "microsoft": NumberedBy("Microsoft Solitaire Collection", "windows"),
    "pysolfc": NumberedBy("PySolFC", "pysolfc"),
    "kpatience": NumberedBy("KPatience", "kpatience"),
    "ksolve": NumberedBy("KSolve"),
}


def numbered_deal(seed: int, numbering: str | None = None, rules: Rules | None = None) -> Position:
    """The deal with this number. The type of `rules` gives the game; no numbering means our own seeds."""
    rules = rules or make_rules()
    if numbering in (None, "patience"):
        return seeded(seed, rules)
    from solver.games.klondike.shuffles import SHUFFLES

    if not isinstance(numbering, str) or numbering not in SHUFFLES:
        raise refusal("numbering", listed(list(NUMBERINGS), "or"), numbering)
    check_played(rules.game, Message(Option("numbering", numbering), " numbers deals of"))
    shuffle, lowest, highest = SHUFFLES[numbering]
    facts = {"kind": "game-number", "numbering": numbering}
    if type(seed) is not int or not lowest <= seed <= highest:
        shown = f", not {seed!r}" if not isinstance(seed, int) or seed.bit_length() < 256 else ""
        raise InputError(f"{numbering} game numbers run from {lowest} to {highest}{shown}", **facts)
    if numbering == "microsoft" and seed < 10**20:  # A log's number is that short once in 10**48 deals.
        cure = "give the number of about 68 digits in Solitaire Collection's log, or type in the cards"
        raise InputError(f"{seed} is a short game number, which patience cannot deal; {cure}", **facts)
    return GAMES[rules.game].position.from_deck(shuffle(seed), rules)


def preset_notes(preset: str | None, rules: Rules, flags: RuleFlags | None) -> list[str]:
    """Suggests the rules of the program that a deal came from, unless they or a preset were chosen."""
    if preset is None or "preset" in (flags or {}):
        return []
    theirs = make_rules(rules.game, {**(flags or {}), "preset": preset})
    if flags and theirs == rules:
        return []
    title, words = GAMES[rules.game].presets[preset].title, rules_text(theirs).partition(", ")[2]
    advice = f"to play by the rules of {title} ({words}), add "
    return [Message(advice, Option("preset", preset), ".", kind="preset")]


def seed_named(text: str) -> int:
    """A game number as a program shows it, such as "24", "#24" or "11,982"."""
    if not (found := re.fullmatch(r"\s*(?:# ?)?(-?(?:[0-9]{1,100}|[0-9]{1,3}(?:,[0-9]{3}){1,30}))\s*", text)):
        raise refusal("seed", "a whole number", text)
    return int(found[1].replace(",", ""))
