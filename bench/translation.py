"""The rows that measure building: the translators, and the C compiler on what they write."""

import resource
import shutil
from dataclasses import dataclass
from pathlib import Path

import synthetic
import tools
from report import Report, count, ratio
from steps import Command, run
from tools import BUILD, Options

REAL_MODULES = {
    "webp": "@cwasm/webp/webp.wasm",
    "sql.js": "sql.js/dist/sql-wasm.wasm",
    "esbuild": "esbuild-wasm/esbuild.wasm",
}
ROUNDS = 3
SCALE = 10
SCALING_TIMEOUT = 120
SPLIT_FILES = 32


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_kib: int

    def cells(self) -> list[str]:
        return [f"{self.seconds:.3f}", f"{self.peak_kib / 1024:,.1f}"]


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _usage(command: Command, rounds: int = 1, timeout: float | None = None) -> Usage:
    """The least CPU time of several runs, and the largest process's peak memory."""
    runs = []
    for _ in range(rounds):
        before = _children_seconds()
        # A child of Python would start with Python's own peak, so GNU time stands between.
        printed = run(["/usr/bin/time", "--format=\\n%M", *command], timeout)
        runs.append(Usage(_children_seconds() - before, int(printed.split()[-1])))
    return min(runs, key=lambda usage: usage.seconds)


def _fresh_output(*names: str) -> Path:
    folder = BUILD.joinpath(*names)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder / "app.c"


def _ours(wasm: Path, output: Path, options: Options) -> Command:
    return [options.translator, wasm, "-o", output, *options.flags]


def _wasm2c(wasm: Path, output: Path) -> Command:
    return [tools.wasm2c(), wasm, "--module-name=app", "-o", output]


def _real_module(name: str) -> Path:
    return tools.npm_modules() / REAL_MODULES[name]


def _bytes_written(output: Path) -> int:
    return sum(path.stat().st_size for path in output.parent.iterdir())


def measure_translation(options: Options) -> Report:
    report = Report(
        "Translation",
        f"CPU time (best of {ROUNDS}), peak memory, and bytes of all the files written. "
        "Time, Memory and\nSize are ours over wasm2c's.",
        ["Module", "Time", "Memory", "Size", "wasm2c s", "wasm2c MiB", "wasm2c B"]
        + ["Ours s", "Ours MiB", "Ours B"],
    )
    for name in filter(options.selects, ["sql.js", "esbuild"]):
        with report.attempt(name):
            wasm = _real_module(name)
            our_c, peer_c = (_fresh_output("translate", name, side) for side in ("ours", "wasm2c"))
            ours = _usage(_ours(wasm, our_c, options), ROUNDS)
            peer = _usage(_wasm2c(wasm, peer_c), ROUNDS)
            our_size, peer_size = _bytes_written(our_c), _bytes_written(peer_c)
            shares = (
                ours.seconds / peer.seconds,
                ours.peak_kib / peer.peak_kib,
                our_size / peer_size,
            )
            figures = [*peer.cells(), count(peer_size), *ours.cells(), count(our_size)]
            report.lines.append([name, *map(ratio, shares), *figures])
    return report


def _compile(source: Path, *flags: str) -> Usage:
    return _usage(["gcc", *flags, "-c", source, "-o", source.with_suffix(".o")])


def measure_compilation(options: Options) -> Report:
    report = Report(
        "Compiling the C",
        "CPU time and peak memory of `gcc -O2 -c`. Time is ours over wasm2c's with bounds checks.",
        ["Module", "Time", "wasm2c s", "wasm2c MiB", "Ours s", "Ours MiB"],
    )
    checked = f"-I{tools.wabt() / 'include'}", "-DWASM_RT_MEMCHECK_BOUNDS_CHECK=1"
    for name in filter(options.selects, ["webp", "sql.js"]):
        with report.attempt(name):
            wasm = _real_module(name)
            our_c, peer_c = (_fresh_output("compile", name, side) for side in ("ours", "wasm2c"))
            run(_ours(wasm, our_c, options))
            run(_wasm2c(wasm, peer_c))
            ours, peer = _compile(our_c, "-O2"), _compile(peer_c, "-O2", *checked)
            share = ratio(ours.seconds / peer.seconds)
            report.lines.append([name, share, *peer.cells(), *ours.cells()])
    return report


def measure_split(options: Options) -> Report:
    report = Report(
        "Compiling a split module",
        f"`gcc -O1 -c` on each file of `--split {SPLIT_FILES}`: total CPU time and largest peak.",
        ["Module", "Seconds", "Peak MiB"],
    )
    with report.attempt("esbuild"):
        output = _fresh_output("split")
        run([*_ours(_real_module("esbuild"), output, options), "--split", str(SPLIT_FILES)])
        parts = [_compile(source, "-O1") for source in sorted(output.parent.glob("app*.c"))]
        whole = Usage(sum(part.seconds for part in parts), max(part.peak_kib for part in parts))
        report.lines.append(["esbuild", *whole.cells()])
    return report


def measure_scaling(options: Options) -> Report:
    report = Report(
        "Scaling",
        f"Translating a generated module and one {SCALE} times as large. Time and Memory are the "
        f"larger's\nover the smaller's: linear growth gives {SCALE} or less.",
        ["Grows in", "From", "Time", "Memory", "Small s", "Small MiB", "Large s", "Large MiB"],
    )
    for name in filter(options.selects, synthetic.SHAPES):
        generate, size = synthetic.SHAPES[name]
        with report.attempt(name):
            usages = []
            for scaled in size, size * SCALE:
                output = _fresh_output("scaling", f"{name}-{scaled}")
                wasm = output.with_suffix(".wasm")
                wasm.write_bytes(generate(scaled))
                usages.append(_usage(_ours(wasm, output, options), ROUNDS, SCALING_TIMEOUT))
            small, large = usages
            growth = large.seconds / small.seconds, large.peak_kib / small.peak_kib
            cells = [count(size), *map(ratio, growth), *small.cells(), *large.cells()]
            report.lines.append([name, *cells])
    return report
