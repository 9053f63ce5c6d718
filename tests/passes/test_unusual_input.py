"""Passes hold up on valid input, and in orders, that a translation seldom or never gives them."""

import re
import subprocess

from support import TESTS, FolderTest

PASSES = TESTS / "passes"
BYTES = "memref<?xi8>"

GROWING = """
(memory 1)
(func (export "f") (param $p i32) (param $end i32)
  (drop (i32.add (i32.load offset=4 (local.get $end)) (i32.load (local.get $end))))
  (loop
    (drop (memory.grow (i32.const 1)))
    (i32.store (local.get $p) (i32.add (i32.load16_u offset=4 (local.get $p))
                                       (i32.load offset=8 (local.get $p))))
    (br_if 0 (i32.ne (local.tee $p (i32.add (local.get $p) (i32.const 4))) (local.get $end))))
  (memory.fill (local.get $end) (i32.const 0) (i32.const 6)))
"""

TWO_CALLERS = """
(memory 1)
(func $read (param i32) (result i32) (i32.load (local.get 0)))
(func (export "near") (result i32) (call $read (i32.const 8)))
(func (export "far") (param i32) (result i32) (return_call $read (local.get 0)))
"""


def raised(body: str) -> str:
    return f"""
module attributes {{laksa.stage = "raised"}} {{
  "laksa.memory"() {{sym_name = "memory", laksa.min = 1}} : () -> ()
  func.func @f(%p: i32) -> i32 {{
    %memory = "laksa.handle"() {{of = @memory}} : () -> {BYTES}
    {body}
    return %x : i32
  }}
}}"""


def load(memory: str, pointer: str, between: str = "", alignment: int = 1) -> str:
    return f"""
    %ok = "laksa.check"({memory}, {pointer}) {{reach = 4}} : ({BYTES}, i32) -> i1
    {between}
    %at = "laksa.address"({pointer}, %ok) {{hint = 4}} : (i32, i1) -> index
    %view = memref.view {memory}[%at][] : {BYTES} to memref<i32>
    %x = memref.load %view[] {{alignment = {alignment}}} : memref<i32>"""


class UnusualInput(FolderTest):
    def assert_compiles(self, text: str) -> None:
        self.laksa(self.write("last.mlir", text), "-o", self.folder / "app.c")
        subprocess.run(["gcc", "-fsyntax-only", "-Werror", self.folder / "app.c"], check=True)

    def test_passes_may_follow_the_threading_of_the_base(self) -> None:
        module = self.write("app.wat", GROWING)
        first = ["--raise-wasm-mlir", "--mem2reg", "--canonicalize", "--thread-memory-base"]
        for later in (
            ["--expand-bulk", "--convert-to-emitc"],
            ["--version-loops", "--convert-to-emitc"],
            ["--merge-checks"],
            ["--ram", "4K"],
            ["--ram", "4K", "--plan-ram", "--convert-to-emitc"],
        ):
            with self.subTest(later):
                self.assert_compiles(self.laksa("opt", module, *first, *later))

    def test_handle_may_be_a_block_argument(self) -> None:
        body = f"cf.br ^next(%memory : {BYTES})\n^next(%m: {BYTES}):" + load("%m", "%p")
        module = self.write("app.mlir", raised(body))
        self.assert_compiles(self.laksa("opt", module, "--convert-to-emitc"))

    def test_large_alignment_stays_a_power_of_two(self) -> None:
        module = self.write("app.mlir", raised(load("%memory", "%p", alignment=65536)))
        self.assertIn("alignment = 128", self.laksa("opt", module))

    def test_offset_does_not_rest_on_a_trap_after_the_guard(self) -> None:
        trap = """%big = arith.cmpi ugt, %p, %c8 : i32
            "laksa.trap_if"(%big) {kind = "unreachable"} : (i1) -> ()"""
        other = f'%other = "laksa.check"(%memory, %p) {{reach = 1}} : ({BYTES}, i32) -> i1\n'
        body = "%c8 = arith.constant 8 : i32\n%q = arith.addi %p, %c8 : i32"
        module = self.write("app.mlir", raised(body + load("%memory", "%q", other + trap)))
        self.assertNotIn("offset = 8", self.laksa("opt", module, "--drop-checks"))

    def test_aligned_access_keeps_its_own_guard(self) -> None:
        early = f'%early = "laksa.check"(%memory, %p) {{reach = 4}} : ({BYTES}, i32) -> i1'
        module = self.write("app.mlir", raised(early + load("%memory", "%p", alignment=4)))
        result = self.laksa("opt", module, "--drop-checks")
        self.assertRegex(result, r'(%\w+) = "laksa.proven".*\n.*"laksa.address"\(%\w+, \1\)')

    def test_tail_call_counts_among_the_callers(self) -> None:
        module = self.write("app.wat", TWO_CALLERS)
        result = self.laksa("opt", module, "--raise-wasm-mlir", "--mem2reg", "--drop-checks")
        self.assertIn('"laksa.check"', result)

    def test_roots_are_added_once(self) -> None:
        once = self.laksa("opt", PASSES / "root_exceptions.mlir", "--root-exceptions")
        twice = self.laksa("opt", self.write("once.mlir", once), "--root-exceptions")
        self.assertEqual(twice.count("laksa.drop_roots"), once.count("laksa.drop_roots"))

    def test_checks_merge_across_a_chain_of_pointers_without_a_store(self) -> None:
        def loads(offset: int) -> str:
            return "".join(f"(i32.load offset={offset} (local.get {i})) i32.add " for i in range(8))

        chain = "(local.get 0)" + " i32.load" * 9
        module = self.write(
            "app.wat",
            f"""(memory 1) (func (export "f") (param{" i32" * 8})
              (loop (i32.const 0) {loads(0)} {chain} i32.add {loads(4)} (local.get 1) i32.store
                    (br 0)))""",
        )
        passes = ["--raise-wasm-mlir", "--mem2reg", "--canonicalize", "--merge-checks"]
        self.assertEqual(self.laksa("opt", module, *passes).count('"laksa.fits"'), 8)

    def test_emitc_text_keeps_the_types_of_a_kernels_parameters(self) -> None:
        kernel = self.write("app.mlir", "func.func @f(%x: i32) -> i32 { return %x : i32 }")
        text = self.laksa("opt", kernel, "--convert-to-emitc")
        self.assertTrue(re.search(r"emitc.cast %\w+ : i32 to ui32", text), text)
        self.assert_compiles(text)
