"""Builds the page as a folder of static files, which runs the solver in the browser with Pyodide.

    python3 wasm/build.py

The folder is build/site. It needs micromamba (or mamba, or conda) and npm on the PATH; with them it
installs Emscripten, Python's headers and Pyodide under build/wasm, about 3 GB.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

# A side module must be built with the Emscripten and the Python that this Pyodide was.
PYODIDE, EMSCRIPTEN, PYTHON = "0.29.5", "4.0.9", "3.13"
SUFFIX = ".cpython-313-wasm32-emscripten.so"
RUNTIME = ("pyodide.mjs", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'"
)

ROOT = Path(__file__).resolve().parents[1]
HERE = ROOT / "wasm"
NATIVE = Path("ext/solver/_native")
WORK = ROOT / "build/wasm"
TOOLS = WORK / "tools"
PYODIDE_FILES = WORK / "node_modules/pyodide"
SITE = ROOT / "build/site"


def run(*command: str | Path) -> str:
    environment = os.environ | {"PATH": f"{TOOLS / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.check_output(command, cwd=ROOT, env=environment, text=True)


def install_tools() -> None:
    installer = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    if not (shutil.which("npm") and (installer or TOOLS.exists())):
        sys.exit("This build needs npm, and one of micromamba, mamba and conda, on the PATH.")
    if installer and not (TOOLS / "bin/emcc").exists():
        packages = f"emscripten={EMSCRIPTEN}", f"python={PYTHON}", "pip"
        run(installer, "create", "-y", "-q", "-p", TOOLS, "-c", "conda-forge", *packages)
    run("python", "-m", "pip", "install", "-q", "Cython>=3.1", "setuptools")
    run("npm", "install", "--silent", "--prefix", WORK, f"pyodide@{PYODIDE}")


def in_pyodide(code: str) -> Any:
    """Run some Python in Pyodide under Node, with the site at /site. Its last line gives JSON."""
    script = """
        const [, files, site, code] = process.argv;
        require(files).loadPyodide().then((python) => {
            python.mountNodeFS("/site", site);
            console.log(python.runPython(code));
        });
    """
    SITE.mkdir(parents=True, exist_ok=True)
    return json.loads(run("node", "-e", script, PYODIDE_FILES, SITE, code))


def headers() -> Path:
    """Python's headers, with the sizes and features of Pyodide in place of this machine's."""
    folder = WORK / "include"
    if not folder.exists():
        settings = in_pyodide("import json, sysconfig; json.dumps(sysconfig.get_config_vars())")
        shutil.copytree(TOOLS / f"include/python{PYTHON}", folder)
        names = re.findall(r"# *(?:define|undef) +(\w+)", (folder / "pyconfig.h").read_text())
        lines = [f"#define {name} {settings[name]}\n" for name in dict.fromkeys(names) if settings.get(name)]
        (folder / "pyconfig.h").write_text("".join(["#pragma once\n#define _GNU_SOURCE 1\n", *lines]))
    return folder


def compile_extensions() -> dict[str, Path]:
    """Each extension's file, by its path in the package. What has not changed is not built again."""
    directives = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["patience"]["cython"]
    options = {"include_path": ["ext"], "build_dir": str(WORK / "c"), "compiler_directives": directives}
    # The page asks for no proof of a loss, so the prover is left out.
    sources = [path for path in sorted((ROOT / NATIVE).rglob("*.pyx")) if path.parent.name != "prove"]
    names = [path.relative_to(ROOT).as_posix() for path in sources]
    run("python", "-c", f"from Cython.Build import cythonize; cythonize({names}, quiet=True, **{options})")
    flags = ["-fPIC", "-fwasm-exceptions", "-sSUPPORT_LONGJMP"]
    includes = f"-I{headers()}", f"-I{NATIVE}"

    def build(source: Path) -> tuple[str, Path]:
        source = source.relative_to(ROOT)
        c = WORK / "c" / source.with_suffix(".c")
        objects, module = c.with_suffix(".o"), c.with_suffix(".so")
        if not module.exists() or module.stat().st_mtime < c.stat().st_mtime:
            run("emcc", "-O3", "-fwrapv", "-DNDEBUG", *flags, *includes, "-c", c, "-o", objects)
            # This toolchain's wasm-opt fails above -O0, and SIDE_MODULE=2 exports nothing.
            run("emcc", "-O0", "-sSIDE_MODULE=1", *flags, objects, "-o", module)
        return source.relative_to("ext").with_suffix(SUFFIX).as_posix(), module

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(pool.map(build, sources))


