"""Loops over arrays of narrow integers: in modules, in their SIMD instructions, and in kernels.

Each loop stores or sums an expression of narrow_expressions.py. There are far too many to try them
all, so the seed chooses them.
"""

import itertools
import math
import random
from collections.abc import Iterator

from sweeps.batch import Batch, Call, Share
from sweeps.narrow_expressions import (
    ADDRESSES,
    LENGTH,
    WIDTHS,
    Expression,
    Loop,
    random_loop,
    width_of,
)
from sweeps.narrow_kernels import kernel

FIXED, GROWABLE = (
    "(memory 1 1)",
    '(memory 1) (func (export "grow") (drop (memory.grow (i32.const 1))))',
)

# How many loops, in which memory, and the translator's options.
MODULES = [
    *[(130, FIXED, ())] * 4,
    *[(130, GROWABLE, ())] * 2,
    (100, FIXED, ("-O0",)),
    (100, FIXED, ("-Os",)),
    (30, FIXED, ("--ram=8K",)),
]
KERNELS = [100, 100]


def random_input(rng: random.Random) -> bytes:
    """Half of the bytes are such that lanes of each width reach the ends of their ranges."""
    return bytes(
        rng.choice([0, 0x7F, 0x80, 0xFF]) if rng.random() < 0.5 else rng.randrange(256)
        for _ in range(ADDRESSES["out"])
    )


def address(width: int) -> str:
    return f"(i32.mul (local.get $i) (i32.const {width // 8}))"


def access(op: str, bits: int, array: str) -> str:
    """The start of a load or a store of the current element."""
    width = width_of(op)
    name = op.partition(str(bits))[0] if width == bits else op
    return f"(i{bits}.{name} offset={ADDRESSES[array]} {address(width)}"


def as_wat(expression: Expression, bits: int) -> str:
    kind = f"i{bits}"
    if not isinstance(expression, tuple):
        return f"({kind}.const {expression})"
    op = str(expression[0])
    if op.startswith("load"):
        return access(op, bits, str(expression[1])) + ")"
    x, *others = (as_wat(operand, bits) for operand in expression[1:])
    if op.startswith("if_"):
        return f"(select {others[1]} {others[2]} ({kind}.{op[3:]} {x} {others[0]}))"
    if op.startswith("store"):
        load = access(f"load{width_of(op)}_u", bits, "spare")
        return f"(block (result {kind}) {access(op, bits, 'spare')} {x}) {load}))"
    match op:
        case "call":
            return f"(call $same{bits} {x})"
        case "local":
            return f"(block (result {kind}) (local.set $kept {x}) (local.get $kept))"
        case "upper":
            load = f"({kind}.load16_u offset={ADDRESSES['spare'] + 2} {address(32)})"
            return f"(block (result {kind}) {access('store32', bits, 'spare')} {x}) {load})"
        case "wrap":
            return f"(i64.extend_i32_s (i32.wrap_i64 {x}))" if bits == 64 else x
    return f"({kind}.{op} {' '.join([x, *others])})"


def repeated(body: str, trips: str) -> str:
    step = "(local.tee $i (i32.add (local.get $i) (i32.const 1)))"
    return f"(loop {body} (br_if 0 (i32.ne {step} {trips})))"


def function(name: str, body: str, bits: int = 32) -> str:
    return f"""(func ${name} (export "{name}") (param $trips i32) (result i64)
      (local $i i32) (local $kept i{bits}) (local $sum i{bits}) {body})"""


def loop_function(name: str, loop: Loop) -> str:
    value = as_wat(loop.value, loop.bits)
    trips = f"(i32.const {loop.trips})" if loop.trips else "(local.get $trips)"
    if loop.stored:
        store = f"{access(f'store{loop.stored}', loop.bits, 'out')} {value})"
        body = f"{repeated(store, trips)} (call $hash{loop.stored} (local.get $trips))"
    else:
        body = repeated(f"(local.set $sum (i{loop.bits}.add (local.get $sum) {value}))", trips)
        body += "(local.get $sum)" + "(i64.extend_i32_u)" * (loop.bits == 32)
    return function(name, body, loop.bits)


def module(memory: str, data: bytes, functions: list[str]) -> str:
    parts = [memory, '(data (i32.const 0) "' + "".join(f"\\{byte:02x}" for byte in data) + '")']
    for bits in 32, 64:
        parts.append(f"(func $same{bits} (param i{bits}) (result i{bits}) (local.get 0))")
    for width in WIDTHS:
        element = access(f"load{width}_u", 64, "out") + ")"
        step = f"(local.set $sum (i64.add (i64.mul (local.get $sum) (i64.const 31)) {element}))"
        body = repeated(step, "(local.get $trips)") + "(local.get $sum)"
        parts.append(function(f"hash{width}", body, 64))
    return "(module " + "\n".join(parts + functions) + ")"


def module_of_loops(memory: str, data: bytes, loops: list[Loop]) -> tuple[str, list[Call]]:
    functions = [loop_function(f"f{index}", loop) for index, loop in enumerate(loops)]
    calls = [
        Call(str(loop), f"f{index}", (loop.trips or LENGTH,)) for index, loop in enumerate(loops)
    ]
    return module(memory, data, functions), calls


def simd_values() -> Iterator[tuple[str, str]]:
    """Upper products and means of widened lanes, each with the op that narrows it again."""
    for (narrow, wide, load, lane), signs in itertools.product(
        [("i8x16", "i16x8", "8x8", 8), ("i16x8", "i32x4", "16x4", 16)], ["ss", "su", "us", "uu"]
    ):
        a, b = (
            f"(v128.load{load}_{sign} offset={ADDRESSES[array]} {address(64)})"
            for array, sign in zip("ab", signs)
        )
        one, mask = (f"({wide}.splat (i32.const {number}))" for number in (1, 2**lane - 1))
        for value, count in [
            (f"({wide}.mul {a} {b})", lane),
            (f"({wide}.add {a} ({wide}.add {b} {one}))", 1),
        ]:
            shifted = f"(v128.and ({wide}.shr_{signs[0]} {value} (i32.const {count})) {mask})"
            yield f"{narrow}.narrow_{wide}_u", shifted


def simd_batch(data: bytes, cflags: tuple[str, ...]) -> Batch:
    values = list(simd_values())
    functions = []
    for index, (narrow, value) in enumerate(values):
        lanes = f"(i64x2.extract_lane 0 ({narrow} {value} (v128.const i64x2 0 0)))"
        body = repeated(f"{access('store64', 64, 'out')} {lanes})", f"(i32.const {LENGTH})")
        functions.append(function(f"f{index}", body + "(call $hash64 (local.get $trips))"))
    calls = [Call(value, f"f{index}", (LENGTH,)) for index, (_, value) in enumerate(values)]
    return Batch(module(FIXED, data, functions), calls, cflags=cflags)


def batches(share: Share) -> Iterator[Batch]:
    rng = random.Random(share.seed)
    data = random_input(rng)

    def random_loops(count: int, trips: list[int]) -> list[Loop]:
        return [
            random_loop(rng, rng.choice(trips)) for _ in range(math.ceil(count * share.fraction))
        ]

    for count, memory, options in MODULES:
        loops = random_loops(count, [LENGTH] * 6 + [8, 0])
        yield Batch(*module_of_loops(memory, data, loops), options=options)
    for cflags in (), ("-DLAKSA_PLAIN_LANES",):
        yield simd_batch(data, cflags)
    for count in KERNELS:
        loops = random_loops(count, [LENGTH])
        yield Batch(*module_of_loops(FIXED, data, loops), kernel=kernel(data, loops))
