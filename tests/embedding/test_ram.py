"""--ram keeps its budget and the module's meaning, and --report tells where the bytes go."""

import re

from support import (
    ARM_GCC,
    GCC,
    HOSTS,
    ROOT,
    SAMPLES,
    SANITIZING_CLANG,
    TESTS,
    WASM2LAKSA,
    FolderTest,
    Word,
)

POOL = HOSTS / "pool.wat"
LEADERBOARD = ROOT / "wasm-samples/leaderboard/leaderboard.wasm"
LATENCY_LOG = ROOT / "wasm-samples/latency_log/latency_log.wasm"
MODULES = [*SAMPLES, POOL, HOSTS / "instances.wat", TESTS / "fuel/fuel.wat"]
# Without PIE, constant tables of pointers are not counted as data.
COMPILERS = {"host": [*GCC, "-fno-pie"], "cortex-m0": [*ARM_GCC, "-mcpu=cortex-m0"]}


def figure(pattern: str, text: str) -> int:
    (found,) = re.findall(pattern, text, re.MULTILINE)
    return int(found)


class Budget(FolderTest):
    def least_budget(self, module: Word, *options: str) -> int:
        refusal = self.refusal(module, "--ram=1", *options, "-o", "app.c")
        return figure(r"least that might work is --ram (\d+)$", refusal)

    def check_object(self, source: str, budget: int) -> None:
        for name, compiler in COMPILERS.items():
            with self.subTest(name):
                self.succeed(*compiler, "-c", source, "-o", "app.o")
                _, data, bss = self.succeed("size", "app.o").splitlines()[1].split()[:3]
                self.assertIn(int(data) + int(bss), range(1, budget + 1))
                self.assertNotRegex(self.succeed("nm", "-u", "app.o"), "alloc|free")

    def test_static_ram_stays_within_the_budget_and_needs_no_heap(self) -> None:
        for module in MODULES:
            with self.subTest(module.name):
                self.laksa(module, "-Os", "--ram=6001", "--fuel", "-o", "app.c")
                self.check_object("app.c", 6001)

    def test_an_instance_stays_within_the_budget(self) -> None:
        self.write("one.c", '#include "app.c"\napp_instance one;\n')
        for module in LEADERBOARD, POOL, HOSTS / "instances.wat", TESTS / "fuel/fuel.wat":
            with self.subTest(module.name):
                self.laksa(module, "-Os", "--ram=3001", "--instances", "--fuel", "-o", "app.c")
                self.check_object("one.c", 3001)

    def test_the_minimum_budget_that_a_refusal_names_is_enough(self) -> None:
        for module in MODULES:
            with self.subTest(module.name):
                least = self.least_budget(module)
                self.laksa(module, f"--ram={least}", "-o", "app.c")
                self.check_object("app.c", least)

    def test_a_changeable_table_counts_against_the_budget(self) -> None:
        text = """(table $t {} externref)
            (func (export "set") (param i32 externref)
              (table.set $t (local.get 0) (local.get 1)))"""
        small = self.least_budget(self.write("small.wat", text.format(1)))
        large = self.least_budget(self.write("large.wat", text.format(500)))
        self.assertGreater(large, small)
        self.laksa("large.wat", f"--ram={large}", "-o", "app.c")
        self.check_object("app.c", large)

    def test_growing_a_table_past_its_budget_traps(self) -> None:
        grow = "(table.grow 0 (ref.null extern) (i32.const 100))"
        self.write("app.wat", f'(table 0 externref) (func (export "f") (result i32) {grow})')
        done = self.attempt(WASM2LAKSA, "run", "app.wat", "--ram=4K", "--invoke", "f")
        self.assertIn("out of RAM", done.stderr)

    def test_a_larger_budget_never_gives_a_smaller_pool(self) -> None:
        least = self.least_budget(POOL)
        reports = [
            self.laksa(POOL, f"--ram={budget}", "--report", "-o", "app.c")
            for budget in range(least, least + 3000, 61)
        ]
        sizes = [figure(r"  pool +(\d+)", text) for text in reports]
        self.assertEqual(sizes, sorted(sizes))

    def test_a_linkable_module_is_refused(self) -> None:
        self.assertIn("linkable", self.refusal(POOL, "--ram=8K", "--linkable", "-o", "app.c"))


