"""`diff` finds the faults that are planted in the C, and none where there is none."""

import os
import pty
import shlex
import subprocess
import sys

from diff.diff_support import STRICT_C, DiffTest, Findings
from support import SAMPLES, SANITIZERS, TESTS, WASM2LAKSA, Word

VICTIM = TESTS / "diff/victim.wat"
EVERY_IMPORT = TESTS / "diff/every_import.wat"
ANSWER = '(func (export "answer") (result i32) (i32.const 42))'


def planting(pattern: str, replacement: str, compiler: str = "gcc") -> list[str]:
    wrapper = [sys.executable, str(TESTS / "diff/planting_cc.py"), pattern, replacement, compiler]
    return ["--cc", shlex.join(wrapper)]


class PlantedFaults(DiffTest):
    def caught(
        self, kind: str, fault: list[str], *options: Word, module: Word = VICTIM
    ) -> Findings:
        findings = self.findings(module, "-o", "found.wast", *fault, *options, status=1)
        difference: Findings = findings["difference"]
        self.assertEqual(difference["kind"], kind, difference)
        return difference

    def reproduced(self, kind: str, fault: list[str], module: Word = VICTIM) -> Findings:
        """The script must fail with the fault, and pass without it."""
        difference = self.caught(kind, fault, module=module)
        self.assertEqual(self.attempt(WASM2LAKSA, "wast", "found.wast", *fault).returncode, 1)
        self.assertRegex(self.laksa("wast", "found.wast"), r"passed, 0 failed")
        return difference

    def test_there_is_no_difference_without_a_planted_fault(self) -> None:
        findings = self.findings(VICTIM, *planting("no such text", ""))
        self.assertEqual((findings["calls"], findings["inconclusive"]), (1000, 0))
        self.assertEqual((findings["functions"], findings["functions_reached"]), (8, 8))
        self.assertEqual(self.files(), {})

    def test_a_wrong_result(self) -> None:
        difference = self.reproduced("result", planting("11111", "11110"))
        self.assertEqual(len(difference["calls"]), 1)
        self.assertEqual(int(difference["interpreter"]) ^ int(difference["c"]), 1)

    def test_a_missed_trap(self) -> None:
        difference = self.reproduced("trap", planting(r"trap\(LAKSA_UNREACHABLE\)", "return"))
        self.assertEqual(difference["c"], "a return")

    def test_a_wrong_trap_kind(self) -> None:
        difference = self.reproduced("trap", planting("LAKSA_UNREACHABLE", "LAKSA_DIVIDE_BY_ZERO"))
        self.assertIn('"unreachable" in the interpreter', difference["message"])
        self.assertIn('"integer divide by zero" in the C', difference["message"])

    def test_one_wrong_byte_of_memory(self) -> None:
        difference = self.reproduced("memory", planting("33333", "(33333 ^ 0x400000)"))
        self.assertRegex(
            difference["message"], r"address 1002 \(0x3ea\) is \d+ \(0x..\) .* but \d+ \(0x..\) in"
        )

    def test_a_stray_byte_in_a_large_memory_is_blamed_on_the_right_call(self) -> None:
        module = self.write("large.wat", VICTIM.read_text().replace("memory 1 2", "memory 256 257"))
        fault = planting("77777", "(mem.bytes[9000001] |= w_ticks == 3, 77777)")
        difference = self.reproduced("memory", fault, module)
        self.assertEqual((difference["address"], difference["calls"]), (9000001, ["tick()"] * 3))

    def test_a_stray_byte_that_a_later_call_overwrites(self) -> None:
        module = self.write("large.wat", VICTIM.read_text().replace("memory 1 2", "memory 256 257"))
        calls = "--invoke tick --invoke mix 1 --invoke keep 2 --invoke tick".split()
        fault = planting("11111", "(mem.bytes[1003] = 9, 11111)")
        difference = self.caught("memory", fault, *calls, module=module)
        self.assertEqual((difference["address"], difference["calls"]), (1003, ["mix(1)"]))

    def test_a_wrong_lane_that_is_stored(self) -> None:
        text = """(memory 256) (func (export "f") (param i32) (v128.store (i32.const 248)
            (i32x4.replace_lane 3 (i32x4.splat (local.get 0))
              (i32.xor (local.get 0) (i32.const 11111)))))"""
        module = self.write("lanes.wat", text)
        self.assertEqual(
            self.reproduced("memory", planting("11111", "11110"), module)["address"], 260
        )

    def test_a_wrong_import_argument(self) -> None:
        difference = self.reproduced("import argument", planting("44444", "44445"))
        self.assertEqual(difference["place"], "argument 1 of the import env.log")

    def test_a_missed_import_call(self) -> None:
        difference = self.reproduced("import", planting(r"\tw_\w*ping\(\);", ""))
        self.assertEqual((difference["interpreter"], difference["c"]), ("env.ping", "env.log"))

    def test_a_wrong_global_that_is_not_exported(self) -> None:
        difference = self.reproduced("global", planting("55555", "55554"))
        self.assertEqual(difference["place"], "global 2 (hidden)")

    def test_a_wrong_table_element(self) -> None:
        difference = self.reproduced("table", planting(r"(w_slots), 2,", r"\1, 1,"))
        self.assertEqual(difference["place"], "element 1 of table 0 (slots)")

    def test_growth_that_fails_with_room_to_spare(self) -> None:
        self.reproduced("result", planting(r"laksa_grow\(&mem, 1\)", "0xffffffff"))

    def test_an_endless_loop(self) -> None:
        fault = planting(r"trap\(LAKSA_UNREACHABLE\)", "for (;;) {}")
        self.assertEqual(len(self.caught("hang", fault)["calls"]), 1)
        self.assertIn('(invoke "guard"', self.read("found.wast"))

    def test_a_dropped_endless_loop(self) -> None:
        module = self.write("spin.wat", f'{ANSWER} (func (export "spin") (loop (br 0)))')
        fault = planting(r"(static void w_spin\(void\)\n\{)", r"\1 return;")
        self.assertEqual(
            self.caught("trap", fault, module=module)["interpreter"], "an endless loop"
        )

    def test_a_crash(self) -> None:
        self.reproduced("crash", planting(r"trap\(LAKSA_UNREACHABLE\)", "__builtin_trap()"))

    def test_shrinking_keeps_only_the_calls_that_a_fault_needs(self) -> None:
        difference = self.reproduced("result", planting("77777", "77778"))
        self.assertEqual(difference["calls"], ["tick()"] * 3)

    def test_the_script_supplies_every_kind_of_import(self) -> None:
        self.reproduced("result", planting("12345", "12346"), EVERY_IMPORT)

    def test_a_fault_on_a_board(self) -> None:
        fault = planting("33333", "33332", "arm-none-eabi-gcc")
        self.assertEqual(self.caught("memory", fault, "--board", "mps2-an386")["address"], 1000)


