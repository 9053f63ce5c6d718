"""Writes float expressions as a module, or as a kernel, that hashes the results of each."""

import math
import random
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

INTEGER_RESULTS = {"eq", "ne", "lt", "le", "saturate_s", "saturate_u"}
KERNEL_OPS = {
    **{op: f"arith.{op}f" for op in ("add", "sub", "mul", "div", "neg")},
    "abs": "math.absf",
    "sqrt": "math.sqrt",
    "convert_s": "arith.sitofp",
    "convert_u": "arith.uitofp",
}

VARIABLES = [(name, bits) for bits in (32, 64) for name in "xyzi"]
INPUTS = 64
EXPRESSIONS_A_FUNCTION = 24
QUIET_NAN = {32: 0x7FC << 20, 64: 0x7FF8 << 48}
# Each step of the hash can be undone, so one wrong result always changes it.
MULTIPLIER = 0x2545F491


@dataclass(frozen=True)
class Expression:
    """`op` may also be a variable or a constant. `resize` promotes or demotes to `bits`."""

    op: str
    bits: int
    operands: tuple["Expression", ...] = ()

    def __str__(self) -> str:
        return f"{self.op}({', '.join(map(str, self.operands))})" if self.operands else self.op

    def is_constant(self) -> bool:
        return not self.operands and (self.op, self.bits) not in VARIABLES

    def ops(self) -> set[str]:
        return {self.op}.union(*map(Expression.ops, self.operands)) if self.operands else set()

    def defined_bits(self) -> int:
        """The bits that count if the result looks like a quiet NaN."""
        if self.op in INTEGER_RESULTS:
            return (1 << self.bits) - 1
        return QUIET_NAN[self.bits] | (self.op == "abs") << self.bits - 1


class Form(Enum):
    SCALAR = auto()
    VECTOR = auto()
    KERNEL = auto()

    def can_spell(self, expression: Expression) -> bool:
        if self is Form.KERNEL:
            return expression.ops() <= {*KERNEL_OPS, "resize"}
        return self is Form.SCALAR or "copysign" not in expression.ops()


def encode(value: float, bits: int) -> int:
    return int.from_bytes(struct.pack("<f" if bits == 32 else "<d", value), "little")


def inputs(bits: int) -> dict[str, list[int]]:
    """The bits of each variable in turn. Each x meets itself, its negation and both zeros."""
    sign, infinity, one = 1 << bits - 1, encode(math.inf, bits), encode(1, bits)
    sizes = [0, 1, encode(1 / 3, bits), one, one + 1, encode(2.5, bits), infinity - 1, infinity]
    values = [size | negative for size in sizes for negative in (0, sign)]
    values[values.index(sign | one + 1)] = infinity + 1
    values[values.index(sign | encode(2.5, bits))] = sign | QUIET_NAN[bits]
    rng = random.Random(0)
    rows = [
        (x, y, z, i)
        for x in values
        for y, z, i in [
            (x, x ^ sign, 0),
            (x ^ sign, 0, 1),
            (rng.choice(values), sign, sign * 2 - 1),
            (rng.choice(values), rng.choice(values), rng.getrandbits(bits)),
        ]
    ]
    return dict(zip("xyzi", map(list, zip(*rows))))


def functions(expressions: list[Expression]) -> list[list[tuple[int, Expression]]]:
    numbered = list(enumerate(expressions))
    starts = range(0, len(numbered), EXPRESSIONS_A_FUNCTION)
    return [numbered[start : start + EXPRESSIONS_A_FUNCTION] for start in starts]


def scalar_text(expression: Expression) -> str:
    op, bits = expression.op, expression.bits
    if not expression.operands:
        return f"(f{bits}.const {op})" if expression.is_constant() else f"(local.get ${op}{bits})"
    a, b = scalar_text(expression.operands[0]), scalar_text(expression.operands[-1])
    name, _, sign = op.partition("_")
    forms = {
        "pmin": f"(select {b} {a} (f{bits}.lt {b} {a}))",
        "pmax": f"(select {b} {a} (f{bits}.lt {a} {b}))",
        "convert": f"(f{bits}.convert_i{bits}_{sign} {a})",
        "saturate": f"(i{bits}.trunc_sat_f{bits}_{sign} {a})",
        "resize": f"(f32.demote_f64 {a})" if bits == 32 else f"(f64.promote_f32 {a})",
    }
    if name in forms:
        return forms[name]
    text = f"(f{bits}.{op} {a} {b if expression.operands[1:] else ''})"
    if op == "copysign" and expression.operands[1].operands:
        # A NaN that an op gave may have either sign.
        return f"(select {text} {a} (f{bits}.eq {b} {b}))"
    return f"(i64.extend_i32_u {text})" if op in INTEGER_RESULTS and bits == 64 else text


