"""The loops of narrow_expressions.py as MLIR, over arrays of i8, i16 and i32."""

import struct

from sweeps.narrow_expressions import ADDRESSES, LENGTH, WIDTHS, Expression, Loop, width_of

OPS = {
    **{op: f"arith.{op}i" for op in ("add", "sub", "mul", "and", "or", "xor", "shl")},
    **{f"{op}_{sign}": f"arith.{op}{sign}i" for op in ("shr", "div", "rem") for sign in "su"},
    **{"popcnt": "math.ctpop", "clz": "math.ctlz", "ctz": "math.cttz"},
}
PREDICATES = {"if_eq": "eq", "if_lt_s": "slt", "if_lt_u": "ult"}


def array_type(width: int) -> str:
    return f"memref<{LENGTH}xi{width}>"


class Body:
    """The ops of one trip, %i. Each method gives the name of a value."""

    def __init__(self, bits: int) -> None:
        self.bits = bits
        self.lines: list[str] = []

    def add(self, op: str) -> str:
        self.lines.append(f"%v{len(self.lines)} = {op}")
        return f"%v{len(self.lines) - 1}"

    def resize(self, value: str, width: int, wanted: int, sign: str = "u") -> str:
        op = "trunci" if wanted < width else f"ext{sign}i"
        return value if wanted == width else self.add(f"arith.{op} {value} : i{width} to i{wanted}")

    def element(self, array: str, width: int) -> str:
        name = self.add(f"memref.get_global @{array}{width} : {array_type(width)}")
        return f"{name}[%i] : {array_type(width)}"

    def load(self, array: str, width: int, sign: str = "u") -> str:
        value = self.add(f"memref.load {self.element(array, width)}")
        return self.resize(value, width, self.bits, sign)

    def store(self, array: str, width: int, value: str) -> None:
        narrow, element = self.resize(value, self.bits, width), self.element(array, width)
        self.lines.append(f"memref.store {narrow}, {element}")

    def value(self, expression: Expression) -> str:
        kind = f"i{self.bits}"
        match expression:
            case ("local", x):
                return self.value(x)
            case ("wrap", x):
                return self.value(("extend32_s", x))
            case ("upper", x):
                return self.value(("store16", ("shr_u", x, 16)))
            case ("rotr", x, int(count)):
                return self.value(("or", ("shr_u", x, count), ("shl", x, self.bits - count)))
            case (str(op), str(array)):
                return self.load(array, width_of(op), op[-1])
            case (str(op), *operands):
                return self.apply(op, *map(self.value, operands))
        return self.add(f"arith.constant {expression} : {kind}")

    def apply(self, op: str, x: str, *others: str) -> str:
        kind = f"i{self.bits}"
        if op in PREDICATES:
            test = self.add(f"arith.cmpi {PREDICATES[op]}, {x}, {others[0]} : {kind}")
            return self.add(f"arith.select {test}, {others[1]}, {others[2]} : {kind}")
        if op == "call":
            return self.add(f"func.call @same{self.bits}({x}) : ({kind}) -> {kind}")
        if op.startswith("store"):
            self.store("spare", width_of(op), x)
            return self.load("spare", width_of(op))
        if op.startswith("extend"):
            width = width_of(op)
            return self.resize(self.resize(x, self.bits, width), width, self.bits, "s")
        return self.add(f"{OPS[op]} {', '.join([x, *others])} : {kind}")

    def loop(self) -> str:
        return "\n".join([f"affine.for %i = 0 to {LENGTH} {{", *self.lines, "}"])

    def reduction(self, step: str) -> str:
        """A loop in which `step` follows from %sum, and the return of the last one."""
        kind = f"i{self.bits}"
        count = len(self.lines)
        result = self.resize("%last", self.bits, 64)
        return "\n".join(
            [
                f"%zero = arith.constant 0 : {kind}",
                f"%last = affine.for %i = 0 to {LENGTH} iter_args(%sum = %zero) -> {kind} {{",
                *self.lines[:count],
                f"affine.yield {step} : {kind} }}",
                *self.lines[count:],
                f"return {result} : i64",
            ]
        )


def loop_function(name: str, loop: Loop) -> str:
    body = Body(loop.bits)
    value = body.value(loop.value)
    if loop.stored:
        body.store("out", loop.stored, value)
        text = (
            f"{body.loop()} %hash = func.call @hash{loop.stored}() : () -> i64 return %hash : i64"
        )
    else:
        text = body.reduction(body.apply("add", "%sum", value))
    return f"func.func @{name}() -> i64 {{ {text} }}"


def hash_function(width: int) -> str:
    body = Body(64)
    step = body.apply("add", body.apply("mul", "%sum", body.value(31)), body.load("out", width))
    return f"func.func private @hash{width}() -> i64 {{ {body.reduction(step)} }}"


def kernel(data: bytes, loops: list[Loop]) -> str:
    parts = []
    for width, letter in zip(WIDTHS, "bhiq"):
        for array, address in ADDRESSES.items():
            contents = "uninitialized"
            if address < len(data):
                contents = f"dense<{list(struct.unpack_from(f'<{LENGTH}{letter}', data, address))}>"
            parts.append(
                f'memref.global "private" @{array}{width} : {array_type(width)} = {contents}'
            )
        parts.append(hash_function(width))
    for bits in 32, 64:
        parts.append(
            f"func.func private @same{bits}(%x: i{bits}) -> i{bits} {{ return %x : i{bits} }}"
        )
    names = [f"f{index}" for index in range(len(loops))]
    parts += map(loop_function, names, loops)
    types = ", ".join(["i64"] * len(loops))
    parts.append(f"func.func @all() -> ({types}) {{")
    parts += [f"%{name} = func.call @{name}() : () -> i64" for name in names]
    parts.append(f"return {', '.join('%' + name for name in names)} : {types} }}")
    return "\n".join(parts)
