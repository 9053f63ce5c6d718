"""The files of backend/ do not call one another in a circle, by the symbols of their objects."""

import graphlib
import subprocess
import unittest

from support import ROOT, WASM2LAKSA

OBJECTS = WASM2LAKSA.parent / "CMakeFiles/laksa.dir"


def symbols(source: str, option: str) -> set[str]:
    command = ["nm", "--extern-only", "--format=just-symbols", option, f"{OBJECTS}/{source}.o"]
    return set(subprocess.check_output(command, text=True).split())


class BackendLayers(unittest.TestCase):
    def test_no_file_reaches_itself_through_others(self) -> None:
        sources = [str(path.relative_to(ROOT)) for path in ROOT.glob("backend/**/*.c")]
        home = {name: source for source in sources for name in symbols(source, "--defined-only")}
        callees = {
            source: {home[name] for name in symbols(source, "--undefined-only") if name in home}
            for source in sources
        }
        self.assertIn("backend/module/spell.c", callees["backend/module/header.c"])
        try:
            graphlib.TopologicalSorter(callees).prepare()
        except graphlib.CycleError as error:
            self.fail(" calls ".join(reversed(error.args[1])))
