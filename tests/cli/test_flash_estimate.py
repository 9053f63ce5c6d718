"""The flash that --report estimates, against what the C takes on a Cortex-M4 at -Os."""

import re

from support import ROOT, SAMPLES, FolderTest, Word


class FlashEstimate(FolderTest):
    def check(self, module: Word, options: str) -> None:
        board = "--board mps2-an386 --cflags=-Os --stub-imports --report"
        printed = self.laksa("run", module, *options.split(), *board.split())
        estimated, measured = map(int, re.findall(r"(?m)^(?:Flash:|  flash) +(\d+) bytes", printed))
        self.assertAlmostEqual(estimated / measured, 1, delta=0.2, msg=f"{estimated}, {measured}")

    def test_the_samples_are_within_a_fifth(self) -> None:
        for module in SAMPLES:
            for options in ["-Os"] + ["-Os --ram 8K"] * (module.suffix == ".wasm"):
                with self.subTest(module=module.name, options=options):
                    self.check(module, options)

    def test_the_firmware_of_the_guide_is_within_a_fifth(self) -> None:
        module = ROOT / "wasm-samples/latency_log/latency_log.wasm"
        for options in "-Os --ram 8K --stack 2K --fuel", "-O2 --ram 8K":
            with self.subTest(options):
                self.check(module, options)

    def test_zeros_in_the_data_take_no_flash(self) -> None:
        text = " ".join(map(str, range(2000)))
        data = text[:4000] + "\\00" * 20000 + text[4000:]
        module = f"""(module (memory 1) (data (i32.const 0) "{data}")
          (func (export "get") (param i32) (result i32) (i32.load (local.get 0))))"""
        for options in "-Os", "-Os --ram 4K":
            with self.subTest(options):
                self.check(self.write("a.wat", module), options)
