"""A target on which a module cannot be exact stops with an #error, and takes other modules."""

from support import TESTS, WARNINGS, FolderTest

AVR = ["avr-gcc", "-mmcu=atmega1284p"]
X87 = ["i686-linux-gnu-gcc"]

INTEGERS = '(func (export "f") (param i64) (result i64) (i64.mul (local.get 0) (local.get 0)))'
SUM = '(func (export "f") (param f32) (result f32) (f32.add (local.get 0) (local.get 0)))'
MOVES = {
    "a parameter": '(func (export "f") (param TYPE))',
    "a global": '(global (export "g") TYPE (TYPE.const 1))',
    "a copy": """(memory 1 1)
        (func (export "f") (param i32) (TYPE.store (i32.const 0) (TYPE.load (local.get 0))))""",
}

LANE = '(func (export "f") (param v128) (result f32) (f32x4.extract_lane 1 (local.get 0)))'

FREESTANDING = ["-ffreestanding", "-DLAKSA_TRAP_HANDLER=halt"]
CLANG_TARGETS = ["x86_64-linux-gnu", "aarch64-linux-gnu", "thumbv7em-none-eabihf", "riscv32-elf"]
# Each of these is refused with the name of a flag to leave out.
CLANG_FLAGS = {
    "-ffast-math": "-ffast-math",
    "-ffp-model=fast": "-ffast-math",
    "-ffinite-math-only": "-ffinite-math-only",
    "-fno-honor-nans": "-fno-honor-nans",
    "-fno-honor-nans -O0": "-fno-honor-nans",
    "-fno-honor-infinities": "-fno-honor-infinities",
    "-fno-honor-infinities -O0": "-fno-honor-infinities",
    "-fno-signed-zeros": "-fno-signed-zeros",
    "-funsafe-math-optimizations": "-funsafe-math-optimizations",
    "-freciprocal-math -Oz": "-freciprocal-math",
    "-fdenormal-fp-math=preserve-sign": "-fdenormal-fp-math",
}
HARMLESS_FLAGS = {
    "gcc": [
        "-fsingle-precision-constant",
        "-fsingle-precision-constant -DLAKSA_PLAIN_LANES",
        "-ffp-contract=fast -march=x86-64-v3 -fno-trapping-math -fno-math-errno -masm=intel",
    ],
    "clang-19": [
        "-ffp-contract=fast -march=x86-64-v3 -fapprox-func -fassociative-math -fno-math-errno",
        "-ffp-model=strict",
    ],
}
PRINTS_STATUS = """#include "app.h"
#include <stdio.h>
int main(void) { puts(laksa_status_text(app_instantiate())); }
"""
FLOAT_CASES = [TESTS / f"cases/{name}.wast" for name in ("float-ops-alone", "float-any-flags")]


