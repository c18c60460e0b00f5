"""An exhaustive solver for Klondike and Cats in the Corner. Only the names listed here are public."""

from importlib import import_module

TYPE_CHECKING = False  # Importing typing would lengthen the time before Ctrl-C is answered.
if TYPE_CHECKING:
    from solver.analysis.analyze import Analysis
    from solver.analysis.cats.redeal import Redeal
    from solver.analysis.fair import FairHint
    from solver.analysis.grade import Grade
    from solver.analysis.hint import Hint
    from solver.analysis.review import Review
    from solver.analysis.scout.result import Scouted
    from solver.api.advice import hint, redeal, review
    from solver.api.explaining import analyze, grade
    from solver.api.lines import verify
    from solver.api.scouting import scout
    from solver.api.solving import solve
    from solver.api.studies import find_deals, solve_many, survey
    from solver.engine.result import Result, Stop, Verdict
    from solver.errors import IllegalMoveError, InputError, InternalError, PatienceError
    from solver.formats import read_moves, read_position, write_position
    from solver.games import Cats, CatsRules, Klondike, KlondikeRules, Position
    from solver.games.base import Step
    from solver.games.referee import Verification
    from solver.requests import answer
    from solver.studies.finder import Deal, Deals
    from solver.studies.survey.own_player import PlayerError
    from solver.studies.survey.summary import Survey

__version__ = "0.2.0"
__all__ = [
    "Analysis",
    "Cats",
    "CatsRules",
    "Deal",
    "Deals",
    "FairHint",
    "Grade",
    "Hint",
    "IllegalMoveError",
    "InputError",
    "InternalError",
    "Klondike",
    "KlondikeRules",
    "PatienceError",
    "PlayerError",
    "Position",
    "Redeal",
    "Result",
    "Review",
    "Scouted",
    "Step",
    "Stop",
    "Survey",
    "Verdict",
    "Verification",
    "analyze",
    "answer",
    "find_deals",
    "grade",
    "hint",
    "read_moves",
    "read_position",
    "redeal",
    "review",
    "scout",
    "solve",
    "solve_many",
    "survey",
    "verify",
    "write_position",
]

# A name is imported on first use, as start-up is most of a typical command.
_HOMES = {
    "analysis.cats.redeal": "Redeal",
    "analysis.fair": "FairHint",
    "analysis.hint": "Hint",
    "analysis.review": "Review",
    "analysis.scout.result": "Scouted",
    "api.advice": "hint redeal review",
    "api.explaining": "analyze grade",
    "api.lines": "verify",
    "api.scouting": "scout",
    "api.solving": "solve",
    "api.studies": "find_deals solve_many survey",
    "engine.result": "Result Stop Verdict",
    "errors": "IllegalMoveError InputError InternalError PatienceError",
    "analysis.analyze": "Analysis",
    "analysis.grade": "Grade",
    "formats": "read_moves read_position write_position",
    "games": "Cats CatsRules Klondike KlondikeRules Position",
    "games.base": "Step",
    "games.referee": "Verification",
    "requests": "answer",
    "studies.finder": "Deal Deals",
    "studies.survey.own_player": "PlayerError",
    "studies.survey.summary": "Survey",
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                return globals().setdefault(name, getattr(import_module(f"solver.{module}"), name))
        raise AttributeError(f"module 'solver' has no attribute {name!r}")
