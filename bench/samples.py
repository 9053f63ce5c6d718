"""The samples for small boards, built as their toolchains do by default, and what Node says."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import tools
from steps import Command, make
from tools import BUILD, HARNESS, ROOT
from workloads import RUST_FLAGS, compile_c

KIB = 1024


@dataclass(frozen=True)
class Sample:
    name: str
    source: Path
    compile: Callable[[Path, Path], object]
    ram: int = 10 * KIB


def _compile_rust(rustc: Callable[[], Path], source: Path, wasm: Path) -> None:
    flags = [*RUST_FLAGS, "-O", f"--remap-path-prefix={source.parent}=."]
    make(wasm, [rustc(), *flags, source, "-o", wasm], [source])


def _compile_assemblyscript(flags: list[str], source: Path, wasm: Path) -> None:
    make(wasm, [tools.assemblyscript(), source, "-O", *flags, "-o", wasm], [source])


_C = ROOT / "wasm-samples/leaderboard/leaderboard.c"
_RUST = ROOT / "wasm-samples/latency_log/latency_log.rs"
_ASSEMBLYSCRIPT = ROOT / "wasm-samples/alarm_tally/alarm_tally.ts"

SAMPLES = [
    Sample("c", _C, partial(compile_c, flags=["-O2"])),
    Sample("c-stack-first", _C, partial(compile_c, flags=["-O2"], link=["-Wl,--stack-first"])),
    Sample("rust-debian", _RUST, partial(_compile_rust, tools.debian_rustc)),
    Sample("rust-conda", _RUST, partial(_compile_rust, tools.rustc)),
    Sample("assemblyscript", _ASSEMBLYSCRIPT, partial(_compile_assemblyscript, []), 48 * KIB),
    # Only this build has names to strip.
    Sample(
        "assemblyscript-debug",
        _ASSEMBLYSCRIPT,
        partial(_compile_assemblyscript, ["--debug"]),
        48 * KIB,
    ),
]


@functools.cache
def build_sample(sample: Sample, stripped: bool) -> Path:
    wasm = BUILD / "samples" / f"{sample.name}.wasm"
    if not stripped:
        sample.compile(sample.source, wasm)
        return wasm
    bare = wasm.with_stem(f"{sample.name}-stripped")
    strip: Command = [tools.wabt() / "bin/wasm-strip", build_sample(sample, False), "-o", bare]
    return make(bare, strip, [wasm])


def reference_digests(wasm: Path, steps: int) -> list[int]:
    """The digest of the sample's text after each step, under Node."""
    script = HARNESS / "sample_reference.js"
    node: Command = ["node", script, wasm, str(steps)]
    printed = make(wasm.with_suffix(f".{steps}.txt"), node, [script, wasm], capture=True)
    return [int(word, 16) for word in printed.read_text().split()]
