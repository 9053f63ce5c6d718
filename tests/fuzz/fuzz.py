#!/usr/bin/env python3
"""Runs `wasm2laksa diff` on generated modules. A module's number decides all about its run."""

import argparse
import json
import os
import random
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from profiles import make_profile
from sources import SOURCES

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests"))
from sweeps.targets import INSTALLED_TOOLCHAINS as TOOLCHAINS  # noqa: E402

STEPS_A_CALL = 200_000
LEAST_SHARE_COMPARED = 0.8
RAM_REFUSAL = "cannot hold this module"
PROFILED_SHARE = 0.3


def choose_toolchain(rng: random.Random) -> list[str]:
    """Nine in ten are optimised, and three in ten are for a target with FMA or a vector unit."""
    # The board's own end of the stack is megabytes away. Binding a library's function on its first
    # call takes stack that is not the module's.
    painting = ["-DHARNESS_WATCHES_STACK", "-UHARNESS_STACK_END", "-Wl,-z,now"]
    if rng.random() < 0.3:
        return rng.choice(TOOLCHAINS).options(*painting)
    level = rng.choice(["-O0", "-O1", "-Os", "-O2", "-O2", "-O2", "-O3"])
    compiler = rng.choice(["gcc", "gcc", "clang-19"])
    return ["--cc", compiler, "--cflags", shlex.join([level, *painting])]


def choose_options(rng: random.Random) -> list[str]:
    options = [rng.choice(["-O0", "-O2", "-O2", "-O2", "-Os", "-Os"]), *choose_toolchain(rng)]
    options += ["--stack", rng.choice(["1K", "2K", "8K", "16K", "16K"])]
    chances = {"--assert-removed-checks": 0.3, "--verify": 0.5, "--instances": 0.2, "--fuel": 0.05}
    options += [option for option, chance in chances.items() if rng.random() < chance]
    return options


def choose_budget(rng: random.Random) -> int:
    """Most are so tight that the pool must reclaim. The largest holds a page as one array."""
    return rng.randrange(2000, 4500) if rng.random() < 0.8 else rng.choice([12, 24, 48, 100]) * 1024


class Run:
    """One module, in a folder of its own."""

    def __init__(self, arguments: argparse.Namespace, number: int, folder: Path) -> None:
        rng = random.Random(f"run {number}")
        names = arguments.source or list(SOURCES)
        self.name = rng.choices(names, [SOURCES[name].share for name in names])[0]
        self.folder = folder
        source = SOURCES[self.name]
        self.command = [str(arguments.wasm2laksa.resolve()), "diff"]
        module = source.write(number, folder)
        self.command += [module.name, "--seed", str(number)]
        self.command += ["--calls", str(source.calls), "--steps", str(STEPS_A_CALL)]
        self.command += choose_options(rng)
        if rng.random() < source.ram_chance or arguments.ram:
            self.command += ["--ram", str(choose_budget(rng))]
            if rng.random() < PROFILED_SHARE:
                self.command += make_profile(rng, self.command[0], module)

    def diff(self) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [*self.command, "--json"], cwd=self.folder, capture_output=True, text=True
        )
        if done.returncode == 1 and RAM_REFUSAL in done.stderr and not done.stdout:
            self.command = self.command[: self.command.index("--ram")]
            return self.diff()
        return done

    def keep(self, place: Path, problem: str) -> None:
        shutil.copytree(self.folder, place, dirs_exist_ok=True)
        (place / "command").write_text(f"{shlex.join(self.command)}\n")
        print(f"\r{place}: {problem.strip()}", flush=True)


def run_module(arguments: argparse.Namespace, number: int) -> Counter[str]:
    with tempfile.TemporaryDirectory(prefix="laksa-fuzz-") as folder:
        run = Run(arguments, number, Path(folder))
        done = run.diff()
        place = arguments.keep / f"{run.name}-{number}"
        counts = Counter(
            {"modules": 1, f"from {run.name}": 1, "with --ram": "--ram" in run.command}
        )
        counts["profiled"] = "--profile-use" in run.command
        if not done.stdout:
            run.keep(place, f"status {done.returncode}: {done.stderr[:1000]}")
            return counts + Counter(errors=1)
        findings = json.loads(done.stdout)
        if findings["difference"]:
            run.keep(place, findings["difference"]["message"])
            counts["differences"] = 1
        counts["idle"] = findings["verdict"] == "nothing compared"
        counts.update({key: findings[key] for key in ("calls", "returned", "trapped")})
        counts.update({key: findings[key] for key in ("functions", "functions_reached")})
        counts.update({f"reason {key}": calls for key, calls in findings["reasons"].items()})
        return counts


def share_compared(totals: Counter[str]) -> float:
    return (totals["returned"] + totals["trapped"]) / max(totals["calls"], 1)


def headline(totals: Counter[str]) -> str:
    counts = ", ".join(f"{totals[key]} {key}" for key in ("modules", "differences", "errors"))
    return f"{counts}, {share_compared(totals):.1%} of {totals['calls']} calls compared"


def listed(totals: Counter[str], prefix: str) -> str:
    items = [(key, count) for key, count in totals.most_common() if key.startswith(prefix)]
    return ", ".join(f"{key.removeprefix(prefix)} {count}" for key, count in items) or "none"


def print_summary(totals: Counter[str]) -> None:
    usages = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    seconds = sum(usage.ru_utime + usage.ru_stime for usage in usages)
    print(f"sources: {listed(totals, 'from ')}; {totals['with --ram']} ran under --ram")
    print(f"{totals['profiled']} of those had a profile")
    print(f"calls: {totals['returned']} returned, {totals['trapped']} trapped")
    print(f"inconclusive: {listed(totals, 'reason ')}")
    print(f"modules with nothing compared: {totals['idle']}")
    print(f"functions reached: {totals['functions_reached']} of {totals['functions']}")
    print(f"CPU seconds a module: {seconds / totals['modules']:.3f}")
    print(headline(totals))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000, help="modules to run")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--source", choices=SOURCES, action="append", help="only this one")
    parser.add_argument("--ram", action="store_true", help="run every module under --ram")
    parser.add_argument("--keep", type=Path, default=ROOT / "build/fuzz", help="for what fails")
    parser.add_argument("--wasm2laksa", type=Path, default=ROOT / "build/wasm2laksa")
    arguments = parser.parse_args()
    if min(arguments.count, arguments.jobs) < 1:
        parser.error("--count and --jobs must be 1 or more")

    totals: Counter[str] = Counter()
    numbers = range(arguments.seed, arguments.seed + arguments.count)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for counts in pool.map(lambda number: run_module(arguments, number), numbers):
            totals += counts
            if sys.stderr.isatty():
                print(f"\r\033[K{headline(totals)}", end="", file=sys.stderr)
            elif totals["modules"] % 1000 == 0:
                print(headline(totals), file=sys.stderr)
    if sys.stderr.isatty():
        print("\r\033[K", end="", file=sys.stderr)
    print_summary(totals)
    if share_compared(totals) < LEAST_SHARE_COMPARED:
        print(f"Less than {LEAST_SHARE_COMPARED:.0%} of the calls were compared.")
        return 1
    return 1 if totals["differences"] or totals["errors"] else 0


if __name__ == "__main__":
    sys.exit(main())
