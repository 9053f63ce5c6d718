"""The options with which `run`, `wast` and `diff` reach each target."""

from support import WARNINGS

STRICT = " ".join(["-std=c99", *WARNINGS])
SSE2 = "-msse2 -mfpmath=sse"


def _cross(compiler: str, emulator: str) -> list[str]:
    return [f"--cc={compiler} -static {STRICT}", f"--emulator={emulator}"]


TARGETS = {
    "tcc": ["--cc=tcc"],
    "i686": _cross(f"i686-linux-gnu-gcc {SSE2}", "qemu-i386"),
    "aarch64": _cross("aarch64-linux-gnu-gcc", "qemu-aarch64"),
    "s390x": _cross("s390x-linux-gnu-gcc -fexcess-precision=fast", "qemu-s390x"),
}
I686_CLANG = _cross(f"clang-19 --target=i686-linux-gnu {SSE2}", "qemu-i386")
AVR = ["--board=atmega1284p", "--ram=8K", f"--cflags={STRICT}"]
