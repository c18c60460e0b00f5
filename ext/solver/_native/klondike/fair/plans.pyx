"""Finds the plans of a view, and has the network rate where each one ends."""
cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcmp

from solver._native.core.bits cimport lowest_bit, popcount
from solver._native.klondike.fair.features cimport describe
from solver._native.klondike.fair.network cimport judge
from solver._native.klondike.fair.view cimport (
    HOMEWARD, IN_WASTE, LOOK, NOTHING, Offers, find_offers, in_reach, is_cleared, open_pairs, parented,
    settle, take_step, talon_cards,
)
from solver._native.core.position cimport UNLIMITED
from solver._native.klondike.state.tableau cimport and_lower, children_of, parents_of, safe_cards
from solver._native.core.types cimport ALL_CARDS, Cards, next_home, only, prefix, twins

cdef enum:
    BUCKETS = 4  # In the index, for each node that the tree has room for.


cdef inline bint _same(const Spot* one, const Spot* other) noexcept nogil:
    return memcmp(one, other, sizeof(Spot)) == 0


cdef inline uint32_t _bucket(Tree tree, const Spot* spot) noexcept nogil:
    """Where the index has this spot, or else the empty bucket where it belongs."""
    cdef uint64_t talon = <uint64_t>spot.slots << 16 | spot.offset << 8 | <uint8_t>spot.redeals
    cdef uint64_t mixed = (spot.home ^ spot.crossed << 1) * 0xD6E8FEB86659FD93ULL
    mixed += spot.bases * 0xBF58476D1CE4E5B9ULL + talon * 0x9E3779B97F4A7C15ULL
    cdef uint32_t last = BUCKETS * tree.room - 1, bucket = (mixed >> 32) * (last + 1) >> 32
    while tree.index[bucket] and not _same(&tree.nodes[tree.index[bucket] - 1].spot, spot):
        bucket = (bucket + 1) & last
    return bucket


cdef inline void _narrow(const View* view, const Spot* spot, Offers* offers) noexcept nogil:
    """Withdraw the offers of cards that nothing is waiting for, if they could as well be fetched later.

    Those are the cards at home, and the talon's too if all of it is always in reach. Such a card is wanted
    as the parent of one that has nowhere to go: the 6S comes back from home for a red 5. Or it is wanted to
    take the run off its twin, so that the 6C can go home. This is a heuristic, and may lose a plan.
    """
    cdef Cards talon = talon_cards(view, spot)
    cdef Cards reserve = talon if view.draw == 1 and spot.redeals == UNLIMITED else 0
    cdef Cards spare = spot.home | reserve
    if reserve:
        offers.to_home &= and_lower(spot.table & prefix(ALL_CARDS & ~view.unseen))
    if not offers.to_table & spare:
        return
    cdef Cards stuck = ~parented(view, spot), wanted = 0
    cdef Cards waiting = in_reach(view, spot, offers.reach, talon & ~reserve & stuck & children_of(spare))
    cdef Cards covered = next_home(spot.home) & spot.table & ~open_pairs(spot)
    cdef Cards more = parents_of(waiting | spot.bases & stuck) | twins(covered)
    while more & spare & ~wanted:
        wanted |= more & spare
        more = parents_of(wanted & stuck) | (wanted & spot.home) << 1 & spot.home
    offers.to_table &= wanted | ~spare


cdef inline int _list_steps(
    const View* view, const Spot* spot, bint narrow, Offers* offers, uint8_t* steps
) noexcept nogil:
    """The steps worth trying, the least promising first."""
    cdef Cards safe = safe_cards(spot.home), cards
    cdef int count = 0
    find_offers(view, spot, offers)
    # A safe card goes home at once. From the talon, that holds only if it cannot shift the packets.
    cards = offers.to_home & safe
    if cards & spot.table or view.draw > 1 or spot.redeals != UNLIMITED:
        cards &= spot.table
    if cards:
        steps[0] = lowest_bit(cards) + HOMEWARD
        return 1
    if offers.look >= 0:
        steps[0] = LOOK
        count = 1
        if spot.redeals == UNLIMITED and not spot.offset:  # Looking is free.
            return 1
    if narrow:
        _narrow(view, spot, offers)
    cards = offers.to_table & spot.home & ~safe
    while cards:
        steps[count] = lowest_bit(cards)
        count += 1
        cards &= cards - 1
    cards = offers.to_table & ~spot.home & ~(offers.to_home & safe)
    while cards:
        steps[count] = lowest_bit(cards)
        count += 1
        cards &= cards - 1
    cards = offers.to_home
    while cards:
        steps[count] = lowest_bit(cards) + HOMEWARD
        count += 1
        cards &= cards - 1
    return count


cdef void _note(Tree tree, const View* view, const Weights* weights, Node* last) noexcept nogil:
    cdef Features features
    cdef Rating rating
    cdef float chance
    cdef int i
    if view.worry_back:
        settle(&last.spot)
    for i in range(tree.found):
        if _same(&tree.endings[i].last.spot, &last.spot):
            return
    if tree.found == MOST_PLANS:
        return
    describe(view, last.spot, &features)
    judge(weights, &features, &rating)
    chance = rating.chance
    if not view.worry_back:  # The network sees the settled spot, so prefer cards that are still in play.
        chance -= 0.02 * popcount(last.spot.home & ~view.spot.home) * chance * (1 - chance)
    if not tree.found or chance > tree.endings[tree.best].chance:
        tree.best, tree.features, tree.rating = tree.found, features, rating
    tree.endings[tree.found] = Ending(last[0], chance)
    tree.found += 1


