"""Generated code, as host programs use it. Their checks are in the C files of this folder."""

from support import GCC, HOSTS, SAMPLES, SANITIZING_CLANG, TESTS, WARNINGS, FolderTest, Word

COMPILERS = {
    "gcc": [*GCC, "-O2"],
    "sanitizers": SANITIZING_CLANG,
    "c++17": ["g++", "-std=c++17", *WARNINGS, "-x", "c++"],
}


class Embedding(FolderTest):
    def check_host(self, *sources: Word, output: str = "") -> None:
        for name, compiler in COMPILERS.items():
            with self.subTest(name):
                self.assertEqual(self.build_and_run(compiler, *sources), output)

    def test_each_sample_prints_its_expected_output(self) -> None:
        for module in SAMPLES:
            with self.subTest(module.name):
                self.laksa(module, "-o", f"{module.stem}.c")
                expected = (module.parent / "expected.txt").read_text()
                self.check_host(f"{module.stem}.c", module.parent / "host.c", output=expected)

    def test_life_cycle_traps_and_calls_in_both_directions(self) -> None:
        self.laksa(HOSTS / "calls.wat", "-o", "app.c")
        self.check_host("app.c", HOSTS / "calls.c")

    def test_a_split_module_behaves_like_the_unsplit_one(self) -> None:
        self.laksa(HOSTS / "calls.wat", "-Os", "--split", "3", "-o", "app.c")
        self.check_host("app.c", "app_1.c", "app_2.c", HOSTS / "calls.c")

    def test_the_host_supplies_memories_tables_and_globals(self) -> None:
        self.laksa(HOSTS / "imports.wat", "-o", "app.c")
        self.check_host("app.c", HOSTS / "imports.c")

    def test_modules_in_one_folder_link_to_each_other(self) -> None:
        self.write("unknown.wat", '(import "owner" "absent" (func))')
        self.write("mistyped.wat", '(import "owner" "depth" (global i32))')
        self.laksa(HOSTS / "owner.wat", "--linkable", "-o", "owner.c")
        self.laksa(HOSTS / "user.wat", "--link", "owner=owner", "--stack", "32K", "-o", "user.c")
        self.laksa("unknown.wat", "--link", "owner=owner", "-o", "unknown.c")
        self.laksa("mistyped.wat", "--link", "owner=owner", "-o", "mistyped.c")
        self.check_host("owner.c", "user.c", "unknown.c", "mistyped.c", HOSTS / "linking.c")

    def test_a_trap_from_an_import_ends_the_linked_modules_that_it_crosses(self) -> None:
        run = '(func (export "run") (param i32) (call $next (local.get 0)))'
        imports = {
            "bottom": '(import "env" "act" (func $next (param i32))) (memory (export "m") 1)',
            "middle": '(import "bottom" "run" (func $next (param i32)))'
            '(import "bottom" "m" (memory 1))',
            "top": '(import "middle" "run" (func $next (param i32)))',
        }
        links: dict[str, list[str]] = {
            "bottom": [],
            "middle": ["--link=bottom=bottom"],
            "top": ["--link=middle=middle"],
        }
        for name, text in imports.items():
            module = self.write(f"{name}.wat", text + run)
            self.laksa(module, "--linkable", *links[name], "-o", f"{name}.c")
        self.check_host("bottom.c", "middle.c", "top.c", HOSTS / "crossing.c")

    def test_a_reset_clears_all_state_and_calls_initialize_once(self) -> None:
        self.laksa(HOSTS / "reset.wat", "--ram=8K", "--trap-names", "-o", "app.c")
        self.check_host("app.c", HOSTS / "reset.c")

    def test_hostile_names_stay_text(self) -> None:
        self.laksa(HOSTS / "names.wat", "--linkable", "-o", "app.c")
        self.assertIn('app_a_b_2(int32_t *r0); /* "a-b" */', self.read("app.h"))
        self.assertNotRegex(self.succeed("gcc", "-std=c99", "-E", "app.h"), r"exit\(")
        self.check_host("app.c", HOSTS / "names.c")

    def test_a_trap_handler_takes_the_place_of_setjmp(self) -> None:
        self.laksa(TESTS / "stack/stack.wat", "-o", "app.c")
        compiler = [*GCC, "-O2", "-DLAKSA_TRAP_HANDLER=on_trap"]
        output = self.build_and_run(compiler, "app.c", HOSTS / "trap_handler.c")
        self.assertEqual(output, "call stack exhausted\n")
        self.assertNotRegex(self.succeed("nm", "program"), "setjmp|longjmp")

    def test_fast_math_stops_only_a_module_with_float_arithmetic(self) -> None:
        self.laksa(TESTS / "stages/numeric_ops.wat", "-o", "floats.c")
        self.laksa(HOSTS / "calls.wat", "-o", "moves.c")
        done = self.attempt(*GCC, "-ffast-math", "-fsyntax-only", "floats.c")
        self.assertRegex(done.stderr, "error: #error .*without -ffast-math")
        self.succeed(*GCC, "-ffast-math", "-fsyntax-only", "moves.c")

    def test_a_fixed_memory_needs_no_heap(self) -> None:
        self.laksa(TESTS.parent / "wasm-samples/crc32/crc32.wat", "-o", "app.c")
        self.succeed(*GCC, "-O2", "-c", "app.c")
        self.assertNotRegex(self.succeed("nm", "--undefined-only", "app.o"), "alloc|free")

    def test_the_same_input_gives_the_same_bytes_in_any_folder(self) -> None:
        for folder in "first", "second":
            (self.folder / folder).mkdir()
            for module in [*SAMPLES, TESTS / "stages/symbols.wat"]:
                self.laksa(module, "--split", "2", "-o", f"{folder}/{module.stem}.c")
        self.assertEqual(self.files("first"), self.files("second"))
