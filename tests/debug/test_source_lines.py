"""What -g puts into the C, and the line that `run -g` gives for a trap."""

import random
import re

from debug.modules import DebugTest, section, with_section
from support import GCC, ROOT, SANITIZING_CLANG, TESTS, WASM2LAKSA


class Traps(DebugTest):
    def test_each_form_of_dwarf_gives_the_line(self):
        for flags in "-gdwarf-2", "-gdwarf-4 -O2", "-gdwarf-5", "-gline-tables-only -Os":
            with self.subTest(flags):
                module = self.build_c(*flags.split())
                self.assertEqual(self.trap_line(module, "average 3 0"), "average.c:4")

    def test_a_function_of_a_header_gives_that_file(self):
        self.write("outer.c", '#include "average.c"\nint after(void) { return 0; }\n')
        for version in 4, 5:
            with self.subTest(version):
                module = self.build_c(f"-gdwarf-{version}", source="outer.c")
                self.assertEqual(self.trap_line(module, "average 3 0"), "average.c:4")

    def test_a_64_bit_module_gives_the_line(self):
        module = self.build_c("-g", "-O1", target="wasm64")
        if "wabt 1.0.40" in self.attempt(WASM2LAKSA, module, "-o", "app.c").stderr:
            self.skipTest("this wabt does not read the 64-bit table that the linker writes")
        self.assertEqual(self.trap_line(module, "average 3 0"), "average.c:4")

    def test_code_that_the_linker_or_wasm_opt_removed_claims_no_lines(self):
        self.succeed("wasm-opt", "-g", "-O2", self.build_c("-gdwarf-4", "-O1"), "-o", "small.wasm")
        for module in "app.wasm", "small.wasm":
            self.laksa("-g", "-O0", module, "-o", "app.c")
            self.assertNotRegex(self.read("app.c"), r"(?m)^#line (7|8|9|10)\b")
            self.assertEqual(self.trap_line(module, "average 3 0"), "average.c:4")

    def test_optimised_checks_keep_the_line_of_their_own_access(self):
        module = self.build_c("-g", "-O1")
        end = 2 * 65536
        for options in "-O2", "-Os", "--ram=8K":
            with self.subTest(options):
                self.assertEqual(self.trap_line(module, f"pair {end - 4}", options), "average.c:23")
        self.assertEqual(self.trap_line(module, f"pair {end}"), "average.c:22")
        self.assertEqual(self.trap_line(module, f"sum {end - 400} 1000"), "average.c:32")

    def test_a_trap_after_a_call_has_the_callers_line(self):
        text = """(memory 1) (func $far (result i32) (i32.load (i32.const 0)) drop i32.const -1)
            (func (export "go") (result i32) (i32.load (call $far)))"""
        self.assertEqual(self.trap_line(self.write("a.wat", text), "go"), "a.wat:2")

    def test_a_local_does_not_hide_the_variable_that_records_the_line(self):
        text = """(func (export "go") (param $harness_location i32) (result i32)
            (i32.div_u (i32.const 1) (local.get $harness_location)))"""
        self.assertEqual(self.trap_line(self.write("a.wat", text), "go 0", "-O0"), "a.wat:2")

    def test_running_out_of_stack_gives_the_latest_call(self):
        text = '(func $again (export "go")\n (call $again))'
        self.assertEqual(self.trap_line(self.write("a.wat", text), "go"), "a.wat:2")

    def test_rust_gives_the_line(self):
        self.assertEqual(self.trap_line(self.build_rust(), "average 1 -8"), "average.rs:4")

    def test_boards_give_the_line(self):
        module = self.build_c("-g", "-O1")
        for options in "mps2-an386", "microbit --ram 8K", "atmega1284p --ram 4K":
            with self.subTest(options):
                line = self.trap_line(module, "average 3 0", "--board", *options.split())
                self.assertEqual(line, "average.c:4")

    def test_text_gives_its_line(self):
        for options in "-O0", "-O2", "--instances", "--split=2":
            with self.subTest(options):
                self.assertEqual(
                    self.trap_line("sum.wat", "average 99 4000", options), "sum.wat:11"
                )

    def test_text_keeps_its_lines_through_every_kind_of_block_and_deep_nesting(self):
        text = [
            '(import "wasi_snapshot_preview1" "sched_yield" (func (result i32))) (memory 1)',
            "(global i32 (i32.const 1)) (tag $e)",
            "(func (if (i32.const 1) (then nop) (else)) (if (i32.const 1) (then) (else nop))",
            "  (try (do (try (do nop) (delegate 0))) (catch $e nop) (catch_all nop)) return nop)",
            '(func (export "go") (result i32)',
            *["(i32.clz"] * 50,
            "(i32.div_u (i32.const 1) (i32.const 0))",
            ")" * 51,
        ]
        self.assertEqual(self.trap_line(self.write("a.wat", "\n".join(text)), "go"), "a.wat:56")

    def test_a_binary_without_dwarf_gives_the_offset(self):
        module = self.build_c("-O1")
        offset = re.findall(
            r"0*(\w+): 6d +\| i32.div_s", self.succeed("wasm-objdump", "-d", module)
        )
        self.assertEqual(self.trap_line(module, "average 3 0"), f"app.wasm:0x{offset[0]}")

    def test_mlir_text_gives_its_line(self):
        self.laksa("sum.wat", "--emit=raised", "-o", "sum.mlir")
        check = self.read("sum.mlir").partition('"laksa.check"')[0].count("\n") + 1
        line = int(self.trap_line("sum.mlir", "average 99 4000").removeprefix("sum.mlir:"))
        self.assertIn(line, range(check, check + 4))  # The access is the four ops from its check.

    def test_a_kernel_gives_its_line(self):
        text = """func.func @main(%a: i32, %b: i32) -> i32 {
            %c = arith.addi %a, %b : i32
            %d = arith.divui %c, %b : i32
            return %d : i32 }"""
        self.assertEqual(self.trap_line(self.write("k.mlir", text), "main 1 0"), "k.mlir:3")

    def test_a_trap_outside_any_function_has_no_line(self):
        self.write("a.wat", '(memory 0) (data (i32.const 0) "x") (func (export "f") unreachable)')
        self.assertNotIn("a.wat:1", self.refusal("run", "-g", "a.wat"))


