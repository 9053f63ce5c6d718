"""MLIR that we did not print: written by hand, printed by upstream, or damaged."""

import random
import re

from support import MLIR_OPT, STAGES, TESTS, WASM2LAKSA, FolderTest

BODY_LINE = 3
WRONG_BODIES = {
    "%y = arith.frobnicate %x : i32": "unknown op 'arith.frobnicate'",
    "%y = arith.addi %x, %nowhere : i32": "%nowhere is not defined",
    "%y = arith.cmpi eq, %x, %x : i64": "does not have this type",
    "%y = arith.addf %x, %x : i32 return": "arith.addf: has operands or a result of the wrong type",
    "%y = arith.constant 256 : i8": "'256' is not a number of type i8",
    "%y = arith.cmpi less, %x, %x : i32": "'less' is not one of eq, ne",
    "%y, %z = arith.addi %x, %x : i32": "the op has 1 results",
    "%y = wasmssa.add %x %x : i32 return": "does not belong to this stage",
    "%y = arith.addi %x, %x : i32": "lacks its terminator",
    "call @nowhere() : () -> ()": "@nowhere is not defined",
    "call @f() : () -> () return": "does not match the type of the function",
    "return %x : i32": "does not match the results",
    "cf.br ^a ^a(%y: i32): return": "passes values that its target does not take",
    "cf.br ^a ^a: return ^a: return": "defined twice",
    '%y = "func.return"() : () -> i32': "func.return: has operands or a result of the wrong type",
    "cf.br ^nowhere": r"\^nowhere is not defined",
    "^entry: cf.br ^entry": "its target does not take",
    "cf.switch %x : i32, [default: ^a, 1: ^b] ^a: cf.br ^b ^b: cf.br ^a": "does not dominate",
    "cf.switch %x : i32, [default: ^a, 1: ^b] ^a: %y = arith.muli %x, %x : i32 cf.br ^b"
    " ^b: %z = arith.muli %y, %y : i32 return": "definition does not dominate",
}


def damaged(text: str, chance: random.Random) -> str:
    """One change, most often to a word of the same kind, so that the verifier is reached too."""
    pattern = chance.choice(
        [r"%\w+", r"\^\w+", r"@\w+", r"\b\d+\b", r"\bu?[if]\d+\b", r"\w+\.\w+", r".*\n", r"\W"]
    )
    matches = list(re.finditer(pattern, text)) or list(re.finditer(r"\w+", text))
    victim = chance.choice(matches)
    replacement = chance.choice(["", chance.choice(matches)[0], chance.choice(matches)[0]])
    return text[: victim.start()] + replacement + text[victim.end() :]


