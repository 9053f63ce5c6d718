"""Every pass stands alone: only the pass table refers to it."""

import subprocess
import unittest

from support import ROOT, WASM2LAKSA

OBJECTS = WASM2LAKSA.parent / "CMakeFiles"
TABLE = "laksa.dir/lowering/passes.c.o"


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
