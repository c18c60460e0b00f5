"""The fair Klondike player: a position's plans, play-outs from each, and the steps that start one.

Advice must not go round in circles, though it is asked afresh at every move. With worry-back, moving loose
cards to and from the foundations can be undone, so those moves split the spots into groups (the strongly
connected components). Say that the 6S can go home from the 7H and come back: both spots are in one group.
Plans are sought from one fixed member of the group, the one with the most cards home, so every member
chooses the same plan. Each then heads by the fewest steps for that plan's first step out of the group.
That distance falls with each step, and a group that has been left cannot be entered again.
"""
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from solver._native.core.bits cimport lowest_bit, next_random, popcount
from solver._native.klondike.fair.features cimport Features, describe
from solver._native.klondike.fair.network cimport Network, Rating, Weights, judge
from solver._native.klondike.fair.plans cimport QUICK_BUDGET, QUICK_ROOM, SURE, Node, Tree
from solver._native.klondike.fair.view cimport (
    ACES_AND_TWOS, HOMEWARD, IN_WASTE, LOOK, NOTHING, Offers, Spot, View, find_offers, hop_for, index_of,
    is_cleared, list_cards, loose_cards, place_among, read_view, settle, shuffle, take_step, turn_up,
)
from solver._native.core.position cimport COLUMNS, UNLIMITED, Position
from solver._native.klondike.state.tableau cimport safe_cards
from solver._native.core.types cimport Card, Cards, next_home, only, rank_of

cdef enum:
    GROUP_ROOM = 1 << 15  # A group's members differ only in four heights, from 2 to 13.
    FURTHEST = 16         # The longest play-out, in plans.


cdef struct Reply:  # The plan that the network likes best, once a card has come up.
    Spot end
    Rating rating
    bint is_known


cdef Cards _undoable(const View* view, const Spot* spot) noexcept:
    """The cards whose steps can be undone."""
    return (spot.home | loose_cards(spot)) & ~ACES_AND_TWOS if view.worry_back else 0


cdef void _gather(Tree tree, const View* view, const Spot* root) noexcept:
    """Fill the tree with the root's group, nearest first."""
    cdef Offers offers
    cdef Node child
    cdef Card cards[16]
    cdef const Spot* spot
    cdef int i, at = 0
    memset(&child, 0, sizeof(Node))
    tree.plant(root)
    while at < tree.size:
        spot = &tree.nodes[at].spot
        find_offers(view, spot, &offers)
        for i in range(list_cards((offers.to_home | offers.to_table) & _undoable(view, spot), cards)):
            child.spot, child.parent = spot[0], at
            child.step = cards[i] + (0 if only(cards[i]) & spot.home else HOMEWARD)
            take_step(view, &child.spot, &offers, child.step)
            tree.add(&child)
        at += 1


cdef bint _is_offered(const Offers* offers, int step) noexcept:
    if step == LOOK:
        return offers.look >= 0
    return (offers.to_home if step & HOMEWARD else offers.to_table) >> (step & 63) & 1


cdef void _reply(Tree tree, const Weights* weights, const View* view, Reply* reply) noexcept nogil:
    tree.plan(view, weights, QUICK_BUDGET)
    reply[0] = Reply(tree.endings[tree.best].last.spot, tree.rating, True)


