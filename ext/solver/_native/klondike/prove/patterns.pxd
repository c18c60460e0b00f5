# The patterns that the prover has found, and how they are written as a proof.
from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from solver._native.core.bits cimport popcount
from solver._native.core.search cimport Meter, allocate, release
from solver._native.core.stack cimport Stack, stack_free, stack_reserve
from solver._native.core.text cimport Text, make_room, put_card, put_cards, put_char, put_number, put_words
from solver._native.core.types cimport Cards, only
from solver._native.klondike.prove.facts cimport HOME, LOOSE, MOVED, Facts
from solver._native.klondike.state.stage cimport Deal
from solver._native.klondike.state.talon cimport PLENTY, Clock, offset_of, redeals_of


cdef struct Pattern:
    Cards fixed    # The bases, and the listed cards of the talon.
    Facts facts
    uint32_t end   # Of its links, which begin where those of the pattern before it end.
    Clock clock


cdef struct Patterns:
    # Start from all zeros. A pattern links only to earlier ones.
    Stack items  # Of Pattern.
    Stack links  # Of numbers of patterns.
    uint32_t count


cdef inline Pattern* pattern_at(const Patterns* patterns, uint32_t number) noexcept nogil:
    return <Pattern*>patterns.items.items + number


cdef inline uint32_t _links_before(const Patterns* patterns, uint32_t number) noexcept nogil:
    return pattern_at(patterns, number - 1).end if number else 0


cdef inline bint add_pattern(
    Patterns* patterns, Meter* meter, Cards fixed, const Facts* facts, Clock clock, const uint32_t* links,
    size_t count,
) noexcept nogil:
    # False if memory ran out.
    cdef size_t first = _links_before(patterns, patterns.count)
    if not stack_reserve(&patterns.items, meter, (patterns.count + <size_t>1) * sizeof(Pattern)):
        return False
    if count:
        if not stack_reserve(&patterns.links, meter, (first + count) * sizeof(uint32_t)):
            return False
        memcpy(<uint32_t*>patterns.links.items + first, links, count * sizeof(uint32_t))
    pattern_at(patterns, patterns.count)[0] = Pattern(fixed, facts[0], first + count, clock)
    patterns.count += 1
    return True


cdef inline void free_patterns(Patterns* patterns, Meter* meter) noexcept nogil:
    stack_free(&patterns.items, meter)
    stack_free(&patterns.links, meter)
    patterns.count = 0


cdef inline Cards skipped(const Deal* deal, Cards listed) noexcept nogil:
    # The cards that a pattern says have moved, by listing a later card of the talon but not them.
    cdef Cards found = 0
    cdef int slot = 0
    while listed and deal.turning.draw > 1:
        found |= only(deal.talon[slot]) & ~listed
        listed &= ~only(deal.talon[slot])
        slot += 1
    return found


cdef inline void _put_pattern(Text* text, const Deal* deal, const Pattern* pattern) noexcept nogil:
    cdef Cards listed = pattern.fixed & deal.talon_cards
    cdef Cards loose = pattern.facts.of[LOOSE], home = pattern.facts.of[HOME]
    cdef int slot
    put_cards(text, pattern.fixed & ~listed)
    put_words(text, "| ")
    for slot in range(deal.talon_size):
        if listed & only(deal.talon[slot]):
            put_card(text, deal.talon[slot])
            put_char(text, c" ")
    put_words(text, "| ")
    put_number(text, min(offset_of(pattern.clock), popcount(listed)))
    put_words(text, " | ")
    if redeals_of(pattern.clock) != PLENTY:
        put_number(text, redeals_of(pattern.clock))
        put_char(text, c" ")
    put_words(text, "| ")
    put_cards(text, pattern.facts.of[MOVED] & ~skipped(deal, listed) & ~loose & ~home)
    put_words(text, "| ")
    put_cards(text, loose)
    put_words(text, "| ")
    put_cards(text, home)
    put_char(text, c"|")


cdef inline bint write_proof(
    Text* text, Meter* meter, const Deal* deal, const Patterns* patterns, uint32_t root
) noexcept nogil:
    # Write the patterns that the root leads to, the root first. False if memory ran out.
    cdef size_t size = (root + <size_t>1) * sizeof(uint32_t)
    cdef uint32_t* lines = <uint32_t*>allocate(meter, size)  # By pattern: its line, or 0 if it has none.
    cdef const uint32_t* links = <uint32_t*>patterns.links.items
    cdef uint32_t number, link, line = 1
    cdef bint has_room = lines != NULL and make_room(text, meter, 64)
    if has_room:
        put_words(text, "patience proof 1 klondike\n")
        lines[root] = True
        for number in reversed(range(root + 1)):
            if lines[number]:
                line += 1
                lines[number] = line
                for link in range(_links_before(patterns, number), pattern_at(patterns, number).end):
                    lines[links[link]] = True
    for number in reversed(range(root + 1)):
        if has_room and lines[number]:
            link = _links_before(patterns, number)
            has_room = make_room(text, meter, 256 + <size_t>11 * (pattern_at(patterns, number).end - link))
            if has_room:
                _put_pattern(text, deal, pattern_at(patterns, number))
                for link in range(link, pattern_at(patterns, number).end):
                    put_char(text, c" ")
                    put_number(text, lines[links[link]])
                put_char(text, c"\n")
    if has_room:
        put_words(text, "end\n")
    release(meter, lines, size)
    return has_room
