__pyx_capi__: dict[str, object]
FAMILIES: tuple[str, ...]
FITTED: dict[str, tuple[int, ...]]

def use(family: str, weights: dict[str, int]) -> None: ...
