"""Profiles for generated modules: of other calls than `diff` makes, often with false records."""

import random
import re
import subprocess
from pathlib import Path

NAME = "app.profile"
# The calls are chosen blindly, and may never end.
SECONDS = 20


def _run(command: list[str], folder: Path) -> str:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        return ""
    return done.stdout.decode(errors="replace")


def _choose_calls(rng: random.Random, listing: str) -> list[str]:
    exports = re.findall(r"^  (\w+)\(((?:[if]\d\d(?:, )?)*)\)", listing, re.MULTILINE)
    words = []
    for name, types in rng.choices(exports, k=8) if exports else []:
        arguments = [rng.randrange(rng.choice([8, 300, 70000])) for _ in types.split()]
        words += ["--invoke", name, *map(str, arguments)]
    return words


def _false_records(rng: random.Random, size: int) -> list[str]:
    records = []
    for offset in range(size):
        low = rng.randrange(70000)
        records.append(f"access {offset} {rng.choice([1, 10**6])} {low} {low + rng.randrange(64)}")
        records.append(f"loop {offset} 1 {rng.choice([1, 100])}")
    for _ in range(rng.randrange(6)):
        low = rng.randrange(rng.choice([4096, 140000]))
        records.append(f"written {low} {low + rng.randrange(900)}")
    return records


def make_profile(rng: random.Random, wasm2laksa: str, module: Path) -> list[str]:
    """Gives the options that use it, which are none if `run` could make none."""
    command = [wasm2laksa, "run", module.name, "--stub-imports", "--profile-generate", NAME]
    command += ["--cflags", "-O0"]
    calls = _choose_calls(rng, _run(command, module.parent))
    if calls:
        _run(command + calls, module.parent)
    path = module.with_name(NAME)
    if not path.exists():
        return []
    if rng.random() < 0.5:
        *lines, end = path.read_text().splitlines()
        path.write_text("\n".join([*lines, *_false_records(rng, module.stat().st_size), end]))
    return ["--profile-use", NAME]
