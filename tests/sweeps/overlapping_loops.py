"""Loops that store and load words at a short stride, so that the trips overlap.

No C program with typed arrays has these, so C compilers are seldom tested on them.
"""

import itertools
import random
from collections.abc import Iterator
from typing import NamedTuple

from sweeps.batch import Batch, Call, Share
from sweeps.narrow_loops import FIXED, GROWABLE, function, module, random_input, repeated

START, TRIPS = 256, 13
MODULES = [(FIXED, ()), (GROWABLE, ()), (FIXED, ("--ram=8K",))]


class Shape(NamedTuple):
    width: int
    stride: int
    # Each is from the first store's address, in strides.
    loaded: int
    also_stored: int | None


SHAPES = [
    Shape(*figures)
    for figures in itertools.product(
        (2, 4, 8), (-6, -3, -2, -1, 1, 2, 3, 6), (-4, -2, 2, 4), (None, 4)
    )
]


def loop_function(name: str, shape: Shape) -> str:
    suffix = "" if shape.width == 8 else str(8 * shape.width)

    def place(strides: int) -> str:
        index = f"(i32.mul (local.get $i) (i32.const {shape.stride}))"
        return f"(i32.add {index} (i32.const {START + strides * shape.stride}))"

    def store(strides: int) -> str:
        value = f"(i64.add (local.get $sum) (i64.const {0x102030405060708 + strides}))"
        return f"(i64.store{suffix} {place(strides)} {value})"

    load = f"(i64.load{suffix and suffix + '_u'} {place(shape.loaded)})"
    body = f"{store(0)} (local.set $sum (i64.add (i64.rotl (local.get $sum) (i64.const 5)) {load}))"
    body += store(shape.also_stored) if shape.also_stored else ""
    trips = "(i32.and (local.get $trips) (i32.const 15))"
    return function(
        name, f"{repeated(body, f'(i32.add {trips} (i32.const 1))')} (local.get $sum)", 64
    )


def batches(share: Share) -> Iterator[Batch]:
    data = random_input(random.Random(share.seed))
    for (memory, options), shapes in itertools.product(MODULES, share.groups(SHAPES, len(SHAPES))):
        functions = [loop_function(f"f{index}", shape) for index, shape in enumerate(shapes)]
        calls = [Call(str(shape), f"f{index}", (TRIPS,)) for index, shape in enumerate(shapes)]
        yield Batch(module(memory, data, functions), calls, options=options)
