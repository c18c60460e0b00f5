# Klondike's rules on real piles. An illegal move returns False and changes nothing.
from solver._native.check.cards cimport drop_first, flip_home, is_card, is_home, is_next_home, is_top, push
from solver._native.core.position cimport ANY_RUN, COLUMNS, UNLIMITED, WHOLE_OR_TOP, Layout, Pile
from solver._native.core.types cimport DRAW, RECYCLE, TO_HOME


cdef inline bint _draw(Layout* table) noexcept nogil:
    cdef int i, count = min(table.draw, table.stock.size)
    for i in range(count):
        push(&table.waste, table.stock.cards[i])
    drop_first(&table.stock, count)
    return count > 0


cdef inline bint _recycle(Layout* table) noexcept nogil:
    if table.stock.size or not table.waste.size or table.redeals_left == 0:
        return False
    table.stock = table.waste
    table.waste.size = 0
    if table.redeals_left != UNLIMITED:
        table.redeals_left -= 1
    return True


cdef inline bint _accepts(const Layout* table, const Pile* column, int card) noexcept nogil:
    if not column.size:
        return table.any_on_space or card % 16 == 12
    cdef int top = column.cards[column.size - 1]
    return top % 16 == card % 16 + 1 and top // 16 % 2 != card // 16 % 2


cdef inline bint _from_column(Layout* table, int source, int row, int to) noexcept nogil:
    cdef Pile* column = &table.piles[source]
    cdef bint alone = row == column.size - 1, whole = row == table.face_down[source]
    cdef int i
    if to == TO_HOME:
        if not alone:
            return False
        flip_home(table, column.cards[row])
    elif whole or table.runs == ANY_RUN or (alone and table.runs == WHOLE_OR_TOP):
        for i in range(row, column.size):
            push(&table.piles[to], column.cards[i])
    else:
        return False
    column.size = row
    if whole and row:
        table.face_down[source] -= 1
    return True


cdef inline bint play(Layout* table, int move) noexcept nogil:
    cdef int source, row, card = move // 16, to = move % 16
    if move == DRAW:
        return _draw(table)
    if move == RECYCLE:
        return _recycle(table)
    if not is_card(card) or to > TO_HOME:
        return False
    if not (is_next_home(table, card) if to == TO_HOME else _accepts(table, &table.piles[to], card)):
        return False
    if is_top(&table.waste, card):
        table.waste.size -= 1
    elif not is_home(table, card):
        for source in range(COLUMNS):  # Most moves are of a top card.
            if is_top(&table.piles[source], card):
                return _from_column(table, source, table.piles[source].size - 1, to)
        for source in range(COLUMNS):
            for row in range(table.face_down[source], table.piles[source].size):
                if table.piles[source].cards[row] == card:
                    return _from_column(table, source, row, to)
        return False
    elif table.worry_back and not is_home(table, card + 1):
        flip_home(table, card)
    else:
        return False
    if to == TO_HOME:
        flip_home(table, card)
    else:
        push(&table.piles[to], card)
    return True
