"""Runs tests/cases on every board, and on the host under a tight and an ample --ram."""

import argparse
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bytes_written import bytes_written
from samples import KIB
from tools import ROOT

CASES = {path.stem: path for path in sorted(ROOT.glob("tests/cases/*.wast"))}
TIGHT_BUDGETS = range(128, 4 * KIB + 1, 128)

_OUT_OF_RAM = re.compile(r'got "out of RAM"$|has no instance: out of RAM$')
# A budget that cannot work is refused in words that name the option. The rest follows from that.
_REFUSED = re.compile(r"error: .*--ram")
_AFTER_REFUSAL = re.compile(r"was not translated$|more did not run")


@dataclass(frozen=True)
class Outcome:
    verdict: str
    complaints: str = ""


PASSED, OUT_OF_RAM, REFUSED, FAILED = "passed", "ran out of RAM", "did not fit", "FAILED"


def run_case(translator: Path, case: Path, *flags: str) -> Outcome:
    done = subprocess.run([translator, "wast", case, *flags], capture_output=True, text=True)
    if done.returncode == 0:
        return Outcome(PASSED)
    lines = done.stderr.splitlines()
    causes = [line for line in lines if not _AFTER_REFUSAL.search(line)]
    others = [line for line in causes if not _OUT_OF_RAM.search(line)]
    if done.returncode != 1 or not causes or not all(map(_REFUSED.search, others)):
        return Outcome(FAILED, done.stderr or f"exit status {done.returncode}\n")
    return Outcome(REFUSED if others else OUT_OF_RAM, done.stderr)


def must_pass(outcome: Outcome) -> Outcome:
    return outcome if outcome.verdict == PASSED else Outcome(FAILED, outcome.complaints)


def ample_budget(case: Path) -> int:
    return 2 * bytes_written(case) + 4 * KIB


def on_large_board(board: str, translator: Path, case: Path) -> Outcome:
    return must_pass(run_case(translator, case, "--board", board))


def on_small_board(board: str, budget: int, translator: Path, case: Path) -> Outcome:
    outcome = run_case(translator, case, "--board", board, f"--ram={budget}")
    if outcome.verdict != PASSED and ample_budget(case) <= budget:
        return must_pass(outcome)
    return outcome


def under_tight_budget(translator: Path, case: Path) -> Outcome:
    """Takes the least budget that the translator accepts."""
    for budget in TIGHT_BUDGETS:
        outcome = run_case(translator, case, f"--ram={budget}")
        if outcome.verdict != REFUSED:
            return outcome
    return must_pass(outcome)


def under_ample_budget(translator: Path, case: Path) -> Outcome:
    return must_pass(run_case(translator, case, f"--ram={ample_budget(case)}"))


SETTINGS: dict[str, Callable[[Path, Path], Outcome]] = {
    "mps2-an386": partial(on_large_board, "mps2-an386"),
    "riscv32-virt": partial(on_large_board, "riscv32-virt"),
    "microbit": partial(on_small_board, "microbit", 10 * KIB),
    "lm3s6965evb": partial(on_small_board, "lm3s6965evb", 48 * KIB),
    "tight": under_tight_budget,
    "ample": under_ample_budget,
}


def check(setting: str, translator: Path, cases: list[Path]) -> bool:
    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(partial(SETTINGS[setting], translator), cases))
    for case, outcome in zip(cases, outcomes):
        if outcome.verdict != PASSED:
            print(f"{setting}: {case.stem} {outcome.verdict}")
        if outcome.verdict == FAILED:
            print(outcome.complaints, end="")
    tally = Counter(outcome.verdict for outcome in outcomes)
    counts = ", ".join(f"{count} {verdict}" for verdict, count in tally.items())
    print(f"{setting}: {counts}", flush=True)
    return FAILED not in tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("translator", type=Path)
    add("--on", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    add("--only", nargs="+", choices=CASES, default=list(CASES), metavar="CASE")
    arguments = parser.parse_args()
    cases = [CASES[name] for name in arguments.only]
    passed = [check(setting, arguments.translator.resolve(), cases) for setting in arguments.on]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
