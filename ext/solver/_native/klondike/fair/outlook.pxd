# What could be played after the next card comes up, worked out for 64 *worlds* at once.
#
# A world is a guess at which unseen cards will have come up. Each fact about a card, such as "it has moved",
# is a word with one bit for each world (*bit slicing*), so one AND or OR takes a step in all of them:
#
#     63            32   31   30             0
#     chosen at random  none  one unseen card each
#
# Two games are played in every world. In the *relaxed* game moves never get in each other's way: the 5H and
# the 5D can both go on the one black 6. It gives about an upper bound on what a search would find, and its
# random worlds each have from a few to two thirds of the unseen cards. The *greedy* game obeys the rules,
# and makes each move as soon as it can. It gives a lower bound. Its random worlds have no new card, but pass
# over some talon cards, which shifts the packets in other ways.
from libc.stdint cimport uint64_t

from solver._native.core.position cimport MAX_TALON
from solver._native.core.types cimport Card, Cards
from solver._native.klondike.fair.view cimport Spot, View

ctypedef uint64_t Worlds

cdef extern from *:
    const Worlds EVERY_WORLD "0xFFFFFFFFFFFFFFFFULL"
    const Worlds ONE_CARD_WORLDS "0x7FFFFFFFULL"

cdef enum:
    NO_NEWS = 31  # The world in which no card comes up. If more cards are unseen, some share a world.
    FIRST_RANDOM = 32
    BLANK = 14    # Stands for an unseen card in the talon. It has no parent, and is never next for home.


cdef struct Reckoning:  # For each card, the worlds in which at some time:
    Worlds fits[64]     # a parent or a space was waiting for it,
    Worlds ready[64]    # the cards below it in its suit were home,
    Worlds reached[64]  # it was on top of the waste,
    Worlds moved[64]    # or it left its place.
    Worlds space        # The worlds that end with an empty column.


cdef struct Outlook:
    Reckoning relaxed
    Reckoning greedy
    Worlds roomy[64]    # In the relaxed game, the card fits without taking the place that its twin needs.
    int turning         # The face-down cards where one is being turned up, with that one; 0 in the waste.
    int size
    Card talon[MAX_TALON + 1]


cdef inline Worlds all_if(Cards bits, int bit) noexcept nogil:
    return 0 - (bits >> bit & 1)


cdef inline int is_sure(Worlds worlds) noexcept nogil:
    return worlds >> NO_NEWS & 1


cdef inline Worlds may_go(const Reckoning* game, int card) noexcept nogil:
    return game.fits[card] | game.ready[card]


cdef void look_ahead(const View* view, const Spot* spot, Outlook* outlook) noexcept nogil
