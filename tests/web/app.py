"""A solitaire app, and a player of it who does only what the page's words say.

The page's address, its state and its solver are never consulted. Whenever the page asks for something that
the app cannot do, and no mistyped card explains that, an assertion fails.
"""

import re
from collections import Counter
from dataclasses import replace
from random import Random

from support import own_known
from web.visitor import piles_of

from solver import Cats, IllegalMoveError, Klondike, KlondikeRules
from solver.games.cards import DECK, RANK
from solver.games.unseen import hidden, missing, renamed

_CARD = r"\b[A2-9TJQK][CDHS]\b"


class App:
    """An `automatic` one sends aces and twos home, and draws whenever the waste is empty."""

    def __init__(self, start, automatic=False):
        self.tables, self.moves, self.automatic = [start], [], automatic
        self.own = 0
        """How many of the last moves it has made by itself."""

    @property
    def table(self):
        return self.tables[-1]

    def play(self, move):
        self.tables.append(self.table.play(move))
        self.moves.append(move)

    def move_by_itself(self):
        while self.automatic and (usual := list(filter(self._is_usual, self.table.legal_moves()))):
            self.play(usual[0])
            self.own += 1

    def _is_usual(self, move):
        return not self.table.waste if move == "draw" else move.endswith("-f") and RANK[move[:2]] <= 2

    def undo(self, count):
        assert count <= len(self.moves), f"told to undo {count} of {len(self.moves)} moves"
        del self.tables[len(self.tables) - count :], self.moves[len(self.moves) - count :]
        self.own = max(self.own - count, 0)


def moves_of(sentence):
    """The moves that a sentence orders, each with the cards that it says will then be on top of piles."""
    cards, piles = re.findall(_CARD, sentence), re.findall(r"(?:column|pile) (\d)", sentence)
    if drawing := re.match(r"Draw(?: (\d+) times)?", sentence):
        draws = [("draw", {}) for _ in range(int(drawing[1] or 1))]
        if cards:
            draws[-2 if "once more" in sentence else -1] = "draw", {"waste": cards[0]}
        return draws
    if sentence == "Turn the waste over.":
        return [("recycle", {})]
    if sentence.startswith("Pick up"):
        return [("gather-" + "".join(dict.fromkeys([*piles, *"1234"])), {})]
    assert re.match("Move|Turn", sentence), sentence
    to = "f" if re.search("(to|on) its foundation", sentence) else piles[-1] if piles else "w"
    turned = re.search(f"turn up ({_CARD})", sentence)
    return [(f"{cards[0]}-{to}", {piles[0]: turned[1]} if turned else {})]


