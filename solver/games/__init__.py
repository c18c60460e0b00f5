"""The list of games. Each one's rules are in its folder, in plain Python."""

from collections.abc import Mapping
from typing import TypeAlias, cast

from solver.errors import InputError, Option
from solver.games import cats, klondike
from solver.games.arguments import check_type, refusal
from solver.games.base import P, Position
from solver.games.cards import listed
from solver.games.cats import Cats, CatsRules
from solver.games.game import Game
from solver.games.klondike import Klondike, KlondikeRules
from solver.games.rules import Rules, declared

GAMES = cast("dict[str, Game[Position]]", {"klondike": klondike.GAME, "cats": cats.GAME})
"""The first is the default. Give a game only its own positions, as `game_of` makes sure."""

RULES = {name: (game, rule) for game in GAMES.values() for name, rule in declared(game.rules).items()}
"""Every rule option by name, with its game."""

RuleFlags: TypeAlias = Mapping[str, object]
"""Rules by field name, and perhaps a "preset". Leave out a rule that was not given."""

__all__ = ["Cats", "CatsRules", "Klondike", "KlondikeRules", "Position", "Rules"]


def game_named(name: str | None) -> Game[Position]:
    if name is None:
        return next(iter(GAMES.values()))
    if not isinstance(name, str) or name not in GAMES:
        raise refusal("game", listed(list(GAMES), "or"), name)
    return GAMES[name]


def game_of(position: P) -> Game[P]:
    return cast("Game[P]", GAMES[position.game])


def checked(position: Position) -> Position:
    """A caller's argument, once it is known to be a position that could be on a table."""
    check_type("position", position, Position, "a position, such as Klondike.from_seed(1)")
    position.check()
    return position


def seeded(seed: int, rules: Rules) -> Position:
    """Our deal with this number, in the game that the rules are for."""
    return GAMES[rules.game].position.from_seed(seed, rules)


def make_rules(
    game: str | None = None, rules: RuleFlags | None = None, base: RuleFlags | None = None
) -> Rules:
    """A game's rules: its defaults, under `base` (a file's), under a preset, under the other `rules`."""
    chosen = game_named(game)
    check_type("rules", rules or {}, Mapping, "a mapping such as {'draw': 1}")
    given = dict(rules or {})
    name = given.pop("preset", None)
    for rule, value in given.items():
        if rule in RULES and (owner := RULES[rule][0]) is not chosen:
            named = Option(rule, value) if isinstance(value, bool) else Option(rule)
            raise InputError(named, f" is a rule of {owner.short}, but this game is {chosen.short}")
    below = make_rules(game, base).to_json() if base else {}
    if name is None:
        return chosen.rules.from_json(below | given)
    if not chosen.presets:
        raise InputError(Option("preset"), f" does not go with {chosen.short}, which has no presets")
    if (preset := chosen.presets.get(str(name).lower())) is None:
        raise refusal("preset", listed(list(chosen.presets), "or"), name)
    settled = chosen.rules.from_json({**below, **preset.fixed, **given})
    return chosen.rules.from_json({**settled.to_json(), **preset.others(settled), **given})
