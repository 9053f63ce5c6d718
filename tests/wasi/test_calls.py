"""Every call, with good and bad arguments, in each memory mode. calls.c holds the checks."""

from support import GCC, SANITIZING_CLANG
from wasi.toolchains import WasiTest


class Calls(WasiTest):
    def check(self, compiler: list[str], *options: str) -> None:
        self.laksa(self.build_module("calls.c"), "-o", "app.c", "--main", "--env=A=b", *options)
        self.succeed(*compiler, *self.folder.glob("app*.c"), "-lm", "-o", "program")
        self.assertEqual(self.succeed("./program", stdin="abcdef"), "cdefab")

    def test_under_sanitizers(self) -> None:
        self.check([*SANITIZING_CLANG, "-O0"])

    def test_under_ram(self) -> None:
        self.check([*SANITIZING_CLANG, "-O0"], "--ram", "8K")

    def test_with_instances_and_split(self) -> None:
        self.check(GCC, "--instances", "--split", "3")

    def test_as_cxx_without_bounds_checks(self) -> None:
        self.check(["g++", "-std=c++17", *GCC[2:], "-xc++"], "--no-bounds-checks")
