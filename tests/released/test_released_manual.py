"""The examples in the manual of version 0.1.0 still run, after the changelog's upgrade steps.

manual/ holds the code blocks of its pages as they were, but for the counts that `diff` prints.
"""

from manual.examples import ExamplesTest
from support import ROOT, TESTS

FOLDED_HEADERS = ["laksa_storage.h", "laksa_wasi.h", "laksa_atomic.h"]


def upgrade(page: str) -> str:
    """Drops the includes of the headers that the changelog tells hosts to drop."""
    steps = (ROOT / "CHANGELOG.md").read_text().partition("### Upgrading")[2]
    for header in FOLDED_HEADERS:
        if header in steps:
            page = page.replace(f'#include "{header}"\n', "")
    return page


class ReleasedManual(ExamplesTest):
    def test_each_page_still_prints_what_it_showed(self) -> None:
        pages = sorted(TESTS.glob("released/manual/*.md"))
        self.check_pages({page.name: upgrade(page.read_text()) for page in pages})
