"""An integer module needs no header but the compiler's, and no function but three."""

from support import TESTS, WARNINGS, FolderTest

MODULE = TESTS / "portable/integers.wat"
COMPILERS = [
    ["gcc"],
    ["clang-19"],
    ["g++", "-std=c++17", "-fno-exceptions"],
    ["arm-none-eabi-gcc", "-mcpu=cortex-m0", "-mthumb"],
    ["avr-gcc", "-mmcu=atmega1284p"],
]
# The import, and the three. Names with two underscores are the compiler's own helpers.
ALLOWED = {"app_env_scale", "memcpy", "memmove", "memset", "_GLOBAL_OFFSET_TABLE_"}


class Freestanding(FolderTest):
    def bare(self, compiler: list[str]) -> list[str]:
        headers = self.succeed(*compiler, "-print-file-name=include").strip()
        return [*compiler, *WARNINGS, "-ffreestanding", "-nostdinc", "-isystem", headers]

    def needs(self, compiler: list[str], *flags: str) -> set[str]:
        self.succeed(*self.bare(compiler), *flags, "-c", "app.c")
        names = self.succeed("llvm-nm-14", "--undefined-only", "--just-symbol-name", "app.o")
        return {name for name in names.split() if not name.startswith("__")}

    def test_the_c_needs_only_memcpy_memmove_and_memset(self) -> None:
        for options in (["--ram=4K"], ["--ram=4K", "-Os", "--instances", "--fuel"]):
            self.laksa(MODULE, "-o", "app.c", *options)
            for compiler in COMPILERS:
                for level in ("-O0", "-O2"):
                    with self.subTest(options=options, compiler=compiler[0], level=level):
                        self.assertEqual(self.needs(compiler, level) - ALLOWED, set())

    def test_a_fixed_memory_needs_no_more_of_libc_even_without_ram(self) -> None:
        self.laksa(MODULE, "-o", "app.c")
        self.assertEqual(self.needs(["gcc"]) - ALLOWED, set())

    def test_linking_needs_no_more_of_libc(self) -> None:
        self.laksa(self.write("user.wat", '(import "a" "b" (func))'), "-o", "app.c", "--link=a=a")
        self.assertEqual(self.needs(["gcc"]) - ALLOWED, {"a_linkage"})

    def test_only_a_memory_that_grows_adds_the_heap(self) -> None:
        grows = '(memory 1) (func (export "f") (result i32) (memory.grow (i32.const 1)))'
        self.laksa(self.write("app.wat", grows), "-o", "app.c")
        self.assertEqual(self.needs(["gcc"]) - ALLOWED, {"calloc", "realloc", "free"})

    def test_a_compiler_without_builtin_setjmp_needs_a_trap_handler(self) -> None:
        compiler = ["clang-19", "--target=riscv32"]
        self.laksa(MODULE, "-o", "app.c")
        refusal = self.attempt(*self.bare(compiler), "-c", "app.c").stderr
        self.assertIn("define LAKSA_TRAP_HANDLER", refusal)
        self.assertEqual(self.needs(compiler, "-DLAKSA_TRAP_HANDLER=halt") - ALLOWED, {"halt"})

    def test_traps_return_without_setjmp_from_libc(self) -> None:
        names = ("recursion-exhaustion", "loop-trap-keeps-progress", "div-rem-edges")
        scripts = [TESTS / f"cases/{name}.wast" for name in names]
        for target in ("--cc=gcc", "--cc=clang-19", "--board=mps2-an386"):
            with self.subTest(target):
                tally = self.laksa("wast", target, "--cflags=-ffreestanding", *scripts)
                self.assertRegex(tally, r"^[1-9]\d* passed, 0 failed")
