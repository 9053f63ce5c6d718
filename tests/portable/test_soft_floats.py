"""The libraries that do float arithmetic on a core without an FPU round as the host's FPU does."""

from support import TESTS, FolderTest

MODULE = TESTS / "portable/soft-floats.wat"
# Of the smaller operand: subnormal, the least normal, among f32's subnormals, 1/8, and huge.
EXPONENTS = [0, 1, 880, 1020, 1984]


class SoftFloats(FolderTest):
    def hashes(self, *options: str) -> list[str]:
        return [self.laksa("run", MODULE, *options, "--invoke", "hash", str(e)) for e in EXPONENTS]

    def test_soft_floats_on_each_board_match_the_host(self) -> None:
        expected = self.hashes()
        for board in "mps2-an386", "lm3s6965evb", "microbit", "riscv32-virt":
            with self.subTest(board):
                self.assertEqual(self.hashes("--board", board), expected)
