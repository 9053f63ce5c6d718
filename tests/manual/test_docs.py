"""The manual's examples run, as docs/testing.md describes, and its pages leave nothing out."""

import re
from pathlib import Path

from manual.examples import ExamplesTest
from support import ROOT, FolderTest

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
OTHER_PAGES = [
    ROOT / "CHANGELOG.md",
    ROOT / "wasm-samples/README.md",
    ROOT / "bench/README.md",
    *ROOT.glob("tests/*/*.md"),
]


def prose(page: Path) -> str:
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text())


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Examples(ExamplesTest):
    def test_each_page_prints_what_it_shows(self) -> None:
        self.check_pages({page.name: page.read_text() for page in PAGES})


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