class Refusals(FolderTest):
    def first_error(self, module: str, compiler: list[str], *options: str) -> str:
        self.laksa(self.write("app.wat", module), "-o", "app.c", *options)
        lines = self.attempt(*compiler, "-fsyntax-only", "app.c").stderr.splitlines()
        return next((line for line in lines if "error:" in line), "")

    def test_a_32_bit_double_refuses_f64_but_allows_f32(self) -> None:
        for name, module in MOVES.items():
            with self.subTest(name):
                error = self.first_error(module.replace("TYPE", "f64"), AVR, "--ram=2K")
                self.assertIn("double cannot hold", error)
                error = self.first_error(module.replace("TYPE", "f32"), AVR, "--ram=2K")
                self.assertEqual(error, "")

    def test_the_x87_is_refused_even_if_floats_are_only_moved(self) -> None:
        for name, module in MOVES.items():
            with self.subTest(name):
                error = self.first_error(module.replace("TYPE", "f32"), X87)
                self.assertIn("-msse2 -mfpmath=sse", error)

    def test_inexact_float_settings_are_refused_only_for_modules_with_floats(self) -> None:
        # There is no C library for MIPS here, and it is only the first error that counts.
        self.write("math.h", "")
        causes = {
            "double of 64 bits": AVR,
            "x87": X87,
            "-fexcess-precision=fast": ["s390x-linux-gnu-gcc", "-std=c99"],
            "-ffast-math": ["gcc", "-ffast-math"],
            "-ffinite-math-only": ["gcc", "-ffinite-math-only"],
            "-funsafe-math-optimizations": ["gcc", "-fno-signed-zeros"],
            "signalling": ["clang-19", "--target=mips", *FREESTANDING, "-nostdlibinc", "-I."],
        }
        for cause, compiler in causes.items():
            with self.subTest(cause):
                self.assertIn(cause, self.first_error(SUM, compiler))
                self.assertEqual(self.first_error(INTEGERS, compiler), "")

    def test_a_module_that_only_moves_floats_is_exact_under_fast_math(self) -> None:
        script = TESTS / "portable/float-moves.wast"
        for compiler in "gcc", "clang-19":
            with self.subTest(compiler):
                self.laksa("wast", script, f"--cc={compiler}", "--cflags=-ffast-math")

    def test_fast_math_is_refused_where_a_vector_can_hold_a_float(self) -> None:
        self.assertIn("must be exact", self.first_error(LANE, ["gcc", "-ffast-math"]))

    def test_fast_math_of_msvc_is_detected(self) -> None:
        self.assertIn("/fp:fast", self.first_error(SUM, ["gcc", "-D_M_FP_FAST"]))

    def test_each_inexact_flag_of_clang_is_refused_on_each_processor(self) -> None:
        self.laksa(self.write("app.wat", LANE), "-o", "app.c")
        for target in CLANG_TARGETS:
            command = ["clang-19", f"--target={target}", *FREESTANDING, "-O2", "-c", "app.c"]
            for level in ("-O0", "-O2"):
                self.succeed(*command, *WARNINGS, level)
            for flags, named in CLANG_FLAGS.items():
                with self.subTest(target=target, flags=flags):
                    done = self.attempt(*command, *flags.split())
                    self.assertEqual(done.returncode, 1)
                    self.assertRegex(done.stderr, f"error: .*must be exact: .*{named}")

    def test_unoptimised_clang_refuses_the_flag_that_would_flush_subnormals(self) -> None:
        compiler = ["clang-19", "-O0", "-funsafe-math-optimizations"]
        self.assertIn("float_control", self.first_error(SUM, compiler))

    def test_other_flags_change_no_result(self) -> None:
        for compiler, choices in HARMLESS_FLAGS.items():
            for flags in choices:
                with self.subTest(flags):
                    self.laksa("wast", *FLOAT_CASES, f"--cc={compiler}", f"--cflags={flags}")

    def test_start_up_code_that_flushes_subnormals_stops_instantiation(self) -> None:
        self.write("main.c", PRINTS_STATUS)
        for module, status in ((SUM, "the FPU flushes subnormals"), (INTEGERS, "ok")):
            self.laksa(self.write("app.wat", module), "-o", "app.c")
            self.succeed("gcc", "-O2", "-c", "app.c")
            self.succeed("gcc", "-ffast-math", "main.c", "app.o", "-lm")
            self.assertRegex(self.succeed("./a.out"), f"^{status}")

    def test_a_page_does_not_fit_16_bit_addresses(self) -> None:
        for option in ("-O2", "--ram=40K"):
            error = self.first_error('(memory (export "m") 1 1)', AVR, option)
            self.assertIn("a --ram that fits", error)

    def test_40_kib_of_constants_do_not_fit_16_bit_addresses(self) -> None:
        module = f'(memory (export "m") 1 1) (data (i32.const 0) "{"c" * 40960}")'
        self.assertIn(
            "this target has no array as large", self.first_error(module, AVR, "--ram=4K")
        )

    def test_a_target_without_64_bit_integers_is_refused(self) -> None:
        self.assertIn("8, 16, 32 and 64 bits", self.first_error(INTEGERS, [*AVR, "-mint8"]))
