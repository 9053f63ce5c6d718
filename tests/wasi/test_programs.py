"""Programs in C, C++ and Rust do what they do under Node, through --main and through `run`."""

from support import GCC, WASM2LAKSA, Word
from wasi.toolchains import HERE, WasiTest

VARIABLE = "GIVEN=a b=c"
ARGUMENTS = ["--help", "", 'two "wörds"\\??/\n']
# Longer than any buffer on the way, with lines that look like those of the harness.
INPUT = "= 0 1\n% é\n" + "the quick brown fox\n" * 700 + "no line end"

TRAP = '(func (export "_start") unreachable)'
REACTOR = """
(import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
(memory 1) (data (i32.const 0) "\\08\\00\\00\\00\\04\\00\\00\\00= 1\\n")
(func (export "say") (param i32) (result i32)
  (call $write (local.get 0) (i32.const 0) (i32.const 1) (i32.const 16)))
(func (export "leave") (param i32) (result i32) (call $exit (local.get 0)) (i32.const 1))
(func (export "fail") unreachable)
"""


class Programs(WasiTest):
    def outcome(self, *command: Word) -> tuple[int, str, str]:
        done = self.attempt(*command, stdin=INPUT)
        return done.returncode, done.stdout, done.stderr

    def under_node(self, source: str, status: int) -> tuple[int, str, str]:
        node: list[Word] = ["node", "--no-warnings", HERE / "node_wasi.js"]
        expected = self.outcome(*node, self.build_module(source), VARIABLE, *ARGUMENTS)
        self.assertEqual(expected[0], status, expected[2])
        return expected

    def with_main(self, *options: str) -> tuple[int, str, str]:
        self.laksa("app.wasm", "-o", "app.c", "--main", "--env", VARIABLE, *options)
        self.succeed(*GCC, *self.folder.glob("app*.c"), "-lm", "-o", "program")
        return self.outcome("./program", *ARGUMENTS)

    def with_run(self, *options: str) -> tuple[int, str, str]:
        variables = ["--env", "GIVEN=replaced", "--env", VARIABLE]
        return self.outcome(WASM2LAKSA, "run", "app.wasm", *variables, *options, "--", *ARGUMENTS)

    def test_c(self) -> None:
        expected = self.under_node("tour.c", 3)
        self.assertEqual(self.with_main(), expected)
        # Once packed, its segments no longer show where the writable data starts.
        self.succeed("wasm-opt", "--memory-packing", "app.wasm", "-o", "app.wasm")
        self.assertEqual(self.with_main("--instances", "--split", "2", "--ram=16K"), expected)
        strict = " ".join(["-O0", *GCC[1:]])
        self.assertEqual(self.with_run("--instances", "--fuel", "--cflags", strict), expected)
        self.assertEqual(self.with_run("--board", "mps2-an386", "--cflags", strict), expected)

    def test_cxx(self) -> None:
        expected = self.under_node("words.cc", 12)
        self.assertEqual(self.with_main(), expected)

    def test_rust(self) -> None:
        expected = self.under_node("lines.rs", 4)
        self.assertEqual(self.with_main(), expected)

    def test_main_prints_a_trap(self) -> None:
        self.write("app.wasm", f"(module {TRAP})")
        self.assertEqual(self.with_main(), (1, "", "./program: trap: unreachable\n"))

    def test_run_invokes_a_reactor(self) -> None:
        run: list[Word] = [WASM2LAKSA, "run", self.write("app.wat", REACTOR), "--invoke"]
        self.assertEqual(self.outcome(*run, "say", "1"), (0, "= 1\n0\n", ""))
        self.assertEqual(self.outcome(*run, "say", "2", "--", "word"), (0, "0\n", "= 1\n"))
        self.assertEqual(self.outcome(*run, "leave", "0"), (0, "", ""))
        self.assertEqual(self.outcome(*run, "leave", "7"), (7, "", ""))
        self.assertEqual(
            self.outcome(*run, "fail"),
            (1, "", "app.wat: error: trap: unreachable (in function fail)\n"),
        )

    def test_wrong_uses_are_refused(self) -> None:
        translate = [self.write("app.wat", REACTOR), "-o", "app.c"]
        self.assertIn("_start", self.refusal(*translate, "--main"))
        self.assertIn("--emit", self.refusal(*translate, "--main", "--emit=raised", status=2))
        self.assertIn("needs --main", self.refusal(*translate, "--env", "A=b", status=2))
        self.assertIn("NAME=VALUE", self.refusal("run", "app.wat", "--env", "A", status=2))
