"""What only an optimising or sanitizing compiler can show of real modules."""

from npm.npm_support import LARGE_LIBRARIES, NpmTest
from support import GCC, SANITIZING_CLANG


class RealModulesInFull(NpmTest):
    def test_large_libraries_compile_optimised_without_a_warning(self) -> None:
        for module in LARGE_LIBRARIES:
            with self.subTest(module.name):
                self.laksa(module, "-o", "app.c")
                self.succeed(*GCC, "-O2", "-c", "app.c")

    def test_webp_decodes_under_sanitizers_with_removed_checks_asserted(self) -> None:
        self.check_webp_against_node(SANITIZING_CLANG, "--assert-removed-checks")

    def test_webp_decodes_when_optimised_for_size(self) -> None:
        self.check_webp_against_node([*GCC, "-Os"], "-Os")
