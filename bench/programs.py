"""Builds a workload into a program for a target, as native code, through wasm2c or through us."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import tools
from steps import BenchError, Command, make, run
from targets import Target
from tools import BUILD, HARNESS, SOURCES, Options
from workloads import LIBRARY_HEADERS, PROPOSALS, Module

Side = Literal["native", "wasm2c", "ours"]
# The translator's options that change app.h, which the harness must know of.
HEADER_OPTIONS = "ram", "fuel", "instances"


@dataclass(frozen=True)
class Code:
    """C files, with the flags and the headers that they need."""

    sources: Sequence[Path]
    flags: Sequence[str]
    headers: Sequence[Path]


def translate_with_ours(wasm: Path, folder: Path, target: Target, options: Options) -> Code:
    output = folder / "app.c"
    level = ["-Os"] if target.level == "-Os" else []
    command: Command = [options.translator, wasm, "-o", output, *level, *options.flags]
    if options.profile:
        make(output, [*command, "--profile-use", options.profile], [wasm, options.profile])
    else:
        make(output, command, [wasm])
    # As wasm2c does, allow more recursion than the default for bare metal, where there is room.
    stack_size = target.board.stack_size // 2 if target.board else 65536
    flags = [f"-I{folder}", f"-DLAKSA_STACK_SIZE={stack_size}"]
    given = {flag.partition("=")[0] for flag in options.flags}
    flags += [f"-DHAS_{name.upper()}" for name in HEADER_OPTIONS if f"--{name}" in given]
    return Code(sorted(folder.glob("app*.c")), flags, sorted(folder.glob("*.h")))


def translate_with_wasm2c(wasm: Path, folder: Path, target: Target, can_grow: bool) -> Code:
    """Its defaults apply: bounds checks and a depth counter on a board, guard pages on the host."""
    output, runtime = folder / "app.c", tools.wabt() / "share/wabt/wasm2c"
    features = PROPOSALS if target.name == "proposals" else []
    make(output, [tools.wasm2c(), wasm, *features, "--module-name=app", "-o", output], [wasm])
    header = folder / "app.h"
    flags = [f"-I{folder}", f"-I{runtime}", f"-I{tools.wabt() / 'include'}"]
    if "'_initialize'" in header.read_text():
        flags.append("-DIS_REACTOR")
    if target.board:
        flags += [f"-I{HARNESS / 'wasm2c_bare_metal'}", "-includestand_ins.h"]
        if not can_grow:
            flags.append("-DMEMORY_IS_FIXED")
    sources = [output, runtime / "wasm-rt-impl.c", runtime / "wasm-rt-mem-impl.c"]
    if "wasm-rt-exceptions.h" in header.read_text() + output.read_text():
        sources.append(runtime / "wasm-rt-exceptions-impl.c")
    return Code(sources, flags, [header])


def translate(
    side: Side, wasm: Path, folder: Path, target: Target, options: Options, can_grow: bool
) -> Code:
    if side == "wasm2c":
        return translate_with_wasm2c(wasm, folder, target, can_grow)
    return translate_with_ours(wasm, folder, target, options)


def _compile(target: Target, source: Path, folder: Path, code: Code) -> Path:
    output = folder / f"{source.stem}.o"
    command: Command = [*target.compiler(), *code.flags, "-c", source, "-o", output]
    return make(output, command, [source, *code.headers, *sorted(HARNESS.rglob("*.h"))])


@functools.cache
def _harness_objects(target: Target) -> list[Path]:
    code = Code([HARNESS / "main.c", HARNESS / f"platform_{target.platform}.c"], [], [])
    return [_compile(target, source, BUILD / target.name, code) for source in code.sources]


def link_alone(target: Target, folder: Path, code: Code, compiled: Sequence[Path] = ()) -> Path:
    """Without the harness, so `code` or `compiled` holds a main."""
    objects = [*(_compile(target, path, folder, code) for path in code.sources), *compiled]
    program = folder / "app.elf"
    return make(
        program, [*target.compiler(), *objects, *target.link_flags(), "-o", program], objects
    )


def link(target: Target, folder: Path, code: Code, side_file: str) -> Path:
    code = replace(code, sources=[*code.sources, HARNESS / side_file])
    return link_alone(target, folder, code, _harness_objects(target))


def build_empty(target: Target) -> Path:
    """Call this before building in parallel: it compiles the objects that all programs share."""
    return link(target, BUILD / target.name / "empty", Code([], [], []), "side_empty.c")


def side_folder(side: Side, options: Options) -> str:
    """Each set of translator flags keeps its own files, so that comparing two costs no rebuild."""
    words = [side, *options.flags, *(["profiled"] if options.profile else [])]
    return re.sub(r"\W+", "-", " ".join(words)) if side == "ours" else side


def build(target: Target, module: Module, side: Side, options: Options) -> Path:
    workload = module.workload
    folder = BUILD / target.name / workload.name / side_folder(side, options)
    if side == "native":
        flags = [*workload.defines, *LIBRARY_HEADERS]
        heap = [HARNESS / "native_malloc.c"] if target.board else []
        code = Code([workload.source, *heap], flags, [SOURCES / "workload.h"])
    else:
        code = translate(side, module.wasm, folder, target, options, module.can_grow)
    return link(target, folder, code, f"side_{side}.c")


def read_count(program: Path, printed: str, expected_digest: int) -> int:
    digest, count = (int(word, 16) for word in printed.split())
    if digest != expected_digest:
        raise BenchError(f"{program} computed {digest:#x}, not {expected_digest:#x}")
    return count


def count_instructions(target: Target, program: Path, input_file: Path, digest: int) -> int:
    command = [*target.launch(program, input_file), "-icount", "shift=0"]
    printed = program.with_name(f"{input_file.name}.printed")
    make(printed, command, [program, input_file], capture=True)
    return read_count(program, printed.read_text(), digest)


def _section_sizes(target: Target, binary: Path) -> list[int]:
    """Text, data and bss."""
    figures = run([f"{target.tool_prefix}size", binary]).splitlines()[1].split()
    return [int(figure) for figure in figures[:3]]


def flash_size(target: Target, program: Path) -> int:
    return sum(_section_sizes(target, program)[:2])


def static_ram_size(target: Target, binary: Path) -> int:
    return sum(_section_sizes(target, binary)[1:])
