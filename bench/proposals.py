"""The row that runs SIMD, tail calls and exceptions, against wasm2c's two ways to guard memory."""

import platform
from dataclasses import replace
from pathlib import Path

import inputs
import programs
from execution import TIMED_ROUNDS, best_times
from report import Report, count, ratio
from targets import TARGETS
from tools import BUILD, SOURCES, Options
from workloads import WORKLOADS, Module, Workload, build_module

_TARGET = replace(TARGETS["host-O2"], name="proposals")
_CHECKED = ["-DWASM_RT_MEMCHECK_BOUNDS_CHECK=1", "-DWASM_RT_MEMCHECK_GUARD_PAGES=0"]
# Its count of depth keeps the frames that an exception skips, and would soon trap.
_CHECKED.append("-DWASM_RT_MAX_CALL_STACK_DEPTH=2000000000")

# Two are written with vectors, and clang vectorises the others.
_SIMD_WORKLOADS = [
    replace(workload, name=f"{workload.name}-simd", defines=(*workload.defines, "-msimd128"))
    for workload in [
        Workload("matrix", SOURCES / "matrix.c", lambda: inputs.noise(8192)),
        Workload("blend", SOURCES / "blend.c", lambda: inputs.noise(131072)),
        *(workload for workload in WORKLOADS if workload.name in ("fir", "jpeg")),
    ]
]
PROPOSAL_WORKLOADS = [
    *_SIMD_WORKLOADS,
    *(
        Workload(name, SOURCES / source, lambda: inputs.noise(65536), toolchain="wat2wasm")
        for name, source in [("tail-calls", "threaded.wat"), ("exceptions", "unwind.wat")]
    ),
]


def _build_checked(module: Module) -> Path:
    folder = BUILD / _TARGET.name / module.workload.name / "wasm2c-checked"
    code = programs.translate_with_wasm2c(module.wasm, folder, _TARGET, module.can_grow)
    code = replace(code, flags=[*code.flags, *_CHECKED])
    return programs.link(_TARGET, folder, code, "side_wasm2c.c")


def measure_proposals(options: Options) -> Report:
    report = Report(
        f"SIMD, tail calls and exceptions, {platform.machine()} {_TARGET.level}",
        f"Nanoseconds of CPU time for one run, the best of {TIMED_ROUNDS} rounds. wasm2c, with\n"
        "SIMDe, is built with bounds checks and with guard pages.",
        ["Workload", "Ours/checked", "Ours/guarded", "Checked", "Guarded", "Ours"],
    )
    for workload in (workload for workload in PROPOSAL_WORKLOADS if options.selects(workload.name)):
        with report.attempt(workload.name):
            module = build_module(workload)
            built = {
                "checked": _build_checked(module),
                "wasm2c": programs.build(_TARGET, module, "wasm2c", options),
                "ours": programs.build(_TARGET, module, "ours", options),
            }
            checked, guarded, ours = best_times(_TARGET, module, built).values()
            figures = [ratio(ours / checked), ratio(ours / guarded)]
            report.lines.append([workload.name, *figures, *map(count, (checked, guarded, ours))])
    return report
