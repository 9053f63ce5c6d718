"""What a user sees at the prompt: messages, exit statuses, and the files left behind."""

import codecs

from cli.feature_modules import MODULES
from support import ROOT, WASM2LAKSA, FolderTest

HEADER = b"\0asm\1\0\0\0"
ADD = """(module
  ;; A comment, which ends with its line.
  (func (export "add") (param i32 i32) (result i32)
    (i32.add (local.get 0) (local.get 1))))
"""
SAMPLE = (ROOT / "wasm-samples/sensor_filter/sensor_filter.wasm").read_bytes()
# One function, declared to give an i32, that gives an i64.
INVALID = HEADER + bytes.fromhex("01 05 01 60 00 01 7f  03 02 01 00  0a 06 01 04 00 42 00 0b")

OFFSET = "0x[0-9a-f]+"
BAD_INPUTS: dict[str, tuple[str | bytes, str, str]] = {
    "empty.wasm": (b"", "0x0", "empty"),
    "empty.wat": (b"", "1:1", "empty"),
    "picture.wasm": (b"\x89PNG\r\n\x1a\n", "0x0", "not a WebAssembly binary"),
    "header.wasm": (HEADER[:6], OFFSET, "truncated"),
    "truncated.wasm": (SAMPLE[: len(SAMPLE) // 2], OFFSET, "truncated"),
    "section.wasm": (HEADER + b"\x63\0", OFFSET, "section"),
    "component.wasm": (b"\0asm\x0d\0\1\0", OFFSET, "component"),
    "invalid.wasm": (INVALID, "0x1[9ab]", "type mismatch"),
    "component.wat": ("\n(component)", r"2:\d+", "component"),
    "syntax.wat": ("(module\n  (func i32.frobnicate))", "2:9", "i32.frobnicate"),
    "unclosed.wat": ("(module\n  (func", r"2:\d+", "expected"),
    "name.wat": ("(module\n  (func\n    (call $nowhere)))", r"3:\d+", "nowhere"),
    "invalid.wat": ("(module\n  (func\n    (i32.eqz (f32.const 0)) drop))", r"3:\d+", "mismatch"),
}
PROPOSALS = {
    "tail-call": "(func (return_call 0))",
    "multi-memory": "(memory 1) (memory 1)",
    "memory64": "(memory i64 1)",
    "threads": "(memory 1 1 shared)",
    "exceptions": "(tag)",
}


class BadInput(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.laksa(self.write("good.wat", ADD), "-o", "app.c")

    def test_one_line_gives_the_file_the_place_and_the_cause(self) -> None:
        for name, (contents, place, cause) in BAD_INPUTS.items():
            with self.subTest(name):
                message = self.refusal(self.write(name, contents), "-o", "app.c")
                self.assertRegex(message, f"^{name}:{place}: error: .*{cause}")

    def test_a_feature_that_is_not_accepted_is_named(self) -> None:
        for feature, fields in PROPOSALS.items():
            with self.subTest(feature):
                self.write("new.wat", f"(module\n{fields})")
                self.succeed("wat2wasm", "--enable-all", "new.wat")
                for name, place in ("new.wat", r"2:\d+"), ("new.wasm", OFFSET):
                    message = self.refusal(name, "--features", "wasm2", "-o", "app.c")
                    self.assertRegex(message, f"^{name}:{place}: error: .*{feature}")

    def test_a_valid_module_translates_or_its_feature_is_named(self) -> None:
        for features, modules in MODULES.items():
            names = features.split()
            others = ",".join(sorted(set(" ".join(MODULES).split()) - set(names)))
            for module in modules:
                for command in ["opt"], ["opt", "--features", others]:
                    with self.subTest(module=module, command=command):
                        done = self.attempt(WASM2LAKSA, *command, self.write("new", module))
                        if done.returncode:
                            self.assertRegex(done.stderr, f"the feature ({'|'.join(names)})")

    def test_an_identifier_is_not_mistaken_for_a_new_instruction(self) -> None:
        name = "i16x8.relaxed_dot_i8x16_i7x16_s"
        self.laksa("opt", self.write("name.wat", f'(func ${name} (export "{name}"))'))

    def test_a_binary_cut_anywhere_is_refused_unless_it_is_still_a_module(self) -> None:
        self.succeed("wat2wasm", "good.wat")
        binary = (self.folder / "good.wasm").read_bytes()
        for size in range(len(binary)):
            self.write("cut.wasm", binary[:size])
            if self.attempt("wasm-validate", "cut.wasm").returncode:
                self.assertRegex(self.refusal("cut.wasm", "-o", "app.c"), f"^cut.wasm:{OFFSET}: ")
            else:
                self.laksa("cut.wasm", "-o", "app.c")

    def test_an_unreadable_input_is_named(self) -> None:
        self.assertRegex(self.refusal("gone.wasm", "-o", "app.c"), "^gone.wasm: .*No such file")
        self.assertRegex(self.refusal(".", "-o", "app.c"), "directory")

    def test_every_command_refuses_in_the_same_way(self) -> None:
        self.write("bad.wasm", INVALID)
        expected = self.refusal("bad.wasm", "-o", "app.c")
        self.assertEqual(self.refusal("bad.wasm", "--split", "3", "-o", "new.c"), expected)
        self.assertEqual(self.refusal("bad.wasm", "--emit", "raised", "-o", "new.mlir"), expected)
        self.assertEqual(self.refusal("opt", "bad.wasm", "--raise-wasm-mlir"), expected)
        self.assertEqual(self.refusal("run", "bad.wasm"), expected)

    def test_an_output_that_cannot_be_written_is_named(self) -> None:
        self.assertIn("gone/app.c", self.refusal("good.wat", "-o", "gone/app.c"))
        self.assertIn("No space", self.refusal("good.wat", "--emit", "emitc", "-o", "/dev/full"))

    def test_neither_the_input_nor_a_header_of_the_users_is_overwritten(self) -> None:
        self.assertIn("overwrite the input", self.refusal("good.wat", "-o", "good.wat"))
        self.write("mine.h", "int mine;\n")
        self.assertIn("mine.h is in the way", self.refusal("good.wat", "-o", "mine.c"))

    def test_an_earlier_stage_cannot_be_emitted(self) -> None:
        self.laksa("good.wat", "--emit", "emitc", "-o", "late.mlir")
        self.assertIn("comes after raised", self.refusal("late.mlir", "--emit", "raised"))
        self.assertIn("needs the stage raised", self.refusal("opt", "good.wat", "--mem2reg"))


class InputForms(FolderTest):
    def test_text_reads_the_same_however_it_was_saved(self) -> None:
        self.laksa(self.write("clean.wat", ADD), "-o", "app.c")
        expected = self.read("app.c")
        for extension, text in ("wat", ADD), ("mlir", self.laksa("opt", "clean.wat")):
            forms: dict[str, str | bytes] = {
                f"crlf.{extension}": text.replace("\n", "\r\n"),
                f"cr.{extension}": text.replace("\n", "\r"),
                f"bom.{extension}": codecs.BOM_UTF8 + text.encode(),
                f"wide.{extension}": text.encode("utf-16"),
                f"UPPER.{extension.upper()}": text,
                "renamed.txt": text,
            }
            for name, contents in forms.items():
                with self.subTest(name):
                    self.laksa(self.write(name, contents), "-o", "app.c")
                    self.assertEqual(self.read("app.c"), expected)

    def test_a_script_reads_the_same_however_it_was_saved(self) -> None:
        script = (
            ADD + ';; é\n(assert_return (invoke "add" (i32.const 1) (i32.const 2)) (i32.const 3))'
        )
        self.write("cr.wast", script.replace("\n", "\r"))
        self.write("wide.wast", script.encode("utf-16"))
        printed = self.succeed(WASM2LAKSA, "wast", "cr.wast", "wide.wast", "-", stdin=script)
        self.assertEqual(printed, "6 passed, 0 failed, 0 skipped\n")

    def test_a_dash_reads_standard_input(self) -> None:
        self.succeed(WASM2LAKSA, "-", "--prefix=sum", "-o", "app.c", stdin=ADD)
        self.assertIn("sum_add(", self.read("app.h"))


class WrongCommandLines(FolderTest):
    def test_status_is_2_and_the_message_names_the_mistake(self) -> None:
        self.write("a.wat", ADD)
        mistakes = {
            "": "no input file",
            "a.wat": "-o app.c",
            "a.wat -o": "-o needs a value",
            "a.wat b.wat -o app.c": "b.wat",
            "a.wat -o app.c --frobnicate": "--frobnicate",
            "a.wat -o app.c -O7": "-O7",
            "a.wat -o app.c --emit llvm": "llvm",
            "a.wat -o app.c --stack lots": "lots",
            "a.wat -o app.c --split 0": "--split 0",
            "a.wat -o app.c --prefix 1st": "1st",
            "a.wat -o app.c --link env": "MODULE=PREFIX",
            "a.wat -o app.c --features wasm9": "wasm9",
            "a.wat -o app.c --linkable=yes": "takes no value",
            "a.wat -o app.c --invoke add": "--invoke",
            "opt a.wat --no-such-pass": "--no-such-pass",
            "run a.wat --board abacus": "mps2-an386",
            "run a.wat --invoke sub": "exports add",
            "run a.wat --invoke add 1": "takes 2 arguments",
            "run a.wat --invoke add 1 two": "'two'",
            "run a.wat --invoke add 1 4294967296": "'4294967296'",
            "wast": "no input file",
        }
        for line, words in mistakes.items():
            with self.subTest(line):
                self.assertIn(words, self.refusal(*line.split(), status=2))

    def test_each_command_has_its_own_help(self) -> None:
        for command in "run", "wast", "opt":
            self.assertIn(f"Usage: wasm2laksa {command} ", self.laksa(command, "--help"))


class Run(FolderTest):
    def echo(self, types: str, *arguments: str) -> list[str]:
        body = " ".join(f"local.get {index}" for index in range(len(types.split())))
        self.write("echo.wat", f'(func (export "echo") (param {types}) (result {types}) {body})')
        return self.laksa("run", "echo.wat", "--invoke", "echo", *arguments).split()

    def test_integers_may_be_negative_unsigned_or_hexadecimal(self) -> None:
        results = self.echo("i32 i32 i32 i64", "-3", "4294967295", "0x10", "-9223372036854775808")
        self.assertEqual(results, ["-3", "-1", "16", "-9223372036854775808"])

    def test_floats_and_references_print_as_they_are_typed(self) -> None:
        words = ["0.1", "-0", "-inf", "nan:0x200001", "1e-300", "null"]
        self.assertEqual(self.echo("f32 f32 f64 f32 f64 externref", *words), words)

    def test_options_and_arguments_come_in_any_order(self) -> None:
        self.write("a.wat", ADD)
        for line in (
            "a.wat --invoke add 2 -3 -O0",
            "--invoke=add a.wat -- 2 -3",
            "a.wat --cc tcc --cflags=-Os --invoke add 2 -3",
            "a.wat --invoke add 2 -3 --cc gcc",
        ):
            with self.subTest(line):
                self.assertEqual(self.laksa("run", *line.split()), "-1\n")

    def test_without_invoke_it_calls_start_or_lists_the_exports(self) -> None:
        self.write("trap.wat", '(func (export "_start") unreachable)')
        self.assertIn("trap: unreachable", self.refusal("run", "trap.wat"))
        self.assertIn("add(i32, i32) -> i32", self.laksa("run", self.write("a.wat", ADD)))

    def test_a_module_with_imports_is_refused_by_their_names(self) -> None:
        self.write("a.wat", '(import "env" "tick" (func))')
        self.assertIn("env.tick", self.refusal("run", "a.wat"))


class Wast(FolderTest):
    def test_a_wrong_result_or_trap_kind_fails_with_its_line(self) -> None:
        script = """(module (func (export "div") (param i32) (result i32)
              (i32.div_u (i32.const 6) (local.get 0))))
            (assert_return (invoke "div" (i32.const 2)) (i32.const 4))
            (assert_trap (invoke "div" (i32.const 0)) "integer overflow")
            (assert_return (invoke "div" (i32.const 2)) (i32.const 3))
        """
        done = self.attempt(WASM2LAKSA, "wast", self.write("a.wast", script))
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, r"\d+ passed, 2 failed, 0 skipped\n\Z")
        self.assertRegex(done.stdout + done.stderr, r"(?s)a\.wast:3.*a\.wast:4")
