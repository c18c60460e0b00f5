"""From plain integers to a Layout. It checks all that the searches' fixed arrays depend on."""
from solver._native.core.bits cimport popcount
from solver._native.core.types cimport ACES, ALL_CARDS, UNSEEN, only, prefix


cdef int _read(Pile* pile, bytes cards, Cards* seen) except -1:
    """Copy a pile, and count its unseen cards."""
    cdef Card card
    cdef int unseen = 0
    if len(cards) > MAX_PILE:
        raise ValueError("a pile is too long")
    for card in cards:
        if card == UNSEEN:
            unseen += 1
        elif card < 64 and only(card) & ALL_CARDS & ~seen[0]:
            seen[0] |= only(card)
        else:
            raise ValueError(f"card code {card} is wrong or repeated")
        pile.cards[pile.size] = card
        pile.size += 1
    return unseen


cdef class Position:
    @staticmethod
    def klondike(
        list columns not None, bytes face_down not None, bytes stock not None, bytes waste not None,
        bytes home not None, int draw, int redeals_left, bint worry_back, bint any_on_space, int runs,
    ):
        cdef Position self = Position()
        cdef int i
        if len(columns) != COLUMNS or len(face_down) != COLUMNS or len(stock) + len(waste) > MAX_TALON:
            raise ValueError("not the shape of a Klondike position")
        if not (1 <= draw <= MAX_DRAW and redeals_left >= UNLIMITED and ANY_RUN <= runs <= WHOLE_OR_TOP):
            raise ValueError("not a Klondike rule set")
        self.fill(columns, stock, waste, home)
        for i in range(COLUMNS):
            self.layout.face_down[i] = face_down[i]
            if face_down[i] > max(len(columns[i]) - 1, 0) or len(columns[i]) > face_down[i] + 13:
                raise ValueError(f"column {i + 1} is impossible")
        for i, down in enumerate(sorted(face_down)):  # The columns may come in any order.
            if down > i:
                raise ValueError("more cards are face down than a deal has")
        self.layout.draw = draw
        self.layout.redeals_left = redeals_left
        self.layout.worry_back = worry_back
        self.layout.any_on_space = any_on_space
        self.layout.runs = <Runs>runs
        return self

    @staticmethod
    def cats(
        list piles not None, bytes stock not None, bytes waste not None, bytes home not None,
        bint second_pass, bint top_first,
    ):
        cdef Position self = Position()
        if len(piles) != CATS_PILES or (any(piles) if second_pass else waste):
            raise ValueError("not the shape of a Cats position")
        self.fill(piles, stock, waste, home)
        if self.layout.home & ACES != ACES:
            raise ValueError("an ace is not home")
        self.layout.is_cats = True
        self.layout.second_pass = second_pass
        self.layout.top_first = top_first
        return self

    cdef int fill(self, list piles, bytes stock, bytes waste, bytes home) except -1:
        cdef Cards seen = 0
        cdef Card card
        cdef int i, unseen = 0
        for card in home:
            seen |= only(card & 63)
        if seen != prefix(seen & ALL_CARDS):
            raise ValueError("a foundation has a gap")
        self.layout.home = seen
        for i in range(len(piles)):
            unseen += _read(&self.layout.piles[i], piles[i], &seen)
        unseen += _read(&self.layout.stock, stock, &seen) + _read(&self.layout.waste, waste, &seen)
        self.layout.unseen = ALL_CARDS & ~seen
        if popcount(self.layout.unseen) != unseen:
            raise ValueError("a card is missing")
        return 0

    cdef const Layout* known(self, bint is_cats) except NULL:
        """The layout, for a search that needs every card of this game."""
        if self.layout.is_cats != is_cats or self.layout.unseen or not self.layout.draw + is_cats:
            raise ValueError("this search needs a full position of its own game")
        return &self.layout
