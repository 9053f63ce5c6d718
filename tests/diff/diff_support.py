"""Running `wasm2laksa diff`, and reading its findings."""

import json
from typing import Any

from support import GCC, WASM2LAKSA, FolderTest, Word

STRICT_C = ["--cflags", " ".join(GCC[1:])]

Findings = dict[str, Any]


class DiffTest(FolderTest):
    def findings(self, *arguments: Word, status: int = 0) -> Findings:
        done = self.attempt(WASM2LAKSA, "diff", "--json", *arguments)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr[:4000])
        self.assertTrue(done.stdout, done.stderr[:4000])
        findings: Findings = json.loads(done.stdout)
        return findings
