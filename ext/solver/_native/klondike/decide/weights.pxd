# The weights of the move order (see ordering.pxd). A move's merit is the sum of those that apply to it.
from solver._native.core.position cimport Layout


cdef struct Weights:
    # Any card that would take the only place of its twin, while that twin has yet to move:
    int rival_depth       # for each card under a seated twin;
    int rival_on_parent   # if one of the twin's own parents is among those;
    int rival_trapped     # if a lower card of its colour is there too;
    int talon_rival       # if turning reaches the twin;
    int talon_rival_slot  # for each slot that a twin in the talon lies past the sixteenth.

    # A base:
    int base
    int depth             # for each card under it;
    int base_easy         # if it has two places to go to;
    int base_homeward     # if it could go home;
    int frees_column      # if it leaves a space that a king is waiting for;
    int turns_movable     # if it turns up a card that might move,
    int turns_carrier     # or that could carry a stuck base;
    int over_homeward     # if some card under it could go home,
    int over_carrier      # or could carry a stuck base;
    int over_parent       # if it has one place, and its other parent is under it.

    # A talon card:
    int rank              # for each rank above the ace;
    int easy              # if it has two places to go to;
    int homeward          # if it could go home,
    int safe              # and is safe there;
    int carrier           # if it could carry a stuck base,
    int forerunner        # or must go home before one can;
    int number            # for each step that it lies into the talon;
    int on_top            # if it is on top of the waste;
    int recycles          # if turning to it takes a recycle;
    int passes            # if turning to it passes a card that might move;
    int last_on_top       # in the last pass, if it takes no turning,
    int last_turned       # and for each card turned;
    int reaches           # for each card that might move and is within reach afterwards,
    int reaches_useful    # and again if that is a carrier, a forerunner or could go home;
    int reaches_opened    # if such a card can move only thanks to this one.

    # Restarts:
    int noise             # The most that an attempt adds to a card's merit, at random.
    int shunned           # The share of cards that it shuns, in per cent.
    int credit            # What a card gains by winning where another lost, and what that one loses.
    int debit             # What a card loses by being blamed for a dead end.


cdef const Weights* weights_for(const Layout* root) noexcept nogil
