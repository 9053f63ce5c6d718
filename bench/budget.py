"""The row that runs the samples under --ram, against wasm2c with all the memory they ask for."""

from dataclasses import replace

import programs
from programs import Side
from report import Report, count, ratio
from samples import KIB, SAMPLES, Sample, build_sample, reference_digests
from targets import BUDGET_TARGETS, Target
from tools import BUILD, HARNESS, Options

STEPS = 1000


def _count_steps(target: Target, sample: Sample, side: Side, options: Options) -> int:
    wasm = build_sample(sample, stripped=True)
    options = options.adding(f"--ram={sample.ram}")
    folder = BUILD / target.name / sample.name / programs.side_folder(side, options)
    code = programs.translate(side, wasm, folder, target, options, can_grow=True)
    code = replace(code, sources=[*code.sources, HARNESS / f"sample_{side}.c"])
    program = programs.link(target, folder, code, "side_sample.c")
    input_file = folder / "input"
    input_file.write_bytes(STEPS.to_bytes(4, "little"))
    digest = reference_digests(wasm, 1 + STEPS)[-1]
    return round(programs.count_instructions(target, program, input_file, digest) / STEPS)


def measure_budget(options: Options) -> Report:
    report = Report(
        "Under --ram",
        f"Instructions of one step, the mean of {STEPS:,}. wasm2c, with bounds checks, has 4 MiB.",
        ["Sample", "Target", "--ram", "Ours/wasm2c", "wasm2c", "Ours"],
    )
    for sample in (sample for sample in SAMPLES if options.selects(sample.name)):
        for target in BUDGET_TARGETS:
            with report.attempt(f"{sample.name}, {target.title}"):
                ours = _count_steps(target, sample, "ours", options)
                theirs = _count_steps(target, sample, "wasm2c", options)
                figures = [ratio(ours / theirs), count(theirs), count(ours)]
                report.lines.append([sample.name, target.title, f"{sample.ram // KIB}K", *figures])
    return report
