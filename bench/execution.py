"""The rows that run the workloads: instructions and flash on a board, time on the host."""

import platform
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import TypeVar

import programs
import tools
from programs import Side
from report import Report, count, ratio
from steps import make, run
from targets import TARGETS, Target
from tools import BUILD, SOURCES, Options
from workloads import WORKLOADS, Module, build_module

TIMED_NANOSECONDS = 50_000_000
TIMED_ROUNDS = 9
CALLS = 10_000

T = TypeVar("T")
BySide = dict[Side, int]

_GROUPS: dict[str, Callable[[Module], bool]] = {
    "all": lambda module: True,
    "libraries": lambda module: module.workload.is_library,
    "fixed": lambda module: not module.can_grow,
    "growable": lambda module: module.can_grow,
}


@dataclass(frozen=True)
class Result:
    module: Module
    cost: BySide
    flash: BySide

    def ratios(self) -> list[float | None]:
        """Our speed against wasm2c, our cost against native, and how much smaller we are."""
        ours, native = self.cost["ours"], self.cost.get("native")
        ratios = [self.cost["wasm2c"] / ours, ours / native if native else None]
        return ratios + ([self.flash["wasm2c"] / self.flash["ours"]] if self.flash else [])


def _sides(module: Module) -> list[Side]:
    return ["native", "wasm2c", "ours"] if module.workload.is_c else ["wasm2c", "ours"]


def _for_each_module(
    report: Report, options: Options, work: Callable[[Module], T]
) -> dict[Module, T]:
    chosen = (workload for workload in WORKLOADS if options.selects(workload.name))
    modules = {workload.name: build_module(workload) for workload in chosen}
    tasks = {name: partial(work, module) for name, module in modules.items()}
    results = report.attempt_all(tasks, options.jobs)
    return {modules[name]: result for name, result in results.items()}


def _tabulate(report: Report, results: Sequence[Result]) -> None:
    for result in results:
        workload, cost, flash = result.module.workload, result.cost, result.flash
        figures = [cost.get("native"), cost["wasm2c"], cost["ours"]]
        figures += [flash.get("native"), flash["wasm2c"], flash["ours"]] if flash else []
        name = workload.name + (" (library)" if workload.is_library else "")
        memory = "growable" if result.module.can_grow else "fixed"
        report.lines.append([name, memory, *map(ratio, result.ratios()), *map(count, figures)])
        report.speedups[workload.name] = cost["wasm2c"] / cost["ours"]
    for group, holds in _GROUPS.items():
        members = [result.ratios() for result in results if holds(result.module)]
        columns = [[value for value in column if value is not None] for column in zip(*members)]
        if members:
            means = [geometric_mean(column) if column else None for column in columns]
            report.add_short_line([f"mean, {group} ({len(members)})", "", *map(ratio, means)])
            report.speedups[f"mean, {group}"] = geometric_mean(columns[0])


def measure_board(target: Target, options: Options) -> Report:
    report = Report(
        target.title,
        "Instructions of one run, and bytes of flash beyond an empty harness. Faster and Smaller\n"
        "are wasm2c's figure, with bounds checks, over ours. Means are geometric.",
        ["Workload", "Memory", "Faster", "Ours/native", "Smaller", "Native", "wasm2c", "Ours"]
        + ["Native B", "wasm2c B", "Ours B"],
    )
    harness_flash = programs.flash_size(target, programs.build_empty(target))

    def measure(module: Module) -> Result:
        cost, flash = {}, {}
        for side in _sides(module):
            program = programs.build(target, module, side, options)
            cost[side] = programs.count_instructions(target, program, module.input, module.digest)
            flash[side] = programs.flash_size(target, program) - harness_flash
        return Result(module, cost, flash)

    _tabulate(report, list(_for_each_module(report, options, measure).values()))
    return report


