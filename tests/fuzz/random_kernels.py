#!/usr/bin/env python3
"""Runs seeded random kernels through wasm2laksa and through upstream MLIR, which must agree."""

import argparse
import math
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from kernel_scalars import Value, join, typed
from kernel_tensors import TensorWriter

PASSES = (Path(__file__).parents[1] / "kernels/passes.txt").read_text().split()
BEFORE_BUFFERIZING = [
    "--inline=default-pipeline=",
    "--lower-affine",
    "--convert-elementwise-to-linalg",
]
BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops"
LOWER_TO_LLVM = [
    *"--convert-linalg-to-loops --expand-strided-metadata --lower-affine --arith-expand".split(),
    *"--convert-math-to-llvm --convert-math-to-libm".split(),
    *"--convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts".split(),
]
SECONDS = 300
MLIR_OPT = ["mlir-opt-22", "--mlir-disable-threading"]
RUNNER = ["mlir-runner-22", "-e", "main", "--entry-point-result=i32"]
RUNNER += ["--shared-libs=/usr/lib/llvm-22/lib/libmlir_c_runner_utils.so.22.1"]
STRICT = "-std=c99 -Wall -Wextra -pedantic -Werror"
SANITIZED = f"-O0 {STRICT} -fsanitize=address,undefined -fno-sanitize-recover=all"
SETTINGS = [
    ["--cc", "clang-19", "--cflags", SANITIZED],
    ["--cflags", STRICT, "--stack", "256K"],
    ["-O0", "--cflags", f"-O0 {STRICT}"],
    ["-Os", "--instances", "--cflags", f"-O1 {STRICT}"],
]


class KernelWriter(TensorWriter):
    """Adds memrefs and affine ops, which only @main has."""

    def affine(self, names: list[str], depth: int = 2) -> str:
        number = self.chance.randint(1, 5)
        if not depth:
            return self.chance.choice([*names, *names, str(-number)])
        left = self.affine(names, depth - 1)
        op = self.chance.choice(["+", "-", "*", "mod", "floordiv", "ceildiv"])
        return f"({left} {op} {self.affine(names, depth - 1) if op in '+-' else number})"

    def subscripts(self, buffer: Value, counters: list[Value]) -> str:
        names = [*map(str, counters), "symbol(%small)"]
        return f"{buffer}[{join([f'{self.affine(names)} mod {size}' for size in buffer.sizes])}]"

    def affine_body(self, buffers: list[Value], counters: list[Value], total: Value) -> Value:
        source, target = self.chance.choice(buffers), self.chance.choice(buffers)
        text = f"affine.load {self.subscripts(source, counters)} : {source.type}"
        operands = f"({counters[-1]})[%small]"
        results = join([self.affine(["d", "s"]) for _ in range(self.chance.randint(1, 2))])
        op = self.chance.choice(["min", "max"]) if "," in results else "apply"
        moved = self.emit(f"affine.{op} affine_map<(d)[s] -> ({results})>{operands}", "index")
        value = self.expression([self.emit(text, source.element), moved], "i32")
        tests = [
            f"{self.affine(['d', 's'])} {self.chance.choice(['>=', '>=', '=='])} 0" for _ in "ab"
        ]
        chosen = Value(self.name(), "i32")
        condition = f"affine_set<(d)[s] : ({join(tests[: self.chance.randint(1, 2)])})>{operands}"
        self.lines.append(f"{chosen} = affine.if {condition} -> i32 {{")
        self.lines.append(
            f"affine.store {value}, {self.subscripts(target, counters)} : {target.type}"
        )
        self.lines.append(f"affine.yield {total} : i32 }} else {{ affine.yield {value} : i32 }}")
        return self.mix(total, chosen)

    def affine_nest(self, buffers: list[Value], total: Value) -> Value:
        i, j, inside, result = (Value(self.name(), t) for t in ("index", "index", "i32", "i32"))
        step, start = self.chance.randint(1, 3), self.chance.randint(-6, 2)
        if self.chance.random() < 0.5:
            lower = f"max affine_map<()[s] -> ({start}, {self.affine(['s'], 1)})>()[%small]"
            upper = f"min affine_map<()[s] -> (9, {self.affine(['s'], 1)} + 8)>()[%small]"
            opening = (
                f"affine.for {i} = {lower} to {upper} step {step} iter_args({inside} = {total})"
            )
            self.lines.append(f"{result} = {opening} -> i32 {{")
            value = self.affine_body(buffers, [i], inside)
        else:
            kind = self.chance.choice(["addi", "muli", "andi", "ori"])
            bounds = f"({start}, max(0, symbol(%small))) to (min(4, symbol(%small) + 9), 6)"
            opening = f'affine.parallel ({i}, {j}) = {bounds} step ({step}, 1) reduce ("{kind}")'
            self.lines.append(f"{result} = {opening} -> i32 {{")
            value = self.affine_body(buffers, [i, j], total)
        self.lines.append(f"affine.yield {value} : i32 }}")
        return result

    def allocate(self, shape: tuple[int, ...]) -> Value:
        buffer = Value(self.name(), "i32", shape, "memref")
        self.lines.append(
            f"{buffer} = memref.{self.chance.choice(['alloc', 'alloca'])}() : {buffer.type}"
        )
        self.lines.append(f"linalg.fill ins({typed([self.scalar('i32')])}) outs({typed([buffer])})")
        return buffer

    def view(self, buffer: Value) -> Value:
        """A slice of a matrix, or the same elements in another shape."""
        rows, columns = buffer.sizes
        if self.chance.random() < 0.5:
            flat = Value(self.name(), "i32", (rows * columns,), "memref")
            other = Value(self.name(), "i32", (columns, rows), "memref")
            self.lines += [
                f"{flat} = memref.collapse_shape {buffer} [[0, 1]]"
                f" : {buffer.type} into {flat.type}",
                f"{other} = memref.expand_shape {flat} [[0, 1]] output_shape [{columns}, {rows}]"
                f" : {flat.type} into {other.type}",
            ]
            return self.chance.choice([flat, other])
        size, row = math.ceil(columns / 2), self.below(rows, self.scalars)
        # Where both sizes are 1, upstream tells the dropped dimension by its stride. If the
        # result's stride is none of the source's, it reads an unset value, and crashes or hangs.
        step = min(columns, 2)
        line = Value(self.name(), "i32", (size,), "memref", f", strided<[{step}], offset: ?>")
        where = f"[{row}, 0] [1, {size}] [1, {step}]"
        self.lines.append(f"{line} = memref.subview {buffer}{where} : {buffer.type} to {line.type}")
        return line

    def buffers(self, total: Value) -> Value:
        small = self.binary("subi", self.below(9, self.scalars), 4)
        self.lines.append(f"%small = arith.addi {small}, {self.constant(0, 'index')} : index")
        matrix = self.allocate(self.some_shape(2))
        views = [matrix, self.view(matrix), self.view(matrix)]
        for _ in range(2):
            total = self.affine_nest(views, total)
            view = self.chance.choice(views)
            views.append(self.allocate(view.sizes))
            ends = self.chance.sample([view, views[-1]], 2)
            self.lines.append(f"memref.copy {join(ends)} : {ends[0].type} to {ends[1].type}")
        for buffer in views:
            total = self.digest(total, buffer)
        return total


