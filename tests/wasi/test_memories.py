"""WASI's pointers refer to the memory that is exported as "memory"."""

from support import GCC, SANITIZING_CLANG, FolderTest

IMPORT = """(import "wasi_snapshot_preview1" "fd_write"
  (func $write (param i32 i32 i32 i32) (result i32)))"""
# Only $public has a second page. The count that the first call stores there is the second's size.
BODY = r"""
(data (memory $public) ({address}.const 65536)
  "\10\00\01\00\03\00\00\00" "\13\00\01\00\00\00\00\00" "right\n")
(func (export "_start")
  (drop (call $write (i32.const 1) (i32.const 65536) (i32.const 1) (i32.const 65548)))
  (drop (call $write (i32.const 1) (i32.const 65544) (i32.const 1) (i32.const 0)))
  (if (i32.ne (call $write (i32.const 1) (i32.const 131068) (i32.const 1) (i32.const 0))
              (i32.const 21))
    (then unreachable)))
"""
EXPORT = '(export "memory" (memory $public))'
LATER = f"(memory 1) (memory $public 2) {EXPORT}"
MEMORIES = {
    "first": f"(memory $public 2) (memory 1) {EXPORT}",
    "later": LATER,
    "64-bit": f'(memory (export "other") 1) (memory $public i64 2) {EXPORT}',
    "imported": f'(import "a" "x" (memory 1)) (import "a" "y" (memory $public 2)) {EXPORT}',
    "after an imported one": f'(import "a" "x" (memory 1)) (memory $public 2) {EXPORT}',
    "without the export": '(memory $public 2) (memory (export "other") 1) (func (export "memory"))',
}
OWN_WRITE = """
#include "app.h"
#include <stdio.h>
int32_t app_wasi_snapshot_preview1_fd_write(int32_t fd, int32_t vectors, int32_t n, int32_t sum)
{
    char byte;
    if (vectors == 65536 && app_memory_read(65552, &byte, 1) == LAKSA_MEMORY_OUT_OF_BOUNDS)
        fwrite(app_memory()->bytes + 65552, 6, 1, stdout);
    return (void)fd, (void)n, (void)sum, 21;
}
"""


class Memories(FolderTest):
    def module(self, memories: str) -> str:
        body = BODY.format(address="i64" if "i64" in memories else "i32")
        return self.write("app.wat", f"{IMPORT} {memories} {body}")

    def test_main_uses_the_exported_memory(self) -> None:
        for name, memories in MEMORIES.items():
            for options in ["--split=2"], ["--instances"]:
                with self.subTest(name, options=options):
                    module = self.module(memories)
                    self.laksa(module, "-o", "app.c", "--main", "--stubs=app_imports.c", *options)
                    self.assertEqual(self.build_and_run(GCC, *self.folder.glob("*.c")), "right\n")

    def test_run_uses_the_exported_memory(self) -> None:
        sanitized = ["--cc", " ".join(SANITIZING_CLANG)]
        for options in sanitized, ["--instances", "--board=mps2-an386"]:
            self.assertEqual(self.laksa("run", self.module(LATER), *options), "right\n")

    def test_a_replaced_call_reaches_the_memory_through_its_export(self) -> None:
        self.laksa(self.module(LATER), "-o", "app.c", "--main")
        self.write("host.c", OWN_WRITE)
        self.assertEqual(self.build_and_run(GCC, "app.c", "host.c"), "right\n")
