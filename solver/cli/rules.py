"""The flags of the game and its rules, made from the rules' declarations."""

from copy import copy
from inspect import Parameter, Signature
from typing import Annotated, Any, Self

from typer import Option

from solver import errors
from solver.cli.render import flag, remark
from solver.formats.numberings import NUMBERINGS, preset_notes
from solver.games import GAMES, RULES, Position, Rules, game_named, make_rules
from solver.games.arguments import refusal
from solver.games.game import Game
from solver.games.rules import Rule


def _parameter(name: str, kind: Any, option: object) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option])


def _rule_parameter(name: str, game: Game[Position], rule: Rule) -> Parameter:
    help = f"{game.short}: {rule.help} (default {rule.word(rule.default)})."
    if isinstance(rule.default, bool):
        both = "/".join(flag(errors.Option(name, value)) for value in (True, False))
        return _parameter(name, bool, Option(both, show_default=False, help=help))
    metavar = "|".join(choice.replace(" to ", "-").replace("0 or more", "N") for choice in rule.choices)
    return _parameter(name, str, Option(flag(errors.Option(name)), metavar=metavar, help=help))


_PRESETS = ", ".join(name for game in GAMES.values() for name in game.presets)
_GAME = Option("--game", metavar="|".join(GAMES), help="By default, what the input shows, else Klondike.")
_PRESET = Option("--preset", metavar="NAME", help=f"The rules of {_PRESETS}. Other flags override it.")


class RuleOptions:
    """A flag that is left out is None, so that a position file's own rules can stand."""

    __signature__ = Signature(
        [
            _parameter("game", str, _GAME),
            _parameter("preset", str, _PRESET),
            *(_rule_parameter(name, *declared) for name, declared in RULES.items()),
        ]
    )

    def __init__(self, game: str | None = None, **flags: str | bool | None) -> None:
        self.game_name = None if game is None else game_named(game.lower()).name
        self._given = {name: _value(name, value) for name, value in flags.items() if value is not None}

    def __bool__(self) -> bool:
        """Whether any of the flags was given."""
        return bool(self.game_name or self._given)

    def for_game(self, game: str) -> Self:
        other = copy(self)
        other.game_name = game
        return other

    def overrides(self) -> dict[str, object]:
        """The preset and the rules that were given, by field name."""
        return dict(self._given)

    def rules(self) -> Rules:
        """The rules for a deal that has none of its own."""
        return make_rules(self.game_name, self._given)


def _value(name: str, given: str | bool) -> object:
    if name not in RULES or isinstance(given, bool):
        return given
    _, rule = RULES[name]
    try:
        return rule.read(given)
    except KeyError:
        raise refusal(name, rule.wanted, given) from None


def suggest_preset(numbering: str | None, rules: RuleOptions) -> None:
    """The note for many deals that another program numbers."""
    preset = NUMBERINGS[numbering].preset if numbering in NUMBERINGS else None
    if preset in game_named(rules.game_name).presets:
        remark(*preset_notes(preset, rules.rules(), rules.overrides()))
