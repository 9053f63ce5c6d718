"""The pass tests start from valid MLIR. check.sh leaves this out, since it needs mlir-opt."""

from support import MLIR_OPT, TESTS, FolderTest


class PassInputs(FolderTest):
    def test_upstream_accepts_every_input(self) -> None:
        inputs = sorted(TESTS.glob("passes/*.mlir"))
        self.assertTrue(inputs)
        for path in inputs:
            with self.subTest(path.name):
                self.succeed(*MLIR_OPT, path)