class MlirInput(FolderTest):
    def test_hand_written_modules_run_and_so_do_their_reprints(self) -> None:
        for module in sorted(TESTS.glob("stages/upstream_*.mlir")):
            with self.subTest(module.name):
                self.succeed(*MLIR_OPT, "--mlir-print-debuginfo", module, "-o", "reprint.mlir")
                self.assertEqual(self.laksa("run", module, "--invoke", "check"), "42\n")
                self.assertEqual(self.laksa("run", "reprint.mlir", "--invoke", "check"), "42\n")

    def test_vector_ops_may_be_in_the_generic_form(self) -> None:
        text = self.laksa(TESTS / "stages/vector_ops.wat", "--emit", "raised")
        generic = self.succeed(*MLIR_OPT, "--mlir-print-op-generic", stdin=text)
        for op in "shuffle", "extract", "insert":
            self.assertIn(f'"vector.{op}"', generic)
        self.assertEqual(self.laksa("opt", self.write("generic.mlir", generic)), text)

    def test_initial_values_that_are_attributes_may_have_locations(self) -> None:
        text = self.laksa(TESTS / "stages/symbols.wat", "--emit", "wasmssa")
        self.assertIn("laksa.reference", text)
        reprint = self.succeed(*MLIR_OPT, "--mlir-print-debuginfo", stdin=text)
        self.assertEqual(self.laksa("opt", self.write("reprint.mlir", reprint)), text)

    def test_a_global_cannot_claim_another_type_than_its_value_has(self) -> None:
        variable = 'memref.global @g : memref<i32> = dense<1> {laksa.type = "r"}'
        self.write("a.mlir", f'module attributes {{laksa.stage = "raised"}} {{ {variable} }}')
        self.assertIn("not of the global's type", self.refusal("a.mlir", "-o", "app.c"))

    def test_an_opaque_call_needs_its_callee(self) -> None:
        self.write("a.mlir", 'emitc.func @f() { "emitc.call_opaque"() : () -> () return }')
        self.assertIn("needs the attribute callee", self.refusal("a.mlir", "-o", "app.c"))

    def test_a_group_may_name_any_number_of_results(self) -> None:
        types = ", ".join(["i32"] * 1500)
        body = f"%r:1500 = call @g() : () -> ({types}) return %r#1499 : i32"
        self.write(
            "a.mlir", f"func.func private @g() -> ({types}) func.func @f() -> i32 {{{body}}}"
        )
        self.assertIn("func.return %1499 : i32", self.laksa("opt", "a.mlir"))

    def test_imports_may_state_their_visibility(self) -> None:
        module = """
            wasmssa.import_func "f" from "env" as @f {sym_visibility = "nested", type = (i32) -> ()}
            wasmssa.import_global "g" from "env" as @g nested : i64
        """
        self.laksa(self.write("app.mlir", module), "-o", "app.c")
        self.assertIn("void app_env_f(int32_t);", self.read("app.h"))
        self.assertIn("const int64_t *app_env_g(void);", self.read("app.h"))

    def test_late_stages_of_another_version_are_refused(self) -> None:
        self.write("app.wat", '(func (export "f") (result i32) (i32.const 1))')
        for stage in "optimized", "emitc":
            text = self.laksa("app.wat", "--emit", stage, "-o", "-")
            for version in "", ", laksa.version = 1000":
                self.write("app.mlir", re.sub(r", laksa.version = \d+", version, text))
                self.assertIn("another version", self.refusal("app.mlir", "-o", "app.c"))

    def test_only_the_raising_pass_may_mark_a_table_as_fixed(self) -> None:
        table = 'sym_name = "t", laksa.type = "r", laksa.min = 1, laksa.fixed, laksa.items = [unit]'
        self.write("a.mlir", f'module {{\n"laksa.table"() {{{table}}} : () -> () }}')
        self.assertRegex(self.refusal("a.mlir", "-o", "app.c"), "^a.mlir:2:1: .*not fixed before")

    def test_an_open_bracket_in_dead_code_cannot_hide_a_symbol(self) -> None:
        self.write("a.mlir", "func.func @f() { return ^dead: ( } func.func @g() { return } }")
        self.assertRegex(self.refusal("a.mlir", "-o", "app.c"), "^a.mlir:1:1: .*brackets")

    def test_an_attribute_of_another_kind_of_symbol_is_dropped(self) -> None:
        variable = 'memref.global "private" @g : memref<i32> = dense<1>'
        opening = 'module attributes {laksa.stage = "raised"}'
        self.write("a.mlir", f'{opening} {{ {variable} {{laksa.bytes = "abc"}} }}')
        self.assertIn(f"{variable}\n", self.laksa("opt", "a.mlir"))

    def test_only_data_can_be_marked_as_placed(self) -> None:
        memory = '"laksa.memory"() {sym_name = "m", laksa.min = 1, laksa.placed} : () -> ()'
        self.write("a.mlir", f'module attributes {{laksa.stage = "raised"}} {{ {memory} }}')
        self.assertNotIn("placed", self.laksa("opt", "a.mlir"))
        self.laksa("a.mlir", "-o", "app.c")

    def test_a_wrong_body_is_refused_with_its_line_column_and_cause(self) -> None:
        for body, cause in WRONG_BODIES.items():
            with self.subTest(body):
                self.write("bad.mlir", f"// Wrong.\nfunc.func @f(%x: i32) {{\n  {body}\n}}\n")
                message = self.refusal("bad.mlir", "-o", "app.c")
                self.assertRegex(message, rf"^bad\.mlir:{BODY_LINE}:\d+: error: .*{cause}")

    def test_deep_nesting_needs_no_deep_stack(self) -> None:
        depth = 20000
        opening = "wasmssa.block : {\n" * depth
        closing = "wasmssa.block_return\n}> ^next\n^next:\n" * depth
        self.write("deep.mlir", f"wasmssa.func exported @f() {{{opening}{closing}wasmssa.return}}")
        self.succeed("prlimit", "--stack=262144", WASM2LAKSA, "deep.mlir", "-o", "app.c")
        self.assertIn("app_f(void)", self.read("app.h"))

    def test_damaged_text_is_translated_or_refused_and_never_crashes(self) -> None:
        for stage in STAGES:
            modules = [TESTS / "stages/symbols.wat", TESTS / "stages/upstream_wasmssa.mlir"]
            texts = [self.laksa(module, "--emit", stage) for module in modules]
            for seed in range(400):
                self.write("bad.mlir", damaged(texts[seed % 2], random.Random(seed)))
                done = self.attempt(WASM2LAKSA, "bad.mlir", "-o", "app.c")
                with self.subTest(stage=stage, seed=seed):
                    self.assertIn(done.returncode, (0, 1), done.stderr)
                    expected = r"\Abad\.mlir:\d+:\d+: error: .*\n\Z" if done.returncode else r"\A\Z"
                    self.assertRegex(done.stderr, expected)
