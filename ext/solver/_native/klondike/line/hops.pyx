"""Plays hops on real piles. Each line is checked afterwards, so a fault here cannot become a verdict."""
from libc.string cimport memmove

from solver._native.core.position cimport ANY_RUN, COLUMNS, WHOLE_OR_TOP, Pile, Position
from solver._native.core.types cimport (
    DRAW, KING, MAX_LINE, RECYCLE, TO_HOME, Cards, card_move, next_home, only, rank_of,
)
from solver._native.klondike.state.tableau cimport parents_of

cdef enum:
    IN_TALON = 8
    NOWHERE = -1
    LONGEST_HOP = 64  # Two passes through the stock, two shifts and the move itself.


cdef struct Board:
    Layout table     # Its waste has the stock on top, and only the first `offset` cards are turned.
    int offset
    uint8_t where[64]
    const Hop* hop   # The one being played.
    const Hop* last_hop
    Move* line
    int length


cdef void _lay_out(Board* board, const Layout* start) noexcept nogil:
    cdef Pile* talon = &board.table.waste
    cdef int column, row
    board.table = start[0]
    board.offset = talon.size
    memmove(talon.cards + talon.size, start.stock.cards, start.stock.size)
    talon.size += start.stock.size
    for row in range(talon.size):
        board.where[talon.cards[row] & 63] = IN_TALON
    for column in range(COLUMNS):
        for row in range(start.piles[column].size):
            board.where[start.piles[column].cards[row] & 63] = column


cdef inline void _write(Board* board, Move move) noexcept nogil:
    board.line[board.length] = move
    board.length += 1


cdef inline int _row_of(const Pile* pile, Card card) noexcept nogil:
    cdef int row = pile.size - 1
    while pile.cards[row] != card:
        row -= 1
    return row


cdef int _column_on(const Board* board, Cards parents) noexcept nogil:
    # Of two bare parents, take the one that stays longer, to save a shift.
    cdef const Pile* pile
    cdef const Hop* hop = board.hop
    cdef int column, found = NOWHERE
    for column in range(COLUMNS):
        pile = &board.table.piles[column]
        if pile.size and parents & only(pile.cards[pile.size - 1] & 63):
            if found == NOWHERE:
                found = column
                continue
            while hop < board.last_hop and not (hop.to == FOUNDATION and parents & only(hop.card)):
                hop += 1
            return found if hop.card == pile.cards[pile.size - 1] else column
    return found


cdef int _space_for(Board* board, Card card) noexcept nogil:
    # Where any card may fill a space, one can also be made, by moving a column onto a bare parent.
    cdef const Layout* table = &board.table
    cdef int column, onto
    for column in range(COLUMNS if table.any_on_space or rank_of(card) == KING else 0):
        if not table.piles[column].size:
            return column
    for column in range(COLUMNS if table.any_on_space else 0):
        if not table.face_down[column]:
            onto = _column_on(board, parents_of(only(table.piles[column].cards[0])))
            if onto != NOWHERE and _move(board, table.piles[column].cards[0], onto):
                return column
    return NOWHERE


cdef bint _turn(Board* board) noexcept nogil:
    # Draw, or else recycle. True if it drew.
    cdef bint draws = board.offset < board.table.waste.size
    board.offset = min(board.offset + board.table.draw, board.table.waste.size) if draws else 0
    _write(board, DRAW if draws else RECYCLE)
    return draws


cdef bint _take_from_talon(Board* board, Card card) noexcept nogil:
    cdef Pile* talon = &board.table.waste
    cdef int number = _row_of(talon, card) + 1, recycles = 0
    while board.offset != number:
        recycles += not _turn(board)
        if recycles > 1:
            return False
    memmove(talon.cards + number - 1, talon.cards + number, talon.size - number)
    talon.size -= 1
    board.offset -= 1
    return True