def vector_text(expression: Expression) -> str:
    op, bits = expression.op, expression.bits
    shape = f"f{bits}x{128 // bits}"
    if expression.is_constant():
        return f"(v128.const {shape}{f' {op}' * (128 // bits)})"
    if not expression.operands:
        return f"(local.get ${op}{bits})"
    name, _, sign = op.partition("_")
    low, zero = ("", "") if bits == 32 else ("_low", "_zero")
    instruction = {
        "convert": f"{shape}.convert{low}_i32x4_{sign}",
        "saturate": f"i32x4.trunc_sat_{shape}_{sign}{zero}",
        "resize": "f32x4.demote_f64x2_zero" if bits == 32 else "f64x2.promote_low_f32x4",
    }.get(name, f"{shape}.{op}")
    return f"({instruction} {' '.join(map(vector_text, expression.operands))})"


def variable_type(name: str, bits: int) -> str:
    return f"{'i' if name == 'i' else 'f'}{bits}"


def data_segment(address: int, numbers: list[int], bits: int) -> str:
    data = b"".join(number.to_bytes(bits // 8, "little") for number in numbers)
    return f'(data (i32.const {address}) "' + "".join(f"\\{byte:02x}" for byte in data) + '")'


def module(expressions: list[Expression], of_vectors: bool) -> str:
    """Its start function runs them all on each input, and `hash` gives one expression's hash."""
    bits, count = expressions[0].bits, len(expressions)
    lanes, word = 128 // bits if of_vectors else 1, f"i{bits}"
    # Memory holds the inputs, and then three arrays of one element for each lane of each result.
    size = count * lanes * bits // 8
    results, masks, hashes = (8192 + index * size for index in range(3))
    defined = [each.defined_bits() for each in expressions for _ in range(lanes)]
    parts = [data_segment(masks, defined, bits)]
    parameters = arguments = ""
    for index, (name, width) in enumerate(VARIABLES):
        kind = "v128" if of_vectors else variable_type(name, width)
        parts.append(data_segment(index * 1024, inputs(width)[name], width))
        parameters += f" (param ${name}{width} {kind})"
        arguments += f""" ({kind}.load offset={index * 1024}
            (i32.mul (local.get $input) (i32.const {width // 8})))"""

    def store(index: int, each: Expression) -> str:
        address = f"(i32.const {results + index * size // count})"
        if of_vectors:
            return f"(v128.store {address} {vector_text(each)})"
        kind = word if each.op in INTEGER_RESULTS else f"f{bits}"
        return f"({kind}.store {address} {scalar_text(each)})"

    groups = functions(expressions)
    for number, group in enumerate(groups):
        stores = "\n  ".join(store(*each) for each in group)
        parts.append(f"(func $f{number} (type $evaluate){parameters}\n  {stores})")
    lane_hashes = f" ({word}.const {MULTIPLIER}) {word}.mul ".join(
        f"({word}.load offset={hashes + lane * bits // 8} (local.get 0)) {word}.add"
        for lane in range(lanes)
    )
    body = "\n".join(parts)
    return f"""(module
(type $evaluate (func{parameters}))
(memory 8 8)
(table funcref (elem {" ".join(f"$f{number}" for number in range(len(groups)))}))
{body}
(func $absorb (local $at i32) (local $bits {word})
  (loop $next
    (local.set $bits ({word}.load offset={results} (local.get $at)))
    (if ({word}.eq ({word}.and (local.get $bits) ({word}.const {QUIET_NAN[bits]}))
                   ({word}.const {QUIET_NAN[bits]}))
      (then (local.set $bits
        ({word}.and (local.get $bits) ({word}.load offset={masks} (local.get $at))))))
    ({word}.store offset={hashes} (local.get $at) ({word}.rotl
      ({word}.mul ({word}.add ({word}.load offset={hashes} (local.get $at)) (local.get $bits))
                  ({word}.const {MULTIPLIER}))
      ({word}.const 13)))
    (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const {bits // 8})))
                           (i32.const {size})))))
(func $start (local $input i32) (local $function i32)
  (loop $inputs
    (local.set $function (i32.const 0))
    (loop $functions
      (call_indirect (type $evaluate){arguments} (local.get $function))
      (br_if $functions (i32.lt_u
        (local.tee $function (i32.add (local.get $function) (i32.const 1)))
        (i32.const {len(groups)}))))
    (call $absorb)
    (br_if $inputs (i32.lt_u (local.tee $input (i32.add (local.get $input) (i32.const {lanes})))
                             (i32.const {INPUTS})))))
(start $start)
(func (export "hash") (param i32) (result {word})
  (local.set 0 (i32.mul (local.get 0) (i32.const {size // count})))
  ({word}.const 0) {lane_hashes}))"""


def kernel_lines(expression: Expression, name: str) -> Iterator[str]:
    """Defines `name` as the expression."""
    op, kind = expression.op, f"f{expression.bits}"
    if expression.is_constant():
        yield f"{name} = arith.constant 0x{encode(float(op), expression.bits):X} : {kind}"
        return
    operands = []
    for index, operand in enumerate(expression.operands):
        if operand.operands or operand.is_constant():
            operands.append(f"{name}_{index}")
            yield from kernel_lines(operand, operands[-1])
        else:
            operands.append(f"%{operand.op}{operand.bits}")
    if op == "resize":
        cast = "truncf" if kind == "f32" else "extf"
        yield f"{name} = arith.{cast} {operands[0]} : f{96 - expression.bits} to {kind}"
    else:
        source = f"i{expression.bits} to " if op.startswith("convert") else ""
        yield f"{name} = {KERNEL_OPS[op]} {', '.join(operands)} : {source}{kind}"


def kernel(expressions: list[Expression]) -> str:
    """Its function `all` gives the hashes that the scalar module does."""
    bits, count = expressions[0].bits, len(expressions)
    word, words, floats = f"i{bits}", f"memref<{count}xi{bits}>", f"memref<{count}xf{bits}>"
    masks = ", ".join(hex(each.defined_bits()) for each in expressions)
    parts = [f'memref.global "private" constant @masks : {words} = dense<[{masks}]>']
    step = []
    for name, width in VARIABLES:
        array, value = f"memref<{INPUTS}x{variable_type(name, width)}>", f"{name}{width}"
        elements = ", ".join(map(hex, inputs(width)[name]))
        parts.append(f'memref.global "private" constant @{value} : {array} = dense<[{elements}]>')
        step.append(f"%all_{value} = memref.get_global @{value} : {array}")
        step.append(f"%{value} = affine.load %all_{value}[%input] : {array}")
    names = [f"%{name}{width}" for name, width in VARIABLES] + ["%results"]
    types = [variable_type(*variable) for variable in VARIABLES] + [floats]
    parameters = ", ".join(f"{name}: {kind}" for name, kind in zip(names, types))
    for number, group in enumerate(functions(expressions)):
        parts.append(f"func.func private @f{number}({parameters}) {{")
        for index, each in group:
            parts += kernel_lines(each, f"%v{index}")
            parts.append(f"affine.store %v{index}, %results[{index}] : {floats}")
        parts.append("return }")
        step.append(f"func.call @f{number}({', '.join(names)}) : ({', '.join(types)}) -> ()")
    body, calls = "\n".join(parts), "\n    ".join(step)
    loads = "\n  ".join(f"%h{at} = affine.load %hashes[{at}] : {words}" for at in range(count))
    hashes, hash_types = ", ".join(f"%h{at}" for at in range(count)), ", ".join([word] * count)
    return f"""{body}
func.func @all() -> ({hash_types}) {{
  %zero = arith.constant 0 : {word}
  %quiet = arith.constant {QUIET_NAN[bits]} : {word}
  %multiplier = arith.constant {MULTIPLIER} : {word}
  %left = arith.constant 13 : {word}
  %right = arith.constant {bits - 13} : {word}
  %masks = memref.get_global @masks : {words}
  %results = memref.alloc() : {floats}
  %hashes = memref.alloc() : {words}
  linalg.fill ins(%zero : {word}) outs(%hashes : {words})
  affine.for %input = 0 to {INPUTS} {{
    {calls}
    affine.for %at = 0 to {count} {{
      %result = affine.load %results[%at] : {floats}
      %mask = affine.load %masks[%at] : {words}
      %hash = affine.load %hashes[%at] : {words}
      %bits = arith.bitcast %result : f{bits} to {word}
      %top = arith.andi %bits, %quiet : {word}
      %is_quiet = arith.cmpi eq, %top, %quiet : {word}
      %masked = arith.andi %bits, %mask : {word}
      %defined = arith.select %is_quiet, %masked, %bits : {word}
      %sum = arith.addi %hash, %defined : {word}
      %product = arith.muli %sum, %multiplier : {word}
      %high = arith.shli %product, %left : {word}
      %low = arith.shrui %product, %right : {word}
      %next = arith.ori %high, %low : {word}
      affine.store %next, %hashes[%at] : {words}
    }}
  }}
  {loads}
  return {hashes} : {hash_types}
}}
"""
