"""Every stage of every sample and case is real MLIR, and loses nothing on the way through text."""

import json
from collections.abc import Iterator
from pathlib import Path

from support import MLIR_OPT, SAMPLES, STAGES, TESTS, FolderTest

SEPARATOR = "// -----\n"


class Stages(FolderTest):
    time_limit = 600

    def modules(self) -> Iterator[Path]:
        yield from SAMPLES
        yield from sorted(TESTS.glob("stages/*.wat"))
        for case in sorted(TESTS.glob("cases/*.wast")):
            self.succeed("wast2json", case, "-o", f"{case.stem}.json")
            for command in json.loads(self.read(f"{case.stem}.json"))["commands"]:
                if command["type"] in ("module", "assert_uninstantiable"):
                    yield self.folder / command["filename"]

    def c_from(self, source: str | Path, *options: str) -> str:
        self.laksa(source, *options, "-o", "app.c")
        return self.read("app.h") + self.read("app.c")

    def check_resuming(self, *options: str, except_for: str = "") -> None:
        for module in self.modules():
            if module.name == except_for:
                continue
            direct = self.c_from(module, *options)
            for stage in STAGES:
                with self.subTest(module=module.name, stage=stage):
                    self.laksa(module, *options, "--emit", stage, "-o", "stage.mlir")
                    self.assertEqual(self.c_from("stage.mlir"), direct)
                    self.assertEqual(self.laksa("opt", "stage.mlir"), self.read("stage.mlir"))

    def test_text_reprints_unchanged_and_translates_to_the_same_c(self) -> None:
        self.check_resuming("-O2")

    def test_text_carries_the_size_goal(self) -> None:
        self.check_resuming("-Os")

    def test_text_carries_the_other_settings(self) -> None:
        self.check_resuming("--linkable", "--stack", "6K", "--assert-removed-checks")

    def test_text_carries_the_pool_fuel_and_instances(self) -> None:
        options = ["--ram=48K", "--fuel", "--instances"]
        self.check_resuming(*options)

    def test_sections_survive_in_text_once_they_are_mapped(self) -> None:
        options = ["--ram=48K", "--section=memory=.ram", "--section=data=.rom", "--section=code=.x"]
        for module in SAMPLES:
            direct = self.c_from(module, *options)
            for stage in STAGES:
                with self.subTest(module=module.name, stage=stage):
                    self.laksa(module, *options, "--emit", stage, "-o", "stage.mlir")
                    again = [] if stage == "emitc" else options[1:]
                    self.assertEqual(self.c_from("stage.mlir", *again), direct)

    def test_upstream_accepts_each_stage_and_its_reprint_gives_the_same_c(self) -> None:
        modules = list(self.modules())
        direct = [self.c_from(module) for module in modules]
        for stage in STAGES:
            # One run for all modules: mlir-opt takes longer to start than to read them.
            texts = SEPARATOR.join(self.laksa(module, "--emit", stage) for module in modules)
            self.assertNotIn("emitc.verbatim", texts)
            reprints = self.succeed(*MLIR_OPT, "--split-input-file", stdin=texts).split(SEPARATOR)
            for module, reprint, expected in zip(modules, reprints, direct, strict=True):
                with self.subTest(module=module.name, stage=stage):
                    self.assertEqual(self.c_from(self.write("reprint.mlir", reprint)), expected)
