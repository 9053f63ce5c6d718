"""Every pass stands alone: it has a test of its own, and only the pass table refers to it."""

import subprocess
import unittest
from pathlib import Path

from support import ROOT, TESTS, WASM2LAKSA

OBJECTS = WASM2LAKSA.parent / "CMakeFiles"
TABLE = "laksa.dir/lowering/passes.c.o"


def pass_names() -> set[str]:
    text = subprocess.check_output([WASM2LAKSA, "opt", "--help"], text=True)
    return set(text.partition("\nPasses:\n")[2].partition("\n\n")[0].split())


def run_options(test: Path) -> list[str]:
    words = test.read_text().partition("\n")[0].split()[2:]
    return [word.partition("=")[0] for word in words]


def symbols(option: str, *folders: str) -> set[tuple[str, str]]:
    """Pairs of an object file and a symbol. The objects of deleted sources do not count."""
    objects = [
        built
        for folder in folders
        for source in ROOT.glob(f"{folder}/**/*.c")
        for target in ("laksa.dir", "wasm2laksa.dir")
        if (OBJECTS / (built := f"{target}/{source.relative_to(ROOT)}.o")).exists()
    ]
    command = ["nm", "--extern-only", "--print-file-name", "--portability", option, *objects]
    lines = subprocess.check_output(command, cwd=OBJECTS, text=True).splitlines()
    return {(file.removesuffix(":"), name) for file, name, *_ in map(str.split, lines)}


class PassTable(unittest.TestCase):
    def test_every_pass_has_a_test_that_runs_it_alone(self) -> None:
        names = pass_names()
        self.assertIn("--mem2reg", names)
        runs = [
            [option for option in run_options(test) if option in names]
            for test in TESTS.glob("passes/*.mlir")
        ]
        self.assertEqual([name for name in sorted(names) if [name] not in runs], [])

    def test_only_the_table_refers_to_an_entry_point(self) -> None:
        defined = {name for _, name in symbols("--defined-only", "lowering", "backend")}
        references = symbols(
            "--undefined-only", "backend", "driver", "frontend", "ir", "lowering", "tools"
        )
        entry_points = {name for file, name in references if file == TABLE} & defined
        self.assertLessEqual({"mem2reg", "convert_to_emitc"}, entry_points)
        self.assertEqual(
            {(file, name) for file, name in references if name in entry_points and file != TABLE},
            set(),
        )
