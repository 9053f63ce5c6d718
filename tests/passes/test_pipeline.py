"""The pipeline meets the needs of passes, and refuses an order that cannot work."""

from support import TESTS, FolderTest

PASSES = TESTS / "passes"

# Only a branch that is never taken grows the memory.
DEAD_GROWTH = """
module attributes {laksa.stage = "raised"} {
  "laksa.memory"() {sym_name = "memory", laksa.min = 1} : () -> ()
  func.func @probe(%p: i32) {
    %memory = "laksa.handle"() {of = @memory} : () -> memref<?xi8>
    %never = arith.constant false
    cf.cond_br %never, ^grow, ^check
  ^grow:
    %old_size = "laksa.memory_grow"(%memory, %p) : (memref<?xi8>, i32) -> i32
    cf.br ^check
  ^check:
    %ok = "laksa.check"(%memory, %p) {reach = 4} : (memref<?xi8>, i32) -> i1
    return
  }
}
"""


class Needs(FolderTest):
    def test_need_is_met_by_running_its_giver(self) -> None:
        module = PASSES / "lower_tail_calls.mlir"
        result = self.laksa("opt", module, "--limit-stack")
        self.assertNotIn("laksa.tail_call", result)
        self.assertEqual(
            result, self.laksa("opt", module, "--lower-tail-calls", "--summarize", "--limit-stack")
        )

    def test_pass_without_the_need_runs_no_giver(self) -> None:
        result = self.laksa("opt", PASSES / "lower_tail_calls.mlir", "--cse")
        self.assertIn("laksa.tail_call", result)

    def test_giver_runs_once(self) -> None:
        """Each run of legalize-kernel adds its traps, so a second one shows."""
        opt = ("opt", PASSES / "kernel_checks.mlir", "--fuel", "--lower-affine")
        by_need = self.laksa(*opt, "--convert-to-emitc")
        by_name = self.laksa(*opt, "--legalize-kernel", "--convert-to-emitc")
        twice = self.laksa(*opt, "--legalize-kernel", "--legalize-kernel", "--convert-to-emitc")
        self.assertEqual(by_name, by_need)
        self.assertNotEqual(twice, by_need)

    def test_fuel_is_counted_once_however_often_the_pass_runs(self) -> None:
        opt = ("opt", PASSES / "count_fuel.mlir", "--fuel", "--count-fuel")
        once, twice = self.laksa(*opt), self.laksa(*opt, "--count-fuel")
        for op in ("spend_fuel", "memory_price"):
            self.assertIn(op, once)
            self.assertEqual(twice.count(op), once.count(op), op)

    def test_stale_summary_is_refreshed(self) -> None:
        module = self.write("app.mlir", DEAD_GROWTH)
        kept = self.laksa("opt", module, "--summarize", "--thread-memory-base")
        self.assertIn("laksa.current", kept)
        fresh = self.laksa("opt", module, "--summarize", "--canonicalize", "--thread-memory-base")
        self.assertIn("laksa.fixed", fresh)
        self.assertNotIn("laksa.current", fresh)

    def test_summary_in_the_input_is_not_trusted(self) -> None:
        edited = DEAD_GROWTH.replace("(%p: i32) {", "(%p: i32) attributes {laksa.never_grows} {")
        module = self.write("app.mlir", edited)
        self.assertIn("never_grows", self.laksa("opt", module, "--cse"))
        self.assertNotIn("never_grows", self.laksa("opt", module, "--limit-stack"))


class Order(FolderTest):
    def test_wrong_order_names_the_pass_and_both_stages(self) -> None:
        for test, passes, message in [
            ("raise_numeric", ["--cse"], "not wasmssa: put --raise-wasm-mlir before it"),
            ("cse", ["--raise-wasm-mlir"], "raise-wasm-mlir needs the stage wasmssa, not raised"),
            ("cse", ["--convert-to-emitc", "--cse"], "cse needs the stage raised, not emitc"),
            ("cse", ["--build-thunks"], "not raised: put --convert-to-emitc before it"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.refusal("opt", PASSES / f"{test}.mlir", *passes))

    def test_pass_for_the_other_kind_of_input_is_refused(self) -> None:
        for test, option, message in [
            ("cse", "--lower-affine", "lower-affine is for kernels, and this is wasm"),
            ("cse_regions", "--drop-checks", "drop-checks is for wasm, and this is a kernel"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.refusal("opt", PASSES / f"{test}.mlir", option))
