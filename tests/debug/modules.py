"""Builds the modules of this folder, and takes binaries apart to damage them."""

import re
import shutil

from support import TESTS, WASM2LAKSA, FolderTest

HERE = TESTS / "debug"


def read_number(data: bytes, at: int) -> tuple[int, int]:
    """A LEB128 number, and the offset after it."""
    end = next(i for i in range(at, len(data)) if data[i] < 0x80) + 1
    return sum((byte & 0x7F) << 7 * i for i, byte in enumerate(data[at:end])), end


def padded_number(number: int) -> bytes:
    return bytes(number >> shift & 0x7F | (shift < 28) << 7 for shift in range(0, 35, 7))


def find_custom_section(binary: bytes, name: str) -> tuple[int, int, int]:
    """Where the section begins, where its contents do, and where it ends."""
    start = 8
    while True:
        size, at = read_number(binary, start + 1)
        if binary[start] == 0 and binary.startswith(bytes([len(name)]) + name.encode(), at):
            return start, at + 1 + len(name), at + size
        start = at + size


def section(binary: bytes, name: str) -> bytes:
    _, contents, end = find_custom_section(binary, name)
    return binary[contents:end]


def with_section(binary: bytes, name: str, contents: bytes) -> bytes:
    start, _, end = find_custom_section(binary, name)
    payload = bytes([len(name)]) + name.encode() + contents
    return binary[:start] + b"\0" + padded_number(len(payload)) + payload + binary[end:]


class DebugTest(FolderTest):
    time_limit = 300

    def setUp(self) -> None:
        super().setUp()
        for name in "average.c", "average.rs", "sum.wat", "host.c":
            shutil.copy(HERE / name, self.folder)

    def build_c(self, *flags: str, source: str = "average.c", target: str = "wasm32") -> str:
        """Clang would run wasm-opt if it linked, so the linker is called directly."""
        self.succeed("clang-19", f"--target={target}", *flags, "-c", source, "-o", "app.o")
        self.succeed("wasm-ld-19", f"-m{target}", "--no-entry", "app.o", "-o", "app.wasm")
        return "app.wasm"

    def build_rust(self) -> str:
        target = "--target=wasm32-unknown-unknown", "--crate-type=cdylib"
        self.succeed("/usr/bin/rustc", *target, "-g", "average.rs", "-o", "app.wasm")
        return "app.wasm"

    def trap_line(self, module: str, call: str, *options: str) -> str:
        """Where `run -g` says that the call traps, without the file's folder."""
        done = self.attempt(WASM2LAKSA, "run", "-g", module, *options, "--invoke", *call.split())
        found = re.search(r"error: trap: .*[ (]at (?:.*/)?(.*)\)\n", done.stderr)
        if not found:
            self.fail(done.stderr)
        return found[1]
