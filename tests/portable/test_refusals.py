"""A target on which a module cannot be exact stops with an #error, and takes other modules."""

from support import FolderTest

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


class Refusals(FolderTest):
    def first_error(self, module: str, compiler: list[str], *options: str) -> str:
        self.laksa(self.write("app.wat", module), "-o", "app.c", *options)
        lines = self.attempt(*compiler, "-fsyntax-only", "app.c").stderr.splitlines()
        return next((line for line in lines if "error:" in line), "")

    def test_a_short_double_holds_no_f64_and_an_f32_is_fine(self) -> None:
        for name, module in MOVES.items():
            with self.subTest(name):
                error = self.first_error(module.replace("TYPE", "f64"), AVR, "--ram=2K")
                self.assertIn("double cannot hold", error)
                error = self.first_error(module.replace("TYPE", "f32"), AVR, "--ram=2K")
                self.assertEqual(error, "")

    def test_the_x87_cannot_even_move_a_float(self) -> None:
        for name, module in MOVES.items():
            with self.subTest(name):
                error = self.first_error(module.replace("TYPE", "f32"), X87)
                self.assertIn("-msse2 -mfpmath=sse", error)

    def test_inexact_arithmetic_is_refused_with_its_cause_and_integers_are_not(self) -> None:
        # There is no C library for MIPS here, and it is only the first error that counts.
        self.write("math.h", "")
        causes = {
            "double of 64 bits": AVR,
            "x87": X87,
            "-fexcess-precision=fast": ["s390x-linux-gnu-gcc", "-std=c99"],
            "-ffast-math": ["gcc", "-ffast-math"],
            "-ffinite-math-only": ["gcc", "-ffinite-math-only"],
            "-funsafe-math-optimizations": ["gcc", "-fno-signed-zeros"],
            "signalling": [
                *("clang-19", "--target=mips", "-ffreestanding", "-nostdlibinc", "-I."),
                "-DLAKSA_TRAP_HANDLER=halt",
            ],
        }
        for cause, compiler in causes.items():
            with self.subTest(cause):
                self.assertIn(cause, self.first_error(SUM, compiler))
                self.assertEqual(self.first_error(INTEGERS, compiler), "")

    def test_a_page_does_not_fit_16_bit_addresses(self) -> None:
        for option in ("-O2", "--ram=40K"):
            error = self.first_error('(memory (export "m") 1 1)', AVR, option)
            self.assertIn("a --ram that fits", error)

    def test_nor_do_40_kib_of_constants(self) -> None:
        module = f"""(memory (export "m") 1 1) (data (i32.const 0) "{"c" * 40960}")
            (global $stack (mut i32) (i32.const 65536))
            (func (export "f") (global.set $stack (i32.sub (global.get $stack) (i32.const 16))))"""
        error = self.first_error(module, AVR, "--ram=4K", "--ram-constants=40K")
        self.assertIn("lower --ram-constants", error)

    def test_a_target_without_64_bit_integers(self) -> None:
        self.assertIn("8, 16, 32 and 64 bits", self.first_error(INTEGERS, [*AVR, "-mint8"]))
