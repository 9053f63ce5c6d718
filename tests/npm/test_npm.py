"""Real modules translate, compile without a warning and run."""

from npm.npm_support import ESBUILD, LARGE_LIBRARIES, WEBP, NpmTest
from support import GCC, STAGES


class RealModules(NpmTest):
    def test_webp_decodes_to_the_same_pixels_as_under_node(self) -> None:
        self.check_webp_against_node([*GCC, "-O2"])

    def test_each_stage_of_webp_translates_to_the_same_c(self) -> None:
        self.laksa(WEBP, "-o", "app.c")
        direct = self.read("app.c")
        for stage in STAGES:
            self.laksa(WEBP, "--emit", stage, "-o", "stage.mlir")
            self.laksa("stage.mlir", "-o", "app.c")
            # Not assertEqual, whose listing of the differences would take minutes.
            self.assertTrue(self.read("app.c") == direct, stage)

    def test_large_libraries_give_c_that_parses_without_a_warning(self) -> None:
        for module in LARGE_LIBRARIES:
            with self.subTest(module.name):
                self.laksa(module, "-o", "app.c")
                self.succeed(*GCC, "-fsyntax-only", "app.c")

    def test_esbuild_translates(self) -> None:
        self.laksa(ESBUILD, "-o", "app.c")
        self.assertIn("laksa_status app_run(", self.read("app.h"))
