"""The move order's weights for each family of rules. benchmarks/fit_move_order.py rewrites the table."""
from solver._native.core.position cimport UNLIMITED

cdef enum:
    FEW = 4  # Redeals.

FAMILIES = ("packets", "packets-few-redeals", "singles", "singles-few-redeals")
FITTED = {
    "rival_depth": (-107, -64, -42, -81),
    "rival_on_parent": (-231, -323, -393, -176),
    "rival_trapped": (-424, -266, -284, -258),
    "talon_rival": (-117, -89, -14, 81),
    "talon_rival_slot": (25, 10, 2, -4),
    "base": (502, 120, 165, 121),
    "depth": (96, 113, 58, 90),
    "base_easy": (321, 106, 219, 205),
    "base_homeward": (58, 70, 19, -4),
    "frees_column": (341, 224, 259, 194),
    "turns_movable": (335, 354, 253, 257),
    "turns_carrier": (369, 274, 235, 293),
    "over_homeward": (278, 164, 270, 151),
    "over_carrier": (172, 101, 83, 14),
    "over_parent": (416, 294, 302, 187),
    "rank": (13, 14, 8, 3),
    "easy": (162, 89, 67, 111),
    "homeward": (162, 34, 106, 50),
    "safe": (291, 161, 146, 182),
    "carrier": (543, 211, 238, 331),
    "forerunner": (317, 79, 166, 64),
    "number": (23, -72, -1, -98),
    "on_top": (98, 60, 8, 106),
    "recycles": (-119, -1879, -4, -1910),
    "last_on_top": (-17, 310, 1, 320),
    "last_turned": (2, -219, -1, -211),
    "reaches": (22, 103, -2, 36),
    "reaches_useful": (113, 140, 0, 112),
    "reaches_opened": (4, 77, 5, 52),
    "passes": (2, -57, -5, -139),
    "noise": (283, 151, 188, 34),
    "shunned": (0, 14, 8, 15),
    "credit": (92, 40, 63, 35),
    "debit": (23, 7, 1, 18),
}

cdef Weights[4] _weights


cdef const Weights* weights_for(const Layout* root) noexcept nogil:
    return &_weights[2 * (root.draw == 1) + (UNLIMITED != root.redeals_left <= FEW)]


def use(str family not None, dict weights not None):
    """Give these weights, by name, to every later search of a family of rules."""
    _weights[<int>FAMILIES.index(family)] = weights


for _column, _family in enumerate(FAMILIES):
    use(_family, {name: row[_column] for name, row in FITTED.items()})
