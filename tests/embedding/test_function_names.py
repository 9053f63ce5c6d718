"""Names from the name section: in the debugger, and in traps."""

from support import GCC, HOSTS, SANITIZING_CLANG, WARNINGS, WASM2LAKSA, FolderTest

NESTED = """(module
  (func $inner.most (param $divisor i32) (result i32)
    (i32.div_u (i32.const 6) (local.get $divisor)))
  (func $outer (export "go") (param i32) (result i32) (call $inner.most (local.get 0)))
  (func (export "_start") (drop (call $outer (i32.const 0)))))"""


class FunctionNames(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.succeed("wat2wasm", "--debug-names", self.write("app.wat", NESTED))

    def test_gdb_breaks_on_function_names_and_shows_them_in_a_backtrace(self) -> None:
        for options, marker in ("", "w_"), ("--split=2", "app__w_"):
            self.laksa("app.wasm", "--main", "-o", "app.c", *options.split())
            self.succeed(*GCC, "-g", *sorted(self.folder.glob("app*.c")), "-o", "program")
            commands = [f"break {marker}inner_most", "run", "backtrace"]
            shown = self.succeed("gdb", "-nx", "-batch", *(f"-ex={c}" for c in commands), "program")
            self.assertRegex(
                shown, rf"#0 +{marker}inner_most \(divisor_=0\).*\n#1 .* {marker}outer "
            )

    def test_a_host_learns_where_each_trap_happened(self) -> None:
        builds = {
            "": SANITIZING_CLANG,
            "-O0 --fuel": ["g++", "-std=c++17", *WARNINGS],
            "--ram 4K": GCC,
            "--split 2": [*GCC, "-O2"],
        }
        for options, compiler in builds.items():
            with self.subTest(options):
                self.laksa(
                    HOSTS / "trap_names.wat", "--trap-names", *options.split(), "-o", "app.c"
                )
                self.build_and_run(compiler, *self.folder.glob("app*.c"), HOSTS / "trap_names.c")

    def test_run_and_main_name_the_function_that_trapped(self) -> None:
        expected = "trap: integer divide by zero (in function inner.most)\n"
        for options in "", "--instances", "--board mps2-an386", "--board microbit --trap-names":
            with self.subTest(options):
                self.assertIn(expected, self.refusal("run", "app.wasm", *options.split()))
        self.laksa("app.wasm", "--main", "--trap-names", "--instances", "-o", "app.c")
        self.succeed(*GCC, "app.c", "-o", "program")
        self.assertEqual(self.attempt("./program").stderr, "./program: " + expected)

    def test_a_name_may_be_missing_long_or_hold_a_line_break(self) -> None:
        self.succeed("wat2wasm", "app.wat")
        self.assertIn("(in function func_0)", self.refusal("run", "app.wasm"))
        self.write("long.wat", f'(start 0) (func (export "a\\nb{"é" * 4000}") unreachable)')
        message = self.refusal("run", "long.wat", "--cflags", "-std=c99 -pedantic -Werror")
        self.assertRegex(message, r"instantiating: unreachable \(in function a.+bé+\)")

    def test_names_are_left_out_without_trap_names(self) -> None:
        self.laksa("app.wasm", "-o", "app.c")
        self.assertNotRegex(self.succeed(*GCC, "-E", "app.c"), r"inner\.most|trap_site|->function")
        reported = self.attempt(WASM2LAKSA, "run", "app.wasm", "--report")
        self.assertRegex(reported.stderr, r"divide by zero\n")
