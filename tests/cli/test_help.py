"""--help, --version, the man page, and what a mistyped word is answered with."""

import re
import shlex
from pathlib import Path

from support import ROOT, WASM2LAKSA, FolderTest

COMMANDS: list[list[str]] = [[], ["run"], ["wast"], ["diff"], ["opt"]]
ADD = """(module (memory 1) (func (export "_start"))
  (func (export "add") (param i32 i32) (result i32) (i32.add (local.get 0) (local.get 1))))"""


class HelpTest(FolderTest):
    def run_examples(self, on_boards: bool) -> None:
        """Runs the examples that need a board, or those that do not."""
        self.succeed("wat2wasm", self.write("app.wat", ADD))
        self.succeed("cp", "app.wasm", "command.wasm")
        self.write("app.wast", ADD)
        helps = [self.laksa(*command, "--help") for command in COMMANDS]
        examples = [line for text in helps for line in text.split("Examples:\n")[1].splitlines()]
        chosen = [example for example in examples if ("--board" in example) == on_boards]
        self.assertTrue(chosen)
        for example in chosen:
            with self.subTest(example):
                self.laksa(*shlex.split(example.replace("*", "app"))[1:])


class Help(HelpTest):
    def test_the_help_of_each_command_fits_a_screen(self) -> None:
        for command in COMMANDS:
            with self.subTest(command):
                lines = self.laksa(*command, "--help").splitlines()
                self.assertLessEqual(len(lines), 40)
                self.assertEqual([line for line in lines if len(line) > 80], [])

    def test_the_examples_for_the_host_run(self) -> None:
        self.run_examples(on_boards=False)

    def test_the_man_page_and_the_manual_have_every_option_and_pass(self) -> None:
        helps = "".join(self.laksa(*command, "--help") for command in COMMANDS)
        self.write("page.1", self.laksa("--man"))
        page = self.attempt("groff", "-man", "-ww", "-Tascii", "-P-cbou", "page.1")
        self.assertEqual((page.returncode, page.stderr), (0, ""))
        option = r"(?m)^ +(--[\w-]+)"
        passes = re.findall(r"--[\w-]+", helps.split("Passes:")[1].split("Examples:")[0])
        self.assertEqual(
            set(re.findall(option, page.stdout)), {*re.findall(option, helps), *passes}
        )
        options = set(re.findall(option, page.stdout.split("PASSES")[0]))
        pages = [ROOT / "docs/command-line.md", ROOT / "docs/differential-testing.md"]
        listed = {name for path in pages for name in re.findall(r"`(--[\w-]+)", path.read_text())}
        self.assertEqual(options - listed, set())

    def test_the_version_names_the_wabt_that_was_installed(self) -> None:
        cache = (WASM2LAKSA.parent / "CMakeCache.txt").read_text()
        config = Path(re.findall(r"(?m)^wabt_DIR:PATH=(.*)", cache)[0])
        records = [path.name for path in config.parents[2].glob("conda-meta/wabt-*")]
        package = records[0] if records else self.attempt("dpkg-query", "--show", "wabt").stdout
        releases = re.findall(r"\d+\.\d+\.\d+", package)
        if not releases:
            self.skipTest("wabt is from neither conda nor Debian")
        self.assertEqual(self.laksa("--version").splitlines()[1], f"wabt {releases[0]}")


class Mistakes(FolderTest):
    def test_the_word_that_was_meant_is_suggested(self) -> None:
        self.write("a.wat", ADD)
        mistakes = {
            "a.wat -o app.c --prefx p": "--prefix",
            "a.wat -o app.c --prefi=p": "--prefix",
            "a.wat -o app.c --prefi": "--prefix",
            "a.wat -o app.c -prefix p": "--prefix",
            "a.wat -o app.c --RAM 6K": "--ram",
            "a.wat -o app.c --feul": "--fuel",
            "a.wat -o app.c --no-bounds": "--no-bounds-checks",
            "a.wat -o app.c --module-name=p": "--prefix",
            "a.wat -o app.c --enable-tail-call": "--features",
            "-help": "--help",
            "help": "--help",
            "run a.wat --invoek add 1 2": "--invoke",
            "run a.wat --invoke ad 1 2": "add",
            "run a.wat --board mps2-an385": "mps2-an386",
            "run a.wat --board riscv": "riscv32-virt",
            "rnu a.wat --invoke add 1 2": "run",
            "dif a.wat": "diff",
            "opt a.wat --mem2regs": "--mem2reg",
            "opt a.wat --raise-wasm": "--raise-wasm-mlir",
        }
        for line, meant in mistakes.items():
            with self.subTest(line):
                self.assertIn(f"did you mean {meant}?", self.refusal(*line.split(), status=2))

    def test_misplaced_words_are_explained_and_unlike_words_get_no_suggestion(self) -> None:
        self.write("a.wat", ADD)
        self.assertIn("only wasm2laksa opt", self.refusal("a.wat", "--mem2reg", status=2))
        self.assertIn("only to run, diff", self.refusal("a.wat", "--invoke", "add", status=2))
        self.assertIn("needs no command", self.refusal("translate", "a.wat", status=2))
        for word in "--frobnicate", "-x", "--" + "x" * 500:
            self.assertNotIn("did you mean", self.refusal("a.wat", word, status=2))
        self.laksa(self.write("rnu", ADD), "-o", "app.c")
