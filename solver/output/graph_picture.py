"""Draws a waiting graph over the cards as they lie."""

from dataclasses import dataclass, field
from typing import NamedTuple

from solver.analysis.graph import Graph, places
from solver.games import Position
from solver.games.cards import Card, card_of, is_red
from solver.games.ink import Ink
from solver.games.picture import card_svg
from solver.games.rules import rules_text

RED, CORE = "#c62828", "#ffe082"
ARROWS = {
    "cover": ("#455a64", "must move first"),
    "home": ("#00897b", "goes home first"),
    "parent": ("#7b3fbf", "could be its parent"),
    "column": ("#e06c00", "keeps a column filled"),
}
"""The colour of each kind of wait, and what it says of the card at the arrow's head."""

_INK, _PALE, _FACE_DOWN, _FAINT, _FAINT_RED = "#212121", "#78909c", "#eef2f7", "#aab6bd", "#e5a5a5"
# Points are complex numbers, in pixels from the top left.
_WIDTH, _MARGIN, _TOP = 900, 30, 100
_CARD = 48 + 28j
_ROW, _PER_ROW = 46, 12


class _Text(NamedTuple):
    at: complex
    text: str
    colour: str = _INK
    size: int = 13
    centred: bool = False


class _Arrow(NamedTuple):
    """A quadratic curve, and the three corners of its head."""

    curve: tuple[complex, complex, complex]
    head: tuple[complex, complex, complex]
    colour: str


@dataclass
class _Picture:
    height: float = 0
    cards: list[str] = field(default_factory=list)
    arrows: list[_Arrow] = field(default_factory=list)
    texts: list[_Text] = field(default_factory=list)


def svg(position: Position, graph: Graph) -> str:
    picture = _compose(position, graph)
    size = f'width="{_WIDTH}" height="{picture.height:.0f}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {_WIDTH} {picture.height:.0f}" '
        'font-family="DejaVu Sans, Verdana, sans-serif">',
        f'<rect {size} fill="white"/>',
        *picture.cards,
    ]
    for curve, head, colour in picture.arrows:
        start, bend, end = map(_pair, curve)
        lines.append(f'<path d="M{start} Q{bend} {end}" fill="none" stroke="{colour}" stroke-width="1.6"/>')
        lines.append(f'<circle cx="{curve[0].real:.1f}" cy="{curve[0].imag:.1f}" r="3" fill="{colour}"/>')
        lines.append(f'<polygon points="{" ".join(map(_pair, head))}" fill="{colour}"/>')
    for at, text, colour, points, centred in picture.texts:
        anchor = "middle" if centred else "start"
        lines.append(
            f'<text {_xy(at)} font-size="{points}" fill="{colour}" text-anchor="{anchor}">{text}</text>'
        )
    return "\n".join([*lines, "</svg>", ""])


def png(position: Position, graph: Graph) -> bytes:
    """The SVG, rendered in matplotlib's fonts, so that it looks the same on any machine."""
    from matplotlib import get_data_path
    from resvg_py import svg_to_bytes

    return svg_to_bytes(svg(position, graph), zoom=1.5, skip_system_fonts=True, font_dirs=[get_data_path()])


def _pair(at: complex) -> str:
    return f"{at.real:.1f},{at.imag:.1f}"


def _xy(at: complex) -> str:
    return f'x="{at.real:.1f}" y="{at.imag:.1f}"'


