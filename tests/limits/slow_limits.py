"""Modules at each limit, and one past it."""

from collections.abc import Callable

from limits.large_kernels import KERNELS
from limits.large_modules import MIB, NESTING, SHAPES, measure
from limits.test_limits import LimitTest
from support import STAGES

# Four times the input may take this many times the time, memory and output: a square would take 16.
GROWTH, NOISE_SECONDS = 8, 0.5


class AtTheLimits(LimitTest):
    def grows_linearly(self, name: str, make: Callable[[int], bytes], largest: int) -> None:
        with self.subTest(name):
            quarter = self.translated(make(largest // 4), seconds=120, memory=8192 * MIB)
            quarter_output = self.output_size()
            whole = self.translated(make(largest), seconds=120, memory=8192 * MIB)
            print(f"{name}: {largest:,}, {whole.seconds:.1f} s, {whole.memory // MIB} MiB")
            self.assertLess(whole.seconds, GROWTH * quarter.seconds + NOISE_SECONDS)
            self.assertLess(whole.memory, GROWTH * quarter.memory)
            self.assertLess(self.output_size(), GROWTH * quarter_output)

    def test_a_module_at_a_limit_translates_in_linear_time_and_memory(self) -> None:
        for name, shape in SHAPES.items():
            self.grows_linearly(name, shape.make, shape.largest)

    def test_a_large_kernel_translates_in_linear_time_and_memory(self) -> None:
        for name, make in KERNELS.items():
            self.grows_linearly(name, lambda count: make(count).encode(), NESTING)

    def test_a_module_just_past_a_limit_is_refused(self) -> None:
        for name, shape in SHAPES.items():
            if shape.refusal:
                with self.subTest(name):
                    self.write("a.wasm", shape.make(shape.largest + 1))
                    message = self.quick_refusal("a.wasm", memory=128 * MIB)
                    self.assertIn(f"too many {shape.refusal}: {shape.largest + 1},", message)

    def test_each_stage_of_each_shape_reads_back_in_linear_time(self) -> None:
        for name, shape in SHAPES.items():
            self.write("large", shape.make(min(shape.largest, 20_000)))
            for stage in STAGES:
                for words in ["large", "--emit", stage, "-o", "a.mlir"], ["a.mlir", "-o", "app.c"]:
                    with self.subTest(name=name, words=words, stage=stage):
                        cost = measure(self.folder, *words, seconds=5, memory=600 * MIB)
                        self.assertEqual(cost.status, 0, cost.errors)
