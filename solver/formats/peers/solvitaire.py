"""The JSON of Solvitaire, and lonelybot's dialect of it."""

import json
import re
from collections.abc import Iterable, Sequence

from solver.errors import InputError
from solver.formats.jsontext import described, fault_at, parse_json
from solver.formats.piles import face_down_in, heights_of
from solver.formats.text import Line, plain, quoted
from solver.formats.tokens import CARD, card_named
from solver.games import Klondike
from solver.games.cards import RANKS, SUITS, UNKNOWN, Card, cards_home
from solver.games.klondike import COLUMNS
from solver.games.klondike.text import with_usual_hidden
from solver.games.layout import Pile

_TABLEAU = "tableau piles"
_KEYS = (_TABLEAU, "stock", "waste", "foundations", "foundation")
_DEAL_ONLY = "Solvitaire's --deal-only output hides the face-down cards, so it cannot be solved"


def read_json(lines: Sequence[Line]) -> Klondike:
    deal = parse_json(lines)
    if not isinstance(deal, dict) or _TABLEAU not in deal:
        raise InputError(f'line {lines[0].number}: expected a JSON object with "{_TABLEAU}" and "stock"')
    if any('"##"' in line.text for line in lines):
        raise fault_at(lines, "##", f"found '##', expected a card: {_DEAL_ONLY}")
    for key in deal:
        if key not in _KEYS:
            raise fault_at(lines, key, f"found the key {quoted(key)}, expected one of {', '.join(_KEYS)}")
    if "foundation" in deal and "foundations" in deal:
        raise fault_at(lines, "foundation", 'found both "foundation" and "foundations", expected one of them')
    piles = _list(lines, deal[_TABLEAU], f'"{_TABLEAU}"')
    if len(piles) != COLUMNS:
        raise fault_at(lines, _TABLEAU, f"found {len(piles)} tableau piles; Klondike has {COLUMNS} columns")
    columns = tuple(_pile(lines, pile, f"column {number}") for number, pile in enumerate(piles, 1))
    home: list[Card] = []
    for item in _list(lines, deal.get("foundations", deal.get("foundation", [])), "the foundations"):
        home += _pile(lines, item if isinstance(item, list) else [item], "the foundations")
    position = Klondike(
        columns,
        tuple(_face_down(lines, pile, number) for number, pile in enumerate(deal[_TABLEAU], 1)),
        _pile(lines, deal.get("stock", []), "the stock")[::-1],
        _pile(lines, deal.get("waste", []), "the waste"),
        heights_of(home),
    )
    marked = any(re.search("[cdhs]", name) for pile in deal[_TABLEAU] for name in pile)
    return position if marked else with_usual_hidden(position)


def _list(lines: Sequence[Line], value: object, place: str) -> list[object]:
    if not isinstance(value, list):
        raise fault_at(lines, value, f"found {described(value)} for {place}, expected a list")
    return value


def _pile(lines: Sequence[Line], value: object, place: str) -> Pile:
    cards = []
    for item in _list(lines, value, place):
        name = plain(item).strip() if isinstance(item, str) else ""
        if found := re.fullmatch("(1[123]?)([CDHScdhs])", name):
            name = RANKS[int(found[1]) - 1] + found[2]
        if name != UNKNOWN and not re.fullmatch(CARD, name):
            raise fault_at(lines, item, f'found {described(item)} in {place}, expected a card such as "10H"')
        cards.append(card_named(name))
    return tuple(cards)


def _face_down(lines: Sequence[Line], names: Sequence[str], number: int) -> int:
    down, at = face_down_in(names, [bool(re.search("[cdhs]", name)) for name in names])
    if at is None and not 0 < down == len(names):
        return down
    name = names[at or -1]
    cause = (
        f"the face-down {name} on the face-up {names[at - 1]}" if at else f"a face-down card on top, {name}"
    )
    raise fault_at(lines, name, f"column {number} has {cause} (a lower-case suit means face down)")


def _array(cards: Iterable[Card], face_down: int = 0) -> str:
    names = [
        card[0].replace("T", "10") + (card[1].lower() if row < face_down else card[1])
        for row, card in enumerate(cards)
    ]
    return json.dumps(names, separators=(",", ":"))


def write_json(position: Klondike, dialect: str) -> str:
    piles = ",\n    ".join(map(_array, position.columns, position.face_down))
    fields = {_TABLEAU: f"[\n    {piles}\n  ]", "stock": _array(reversed(position.stock))}
    if position.waste or dialect == "lonelybot":
        fields["waste"] = _array(position.waste)
    home = cards_home(position.foundations)
    if dialect == "lonelybot":
        by_suit = {suit: _array(card for card in home if card[1] == suit) for suit in SUITS}
        fields["foundation"] = f"[{','.join(by_suit[suit] for suit in 'HDCS')}]"
    elif home:
        fields["foundations"] = _array(home)
    return "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in fields.items()) + "\n}"
