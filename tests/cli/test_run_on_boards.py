"""What `run` does on the boards, which need cross compilers that `make test` does not install."""

from cli.test_run_calls import CallsTest

BOARDS = ["mps2-an386", "lm3s6965evb", "microbit", "riscv32-virt", "atmega1284p"]


class Files(CallsTest):
    def test_a_file_reaches_the_memory(self) -> None:
        for board in BOARDS:
            with self.subTest(board):
                self.check_files(f"--board {board} --ram 4K")
