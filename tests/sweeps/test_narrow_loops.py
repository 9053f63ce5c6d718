"""Vectorisers get our narrow loops right, and the barriers that see to it still let them work."""

from itertools import product
from unittest import skipUnless

from support import TESTS, WASM2LAKSA, FolderTest
from sweeps.narrow_expressions import LENGTH, Expression, Loop
from sweeps.narrow_kernels import kernel
from sweeps.narrow_loops import FIXED, module_of_loops
from sweeps.targets import INSTALLED_TOOLCHAINS, NEWEST_GCC, Toolchain

DATA = bytes(range(256)) * 6
A, B = ("load16_s", "a"), ("load16_s", "b")
BYTES = ("load8_u", "a"), ("load8_u", "b")
# Each value, and the width in which it is stored; 0 sums it.
LOOPS: dict[str, tuple[Expression, int]] = {
    "sum of bytes": (("add", *BYTES), 8),
    "mean of bytes": (("shr_u", ("add", ("add", *BYTES), 1), 1), 8),
    "mean of mixed signs": (("shr_s", ("add", A, ("add", ("load16_u", "b"), 1)), 1), 16),
    "upper product": (("shr_s", ("mul", A, B), 16), 16),
    "dot product": (("mul", A, B), 0),
    "maximum": (("if_lt_s", A, B, B, A), 16),
    "widening copy": (A, 32),
}
PACKED_OP = r"\tp(?!xor)[a-z]+\t.*%xmm"
ROTATION = "(i32.rotl (local.get 0) (local.get 1))"
BYTE_SWAP = """(i32.or
  (i32.or (i32.shl (local.get 0) (i32.const 24))
          (i32.shl (i32.and (local.get 0) (i32.const 0xff00)) (i32.const 8)))
  (i32.or (i32.and (i32.shr_u (local.get 0) (i32.const 8)) (i32.const 0xff00))
          (i32.shr_u (local.get 0) (i32.const 24))))"""


class Exact(FolderTest):
    def sweep(self, share: float, *toolchain: str) -> None:
        options = ["--generator=narrow-loops", f"--share={share}", *toolchain]
        done = self.attempt(TESTS / "sweeps/sweep.py", "--wasm2laksa", WASM2LAKSA, *options)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_a_share_of_the_sweep_with_gcc_12(self) -> None:
        self.sweep(0.3, "--compiler=gcc-12", "--target=sse2", "--level=-O2")
        for target in "x86-64", "aarch64":
            self.sweep(0.04, "--compiler=gcc-12", f"--target={target}", "--level=-O3", "--seed=1")

    @skipUnless(NEWEST_GCC.exists(), "needs `make newest-gcc`")
    def test_a_share_of_the_sweep_with_the_newest_gcc(self) -> None:
        self.sweep(0.2, "--compiler=gcc-newest", "--target=x86-64", "--level=-O3", "--seed=2")

    def test_known_miscompilations_of_other_compilers_are_avoided(self) -> None:
        script = TESTS / "cases/narrow-loops-vectorized.wast"
        for compiler, target in product(["gcc-newest", "clang-19"], ["sse2", "aarch64"]):
            if (toolchain := Toolchain(compiler, target, "-O2")) in INSTALLED_TOOLCHAINS:
                with self.subTest(toolchain):
                    self.laksa("wast", script, *toolchain.options())


class StillOptimised(FolderTest):
    def assembly(self, name: str, text: str) -> str:
        self.laksa(self.write(name, text), "-o", "app.c")
        return self.succeed("gcc", "-O2", "-S", "app.c", "-o", "-")

    def test_loops_are_vectorised(self) -> None:
        for name, (value, stored) in LOOPS.items():
            loops = [Loop(value, 32, stored, LENGTH)]
            module, _ = module_of_loops(FIXED, DATA, loops)
            for file, text in ("a.wat", module), ("a.mlir", kernel(DATA, loops)):
                with self.subTest(name, file=file):
                    self.assertRegex(self.assembly(file, text), PACKED_OP)

    def test_signed_lanes_are_multiplied_in_their_own_width(self) -> None:
        module, _ = module_of_loops(FIXED, DATA, [Loop(("mul", A, B), 32, 32, LENGTH)])
        self.assertIn("\tpmulhw\t", self.assembly("a.wat", module))

    def test_a_rotation_and_a_byte_swap_are_one_instruction(self) -> None:
        for instruction, body in ("roll", ROTATION), ("bswap", BYTE_SWAP):
            with self.subTest(instruction):
                text = f'(func (export "f") (param i32 i32) (result i32) {body})'
                self.assertIn(f"\t{instruction}\t", self.assembly("a.wat", text))