cdef void _play_out(
    Tree tree, const Weights* weights, View view, Rating rating, const Card* cards, Reply* replies,
    int horizon, float* results,
) noexcept nogil:
    """Follow the network's favourite plans as these cards come up, and give a result after each plan.

    A result is the network's rating, less the luck that it foresaw in each card. Say that it rated a plan at
    50%, and at 70% if the 6S came up. If the 6S does, and the next plan is rated 73%, the result is 53%.
    That luck has a mean of 0, so this removes noise and adds no bias (it is a control variate).

    Many play-outs begin with the same single card, so `replies` keeps the first plan for each.
    """
    cdef Reply reply
    cdef Reply* kept
    cdef Cards unseen
    cdef float luck = 0
    cdef int used = 0, depth = 0, shown
    while depth < horizon:
        unseen = view.unseen
        shown = turn_up(&view, &cards[used])
        used += shown
        if shown:
            luck += rating.chances[place_among(unseen, cards[used - 1])] - rating.chance
        kept = &replies[cards[0]] if used == shown == 1 else &reply
        if kept == &reply or not kept.is_known:
            _reply(tree, weights, &view, kept)
        view.spot, rating = kept.end, kept.rating
        results[depth] = rating.chance - luck
        if not 0 < rating.chance <= SURE:
            break
        depth += view.spot.turning != IN_WASTE or view.spot.redeals != UNLIMITED  # A free look is no turn.
    for depth in range(depth + 1, horizon):
        results[depth] = results[depth - 1]