class Pool(FolderTest):
    def test_an_atomic_reads_its_operand_before_its_write_moves_it(self) -> None:
        self.write(
            "app.wat",
            """(memory 1)
            (func (export "f") (param $p i32) (param $q i32) (result i32)
              (i64.store (local.get $p) (i64.const 0x200000028))
              (drop (i32.atomic.rmw.add (local.get $q)
                (i32.add (i32.load offset=4 (local.get $p)) (i32.load (local.get $p)))))
              (i32.load (local.get $q)))""",
        )
        # They evaluate arguments in opposite orders.
        for compiler in "gcc", "clang-19":
            words = f"run app.wat --ram 8K --cc {compiler} --invoke f 8192 1024".split()
            self.assertEqual(self.laksa(*words), "42\n")

    def test_a_pool_acts_as_one_array_until_it_runs_out(self) -> None:
        for goal in "-O0", "-O2":
            with self.subTest(goal):
                self.laksa(POOL, "--ram=6K", "--stack=200K", goal, "-o", "app.c")
                self.build_and_run(SANITIZING_CLANG, "app.c", HOSTS / "pool.c")

    def test_an_imported_memory_becomes_the_modules_own(self) -> None:
        text = POOL.read_text().replace("(memory 2 4)", '(import "env" "memory" (memory 2 4))')
        self.laksa(self.write("app.wat", text), "--ram=6K", "--stack=200K", "-o", "app.c")
        self.build_and_run(GCC, "app.c", HOSTS / "pool.c")

    def test_samples_print_the_same_under_a_budget(self) -> None:
        for module in SAMPLES:
            with self.subTest(module.name):
                self.laksa(module, "--ram=48K", "-o", f"{module.stem}.c")
                output = self.build_and_run(GCC, f"{module.stem}.c", module.parent / "host.c")
                self.assertEqual(output, (module.parent / "expected.txt").read_text())


class Report(FolderTest):
    def test_the_report_adds_up_to_the_budget(self) -> None:
        report = self.laksa(LEADERBOARD, "--ram=10K", "--report", "-o", "app.c")
        ram = report.split("\n\n")[1]
        parts = [int(size) for size in re.findall(r"(\d+)  █", ram)]
        self.assertEqual(sum(parts), figure(r"^RAM, at most: (\d+)", ram))
        self.assertIn(sum(parts), range(10240 - 64, 10240 + 1))

    def test_the_report_names_recursion_imports_and_checks_and_changes_no_c(self) -> None:
        self.write(
            "app.wat",
            """(import "env" "tick" (func $tick)) (memory 1)
            (func $again (call $tick) (call $again))
            (func $reads (export "reads") (param i32) (result i32 i32)
              (call $again) (i32.load (local.get 0)) (i32.load (i32.const 8)))""",
        )
        report = self.laksa("app.wat", "--report", "-o", "app.c")
        self.assertRegex(report, r"Deepest call chain.*\n +reads\n +> again\n")
        self.assertRegex(report, r"Recursion:.*\n  again\n")
        self.assertIn("Imports to supply:\n  app_env_tick\n", report)
        self.assertRegex(report, r"Checks left: 1, for 2 accesses\n +1 for 2 +reads\n")
        reported = self.files()
        self.assertEqual(self.laksa("app.wat", "-o", "app.c"), "")
        self.assertEqual(self.files(), reported)

    def test_the_budget_that_run_suggests_is_smaller_and_still_enough(self) -> None:
        calls: list[list[Word]] = [
            [LATENCY_LOG, "--invoke", "step", "5"],
            [POOL, "--invoke", "descend", "200"],
            [POOL, "--invoke", "fill", "0x10c40", "1", "5000"],
            [POOL, "--invoke", "use_and_wipe", "0x10c40", "9000"],
        ]
        for call in calls:
            with self.subTest(call):
                report = self.laksa("run", *call, "--cflags=-O0", "--ram=48K", "--report")
                enough = figure(r"^--ram (\d+) would do for this run", report)
                self.assertLess(enough, 48 * 1024)
                self.laksa("run", *call, "--cflags=-O0", f"--ram={enough}")
