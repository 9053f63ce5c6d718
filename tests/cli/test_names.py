"""No name from a module leaves its comment, string or identifier, or drives a terminal."""

import re
import shlex
import sys

from limits.large_modules import GET, ZERO, module, number, sized, vector, x
from support import GCC, STAGES, TESTS, WASM2LAKSA, FolderTest

# Each would leave ESCAPED as code, if it could.
BREAKS = ["*/", "*\\\n/", "*??/\n/", '"', '\\"', "??/", "\n", "\r", "\0", "\\", "%s%n", "$@^", "/*"]
BREAKS += ["\x1b[2J", "\x85", "\x9b", "\u202e", "\u2066", "\u2028", "\ufeff", "\\u0022", "%:", "'"]
NAMES = [f"{one} ESCAPED {one}".encode() for one in BREAKS] + [b"", b"x" * 5000 + b"\\"]
UNSAFE = "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]"


def named_everywhere(imports: bool) -> bytes:
    imported = len(NAMES) if imports else 0
    every = range(imported + len(NAMES))
    return module(
        *[GET + x("280200 1a 412a")] * len(NAMES),
        names=vector(number(i) + sized(NAMES[i % len(NAMES)]) for i in every),
        imports=[sized(name) * 2 + x("0000") for name in NAMES[:imported]],
        globals=[x("7f01") + ZERO],
        exports=[
            *(
                sized(NAMES[i % len(NAMES)] + b"f" * (i >= len(NAMES))) + b"\0" + number(i)
                for i in every
                if NAMES[i % len(NAMES)]
            ),
            *(sized(b"g" + name) + x("0300") for name in NAMES),
        ],
    )


class Names(FolderTest):
    def test_hostile_names_stay_text_in_the_c(self) -> None:
        self.write("a.wasm", named_everywhere(imports=True))
        for options in (
            ["--trap-names", "--stubs", "stubs.c", "--report"],
            ["--linkable", "--split", "2"],
            ["--instances", "--ram", "8K", "--report", "--stubs", "stubs.c"],
        ):
            with self.subTest(options):
                printed = self.laksa("a.wasm", "-o", "app.c", *options)
                self.assertNotRegex(printed, UNSAFE)
                for path in [*self.folder.glob("app*"), *self.folder.glob("stubs.c")]:
                    self.assertRegex(path.read_bytes(), rb"\A[\t\n -~]*\Z")
                    code = self.succeed(*GCC, "-E", "-P", "-xc", path)
                    outside = re.sub(r'"(\\.|[^"\\\n])*"', "", code)
                    self.assertNotRegex(outside, r"\bESCAPED\b")
                    self.succeed(*GCC, "-Wno-overlength-strings", "-fsyntax-only", "-xc", path)
                    if path.suffix == ".c":
                        path.unlink()

    def test_hostile_names_survive_mlir_text(self) -> None:
        self.laksa(self.write("a.wasm", named_everywhere(imports=True)), "-o", "app.c")
        expected = self.read("app.h")
        for stage in STAGES:
            self.laksa("a.wasm", "--emit", stage, "-o", "a.mlir")
            self.assertNotRegex(self.read("a.mlir"), UNSAFE)
            self.laksa("a.mlir", "-o", "app.c")
            self.assertEqual(self.read("app.h"), expected)

    def test_hostile_names_are_escaped_in_messages_and_saved_scripts(self) -> None:
        self.write("alone.wasm", named_everywhere(imports=False))
        self.write("a.wasm", named_everywhere(imports=True))
        listed = self.laksa("run", "alone.wasm")
        self.assertNotRegex(listed, UNSAFE)
        self.assertEqual(len(listed.splitlines()), 2 * len(NAMES) + 1)
        self.assertNotRegex(self.refusal("run", "a.wasm"), UNSAFE)
        for name in NAMES:
            twice = self.write("twice.wasm", module(GET, exports=[sized(name) + x("0000")] * 2))
            self.assertNotRegex(self.refusal("opt", twice), UNSAFE)

        planting = [sys.executable, str(TESTS / "diff/planting_cc.py"), r"\b42\b", "43", "gcc"]
        done = self.attempt(WASM2LAKSA, "diff", "a.wasm", "--cc", shlex.join(planting))
        self.assertIn("ESCAPED", done.stdout)
        self.assertNotRegex(done.stdout + self.read("a.diff.wast"), UNSAFE)
        self.assertIn(" 0 failed", self.laksa("wast", "a.diff.wast"))
