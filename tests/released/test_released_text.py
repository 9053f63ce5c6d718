"""`wasmssa` and `raised` text that version 0.1.0 printed still loads, and means what it did.

In text/, NAME.STAGE.mlir is what that version printed for NAME.wat, under the options on its first
line, and NAME.txt is what its C gave for each case. Between them the files hold every op and
attribute that `--emit` could print at those stages. Never print them again with a later version.
"""

from support import GCC, TESTS, WARNINGS, FolderTest

TEXT = TESTS / "released/text"
STAGES = ["wasmssa", "raised"]


class Modules(FolderTest):
    def check_results(self, name: str, *compiler_arguments: str) -> None:
        expected = (TEXT / f"{name}.txt").read_text()
        compiler = [*GCC, f"-DCASES={len(expected.splitlines())}", *compiler_arguments]
        self.assertEqual(self.build_and_run(compiler, "app.c", TEXT / "host.c"), expected)

    def check_stages(self, name: str, *compiler_arguments: str) -> None:
        for stage in STAGES:
            with self.subTest(stage):
                self.laksa(TEXT / f"{name}.{stage}.mlir", "-o", "app.c")
                self.check_results(name, *compiler_arguments)

    def test_numbers(self) -> None:
        self.check_stages("numbers")

    def test_branches_and_tail_calls_with_instances_and_fuel(self) -> None:
        self.check_stages("control", "-DINSTANCES_AND_FUEL")

    def test_a_memory_under_ram(self) -> None:
        self.check_stages("memory")
        self.succeed(*GCC, "-c", "app.c")
        self.assertNotIn("alloc", self.succeed("nm", "--undefined-only", "app.o"))

    def test_text_that_opt_printed_after_mem2reg_and_canonicalize(self) -> None:
        self.laksa(TEXT / "memory.canonical.mlir", "-o", "app.c")
        self.check_results("memory")

    def test_several_memories_and_atomics(self) -> None:
        self.check_stages("memories")

    def test_vectors(self) -> None:
        self.check_stages("vectors")

    def test_exceptions(self) -> None:
        self.check_stages("exceptions")

    def test_imports_tables_and_references_of_linked_modules(self) -> None:
        for stage in STAGES:
            with self.subTest(stage):
                self.laksa(TEXT / f"library.{stage}.mlir", "-o", "library.c")
                text = TEXT / f"references.{stage}.mlir"
                self.laksa(text, "--link", "library=library", "-o", "app.c")
                self.check_results("references", "-DLIBRARY", "library.c")


class Kernels(FolderTest):
    def test_each_kernel_gives_its_value(self) -> None:
        for name, value in ("buffers", -439829382), ("tensors", 1645358623):
            with self.subTest(name):
                printed = self.laksa("run", TEXT / f"{name}.raised.mlir", "--invoke", "main")
                self.assertEqual(int(printed), value)

    def test_classes(self) -> None:
        self.laksa(TEXT / "classes.raised.mlir", "-o", "app.cpp")
        self.build_and_run(["g++", *WARNINGS], "app.cpp", TESTS / "kernels/hosts/classes.cc")
