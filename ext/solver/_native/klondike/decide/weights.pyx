"""The move order's weights for each family of rules. benchmarks/fit_move_order.py rewrites the table."""
from solver._native.core.position cimport ANY_RUN, UNLIMITED

cdef enum:
    FEW = 4  # Redeals.

# Cards are drawn in packets, or singly.
FAMILIES = ("packets", "packets-few-redeals", "singles", "singles-few-redeals", "packets-whole-runs")
FITTED = {
    "rival_depth": (-107, -64, -42, -81, -125),
    "rival_on_parent": (-231, -323, -393, -176, -292),
    "rival_trapped": (-424, -266, -284, -258, -482),
    "talon_rival": (-117, -89, -14, 81, -184),
    "talon_rival_slot": (25, 10, 2, -4, 20),
    "base": (502, 120, 165, 121, 474),
    "depth": (96, 113, 58, 90, 119),
    "base_easy": (321, 106, 219, 205, 381),
    "base_homeward": (58, 70, 19, -4, -68),
    "frees_column": (341, 224, 259, 194, 346),
    "turns_movable": (335, 354, 253, 257, 303),
    "turns_carrier": (369, 274, 235, 293, 340),
    "over_homeward": (278, 164, 270, 151, 284),
    "over_carrier": (172, 101, 83, 14, 193),
    "over_parent": (416, 294, 302, 187, 372),
    "rank": (13, 14, 8, 3, 30),
    "easy": (162, 89, 67, 111, 194),
    "homeward": (162, 34, 106, 50, 151),
    "safe": (291, 161, 146, 182, 386),
    "carrier": (543, 211, 238, 331, 544),
    "forerunner": (317, 79, 166, 64, 155),
    "number": (23, -72, -1, -98, 19),
    "on_top": (98, 60, 8, 106, 143),
    "recycles": (-119, -1879, -4, -1910, -28),
    "last_on_top": (-17, 310, 1, 320, 54),
    "last_turned": (2, -219, -1, -211, 32),
    "reaches": (22, 103, -2, 36, 31),
    "reaches_useful": (113, 140, 0, 112, 111),
    "reaches_opened": (4, 77, 5, 52, 12),
    "passes": (2, -57, -5, -139, -26),
    "noise": (283, 151, 188, 34, 317),
    "shunned": (0, 14, 8, 15, 0),
    "credit": (92, 40, 63, 35, 116),
    "debit": (23, 7, 1, 18, 21),
}

cdef Weights[5] _weights


cdef const Weights* weights_for(const Layout* root) noexcept nogil:
    cdef int family = 2 * (root.draw == 1) + (UNLIMITED != root.redeals_left <= FEW)
    return &_weights[family if family or root.runs == ANY_RUN else 4]


def use(str family not None, dict weights not None):
    """Give these weights, by name, to every later search of a family of rules."""
    _weights[<int>FAMILIES.index(family)] = weights


for _column, _family in enumerate(FAMILIES):
    use(_family, {name: row[_column] for name, row in FITTED.items()})