class GeneratedC(DebugTest):
    def test_the_rest_of_the_file_has_its_own_lines_again(self):
        self.laksa(
            "-g", ROOT / "wasm-samples/leaderboard/leaderboard.wasm", "--split=2", "-o", "app.c"
        )
        for name in "app.c", "app_1.c":
            lines = self.read(name).split("\n")
            resumed = [(i, line) for i, line in enumerate(lines) if line.endswith(f'{name}"')]
            self.assertGreater(len(resumed), 3)
            for index, line in resumed:
                self.assertRegex(line, f"^#line {index + 2} ")

    def test_without_the_option_there_are_no_lines_and_dwarf_is_not_read(self):
        binary = (self.folder / self.build_c("-g")).read_bytes()
        self.laksa(self.write("a.wasm", with_section(binary, ".debug_line", b"x")), "-o", "app.c")
        self.assertNotIn("#line", self.read("app.c"))

    def test_the_option_does_not_go_with_emit(self):
        self.assertIn("--emit", self.refusal("-g", "sum.wat", "--emit=raised", status=2))

    def test_a_file_is_named_from_the_folder_that_the_compiler_ran_in(self):
        for name in "near", "far":
            (self.folder / name).mkdir()
        self.write("near/a.h", "int a(void) { return 1; }")
        far = self.folder / self.write("far/b.h", "int b(void) { return 2; }")
        caller = '__attribute__((export_name("f"))) int f(void) { return a() + b(); }'
        self.write("main.c", f'#include "a.h"\n#include "b.h"\n{caller}')
        for version in 4, 5:
            with self.subTest(version):
                flags = f"-gdwarf-{version}", "-fdebug-compilation-dir=top", "-Inear"
                module = self.build_c(*flags, f"-I{far.parent}", source="main.c")
                self.laksa("-g", module, "-o", "app.c")
                names = set(re.findall(r'(?m)^#line \d+ "(.*)"', self.read("app.c")))
                self.assertEqual(names, {"top/main.c", "top/near/a.h", str(far), "app.c"})

    def test_a_file_name_stays_text(self):
        name = 'a"\n#error ??/ \\ */\x1b\u202e' + "x" * 200 + ".c"
        escaped = "".join(f"\\{byte:03o}" for byte in name.encode())
        self.write("odd.c", f'#line 1 "{escaped}"\n' + self.read("average.c"))
        module = self.build_c("-g", source="odd.c")
        self.laksa("-g", module, "-o", "app.c")
        self.assertTrue(self.read("app.c").isascii())
        self.build_and_run(GCC, "app.c", "host.c")
        message = self.refusal("run", "-g", module, "--invoke", "average", "3", "0")
        self.assertNotRegex(message, "[\x1b\u202e]")

    def test_a_local_may_have_any_name_that_the_generated_c_uses(self):
        words = {"int", "class", "NULL", "v0", "p0", "f1", "g0", "w_g", "app_go", "a.b", "a-b", "%"}
        for path in ROOT.glob("runtime/**/*.h"):
            words.update(
                re.findall(r"[A-Za-z_]\w*", re.sub(r"(?s)/\*.*?\*/", "", path.read_text()))
            )
        declared = "".join(f"(local ${word} i32)" for word in sorted(words - {"go"}))
        used = "".join(f"(local.set ${word} (local.get $go))" for word in sorted(words - {"go"}))
        text = f"""(memory 1) (table 1 funcref) (global $g (mut i32) (i32.const 0))
            (tag $e (param i32)) (func $callee (export "f"))
            (func (export "go") (param $go i32) (result f64) {declared} {used}
              (global.set $g (memory.grow (i32.load offset=99999 (local.get $go))))
              (i64.store8 (local.get $go) (i64.rotl (i64.load (local.get $go)) (i64.const 3)))
              (memory.fill (local.get $go) (local.get $go) (i32.clz (local.get $go)))
              (memory.copy (local.get $go) (i32.const 0) (local.get $go))
              (table.set 0 (local.get $go) (ref.func $callee)) (call_indirect (local.get $go))
              (drop (i32.atomic.rmw.add (local.get $go) (local.get $go))) atomic.fence
              (v128.store (local.get $go) (f32x4.sqrt (v128.load (local.get $go))))
              (try (do (throw $e (local.get $go))) (catch $e drop))
              (f64.sqrt (f64.convert_i32_u (i32.trunc_f32_s (f32.load (local.get $go))))))"""
        for options in "", "--ram=8K --fuel", "--instances --trap-names --assert-removed-checks":
            with self.subTest(options):
                self.write("a.wat", text)
                self.laksa("-g", "-O0", "a.wat", *options.split(), "-o", "app.c")
                self.assertRegex(self.read("app.c"), r"\tvalue = go_?;")
                self.succeed(*GCC, "-fsyntax-only", "app.c")

    def test_results_are_the_same(self):
        for kernel in "scf-control", "affine-for", "conv-pad":
            path = TESTS / "kernels" / f"{kernel}.mlir"
            expected = self.laksa("run", path, "--invoke", "main")
            self.assertEqual(self.laksa("run", "-g", path, "--invoke", "main"), expected)
        self.laksa("-g", self.build_c("-g", "-O2"), "--trap-names", "-o", "app.c")
        self.build_and_run(SANITIZING_CLANG, "app.c", "host.c")