def to_byte_code(folder: Path) -> None:
    """Compiling is most of the time that Pyodide takes to import a module."""
    run("python", "-m", "compileall", "-q", "-b", "-s", folder, "--invalidation-mode=unchecked-hash", folder)


def pack_solver(extensions: dict[str, Path], archive: Path) -> None:
    """The library and its one dependency on that path, as byte code."""
    shutil.rmtree(folder := WORK / "package", ignore_errors=True)
    unwanted = shutil.ignore_patterns("__pycache__", "*.so", "cli", "web", "proof.py")
    shutil.copytree(ROOT / "solver", folder / "solver", ignore=unwanted)
    pure = "--platform", "any", "--only-binary", ":all:", "--no-compile"
    run("python", "-m", "pip", "install", "-q", "--target", folder, *pure, "charset-normalizer")
    shutil.rmtree(folder / "bin", ignore_errors=True)
    to_byte_code(folder)
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, path in sorted((files | extensions).items()):
            if not name.endswith(".py"):
                packed.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)


def quicken_standard_library(archive: Path) -> None:
    """Add byte code for the modules that Pyodide and the solver import. This tests the build too."""
    files = in_pyodide("""
import importlib, json, pkgutil, sys, zipfile
zipfile.ZipFile("/site/engine/solver.zip").extractall()
for module in pkgutil.iter_modules(["solver/api"]):
    importlib.import_module(f"solver.api.{module.name}")
json.dumps([getattr(module, "__file__", None) or "" for module in sys.modules.values()])
""")
    used = {file.partition(".zip/")[2] for file in files}
    shutil.rmtree(folder := WORK / "library", ignore_errors=True)
    with zipfile.ZipFile(archive, "a") as library:
        library.extractall(folder, used & set(library.namelist()))
        to_byte_code(folder)
        for path in sorted(folder.rglob("*.pyc")):
            name = zipfile.ZipInfo(path.relative_to(folder).as_posix())
            library.writestr(name, path.read_bytes(), zipfile.ZIP_DEFLATED)


def assemble(extensions: dict[str, Path]) -> None:
    shutil.rmtree(SITE, ignore_errors=True)
    shutil.copytree(ROOT / "solver/web/page", SITE)
    (engine := SITE / "engine").mkdir()
    for name in RUNTIME:
        shutil.copyfile(PYODIDE_FILES / name, engine / name)
    pack_solver(extensions, engine / "solver.zip")
    quicken_standard_library(engine / "python_stdlib.zip")
    for path in (*HERE.glob("*.js"), HERE / "NOTICE.txt", ROOT / "LICENSE"):
        shutil.copyfile(path, SITE / path.name)
    page = SITE / "index.html"
    policy = f'<head>\n<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    page.write_text(page.read_text("utf-8").replace("<head>", policy, 1), "utf-8")

    files = {path.relative_to(SITE).as_posix(): path.read_bytes() for path in sorted(SITE.rglob("*.*"))}
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    sizes = {name: len(data) for name, data in files.items()}
    (SITE / "files.json").write_text(json.dumps(sizes))
    # A browser fetches the new files when the service worker's own text has changed.
    (SITE / "offline.js").write_bytes(files["offline.js"].replace(b"__VERSION__", version.encode()))
    print(f"Built {SITE.relative_to(ROOT)}: {len(files)} files, {sum(sizes.values()) / 1e6:.1f} MB")


if __name__ == "__main__":
    install_tools()
    assemble(compile_extensions())
