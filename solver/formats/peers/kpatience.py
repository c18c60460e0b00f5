"""KPatience's saved games: a history of moves, or in older files one position."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeAlias, TypeVar
from xml.etree.ElementTree import Element, ParseError, fromstring

from solver.errors import InputError
from solver.formats.phrases import statements
from solver.formats.piles import heights_of
from solver.formats.stated import Found
from solver.formats.text import Line, quoted
from solver.formats.tokens import RANK_NAMES, SUIT_NAMES
from solver.games.cards import Card, card_of
from solver.games.klondike.layout import NUMBERED
from solver.games.klondike.text import from_piles
from solver.games.layout import Piles

T = TypeVar("T")
_Cards: TypeAlias = tuple[Mapping[str, list[Card]], set[Card]]
"""Each pile from its bottom card, and the cards that are face down."""

_PILES = {"talon": "stock", "pile": "waste"} | {f"play{index}": key for index, key in enumerate(NUMBERED)}
_PILES |= {f"target{index}": f"home {index}" for index in range(4)}
_OLD_PILES = {"0": "stock", "13": "waste"} | {str(index): key for index, key in enumerate(NUMBERED, 5)}
_OLD_PILES |= {str(index): f"home {index}" for index in range(1, 5)}
_OLD_DRAWS = {"0": "1", "13": "3", "18": None}
_RANKS = {word: rank for rank, name in enumerate(RANK_NAMES, 1) for word in (name, str(rank))}
_SUITS = {word: suit for suit, name in enumerate(SUIT_NAMES) for word in (name, str(suit))}


def read_save(lines: Sequence[Line]) -> Found:
    root = _parsed(lines)
    if root.tag == "kpat-game":
        _choice(root, "game-type", {"klondike": None})
        draw, (cards, hidden) = root.get("game-type-options"), _history(root)
    elif root.tag == "dealer":
        draw, (cards, hidden) = _choice(root, "id", _OLD_DRAWS) or root.get("options"), _snapshot(root)
    else:
        raise InputError(f"found XML with the root {quoted(root.tag)}, expected a game saved by KPatience")
    piles = Piles(
        {key: tuple(pile[::-1] if key == "stock" else pile) for key, pile in cards.items()},
        {key: sum(card in hidden for card in cards[key][:-1]) for key in NUMBERED},
        heights_of([card for key, pile in cards.items() if key.startswith("home") for card in pile]),
    )
    rules = [Line(lines[0].number, text) for text in ("preset: kpatience", f"draw: {draw or 'none'}")]
    return Found(from_piles(piles), tuple(each for line in rules for each in statements(line)))


def _parsed(lines: Sequence[Line]) -> Element:
    text = "\n".join(text for _, text in lines).strip()
    if "<!ENTITY" in text:
        raise InputError("the XML declares entities, which no saved game does")
    try:
        return fromstring(text.encode(errors="replace").decode())
    except ParseError as error:
        line = lines[min(error.position[0], len(lines)) - 1]
        raise line.fault(error.position[1], "this is not valid XML") from None


def _choice(element: Element, name: str, choices: Mapping[str, T]) -> T:
    if (word := element.get(name, "")) not in choices:
        raise InputError(f"found {name}={quoted(word)} in <{element.tag}>, which no game of Klondike has")
    return choices[word]


def _card(element: Element, rank: str) -> Card:
    return card_of(_choice(element, rank, _RANKS), _choice(element, "suit", _SUITS))


def _history(root: Element) -> _Cards:
    """States after the current one were undone."""
    piles: defaultdict[str, list[Card]] = defaultdict(list)
    hidden: set[Card] = set()
    for state in root.iter("state"):
        for move in state.iter("move"):
            target = piles[_choice(move, "pile", _PILES)]
            for place, element in enumerate(move, _choice(move, "position", {str(n): n for n in range(52)})):
                card = _card(element, "rank")
                for pile in piles.values():
                    if card in pile:
                        pile.remove(card)
                target.insert(place, card)
                if turn := element.get("turn"):
                    (hidden.add if turn == "face-down" else hidden.discard)(card)
        if state.get("current") == "true":
            return piles, hidden
    raise InputError('the saved game has no <state current="true">')


def _snapshot(root: Element) -> _Cards:
    piles: defaultdict[str, list[Card]] = defaultdict(list)
    for pile in root.iter("pile"):
        piles[_choice(pile, "index", _OLD_PILES)] += [_card(card, "value") for card in pile]
    return piles, {_card(card, "value") for card in root.iter("card") if card.get("faceup") == "0"}