def _compose(position: Position, graph: Graph) -> _Picture:
    picture = _Picture()
    centres = _lay_out(position, picture)
    # All of the graph would be a tangle, so draw the core's waits, or else those that block now.
    waits = [(card, on, data["why"]) for card, on, data in graph.edges(data=True) if data["core"]]
    caption = "The gold cards are enough to lose. An arrow leads from a card to one that it waits for."
    if not waits:
        waits = _blocks_now(position, graph)
        caption = "An arrow leads from a top card that cannot move now to a buried card that it waits for."
    involved = {card for wait in waits for card in wait[:2]}
    for card, centre in centres.items():
        node = graph.nodes[card]
        red, black = (RED, _INK) if node["core"] or card in involved or not waits else (_FAINT_RED, _FAINT)
        fill = CORE if node["core"] else "white" if node["face_up"] else _FACE_DOWN
        ink = red if is_red(card) else black
        picture.cards.append(card_svg(card, centre - _CARD / 2, _CARD, fill, ink, black))
    # That a card lies under another needs no arrow.
    place = {card: graph.nodes[card]["place"] for card in graph}
    waits = [(card, on, why) for card, on, why in waits if why != "cover" or place[card] != place[on]]
    for card, on, why in waits:
        picture.arrows.append(_between(centres[card], centres[on], ARROWS[why][0]))
    face = Ink(symbols=True).face
    home = [face(card_of(height, suit)) for suit, height in enumerate(position.foundations) if height]
    title = rules_text(position.rules) + (f". Home: {' '.join(home)}" if home else "")
    picture.texts += [_Text(_MARGIN + 32j, title, size=16), _Text(_MARGIN + 55j, caption)]
    shown = [why for why in ARROWS if any(wait[2] == why for wait in waits)]
    for index, why in enumerate(shown):
        colour, meaning = ARROWS[why]
        start = complex(_MARGIN + 205 * index, picture.height + 6)
        picture.arrows.append(_arrow(start, start + 15, start + 30, colour))
        picture.texts.append(_Text(start + 37 + 4.5j, meaning, colour))
    picture.height += 32
    return picture


def _blocks_now(position: Position, graph: Graph) -> list[tuple[Card, Card, str]]:
    """The waits of cards that cover others and have no move, for cards that are covered in turn."""
    buried, tops = set[Card](), set()
    for name, cards, down, is_column in places(position):
        if name != "stock" and (top := down if is_column else len(cards) - 1) > 0:
            buried.update(cards[:top])
            tops.add(cards[top])
    tops -= {move.split("-")[0] for move in position.legal_moves()}
    return [
        (card, on, data["why"]) for card, on, data in graph.edges(data=True) if card in tops and on in buried
    ]


def _lay_out(position: Position, picture: _Picture) -> dict[Card, complex]:
    """Columns run down the page, and other piles across it. Adds their names, and sets the height."""
    centres: dict[Card, complex] = {}
    piles = [place for place in places(position) if not place.is_column]
    top: float = _TOP
    if columns := [place for place in places(position) if place.is_column]:
        for index, (name, cards, *_) in enumerate(columns):
            x = _WIDTH * (index + 0.5) / len(columns)
            picture.texts.append(_Text(complex(x, top - 6), name, _PALE, centred=True))
            centres |= {card: complex(x, top + 20 + _ROW * row) for row, card in enumerate(cards)}
        top += 45 + _ROW * max(len(column.cards) for column in columns)
    step = (_WIDTH - 2 * _MARGIN - _CARD.real) / (_PER_ROW - 1)
    for pile in piles:
        if cards := pile.cards:
            picture.texts.append(_Text(complex(_MARGIN, top - 6), pile.title, _PALE))
            for index, card in enumerate(cards):
                row, place = divmod(index, _PER_ROW)
                centres[card] = complex(_MARGIN + _CARD.real / 2 + step * place, top + 20 + _ROW * row)
            top = centres[cards[-1]].imag + 65
    picture.height = top - 20
    return centres


def _between(start: complex, end: complex, colour: str) -> _Arrow:
    """From card to card, bowed to the left so that it misses the cards between and any arrow back."""
    span = end - start
    if span.real and span.imag:
        bow = abs(span) / 8
    elif abs(span) < 1.7 * _ROW:
        bow = 0.0
    else:
        bow = min(50 + abs(span) / 5, 95)
    bend = (start + end) / 2 - 1j * span / abs(span) * max(bow, 8)
    return _arrow(_edge(start, bend), bend, _edge(end, bend), colour)


def _edge(centre: complex, towards: complex) -> complex:
    """Where the line from a card's centre leaves the card."""
    way = towards - centre
    return centre + way / max(abs(way.real) / (_CARD.real / 2 + 1), abs(way.imag) / (_CARD.imag / 2 + 1))


def _arrow(start: complex, bend: complex, end: complex, colour: str) -> _Arrow:
    back = (bend - end) / abs(bend - end)
    return _Arrow(
        (start, bend, end + 6 * back), (end, end + (10 + 4j) * back, end + (10 - 4j) * back), colour
    )
