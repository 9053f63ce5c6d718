"""A module whose functions get frames far larger than their locals suggest.

Each export takes four i64 and gives one. The last three parameters are used only at the end, so a
compiler would like to store them in the frame at once.
"""

from collections.abc import Callable

COUNT = 200
PARAMETERS = "(param $x i64) (param $a i64) (param $b i64) (param $c i64) (result i64)"
FINISH = "(i64.add (i64.mul (local.get $h) (local.get $a)) (i64.mul (local.get $b) (local.get $c)))"


def product(k: int) -> str:
    return f"(i64.mul (local.get $x) (i64.const {0x9E3779B97F4A7C15 * (k + 1) % 2**63 | 1}))"


def mix(value: str) -> str:
    return f"(local.set $h (i64.xor (i64.rotl (local.get $h) (i64.const 7)) {value}))\n"


def products(numbers: range) -> str:
    return "".join(mix(product(k)) for k in numbers)


def shared() -> tuple[str, str]:
    """Values that are computed twice, far apart."""
    return "", products(range(COUNT)) * 2


def hoisted() -> tuple[str, str]:
    """Values that a loop does not change."""
    again = "(i64.lt_u (local.tee $i (i64.add (local.get $i) (i64.const 1))) (local.get $x))"
    return "", f"(loop {products(range(COUNT))} (br_if 0 {again}))"


def unrolled() -> tuple[str, str]:
    """A small function, until its inner loop is unrolled and then hoisted out of the outer one."""
    step = "(local.set $x (i64.rotl (local.get $x) (i64.const 3)))"
    more = "(i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 12))"
    callee = f"""(func $nest (export "nest") (param $y i64) (param $n i32) (result i64)
        (local $x i64) (local $h i64) (local $i i32)
        (loop (local.set $i (i32.const 0)) (local.set $x (local.get $y))
            (loop {products(range(8))} {step} (br_if 0 {more}))
            (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
        (local.get $h))"""
    return callee, mix("(call $nest (local.get $x) (i32.wrap_i64 (local.get $a)))")


def stored() -> tuple[str, str]:
    """A small function in which every value is alive at once, since stores make none."""
    numbers = range(70)
    text = "".join(f'(global $g{k} (export "g{k}") (mut i64) (i64.const 0))' for k in numbers)
    gets = "".join(f"(global.get $g{k})" for k in numbers)
    sets = "".join(f"(global.set $g{k})" for k in numbers)
    return f'{text} (func $swap (export "swap") {gets} {sets})', "(call $swap)"


def inlined() -> tuple[str, str]:
    """Small functions, each called once, in pairs that compute the same values."""
    names = [(f"$part{turn}_{k}", k) for turn in range(2) for k in range(0, COUNT, 4)]
    functions = "".join(
        f"(func {name} (param $x i64) (param $h i64) (result i64)"
        f" {products(range(k, k + 4))} (local.get $h))"
        for name, k in names
    )
    calls = (f"(local.set $h (call {name} (local.get $x) (local.get $h)))" for name, _ in names)
    return functions, "".join(calls)


def results() -> tuple[str, str]:
    """Calls with a result that comes back through a pointer."""
    two = """(func $two (export "two") (param i64) (result i64 i64)
        (i64.div_u (local.get 0) (global.get $five)) (i64.add (local.get 0) (i64.const 1)))"""
    return two, f"(local.get $x) {'call $two i64.xor ' * COUNT} (local.set $h)"


def arguments() -> tuple[str, str]:
    """A call through a table, whose arguments are pushed after the caller's test."""
    types = f"(param {'i64 ' * COUNT}) (result i64)"
    callee = f"(table funcref (elem $wide $wide)) (func $wide {types} (local.get {COUNT - 1}))"
    index = "(i32.and (i32.wrap_i64 (local.get $x)) (i32.const 1))"
    return callee, mix(f"(call_indirect {types} {'(local.get $x) ' * COUNT} {index})")


def parameters() -> tuple[str, str]:
    """As `shared`, in a function with more parameters than there are registers."""
    kinds = ["i64", "i32", "f32", "f64", "v128"] * 6
    made = {"i64": "(local.get $x)", "i32": "(i32.wrap_i64 (local.get $x))"}
    made["f32"], made["f64"] = f"(f32.reinterpret_i32 {made['i32']})", "(global.get $half)"
    made["v128"] = "(i64x2.splat (local.get $x))"
    read = {"i64": "{}", "i32": "(i64.extend_i32_u {})", "f64": "(i64.reinterpret_f64 {})"}
    read["f32"] = "(i64.extend_i32_u (i32.reinterpret_f32 {}))"
    read["v128"] = "(i64x2.extract_lane 1 {})"
    uses = "".join(mix(read[kind].format(f"(local.get {i + 1})")) for i, kind in enumerate(kinds))
    callee = f"""(global $half (export "half") (mut f64) (f64.const 0.5))
        (func $many (export "many") (param $x i64) (param {" ".join(kinds)}) (result i64)
            (local $h i64) {products(range(COUNT)) * 2} {uses} (local.get $h))"""
    return callee, mix(f"(call $many (local.get $x) {' '.join(made[kind] for kind in kinds)})")


def chain() -> tuple[str, str]:
    """Many small frames, one below the other."""
    links = "".join(
        f'(func $link{n + 1} (export "link{n}") (param $x i64) (result i64) (local $h i64)'
        f" {mix(f'(call $link{n} (call $opaque (local.get $x)))')} {mix(product(n))}"
        " (local.get $h))"
        for n in range(COUNT // 2)
    )
    ends = """(func $link0 (param i64) (result i64) (local.get 0))
        (func $opaque (param i64) (result i64) (i64.rem_u (local.get 0) (global.get $five)))"""
    return ends + links, mix(f"(call $link{COUNT // 2} (local.get $x))")


def vectors() -> tuple[str, str]:
    """As `shared`, with 16 bytes a value."""
    steps = (
        f"(local.set $v (v128.xor (i64x2.shl (local.get $v) (i32.const 1))"
        f" (i32x4.mul (i64x2.splat (local.get $x)) (v128.const i32x4 {k} 3 5 {k * k}))))"
        for k in range(COUNT // 8)
    )
    return "", "".join(steps) * 2 + mix("(i64x2.extract_lane 1 (local.get $v))")


def recursive() -> tuple[str, str]:
    """A small frame, 40 times."""
    descend = f"""(func $descend (param $x i64) (result i64) (local $h i64)
        (if (i64.lt_u (local.get $x) (i64.const 43)) (then
            {mix("(call $descend (i64.add (local.get $x) (i64.const 1)))")} {products(range(3))}))
        (local.get $h))"""
    return descend, mix("(call $descend (local.get $x))")


SHAPES: list[Callable[[], tuple[str, str]]]
SHAPES = [
    shared,
    hoisted,
    unrolled,
    stored,
    inlined,
    results,
    arguments,
    parameters,
    chain,
    vectors,
    recursive,
]


def module() -> str:
    parts = ['(global $five (export "five") (mut i64) (i64.const 5))']
    for shape in SHAPES:
        functions, code = shape()
        variables = "(local $h i64) (local $i i64) (local $v v128)"
        parts += [functions, f'(func (export "{shape.__name__}") {PARAMETERS} {variables}']
        parts += [code, FINISH, ")"]
    return "\n".join(parts)
