#!/usr/bin/env python3
"""Compiles families of small functions with each toolchain, and compares with the interpreter."""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from sweeps import float_expressions, narrow_loops, overlapping_loops  # noqa: E402
from sweeps.batch import Batch, Call, Share  # noqa: E402
from sweeps.targets import COMPILERS, LEVELS, TARGETS, TOOLCHAINS, Toolchain  # noqa: E402

GENERATORS: dict[str, Callable[[Share], Iterable[Batch]]] = {
    "floats": float_expressions.batches,
    "narrow-loops": narrow_loops.batches,
    "overlapping-loops": overlapping_loops.batches,
}

ROOT = Path(__file__).resolve().parents[2]
MOST_LABELS_SHOWN = 10


def invocation(call: Call) -> str:
    arguments = "".join(f" (i32.const {argument})" for argument in call.arguments)
    return f'(invoke "{call.export}"{arguments})'


def interpret(batch: Batch, folder: Path) -> list[tuple[str, int]]:
    """The type and the value of each call's result."""
    (folder / "calls.wast").write_text("\n".join([batch.module, *map(invocation, batch.calls)]))
    subprocess.run(["wast2json", "calls.wast"], cwd=folder, check=True)
    output = subprocess.check_output(["spectest-interp", "calls.json"], cwd=folder, text=True)
    results = re.findall(r"=> (i32|i64):(\d+)$", output, re.MULTILINE)
    if len(results) != len(batch.calls):
        sys.exit(f"A call did not return one integer in the interpreter:\n{output[:2000]}")
    return [(kind, int(value)) for kind, value in results]


class Trial:
    """A batch in a folder of its own, with the results that each toolchain must give."""

    def __init__(self, batch: Batch, folder: Path) -> None:
        self.batch = batch
        self.folder = folder
        self.expected = interpret(batch, folder)
        if batch.kernel:
            (folder / "batch.mlir").write_text(batch.kernel)
            self.arguments = ["run", "batch.mlir", "--invoke", "all"]
        else:
            assertions = [
                f"(assert_return {invocation(call)} ({kind}.const {value}))"
                for call, (kind, value) in zip(batch.calls, self.expected)
            ]
            (folder / "batch.wast").write_text("\n".join([batch.module, *assertions]))
            self.arguments = ["wast", "batch.wast"]

    def wrong_calls(self, done: subprocess.CompletedProcess[str]) -> list[Call]:
        if self.batch.kernel:
            results = zip(self.batch.calls, self.expected, map(int, done.stdout.split()))
            return [
                call for call, (kind, right), got in results if got % 2 ** int(kind[1:]) != right
            ]
        first_line = self.batch.module.count("\n") + 2
        lines = re.findall(r"^batch\.wast:(\d+):", done.stdout + done.stderr, re.MULTILINE)
        return [self.batch.calls[n - first_line] for n in map(int, lines) if n >= first_line]

    def passes(self, toolchain: Toolchain, arguments: argparse.Namespace) -> bool:
        command = [str(arguments.wasm2laksa.resolve()), *self.arguments, *self.batch.options]
        command += toolchain.options(*self.batch.cflags, *shlex.split(arguments.cflags))
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        labels = [call.label for call in self.wrong_calls(done)]
        if labels:
            shown = "\n  ".join(labels[:MOST_LABELS_SHOWN])
            print(f"{toolchain}: {len(labels)} wrong\n  {shown}", flush=True)
        elif done.returncode:
            output = (done.stdout + done.stderr)[:2000]
            print(f"{toolchain}: status {done.returncode}\n{output}", flush=True)
        return not labels and not done.returncode


def sweep(name: str, toolchains: list[Toolchain], arguments: argparse.Namespace) -> int:
    """Runs one generator, and returns how many builds failed."""
    cases = failures = 0
    for number, batch in enumerate(GENERATORS[name](Share(arguments.share, arguments.seed))):
        with tempfile.TemporaryDirectory(prefix="laksa-sweep-") as scratch:
            folder = arguments.keep / f"{name}-{number}" if arguments.keep else Path(scratch)
            folder.mkdir(parents=True, exist_ok=True)
            trial = Trial(batch, folder)
            with ThreadPoolExecutor(arguments.jobs) as pool:
                passed = list(pool.map(lambda each: trial.passes(each, arguments), toolchains))
        cases += len(batch.calls)
        failures += passed.count(False)
    print(f"{name}: {cases} cases, {len(toolchains)} toolchains, {failures} builds failed")
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wasm2laksa", type=Path, default=ROOT / "build/wasm2laksa")
    parser.add_argument("--share", type=float, default=1, help="the fraction of the cases to run")
    parser.add_argument("--seed", type=int, default=0, help="chooses that fraction")
    parser.add_argument("--generator", choices=GENERATORS, action="append", help="only this one")
    parser.add_argument("--compiler", choices=COMPILERS, action="append", help="only this one")
    parser.add_argument("--target", choices=TARGETS, action="append", help="only this one")
    parser.add_argument("--level", choices=LEVELS, action="append", help="as in --level=-O3")
    parser.add_argument("--cflags", default="", help="more flags for the C compiler")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave each batch")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    toolchains = [
        each
        for each in TOOLCHAINS
        if each.compiler in (arguments.compiler or COMPILERS)
        and each.target in (arguments.target or TARGETS)
        and each.level in (arguments.level or LEVELS)
    ]
    if not toolchains or not 0 < arguments.share <= 1:
        parser.error("that selects nothing to run")
    failures = [sweep(name, toolchains, arguments) for name in arguments.generator or GENERATORS]
    return 1 if any(failures) else 0


if __name__ == "__main__":
    sys.exit(main())
