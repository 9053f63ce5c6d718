"""A long call can be refilled and interrupted."""

import re

from platforms import PLATFORMS
from stack.stack_support import StackTest, frame_scale
from support import GCC, SANITIZING_CLANG, TESTS, WARNINGS, FolderTest

FUEL = TESTS / "fuel"
CLANG = ["clang-19", "-std=c99", *WARNINGS]
# The bytes of the stack's overshoot that are kept for the runtime's own frames.
RESERVE = 192


class LongCalls(FolderTest):
    def check(self, host: str, options: str, *compiler: str) -> None:
        text = (FUEL / "long_calls.wat").read_text().replace('"bytes"', f'"{"b" * 100000}"')
        with self.subTest(options, compiler=compiler):
            module = self.write("app.wat", text)
            self.laksa(module, "--fuel", "--verify", *options.split(), "-o", "app.c")
            defines = ["-DINSTANCES"] if "--instances" in options else []
            self.build_and_run([*compiler, *defines], "app.c", FUEL / host)

    def test_a_refill_serves_all_kinds_of_work(self) -> None:
        self.check("refill.c", "-O2", *GCC, "-O2", "-DPREPAYS=1")
        self.check("refill.c", "-Os --instances", *SANITIZING_CLANG, "-DPREPAYS=0")
        self.check("refill.c", "-O0", *GCC, "-DPREPAYS=0")

    def test_a_shared_memory_stays_in_place_during_a_refill(self) -> None:
        owner = """(memory (export "m") 1) (table (export "t") 8000 funcref)
          (func (export "grow") (result i32 i32)
            (memory.grow (i32.const 8)) (table.grow (ref.null func) (i32.const 8000)))"""
        user = """(import "o" "m" (memory 1)) (import "o" "t" (table 8000 funcref))
          (func (export "work") (table.copy (i32.const 1) (i32.const 0) (i32.const 7999))
            (memory.fill (i32.const 0) (i32.const 1) (i32.const 65536)))"""
        self.laksa(self.write("owner.wat", owner), "--linkable", "-o", "owner.c")
        self.laksa(self.write("user.wat", user), "--link=o=owner", "--fuel", "-o", "user.c")
        self.build_and_run(SANITIZING_CLANG, "owner.c", "user.c", FUEL / "shared_refill.c")

    def test_an_interrupt_is_noticed_within_the_manuals_bound(self) -> None:
        self.check("interrupt.c", "-O2", *GCC, "-O3")
        self.check("interrupt.c", "-O2 --instances", *CLANG, "-O2")
        self.check("interrupt.c", "-Os", *GCC, "-Os")
        self.check("interrupt.c", "-O0", *GCC)

    def test_another_thread_interrupts_without_a_race(self) -> None:
        self.check("watchdog_thread.c", "-O2", *CLANG, "-O2", "-fsanitize=thread", "-pthread")

    def test_bulk_ops_give_the_same_in_pieces(self) -> None:
        text = (FUEL / "pieces.wat").read_text()
        text = text.replace('"bytes")\n  (elem', f'"{"a segment of bytes " * 2200}")\n  (elem')
        items = "(ref.func $hash_memory) (ref.null func) (ref.null func)"
        module = self.write("app.wat", text.replace(items, items * 6000))
        for export, options in ("bytes", ""), ("bytes", "--ram=600K"), ("elements", ""):
            with self.subTest(export, options=options):
                run = ["run", module, *options.split(), "--invoke", export]
                self.assertEqual(self.laksa(*run, "--fuel"), self.laksa(*run))


class Stack(StackTest):
    def test_the_limit_holds_for_code_that_refuels(self) -> None:
        self.check_large_frames("m0", "-Os", "--fuel")

    def test_the_runtimes_frames_around_a_refill_fit_its_reserve(self) -> None:
        paying = "laksa_copy laksa_pay_for_items spend charge laksa_refuel"
        endings = "laksa_ask_for_fuel", "trap laksa_pay_for_trap laksa_draw"
        self.laksa(FUEL / "long_calls.wat", "--fuel", "--instances", "-o", "app.c")
        for platform, level in ("m0", "-Os"), ("m4f", "-O2"), ("rv32", "-O0"):
            with self.subTest(platform):
                self.succeed(*PLATFORMS[platform].compiler, level, "-fstack-usage", "-c", "app.c")
                frames = dict(re.findall(r":(\w+)[.\w]*\t(\d+)\t", self.read("app.su")))
                self.assertIn("laksa_refuel", frames)
                for ending in endings:
                    depth = sum(int(frames.get(name, 0)) for name in f"{paying} {ending}".split())
                    self.assertLessEqual(depth, RESERVE * frame_scale(platform, level))