cdef bint _move(Board* board, Card card, int column) noexcept nogil:
    # Move a card, with those on it, to a column that takes it or TO_HOME.
    cdef Layout* table = &board.table
    cdef const Card* run = &card
    cdef Pile* pile
    cdef int row, size = 1, source = board.where[card]
    if table.home & only(card):
        if table.home >> 1 & only(card):
            return False
        table.home ^= only(card)
    elif source == IN_TALON:
        if not _take_from_talon(board, card):
            return False
    else:
        pile = &table.piles[source]
        row = _row_of(pile, card)
        run, size = pile.cards + row, pile.size - row
        if row == table.face_down[source]:
            table.face_down[source] -= row > 0
        elif column != TO_HOME and table.runs != ANY_RUN and (table.runs != WHOLE_OR_TOP or size > 1):
            return False
        pile.size = row
    _write(board, card_move(card, column))
    if column == TO_HOME:
        table.home |= only(card)
        return True
    pile = &table.piles[column]
    for row in range(size):
        pile.cards[pile.size] = run[row]
        pile.size += 1
        board.where[run[row]] = column
    return True


cdef bint _play(Board* board, Card card, int to) noexcept nogil:
    cdef const Pile* pile
    cdef int column = NOWHERE
    if to == TURN_STOCK:
        return _turn(board) or _turn(board)
    if to == FOUNDATION:
        if not next_home(board.table.home) & only(card):
            return False
        if board.where[card] != IN_TALON:
            pile = &board.table.piles[board.where[card]]
            if pile.cards[pile.size - 1] != card:
                if not _play(board, pile.cards[_row_of(pile, card) + 1], ANY_COLUMN):
                    return False
        return _move(board, card, TO_HOME)
    if to != EMPTY_COLUMN:
        column = _column_on(board, parents_of(only(card)) if to == ANY_COLUMN else only(to - ON_CARD))
    if column == NOWHERE and to < ON_CARD:
        column = _space_for(board, card)
    return column != NOWHERE and _move(board, card, column)


cdef int play_hops(const Layout* start, const Hop* hops, int count, Move* line) noexcept nogil:
    return play_hops_within(start, hops, count, line, MAX_LINE)


cdef int play_hops_within(
    const Layout* start, const Hop* hops, int count, Move* line, int room
) noexcept nogil:
    cdef Board board
    cdef int index
    _lay_out(&board, start)
    board.line, board.length = line, 0
    for index in range(count):
        board.hop, board.last_hop = hops + index, hops + count - 1
        if board.length > room - LONGEST_HOP or not _play(&board, hops[index].card, hops[index].to):
            return -1
    return board.length


cdef int write_line(const Layout* start, Hop* hops, int count, Move* line) noexcept nogil:
    # Where a card stops on its way, at home or in a column, see whether it could go straight there.
    cdef Hop trial[MAX_HOPS]
    cdef Cards home = start.home
    cdef int first = 0, second, kept, index, shorter, length = play_hops(start, hops, count, line)
    cdef bint stays, to_home
    cdef Card card
    while first < count and length >= 0:
        card, to_home = hops[first].card, hops[first].to == FOUNDATION
        second = first + 1 if to_home or next_home(home & ~only(card)) & only(card) else count
        while second < count and hops[second].card != card:
            second += 1
        if second < count:
            stays = _is_loose(start, hops, first) if to_home else home & only(card) != 0
            kept = 0
            for index in range(count):
                if index != second and not (index == first and stays):
                    trial[kept] = hops[second if index == first else index]
                    kept += 1
            shorter = play_hops(start, trial, kept, line)
            if shorter >= 0 and (shorter <= length or to_home):
                memmove(hops, trial, kept * sizeof(Hop))
                count, length = kept, shorter
                continue
        home = home | only(card) if to_home else home & ~only(card)
        first += 1
    return play_hops(start, hops, count, line)


cdef bint _is_loose(const Layout* start, const Hop* hops, int index) noexcept nogil:
    # Is this hop's card lying on a parent, or a king on the table, rather than seated or in the talon?
    cdef Card card = hops[index].card
    cdef int column, row
    for row in range(index):
        if hops[row].card == card:
            return True
    for column in range(COLUMNS):
        for row in range(start.piles[column].size):
            if start.piles[column].cards[row] == card:
                return row > start.face_down[column] or (row == 0 and rank_of(card) == KING)
    return False


def expand(Position position not None, list steps not None):
    """The moves for these hops, each its card + 64 * where it goes. None if they cannot be played."""
    cdef Hop hops[MAX_HOPS]
    cdef Move line[MAX_LINE]
    cdef int index, step, length = -1
    if len(steps) <= MAX_HOPS:
        for index, step in enumerate(steps):
            hops[index] = Hop(step & 63, step >> 6)
        length = play_hops(&position.layout, hops, len(steps), line)
    return None if length < 0 else [line[index] for index in range(length)]