class DamagedDwarf(DebugTest):
    def test_a_truncated_section_gets_a_message(self):
        binary = (self.folder / self.build_c("-g")).read_bytes()
        for name in ".debug_line", ".debug_info", ".debug_abbrev":
            with self.subTest(name):
                self.write("a.wasm", with_section(binary, name, section(binary, name)[:15]))
                message = self.refusal("-g", "a.wasm", "-o", "out.c")
                self.assertIn("cannot read the module's DWARF", message)

    def test_a_line_in_a_file_that_is_not_listed_gets_a_message(self):
        binary = (self.folder / self.build_c("-gdwarf-5")).read_bytes()
        lines = section(binary, ".debug_line").replace(b"\4\0\0\5\2", b"\4\7\0\5\2")  # set_file
        self.write("a.wasm", with_section(binary, ".debug_line", lines))
        self.assertIn("cannot read the module's DWARF", self.refusal("-g", "a.wasm", "-o", "out.c"))

    def test_units_that_share_a_long_line_table_are_refused(self):
        binary = (self.folder / self.build_c("-gdwarf-4")).read_bytes()
        table = section(binary, ".debug_line")
        rows = b"\2\4" + b"\1" * 20_000  # Advance the address, and then copy the row.
        lines = (len(table) - 4 + len(rows)).to_bytes(4, "little") + table[4:] + rows
        binary = with_section(binary, ".debug_line", lines)
        binary = with_section(binary, ".debug_info", section(binary, ".debug_info") * 100)
        message = self.refusal("-g", self.write("a.wasm", binary), "-o", "out.c")
        self.assertIn("libdwarf gives up", message)

    def test_changed_bytes_give_c_or_one_line_of_error(self):
        chance = random.Random(1)
        for version in 4, 5:
            binary = (self.folder / self.build_c("-O1", f"-gdwarf-{version}")).read_bytes()
            for _ in range(150):
                name = chance.choice([".debug_line", ".debug_info", ".debug_abbrev", ".debug_str"])
                name = chance.choice([name, ".debug_loclists" if version == 5 else ".debug_loc"])
                contents = bytearray(section(binary, name))
                for _ in range(chance.randint(1, 4)):
                    contents[chance.randrange(len(contents))] = chance.choice(
                        [0, 255, chance.randrange(256)]
                    )
                self.write("a.wasm", with_section(binary, name, contents))
                done = self.attempt(WASM2LAKSA, "-g", "-O0", "a.wasm", "-o", "out.c")
                self.assertIn(done.returncode, (0, 1))
                self.assertRegex(done.stderr, r"\A(.*cannot read the module's DWARF.*\n)?\Z")
