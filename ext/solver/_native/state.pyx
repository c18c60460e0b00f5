# cython: nonecheck=True
"""Any Problem's states as Python objects, for other people's searches. solver/engine/state.py has the API.

The states that descend from one position share a Problem and its scratch space. That is safe from any thread:
the GIL is held, and no Python code can run, from when a method turns to a state until it has copied out the
answer. Not even a container is made in between, as that could start the garbage collector.
"""
cimport cython
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from solver._native.core.game cimport DESCRIPTION, MAX_CHILDREN, NO_WIN, Child, Problem
from solver._native.core.position cimport Position
from solver._native.core.types cimport ALL_CARDS

from solver._native.cats.game import CatsGame
from solver._native.klondike.optimal.game import KlondikeGame

cdef enum:
    SLICE = 64  # Nodes between calls of a watch.


@cython.final
cdef class Tree:
    """What the states that descend from one position share.

    `watch` is called every few nodes, and at every one past `node_limit`. It may raise, to refuse the node.
    """

    cdef Problem game
    cdef Child children[MAX_CHILDREN]
    cdef readonly object position
    cdef readonly int64_t nodes, states, most_states
    cdef public int64_t node_limit
    cdef public object watch

    def __cinit__(self, Position encoded not None, position):
        cdef int card
        self.position = position
        if encoded.layout.is_cats:
            self.game = CatsGame(encoded)
        else:
            deck = bytes([card for card in range(64) if ALL_CARDS >> card & 1])
            self.game = KlondikeGame(encoded, deck, free_recycles=False, rough=False, exact=True)

    def root(self, kind):
        """The first state, as an instance of this subclass of Vertex."""
        return _vertex(kind, self, &self.game.root)


cdef Vertex _vertex(kind, Tree tree, const Child* child):
    cdef Vertex vertex = _new(kind)
    vertex.tree, vertex.key[0], vertex.key[1], vertex.least = tree, child.key[0], child.key[1], child.bound
    tree.states += 1
    tree.most_states = max(tree.most_states, tree.states)
    return vertex


cdef bytes _expand(Tree tree, const uint64_t* key):
    # The children, with their own bounds.
    tree.game.examine(key)
    cdef int i, count = tree.game.expand(NO_WIN, tree.children)
    if count < 0:
        raise RuntimeError("a state has too many steps")
    for i in range(count):
        if tree.children[i].bound != NO_WIN:
            tree.children[i].bound = tree.game.examine(tree.children[i].key)
    return PyBytes_FromStringAndSize(<char*>tree.children, count * sizeof(Child))


@cython.no_gc
cdef class Vertex:
    """The base of State. Python frees a long chain of a subclass's instances without recursion."""

    cdef Tree tree
    cdef Vertex parent
    cdef uint64_t key[2]
    cdef int64_t moves
    cdef uint32_t digest   # 0 until it is asked for.
    cdef uint16_t least
    cdef uint16_t choice   # Its number among its parent's children.

    def __dealloc__(self):
        if self.tree is not None:
            self.tree.states -= 1

    def children(self):
        """The states one step on. If this one can be won, a shortest win begins with one of them."""
        cdef Tree tree = self.tree
        cdef Vertex vertex
        cdef Child child
        cdef int i
        if tree.watch is not None and (tree.nodes % SLICE == 0 or tree.nodes >= tree.node_limit):
            tree.watch()
        tree.nodes += 1
        cdef bytes found = _expand(tree, self.key) if 0 < self.least < NO_WIN else b""
        cdef list children = []
        for i in range(len(found) // sizeof(Child)):
            memcpy(&child, PyBytes_AsString(found) + i * sizeof(Child), sizeof(Child))
            if child.bound != NO_WIN:
                vertex = _vertex(type(self), tree, &child)
                vertex.parent, vertex.moves, vertex.choice = self, self.moves + child.length, i
                children.append(vertex)
        return children

    @property
    def cost(self):
        """The moves from the first position."""
        return self.moves

    @property
    def bound(self):
        """No win from here takes fewer moves."""
        return self.least

    @property
    def is_won(self):
        return self.tree is not None and not self.least

    @property
    def home(self):
        """The number of cards on the foundations."""
        cdef uint8_t text[DESCRIPTION]
        self.tree.game.describe(self.key, text)
        return text[0]

    @property
    def _tree(self):
        return self.tree

    def _codes(self):
        cdef list choices = []
        cdef Vertex vertex = self
        while vertex.parent is not None:
            choices.append(vertex.choice)
            vertex = vertex.parent
        return self.tree.game.line(choices[::-1])

    def __hash__(self):
        cdef uint8_t text[DESCRIPTION]
        cdef uint64_t mixed = 0
        cdef int i
        if not self.digest:
            for i in range(self.tree.game.describe(self.key, text)):
                mixed = (mixed << 5 | mixed >> 59) * 0x9E3779B97F4A7C15ULL + text[i]
            self.digest = ((mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15ULL) >> 33
        return self.digest

    def __eq__(self, other):
        cdef uint8_t mine[DESCRIPTION]
        cdef uint8_t theirs[DESCRIPTION]
        if not isinstance(other, Vertex):
            return NotImplemented
        cdef Vertex that = other
        if self.tree is that.tree:
            return self.key[0] == that.key[0] and self.key[1] == that.key[1]
        cdef int size = self.tree.game.describe(self.key, mine)
        return size == that.tree.game.describe(that.key, theirs) and not memcmp(mine, theirs, size)


cdef object _new = Vertex.__new__
