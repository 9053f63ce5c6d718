"""A trap leaves the host's callee-saved registers as they were."""

from platforms import PLATFORMS, PlatformTest
from support import HOSTS


class Registers(PlatformTest):
    def test_a_trap_restores_callee_saved_registers(self) -> None:
        self.laksa(HOSTS / "float_registers.wat", "-o", "app.c")
        for platform in PLATFORMS:
            with self.subTest(platform):
                self.run_on(platform, ["-O2"], "app.c", HOSTS / "float_registers.c")

    def test_a_trap_restores_them_with_builtin_setjmp_too(self) -> None:
        self.laksa(HOSTS / "float_registers.wat", "-o", "app.c")
        for platform in "m4f", "rv32f", "aarch64":
            with self.subTest(platform):
                flags = ["-Os", "-ffreestanding"]
                self.run_on(platform, flags, "app.c", HOSTS / "float_registers.c")
