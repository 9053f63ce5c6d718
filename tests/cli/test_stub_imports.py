"""`run --stub-imports`."""

from cli.test_stubs import FUNCTIONS, MEMORY, RUN
from support import FolderTest

EVERY_KIND = f"""(module {FUNCTIONS} {MEMORY} {RUN}
  (func (export "many") (result v128 i32 f64 externref v128)
    (call $many (i32.const 1) (i64.const 2) (f32.const 3) (f64.const 4) (v128.const i64x2 5 6)
                (ref.null extern) (ref.null func)))
  (func (export "catch") (result i32)
    (try (result i32) (do (throw $fault (i32.const 7) (f64.const 1))) (catch $fault drop))))"""
# As a WASM-4 cart: it draws into an imported memory of one page, and its imports give nothing.
CART = """(module (import "env" "memory" (memory 1 1))
  (import "env" "rect" (func $rect (param i32 i32 i32 i32)))
  (import "env" "diskr" (func $diskr (param i32 i32) (result i32)))
  (data (i32.const 0x19a0) "\\05")
  (func (export "update") (result i32)
    (call $rect (i32.const 1) (i32.const 2) (i32.const 3) (i32.const 4))
    (i32.store (i32.const 0xa0) (i32.add (i32.load (i32.const 0xa0)) (i32.load (i32.const 0x19a0))))
    (i32.add (i32.load (i32.const 0xa0)) (call $diskr (i32.const 0) (i32.const 4)))))"""
# As an Emscripten side module: its data and its functions go where imported globals say.
SIDE_MODULE = """(module (import "env" "memory" (memory 256 256))
  (import "env" "__indirect_function_table" (table 1 funcref))
  (import "env" "__memory_base" (global $data i32))
  (import "env" "__table_base" (global $functions i32))
  (import "env" "emscripten_get_now" (func $now (result f64)))
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (data (global.get $data) "\\08\\00\\00\\00\\03\\00\\00\\00hi\\n")
  (elem (global.get $functions) $now)
  (func (export "main") (result f64)
    (drop (call $write (i32.const 1) (global.get $data) (i32.const 1) (i32.const 16)))
    (call_indirect (result f64) (global.get $functions))))"""


class StubsTest(FolderTest):
    def run_stubbed(self, module: str, words: str) -> list[str]:
        name = self.write("a.wat", module)
        return self.laksa("run", name, "--stub-imports", *words.split()).split()


class StubImports(StubsTest):
    def test_every_kind_of_import_is_zero_or_empty(self) -> None:
        zeros = "i32x4:" + ",".join(["0x00000000"] * 4)
        for options in "", "--ram 4K --instances":
            printed = self.run_stubbed(EVERY_KIND, f"{options} --invoke run --invoke many")
            self.assertEqual(printed, ["4", zeros, "0", "0", "null", zeros])
        self.assertEqual(self.run_stubbed(EVERY_KIND, "--invoke catch"), ["7"])

    def test_an_imported_memory_keeps_what_is_written(self) -> None:
        for options in "", "--ram 4K":
            printed = self.run_stubbed(CART, f"{options} --invoke update --invoke update")
            self.assertEqual(printed, ["5", "10"])

    def test_wasi_is_still_supplied(self) -> None:
        for options in "", "--ram 4K":
            self.assertEqual(self.run_stubbed(SIDE_MODULE, f"{options} --invoke main"), ["hi", "0"])

    def test_the_refusal_names_the_option(self) -> None:
        self.assertRegex(self.refusal("run", self.write("a.wat", CART)), "env.rect.*--stub-imports")
