"""The processors and compiler settings that code is measured on."""

from dataclasses import dataclass, replace
from pathlib import Path

from steps import Command

# Fused multiply-adds would change the results of native code and of wasm2c's.
COMMON_FLAGS = "-std=gnu99 -DNDEBUG -ffp-contract=off -ffunction-sections -fdata-sections".split()


@dataclass(frozen=True)
class Board:
    qemu: tuple[str, ...]
    flash_address: int
    ram_address: int
    flash_size: int = 4 << 20
    ram_size: int = 16 << 20
    stack_size: int = 128 << 10


@dataclass(frozen=True)
class Target:
    name: str
    title: str
    level: str
    platform: str
    tool_prefix: str = ""
    cpu_flags: tuple[str, ...] = ()
    board: Board | None = None

    def compiler(self) -> list[str]:
        command = [f"{self.tool_prefix}gcc", self.level, *self.cpu_flags, *COMMON_FLAGS]
        if self.board:
            command.append("--specs=picolibc.specs")
            if self.level == "-O2":
                # picolibc's default build is for size, and copies a byte at a time.
                command.append("--picolibc-buildtype=release")
        return command

    def link_flags(self) -> list[str]:
        flags = ["-Wl,--gc-sections", "-lm"]
        if self.board:
            layout = {
                "__flash": self.board.flash_address,
                "__flash_size": self.board.flash_size,
                "__ram": self.board.ram_address,
                "__ram_size": self.board.ram_size,
                "__stack_size": self.board.stack_size,
            }
            flags += [f"-Wl,--defsym={name}={value:#x}" for name, value in layout.items()]
            flags += ["--oslib=semihost", "--crt0=semihost", "-Tpicolibc.ld"]
            # The fault handler calls printf, whose full form would put 64-bit division in the
            # empty harness and so leave it out of every workload's flash.
            flags.append("-DPICOLIBC_INTEGER_PRINTF_SCANF")
        return flags

    def launch(self, program: Path, input_file: Path, repeats: int = 1) -> Command:
        if not self.board:
            return [program, input_file, str(repeats)]
        semihosting = f"enable=on,arg={input_file},arg={repeats}"
        quiet = ["-display", "none", "-monitor", "none", "-serial", "none"]
        return [*self.board.qemu, *quiet, "-semihosting-config", semihosting, "-kernel", program]


def _mps2(image: str) -> Board:
    return Board(("qemu-system-arm", "-machine", image), 0, 0x21000000)


_ARM = "arm-none-eabi-"
_M4 = "-mcpu=cortex-m4", "-mfpu=fpv4-sp-d16", "-mfloat-abi=hard"
_M0 = ("-mcpu=cortex-m0",)
_M3 = ("-mcpu=cortex-m3",)
_RISCV = "riscv64-unknown-elf-"
_RV32 = "-march=rv32imac", "-mabi=ilp32"
_VIRT = Board(("qemu-system-riscv32", "-machine", "virt", "-bios", "none"), 0x80000000, 0x80400000)

TARGETS = {
    target.name: target
    for target in [
        Target("m4-O2", "Cortex-M4 -O2", "-O2", "mps2", _ARM, _M4, _mps2("mps2-an386")),
        Target("m4-Os", "Cortex-M4 -Os", "-Os", "mps2", _ARM, _M4, _mps2("mps2-an386")),
        Target("m0-Os", "Cortex-M0 -Os", "-Os", "mps2", _ARM, _M0, _mps2("mps2-an385")),
        Target("rv32-O2", "RV32IMAC -O2", "-O2", "riscv", _RISCV, _RV32, _VIRT),
        Target("host-O2", "Host -O2", "-O2", "host"),
    ]
}

BUDGET_TARGETS = {
    "m4": TARGETS["m4-Os"],
    "m0": TARGETS["m0-Os"],
    "rv32": replace(TARGETS["rv32-O2"], name="rv32-Os", title="RV32IMAC -Os", level="-Os"),
}


def _small(name: str, cpu_flags: tuple[str, ...], ram_size: int, stack_size: int) -> Target:
    qemu = "qemu-system-arm", "-machine", name
    board = Board(qemu, 0, 0x20000000, 256 << 10, ram_size, stack_size)
    return Target(name, name, "-Os", "", _ARM, cpu_flags, board)


MICROBIT = _small("microbit", _M0, 16 << 10, 4 << 10)
LM3S6965EVB = _small("lm3s6965evb", _M3, 64 << 10, 12 << 10)
