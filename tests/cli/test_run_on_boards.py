"""What `run` does on the boards, which need cross compilers that `make test` does not install."""

from cli.test_run_calls import CallsTest
from cli.test_stub_imports import CART, SIDE_MODULE, StubsTest

BOARDS = ["mps2-an386", "lm3s6965evb", "microbit", "riscv32-virt", "atmega1284p"]


class Files(CallsTest):
    def test_a_file_reaches_the_memory(self) -> None:
        for board in BOARDS:
            with self.subTest(board):
                self.check_files(f"--board {board} --ram 4K")


class Stubs(StubsTest):
    def test_modules_with_imports_run(self) -> None:
        for board in BOARDS:
            with self.subTest(board):
                options = f"--board {board} --ram 4K"
                self.assertEqual(self.run_stubbed(CART, f"{options} --invoke update"), ["5"])
        for options in "--board microbit --ram 4K", "--board riscv32-virt":
            self.assertEqual(self.run_stubbed(SIDE_MODULE, f"{options} --invoke main"), ["hi", "0"])

    def test_an_imported_memory_that_does_not_fit_suggests_a_budget(self) -> None:
        words = "run", self.write("a.wat", CART), "--stub-imports", "--board=microbit"
        self.assertRegex(self.refusal(*words), "does not fit microbit.*--ram")
