"""The compilers, targets and levels with which generated C is tested where it is optimised."""

import shlex
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
# `make newest-gcc` installs conda-forge's newest GCCs here.
NEWEST_GCC = HERE.parents[1] / "build-gcc"

LEVELS = ("-O2", "-O3")

# By target: its flags, and the options that run its programs. All but sse2 can fuse a * b + c.
TARGETS: dict[str, tuple[list[str], list[str]]] = {
    "x86-64": (["-march=x86-64-v3"], []),
    "sse2": (["-march=x86-64"], []),
    "aarch64": (["-static"], ["--emulator=qemu-aarch64"]),
    "m4f": ([], ["--board=mps2-an386"]),
}

# By compiler and target: the command. conda-forge has no GCC for bare-metal Arm.
COMPILERS = {
    "gcc-12": {
        "x86-64": ["gcc"],
        "sse2": ["gcc"],
        "aarch64": ["aarch64-linux-gnu-gcc"],
        "m4f": ["arm-none-eabi-gcc"],
    },
    "gcc-newest": {
        "x86-64": [f"{NEWEST_GCC}/x86-64/bin/x86_64-conda-linux-gnu-gcc"],
        "sse2": [f"{NEWEST_GCC}/x86-64/bin/x86_64-conda-linux-gnu-gcc"],
        "aarch64": [f"{NEWEST_GCC}/aarch64/bin/aarch64-conda-linux-gnu-gcc"],
    },
    "clang-19": {
        "x86-64": ["clang-19"],
        "sse2": ["clang-19"],
        "aarch64": ["clang-19", "--target=aarch64-linux-gnu"],
        "m4f": ["clang-19"],
    },
}


@dataclass(frozen=True)
class Toolchain:
    compiler: str
    target: str
    level: str

    def __str__(self) -> str:
        return f"{self.compiler} {self.level} for {self.target}"

    def options(self, *cflags: str) -> list[str]:
        """The options with which `run`, `wast` and `diff` use this toolchain."""
        flags, options = TARGETS[self.target]
        command = shlex.join([*COMPILERS[self.compiler][self.target], *flags])
        return [f"--cc={command}", f"--cflags={shlex.join([self.level, *cflags])}", *options]


TOOLCHAINS = [
    Toolchain(compiler, target, level)
    for compiler, targets in COMPILERS.items()
    for target in targets
    for level in LEVELS
]
INSTALLED_TOOLCHAINS = [
    toolchain
    for toolchain in TOOLCHAINS
    if toolchain.compiler != "gcc-newest" or NEWEST_GCC.exists()
]
