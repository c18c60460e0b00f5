# Text that grows, charged to a search's meter: what a prover writes its proof into.
from solver._native.core.bits cimport lowest_bit
from solver._native.core.search cimport Meter
from solver._native.core.stack cimport Stack, stack_free, stack_reserve
from solver._native.core.types cimport Card, Cards, lane_of, rank_of


cdef struct Text:
    # Start from all zeros.
    Stack chars
    size_t length


cdef inline bint make_room(Text* text, Meter* meter, size_t more) noexcept nogil:
    # Call this before writing up to so many characters. False if memory ran out.
    return stack_reserve(&text.chars, meter, text.length + more)


cdef inline void put_char(Text* text, char one) noexcept nogil:
    (<char*>text.chars.items)[text.length] = one
    text.length += 1


cdef inline void put_words(Text* text, const char* words) noexcept nogil:
    while words[0]:
        put_char(text, words[0])
        words += 1


cdef inline void put_number(Text* text, size_t number) noexcept nogil:
    if number >= 10:
        put_number(text, number // 10)
    put_char(text, c"0" + number % 10)


cdef inline void put_card(Text* text, Card card) noexcept nogil:
    put_char(text, (<const char*>b"A23456789TJQK")[rank_of(card)])
    put_char(text, (<const char*>b"CDSH")[lane_of(card)])


cdef inline void put_cards(Text* text, Cards cards) noexcept nogil:
    # Each with a space after it.
    while cards:
        put_card(text, lowest_bit(cards))
        put_char(text, c" ")
        cards &= cards - 1


cdef inline str take_text(Text* text, Meter* meter, bint is_whole):
    # Free the text, and return it if it is whole and the limit on memory allows the copy. Otherwise None.
    try:
        if is_whole and meter.bytes + text.length <= meter.byte_limit:
            return (<char*>text.chars.items)[:text.length].decode("ascii")
        return None
    finally:
        stack_free(&text.chars, meter)
