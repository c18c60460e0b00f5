"""Says why a card of a Klondike core cannot move, in facts that can be checked on the board.

The search has already proved that it cannot. This finds the words, by counting places: a card that
cannot go home needs a parent, which may need one in turn, and so on up to an empty column.
Where a space takes any card, that argument holds only while every column has a stuck card. A rule against
splitting runs only removes moves, so it holds there as it is.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from solver.analysis.reason import Wait
from solver.games import Klondike
from solver.games.cards import DECK, KING, RANK, SUIT, Card, card_of, cards_home, count, is_red, listed
from solver.games.klondike import COLUMNS, PARENTS

_RANKS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king")


class Scene:
    """Where the cards of a core lie at one point of play.

    The cards of `out` have left their first places, and the rest of the core has not.

    With `timeless`, they only may have. What is argued then holds for as long as the rest stay put.
    `never_shown` are unseen cards that no play brings into view.
    """

    def __init__(
        self,
        position: Klondike,
        core: frozenset[Card],
        pinned: frozenset[Card],
        out: frozenset[Card],
        *,
        timeless: bool,
        never_shown: frozenset[Card] = frozenset(),
    ) -> None:
        self.never_shown = never_shown
        self.position, self.core, self.out, self.timeless = position, core, out, timeless
        self.home = frozenset(cards_home(position.foundations))
        self.seated: set[Card] = set()
        self.in_runs: set[Card] = set()
        self.bases: list[Card] = []
        self.cover: dict[Card, Card] = {}
        for column, down in zip(position.columns, position.face_down, strict=True):
            self.seated.update(core.intersection(column[: down + 1]))
            self.in_runs.update(core.intersection(column[down + 1 :]))
            if left := [card for card in column if card in core and card not in out]:
                self.bases.append(left[-1])
                self.cover |= dict.fromkeys(left[:-1], left[-1])
        self.unplayed = [card for card in position.waste + position.stock if card in pinned - out]
        self.stuck = self.bases + self.unplayed

    def named(self, card: Card) -> str:
        """The card with its first place, such as "6H (column 5)"."""
        for number, column in enumerate(self.position.columns, 1):
            if card in column:
                return f"{card} (column {number})"
        if card in self.position.stock:
            return f"{card} (stock card {self.position.stock.index(card) + 1})"
        return f"{card} ({'waste' if card in self.position.waste else 'foundation'})"

    def is_unmoved(self, card: Card) -> bool:
        return card in self.cover or card in self.stuck or card in self.never_shown

    def is_out_before(self, other: Card, card: Card) -> bool:
        """Whether `other` is sure to be out when `card` moves."""
        if not self.timeless or other in self.in_runs or other in self.home:
            return other in self.out
        return other in self.out and any(card in pile and other in pile for pile in self.position.columns)

    def is_barred(self, card: Card) -> bool:
        """Whether it cannot be had as a parent."""
        stays_home = card in self.home and not self.position.rules.worry_back
        return stays_home or (self.is_unmoved(card) and card not in self.bases)

    def is_grounded(self, card: Card) -> bool:
        """Whether it may lie on the table with no parent of its own."""
        is_free = card not in self.core and card not in self.home
        return is_free or card in (self.seated if self.timeless else self.bases)


@dataclass
class Account:
    """Sentences, the waits that they mention, and the cards that they say are held back from home."""

    sentences: list[str] = field(default_factory=list)
    waits: list[Wait] = field(default_factory=list)
    held: list[Card] = field(default_factory=list)


def obstacle(scene: Scene, card: Card) -> Account | None:
    """Why a base or a talon card cannot move, or None if counting places does not show it."""
    if scene.position.rules.spaces == "any" and len(scene.bases) < COLUMNS:
        return None
    trial = _Trial(scene, card)
    while not (account := trial.shortage()):
        if not trial.hold_back():
            return None
    for held in account.held:  # The list grows, as one held card may depend on another.
        more = trial.held[held]
        account.sentences += more.sentences
        account.waits += more.waits
        account.held += [other for other in more.held if other not in account.held]
    account.sentences = list(dict.fromkeys(account.sentences))
    return account


def plainest_need(scene: Scene, cards: Sequence[Card]) -> str:
    """One sentence on what a card lacks, for whichever of these stuck cards is the easiest to check."""
    return min(_Trial(scene, card).need() for card in cards)[-1]


class _Trial:
    """What would follow if `mover` moved. `held` has the cards shown to be needed on the table."""

    def __init__(self, scene: Scene, mover: Card) -> None:
        self.scene, self.mover = scene, mover
        self.held: dict[Card, Account] = {}
        self.out = [mover, *(card for card in DECK if scene.is_out_before(card, mover))]

    def need(self) -> tuple[int, int, str]:
        """What `mover` lacks, after two measures of how hard it is to check: bare claims, and length."""
        scene, card = self.scene, self.mover
        lower, parents = self._home_after(card), sorted(PARENTS[card])
        barred = [parent for parent in parents if scene.is_barred(parent)]
        spaces = ["an empty column"] * (not parents or scene.position.rules.spaces == "any")
        wants = (
            [_kind(parent) for parent in parents[:1]]
            + spaces
            + [f"{lower} home first" if lower else "to go home"]
        )
        ways = (
            [parent for parent in parents if parent not in barred] + spaces + ["its foundation"] * (not lower)
        )
        facts = self._whereabouts(Account(), barred + ([lower] if lower else []), card)
        closed = f"no play gets {listed(ways, 'or')} ready for it" if ways else ""
        lacks = "; ".join(filter(None, (facts, closed)))
        text = f"{scene.named(card)} needs {listed(wants, 'or')}, but {lacks}."
        return len(ways), len(text), text

    def shortage(self) -> Account | None:
        """Why some card would have no place."""
        for card in self.out:
            if account := self._no_place(card):
                if card != self.mover:
                    lead = f"If {self.scene.named(self.mover)} moved, {card} would have no place."
                    account.sentences.insert(0, lead)
                    account.waits.append(Wait(self.mover, card, "cover"))
                return account
        return None

    def hold_back(self) -> bool:
        """Find one more card that keeps another from home by having to serve as a parent."""
        for parent in DECK:
            above = [card for card in self.out if SUIT[card] == SUIT[parent] and RANK[card] > RANK[parent]]
            if self.scene.is_barred(parent) or all(map(self._home_after, above)):
                continue
            for card in self.out:
                if RANK[card] < RANK[parent] and (account := self._no_place(card, without=parent)):
                    account.sentences.append(f"That is why {parent} is needed on the table.")
                    self.held[parent] = account
                    return True
        return False

    def _no_place(self, card: Card, without: Card | None = None) -> Account | None:
        """Why `card` has nowhere to lie, if `without` does not serve as a parent."""
        if not (before := self._home_after(card)):
            return None
        scene = self.scene
        account = Account(waits=[Wait(card, before, "home")])
        subject, first = f"{self._introduced(card)} needs", [before]
        rivals = [twin for twin in [card_of(RANK[card], 3 - SUIT[card])] if self._needs_place(twin)]
        needy, wanted = [card, *rivals], 1 + len(rivals)
        while parents := sorted(PARENTS[needy[0]]):
            kind = _kind(parents[0])
            barred = [parent for parent in parents if parent != self.mover and scene.is_barred(parent)]
            usable = [parent for parent in parents if parent not in barred and parent != without]
            ready = [parent for parent in usable if parent != self.mover and scene.is_grounded(parent)]
            rest = [parent for parent in usable if parent not in ready]
            account.waits += [Wait(one, on, "parent") for one in needy for on in parents if on in scene.core]
            self._tell_need(account, f"{subject} {kind}", first, barred, card)
            self._tell_rivals(account, rivals, kind)
            if len(usable) < wanted:
                account.sentences += [f"{parent} can hold only one of the two." for parent in usable]
                return account
            if (wanted := wanted - len(ready)) <= 0:
                return None
            needy, first, rivals = rest, [], []
            names = [scene.named(parent) for parent in rest]
            if wanted < len(rest) and all(map(self._needs_place, rest)):
                wanted, rivals = 2, rest
            aside = f"{ready[0]} can hold only one of the two, and " if ready else ""
            how = "each" if wanted == 2 else "in turn"
            subject = f"{aside}{listed(names, 'and' if wanted == 2 else 'or')} would {how} need"
        self._tell_need(account, f"{subject} an empty column", first, [], card)
        return account if self._no_column(account, card, needy, wanted) else None

    def _no_column(self, account: Account, card: Card, kings: list[Card], wanted: int) -> bool:
        scene = self.scene
        keepers = [base for base in scene.bases if base != self.mover or base in scene.cover.values()]
        placed = [king for king in DECK if RANK[king] == KING and self._needs_place(king)]
        others = [king for king in placed if king not in kings]
        spaces = COLUMNS - len(keepers)
        if wanted <= spaces:
            wanted = max(wanted, len(placed) - len(others)) + len(others)
            self._tell_rivals(account, [king for king in placed if king != card], "an empty column")
        account.waits += [Wait(king, base, "column") for king in kings for base in keepers if base != king]
        account.sentences.append(
            f"Only {count(spaces, 'column')} can be emptied, as the rest hold stuck cards."
            if spaces
            else "No column can be emptied, as each holds a stuck card."
        )
        return wanted > spaces

    def _tell_need(
        self, account: Account, need: str, first: list[Card], barred: list[Card], card: Card
    ) -> None:
        home = f", or {first[0]} home first" if first else ""
        facts = self._whereabouts(account, barred + first, card if first else None)
        account.sentences.append(f"{need}{home}{f', but {facts}' if facts else ''}.")

    def _tell_rivals(self, account: Account, rivals: list[Card], place: str) -> None:
        for rival in rivals:
            before = self._home_after(rival)
            assert before
            account.waits.append(Wait(rival, before, "home"))
            facts = self._whereabouts(account, [before])
            account.sentences.append(
                f"{self._introduced(rival)} takes up {place}: it cannot go home while {facts}."
            )

    def _introduced(self, card: Card) -> str:
        name = self.scene.named(card)
        if card == self.mover or card in self.scene.in_runs or card in self.scene.home:
            return name
        return f"{name}, {'which has to move first' if self.scene.timeless else 'once moved'},"

    def _whereabouts(self, account: Account, cards: list[Card], it: Card | None = None) -> str:
        """Such as "7C and 3H lie under it, and 7S lies under 9D"."""
        scene = self.scene
        groups: dict[tuple[str, str], list[Card]] = {}
        for card in cards:
            if card in self.held:
                account.held += [] if card in account.held else [card]
                state = "has", "to stay on the table"
            elif cover := scene.cover.get(card):
                account.waits.append(Wait(card, cover, "cover"))
                state = "lies", f"under {'it' if cover == it else cover}"
            elif card in scene.never_shown:
                state = "has", "not been seen"
            elif card in scene.home:
                state = "is", "home for good"
            elif card in scene.bases:
                state = "is", "stuck"
            else:
                state = "is", f"stuck in the {'waste' if card in scene.position.waste else 'stock'}"
            groups.setdefault(state, []).append(card)
        plural = {"is": "are", "has": "have", "lies": "lie"}
        facts = [
            f"{listed(group)} {plural[verb] if group[1:] else verb} {where}"
            for (verb, where), group in groups.items()
        ]
        return listed(facts) if len(facts) > 2 else ", and ".join(facts)

    def _home_after(self, card: Card) -> Card | None:
        """A lower card of the suit that is not home: the plainest to see, if there are several."""
        scene = self.scene
        lower = [card_of(rank, SUIT[card]) for rank in range(1, RANK[card])]
        unmoved = [low for low in lower if low != self.mover and scene.is_unmoved(low)]
        unmoved.sort(key=lambda low: (scene.cover.get(low) != card, low not in scene.cover))
        return next(iter(unmoved + [low for low in self.held if low in lower]), None)

    def _needs_place(self, card: Card) -> bool:
        return card in self.out and self._home_after(card) is not None


def _kind(parent: Card) -> str:
    return f"a {'red' if is_red(parent) else 'black'} {_RANKS[RANK[parent] - 2]}"
