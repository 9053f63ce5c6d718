"""Where things are. Tools that Debian lacks are installed under build/ on first use."""

import functools
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

BENCH = Path(__file__).resolve().parent
ROOT = BENCH.parent
HARNESS = BENCH / "harness"
SOURCES = BENCH / "workloads"
BUILD = ROOT / "build" / "bench"


@dataclass(frozen=True)
class Options:
    """What the command line chose, and what a row adds for the translator."""

    translator: Path
    flags: tuple[str, ...]
    only: frozenset[str]
    jobs: int
    # For the translator's --profile-use.
    profile: Path | None = None

    def selects(self, name: str) -> bool:
        return not self.only or name in self.only

    def adding(self, flag: str) -> "Options":
        return replace(self, flags=(*self.flags, flag))


@functools.cache
def _install(script: str, folder: str, *packages: str) -> Path:
    prefix = BUILD / "tools" / folder
    subprocess.run([ROOT / "third_party" / script, prefix, *packages], check=True)
    return prefix


def wabt() -> Path:
    return _install("conda.sh", "wabt", "wabt=1.0.40")


def wasm2c() -> Path:
    return wabt() / "bin/wasm2c"


def rustc() -> Path:
    packages = "rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"
    return _install("conda.sh", "rust", *packages) / "bin/rustc"


def debian_rustc() -> Path:
    """By its path, since rustup's may come first on PATH."""
    return Path("/usr/bin/rustc")


def assemblyscript() -> Path:
    return _install("npm.sh", "assemblyscript", "assemblyscript@0.28.20") / "node_modules/.bin/asc"


def zig() -> Path:
    return _install("conda.sh", "zig", "zig=0.15.2") / "bin/zig"


def npm_modules() -> Path:
    return _install("npm.sh", "modules") / "node_modules"
