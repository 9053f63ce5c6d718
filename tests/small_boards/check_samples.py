"""Runs the samples on small boards under --ram, and compares every step with Node."""

import argparse
import re
import shlex
import sys
from dataclasses import replace
from pathlib import Path

import programs
from samples import SAMPLES, Sample, build_sample, reference_digests
from steps import BenchError, run
from targets import LM3S6965EVB, MICROBIT, TARGETS, Target
from tools import BUILD, HARNESS, Options

ALLOCATORS = {"malloc", "calloc", "realloc", "sbrk"}


def smallest_board(sample: Sample) -> Target:
    targets = MICROBIT, LM3S6965EVB
    return next(target for target in targets if target.board and sample.ram < target.board.ram_size)


def build_firmware(target: Target, wasm: Path, steps: int, options: Options) -> Path:
    folder = BUILD / "firmware" / target.name / wasm.stem
    code = programs.translate_with_ours(wasm, folder, target, options)
    sources = [*code.sources, HARNESS / "sample_ours.c", Path(__file__).with_name("print_steps.c")]
    code = replace(code, sources=sources, flags=[*code.flags, f"-DSTEPS={steps}"])
    return programs.link_alone(target, folder, code)


def check_steps(target: Target, firmware: Path, wasm: Path, steps: int) -> None:
    printed = run(target.launch(firmware, wasm), timeout=300)
    digests = [int(word, 16) for word in re.findall(r"^= (\w+)$", printed, re.MULTILINE)]
    if len(digests) != steps:
        raise BenchError(f"{firmware} printed {len(digests)} of {steps} steps")
    for step, (ours, node) in enumerate(zip(digests, reference_digests(wasm, steps)), 1):
        if ours != node:
            raise BenchError(f"step {step} gave {ours:#x}, but {node:#x} under Node")


def check_footprint(target: Target, firmware: Path, budget: int) -> int:
    """Returns the module's static RAM."""
    symbols = run([f"{target.tool_prefix}nm", "--just-symbols", firmware]).split()
    if linked := ALLOCATORS.intersection(symbols):
        raise BenchError(f"{firmware} links {', '.join(sorted(linked))}")
    used = programs.static_ram_size(target, firmware.with_name("app.o"))
    if used > budget:
        raise BenchError(f"the module has {used} bytes of data and bss, but --ram is {budget}")
    return used


def check(sample: Sample, wasm: Path, steps: int, has_budget: bool, options: Options) -> str:
    target = smallest_board(sample) if has_budget else TARGETS["m4-Os"]
    if has_budget:
        options = options.adding(f"--ram={sample.ram}")
    firmware = build_firmware(target, wasm, steps, options)
    check_steps(target, firmware, wasm, steps)
    outcome = f"{steps:,} steps match on {target.title}"
    outcome += f"; {programs.flash_size(target, firmware):,} bytes of flash"
    if has_budget:
        outcome += f", {check_footprint(target, firmware, sample.ram):,} of RAM, no malloc"
    return outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("translator", type=Path)
    add("--only", nargs="+", default=[], choices=[sample.name for sample in SAMPLES])
    add("--steps", type=int, default=10_000)
    add("--flags", type=shlex.split, default=[], help="for the translator")
    add("--no-ram", action="store_true", help="run without a budget, on mps2-an386")
    arguments = parser.parse_args()
    translator, only = arguments.translator.resolve(), frozenset(arguments.only)
    options = Options(translator, tuple(arguments.flags), only, jobs=1)

    failures = 0
    for sample in (sample for sample in SAMPLES if options.selects(sample.name)):
        for stripped in False, True:
            try:
                wasm = build_sample(sample, stripped)
                outcome = check(sample, wasm, arguments.steps, not arguments.no_ram, options)
            except BenchError as error:
                outcome = f"FAILED: {error}"
                failures += 1
            print(f"{sample.name}{', stripped' if stripped else ''}: {outcome}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
