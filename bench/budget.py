"""The rows that run the workloads under --ram, in little more RAM than they write."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import TypeVar

import programs
from builds import BUILDS, DEFAULT, SCATTERED_BUILDS, Build, module_of, with_second_input
from programs import Side
from report import Report, count, ratio
from steps import BenchError, Command, make
from targets import BUDGET_TARGETS, Target
from tools import Options
from workloads import Module
from written import written_bytes

MULTIPLES = 1, 1.5, 2, 4

T = TypeVar("T")


@dataclass(frozen=True)
class Mode:
    """How much RAM a module gets, and what the translator knows of the run."""

    title: str
    percent: int
    spare_bytes: int
    has_profile: bool = False
    runs_second_input: bool = False

    def budget(self, written: int) -> int:
        return math.ceil(written * self.percent / 100) + self.spare_bytes

    def formula(self) -> str:
        written = "the larger written of both inputs" if self.runs_second_input else "written"
        return f"{self.percent / 100} x {written} + {self.spare_bytes:,} bytes"


_PLAIN = Mode("no profile", 125, 3072)
_PROFILED = Mode("with a profile", 110, 1536, has_profile=True)
_SECOND = replace(_PROFILED, title="with a profile of another input", runs_second_input=True)
_MODES = {"": _PLAIN, "-profiled": _PROFILED, "-second": _SECOND}


@dataclass(frozen=True)
class Trial:
    """One build in one mode. `trained` has the profile's input, and `module` the measured one."""

    mode: Mode
    trained: Module
    module: Module

    def written(self) -> int:
        return max(written_bytes(run.wasm, run.input) for run in {self.trained, self.module})

    def options(self, options: Options, budget: int) -> Options:
        profile = _make_profile(self.trained, options) if self.mode.has_profile else None
        return replace(options.adding(f"--ram={budget}"), profile=profile)


@dataclass(frozen=True)
class Cost:
    instructions: int
    flash: int


@dataclass(frozen=True)
class Result:
    written: int
    budget: int
    wasm2c: Cost
    flat: Cost
    ours: Cost

    @property
    def faster(self) -> float:
        return self.wasm2c.instructions / self.ours.instructions

    @property
    def smaller(self) -> float:
        return self.wasm2c.flash / self.ours.flash

    @property
    def over_flat(self) -> float:
        return self.ours.instructions / self.flat.instructions

    def ratios(self) -> list[float]:
        return [self.faster, self.smaller, self.over_flat]

    def cells(self) -> list[str]:
        costs = self.wasm2c, self.flat, self.ours
        figures = [self.written, self.budget, *(cost.instructions for cost in costs)]
        figures += [cost.flash for cost in costs]
        return [*map(ratio, self.ratios()), *map(count, figures)]


def _make_profile(module: Module, options: Options) -> Path:
    profile, size = module.wasm.with_name("app.profile"), str(module.input.stat().st_size)
    calls = ["--invoke", "reserve", size, "--invoke", "run", f"@{module.input}", size]
    command: Command = [options.translator, "run", module.wasm, "--profile-generate", profile]
    return make(profile, [*command, *calls], [module.wasm, module.input])


def _prepare(build: Build, mode: Mode) -> Trial:
    module = module_of(build)
    return Trial(mode, module, with_second_input(module) if mode.runs_second_input else module)


def _for_each_trial(
    report: Report, builds: list[Build], mode: Mode, options: Options, work: Callable[[Trial], T]
) -> dict[str, T]:
    # Builds share modules and inputs, so these are made one at a time.
    tasks = {}
    for build in builds:
        with report.attempt(build.name):
            tasks[build.name] = partial(work, _prepare(build, mode))
    return report.attempt_all(tasks, options.jobs)


def _build_within(target: Target, trial: Trial, budget: int, options: Options) -> Path:
    program = programs.build(target, trial.module, "ours", trial.options(options, budget))
    used = sum(programs.static_ram_size(target, part) for part in program.parent.glob("app*.o"))
    if used > budget:
        raise BenchError(f"{program.parent} has {used} bytes of data and bss, over --ram={budget}")
    return program


def _count(target: Target, program: Path, module: Module) -> int:
    return programs.count_instructions(target, program, module.input, module.digest)


