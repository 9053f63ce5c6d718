#!/usr/bin/env python3
"""Measures wasm2laksa against wasm2c and native code. README.md describes the method."""

import argparse
import os
import shlex
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import get_args

import budget
import chart
import execution
import kernels
import pauses
import profiler
import programs
import proposals
import synthetic
import translation
from builds import BUILDS, SCATTERED_BUILDS
from report import Report
from steps import BenchError
from targets import TARGETS
from tools import BUILD, ROOT, Options
from workloads import WORKLOADS, build_module

ROWS: dict[str, Callable[[Options], Report]] = {
    **{
        name: partial(execution.measure_board if target.board else execution.measure_host, target)
        for name, target in TARGETS.items()
    },
    "calls": execution.measure_calls,
    **{name: row.measure for name, row in budget.ROWS.items()},
    "ram-more": budget.ROWS["ram-m4"].measure_more,
    "ram-more-profiled": budget.ROWS["ram-m4-profiled"].measure_more,
    "pauses": pauses.measure_pauses,
    "fuel": partial(execution.measure_option, "--fuel"),
    "instances": partial(execution.measure_option, "--instances"),
    "proposals": proposals.measure_proposals,
    "kernels": kernels.measure_kernels,
    "translate": translation.measure_translation,
    "scaling": translation.measure_scaling,
    "compile": translation.measure_compilation,
    "split": translation.measure_split,
}
# Compiling all of esbuild takes longer than the other rows together.
DEFAULT_ROWS = [row for row in ROWS if row != "split"]
WORKLOADS_BY_NAME = {workload.name: workload for workload in WORKLOADS}
BUILDS_BY_NAME = {build.name: build for build in [*BUILDS, *SCATTERED_BUILDS]}
NAMES = [*WORKLOADS_BY_NAME, *translation.REAL_MODULES, *synthetic.SHAPES, *kernels.NAMES]
NAMES += sorted({build.workload.name for build in BUILDS_BY_NAME.values()}.difference(NAMES))
NAMES += [workload.name for workload in proposals.PROPOSAL_WORKLOADS]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; default: all but split")
    names = f"{', '.join(NAMES)}; in the ram rows also a build, such as qoi/wasm-opt"
    add("--only", type=lambda names: names.split(","), default=[], help=names)
    add("--flags", type=shlex.split, default=[], help="for the translator: --flags=-O0")
    add("--translator", type=Path, default=ROOT / "build/wasm2laksa", metavar="PATH")
    add("--jobs", type=int, default=os.cpu_count(), help="workloads to build and count at once")
    add("--profile", action="store_true", help="show the hot code of one workload on one board")
    add("--side", choices=get_args(programs.Side), default="ours", help="what --profile runs")
    arguments = parser.parse_args()

    for chosen, known in (arguments.rows, list(ROWS)), (arguments.only, [*NAMES, *BUILDS_BY_NAME]):
        for name in chosen:
            if name not in known:
                parser.error(f"'{name}' is none of {', '.join(known)}")
    if arguments.profile and not can_profile(arguments.rows, arguments.only, arguments.side):
        parser.error(
            "--profile takes one board and one workload, as in: m4-O2 --only qoi\n"
            "or one ram row and one build, as in: ram-m4 --only qoi/default"
        )
    return arguments


def can_profile(rows: list[str], only: list[str], side: programs.Side) -> bool:
    if len(rows) != 1 or len(only) != 1:
        return False
    if rows[0] in budget.ROWS:
        return only[0] in BUILDS_BY_NAME and side != "native"
    target, workload = TARGETS.get(rows[0]), WORKLOADS_BY_NAME.get(only[0])
    return bool(target and target.board and workload and (workload.is_c or side != "native"))


def profile(row: str, name: str, side: programs.Side, options: Options) -> None:
    if row in budget.ROWS:
        target = budget.ROWS[row].target
        program, module = budget.ROWS[row].build(BUILDS_BY_NAME[name], side, options)
    else:
        target, module = TARGETS[row], build_module(WORKLOADS_BY_NAME[name])
        program = programs.build(target, module, side, options)
    # A wrong result or an endless loop should fail here, before the slow trace.
    programs.count_instructions(target, program, module.input, module.digest)
    profiler.print_profile(target, program, module.input)


def measure(rows: list[str], options: Options) -> bool:
    """Returns whether every measurement succeeded."""
    reports = []
    for row in rows:
        report = ROWS[row](options)
        if report.lines or report.failures:
            print(report.markdown(), flush=True)
            reports.append(report)
    if not reports:
        raise BenchError("--only names nothing that these rows measure")

    (BUILD / "results.md").write_text("\n".join(report.markdown() for report in reports))
    print(f"Wrote {BUILD / 'results.md'}")
    if charted := [report for report in reports if report.speedups]:
        (BUILD / "chart.svg").write_text(chart.draw(charted))
        print(f"Wrote {BUILD / 'chart.svg'}")
    return not any(report.failures for report in reports)


def main() -> int:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    arguments = parse_arguments()
    translator, only = arguments.translator.resolve(), frozenset(arguments.only)
    options = Options(translator, tuple(arguments.flags), only, arguments.jobs)
    try:
        if arguments.profile:
            profile(arguments.rows[0], arguments.only[0], arguments.side, options)
            return 0
        return 0 if measure(arguments.rows or DEFAULT_ROWS, options) else 1
    except BenchError as error:
        print(f"bench.py: error: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