def random_kernel(seed: int) -> str:
    writer = KernelWriter(seed)
    writer.lines.append("func.func @main() -> i32 {")
    writer.lines.append("%cell = memref.get_global @seed : memref<i32>")
    total = writer.emit("memref.load %cell[] : memref<i32>", "i32")
    writer.scalars.append(total)
    writer.steps(writer.chance.randint(2, 8))
    if writer.chance.random() < 0.4:
        total = writer.buffers(total)
    share = writer.chance.choice([0, 0.3, 1])
    for value in [*writer.scalars, *writer.tensors]:
        if value in writer.tensors[-2:] or writer.chance.random() < share:
            total = writer.digest(total, value)
    seed_line = f'memref.global "private" @seed : memref<i32> = dense<{seed * 2654435761 % 2**31}>'
    return "\n".join([seed_line, *writer.functions, *writer.lines, f"return {total} : i32 }}", ""])


class Failure(Exception):
    pass


def output_of(*command: str | Path, stdin: str = "") -> str:
    words = shlex.join(map(str, command))
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=SECONDS)
    except subprocess.TimeoutExpired as expired:
        raise Failure(f"{words}: no end after {expired.timeout:.0f} seconds") from None
    if done.returncode:
        raise Failure(f"status {done.returncode} from {words}: {done.stderr[:600]}")
    return done.stdout


def upstream_value(text: str) -> int:
    text = output_of(*MLIR_OPT, *BEFORE_BUFFERIZING, stdin=text)
    # With a copy before each write, the reference does not depend on upstream's own analysis. But
    # in that mode a call makes MLIR 22 read an analysis that is not there, and crash or hang
    # (llvm-project pull request 186446). So the few calls that cannot be inlined do without it.
    bufferize = BUFFERIZE if "call @" in text else f"{BUFFERIZE} copy-before-write"
    lowered = output_of(*MLIR_OPT, bufferize, *LOWER_TO_LLVM, stdin=text)
    return int(output_of(*RUNNER, stdin=lowered))


def check(translator: Path, seed: int) -> None:
    """By turns: as it is, as upstream reprints it, and after each pass alone."""
    text = random_kernel(seed)
    expected = upstream_value(text)
    with tempfile.TemporaryDirectory(prefix="laksa-kernel-") as folder:
        path = Path(folder, "kernel.mlir")
        if seed % 5 in (1, 2):
            text = output_of(*MLIR_OPT, *["--mlir-print-op-generic"] * (seed % 5 - 1), stdin=text)
        stages = []
        for name in (["tile-and-fuse"] * (seed % 2) + PASSES) * (seed % 5 == 3):
            path.write_text(text)
            text = output_of(translator, "opt", path, f"--{name}")
            stages.append(text)
        if stages:
            accept = *MLIR_OPT, "--allow-unregistered-dialect", "--split-input-file"
            output_of(*accept, stdin="// -----\n".join(stages))
        path.write_text(text)
        settings = SETTINGS[0 if stages else seed % len(SETTINGS)]
        value = int(output_of(translator, "run", path, "--invoke", "main", *settings))
    if value != expected:
        raise Failure(f"{value} with {shlex.join(settings)}, but upstream gives {expected}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("translator", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--print", action="store_true", help="only print the first seed's kernel")
    arguments = parser.parse_args()
    if arguments.print:
        print(random_kernel(arguments.first))
        return 0

    def agrees(seed: int) -> bool:
        try:
            check(arguments.translator, seed)
        except Failure as failure:
            print(f"seed {seed}: {failure}", flush=True)
            return False
        return True

    seeds = range(arguments.first, arguments.first + arguments.count)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        agreed = sum(pool.map(agrees, seeds))
    print(f"{agreed} agreed, {len(seeds) - agreed} failed")
    return 0 if 0 < agreed == len(seeds) else 1


if __name__ == "__main__":
    sys.exit(main())
