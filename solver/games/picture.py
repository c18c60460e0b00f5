"""Cards as SVG, and a whole table as a notebook shows it: one picture, with no script and no style sheet."""

from collections.abc import Iterator
from html import escape

from solver.games.cards import UNKNOWN, Card, is_red
from solver.games.ink import SYMBOLS, Ink
from solver.games.layout import STOCK, WASTE, Layout, Piles

_WIDTH, _HEIGHT, _STRIP, _LABEL, _MARGIN = 56, 78, 22, 16, 12
_IN_A_ROW = 8
_AS_TEXT = "\ufe0e"  # Keeps a suit from being drawn as an emoji.


def card_svg(card: Card, corner: complex, size: complex, paper: str, ink: str, outline: str) -> str:
    """A card's box with its name, and its suit again if it stands upright. Points are x + yj."""
    width, height = size.real, size.imag
    parts = [f'<rect width="{width:g}" height="{height:g}" rx="5" fill="{paper}" stroke="{outline}"/>']
    if card != UNKNOWN:
        centred = f'<text x="{width / 2:g}" text-anchor="middle"'
        name = Ink(symbols=True).face(card) + _AS_TEXT * (height > width)
        parts.append(f'{centred} y="{min(height / 2 + 5, 18):g}" font-size="16">{name}</text>')
        if height > width:
            parts.append(f'{centred} y="{height - 16:g}" font-size="36">{SYMBOLS[card[1]]}{_AS_TEXT}</text>')
    return f'<g fill="{ink}" transform="translate({corner.real:.1f} {corner.imag:.1f})">{"".join(parts)}</g>'


def table_html(layout: Layout, piles: Piles, title: str) -> str:
    """Face-down cards are shaded but can be read. The stock and the waste are spread below the table."""
    stacks = layout.stacks(piles)
    width = round(layout.width * _WIDTH)
    parts: list[str] = []
    ends: dict[float, float] = {}
    for slot in sorted(layout.slots, key=lambda slot: slot.y):
        cards, down = stacks[slot.name]
        x, y = slot.x * _WIDTH, max(slot.y * _WIDTH + _LABEL, ends.get(slot.x, 0) + _LABEL * bool(slot.label))
        parts.append(_label(slot.label, x, y) + _card(UNKNOWN, x, y, down=False))
        first = 0 if slot.lanes else max(len(cards) - 1, 0)
        parts += (
            _card(card, x, y + _STRIP * row, first + row < down) for row, card in enumerate(cards[first:])
        )
        ends[slot.x] = y + _HEIGHT + _STRIP * len(cards[first + 1 :]) + 4
    bottom = max(ends.values())
    for name, order in ((STOCK, "next first"), (WASTE, "top last")):
        if len(cards := piles[name]) > 1:
            parts += _spread(f"{name.title()}, {order}", cards, width, bottom + _LABEL)
            bottom += _LABEL + _HEIGHT + _STRIP * ((len(cards) - 1) // _IN_A_ROW) + 4
    title = escape(title)
    size = f'width="{width + 2 * _MARGIN}" height="{bottom + 2 * _MARGIN:.0f}"'
    return (
        f'<div><svg {size} role="img" aria-label="{title}" font-family="sans-serif">'
        f'<rect {size} rx="10" fill="#1d7550"/><g transform="translate({_MARGIN} {_MARGIN})">'
        f"{''.join(parts)}</g></svg><p>{title}</p></div>"
    )


def _spread(label: str, cards: tuple[Card, ...], width: int, y: float) -> Iterator[str]:
    yield _label(label, 0, y)
    for index, card in enumerate(cards):
        row, place = divmod(index, _IN_A_ROW)
        yield _card(card, place * (width - _WIDTH) / (_IN_A_ROW - 1), y + row * _STRIP, down=True)


def _card(card: Card, x: float, y: float, down: bool) -> str:
    """A face-up UNKNOWN is an empty place."""
    paper = ("#17603f", "#2c4a8a")[down] if card == UNKNOWN else ("#fffdf7", "#c5d2ea")[down]
    ink = "#b3121f" if is_red(card) else "#1d2126"
    return card_svg(card, complex(x, y), complex(_WIDTH, _HEIGHT), paper, ink, "#0e3d28")


def _label(text: str, x: float, y: float) -> str:
    return f'<text x="{x + 2:.0f}" y="{y - 4:.0f}" font-size="11" fill="#fff">{text}</text>'
