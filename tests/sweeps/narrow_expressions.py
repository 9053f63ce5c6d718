"""Random expressions over narrow lanes, of the kinds that a vectoriser looks for.

An expression is a number, or a tuple of an op and its operands. Ops are named as in WebAssembly,
and all of them have the loop's one type. These are the others:

    ("load16_s", "a")                  the current element of the array a, b or c
    ("if_lt_s", x, y, then, else)      a select on that comparison
    ("call", x), ("local", x)          x, by way of a function or a local
    ("store16", x)                     x, stored and then loaded as unsigned
    ("upper", x)                       the upper half of x's low 32 bits, by way of memory
    ("wrap", x)                        x's low 32 bits, with their sign
"""

import random
from dataclasses import dataclass
from typing import TypeAlias

Expression: TypeAlias = "int | str | tuple[Expression, ...]"

LENGTH = 64
# Each array has room for LENGTH elements of any width.
ADDRESSES = {"a": 0, "b": 512, "c": 1024, "out": 1536, "spare": 2048}
WIDTHS = 8, 16, 32, 64


@dataclass(frozen=True)
class Loop:
    value: Expression
    bits: int
    # The width of the stored elements, or 0 for a loop that sums.
    stored: int
    # 8 trips are unrolled into straight code. With 0, the caller gives their number.
    trips: int


def width_of(op: str) -> int:
    return int("".join(filter(str.isdigit, op)))


