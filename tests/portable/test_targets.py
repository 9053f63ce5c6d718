"""`run`, `wast` and `diff` on other compilers and processors: what differs most between them."""

import os

from portable.targets import AVR, I686_CLANG, TARGETS
from support import HOSTS, TESTS, WASM2LAKSA, FolderTest, Word

HERE = TESTS / "portable"
FLOATS = [
    HERE / "linked-nan.wast",
    TESTS / "cases/float-move-keeps-nan-bits.wast",
    TESTS / "cases/float-rounds-each-step.wast",
]
VECTORIZED = TESTS / "cases/narrow-loops-vectorized.wast"
LAYOUT = [TESTS / f"cases/{name}.wast" for name in ("little-endian-layout", "simd-values")]
HELLO = """
(import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
(memory 1 1) (data (i32.const 0) "\\08\\00\\00\\00\\03\\00\\00\\00hi\\n")
(func (export "_start")
  (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 16))))
"""


class TargetTest(FolderTest):
    def check_scripts(self, *arguments: Word) -> None:
        self.assertRegex(self.laksa("wast", *arguments), r"^[1-9]\d* passed, 0 failed")


class Hosted(TargetTest):
    def test_floats_byte_order_and_vectorized_loops(self) -> None:
        for name, target in TARGETS.items():
            with self.subTest(name):
                self.check_scripts(*target, *FLOATS, *LAYOUT, VECTORIZED)

    def test_32_bit_x86_keeps_a_nan_when_nothing_is_inlined(self) -> None:
        for target in (TARGETS["i686"], I686_CLANG):
            with self.subTest(target[0]):
                self.check_scripts(*target, "--cflags=-O0", *FLOATS)

    def test_run_passes_its_standard_streams_through_the_emulator(self) -> None:
        self.assertEqual(self.laksa("run", self.write("a.wat", HELLO), *TARGETS["s390x"]), "hi\n")

    def test_diff_works_through_the_emulator(self) -> None:
        report = self.laksa("diff", HOSTS / "pool.wat", "--calls=100", *TARGETS["s390x"])
        self.assertIn("no difference", report.lower())

    def test_a_wrong_emulator_is_named(self) -> None:
        module = self.write("a.wat", "(module)")
        self.assertIn("'qemu-absent'", self.refusal("run", module, "--emulator=qemu-absent"))
        both = self.refusal("run", module, "--emulator=qemu-arm", "--board=microbit", status=2)
        self.assertIn("does not go with --board", both)


class SixteenBits(TargetTest):
    def test_integers_and_addresses_keep_their_width(self) -> None:
        names = ("integer-overflow-wraps", "shift-count-masked", "address-offset-no-wrap")
        self.check_scripts(*AVR, *(TESTS / f"cases/{name}.wast" for name in names))
        self.check_scripts(*AVR, HERE / "narrow-int.wast")

    def test_run_prints_the_result_without_the_emulators_messages(self) -> None:
        square = """(func (export "f") (param i32) (result i32)
            (i32.mul (local.get 0) (local.get 0)))"""
        module = self.write("a.wat", square)
        self.assertEqual(self.laksa("run", module, *AVR, "--invoke", "f", "1000"), "1000000\n")

    def test_an_emulator_that_waits_after_a_fault_is_ended(self) -> None:
        # A stand-in, since simavr would open a port for a debugger.
        mock = self.write("simavr", "#!/bin/sh\necho avr_sadly_crashed\nexec sleep 3000\n")
        (self.folder / mock).chmod(0o755)
        path = f"PATH={self.folder}:{os.environ['PATH']}"
        done = self.attempt("env", path, WASM2LAKSA, "run", self.write("a.wat", "(module)"), *AVR)
        self.assertEqual(done.returncode, 1)
        self.assertIn("the board's CPU faulted", done.stderr)

    def test_a_command_that_does_not_end_is_timed_out(self) -> None:
        self.write("a.wast", '(module (func (export "f") (loop (br 0))))\n(invoke "f")')
        done = self.attempt(WASM2LAKSA, "wast", "a.wast", *AVR, "--timeout=1")
        self.assertEqual(done.stdout, "1 passed, 1 failed, 0 skipped\n")
        self.assertRegex(done.stderr, "(?m)^a.wast:2: error: it did not end in 1 s")

    def test_what_the_board_cannot_do_is_refused(self) -> None:
        module = self.write("a.wat", '(memory (export "m") 1 1) (func (export "f"))')
        self.assertIn("does not fit atmega1284p", self.refusal("run", module, *AVR, "--ram=20K"))
        self.assertIn("from a file", self.refusal("diff", module, *AVR))
        self.assertIn("standard streams", self.refusal("run", self.write("b.wat", HELLO), *AVR))
