"""The workloads, and how each becomes a WebAssembly module."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import inputs
import tools
from steps import Command, make
from tools import BUILD, HARNESS, SOURCES

# Debian's header-only libraries, searched after the target's own C library.
LIBRARY_HEADERS = ["-idirafter", "/usr/include"]
PROPOSALS = ["--enable-tail-call", "--enable-exceptions"]
RUST_FLAGS = ["--edition=2021", "--target=wasm32-unknown-unknown", "--crate-type=cdylib"]


@dataclass(frozen=True)
class Workload:
    name: str
    source: Path
    make_input: Callable[[], bytes]
    is_library: bool = False
    defines: tuple[str, ...] = ()
    clang_level: str = "-O2"

    @property
    def is_c(self) -> bool:
        return self.source.suffix == ".c"


@dataclass(frozen=True)
class Module:
    """A workload, built and ready to run."""

    workload: Workload
    wasm: Path
    input: Path
    digest: int
    can_grow: bool


def _library(name: str, source: str, make_input: Callable[[], bytes], *defines: str) -> Workload:
    return Workload(name, SOURCES / source, make_input, True, defines)


def _program(name: str, source: str, make_input: Callable[[], bytes]) -> Workload:
    return Workload(name, SOURCES / source, make_input)


_C_WORKLOADS = [
    _library("xxhash", "xxhash.c", lambda: inputs.noise(32768)),
    _library("jsmn", "jsmn.c", lambda: inputs.json_lines(240)),
    _library("sprintf", "sprintf.c", lambda: inputs.noise(4096)),
    _library("dxt", "dxt.c", lambda: inputs.picture(96)),
    _library("qoi", "qoi.c", lambda: inputs.picture(160)),
    _library("png", "stb_image.c", lambda: inputs.compressed_picture(".png"), "-DSTBI_ONLY_PNG"),
    _library("jpeg", "stb_image.c", lambda: inputs.compressed_picture(".jpg"), "-DSTBI_ONLY_JPEG"),
    _library("truetype", "truetype.c", inputs.font),
    _library("uthash", "uthash.c", lambda: inputs.text(12000)),
    _program("fir", "fir.c", lambda: inputs.sound(8192)),
    _program("fft", "fft.c", lambda: inputs.sound(16384)),
    _program("bignum", "bignum.c", lambda: inputs.noise(3 * 64)),
    _program("chacha", "chacha.c", lambda: inputs.noise(49152)),
    _program("sort", "sort.c", lambda: inputs.noise(2048 * 12)),
    _program("vm", "vm.c", inputs.bytecode),
    _program("tree", "tree.c", lambda: inputs.noise(16384)),
]

WORKLOADS = [
    *_C_WORKLOADS,
    *(
        replace(workload, name=f"{workload.name}-Os", clang_level="-Os")
        for workload in _C_WORKLOADS
        if workload.name in ("jsmn", "jpeg", "bignum")
    ),
    _program("rust", "index.rs", lambda: inputs.text(4000)),
    _program("assemblyscript", "route.ts", lambda: inputs.noise(40 * 40)),
]


def compile_c(source: Path, wasm: Path, flags: Sequence[str], link: Sequence[str] = ()) -> None:
    # Linking is a step of its own: given -O, clang also runs whichever wasm-opt is installed.
    clang, unlinked = ["clang-19", "--target=wasm32-wasi"], wasm.with_suffix(".o")
    sources = [source, *sorted(source.parent.glob("*.h"))]
    make(unlinked, [*clang, *flags, "-c", source, "-o", unlinked], sources)
    make(wasm, [*clang, "-mexec-model=reactor", *link, unlinked, "-o", wasm], [unlinked])


def _compile_c(workload: Workload, wasm: Path) -> None:
    flags = [workload.clang_level, "-DNDEBUG", *workload.defines, *LIBRARY_HEADERS]
    compile_c(workload.source, wasm, flags)


def _compile_rust(workload: Workload, wasm: Path) -> None:
    flags = [*RUST_FLAGS, "-Copt-level=3", "-Clto", "-Cstrip=debuginfo"]
    flags.append(f"--remap-path-prefix={SOURCES}=.")
    make(wasm, [tools.rustc(), *flags, workload.source, "-o", wasm], [workload.source])


def _compile_assemblyscript(workload: Workload, wasm: Path) -> None:
    # With no abort function to import, a failed assertion is a trap.
    flags = ["-O3", "--use", "abort="]
    make(wasm, [tools.assemblyscript(), workload.source, *flags, "-o", wasm], [workload.source])


def _assemble(workload: Workload, wasm: Path) -> None:
    command: Command = [tools.wabt() / "bin/wat2wasm", *PROPOSALS, workload.source, "-o", wasm]
    make(wasm, command, [workload.source])


_COMPILERS = {
    ".wat": _assemble,
    ".c": _compile_c,
    ".rs": _compile_rust,
    ".ts": _compile_assemblyscript,
}


@functools.cache
def build_module(workload: Workload) -> Module:
    folder = BUILD / "modules" / workload.name
    wasm, input_file = folder / "app.wasm", folder / "input"
    _COMPILERS[workload.source.suffix](workload, wasm)
    input_file.write_bytes(workload.make_input())

    script = HARNESS / "reference.js"
    node: Command = ["node", script, wasm, input_file]
    digest = make(folder / "digest", node, [script, wasm, input_file], capture=True)
    text = make(
        folder / "app.wat", [tools.wabt() / "bin/wasm2wat", *PROPOSALS, wasm], [wasm], capture=True
    )
    can_grow = "memory.grow" in text.read_text()
    return Module(workload, wasm, input_file, int(digest.read_text()), can_grow)
