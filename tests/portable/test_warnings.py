"""The output compiles without a warning as each language, whatever the options."""

from pathlib import Path

from support import HOSTS, TESTS, WARNINGS
from wasi.toolchains import WasiTest

LANGUAGES = [
    [compiler, f"-std={standard}", "-x", "c++" if "+" in standard else "c"]
    for compiler in ("gcc", "clang-19")
    for standard in ("c99", "c11", "c2x", "c++17")
]
EVERY_OPTION = ["--ram=8K", "--instances", "--fuel", "--split=2"]


class WarningTest(WasiTest):
    def check(self, module: str | Path, options: list[str], level: str = "-O0") -> None:
        for old in self.folder.glob("app*.c"):
            old.unlink()
        self.laksa(module, "-o", "app.c", *options)
        for language in LANGUAGES:
            with self.subTest(module=Path(module).name, options=options, language=language):
                self.succeed(*language, *WARNINGS, level, "-c", *self.folder.glob("app*.c"))


class Warnings(WarningTest):
    def test_an_empty_module_leaves_nothing_unused(self) -> None:
        self.check(self.write("empty.wat", "(module)"), [])

    def test_every_scalar_op(self) -> None:
        self.check(TESTS / "stages/numeric_ops.wat", ["--linkable"])

    def test_a_pool_instances_fuel_and_several_files(self) -> None:
        self.check(HOSTS / "pool.wat", EVERY_OPTION)

    def test_simd(self) -> None:
        self.check(TESTS / "stages/vector_ops.wat", [])

    def test_exceptions(self) -> None:
        self.check(TESTS / "proposals/exceptions.wat", ["--instances"])

    def test_a_kernel(self) -> None:
        self.check(TESTS / "kernels/hosts/layer.mlir", [])

    def test_wasi(self) -> None:
        self.check(self.build_module("calls.c"), ["--main"])