class NoFalseAlarms(DiffTest):
    def reasons(self, text: str, *options: Word, status: int = 0) -> set[str]:
        findings = self.findings(self.write("app.wat", text), *options, status=status)
        self.assertIsNone(findings["difference"])
        return {reason for reason, calls in findings["reasons"].items() if calls}

    def test_an_arithmetic_nan_is_compared_as_a_class(self) -> None:
        text = """(global (mut f64) (f64.const 0))
            (func (export "f") (param f32 f64) (result f32)
              (global.set 0 (f64.neg (f64.sqrt (local.get 1))))
              (f32.div (local.get 0) (local.get 0)))"""
        self.assertEqual(self.reasons(text), set())

    def test_the_bits_of_an_arithmetic_nan_are_inconclusive(self) -> None:
        for use in (
            "(f32.store (i32.const 0) {})",
            "(i32.store (i32.const 0) (i32.reinterpret_f32 {}))",
            "(f64.store (i32.const 0) (f64.promote_f32 {}))",
            "(f32.store (i32.const 0) (f32.copysign (f32.const 1) {}))",
            "(v128.store (i32.const 0) (f32x4.splat {}))",
            "(v128.store (i32.const 0) (f32x4.sqrt (f32x4.splat (local.get 0))))",
        ):
            body = use.format("(f32.sqrt (local.get 0))")
            with self.subTest(use):
                text = f'(memory 1) (func (export "f") (param f32) {body})'
                self.assertEqual(self.reasons(text), {"nan"})

    def test_the_bits_of_a_nan_that_is_only_moved_are_compared(self) -> None:
        text = """(func (export "f") (param f32) (result i32)
            (i32.reinterpret_f32 (f32.neg (local.get 0))))"""
        self.assertEqual(self.reasons(text, "--invoke", "f", "nan", "--calls", "200"), set())

    def test_a_stack_that_either_side_exhausts(self) -> None:
        text = """(func $f (export "f") (param i32) (result i32)
            (if (result i32) (local.get 0)
              (then (i32.rotl (call $f (i32.sub (local.get 0) (i32.const 1))) (local.get 0)))
              (else (i32.const 1))))"""
        self.assertEqual(self.reasons(text), {"stack"})
        calls = "--invoke f 1000 --invoke f 2".split()
        self.assertEqual(self.reasons(text, *calls), set())
        self.assertEqual(self.reasons(text, *calls, "--stack", "2K"), {"stack"})

    def test_exhausted_ram_starts_both_sides_afresh(self) -> None:
        text = """(memory 1) (global (mut i32) (i32.const 0))
            (func (export "f") (param i32) (result i32)
              (global.set 0 (i32.add (global.get 0) (i32.const 1)))
              (memory.fill (i32.const 0) (global.get 0) (local.get 0))
              (global.get 0))"""
        findings = self.findings(self.write("app.wat", text), "--ram", "4K")
        self.assertEqual(findings["calls"], 1000)
        self.assertGreater(findings["reasons"]["ram"], 0)
        self.assertGreater(findings["returned"], 300)

    def test_exhausted_fuel(self) -> None:
        scarce = planting(r"(app_set_fuel\(uint64_t (\w+)\)\n\{)", r"\1 \2 = 50;")
        text = """(func (export "f") (param i32)
            (local.set 0 (i32.and (local.get 0) (i32.const 255)))
            (loop (br_if 0 (i32.ge_s (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))
                                     (i32.const 0)))))"""
        self.assertEqual(self.reasons(text, "--fuel"), set())
        self.assertEqual(self.reasons(text, "--fuel", *scarce), {"fuel"})

    def test_growth_that_either_side_refuses(self) -> None:
        text = """(memory 1) (table 0 externref)
            (func (export "memory") (param i32) (result i32) (memory.grow (local.get 0)))
            (func (export "table") (param i32) (result i32)
              (table.grow 0 (ref.null extern) (local.get 0)))"""
        self.assertEqual(self.reasons(text, "--calls", "60"), {"growth"})
        for call in "memory 500", "table 1000000":
            calls = f"--invoke memory 220 --invoke {call} --invoke memory 0".split()
            self.assertEqual(self.reasons(text, *calls), set())
            self.assertEqual(self.reasons(text, *calls, "--board", "mps2-an386"), {"growth"})

    def test_endless_loops(self) -> None:
        text = f"""{ANSWER} (memory 1)
            (func (export "spin") (loop (br_if 0 (i32.eqz (i32.load (i32.const 0))))))
            (func (export "count") (local i32)
              (loop (local.set 0 (i32.add (local.get 0) (i32.const 1))) (br 0)))
            (func (export "write") (loop (i32.store (i32.const 8) (i32.const 1)) (br 0)))"""
        self.assertEqual(self.reasons(text), {"endless", "steps"})

    def test_a_long_loop_that_the_c_compiler_folds(self) -> None:
        text = f"""{ANSWER} (func (export "long") (result i64) (local i64)
            (loop (br_if 0 (i64.ne (local.tee 0 (i64.add (local.get 0) (i64.const 1)))
                                   (i64.const 0x10000000000))))
            (local.get 0))"""
        self.assertEqual(self.reasons(text, "--steps", "1000000"), {"steps"})

    def test_a_start_function_that_never_ends(self) -> None:
        for body, reason in ("", "endless"), ("(call $host)", "steps"):
            text = f"""(import "env" "host" (func $host)) {ANSWER}
                (func $start (loop {body} (br 0))) (start $start)"""
            self.assertEqual(self.reasons(text, "--steps", "1000000", status=1), {reason})

    def test_a_memory_too_large_for_the_interpreter(self) -> None:
        self.assertEqual(self.reasons(f"(memory 65535) {ANSWER}", status=1), {"ram"})

    def test_every_kind_of_import_under_each_option(self) -> None:
        sanitized = ["--cc", "clang-19", "--cflags", " ".join(SANITIZERS)]
        for options in ["-O2"], ["--instances"], ["--linkable"], ["--split", "2"], sanitized:
            with self.subTest(options):
                findings = self.findings(EVERY_IMPORT, *STRICT_C, *options)
                self.assertEqual((findings["inconclusive"], findings["functions_reached"]), (0, 5))

    def test_the_samples(self) -> None:
        for sample in SAMPLES:
            for place in ["--cc", "gcc"], ["--board", "mps2-an386"]:
                with self.subTest(sample.name, place=place):
                    self.findings(sample, "--calls", "200", *STRICT_C, *place)


