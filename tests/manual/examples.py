"""Runs the examples of Markdown pages, as docs/testing.md describes."""

import os
import re
import shutil
import tempfile
from pathlib import Path

from support import ROOT, WASM2LAKSA, FolderTest

FILE_NAME = re.compile(r"(?:;;|//|/\*|#) ([\w-]+\.\w+)(?: \*/)?\n")


def code_blocks(page: str) -> list[tuple[str, str]]:
    """The language and the text of each fenced block."""
    return re.findall(r"^```(\w*)\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)


class ExamplesTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.succeed("cmake", "--install", WASM2LAKSA.parent, "--prefix", self.folder / "prefix")
        self.shell = ["env", f"PATH={self.folder}/prefix/bin:{os.environ['PATH']}", "bash", "-ec"]

    def check_output(self, printed: str, shown: str) -> None:
        pieces = re.split(r"(?m)^\.\.\.\n", shown)
        if not re.fullmatch(r"(?:.*\n)*".join(map(re.escape, pieces)), printed):
            self.assertEqual(printed, shown)

    def check_page(self, page: str) -> None:
        (self.folder / "wasm-samples").symlink_to(ROOT / "wasm-samples")
        for path in " ".join(re.findall(r"<!-- copy: (.*) -->", page)).split():
            shutil.copy(ROOT / path, self.folder)
        blocks = code_blocks(page)
        for (language, text), following in zip(blocks, [*blocks[1:], ("", "")]):
            if language == "sh":
                printed = self.succeed(*self.shell, text)
                if following[0] == "text":
                    self.check_output(printed, following[1])
            elif language == "console" and "$ wasm2laksa " in text:
                for step in re.split(r"(?m)^\$ ", text)[1:]:
                    command, shown = re.split(r"(?<!\\)\n", step, maxsplit=1)
                    printed = self.attempt(*self.shell, f"exec 2>&1; {command}").stdout
                    self.check_output(printed, shown)
            elif language != "text" and (name := FILE_NAME.match(text)):
                self.write(name[1], text)
            elif language in ("console", "bash", "shell", ""):
                self.assertNotRegex(text, r"(?m)^wasm2laksa ", "make it `sh`, so that it is run")

    def check_pages(self, pages: dict[str, str]) -> None:
        """Runs each page, given by name, in a folder of its own."""
        root = self.folder
        for name, page in pages.items():
            self.folder = Path(tempfile.mkdtemp(dir=root))
            with self.subTest(name):
                self.check_page(page)