def measure_option(flag: str, options: Options) -> Report:
    target = TARGETS["m4-O2"]
    report = Report(
        f"The cost of {flag}, {target.title}",
        "Instructions of one run, and bytes of flash beyond an empty harness. The ratios are with\n"
        "the option over without it. Means are geometric.",
        ["Workload", "Instructions", "Flash", "Without", "With", "Without B", "With B"],
    )
    harness_flash = programs.flash_size(target, programs.build_empty(target))

    def measure_under(module: Module, chosen: Options) -> tuple[int, int]:
        program = programs.build(target, module, "ours", chosen)
        cost = programs.count_instructions(target, program, module.input, module.digest)
        return cost, programs.flash_size(target, program) - harness_flash

    def measure(module: Module) -> list[tuple[int, int]]:
        """Instructions and then flash, each without the option and with it."""
        without, under = measure_under(module, options), measure_under(module, options.adding(flag))
        return list(zip(without, under))

    rows = []
    for module, pairs in _for_each_module(report, options, measure).items():
        rows.append([under / without for without, under in pairs])
        figures = [count(figure) for pair in pairs for figure in pair]
        report.lines.append([module.workload.name, *(f"{x:.3f}" for x in rows[-1]), *figures])
    if rows:
        means = (f"{geometric_mean(column):.3f}" for column in zip(*rows))
        report.add_short_line([f"mean ({len(rows)})", *means])
    return report


def best_times(target: Target, module: Module, built: dict[T, Path]) -> dict[T, int]:
    def time_one_run(program: Path, repeats: int) -> int:
        printed = run(target.launch(program, module.input, repeats), timeout=60)
        return programs.read_count(program, printed, module.digest) // repeats

    repeats = 1 + TIMED_NANOSECONDS // time_one_run(next(iter(built.values())), 10)
    # The sides take turns, so that a busy moment does not fall on one of them alone.
    rounds = [
        {side: time_one_run(program, repeats) for side, program in built.items()}
        for _ in range(TIMED_ROUNDS)
    ]
    return {side: min(times[side] for times in rounds) for side in built}


def measure_host(target: Target, options: Options) -> Report:
    report = Report(
        f"{platform.machine()} {target.level}",
        f"Nanoseconds of CPU time for one run, the best of {TIMED_ROUNDS} rounds of about "
        f"{TIMED_NANOSECONDS // 10**6} ms. Faster is\n"
        "wasm2c's time, with guard pages, over ours. Means are geometric.",
        ["Workload", "Memory", "Faster", "Ours/native", "Native", "wasm2c", "Ours"],
    )
    programs.build_empty(target)

    def build_sides(module: Module) -> dict[Side, Path]:
        return {side: programs.build(target, module, side, options) for side in _sides(module)}

    results = []
    for module, built in _for_each_module(report, options, build_sides).items():
        with report.attempt(module.workload.name):
            results.append(Result(module, best_times(target, module, built), {}))
    _tabulate(report, results)
    return report


def _count_calls(side: Side, call: str, options: Options) -> int:
    target, text = TARGETS["m4-O2"], SOURCES / "calls.wat"
    wasm = BUILD / "calls" / "calls.wasm"
    make(wasm, [tools.wabt() / "bin/wat2wasm", text, "-o", wasm], [text])
    folder = wasm.parent / call / programs.side_folder(side, options)
    code = programs.translate(side, wasm, folder, target, options, can_grow=False)
    code = replace(code, flags=[*code.flags, f"-DCALLS={CALLS}", f"-DCALL_{call.upper()}"])
    program = programs.link(target, folder, code, "side_calls.c")
    return programs.count_instructions(target, program, wasm, digest=1)


def measure_calls(options: Options) -> Report:
    report = Report(
        "One call of an export, Cortex-M4 -O2",
        "Instructions, with the caller's set-up and the export's body. wasm2c's caller sets a\n"
        "jump buffer only for the export that can trap.",
        ["Export", "wasm2c", "Ours"],
    )
    sides: list[Side] = ["wasm2c", "ours"]
    for call, name in ("empty", "empty, cannot trap"), ("load", "one load, can trap"):
        with report.attempt(name):
            totals = [
                _count_calls(side, call, options) - _count_calls(side, "nothing", options)
                for side in sides
            ]
            report.lines.append([name, *(count(round(total / CALLS)) for total in totals)])
    return report
