"""An exhaustive solver for Klondike and Cats in the Corner. Only the names in __init__.pyi are public.

Each is imported on first use, as start-up is most of a typical command.
"""

import os
import sys
from importlib import import_module

__version__ = "0.3.0"


def _is_built(folder: str) -> bool:
    core = os.path.join(folder, "_native", "core")
    return os.path.isdir(core) and any(name.endswith((".so", ".pyd")) for name in os.listdir(core))


# After `pip install .`, Python started in the clone finds this folder first, which has no compiled core.
if not _is_built(__path__[0]):
    __path__ = [*filter(_is_built, (os.path.join(entry, "solver") for entry in sys.path)), *__path__][:1]

_STUB = __spec__.loader.get_data(__file__.rpartition(".")[0] + ".pyi").decode()
_HOMES = {words[3]: words[1] for words in map(str.split, _STUB.splitlines()) if words[:1] == ["from"]}
__all__ = sorted(_HOMES)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'solver' has no attribute {name!r}")
    return globals().setdefault(name, getattr(import_module(_HOMES[name]), name))
