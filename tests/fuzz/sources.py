"""Where the fuzzer's modules come from. Each source writes one from a seed, and gives its path."""

import random
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import bounds_modules
import pool_modules

# Reference types are left out: binaryen 108 writes a draft of them, which is not valid.
BINARYEN_FEATURES = ["--mvp-features", "--enable-sign-ext", "--enable-mutable-globals"]
BINARYEN_FEATURES += ["--enable-nontrapping-float-to-int", "--enable-bulk-memory"]
SMALL_PROGRAMS = ["--max-funcs", "3", "--max-block-depth", "3", "--max-expr-complexity", "5"]
SMALL_PROGRAMS += ["--max-array-dim", "2", "--nomain"]
CLANG = ["clang-19", "--target=wasm32-wasi", "-w", "-I/usr/include/csmith", "-mbulk-memory"]
CLANG += ["-nostartfiles", "-Wl,--no-entry,-z,stack-size=8192"]


def run(folder: Path, *command: str) -> str:
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def near_the_bounds(seed: int, folder: Path) -> Path:
    module = folder / "module.wat"
    module.write_text(bounds_modules.generate(seed))
    return module


def across_the_pool(seed: int, folder: Path) -> Path:
    module = folder / "module.wat"
    module.write_text(pool_modules.generate(seed))
    return module


def binaryen(seed: int, folder: Path) -> Path:
    rng = random.Random(seed)
    (folder / "noise").write_bytes(rng.randbytes(rng.choice([500, 1000, 2000, 4000])))
    passes: list[str] = rng.choice([[], [], ["--denan"], ["-O1"], ["--flatten", "--rereloop"]])
    features = BINARYEN_FEATURES + ([] if "--flatten" in passes else ["--enable-multivalue"])
    if rng.random() < 0.15:
        # One of binaryen's imports would take a v128, which `diff` cannot supply.
        features, passes = [*features, "--enable-simd"], ["--remove-imports", *passes]
    run(folder, "wasm-opt", "-ttf", "noise", *features, *passes, "-o", "module.wasm")
    return folder / "module.wasm"


def csmith(seed: int, folder: Path) -> Path:
    """Every function is exported, so wild pointers come in too: in wasm, that is well defined."""
    program = run(folder, "csmith", "--seed", str(seed), *SMALL_PROGRAMS)
    exported = re.sub(
        r"^static (?=[^=(\n]*\b(func_\d+)\()",
        r'__attribute__((export_name("\1"))) ',
        program,
        flags=re.MULTILINE,
    )
    (folder / "program.c").write_text(exported)
    level = random.Random(seed).choice(["-O1", "-O2", "-Os"])
    run(folder, *CLANG, level, "program.c", "-o", "module.wasm")
    return folder / "module.wasm"


@dataclass(frozen=True)
class Source:
    write: Callable[[int, Path], Path]
    share: int  # of 100 modules; csmith's cost many times what the others do
    calls: int
    ram_chance: float = 0.25


SOURCES = {
    "bounds": Source(near_the_bounds, 42, 200),
    "pool": Source(across_the_pool, 18, 200, ram_chance=1),
    "binaryen": Source(binaryen, 38, 100),
    "csmith": Source(csmith, 2, 40),
}
