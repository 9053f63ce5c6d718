"""The manual's examples run, and its reference pages leave nothing out."""

import os
import re
import shutil

from support import ROOT, WASM2LAKSA, FolderTest, code_blocks


class Manual(FolderTest):
    def check_examples(self, page: str) -> None:
        """A source names its file in its first comment; a `text` block is what `sh` printed."""
        path = f"PATH={WASM2LAKSA.parent}:{os.environ['PATH']}"
        printed, shown = [], []
        for language, text in code_blocks(ROOT / page):
            if language in ("wat", "c"):
                self.write(text.split()[1], text)
            elif language == "sh":
                printed.append(self.succeed("env", path, "bash", "-e", "-c", text))
            elif language == "text":
                shown.append(text)
        self.assertTrue(shown)
        self.assertEqual(printed, shown)

    def test_the_readme_example_prints_what_it_shows(self) -> None:
        self.check_examples("README.md")

    def test_the_wasi_examples_print_what_they_show(self) -> None:
        self.check_examples("docs/wasi.md")

    def test_the_embedding_examples_print_what_they_show(self) -> None:
        self.check_examples("docs/embedding.md")

    def test_the_microcontroller_guide_leads_to_firmware_that_runs(self) -> None:
        shutil.copy(ROOT / "wasm-samples/latency_log/latency_log.wasm", self.folder)
        self.check_examples("docs/microcontrollers.md")

    def test_the_ir_page_lists_exactly_our_ops_and_attributes(self) -> None:
        sources = [ROOT / "ir/op_table.h", ROOT / "ir/vector_ops.h", *ROOT.glob("ir/text/*.c")]
        name = r"\blaksa\.[a-z][a-z_0-9]+"
        defined = {found for path in sources for found in re.findall(name, path.read_text())}
        self.assertEqual(set(re.findall(name, (ROOT / "docs/ir.md").read_text())), defined)
