"""--fuel bounds work, and runs out at the same point on every target."""

import re

from fuel.counting_programs import counting_module
from support import ARM_GCC, GCC, SANITIZING_CLANG, TESTS, FolderTest

BOARDS = {"microbit": "cortex-m0", "lm3s6965evb": "cortex-m3"}
LINKING = [
    "--oslib=semihost",
    "--crt0=semihost",
    "-Wl,--defsym=__flash=0,--defsym=__flash_size=256K",
    "-Wl,--defsym=__ram=0x20000000,--defsym=__ram_size=16K",
    "-Tpicolibc.ld",
]
CONSOLE = ["-chardev", "stdio,id=out", "-semihosting-config", "enable=on,chardev=out"]

# The manual's figures.
OPERATIONS_PER_UNIT = 1024
FREE_OPERATIONS = 128
LARGEST_DEBT = 256

SEEDS = range(8)


def short_loop(body: str, copies: int = 1) -> str:
    """A function's locals and code: loops of 16 trips, one after another."""
    again = "(local.tee $i (i32.sub (local.get $i) (i32.const 1)))"
    return (
        "(local $i i32)" + f"(local.set $i (i32.const 16)) (loop {body} (br_if 0 {again}))" * copies
    )


class Fuel(FolderTest):
    def run_on(self, board: str, *sources: str) -> str:
        self.succeed(*ARM_GCC, f"-mcpu={BOARDS[board]}", "-Os", "-I.", *LINKING, *sources)
        qemu = ["timeout", "60", "qemu-system-arm", "-machine", board, "-display", "none"]
        return self.succeed(*qemu, *CONSOLE, "-kernel", "a.out")

    def test_endless_work_stops_at_the_same_point_on_the_host_and_on_boards(self) -> None:
        sources = ["app.c", str(TESTS / "fuel/fuel.c")]
        for goal in "-O0", "-O2", "-Os":
            with self.subTest(goal):
                self.laksa(TESTS / "fuel/fuel.wat", goal, "--fuel", "-o", "app.c")
                progress = self.build_and_run([*GCC, "-O2"], *sources)
                self.assertEqual(self.build_and_run(SANITIZING_CLANG, *sources), progress)
                for board in BOARDS:
                    self.assertEqual(self.run_on(board, *sources), progress)

    def status_with(self, fuel: int, module: str, *options: str) -> str:
        """Of the export `run`, or of @run in a kernel."""
        host = f"""#include "app.h"
            #include <stdio.h>
            int main(void) {{
                app_instantiate();
                app_set_fuel({fuel});
                puts(laksa_status_text(app_run()));
            }}\n"""
        self.laksa(module, "--fuel", *options, "-o", "app.c")
        return self.build_and_run(GCC, "app.c", self.write("host.c", host)).strip()

    def test_nested_short_loops_spend_fuel(self) -> None:
        levels = "".join(f"(func $f{n + 1} {short_loop(f'(call $f{n})')})" for n in range(7))
        module = self.write("app.wat", f'(func $f0) {levels} (func (export "run") (call $f7))')
        self.assertEqual(self.status_with(1000, module), "out of fuel")

    def test_consecutive_short_loops_spend_fuel(self) -> None:
        step = "(global.set $g (i32.mul (global.get $g) (global.get $g)))"
        text = f"""(global $g (export "g") (mut i32) (i32.const 3))
            (func $leaf {short_loop(step, 30)})
            (func (export "run") {short_loop("(call $leaf)", 30)})"""
        module = self.write("app.wat", text)
        self.assertEqual(self.status_with(100, module), "out of fuel")
        self.assertEqual(self.status_with(10000, module), "ok")

    def test_copies_in_kernels_spend_fuel(self) -> None:
        text = """memref.global @a : memref<65536xi8> = uninitialized
            memref.global @b : memref<65536xi8> = uninitialized
            func.func @run() {
              %a = memref.get_global @a : memref<65536xi8>
              %b = memref.get_global @b : memref<65536xi8>
              memref.copy %a, %b : memref<65536xi8> to memref<65536xi8>
              return
            }"""
        module = self.write("app.mlir", text)
        self.assertEqual(self.status_with(60, module), "out of fuel")
        self.assertEqual(self.status_with(70, module), "ok")

    def test_prices_of_bulk_ops_traps_and_callbacks(self) -> None:
        text = (TESTS / "fuel/fuel_prices.wat").read_text()
        text = text.replace('"bytes"', f'"{"b" * 1024}"').replace("$fork $fork", "$fork " * 1024)
        far = text.replace("(memory 1 4)", "(memory 1) (memory $far 1 4)")
        far = re.sub(r"memory\.(fill|init|grow|copy)", r"\g<0> $far", far)
        far = far.replace("memory.copy", "memory.copy $far")
        for module, option in (text, "-O2"), (far, "-O0"), (text, "--ram=48K"):
            with self.subTest(option):
                self.laksa(self.write("app.wat", module), "--fuel", option, "-o", "app.c")
                define = f"-DIN_POOL={int('ram' in option)}"
                self.build_and_run([*GCC, define], "app.c", TESTS / "fuel/fuel_prices.c")

    def test_a_reset_pays_only_for_the_start_function(self) -> None:
        text = f"""(memory 1) (table funcref (elem {"$run " * 1024}))
            (func (export "clear") (table.set 0 (i32.const 0) (ref.null func)))
            (global $size (export "size") (mut i32) (i32.const 1024))
            (func $run (export "run") (memory.fill (i32.const 0) (i32.const 0) (global.get $size)))
            """
        host = """#include "app.h"
            int main(void) {
                app_set_fuel(FUEL);
                return app_instantiate() || app_fuel_left() || app_run() != LAKSA_OUT_OF_FUEL;
            }\n"""
        for start, fuel in ("", 0), ("(start $run)", 5):
            with self.subTest(start):
                self.laksa(self.write("app.wat", text + start), "--fuel", "-o", "app.c")
                self.build_and_run([*GCC, f"-DFUEL={fuel}"], "app.c", self.write("host.c", host))

    def test_growth_beyond_the_hosts_buffer_fails_and_spends_no_fuel(self) -> None:
        text = """(import "env" "memory" (memory 1))
            (func (export "grow") (param i32) (result i32) (memory.grow (local.get 0)))"""
        host = """#include "app.h"
            static uint64_t buffer[2 * LAKSA_PAGE_SIZE / 8];
            static laksa_memory memory;
            laksa_memory *app_env_memory(void) { return &memory; }
            int main(void) {
                int32_t pages;
                laksa_memory_wrap(&memory, buffer, sizeof buffer, 1, LAKSA_NO_MAX);
                app_set_fuel(10);
                return app_instantiate() || app_grow(2, &pages) || pages != -1 ||
                       app_grow(1, &pages) != LAKSA_OUT_OF_FUEL;
            }\n"""
        self.laksa(self.write("app.wat", text), "--fuel", "-o", "app.c")
        self.build_and_run(GCC, "app.c", self.write("host.c", host))

    def test_a_unit_buys_no_more_than_the_manual_says(self) -> None:
        best_buy = 0
        for seed in SEEDS:
            options = [["-O2"], ["-Os", "--ram=64K"], ["-O2"], ["-O0"]][seed % 4]
            with self.subTest(seed=seed, options=options):
                module = self.write("app.wat", counting_module(seed))
                self.laksa(module, "--fuel", "--verify", *options, "-o", "app.c")
                for line in self.build_and_run(
                    GCC, "app.c", TESTS / "fuel/fuel_bound.c"
                ).splitlines():
                    operations, tank, left = map(int, line.split())
                    units = tank - left if left else tank + LARGEST_DEBT
                    self.assertLessEqual(operations, OPERATIONS_PER_UNIT * units + FREE_OPERATIONS)
                    best_buy = max(best_buy, operations // max(units, 1))
        # Programs that came nowhere near the bound would not test it.
        self.assertGreater(best_buy, OPERATIONS_PER_UNIT * 0.8)
