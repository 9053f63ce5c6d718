"""What the Python tests share: running the translator and C compilers in a scratch folder."""

import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parent
ROOT = TESTS.parent
WASM2LAKSA = Path(os.environ.get("WASM2LAKSA", ROOT / "build-test/wasm2laksa")).resolve()
HOSTS = TESTS / "embedding"
SAMPLES = sorted(path for path in ROOT.glob("wasm-samples/*/*") if path.suffix in (".wat", ".wasm"))

STAGES = ["wasmssa", "raised", "optimized", "emitc"]
MLIR_OPT = ["mlir-opt-22", "--allow-unregistered-dialect", "--mlir-disable-threading"]

WARNINGS = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
GCC = ["gcc", "-std=c99", *WARNINGS]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
SANITIZING_CLANG = ["clang-19", "-std=c99", *WARNINGS, "-O1", *SANITIZERS]
ARM_GCC = ["arm-none-eabi-gcc", "-std=c99", *WARNINGS, "-mthumb", "--specs=picolibc.specs"]

Word = str | Path


class FolderTest(unittest.TestCase):
    """Each test runs its commands in an empty folder of its own."""

    time_limit = 1800  # Seconds for one command, after which the test fails and names it.

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="laksa-test-")))

    def write(self, name: str, contents: str | bytes) -> str:
        (self.folder / name).write_bytes(
            contents.encode() if isinstance(contents, str) else contents
        )
        return name

    def read(self, name: Word) -> str:
        return (self.folder / name).read_text()

    def files(self, folder: str = ".") -> dict[str, bytes]:
        paths = (self.folder / folder).iterdir()
        return {path.name: path.read_bytes() for path in paths if path.is_file()}

    def attempt(self, *command: Word, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=self.time_limit,
        )

    def succeed(self, *command: Word, stdin: str = "") -> str:
        done = self.attempt(*command, stdin=stdin)
        if done.returncode:
            words = shlex.join(map(str, command))
            self.fail(
                f"status {done.returncode} from {words}\n{(done.stderr or done.stdout)[:4000]}"
            )
        return done.stdout

    def laksa(self, *arguments: Word) -> str:
        return self.succeed(WASM2LAKSA, *arguments)

    def refusal(self, *arguments: Word, status: int = 1) -> str:
        """The one line of a run that must fail, and must leave the folder as it was."""
        before = self.files()
        done = self.attempt(WASM2LAKSA, *arguments)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"\A[^\n]*error: [^\n]+\n\Z")
        self.assertEqual(self.files(), before)
        return done.stderr

    def build_and_run(self, compiler: list[str], *sources: Word) -> str:
        self.succeed(*compiler, "-I.", *sources, "-lm", "-o", "program")
        return self.succeed("./program")
