"""The specification's core scripts and ours, on each compiler and processor."""

from portable.targets import TARGETS
from support import TESTS, WASM2LAKSA, FolderTest

SKIPPED = 77


class Suites(FolderTest):
    def check(self, target: list[str]) -> None:
        for suite in ("cases", "own-proposals", "spec", "simd"):
            with self.subTest(suite):
                done = self.attempt(TESTS / "scripts.sh", WASM2LAKSA, suite, *target)
                if done.returncode == SKIPPED:
                    self.skipTest(done.stdout)
                print(f"{self.id()}, {suite}: {done.stdout}", end="", flush=True)
                self.assertEqual(done.returncode, 0, done.stderr[:4000])

    def test_tcc(self) -> None:
        self.check(TARGETS["tcc"])

    def test_i686(self) -> None:
        self.check(TARGETS["i686"])

    def test_aarch64(self) -> None:
        self.check(TARGETS["aarch64"])

    def test_s390x(self) -> None:
        self.check(TARGETS["s390x"])
