"""Odd paths, a full disk, missing tools and signals: a clear message, and nothing lost or left."""

import os
import resource
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from large_modules import MIB, calls, measure
from support import GCC, TESTS, WASM2LAKSA, FolderTest, Word

ANSWER = '(module (func (export "f") (result i32) (i32.const 42)))'
SCRIPT = ANSWER + '(assert_return (invoke "f") (i32.const 42))'
ENDLESS = '(module (func (export "f") (loop (br 0))))'
TRANSLATING = [
    ["a.wat", "-o", "app.c"],
    ["a.wat", "-o", "app.c", "--split", "3"],
    ["a.wat", "--emit", "emitc", "-o", "app.mlir"],
    ["opt", "a.wat", "-o", "app.mlir"],
]
EXECUTING = [["run", "a.wat", "--invoke", "f"], ["wast", "a.wast"], ["diff", "a.wat"]]
FAULTY_CC = shlex.join([sys.executable, str(TESTS / "diff/planting_cc.py"), r"\b42\b", "43", "gcc"])
NOBODY = 65534


class Surroundings(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.scratch = self.folder / "tmp"
        self.scratch.mkdir()
        self.environment = os.environ | {"TMPDIR": str(self.scratch), "LC_ALL": "C"}
        self.write("a.wat", ANSWER)
        self.write("a.wast", SCRIPT)
        self.write("app.mlir", "// earlier")
        self.laksa(self.write("earlier.wat", "(module)"), "-o", "app.c")

    def start(self, *arguments: Word, **more: Any) -> "subprocess.Popen[str]":
        usual = {"stdout": subprocess.PIPE, "stdin": subprocess.DEVNULL, "env": self.environment}
        settings: dict[str, Any] = {**usual, **more}
        process = subprocess.Popen(
            [WASM2LAKSA, *arguments],
            cwd=self.folder,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            **settings,
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def finish(self, process: "subprocess.Popen[str]", status: int) -> str:
        errors = process.communicate(timeout=120)[1]
        self.assertEqual(process.returncode, status, errors)
        self.assertEqual(list(self.scratch.iterdir()), [])
        self.wait_until(lambda: not processes_of(process))
        return errors

    def failure(self, *arguments: Word, **more: Any) -> str:
        before = self.files()
        errors = self.finish(self.start(*arguments, **more), 1)
        self.assertEqual(self.files(), before)
        return errors

    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 30
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.005)


def processes_of(leader: "subprocess.Popen[str]") -> list[str]:
    """The names of the living processes in its session."""
    names = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            name, rest = path.read_text().split("(", 1)[1].rsplit(")", 1)
        except OSError:
            continue
        state, _, _, session = rest.split()[:4]
        if int(session) == leader.pid and state != "Z":
            names.append(name)
    return names


class Paths(Surroundings):
    def test_no_name_reaches_a_shell_or_passes_for_an_option(self) -> None:
        for name in "two words", "-x", "@a.wat", "$(touch X);`touch X`, 'é' %s":
            with self.subTest(name):
                (self.folder / name).mkdir()
                self.environment["TMPDIR"] = name
                self.write(f"{name}.wat", ANSWER)
                self.write(f"{name}.wast", SCRIPT)
                self.laksa("-o", f"{name}/{name}.c", "--", f"{name}.wat")
                self.succeed(*GCC, "-fsyntax-only", f"./{name}/{name}.c")
                before = self.files(), sorted(os.listdir(self.folder / name))
                for words in (
                    ["run", "--invoke=f", "--", f"{name}.wat"],
                    ["wast", "--board", "mps2-an386", "--", f"{name}.wast"],
                    ["diff", "--calls=1", "--cflags=-O0", "--", f"{name}.wat"],
                ):
                    self.finish(self.start(*words), 0)
                self.assertEqual((self.files(), sorted(os.listdir(self.folder / name))), before)

    def test_the_command_that_diff_suggests_can_be_pasted(self) -> None:
        done = self.attempt(WASM2LAKSA, "diff", "a.wat", "--cc", FAULTY_CC, "-o", "-a $b.wast")
        suggested = shlex.split(done.stdout.rsplit(": ", 1)[1])
        self.assertEqual(suggested, ["wasm2laksa", "wast", "./-a $b.wast"])

    def test_a_name_that_an_include_cannot_hold_is_refused(self) -> None:
        for name in 'a"b', "a\nb", "a??=b", "a\\b", "a\u202eb", os.fsdecode(b"a\xffb"):
            self.assertIn("cannot include", self.refusal("a.wat", "-o", f"{name}.c"))

    def test_the_longest_file_name_works(self) -> None:
        self.laksa("a.wat", "-o", "a" * 253 + ".c")
        self.assertIn("too long", self.refusal("a.wat", "-o", "a" * 254 + ".c"))


class Overwriting(Surroundings):
    def test_no_link_leads_to_the_input(self) -> None:
        for kind in "symlink_to", "hardlink_to":
            for name in "new.c", "new.h", "new_1.c", "new_shared.h":
                with self.subTest(name=name, kind=kind):
                    getattr(self.folder / name, kind)(self.folder / "a.wat")
                    self.assertIn(name, self.refusal("a.wat", "-o", "new.c", "--split", "2"))
                    (self.folder / name).unlink()

    def test_nor_does_a_redirection(self) -> None:
        with open(self.folder / "a.wat") as source:
            self.assertIn("overwrite the input", self.failure("-", "-o", "a.wat", stdin=source))
        with open(self.folder / "a.wat", "a") as source:
            self.assertIn("overwrite the input", self.failure("opt", "a.wat", stdout=source))

    def test_a_file_of_the_users_stays(self) -> None:
        for name in "a.c", "a.h", "a_1.c", "a_shared.h", "laksa.h":
            with self.subTest(name):
                self.write(name, "int mine;\n")
                message = self.refusal("a.wat", "-o", "./a.c", "--split", "2")
                self.assertIn(f"{name} is in the way", message)
                (self.folder / name).unlink()

    def test_diff_replaces_only_its_own_script(self) -> None:
        for _ in range(2):
            self.assertEqual(self.finish(self.start("diff", "a.wat", "--cc", FAULTY_CC), 1), "")
        self.write("a.diff.wast", ";; mine")
        self.assertIn("a.diff.wast is in the way", self.failure("diff", "a.wat", "--cc", FAULTY_CC))

    def test_a_link_stays_a_link(self) -> None:
        (self.folder / "link.mlir").symlink_to("app.mlir")
        self.laksa("opt", "a.wat", "-o", "link.mlir")
        self.assertTrue((self.folder / "link.mlir").is_symlink())
        self.assertIn("42", self.read("app.mlir"))

    def test_two_outputs_cannot_be_one_file(self) -> None:
        (self.folder / "app.h").unlink()
        (self.folder / "app.h").symlink_to("app.c")
        self.assertIn("are one file", self.refusal("a.wat", "-o", "app.c"))


class FailedWrites(Surroundings):
    def test_a_full_disk(self) -> None:
        def fill() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

        for words in TRANSLATING + EXECUTING:
            with self.subTest(words):
                self.assertRegex(self.failure(*words, preexec_fn=fill), "cannot write .*too large")

    def test_a_folder_that_is_read_only(self) -> None:
        # Root writes anywhere, so it becomes another user, who needs a copy within reach.
        user = {"user": NOBODY} if os.geteuid() == 0 else {}
        copy = shutil.copy(WASM2LAKSA, self.folder)
        for folder in self.scratch, self.folder:
            folder.chmod(0o555)
        for words in TRANSLATING + EXECUTING:
            with self.subTest(words):
                self.assertIn("Permission denied", self.failure(*words, executable=copy, **user))

    def test_a_standard_output_that_is_closed_or_full(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer) as closed, open("/dev/full", "w") as full:
            printing = [["opt", "a.wat"], ["a.wat", "-o", "app.c", "--report"], ["--help"]]
            for words in printing + EXECUTING:
                for stream in closed, full:
                    with self.subTest(words=words, stream=stream.name):
                        errors = self.failure(*words, stdout=stream)
                        self.assertRegex(errors, r"\A.*cannot write to standard output.*\n\Z")

    def test_no_memory(self) -> None:
        self.write("large.wasm", calls(100_000))
        before = self.files()
        for mebibytes in range(8, 44, 4):
            cost = measure(
                self.folder, "large.wasm", "-o", "app.c", seconds=20, memory=mebibytes * MIB
            )
            self.assertEqual((cost.status, cost.errors), (1, "wasm2laksa: error: out of memory\n"))
            self.assertEqual(self.files(), before)


class MissingTools(Surroundings):
    def test_the_message_names_the_tool_and_its_package(self) -> None:
        tools = self.folder / "bin"
        tools.mkdir()
        self.environment["PATH"] = str(tools)
        self.environment.pop("CC", None)
        for words in EXECUTING:
            self.assertRegex(self.failure(*words), "'cc'.*package gcc")
            self.assertIn("gcc-arm-none-eabi", self.failure(*words, "--board", "microbit"))
        (tools / "arm-none-eabi-gcc").symlink_to("/bin/true")
        for words in EXECUTING:
            self.assertIn("qemu-system-arm", self.failure(*words, "--board", "microbit"))


class Interrupts(Surroundings):
    def interrupt(self, is_busy: Callable[[list[str]], object], *words: Word) -> None:
        """A terminal signals the whole group, and `kill` only the one process."""
        for send, number in (os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM):
            with self.subTest(words=words, signal=number.name):
                before = self.files()
                process = self.start(
                    *words, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
                )
                self.wait_until(lambda: is_busy(processes_of(process)))
                send(process.pid, number)
                errors = self.finish(process, -number)
                self.assertRegex(errors, r"\Awasm2laksa: stopped by a signal: \w+\n\Z")
                self.assertEqual(self.files(), before)

    def test_while_it_writes(self) -> None:
        self.write("a.wat", calls(200_000))
        for words in TRANSLATING:
            self.interrupt(lambda _: list(self.folder.glob(".wasm2laksa-*")), *words)
        self.interrupt(lambda _: list(self.scratch.glob("*/*/*")), "run", "a.wat")

    def test_while_it_parses_text(self) -> None:
        self.write("a.wat", "(func (drop (i32.const 1)))" * 200_000)
        self.interrupt(lambda names: len(names) > 1, *TRANSLATING[0])

    def test_while_it_compiles(self) -> None:
        compiler = self.folder / self.write("cc.sh", "#!/bin/sh\ntouch $TMPDIR/mine\nsleep 600\n")
        compiler.chmod(0o755)
        for words in EXECUTING:
            self.interrupt(lambda names: "sleep" in names, *words, "--cc", compiler)

    def test_while_the_program_runs(self) -> None:
        self.write("a.wat", ENDLESS)
        self.write("a.wast", ENDLESS + '(invoke "f")')
        for words in EXECUTING[:2]:
            self.interrupt(lambda names: "program" in names, *words)
        board = ["--board", "mps2-an386"]
        self.interrupt(lambda names: "qemu-system-arm" in names, *EXECUTING[0], *board)

    def test_while_the_interpreter_runs(self) -> None:
        goes_on = "(i64.ne (local.get 0) (i64.const 0))"
        counting = "(local.set 0 (i64.add (local.get 0) (i64.const 1)))"
        self.write(
            "a.wat", f'(func (export "f") (local i64) (loop {counting} (br_if 0 {goes_on})))'
        )
        self.interrupt(
            lambda names: names.count("wasm2laksa") > 1 and list(self.scratch.glob("*/*/script")),
            *["diff", "a.wat", "--steps", str(10**15), "--calls", "100"],
        )
