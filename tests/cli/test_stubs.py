"""--stubs: the starter builds as it is, and is the user's once edited."""

from support import ARM_GCC, GCC, SANITIZING_CLANG, WARNINGS, WASM2LAKSA, FolderTest

FUNCTIONS = """
  (import "env" "tick" (func $tick))
  (import "env" "tick" (func))
  (import "a */ b" "many??/" (func $many (param i32 i64 f32 f64 v128 externref funcref)
    (result v128 i32 f64 externref v128)))
  (import "env" "read" (func $read (param i32) (result i32)))
  (import "env" "base" (global $base i32))
  (import "env" "level" (global (mut f64)))
  (import "env" "lanes" (global v128))
  (import "env" "handle" (global externref))
  (import "env" "table" (table 2 8 funcref))
  (import "env" "empty" (table 0 externref))
  (import "env" "fault" (tag $fault (param i32 f64)))
  (import "wasi_snapshot_preview1" "sched_yield" (func (result i32)))
"""
MEMORY = '(import "env" "memory" (memory 2 3))'
RUN = """(func (export "run") (result i32)
  (call $tick)
  (i32.add (call $read (global.get $base)) (i32.add (table.size 0) (memory.size))))"""
MAIN = """#include "app.h"
#include <stdio.h>
int main(void)
{
    int32_t sum = -1;
    if (app_instantiate(SELF) || app_instantiate(SELF) || app_run(SELF_AND &sum))
        return 1;
    printf("%d", (int)sum);
    return app_release(SELF);
}
"""
SMALL = '(import "env" "read" (func (param i32) (result i32)))'


class Stubs(FolderTest):
    def build(self, compiler: list[str], *options: str) -> str:
        self.laksa("app.wat", "-o", "app.c", "--stubs", "stubs.c", *options)
        main = MAIN.replace("SELF_AND", "SELF," if "--instances" in options else "")
        if "--instances" in options:
            main = main.replace("{", "{ static app_instance one;", 1).replace("SELF", "&one")
        self.write("main.c", main.replace("SELF", ""))
        parts = ["app_1.c"] if "--split=2" in options else []
        return self.build_and_run(compiler, "app.c", *parts, "stubs.c", "main.c")

    def test_every_kind_of_import_links_and_instantiates_in_every_mode(self) -> None:
        self.write("app.wat", f"(module {FUNCTIONS} {MEMORY} {RUN})")
        for options in "", "--instances --fuel --trap-names", "--linkable --split=2":
            with self.subTest(options):
                self.assertEqual(self.build(GCC, *options.split()), "4")
        self.assertEqual(self.build(SANITIZING_CLANG), "4")
        self.assertEqual(self.build(["g++", "-std=c++17", *WARNINGS]), "4")
        self.write("app.wat", f"(module {FUNCTIONS} (memory 2) {RUN})")
        self.assertEqual(self.build(GCC, "--ram", "4K"), "4")
        self.succeed(*ARM_GCC, "-c", "stubs.c")

    def test_linked_imports_are_left_to_their_module(self) -> None:
        self.laksa(self.write("a.wat", SMALL), "-o", "app.c", "--link", "env=e", "--stubs", "s.c")
        self.assertNotIn("read", self.read("s.c"))
        self.succeed(*GCC, "-c", "s.c")

    def test_stubs_in_another_folder_find_the_header(self) -> None:
        for folder in "source", "made/by us":
            (self.folder / folder).mkdir(parents=True)
        self.write("a.wat", SMALL + MEMORY)
        self.laksa("a.wat", "-o", "made/by us/app.c", "--stubs", "source/stubs.c")
        self.succeed(*GCC, "-c", "source/stubs.c")

    def test_unedited_stubs_are_updated_and_edited_ones_are_kept(self) -> None:
        command = ["a.wat", "-o", "app.c", "--stubs", "stubs.c"]
        self.write("a.wat", SMALL)
        self.laksa(*command)
        self.write("a.wat", SMALL + '(import "env" "later" (func))')
        self.laksa(*command)
        self.assertIn("app_env_later", self.read("stubs.c"))
        for mine in self.read("stubs.c").replace("return 0", "return 7"), "int mine;":
            self.write("stubs.c", mine)
            (self.folder / "app.c").unlink()
            done = self.attempt(WASM2LAKSA, *command)
            self.assertEqual((done.returncode, self.read("stubs.c")), (0, mine))
            self.assertIn("stubs.c holds your own text", done.stderr)
            self.assertIn("app.c", self.files())
        self.assertIn("app_env_later(void)\n{", self.laksa(*command[:-1], "-"))

    def test_force_replaces_a_foreign_file_but_not_edited_stubs(self) -> None:
        command = [self.write("a.wat", SMALL), "-o", "app.c", "--stubs", "stubs.c"]
        self.write("stubs.c", "int mine;\n")
        self.assertIn("--force", self.attempt(WASM2LAKSA, *command).stderr)
        self.laksa(*command, "--force")
        self.assertIn("return 0", self.read("stubs.c"))
        self.write("stubs.c", self.read("stubs.c").replace("return 0", "return 7"))
        self.laksa(*command, "--force")
        self.assertIn("return 7", self.read("stubs.c"))

    def test_stubs_cannot_replace_the_input_or_another_output(self) -> None:
        self.write("a.wat", SMALL)
        for _ in "before any output", "and after":
            for name in "app.c", "./app.h", "laksa.h":
                message = self.refusal("a.wat", "-o", "app.c", "--stubs", name)
                self.assertIn("writes that file too", message)
            self.laksa("a.wat", "-o", "app.c")
        self.laksa("a.wat", "-o", "app.c", "--stubs", "a.wat")
        self.assertEqual(self.read("a.wat"), SMALL)
        self.assertIn("gone/s.c", self.refusal("a.wat", "-o", "app.c", "--stubs", "gone/s.c"))

    def test_a_memory_may_have_pages_of_one_byte(self) -> None:
        self.write(
            "app.wat", f'(module {FUNCTIONS} (import "e" "m" (memory 70 90 (pagesize 1))) {RUN})'
        )
        if self.attempt(
            WASM2LAKSA, "opt", self.write("try.wat", "(memory 1 (pagesize 1))")
        ).returncode:
            self.skipTest("needs a later wabt")
        self.assertEqual(self.build(SANITIZING_CLANG), "72")