cdef void _explore(
    Tree tree, const View* view, const Weights* weights, int budget, bint narrow
) noexcept nogil:
    """Breadth first, until the budget is spent and there is a plan.

    A card that could have been turned up a step earlier is not turned up now. If the 5H can leave its column
    at once, there is no plan that first takes the 9C from the waste: that can still be done afterwards, and
    with more known. A *way* is a bit that stands for the pile that is turned, and how it was uncovered.
    A `narrow` search also sends loose cards home as soon as it can, where they may come back.
    """
    cdef Offers offers
    cdef uint8_t steps[64]
    cdef Node after[64]
    cdef Node* node
    cdef Node* child
    cdef int at = 0, i, count, other, kept
    cdef uint32_t way, ways
    tree.plant(&view.spot)
    while at < tree.size and not (tree.found and at + RATING_COST * tree.found >= budget):
        node = &tree.nodes[at]
        count = _list_steps(view, &node.spot, narrow, &offers, steps)
        ways = kept = 0
        for i in range(count):
            child = &after[kept]
            child.spot, child.parent, child.step, child.depth = node.spot, at, steps[i], node.depth + 1
            take_step(view, &child.spot, &offers, steps[i])
            if child.spot.turning == NOTHING:
                if narrow and view.worry_back and not only(steps[i] & 63) & node.spot.home:
                    settle(&child.spot)
                kept += 1
                continue
            way = 1 << child.spot.turning + (8 if steps[i] & HOMEWARD else 0)
            if child.spot.feet & ~node.spot.feet:  # It has taken a space, which a parent would save.
                way <<= 16
            if child.spot.turning == IN_WASTE and steps[i] != LOOK:
                way = 0
            ways |= way
            if not way & node.earlier:
                _note(tree, view, weights, child)
        for i in range(kept):
            child = &after[i]
            # A look does not commute with taking a talon card.
            child.earlier = ways if child.spot.slots == node.spot.slots else ways & ~(1u << IN_WASTE)
            other = tree.add(child)
            if other >= 0 and tree.nodes[other].depth == child.depth:
                tree.nodes[other].earlier |= child.earlier
        at += 1


cdef void _finish(Tree tree, const View* view) noexcept nogil:
    """Depth first, to a win, when every card is known. Steps that use up a redeal are tried last."""
    cdef Offers offers
    cdef uint8_t steps[64]
    cdef int at, i, count, free_steps, height = 1
    tree.plant(&view.spot)
    cdef Node child = tree.nodes[0]
    tree.stack[0] = 0
    while height and not tree.cut:
        height -= 1
        at = tree.stack[height]
        if is_cleared(view, &tree.nodes[at].spot):
            tree.endings[0] = Ending(tree.nodes[at], 1)
            tree.found, tree.best, tree.rating.chance = 1, 0, 1
            return
        count = _list_steps(view, &tree.nodes[at].spot, False, &offers, steps)
        for free_steps in range(view.spot.redeals <= 0, 2):
            for i in range(count):
                child.spot, child.parent, child.step = tree.nodes[at].spot, at, steps[i]
                take_step(view, &child.spot, &offers, steps[i])
                if (child.spot.redeals == tree.nodes[at].spot.redeals) == free_steps:
                    tree.stack[height] = tree.size
                    tree.add(&child)
                    height += tree.size > tree.stack[height]


@cython.final
cdef class Tree:
    """The spots reached from one root. `room`, a power of two, bounds its time and memory."""

    def __cinit__(self, int room):
        self.room = room
        self.nodes = <Node*>malloc(room * sizeof(Node))
        self.stack = <int*>malloc((room + 1) * sizeof(int))
        self.index = <int*>calloc(BUCKETS * room, sizeof(int))
        if not (self.nodes and self.stack and self.index):
            raise MemoryError

    def __dealloc__(self):
        free(self.nodes)
        free(self.stack)
        free(self.index)

    cdef void plant(self, const Spot* root) noexcept nogil:
        cdef Node node
        cdef int i
        node.spot, node.parent, node.earlier, node.step, node.depth = root[0], -1, 0, 0, 0
        for i in range(self.size):
            self.index[self.nodes[i].bucket] = 0
        self.size, self.cut = 0, False
        self.found, self.best, self.rating.chance = 0, 0, 0
        self.add(&node)

    cdef int find(self, const Spot* spot) noexcept nogil:
        """A spot's number, or -1."""
        return self.index[_bucket(self, spot)] - 1

    cdef int add(self, const Node* node) noexcept nogil:
        """The number of the node with this spot, which is added if it is new; -1 if there is no room."""
        cdef uint32_t bucket = _bucket(self, &node.spot)
        if self.index[bucket]:
            return self.index[bucket] - 1
        if self.size == self.room:
            self.cut = True
            return -1
        self.nodes[self.size] = node[0]
        self.nodes[self.size].bucket = bucket
        self.size += 1
        self.index[bucket] = self.size
        return self.size - 1

    cdef void plan(self, const View* view, const Weights* weights, int budget) noexcept nogil:
        """List the plans in `endings`."""
        if not view.unseen:
            _finish(self, view)
            return
        _explore(self, view, weights, budget, True)
        if not self.found:  # Only the full search can show that there is no plan.
            _explore(self, view, weights, budget, False)
