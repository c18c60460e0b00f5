"""Builds the Cython core. PATIENCE_CHECKED=1 adds the undefined-behaviour sanitizer."""

import os
import sys
import sysconfig
import tomllib
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

NATIVE = Path("ext/solver/_native")
CHECKED = os.environ.get("PATIENCE_CHECKED") == "1"
SANITIZER = ["-fsanitize=undefined", "-fno-sanitize-recover=all"] if CHECKED else []
# No CPU flags: one build must run on every machine of its architecture.
OPTIMISE = [] if sys.platform == "win32" else ["-O1", "-fno-wrapv"] if CHECKED else ["-O3", "-g0"]
SETTINGS = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
DIRECTIVES = SETTINGS["tool"]["patience"]["cython"] | {"boundscheck": CHECKED}
# One wheel serves Python 3.11 and later. A free-threaded Python has no such stable interface.
STABLE = not sysconfig.get_config_var("Py_GIL_DISABLED")

SOURCES = {".".join(source.with_suffix("").parts[1:]): source for source in sorted(NATIVE.rglob("*.pyx"))}
# Each checker of proofs is plain Python. It is also compiled under a second name, whose .pxd has its types.
SOURCES |= {
    f"solver._native.check.{source.parent.name}_proof": source
    for source in sorted(Path("solver/games").glob("*/proof.py"))
}

extensions = [
    Extension(
        name,
        [source.as_posix()],
        include_dirs=[NATIVE.as_posix()],
        depends=[header.as_posix() for header in sorted(NATIVE.rglob("*.h"))],
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if STABLE else [],
        py_limited_api=STABLE,
        extra_compile_args=OPTIMISE + SANITIZER,
        extra_link_args=SANITIZER,
    )
    for name, source in SOURCES.items()
]
# Neither Cython nor setuptools notices a change of flags, so each kind of build has its own folder.
build = "build/checked" if CHECKED else "build/fast"
setup(
    ext_modules=cythonize(
        extensions, include_path=["ext"], build_dir=f"{build}/cython", compiler_directives=DIRECTIVES
    ),
    options={
        "build": {"build_base": build},
        "build_ext": {"parallel": os.cpu_count()},
        "bdist_wheel": {"py_limited_api": "cp311"} if STABLE else {},
    },
)
