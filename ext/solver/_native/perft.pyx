"""Lists every walk of a few steps by the generator that A* uses, so that the referee can replay each."""
from solver._native.core.game cimport MAX_CHILDREN, NO_WIN, Child, Game


cdef int _walk(Game game, const Child* here, int length, list choices, int depth, list leaves) except -1:
    cdef Child children[MAX_CHILDREN]
    cdef int i
    if not depth or not here.bound:
        leaves.append(((here.key[0], here.key[1]), length, not here.bound, game.line(choices)))
    elif here.bound != NO_WIN and game.examine(here.key) != NO_WIN:
        for i in range(game.expand(2 * NO_WIN, children)):
            _walk(game, &children[i], length + children[i].length, [*choices, i], depth - 1, leaves)
    return 0


def perft(Game game not None, int depth):
    """For each walk of `depth` steps, or fewer to the goal: its key, length, if it is there, and line."""
    cdef list leaves = []
    _walk(game, &game.root, game.root.length, [], depth, leaves)
    return leaves
