"""The row that runs MLIR kernels, against the C that upstream MLIR makes of them."""

import math
import random
import re
import struct
from pathlib import Path

import programs
from network import network
from programs import Code
from report import Report, count, ratio
from steps import make, run
from targets import TARGETS
from tools import BUILD, ROOT, Options

NAMES = ["big-qmatmul", "big-qconv", "network"]
TARGET = TARGETS["m4-O2"]
UPSTREAM_PASSES = [
    "one-shot-bufferize{bufferize-function-boundaries"
    " function-boundary-type-conversion=identity-layout-map buffer-alignment=0}",
    "buffer-results-to-out-params{modify-public-functions hoist-static-allocs}",
    "convert-linalg-to-loops,fold-memref-alias-ops,expand-strided-metadata,lower-affine",
    "cse,canonicalize,func.func(promote-buffers-to-stack{max-alloc-size-in-bytes=100000000})",
    "arith-expand,convert-to-emitc,reconcile-unrealized-casts",
]


def _source(name: str) -> str:
    if name == "network":
        return network()
    return (ROOT / "tests/kernels" / f"{name}.mlir").read_text().partition("func.func @main")[0]


def _arrays(source: str) -> list[bytes]:
    """Seeded contents for each tensor in the kernel's signature."""
    chance = random.Random(2)
    signature = re.findall(r"func.func @kernel.*", source)[0]
    arrays = []
    for sizes, bits in re.findall(r"tensor<([\dx]+)xi(\d+)>", signature):
        elements = math.prod(map(int, sizes.split("x")))
        words = [chance.randint(1000, 40000) for _ in range(elements)]
        is_bytes = bits == "8"
        arrays.append(
            chance.randbytes(elements) if is_bytes else struct.pack(f"<{elements}i", *words)
        )
    return arrays


def _translate_with_upstream(mlir: Path, folder: Path) -> Code:
    lowered, output = folder / "app.mlir", folder / "app.c"
    pipeline = f"--pass-pipeline=builtin.module({','.join(UPSTREAM_PASSES)})"
    make(lowered, ["mlir-opt-22", mlir, pipeline, "-o", lowered], [mlir])
    make(output, ["mlir-translate-22", lowered, "--mlir-to-cpp", "-o", output], [lowered])
    headers = "stdbool.h", "stddef.h", "stdint.h", "string.h"
    return Code([output], [f"-include{header}" for header in headers], [])


def _measure(code: Code, folder: Path, arrays: list[bytes]) -> tuple[int, int, int]:
    """The digest, the instructions, and the bytes of static RAM and of all stack frames."""
    sizes = ",".join(str(len(array)) for array in arrays)
    flags = [*code.flags, "-fstack-usage", f"-DSIZES={sizes}", f"-DINPUT_COUNT={len(arrays) - 1}"]
    program = programs.link(
        TARGET, folder, Code(code.sources, flags, code.headers), "side_kernel.c"
    )
    (folder / "input").write_bytes(b"".join(arrays[:-1]))
    printed = run([*TARGET.launch(program, folder / "input"), "-icount", "shift=0"], timeout=60)
    digest = int(printed.split()[0], 16)
    frames = re.findall(r"kernel\S*\t(\d+)", (folder / "app.su").read_text())
    ram = programs.static_ram_size(TARGET, folder / "app.o") + sum(map(int, frames))
    return digest, programs.read_count(program, printed, digest), ram


def measure_kernels(options: Options) -> Report:
    report = Report(
        f"MLIR kernels, {TARGET.title}",
        "Instructions of one call of @kernel, and its working RAM: static data and stack frames,\n"
        "without its inputs and its result. Upstream is the C of MLIR 22's own passes.",
        ["Kernel", "Instructions", "RAM", "Upstream", "Ours", "Upstream B", "Ours B"],
    )
    for name in filter(options.selects, NAMES):
        folder, source = BUILD / "kernels" / name, _source(name)
        folder.mkdir(parents=True, exist_ok=True)
        mlir, arrays = folder / "kernel.mlir", _arrays(source)
        mlir.write_text(source)
        with report.attempt(name):
            upstream = _translate_with_upstream(mlir, folder / "upstream")
            digest, their_cost, their_ram = _measure(upstream, folder / "upstream", arrays)
            folder /= programs.side_folder("ours", options)
            code = programs.translate_with_ours(mlir, folder, TARGET, options)
            code = Code(code.sources, [*code.flags, "-DIS_OURS"], code.headers)
            our_digest, cost, ram = _measure(code, folder, arrays)
            if our_digest != digest:
                report.failures.append(f"{name}: computed {our_digest:#x}, not {digest:#x}")
            figures = map(count, (their_cost, cost, their_ram, ram))
            report.lines.append([name, ratio(cost / their_cost), ratio(ram / their_ram), *figures])
    return report
