"""A position in a notebook."""

from xml.etree import ElementTree

import pytest

from solver import Cats, Klondike


def cards_drawn(position):
    picture = ElementTree.fromstring(position._repr_html_())
    assert {element.tag for element in picture.iter()} <= {"div", "p", "svg", "g", "rect", "text"}
    names = (text.text for text in picture.iter("text") if text.get("font-size") == "16")
    return {name.replace("10", "T").translate(str.maketrans("♣♦♥♠", "CDHS", "\ufe0e")) for name in names}


@pytest.mark.parametrize("position", [Klondike.from_seed(1).play("draw"), Cats.from_seed(1).play("TS-3")])
def test_every_card_can_be_read(position):
    assert len(cards_drawn(position)) == 52


def test_unseen_cards_are_backs():
    assert cards_drawn(Cats.from_seed(1).as_seen()) == {"AC", "AD", "AH", "AS", "TS"}
