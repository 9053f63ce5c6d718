"""Pointers into the memory, strings and mapped buffers, in each mode of the memory."""

import platform
import unittest

from support import ARM_GCC, GCC, SANITIZERS, SANITIZING_CLANG, TESTS, WARNINGS, FolderTest

HERE = TESTS / "buffers"
CXX = ["g++", "-std=c++17", *WARNINGS, "-O2", "-x", "c++"]
MICROBIT = [
    "--oslib=semihost",
    "--crt0=semihost",
    "-Wl,--defsym=__flash=0,--defsym=__flash_size=256K",
    "-Wl,--defsym=__ram=0x20000000,--defsym=__ram_size=16K,--defsym=__stack_size=5K",
]
QEMU_FLAGS = ["-display", "none", "-semihosting-config", "enable=on"]


class Buffers(FolderTest):
    def translate(self, limits: str, *options: str) -> None:
        text = (HERE / "buffers.wat").read_text().replace("(memory 1)", f"(memory {limits})")
        self.laksa(self.write("app.wat", text), "--stack=8K", *options, "-o", "app.c")

    def test_each_mode(self) -> None:
        for limits, options, compiler in (
            ("1 1", "", [*GCC, "-O2"]),
            ("1", "-Os", SANITIZING_CLANG),
            ("1 1", "--ram=80K", [*GCC, "-DRAM"]),
            ("1 1", "--ram=4K", [*SANITIZING_CLANG, "-DPOOL"]),
            ("1", "--ram=4K -O0 --fuel", ["tcc", "-DPOOL"]),
            ("1", "--ram=5K -Os", [*CXX, "-DPOOL"]),
        ):
            with self.subTest(limits=limits, options=options):
                self.translate(limits, *options.split())
                self.build_and_run(compiler, "app.c", HERE / "buffers.c")

    def test_on_a_core_that_needs_aligned_words(self) -> None:
        self.translate("1", "--ram=4K", "-Os", "--stack=1K")
        flags = ["-mcpu=cortex-m0", "-Os", "-DPOOL", "-DDEEP_FRAME=2048", "-Tpicolibc.ld"]
        self.succeed(*ARM_GCC, *MICROBIT, *flags, "-I.", "app.c", HERE / "buffers.c")
        self.succeed("qemu-system-arm", "-M", "microbit", *QEMU_FLAGS, "-kernel", "a.out")

    def test_a_map_takes_over_a_range_that_a_profile_reserved(self) -> None:
        self.translate("1 1")
        calls = ["--invoke", "fill", "7900", "1", "300", "--invoke", "store", "1000", "1"]
        self.laksa("run", "app.wat", "--stub-imports", "--profile-generate=app.profile", *calls)
        self.translate("1 1", "--ram=5K", "--profile-use=app.profile")
        self.assertIn("\tlaksa_reserve(", self.read("app.c"))
        self.build_and_run([*GCC, "-O2", "-DPOOL"], "app.c", HERE / "buffers.c")

    def test_mappable_keeps_a_pool_where_an_array_would_fit(self) -> None:
        self.translate("1 1", "--ram=80K", "--mappable")
        host = """#include "app.h"
            void app_env_host(void) {}
            int main(void) {
                static int32_t word;
                return app_instantiate() || app_memory_map(8, &word, 4) || app_store(8, -1) ||
                       app_fill(12, 1, 65524) || word != -1;
            }"""
        self.build_and_run(GCC, "app.c", self.write("host.c", host))

    def test_another_thread_is_refused_while_the_memory_may_move(self) -> None:
        for options in "", "--ram=4K":
            with self.subTest(options):
                self.translate("1", *options.split())
                compiler = ["clang-19", "-O1", "-fsanitize=thread", "-pthread"]
                self.build_and_run(compiler, "app.c", HERE / "threads.c")

    @unittest.skipUnless(platform.machine() == "x86_64", "it steps by the trap flag of x86")
    def test_a_call_can_be_abandoned_within_the_pool(self) -> None:
        self.translate("1", "--ram=4K")
        self.build_and_run([*GCC, "-O2", "-Wl,-z,now"], "app.c", HERE / "abandon.c")


class RandomSteps(FolderTest):
    def test_the_pool_agrees_with_an_array(self) -> None:
        for options, compiler, runner in (
            ("--ram=5K", [*GCC, "-O1", *SANITIZERS], ""),
            ("--ram=3K -Os --split=2", [*GCC, "-O2"], ""),
            ("--ram=12K -O0", [*GCC, "-O3"], ""),
            ("--ram=4K", ["s390x-linux-gnu-gcc", *GCC[1:], "-O2", "-static"], "qemu-s390x"),
        ):
            with self.subTest(options):
                for path in self.folder.glob("app*"):
                    path.unlink()
                self.laksa(TESTS / "ram/model.wat", *options.split(), "-o", "app.c")
                sources = [*self.folder.glob("app*.c"), HERE / "random.c"]
                self.succeed(*compiler, "-Wno-unused-parameter", "-I.", *sources, "-o", "program")
                self.succeed(*runner.split(), "./program")
