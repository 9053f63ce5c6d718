"""A seeded share of each sweep, with every toolchain that is installed."""

from support import TESTS, WASM2LAKSA, FolderTest
from sweeps.targets import INSTALLED_TOOLCHAINS


class Sweeps(FolderTest):
    def sweep(self, generator: str, share: float) -> None:
        names = sorted({toolchain.compiler for toolchain in INSTALLED_TOOLCHAINS})
        done = self.attempt(
            TESTS / "sweeps/sweep.py",
            *(f"--wasm2laksa={WASM2LAKSA}", f"--generator={generator}", f"--share={share}"),
            *(f"--compiler={name}" for name in names),
            "--jobs=1",
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_float_expressions(self) -> None:
        self.sweep("floats", 0.025)

    def test_overlapping_loops(self) -> None:
        self.sweep("overlapping-loops", 0.05)
