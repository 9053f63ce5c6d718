"""An interrupt may come at any instruction of a call."""

from platforms import PLATFORMS, PlatformTest
from support import TESTS

HERE = TESTS / "firmware"
# An instruction then lasts 128 ns, which is over three ticks of the board's SysTick.
COUNTED = ["-icount", "shift=7"]


class EveryInstruction(PlatformTest):
    time_limit = 300

    def check(self, platform: str, flags: list[str], *options: str) -> None:
        self.laksa(HERE / "frames.wat", "--fuel", *options, "-o", "app.c")
        self.build_for(platform, flags, "app.c", HERE / "every_instruction.c")
        printed = self.succeed(*PLATFORMS[platform].emulator, "./program", *COUNTED)
        instructions_hit = [int(line) for line in printed.split()]
        self.assertEqual(len(instructions_hit), 8)
        self.assertGreater(min(instructions_hit), 80)

    def test_entering_resetting_interrupting_and_abandoning(self) -> None:
        for platform, level in ("m0", "-Os"), ("m0", "-O0"), ("m4f", "-O2"), ("m4f-clang", "-Os"):
            with self.subTest(platform=platform, level=level):
                self.check(platform, [level])

    def test_the_same_while_a_pool_finds_room(self) -> None:
        for platform in "m0", "m4f":
            with self.subTest(platform):
                self.check(platform, ["-Os", "-DPOOLED"], "--ram=4K")