class Reporting(DiffTest):
    def test_given_calls_are_counted(self) -> None:
        printed = self.laksa("diff", VICTIM, *"--invoke mix -3 --invoke guard -1".split())
        self.assertIn("2 calls: 1 returned, 1 trapped, 0 inconclusive\n2 of 8 functions", printed)

    def test_a_run_that_compares_nothing_fails(self) -> None:
        for text in "(memory 1)", '(func (export "spin") (loop (br 0)))':
            done = self.attempt(WASM2LAKSA, "diff", self.write("app.wat", text))
            self.assertEqual(done.returncode, 1)
            self.assertIn("nothing was compared", done.stdout)

    def test_a_trap_while_instantiating_is_compared(self) -> None:
        module = self.write("app.wat", f'(memory 1) (data (i32.const 65535) "ab") {ANSWER}')
        self.assertIn("traps on both sides", self.laksa("diff", module))

    def test_the_seed_decides_the_calls(self) -> None:
        first, again, other = (self.laksa("diff", VICTIM, "--seed", seed) for seed in "112")
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_what_cannot_be_compared_is_refused(self) -> None:
        for text in (
            '(import "env" "lanes" (func (param v128)))',
            "(func (param v128) (drop (i8x16.relaxed_swizzle (local.get 0) (local.get 0))))",
        ):
            self.assertIn("diff cannot", self.refusal("diff", self.write("app.wat", text + ANSWER)))

    def test_an_error_in_text_has_no_binary_offset(self) -> None:
        message = self.refusal("diff", self.write("a.wat", f"(func (local {'i32 ' * 50_001}))"))
        self.assertRegex(message, "^a.wat: error: too many locals")

    def test_a_wrong_command_line(self) -> None:
        for words in "--invoke mixer", "--invoke mix", "--invoke mix x", "--calls 0", "--seed -1":
            self.refusal("diff", VICTIM, *words.split(), status=2)

    def test_progress_shows_on_a_terminal_only(self) -> None:
        self.assertEqual(self.attempt(WASM2LAKSA, "diff", VICTIM).stderr, "")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        command: list[Word] = ["env", "TERM=xterm", WASM2LAKSA, "diff", VICTIM]
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
        self.assertIn(b"calls made", os.read(screen, 4096))