class Composer:
    """Spells each idea in one of many ways, since the C compiler makes the same of them all."""

    def __init__(self, rng: random.Random, lane: int, bits: int) -> None:
        self.rng = rng
        self.lane = lane
        self.bits = bits

    def one_of(self, *expressions: Expression) -> Expression:
        return self.rng.choice(expressions)

    def signed(self, array: str, lane: int) -> Expression:
        load = (f"load{lane}_u", array)
        rest, sign = self.bits - lane, 1 << lane - 1
        return self.one_of(
            *[(f"load{lane}_s", array)] * 5,
            (f"extend{lane}_s", load),
            (f"extend{lane}_s", ("add", load, (f"load{lane}_u", "c"))),
            (f"extend{lane}_s", (f"store{lane}", ("xor", load, 5))),
            ("shr_s", ("shl", load, rest), rest),
            ("shr_s", ("call", ("shl", load, rest)), rest),
            ("sub", ("xor", load, sign), sign),
            ("if_lt_u", load, sign, load, ("sub", load, 2 * sign)),
        )

    def unsigned(self, array: str, lane: int) -> Expression:
        load = (f"load{lane}_s", array)
        rest, mask = self.bits - lane, (1 << lane) - 1
        return self.one_of(
            *[(f"load{lane}_u", array)] * 4,
            ("and", load, mask),
            ("and", ("load32_u", array), mask),
            ("shr_u", ("shl", load, rest), rest),
            (f"store{lane}", load),
        )

    def operands(self) -> tuple[Expression, Expression]:
        signs = self.rng.choice(["ss", "ss", "ss", "su", "us", "uu"])
        lanes = self.lane, self.rng.choice([self.lane] * 4 + [max(8, self.lane // 2)])
        a, b = (
            self.signed(array, lane) if sign == "s" else self.unsigned(array, lane)
            for array, sign, lane in zip("ab", signs, lanes)
        )
        return a, b

    def detour(self, x: Expression) -> Expression:
        """x, in a way that only the C compiler sees through, if at all."""
        return self.one_of(
            *[x] * 5,
            ("call", x),
            ("local", x),
            ("wrap", x),
            ("if_lt_u", ("load8_u", "c"), ("call", 256), x, 0),
        )

    def product(self) -> Expression:
        a, b = self.operands()
        return self.one_of(
            *[("mul", a, b)] * 4,
            ("mul", ("call", a), ("local", b)),
            ("mul", a, a),
            ("mul", a, 77),
            ("add", ("shl", a, 3), a),
            ("sub", 0, ("mul", ("sub", 0, a), b)),
        )

    def shifted_down(self, x: Expression, count: int) -> Expression:
        x = self.detour(x)
        shift = self.rng.choice(["shr_s", "shr_u"])
        return self.one_of(
            *[(shift, x, count)] * 3,
            (shift, x, ("call", count)),
            (shift, (shift, x, count // 2), count - count // 2),
            (shift, ("shl", x, 3), count + 3),
            (self.rng.choice(["div_s", "div_u"]), x, 1 << count),
            ("div_u", x, ("call", 1 << count)),
            ("rotr", x, count),
            ("xor", ("if_eq", ("and", x, 1 << count), 0, 0, 1), (f"load{self.lane}_u", "c")),
            ("upper", x) if count == 16 else (shift, x, count),
        )

    def clamped(self, x: Expression) -> Expression:
        half = 1 << self.lane - 1
        least, most = self.rng.choice([(-half, half - 1), (0, 2 * half - 1)])
        x = ("if_lt_s", x, least, least, x)
        return ("if_lt_s", most, x, most, x)

    def upper_product(self) -> Expression:
        product = self.product()
        rounded = ("add", self.shifted_down(product, self.lane - 2), 1)
        return self.one_of(
            *[self.shifted_down(product, self.lane)] * 5,
            self.shifted_down(product, self.lane - 1),
            self.shifted_down(product, self.bits - self.lane),
            ("shr_s", rounded, 1),
        )

    def mean(self) -> Expression:
        a, b = self.operands()
        total = self.one_of(
            ("add", a, b),
            ("add", ("add", a, b), 1),
            ("add", a, ("add", b, 1)),
            ("add", ("add", b, 1), a),
            ("sub", a, ("xor", b, -1)),
            ("sub", b, ("sub", -1, a)),
        )
        return self.shifted_down(total, 1)

    def distance(self) -> Expression:
        a, b = self.operands()
        difference = self.detour(("sub", a, b))
        sign = ("shr_s", difference, self.bits - 1)
        return self.one_of(
            ("if_lt_s", difference, 0, ("sub", 0, difference), difference),
            ("if_lt_s", a, b, ("sub", b, a), difference),
            ("sub", ("xor", difference, sign), sign),
            ("sub", ("if_lt_s", a, b, b, a), ("if_lt_s", a, b, a, b)),
        )

    def saturation(self) -> Expression:
        a, b = self.operands()
        return self.one_of(
            self.clamped(("add", a, b)),
            self.clamped(("sub", a, b)),
            self.clamped(self.upper_product()),
            ("if_lt_u", a, b, 0, ("sub", a, b)),
        )

    def widening(self) -> Expression:
        a, b = self.operands()
        op = self.rng.choice(["add", "sub", "and", "or", "xor"])
        return self.one_of(
            *[self.product()] * 3,
            (op, a, b),
            (op, ("shl", a, self.rng.randrange(1, self.lane + 1)), b),
            self.shifted_down((op, a, b), self.rng.randrange(2, self.lane)),
            (self.rng.choice(["div_s", "div_u", "rem_s", "rem_u"]), (op, a, b), 7),
            (self.rng.choice(["popcnt", "clz", "ctz"]), self.one_of(a, (op, a, b))),
        )


def random_loop(rng: random.Random, trips: int) -> Loop:
    lane, bits = rng.choice([(8, 32)] * 3 + [(16, 32)] * 6 + [(8, 64), (16, 64), (32, 64)])
    composer = Composer(rng, lane, bits)
    narrow = [lane] * 6 + [max(8, lane // 2), 2 * lane, 0]
    wide = [lane, 2 * lane, bits, 0, 0]
    compose, widths = rng.choice(
        [(composer.upper_product, narrow), (composer.mean, narrow)] * 3
        + [(composer.distance, wide), (composer.saturation, narrow)]
        + [(composer.widening, wide)] * 2
    )
    return Loop(compose(), bits, rng.choice(widths), trips)