cdef class Plan:
    """Where a plan ends. Two plans are equal if they end alike, wherever they started."""

    cdef View end
    cdef bytes key
    cdef int step       # The first that cannot be undone,
    cdef Spot after     # and where it leads.
    cdef readonly double chance  # By the network alone.

    def __hash__(self):
        return hash(self.key)

    def __eq__(self, other):
        return isinstance(other, Plan) and self.key == (<Plan>other).key

    @property
    def unseen(self):
        return popcount(self.end.unseen)

    def play_outs(self, Network network not None, uint64_t seed, int batch, int count, int horizon):
        """About `count` play-outs: for each, its results after 1 to `horizon` plans.

        The unseen cards are shuffled, and come up in that order whichever pile is turned. There is a play-out
        from each card of the shuffle in turn, so that each comes up first equally often (stratified
        sampling). The shuffles depend only on the seed, the batch and the unseen cards, so all the plans
        of a position meet the same luck (common random numbers).
        """
        cdef Tree tree = Tree(QUICK_ROOM)
        cdef Card cards[104]
        cdef Reply replies[64]
        cdef Features features
        cdef Rating rating
        cdef float lap[52][FURTHEST]
        cdef int first, depth, unseen = list_cards(self.end.unseen, cards)
        if not (unseen and 0 < horizon <= FURTHEST):
            raise ValueError("a play-out needs an unseen card, and a horizon within reach")
        cdef uint64_t rng = next_random(&seed) + batch
        rng = next_random(&rng)
        memset(replies, 0, sizeof(replies))
        describe(&self.end, self.end.spot, &features)
        judge(&network.weights, &features, &rating)
        results = []
        for _ in range(max((count + unseen // 2) // unseen, 1)):
            with nogil:
                shuffle(cards, unseen, &rng)
                memcpy(&cards[unseen], cards, unseen)
                for first in range(unseen):
                    _play_out(
                        tree, &network.weights, self.end, rating, &cards[first], replies, horizon, lap[first]
                    )
            results += [[lap[first][depth] for depth in range(horizon)] for first in range(unseen)]
        return results


cdef Plan _plan(const View* view, const Spot* end, double chance):
    """A plan whose view has its slots renumbered from 0, and nothing left over from cards that have gone."""
    cdef Plan plan = Plan.__new__(Plan)
    cdef View* kept = &plan.end
    cdef Card cards[COLUMNS]
    cdef uint32_t slots = end.slots
    cdef int i, slot
    kept.spot, kept.unseen = end[0], view.unseen
    kept.draw, kept.worry_back = view.draw, view.worry_back
    kept.any_on_space, kept.whole_runs = view.any_on_space, view.whole_runs
    memcpy(kept.down, view.down, COLUMNS)
    kept.spot.slots = (1u << popcount(slots)) - 1
    for i in range(list_cards(end.bases & ~end.feet, cards)):
        kept.place[cards[i]] = view.place[cards[i]]
    while slots:
        slot = lowest_bit(slots)
        i = index_of(end, slot)
        if view.blind >> slot & 1:
            kept.blind |= 1u << i
        else:
            kept.talon[i], kept.place[view.talon[slot]] = view.talon[slot], i
        slots &= slots - 1
    plan.key, plan.chance, plan.step = (<char*>kept)[:sizeof(View)], chance, -1
    return plan


cdef class Planner:
    cdef View view
    cdef Tree tree

    def __init__(self, Position position not None):
        if position.layout.is_cats or not position.layout.draw:
            raise ValueError("this player needs a Klondike position")
        memset(&self.view, 0, sizeof(View))
        read_view(&self.view, &position.layout)
        self.tree = Tree(GROUP_ROOM)

    def plans(self, Network network not None, int budget, int room):
        """The plans found within the budget, or in 2 ** `room` nodes if the first is hard to find.

        A search that runs out of room with no plan gives one whose chance is -1: it only plays on.
        If a card is about to be turned up, or the game is cleared, the one plan is to do nothing.
        """
        cdef View root = self.view
        cdef Tree tree = self.tree
        cdef int i
        if is_cleared(&root, &root.spot):
            return [_plan(&root, &root.spot, 1)]
        if root.spot.turning != NOTHING:
            if root.worry_back:
                settle(&root.spot)
            return [_plan(&root, &root.spot, 0)]
        _gather(tree, &root, &root.spot)
        for i in range(tree.size):
            if (popcount(tree.nodes[i].spot.home), tree.nodes[i].spot.home) > (
                popcount(root.spot.home), root.spot.home
            ):
                root.spot = tree.nodes[i].spot
        if 1 << room != tree.room:
            tree = Tree(1 << room)
        with nogil:
            tree.plan(&root, &network.weights, budget)
        found = [self.trace(tree, &tree.endings[i].last, tree.endings[i].chance) for i in range(tree.found)]
        if tree.cut and not found:
            found = [self.trace(tree, &tree.nodes[tree.size - 1], -1)]
        return found

    cdef Plan trace(self, Tree tree, const Node* node, double chance):
        cdef Plan plan = _plan(&self.view, &node.spot, chance)
        cdef const Node* before
        cdef Offers offers
        while node.parent >= 0:
            before = &tree.nodes[node.parent]
            if node.step == LOOK or not only(node.step & 63) & _undoable(&self.view, &before.spot):
                plan.step, plan.after = node.step, before.spot
            node = before
        if plan.step >= 0:
            find_offers(&self.view, &plan.after, &offers)
            take_step(&self.view, &plan.after, &offers, plan.step)
        return plan

    def steps(self, Plan plan not None):
        """The fewest steps that take a plan's first lasting step, with the safe cards home by then."""
        cdef const View* view = &self.view
        cdef Tree tree = self.tree, goal
        cdef Offers offers
        cdef Spot spot
        cdef Card cards[4]
        cdef Cards safe
        cdef int at
        if is_cleared(view, &view.spot):
            at = list_cards(next_home(view.spot.home), cards)
            return [min([(rank_of(cards[i]), cards[i]) for i in range(at)])[1] + HOMEWARD]
        if plan.step < 0:
            return []
        goal = Tree(GROUP_ROOM)
        _gather(goal, view, &plan.after)
        _gather(tree, view, &view.spot)
        for at in range(tree.size):
            spot = tree.nodes[at].spot
            find_offers(view, &spot, &offers)
            safe = offers.to_home & safe_cards(spot.home) & spot.table
            if not _is_offered(&offers, plan.step):
                continue
            if safe and not (plan.step & HOMEWARD and safe & only(plan.step & 63)):
                continue
            take_step(view, &spot, &offers, plan.step)
            if goal.find(&spot) >= 0:
                steps = [hop_for(view, &tree.nodes[at].spot, plan.step)]
                while at:
                    steps.append(tree.nodes[at].step)
                    at = tree.nodes[at].parent
                return steps[::-1]
        raise RuntimeError("a plan's first step is out of reach")