class Player:
    """Their habits are chances: to mistype a card, to break off for a correction, to reload the page, and to
    confirm the next move of a list by itself.
    """

    def __init__(self, eyes, app, known, rng, slips=0.0, whims=0.0, reloads=0.0, steps=0.5):
        self.eyes, self.app, self.rng = eyes, app, rng
        self.slips, self.whims, self.reloads, self.steps = slips, whims, reloads, steps
        self.names = {card: card for card in known}
        """What they have called each real card."""
        self.events = Counter()
        self.made = 0
        """How many moves of the list on the screen they have made."""
        self.undone = 0
        """How many of the undos on the screen they have made."""
        self.drawn = []
        """The cards of a draw that they have begun to tap, which the page may ask for again."""

    def play(self, until=None):
        """Returns "winnable" once the app is won, "unwinnable" once told so, or a sight that says `until`."""
        visits = Counter()
        while max(visits.values(), default=0) < 9:
            sight = self.eyes.look()
            print(len(self.app.moves), sight.text, sight.current)
            visits[repr(sight)] += 1
            if until and re.search(until, sight.text):
                return sight
            if self.rng.random() < self.reloads:
                self.reload(sight)
            if verdict := self.answer(sight):
                return verdict
        raise AssertionError("the page goes round in circles")

    def reload(self, sight):
        self.events["reload"] += 1
        self.eyes.reload()
        assert self.eyes.look() == sight

    @property
    def mistakes(self):
        return [name for card, name in self.names.items() if name != card]

    def real(self, name):
        return next(card for card, called in self.names.items() if called == name)

    @property
    def counted(self):
        """The moves that the page can know of."""
        return len(self.app.moves) - self.app.own

    def check_picture(self, sight):
        table = piles_of(self.app.tables[self.counted])
        shown = dict(zip(table.get("waste", ()), sight.piles.get("waste", ()), strict=False))
        for card in [card for card in self.drawn if shown.get(card, "??") == "??"]:
            self.drawn.remove(card)
            del self.names[card]
        assert {name: len(cards) for name, cards in sight.piles.items()} == {
            name: len(cards) for name, cards in table.items()
        }, sight
        for name, cards in table.items():
            named = [re.sub(_CARD, lambda card: self.names.get(card[0], "??"), card) for card in cards]
            assert sight.piles[name] == named, sight

    def answer(self, sight):
        screens = {
            "How far did you get": self._say_how_far,
            "Have you undone": self._say_whether_undone,
            "Which card did you enter by mistake": self._pick_mistake,
            "the card that is really there": self._correct,
            "your app do": self._report_move,
            "Restart the deal|Undo back to the table": self._restart,
            r"Undo \d+ move": self._undo,
            "Tap the .*card": self._name_card,
            "cannot be won": self._accept_loss,
            "Make th|Won!": self._follow_list,
        }
        action = next((action for words, action in screens.items() if re.search(words, sight.text)), None)
        assert action, f"nothing says what to do: {sight}"
        return action(sight)

    def fix(self):
        self.events["fix"] += 1
        self.eyes.press("Fix a card")

    def _breaks_off(self):
        """Notices a mistake, or opens a correction and thinks better of it."""
        if self.rng.random() >= self.whims or self.app.own:
            return False
        if self.mistakes:
            self.fix()
        else:
            self.events["cancel"] += 1
            before = self.eyes.look()
            self.eyes.press("Fix a card")
            self.eyes.look()
            self.eyes.press("Cancel")
            assert self.eyes.look() == before
        return True

    def _say_how_far(self, sight):
        self.events["where"] += 1
        self.eyes.press(sight.rows[self.made])
        self.check_picture(self.eyes.look())
        self.eyes.press("That is where I am")
        self.made = 0

    def _say_whether_undone(self, sight):
        ordered = int(re.search(r"undone the (\d+)", sight.text)[1])
        self.eyes.press({0: "No,", ordered: "Yes,"}.get(self.undone, "I have lost count"))
        self.undone = 0

    def _pick_mistake(self, _):
        self.eyes.press(self.rng.choice(self.mistakes))

    def _correct(self, sight):
        name = re.search(_CARD, sight.text)[0]
        card, self.made = self.real(name), 0
        piles = piles_of(self.app.table)
        shows = any(card in (cards if pile.isdigit() else cards[-1:]) for pile, cards in piles.items())
        if "Can't see it" in sight.buttons and not shows and self.rng.random() < 0.5:
            self.events["forget"] += 1
            self.eyes.press("Can't see it")
            del self.names[card]
        else:
            self.eyes.press(card)
            self.names = {each: {name: card, card: name}.get(its, its) for each, its in self.names.items()}
        self._deduce()

    def _deduce(self):
        """The page never asks for the last card."""
        if not self.drawn and len(left := set(DECK) - set(self.names)) == 1:
            (self.names[left.pop()],) = set(DECK) - set(self.names.values())

    def _report_move(self, sight):
        self.check_picture(sight)
        if not self.app.own:
            return self.eyes.press("No, that is all" if "anything else" in sight.text else "Cancel")
        move = re.sub(_CARD, lambda card: self.names[card[0]], self.app.moves[self.counted])
        rows = [row for row in sight.rows if moves_of(row)[0][0] == move]
        if not rows:
            assert self.mistakes, f"the app's {move} is not offered: {sight}"
            return self.fix()
        self.events["own move"] += 1
        self.app.own -= 1
        return self.eyes.press(rows[0])

    def _restart(self, sight):
        self.events["restart"] += 1
        self.app.undo(len(self.app.moves))
        self.made = self.undone = 0
        self.app.move_by_itself()
        self.check_picture(sight)
        self.eyes.press("Done")

    def _undo(self, sight):
        if self.app.own and "My app did this" in sight.buttons:
            return self.eyes.press("My app did this")
        if "Restart instead" in sight.buttons and self.rng.random() < 0.5:
            return self.eyes.press("Restart instead")
        ordered = int(re.search(r"Undo (\d+)", sight.text)[1])
        self.app.undo(self.app.own)  # They go by the table shown, as the page says.
        while self.undone < ordered:
            if self.undone < 3 and self._breaks_off():
                return None
            self.app.undo(1)
            self.undone += 1
        self.check_picture(sight)
        if not self._breaks_off():
            self.events["undo"] += 1
            self.undone = self.made = 0
            self.eyes.press("Done")
        return None

    def _make(self, sentences, limit=None):
        """Makes the numbered moves that are not made yet. False if something came in between."""
        first = int(re.match(r"\d+", sentences[0])[0])
        assert first == self.counted - self.made + 1, f"{sentences[0]} after {self.counted} moves"
        moves = [move for said in sentences for move in moves_of(said.split(" ", 1)[1])]
        for move, tops in moves[self.made : limit]:
            if self.app.own:
                self.eyes.press("My app did this")
                return False
            if self.rng.random() < 3 / len(moves) and self._breaks_off():
                return False
            try:
                self.app.play(re.sub(_CARD, lambda name: self.real(name[0]), move))
            except IllegalMoveError:
                assert self.mistakes, f"the app refuses {move}"
                self.events["refused"] += 1
                self.fix()
                return False
            self.made += 1
            assert {pile: self.names[piles_of(self.app.table)[pile][-1]] for pile in tops} == tops
            self.app.move_by_itself()
        return True

    def _follow_list(self, sight):
        if "Won!" in sight.text:
            assert self.app.table.is_won
            return "winnable"
        assert sight.current, f"the next move is not in view: {sight}"
        last = int(re.match(r"(?:\d+\D)?(\d+) ", sight.current)[1]) - (self.counted - self.made)
        if self.rng.random() < self.steps:
            if self.made == last - len(moves_of(sight.current.split(" ", 1)[1])):
                self.check_picture(sight)
            if self._make(sight.rows, last):
                self.eyes.press("Made it")
        elif self._make(sight.rows):
            self.eyes.press("Made them all")
        return None

    def _name_card(self, sight):
        if self.drawn:
            self.check_picture(sight)
        sentences = [
            f"{number} {text}"
            for number, text in re.findall(r"(\d+)\. ((?:Draw|Move|Turn|Pick).*?\.)", sight.text)
        ]
        if (sentences and not self._make(sentences)) or self._breaks_off():
            return
        self.check_picture(sight)
        piles = piles_of(self.app.tables[self.counted])
        column = re.search(r"turns up in column (\d)", sight.text)
        pile = column[1] if column else "stock" if "stock's next" in sight.text else "waste"
        under = re.search(r"under (\d) card", sight.text)
        card = piles[pile][-1 - int(under[1] if under else 0)]
        assert card not in self.names, f"{card} is asked for twice"
        if card not in sight.keys:
            assert card in self.mistakes
            self.events["grey key"] += 1
            self.eyes.press(card)
            return
        self.names[card] = self.rng.choice(sight.keys) if self.rng.random() < self.slips else card
        self.events["slip"] += self.names[card] != card
        self.eyes.press(self.names[card])
        self.drawn.append(card)
        if not under:
            self.made, self.drawn = 0, []
            self._deduce()

    def _accept_loss(self, sight):
        if self.mistakes:
            assert "check them against your app" in sight.text
            return self.fix()
        return "unwinnable"