def _tabulate(report: Report, results: dict[str, Result], attempted: int) -> None:
    report.lines += [[name, *result.cells()] for name, result in results.items()]
    if not results:
        return
    means = map(geometric_mean, zip(*(result.ratios() for result in results.values())))
    summary = {f"mean ({len(results)} of {attempted})": list(means)}
    for title, name in [
        ("slowest", min(results, key=lambda name: results[name].faster)),
        ("largest", min(results, key=lambda name: results[name].smaller)),
        ("furthest from flat", max(results, key=lambda name: results[name].over_flat)),
    ]:
        summary[f"{title}: {name}"] = results[name].ratios()
    for title, ratios in summary.items():
        report.add_short_line([title, *map(ratio, ratios)])


@dataclass(frozen=True)
class Row:
    target: Target
    mode: Mode
    builds: list[Build]

    def build(self, build: Build, side: Side, options: Options) -> tuple[Path, Module]:
        """The program that this row measures, and the module with the input that it runs."""
        trial = _prepare(build, self.mode)
        if side != "ours":
            return programs.build(self.target, trial.module, side, options), trial.module
        budget = self.mode.budget(trial.written())
        return _build_within(self.target, trial, budget, options), trial.module

    def measure(self, options: Options) -> Report:
        target, mode = self.target, self.mode
        report = Report(
            f"Under --ram, {mode.title}, {target.title}",
            f"--ram is {mode.formula()}.\n"
            "Instructions of one run, and bytes of flash beyond an empty harness. Faster and\n"
            "Smaller are wasm2c's figure, with bounds checks, over ours. Flat is wasm2laksa\n"
            "without --ram. Means are geometric.",
            ["Build", "Faster", "Smaller", "Ours/flat", "Written", "--ram"]
            + ["wasm2c", "Flat", "Ours", "wasm2c B", "Flat B", "Ours B"],
        )
        harness_flash = programs.flash_size(target, programs.build_empty(target))

        def measure_trial(trial: Trial) -> Result:
            def cost(program: Path) -> Cost:
                flash = programs.flash_size(target, program) - harness_flash
                return Cost(_count(target, program, trial.module), flash)

            written = trial.written()
            budget = mode.budget(written)
            ours = cost(_build_within(target, trial, budget, options))
            wasm2c = cost(programs.build(target, trial.module, "wasm2c", options))
            flat = cost(programs.build(target, trial.module, "ours", options))
            return Result(written, budget, wasm2c, flat, ours)

        builds = [build for build in self.builds if build.is_selected(options)]
        results = _for_each_trial(report, builds, mode, options, measure_trial)
        _tabulate(report, results, len(builds))
        return report

    def measure_more(self, options: Options) -> Report:
        target, mode = self.target, self.mode
        report = Report(
            f"More RAM, {mode.title}, {target.title}",
            f"Instructions of one run, when --ram is a multiple of {mode.formula()}.\n"
            "Slowdown is the most that a larger budget adds to the count under a smaller one.",
            ["Build", "Slowdown", *(f"x{multiple}" for multiple in MULTIPLES)],
        )
        programs.build_empty(target)

        def count_each(trial: Trial) -> list[int]:
            least = mode.budget(trial.written())
            budgets = (math.ceil(least * multiple) for multiple in MULTIPLES)
            built = (_build_within(target, trial, budget, options) for budget in budgets)
            return [_count(target, program, trial.module) for program in built]

        builds = [build for build in self.builds if build.is_selected(options)]
        if not options.only:
            builds = [build for build in builds if build.layout == DEFAULT]
        slowdowns = {}
        for name, counts in _for_each_trial(report, builds, mode, options, count_each).items():
            pairs = itertools.combinations(counts, 2)
            slowdowns[name] = max(0, *(later / earlier - 1 for earlier, later in pairs))
            report.lines.append([name, f"{slowdowns[name]:.1%}", *map(count, counts)])
        if slowdowns:
            worst = max(slowdowns, key=lambda name: slowdowns[name])
            report.add_short_line([f"worst: {worst}", f"{slowdowns[worst]:.1%}"])
        return report


ROWS = {
    f"ram-{core}{suffix}": Row(target, mode, BUILDS)
    for core, target in BUDGET_TARGETS.items()
    for suffix, mode in _MODES.items()
} | {
    f"scattered-{core}{suffix}": Row(target, _MODES[suffix], SCATTERED_BUILDS)
    for core, target in BUDGET_TARGETS.items()
    for suffix in ("", "-profiled")
}
