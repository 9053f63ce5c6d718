"""A trap leaves the host's callee-saved registers as they were."""

from platforms import PLATFORMS, PlatformTest
from support import HOSTS


class Registers(PlatformTest):
    def test_the_host_keeps_its_floats_and_integers(self) -> None:
        self.laksa(HOSTS / "float_registers.wat", "-o", "app.c")
        for platform in PLATFORMS:
            with self.subTest(platform):
                self.run_on(platform, ["-O2"], "app.c", HOSTS / "float_registers.c")

    def test_also_with_the_jump_of_the_compiler(self) -> None:
        self.laksa(HOSTS / "float_registers.wat", "-o", "app.c")
        for platform in "m4f", "rv32f", "aarch64":
            with self.subTest(platform):
                flags = ["-Os", "-ffreestanding"]
                self.run_on(platform, flags, "app.c", HOSTS / "float_registers.c")
