"""--fuel ends whatever would not end, at the same point on every target."""

from support import ARM_GCC, GCC, HOSTS, SANITIZING_CLANG, FolderTest

BOARDS = {"microbit": "cortex-m0", "lm3s6965evb": "cortex-m3"}
LINKING = [
    "--oslib=semihost",
    "--crt0=semihost",
    "-Wl,--defsym=__flash=0,--defsym=__flash_size=256K",
    "-Wl,--defsym=__ram=0x20000000,--defsym=__ram_size=16K",
    "-Tpicolibc.ld",
]
CONSOLE = ["-chardev", "stdio,id=out", "-semihosting-config", "enable=on,chardev=out"]


class Fuel(FolderTest):
    def run_on(self, board: str, *sources: str) -> str:
        self.succeed(*ARM_GCC, f"-mcpu={BOARDS[board]}", "-Os", "-I.", *LINKING, *sources)
        qemu = ["timeout", "60", "qemu-system-arm", "-machine", board, "-display", "none"]
        return self.succeed(*qemu, *CONSOLE, "-kernel", "a.out")

    def test_endless_work_stops_at_the_same_point_on_the_host_and_on_boards(self) -> None:
        sources = ["app.c", str(HOSTS / "fuel.c")]
        for goal in "-O0", "-O2", "-Os":
            with self.subTest(goal):
                self.laksa(HOSTS / "fuel.wat", goal, "--fuel", "-o", "app.c")
                progress = self.build_and_run([*GCC, "-O2"], *sources)
                self.assertEqual(self.build_and_run(SANITIZING_CLANG, *sources), progress)
                for board in BOARDS:
                    self.assertEqual(self.run_on(board, *sources), progress)

    def test_short_loops_cannot_multiply_work_for_free(self) -> None:
        level = """(func $f{} (local $i i32) (loop (call $f{})
            (local.set $i (i32.add (local.get $i) (i32.const 1)))
            (br_if 0 (i32.ne (local.get $i) (i32.const 8)))))"""
        levels = "".join(level.format(depth + 1, depth) for depth in range(7))
        self.write("app.wat", f'(func $f0) {levels} (func (export "run") (call $f7))')
        self.write(
            "host.c",
            """#include "app.h"
            #include <stdio.h>
            int main(void) {
                app_instantiate();
                app_set_fuel(1000);
                puts(laksa_status_text(app_run()));
            }\n""",
        )
        self.laksa("app.wat", "--fuel", "-o", "app.c")
        self.assertEqual(self.build_and_run(GCC, "app.c", "host.c"), "out of fuel\n")
