# The outlook has no Python interface.
__pyx_capi__: dict[str, object]
