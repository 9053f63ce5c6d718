"""The manual's examples run, as docs/testing.md describes, and its pages leave nothing out."""

import os
import re
import shutil
import tempfile
from pathlib import Path

from support import ROOT, WASM2LAKSA, FolderTest, code_blocks

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
OTHER_PAGES = [
    ROOT / "CHANGELOG.md",
    ROOT / "wasm-samples/README.md",
    ROOT / "bench/README.md",
    *ROOT.glob("tests/*/*.md"),
]
FILE_NAME = re.compile(r"(?:;;|//|/\*|#) ([\w-]+\.\w+)(?: \*/)?\n")


def prose(page: Path) -> str:
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text())


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Examples(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.succeed("cmake", "--install", WASM2LAKSA.parent, "--prefix", self.folder / "prefix")
        self.shell = ["env", f"PATH={self.folder}/prefix/bin:{os.environ['PATH']}", "bash", "-ec"]

    def check_output(self, printed: str, shown: str) -> None:
        pieces = re.split(r"(?m)^\.\.\.\n", shown)
        if not re.fullmatch(r"(?:.*\n)*".join(map(re.escape, pieces)), printed):
            self.assertEqual(printed, shown)

    def check_page(self, page: Path) -> None:
        (self.folder / "wasm-samples").symlink_to(ROOT / "wasm-samples")
        for path in " ".join(re.findall(r"<!-- copy: (.*) -->", page.read_text())).split():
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

    def test_each_page_prints_what_it_shows(self) -> None:
        root = self.folder
        for page in PAGES:
            self.folder = Path(tempfile.mkdtemp(dir=root))
            with self.subTest(page.name):
                self.check_page(page)


class Pages(FolderTest):
    def test_the_readme_lists_every_page(self) -> None:
        listed = set(re.findall(r"(?m)^\| \[.*?\]\((docs/.*?)\)", PAGES[0].read_text()))
        self.assertEqual(listed, {f"docs/{page.name}" for page in PAGES[1:]})

    def test_every_link_leads_to_a_file_and_a_heading(self) -> None:
        for page in [*PAGES, *OTHER_PAGES]:
            for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose(page)):
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))

    def test_the_ir_page_lists_exactly_our_ops_and_attributes(self) -> None:
        sources = [ROOT / "ir/op_table.h", *ROOT.glob("ir/**/*_ops.h"), *ROOT.glob("ir/text/*.c")]
        name = r"\blaksa\.[a-z][a-z_0-9]+"
        defined = {found for path in sources for found in re.findall(name, path.read_text())}
        self.assertEqual(set(re.findall(name, (ROOT / "docs/ir.md").read_text())), defined)
