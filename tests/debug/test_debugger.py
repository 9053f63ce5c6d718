"""Under -g, gdb steps through the module's source, on the host and on a board."""

import re

from debug.modules import DebugTest
from support import ARM_GCC, GCC, SANITIZING_CLANG

BOARD_FLAGS = (
    "-mcpu=cortex-m4 --oslib=semihost --crt0=semihost -Tpicolibc.ld -Wl,--defsym=__flash=0"
    ",--defsym=__flash_size=0x400000,--defsym=__ram=0x20000000,--defsym=__ram_size=0x400000"
    ",--defsym=__stack_size=0x10000"
).split()
QEMU = (
    "qemu-system-arm -machine mps2-an386 -display none -monitor none -serial none -semihosting"
    " -S -gdb stdio -kernel program"
)


def lines_shown(session):
    return [int(number) for number in re.findall(r"(?m)^(\d+)\t", session)]


class Debugger(DebugTest):
    def debug(self, module, commands, *options, compiler=GCC, gdb="gdb"):
        self.laksa("-g", module, *options, "-o", "app.c")
        self.succeed(
            *compiler, "-g", *sorted(self.folder.glob("app*.c")), "host.c", "-o", "program"
        )
        words = [f"-ex={command}" for command in commands.split("; ")]
        return self.succeed(gdb, "-nx", "-batch", *words, "program")

    def test_next_follows_the_lines_of_c(self):
        for flags in "-gdwarf-4", "-gdwarf-5":
            with self.subTest(flags):
                commands = "break average.c:14; run" + "; next" * 8
                session = self.debug(self.build_c(flags), commands, "-O0")
                self.assertEqual(lines_shown(session), [14, 15, 16, 15, 16, 15, 16, 15, 17])
                self.assertIn("total += i * i ^ count;", session)

    def test_step_enters_a_callee_and_skips_the_runtime(self):
        commands = "skip file app.c; break average.c:17; run; step; backtrace"
        session = self.debug(self.build_c("-g"), commands, "-O0")
        self.assertRegex(session, r"#0 +w_scale .*average\.c:\d\n#1 .* w_average .*average\.c:17\n")

    def test_an_optimised_module_keeps_its_lines_and_the_names_of_its_variables(self):
        for flags in "-gdwarf-4", "-gdwarf-5":
            with self.subTest(flags):
                commands = "break average.c:17; run; print total; print count; print i"
                session = self.debug(self.build_c("-O1", flags), commands, "-O0")
                self.assertIn("$1 = 12\n$2 = 3\n$3 = 3\n", session)

    def test_a_backtrace_has_the_lines_with_every_optimisation(self):
        for options in ["-O2"], ["-Os", "--split=2"], ["--ram=8K", "--fuel", "--trap-names"]:
            with self.subTest(options):
                commands = "break average.c:4; run; backtrace"
                session = self.debug(self.build_c("-g", "-O1"), commands, *options)
                self.assertRegex(session, r"#0 .*average\.c:4\n#1 .*average\.c:17\n")
                for part in self.folder.glob("app*.c"):
                    part.unlink()

    def test_a_breakpoint_on_trap_shows_what_led_to_it(self):
        self.write("host.c", self.read("host.c").replace("(3, 4,", "(3, 0,"))
        session = self.debug(self.build_c("-g"), "break trap; run; backtrace", "-O0")
        self.assertRegex(session, r"#1 .*average\.c:4\n#2 .*average\.c:17\n")

    def test_rust(self):
        commands = "break average.rs:9; run; next; step; backtrace"
        session = self.debug(self.build_rust(), "skip file app.c; " + commands, "-O0")
        self.assertIn("let word = read(address);", session)
        self.assertRegex(session, r"#0 .*average\.rs:\d\n#1 .*average\.rs:10\n")

    def test_text_has_its_own_lines_and_the_names_of_its_locals(self):
        for compiler in GCC, [word for word in SANITIZING_CLANG if word != "-O1"]:
            with self.subTest(compiler[0]):
                commands = "break sum.wat:14; run; print total; print i; print stride"
                session = self.debug("sum.wat", commands, "-O0", compiler=compiler)
                self.assertIn("(local.get $total)))\n$1 = 3\n$2 = 3\n$3 = 4\n", session)

    def test_locals_keep_their_names_under_a_ram_budget(self):
        session = self.debug("sum.wat", "break sum.wat:14; run; print total", "-O0", "--ram=8K")
        self.assertIn("$1 = 3\n", session)

    def test_on_a_board(self):
        # `kill` fails if QEMU exits before gdb has answered it, and gdb's status is that of its
        # last command.
        commands = f"target remote | {QEMU}; break average.c:16; continue; next; next; kill; echo"
        board = [*ARM_GCC, *BOARD_FLAGS]
        session = self.debug(
            self.build_c("-g"), commands, "-O0", compiler=board, gdb="gdb-multiarch"
        )
        self.assertEqual(lines_shown(session)[-3:], [16, 15, 16])
