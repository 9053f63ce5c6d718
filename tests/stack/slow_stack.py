"""The native stack limit on every platform and at every level, and on real modules."""

from itertools import product

from npm.npm_support import LARGE_LIBRARIES, WEBP, NpmTest
from platforms import PLATFORMS
from stack.stack_support import StackTest

LEVELS = ["-O0", "-O1", "-Os", "-O2", "-O3"]


class EveryPlatform(StackTest):
    def test_large_frames(self) -> None:
        for index, (platform, level) in enumerate(product(PLATFORMS, LEVELS)):
            options = [["-O0"], ["-O0", "--instances", "--trap-names"], ["-O2"]][index % 3]
            with self.subTest(platform, level=level, options=options):
                self.check_large_frames(platform, level, *options)


class RealModules(StackTest, NpmTest):
    def test_webp(self) -> None:
        for platform, level in product(["gcc", "clang", "m0", "m4f", "rv32"], LEVELS):
            with self.subTest(platform, level=level):
                self.check_each_frame(WEBP, platform, level)

    def test_large_libraries(self) -> None:
        settings = [("gcc", "-O0"), ("clang", "-O0"), ("m4f", "-Os"), ("clang", "-O2")]
        for module, (platform, level) in product(LARGE_LIBRARIES, settings):
            with self.subTest(module.name, platform=platform, level=level):
                # That puts its memory on the heap: a static one would not fit the board.
                self.check_each_frame(module, platform, level, "--linkable")
