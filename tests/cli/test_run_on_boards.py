"""What `run` does on the boards, which need cross compilers that `make test` does not install."""

import re

from cli.test_run_calls import CallsTest
from cli.test_stub_imports import CART, SIDE_MODULE, StubsTest
from support import FolderTest

BOARDS = ["mps2-an386", "lm3s6965evb", "microbit", "riscv32-virt", "atmega1284p"]
SPIN = """(func (export "spin") (param $n i32) (result i32) (local $x i32)
  (loop (local.set $x (i32.xor (i32.add (local.get $x) (local.get $n)) (i32.const 1)))
        (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
  (local.get $x))"""
DIVIDE = """(func (export "divide") (param f64 f64) (result f64)
  (f64.div (local.get 0) (local.get 1)))"""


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


class Measurements(FolderTest):
    def measure(self, fields: str, board: str, words: str) -> dict[str, int]:
        name = self.write("a.wat", f"(module {fields})")
        printed = self.laksa("run", name, "--report", "--board", board, *words.split())
        used = printed.partition("This run used")[2]
        return {name: int(figure) for name, figure in re.findall(r"(?m)^  (\D+?) +(\d+)", used)}

    def test_the_instructions_of_all_calls_are_counted(self) -> None:
        # A trip is an addition, an exclusive or, a subtraction and a branch. A Cortex-M0 also
        # compares. The longer call makes SysTick wrap.
        trips = 50_000_000
        newer = dict.fromkeys(("mps2-an500", "mps2-an505", "mps3-an547"), 4)
        for board, each in {**dict(zip(BOARDS, (4, 4, 5, 4))), **newer}.items():
            with self.subTest(board):
                used = self.measure(SPIN, board, f"--invoke spin {trips} --invoke spin 1000")
                self.assertAlmostEqual(used["instructions"], each * (trips + 1000) + 50, delta=50)

    def test_an_avr_says_that_it_has_no_count(self) -> None:
        name = self.write("a.wat", f"(module {SPIN})")
        printed = self.laksa("run", name, "--report", "--board=atmega1284p", "--invoke=spin", "1")
        self.assertRegex(printed, r"flash +\d+ bytes\n  instructions +not available")

    def test_flash_has_the_library_routines_but_not_the_harness(self) -> None:
        self.assertLess(self.measure(SPIN, "microbit", "")["flash"], 150)
        self.assertGreater(self.measure(DIVIDE, "microbit", "")["flash"], 800)

    def test_static_ram_is_the_budget_and_data_stays_in_flash(self) -> None:
        fields = f"""(memory 1) (data (i32.const 0) "{"x" * 10000}")
          (func (export "put") (param i32) (i32.store (local.get 0) (local.get 0)))"""
        for board, options in zip(BOARDS, ("", "", "--instances", "--split 2")):
            with self.subTest(board):
                used = self.measure(fields, board, f"--ram 4K {options} --invoke put 8")
                self.assertAlmostEqual(used["static RAM"], 4096 - 400, delta=400)
                self.assertAlmostEqual(used["flash"], 13000, delta=3000)
