"""A module runs in a quarter more RAM than it writes, plus 3 KiB, however it is laid out."""

from collections.abc import Iterator

from support import GCC, TESTS, FolderTest

LAYOUTS = TESTS / "ram/layouts"
CLANG = ["clang-19", "--target=wasm32", "-O2", "-nostdlib", "-Wl,--no-entry"]


def budget(written: int) -> str:
    return f"--ram={written * 5 // 4 + 3072}"


class Layouts(FolderTest):
    def linkings(self, name: str, stack_size: int = 65536) -> Iterator[str]:
        """The program with its stack last and first, and each of those after wasm-opt."""
        for place, flag in ("last", ""), ("first", ",--stack-first"):
            stack = f"-Wl,-z,stack-size={stack_size}{flag}"
            self.succeed(*CLANG, stack, LAYOUTS / name, "-o", f"{place}.wasm")
            self.succeed("wasm-opt", "-all", "-O3", f"{place}.wasm", "-o", f"{place}-opt.wasm")
            yield from (f"{place}.wasm", f"{place}-opt.wasm")

    def check_program(
        self, name: str, argument: int, written: int, stack_size: int = 65536
    ) -> None:
        call = ["--cc=tcc", "--invoke", "run", str(argument)]
        for module in self.linkings(name, stack_size):
            with self.subTest(module):
                flat = self.laksa("run", module, *call)
                self.assertEqual(self.laksa("run", module, budget(written), *call), flat)

    def test_frames_that_wasm_opt_inlines(self) -> None:
        self.check_program("inlined_frames.c", 600, written=1200)

    def test_no_stack_pointer(self) -> None:
        self.check_program("no_stack_pointer.c", 50000, written=3004)

    def test_a_small_stack(self) -> None:
        self.check_program("small_stack.c", 7, written=32, stack_size=256)

    def test_an_import_may_call_exports(self) -> None:
        for module in self.linkings("reenter.c"):
            with self.subTest(module):
                self.laksa(module, budget(1800), "-o", "app.c")
                self.build_and_run(GCC, "app.c", LAYOUTS / "reenter_host.c")

    def test_emscripten_and_zig(self) -> None:
        for name, written, result in ("emscripten_malloc", 4000, 7), ("zig_size_classes", 1700, 21):
            with self.subTest(name):
                output = self.laksa(
                    "run", LAYOUTS / f"{name}.wat", budget(written), "--invoke", "run", "7"
                )
                self.assertRegex(output, rf"\b{result}\b")
