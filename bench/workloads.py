"""The workloads, and how each becomes a WebAssembly module."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import inputs
import tools
from steps import Command, make
from tools import BUILD, HARNESS, SOURCES

# Debian's header-only libraries, searched after the target's own C library.
LIBRARY_HEADERS = ["-idirafter", "/usr/include"]
PROPOSALS = ["--enable-tail-call", "--enable-exceptions"]
RUST_FLAGS = ["--edition=2021", "--target=wasm32-unknown-unknown", "--crate-type=cdylib"]

Toolchain = Literal["clang", "zig-cc", "emcc", "rustc", "asc", "zig", "wat2wasm"]


@dataclass(frozen=True)
class Workload:
    name: str
    source: Path
    make_input: Callable[[], bytes]
    is_library: bool = False
    defines: tuple[str, ...] = ()
    clang_level: str = "-O2"
    toolchain: Toolchain = "clang"
    link_flags: tuple[str, ...] = ()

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


def _picture_file(suffix: str) -> bytes:
    return inputs.compressed(inputs.picture(160), suffix)


_C_WORKLOADS = [
    _library("xxhash", "xxhash.c", lambda: inputs.noise(32768)),
    _library("jsmn", "jsmn.c", lambda: inputs.json_lines(240)),
    _library("sprintf", "sprintf.c", lambda: inputs.noise(4096)),
    _library("dxt", "dxt.c", lambda: inputs.picture(96)),
    _library("qoi", "qoi.c", lambda: inputs.picture(160)),
    _library("png", "stb_image.c", lambda: _picture_file(".png"), "-DSTBI_ONLY_PNG"),
    _library("jpeg", "stb_image.c", lambda: _picture_file(".jpg"), "-DSTBI_ONLY_JPEG"),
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
    Workload("rust", SOURCES / "index.rs", lambda: inputs.text(4000), toolchain="rustc"),
    Workload(
        "assemblyscript", SOURCES / "route.ts", lambda: inputs.noise(40 * 40), toolchain="asc"
    ),
]


def _compile_and_link(
    compiler: Command, source: Path, wasm: Path, flags: Sequence[str], link: Sequence[str]
) -> None:
    # Linking is a step of its own: given -O, clang also runs whichever wasm-opt is installed.
    unlinked, sources = wasm.with_suffix(".o"), [source, *sorted(source.parent.glob("*.h"))]
    make(unlinked, [*compiler, *flags, "-c", source, "-o", unlinked], sources)
    make(wasm, [*compiler, *link, unlinked, "-o", wasm], [unlinked])


def compile_c(source: Path, wasm: Path, flags: Sequence[str], link: Sequence[str] = ()) -> None:
    clang = ["clang-19", "--target=wasm32-wasi"]
    _compile_and_link(clang, source, wasm, flags, ["-mexec-model=reactor", *link])


def _c_flags(workload: Workload) -> list[str]:
    return [workload.clang_level, "-DNDEBUG", *workload.defines, *LIBRARY_HEADERS]


def _compile_with_clang(workload: Workload, wasm: Path) -> None:
    compile_c(workload.source, wasm, _c_flags(workload), workload.link_flags)


def _compile_with_zig_cc(workload: Workload, wasm: Path) -> None:
    # The default stack, of 16 MiB, leaves no board room for a flat memory. -O picks libc's build.
    link = ["-O2", "-mexec-model=reactor", "-Wl,-z,stack-size=1048576", *workload.link_flags]
    zig_cc: Command = [tools.zig(), "cc", "--target=wasm32-wasi"]
    _compile_and_link(zig_cc, workload.source, wasm, _c_flags(workload), link)


def _compile_with_emcc(workload: Workload, wasm: Path) -> None:
    # The default memory, of 16 MiB, fits no board. From -O2 on, linking runs wasm-opt's passes.
    link = ["-O1", "-sSTANDALONE_WASM", "--no-entry", "-sINITIAL_MEMORY=6MB", *workload.link_flags]
    _compile_and_link(["emcc"], workload.source, wasm, _c_flags(workload), link)


def _compile_zig(workload: Workload, wasm: Path) -> None:
    flags = ["-target", "wasm32-freestanding", "-fno-entry", "-rdynamic", "-OReleaseFast"]
    flags += [*workload.link_flags, f"-femit-bin={wasm}"]
    make(wasm, [tools.zig(), "build-exe", workload.source, *flags], [workload.source])


def _compile_rust(workload: Workload, wasm: Path) -> None:
    flags = [*RUST_FLAGS, "-Copt-level=3", "-Clto", "-Cstrip=debuginfo", *workload.link_flags]
    flags.append(f"--remap-path-prefix={SOURCES}=.")
    make(wasm, [tools.rustc(), *flags, workload.source, "-o", wasm], [workload.source])


def _compile_assemblyscript(workload: Workload, wasm: Path) -> None:
    # With no abort function to import, a failed assertion is a trap.
    flags = ["-O3", "--use", "abort=", *workload.link_flags]
    make(wasm, [tools.assemblyscript(), workload.source, *flags, "-o", wasm], [workload.source])


def _assemble(workload: Workload, wasm: Path) -> None:
    command: Command = [tools.wabt() / "bin/wat2wasm", *PROPOSALS, workload.source, "-o", wasm]
    make(wasm, command, [workload.source])


_COMPILERS: dict[Toolchain, Callable[[Workload, Path], None]] = {
    "clang": _compile_with_clang,
    "zig-cc": _compile_with_zig_cc,
    "emcc": _compile_with_emcc,
    "rustc": _compile_rust,
    "asc": _compile_assemblyscript,
    "zig": _compile_zig,
    "wat2wasm": _assemble,
}


def _run_under_node(wasm: Path, input_name: str, contents: bytes) -> tuple[Path, int]:
    """Returns the input's file, which is beside the module, and the digest."""
    script, input_file = HARNESS / "reference.js", wasm.with_name(input_name)
    input_file.write_bytes(contents)
    node: Command = ["node", script, wasm, input_file]
    digest = make(input_file.with_suffix(".digest"), node, [script, wasm, input_file], capture=True)
    return input_file, int(digest.read_text())


def with_input(module: Module, input_name: str, contents: bytes) -> Module:
    input_file, digest = _run_under_node(module.wasm, input_name, contents)
    return replace(module, input=input_file, digest=digest)


def load_module(workload: Workload, wasm: Path) -> Module:
    input_file, digest = _run_under_node(wasm, "input", workload.make_input())
    wasm2wat: Command = [tools.wabt() / "bin/wasm2wat", *PROPOSALS, wasm]
    text = make(wasm.with_suffix(".wat"), wasm2wat, [wasm], capture=True)
    can_grow = "memory.grow" in text.read_text()
    return Module(workload, wasm, input_file, digest, can_grow)


@functools.cache
def build_module(workload: Workload) -> Module:
    wasm = BUILD / "modules" / workload.name / "app.wasm"
    _COMPILERS[workload.toolchain](workload, wasm)
    return load_module(workload, wasm)
