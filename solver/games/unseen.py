"""The cards of a position that are given as "??": which are missing, which are in view, and filling in."""

from collections.abc import Callable, Iterable, Sequence

from solver.errors import InputError
from solver.games import Position, Rules, game_of, seeded
from solver.games.base import Move, P, Step
from solver.games.cards import DECK, RANK, UNKNOWN, Card, cards_home, count
from solver.games.layout import Place


def renamed(position: P, name: Callable[[Card], Card]) -> P:
    """The position with `name(card)` for each card that is not home, in the order of its fields."""

    def changed(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(changed, value))
        return name(value) if isinstance(value, str) else value

    return type(position)(*(changed(getattr(position, field)) for field in position.__match_args__))


def hidden(position: P) -> P:
    """The position's shape: "??" for every card that is not home."""
    return renamed(position, lambda _: UNKNOWN)


def blank(rules: Rules) -> Position:
    """A fresh deal with no card known."""
    return hidden(seeded(1, rules))


def is_fresh(position: Position) -> bool:
    """Whether the piles have the sizes of a new deal. Its columns may be in any order."""

    def shape(table: Position) -> object:
        piles = table.as_piles()
        sizes = sorted((len(cards), piles.face_down.get(name, 0)) for name, cards in piles.cards.items())
        return sizes, len(table.stock), table.waste, table.home, piles.counts

    return shape(position) == shape(blank(position.rules))


def missing(position: Position) -> list[Card]:
    """The cards that the "??" stand for, in the order of DECK."""
    known = set(cards_home(position.foundations)).union(*position.as_piles().cards.values())
    return [card for card in DECK if card not in known]


def filled(position: P, cards: Iterable[Card]) -> P:
    """The position with these cards, in turn, for its "??"."""
    supply = iter(cards)
    return renamed(position, lambda card: next(supply) if card == UNKNOWN else card)


def deduced(position: P) -> P:
    """The position with a lone "??" replaced by the one card that is left."""
    if position.unknown == 1 and len(cards := missing(position)) == 1:
        return filled(position, cards)
    return position


def card_at(position: Position, place: Place) -> Card:
    return position.as_piles()[place.pile][place.row]


def in_view(position: Position, step: Step | None = None) -> tuple[Place, ...]:
    """The places of the unseen cards that have come into view, covered ones included, after this step."""
    piles = position.as_piles()
    return tuple(p for p in game_of(position).shown(position, step) if piles[p.pile][p.row] == UNKNOWN)


def wanted(position: Position, step: Step | None = None) -> tuple[Place, ...]:
    """As `in_view`, but only if a card must be named before play can go on."""
    places = in_view(position, step)
    return () if all(place.covered for place in places) else places


def to_unseen(position: Position, moves: Sequence[Move]) -> tuple[Move, ...]:
    """The moves as far as the first that shows an unseen card; nothing if none does."""
    for size, move in enumerate(moves, 1):
        position = position.play(move)
        if wanted(position):
            return tuple(moves[:size])
    return ()


def place_of(position: Position, card: Card) -> Place | None:
    piles = position.as_piles().cards
    return next((Place(name, pile.index(card)) for name, pile in piles.items() if card in pile), None)


def whereabouts(position: Position, card: Card) -> str:
    """Where a known card lies, such as "on top of the waste"."""
    place = place_of(position, card)
    return game_of(position).place_text(position, place) if place else "on its foundation"


def _stand_ins(deal: Position, moves: Sequence[Move]) -> dict[Place, Card]:
    """For each unseen card in view after the moves, the card that `missing` would put in its place."""
    table, steps = deal.replay(moves)
    traced = filled(deal, missing(deal)).play(*moves)
    return {place: card_at(traced, place) for place in in_view(table, *steps[-1:])}


def origins(deal: Position, moves: Sequence[Move]) -> list[Place]:
    """Where the unseen cards that are in view after the moves lie in the deal."""
    traced = filled(deal, missing(deal))
    return [place for card in _stand_ins(deal, moves).values() if (place := place_of(traced, card))]


def learnt(deal: P, moves: Sequence[Move], cards: Sequence[Card]) -> P:
    """The deal, with these cards filled in for the unseen ones that are in view after the moves."""
    stand_ins, unseen = _stand_ins(deal, moves), missing(deal)
    if len(cards) != len(stand_ins):
        raise InputError(f"that is {count(len(cards), 'card')}, where I need {len(stand_ins)}")
    names = dict.fromkeys(unseen, UNKNOWN)
    for (place, stand_in), card in zip(stand_ins.items(), cards, strict=True):
        if card == UNKNOWN:
            if not place.covered:
                raise InputError(f"a card on top is face up, so it cannot be {UNKNOWN}")
        elif card not in RANK:
            raise InputError(f"{card[:20]!r} is not a card")
        elif card not in unseen or card in names.values():
            table = filled(deal, names.values()).play(*moves)
            here = game_of(table).place_text(table, place)
            raise InputError(f"{card} is already {whereabouts(table, card)}, so it cannot also be {here}")
        names[stand_in] = card
    return filled(deal, names.values())