def face_up(deal):
    """The cards that a player sees before the first move."""
    piles = piles_of(deal)
    if isinstance(deal, Klondike):
        piles["waste"] = piles.get("waste", [])[-1:]
    return [card for cards in piles.values() for card in cards if card in DECK]


def hiding(deal, cards):
    return renamed(deal, lambda card: "??" if card in cards else card)


def out_of_sight(deal):
    return [card for card in missing(hidden(deal)) if card not in face_up(deal)]


def mirrored(deal):
    return replace(deal, columns=deal.columns[::-1], face_down=deal.face_down[::-1])


def random_game(seed):
    """Mostly a small position that is only just won or lost. Each tenth is a whole deal."""
    rng = Random(seed)
    if seed % 10 == 0:
        rules = rng.choice([KlondikeRules(), KlondikeRules(1), KlondikeRules(3, 2)])
        real = Cats.from_seed(seed) if seed % 30 == 0 else Klondike.from_seed(seed, rules)
    else:
        known, least = ("cats", 3) if seed % 10 == 3 else ("edges", 6)
        real = rng.choice(
            [row.position for row in own_known(known) if len(out_of_sight(row.position)) >= least]
        )
    if seed % 10 == 4:
        real = mirrored(real)
    return real, hiding(real, rng.sample(out_of_sight(real), min(8, len(out_of_sight(real)))))
