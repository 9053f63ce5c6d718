"""What a generator of the sweep is given, and what it gives back."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

Case = TypeVar("Case")


@dataclass(frozen=True)
class Call:
    """A call of an export that takes i32s and returns one integer, such as a hash of its output."""

    label: str
    export: str
    arguments: tuple[int, ...] = ()


@dataclass(frozen=True)
class Batch:
    """Cases that are compiled together. Their calls run in order, on one instance."""

    # The text of a module, whose results in the interpreter are the right ones.
    module: str
    calls: list[Call]
    # MLIR to compile in the module's place. Its function `all` returns the result of each call.
    kernel: str = ""
    # More options for wasm2laksa, and more flags for the C compiler.
    options: tuple[str, ...] = ()
    cflags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Share:
    fraction: float
    seed: int

    def groups(self, cases: Sequence[Case], size: int) -> Iterator[list[Case]]:
        """This share of the cases, in their order, in groups of at most `size`."""
        count = math.ceil(len(cases) * self.fraction)
        chosen = sorted(random.Random(self.seed).sample(range(len(cases)), count))
        for start in range(0, count, size):
            yield [cases[index] for index in chosen[start : start + size]]
