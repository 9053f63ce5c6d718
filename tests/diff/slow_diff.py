"""`diff` finds no difference on real modules: npm's, and those that the benchmark has built."""

from diff.diff_support import DiffTest
from npm.npm_support import ESBUILD, LARGE_LIBRARIES, WEBP, NpmTest
from support import ROOT

BUILT_MODULES = sorted(ROOT.glob("build/bench/modules/*/app.wasm"))
# diff refuses a module that has exceptions.
BENCHMARK_MODULES = [module for module in BUILT_MODULES if module.parent.name != "exceptions"]
SHORT_CALLS = ["--steps", "5000000"]
ON_A_BOARD = ["--board", "mps2-an386", "--calls", "200"]


class RealModules(DiffTest, NpmTest):
    def test_the_benchmark(self) -> None:
        if not BENCHMARK_MODULES:
            self.skipTest("`make bench` builds these modules")
        for module in BENCHMARK_MODULES:
            for place in ["--cc", "gcc"], ON_A_BOARD:
                with self.subTest(module.parent.name, place=place):
                    self.findings(module, *SHORT_CALLS, *place)

    def test_webp(self) -> None:
        self.findings(WEBP, *SHORT_CALLS)
        self.findings(WEBP, *SHORT_CALLS, *ON_A_BOARD)

    def test_large_libraries(self) -> None:
        for module in LARGE_LIBRARIES:
            with self.subTest(module.name):
                self.findings(module, *SHORT_CALLS, "--cflags", "-O1")

    def test_esbuild(self) -> None:
        self.findings(ESBUILD, *SHORT_CALLS, "--calls", "100", "--split", "16", "--cflags", "-O0")
