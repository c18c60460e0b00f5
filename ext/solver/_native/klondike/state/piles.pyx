"""From a Layout to the real-pile state of state/piles.pxd."""
from libc.string cimport memset

from solver._native.core.position cimport UNLIMITED, Pile
from solver._native.core.types cimport lower_in_suit


cdef void open_deal(Setup* deal, Klondike* root, const Layout* layout) noexcept nogil:
    cdef const Pile* pile
    cdef int column, row, count, slot, weight = 1
    memset(deal, 0, sizeof(Setup))
    memset(root, 0, sizeof(Klondike))
    deal.sinkers = KINGS
    for column in range(COLUMNS):
        pile = &layout.piles[column]
        count = layout.face_down[column] + 1 if pile.size else 0
        for row in range(count):
            deal.columns[column][row] = pile.cards[row]
            deal.lowest[column][row + 1] = deal.lowest[column][row] | only(pile.cards[row])
            deal.under[pile.cards[row]] = only(pile.cards[row - 1]) if row else 0
            if deal.lowest[column][row] & lower_in_suit(pile.cards[row]):
                deal.buried |= only(pile.cards[row])
            deal.column_of[pile.cards[row]] = column
        deal.bottoms |= deal.lowest[column][1]
        deal.weight[column] = weight
        root.seated |= count << 3 * column
        root.tableau += count * weight
        weight *= count + 1
        turn_up(deal, root, column)
        for row in range(count, pile.size):
            lay(root, pile.cards[row], pile.cards[row - 1])
    for slot in range(layout.waste.size):
        deal.talon[slot] = layout.waste.cards[slot]
    for slot in range(layout.stock.size):
        deal.talon[layout.waste.size + slot] = layout.stock.cards[slot]
    for slot in range(layout.waste.size + layout.stock.size):
        deal.talon_cards |= only(deal.talon[slot])
        for row in range(slot):
            if only(deal.talon[row]) & lower_in_suit(deal.talon[slot]):
                deal.lower_before[slot] |= 1 << row
    for count in range(MAX_TALON + 1):
        deal.draws[count] = (count + layout.draw - 1) // layout.draw
    column = 0
    while layout.face_down[column]:
        column += 1
    deal.narrow = bit(3 * column + 1) - 1
    deal.draw = layout.draw
    deal.limited = layout.redeals_left != UNLIMITED
    deal.worry_back = layout.worry_back
    deal.any_on_space = layout.any_on_space
    deal.starters = ALL_CARDS if layout.any_on_space else KINGS
    deal.merges_twins = not layout.any_on_space
    deal.runs = layout.runs
    deal.recycle_length = 1
    root.home = layout.home
    root.slots = bit(layout.waste.size + layout.stock.size) - 1
    root.offset = layout.waste.size
    root.redeals = min(max(layout.redeals_left, 0), layout.waste.size + layout.stock.size)
    root.length = 0


cdef void make_exact(Setup* deal, Klondike* root) noexcept nogil:
    cdef int column
    deal.merges_twins, deal.sinkers, root.bases = False, deal.starters, 0
    for column in range(COLUMNS):
        turn_up(deal, root, column)
