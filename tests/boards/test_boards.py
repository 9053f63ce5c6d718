"""Firmware for the newer Arm cores, from Clang, and for boards of one's own."""

import re
from itertools import product

from cli.test_run_on_boards import DIVIDE, SPIN
from portable.test_targets import HELLO
from support import HOSTS, TESTS, WASM2LAKSA, FolderTest

NEWER_BOARDS = ["mps2-an500", "mps2-an505", "mps3-an547"]
CLANG = "--cc=clang-19"
BARE = f"--board={TESTS}/boards/bare.board"
STM32 = """[board]
base = mps2-an386
flash = 0x08000000 1M
stack = 0x20000000 16K
data = 0x20004000 112K
qemu = qemu-system-arm -machine netduinoplus2
"""
RECURSE = '(func $f (export "f") (result i32) (i32.add (call $f) (call $f)))'


class BoardTest(FolderTest):
    def output(self, fields: str, *words: str) -> str:
        return self.laksa("run", self.write("a.wat", fields), *words)

    def failure(self, fields: str, *words: str) -> str:
        done = self.attempt(WASM2LAKSA, "run", self.write("a.wat", fields), *words)
        self.assertEqual(done.returncode, 1, done.stderr)
        return done.stderr

    def measure(self, fields: str, *words: str) -> dict[str, int]:
        used = self.output(fields, "--report", *words).partition("This run used")[2]
        return {name: int(figure) for name, figure in re.findall(r"(?m)^  (\D+?) +(\d+)", used)}


class NewerCores(BoardTest):
    def test_wasi_diff_and_faults_work_with_both_compilers(self) -> None:
        self.write("fault.h", "__attribute__((constructor)) static void f() { __builtin_trap(); }")
        for board, compiler in product(NEWER_BOARDS, ("--cc=arm-none-eabi-gcc", CLANG)):
            with self.subTest(board=board, compiler=compiler):
                options = f"--board={board}", compiler
                self.assertEqual(self.output(HELLO, *options), "hi\n")
                report = self.laksa("diff", HOSTS / "pool.wat", "--calls=50", "--ram=8K", *options)
                self.assertIn("no difference", report.lower())
                faulted = self.failure(SPIN, "--cflags=-include fault.h", *options)
                self.assertRegex(faulted, r"(?s)PC: +0x.*the board's CPU faulted")

    def test_doubles_use_the_fpu_where_it_has_them(self) -> None:
        sizes = [self.measure(DIVIDE, f"--board={board}")["flash"] for board in NEWER_BOARDS]
        self.assertEqual([size < 300 for size in sizes], [True, False, True])


class Clang(BoardTest):
    def test_clang_compiles_with_flags_that_gcc_lacks(self) -> None:
        self.write("check.h", "#ifndef __clang__\n#error\n#endif\n")
        flags = "--cflags=-include check.h -Oz -fno-vectorize -Wcomma -mllvm -inline-threshold=9"
        for board in "microbit", "lm3s6965evb", "mps2-an386", "riscv32-virt":
            with self.subTest(board):
                words = f"--board={board}", CLANG, flags, "--invoke=divide", "1", "8"
                done = self.attempt(WASM2LAKSA, "run", self.write("a.wat", DIVIDE), *words)
                self.assertEqual((done.stdout, done.stderr), ("0.125\n", ""))

    def test_the_report_measures_its_code(self) -> None:
        words = "--board=mps2-an505", CLANG, "--cflags=-Os", "--invoke=spin", "100000"
        used = self.measure(SPIN, *words)
        self.assertAlmostEqual(used["instructions"], 400_050, delta=50)
        self.assertIn(used["flash"], range(20, 200))

    def test_a_board_may_name_it(self) -> None:
        self.write("check.h", "#ifndef __clang__\n#error\n#endif\n")
        self.write("b", STM32 + "cc = clang-19")
        self.assertEqual(self.output(HELLO, "--board=b", "--cflags=-include check.h"), "hi\n")

    def test_what_stands_in_its_way_is_named(self) -> None:
        self.assertIn("only avr-gcc", self.failure(SPIN, "--board=atmega1284p", CLANG))
        self.write("b", STM32 + "gcc = no-such-gcc")
        self.assertRegex(self.failure(SPIN, "--board=b", CLANG), "links for Clang.*no-such-gcc")
        self.write("b", STM32 + "cflags = -mno-such")
        self.assertRegex(self.failure(SPIN, "--board=b", CLANG), "its headers.*-mno-such")


class OwnBoards(BoardTest):
    def test_another_machine_of_qemu_runs_diff_and_keeps_to_its_stack(self) -> None:
        self.write("b", STM32)
        report = self.laksa("diff", HOSTS / "pool.wat", "--calls=50", "--ram=8K", "--board=b")
        self.assertIn("no difference", report.lower())
        self.assertIn("stack exhausted", self.failure(RECURSE, "--board=b", "--invoke=f"))

    def test_another_machine_does_not_inherit_the_clock(self) -> None:
        words = "--board=b", "--invoke=spin", "100000"
        self.write("b", STM32)
        self.assertNotIn("instructions", self.measure(SPIN, *words))
        self.write("b", STM32 + "counter = systick 168000000")
        self.assertAlmostEqual(self.measure(SPIN, *words)["instructions"], 400_050, delta=50)

    def test_own_start_up_code_runs_and_is_not_measured(self) -> None:
        for compiler in "--cc=", CLANG:
            self.assertEqual(
                self.output(DIVIDE, BARE, compiler, "--invoke=divide", "1", "8"), "0.125\n"
            )
        self.assertLess(self.measure(SPIN, BARE)["flash"], 160)

    def test_what_the_board_cannot_do_is_refused(self) -> None:
        self.assertIn("takes picolibc and QEMU", self.failure(HELLO, BARE))
        store = """(memory 1 1) (func (export "f") (param i32) (result i32)
          (i32.store (local.get 0) (local.get 0)) (i32.load (i32.const 0)))"""
        self.assertRegex(
            self.failure(store, BARE, "--invoke=f", "0"), "does not fit .* 32 KiB of RAM"
        )
