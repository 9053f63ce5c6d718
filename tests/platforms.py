"""How a host program is built and started on each processor."""

from dataclasses import dataclass

from support import WARNINGS, FolderTest, Word

STRICT = ["-std=c99", *WARNINGS]
CONSOLE = "-display none -chardev stdio,id=out -semihosting-config enable=on,chardev=out".split()
M4F = "-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard"


@dataclass(frozen=True)
class Platform:
    compiler: list[str]
    emulator: list[str]
    word_size: int
    # Compiles the module, where `compiler` only builds the host and links.
    module_compiler: list[str] | None = None


def _linux(compiler: str, emulator: str = "", word_size: int = 8) -> Platform:
    return Platform([*compiler.split(), *STRICT], emulator.split(), word_size)


def _board(compiler: str, machine: str, flash: int, ram: int, clang: str = "") -> Platform:
    layout = {"flash": flash, "flash_size": 4 << 20, "ram": ram, "ram_size": 4 << 20}
    layout["stack_size"] = 256 << 10
    linking = ["--specs=picolibc.specs", "--oslib=semihost", "--crt0=semihost"]
    linking += [f"-Wl,--defsym=__{name}={value:#x}" for name, value in layout.items()]
    return Platform(
        [*compiler.split(), *STRICT, *linking, "-Tpicolibc.ld"],
        [*machine.split(), *CONSOLE, "-kernel"],
        4,
        [*clang.split(), *STRICT] if clang else None,
    )


def _arm(flags: str, machine: str, clang: str = "") -> Platform:
    qemu = f"qemu-system-arm -machine {machine}"
    if clang:
        clang = f"clang-19 --target={clang} {flags} -fshort-enums"
        clang += " -isystem /usr/lib/picolibc/arm-none-eabi/include"
    return _board(f"arm-none-eabi-gcc -mthumb {flags}", qemu, 0, 0x20000000, clang)


def _riscv(flags: str) -> Platform:
    qemu = "qemu-system-riscv32 -machine virt -bios none"
    return _board(f"riscv64-unknown-elf-gcc {flags}", qemu, 0x80000000, 0x80400000)


PLATFORMS = {
    "gcc": _linux("gcc"),
    "clang": _linux("clang-19"),
    "i686": _linux("i686-linux-gnu-gcc -static -msse2 -mfpmath=sse", "qemu-i386", 4),
    "aarch64": _linux("aarch64-linux-gnu-gcc -static", "qemu-aarch64"),
    "aarch64-clang": _linux("clang-19 --target=aarch64-linux-gnu -static", "qemu-aarch64"),
    "s390x": _linux("s390x-linux-gnu-gcc -static -fexcess-precision=fast", "qemu-s390x"),
    "m0": _arm("-mcpu=cortex-m0", "mps2-an385"),
    "m0-clang": _arm("-mcpu=cortex-m0", "mps2-an385", "thumbv6m-none-eabi"),
    "m4f": _arm(M4F, "mps2-an386"),
    "m4f-clang": _arm(M4F, "mps2-an386", "thumbv7em-none-eabihf"),
    "m4-softfp": _arm(M4F.replace("=hard", "=softfp"), "mps2-an386"),
    "m7": _arm("-mcpu=cortex-m7 -mfpu=fpv5-d16 -mfloat-abi=hard", "mps2-an500"),
    "rv32": _riscv("-march=rv32imac -mabi=ilp32"),
    "rv32f": _riscv("-march=rv32imafc -mabi=ilp32f"),
}


class PlatformTest(FolderTest):
    def build_for(self, name: str, flags: list[str], module: Word, *hosts: Word) -> None:
        platform = PLATFORMS[name]
        compiler = platform.module_compiler or platform.compiler
        self.succeed(*compiler, *flags, "-I.", "-c", module, "-o", "module.o")
        self.succeed(*platform.compiler, *flags, "-I.", "module.o", *hosts, "-lm", "-o", "program")

    def run_on(self, name: str, flags: list[str], module: Word, *hosts: Word) -> str:
        """What the program prints."""
        self.build_for(name, flags, module, *hosts)
        return self.succeed(*PLATFORMS[name].emulator, "./program")
