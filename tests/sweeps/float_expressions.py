"""Every expression of two float ops, on scalars, on vectors and in kernels.

An operand is a variable, the same variable again, the inner op again, or a special one: a converted
integer, or a constant that invites a compiler to fold that op. To bound the time, an expression has
two special operands only if it is scalar arithmetic, and vectors meet them only in arithmetic.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sweeps import float_programs
from sweeps.batch import Batch, Call, Share
from sweeps.float_programs import Expression, Form

ARITHMETIC = ["add", "sub", "mul", "div"]
BINARY = [*ARITHMETIC, "min", "max", "copysign", "pmin", "pmax"]
UNARY = ["neg", "abs", "sqrt", "ceil", "floor", "trunc", "nearest"]
COMPARISONS = ["eq", "ne", "lt", "le"]
COMMUTATIVE = {"add", "mul", "min", "max", "eq", "ne"}

# What arithmetic turns into a move, a negation or a product; and what orders and signs turn on.
ARITHMETIC_CONSTANTS = ["0", "-0", "1", "-1", "2", "0.5", "nan"]
OTHER_CONSTANTS = ["0", "-0", "inf", "nan"]

# A kernel returns each case's hash, and a function has at most 1,000 results.
CASES_A_BATCH = {Form.SCALAR: 4000, Form.VECTOR: 4000, Form.KERNEL: 1000}


@dataclass(frozen=True)
class Grammar:
    """The expressions whose results have this many bits."""

    bits: int

    def of(self, op: str, *operands: Expression) -> Expression:
        return Expression(op, self.bits, operands)

    def other_width(self) -> "Grammar":
        return Grammar(96 - self.bits)

    def specials(self, op: str) -> list[Expression]:
        if op in ARITHMETIC:
            return [self.of("convert_s", self.of("i")), *map(self.of, ARITHMETIC_CONSTANTS)]
        return list(map(self.of, OTHER_CONSTANTS))

    def pairs(self, op: str, first: Expression, second: Expression) -> list[Expression]:
        if op in COMMUTATIVE or first == second:
            return [self.of(op, first, second)]
        return [self.of(op, first, second), self.of(op, second, first)]

    def plain_inner_ops(self) -> list[Expression]:
        x, y, i = map(self.of, "xyi")
        return [
            *(self.of(op, x, other) for op in BINARY for other in (x, y)),
            *(self.of(op, x) for op in UNARY),
            self.of("convert_s", i),
            self.of("convert_u", i),
            self.of("resize", self.other_width().of("x")),
        ]

    def with_specials(self, ops: list[str], operands: list[Expression]) -> list[Expression]:
        return [
            expression
            for op in ops
            for special in self.specials(op)
            for operand in operands
            for expression in self.pairs(op, operand, special)
        ]

    def with_variables(self, ops: list[str], inner_ops: list[Expression]) -> Iterator[Expression]:
        """Neighbours differ in their inner op, so that they can share a function but not it."""
        for op in ops:
            yield from (self.of(op, inner, inner) for inner in inner_ops)
            for variable in map(self.of, "xz"):
                for side in zip(*(self.pairs(op, inner, variable) for inner in inner_ops)):
                    yield from side

    def inner_ops(self, form: Form) -> list[Expression]:
        ops = [] if form is Form.VECTOR else BINARY
        return self.plain_inner_ops() + self.with_specials(ops, [self.of("x")])

    def expressions(self, form: Form) -> Iterator[Expression]:
        inner_ops = self.inner_ops(form)
        yield from self.with_variables(BINARY + COMPARISONS, inner_ops)
        for op in [*UNARY, "saturate_s", "saturate_u"]:
            yield from (self.of(op, inner) for inner in inner_ops)
        yield from (self.of("resize", inner) for inner in self.other_width().inner_ops(form))
        for sign in "su":
            yield self.of(f"convert_{sign}", self.of(f"saturate_{sign}", self.of("x")))

        special_arithmetic = self.with_specials(ARITHMETIC, [self.of("x")])
        if form is Form.VECTOR:
            arithmetic = [each for each in inner_ops if each.op in (*ARITHMETIC, "convert_s")]
            yield from self.with_variables(ARITHMETIC, special_arithmetic)
            yield from self.with_specials(ARITHMETIC, arithmetic)
        else:
            yield from self.with_specials(BINARY + COMPARISONS, self.plain_inner_ops())
        if form is Form.SCALAR:
            yield from self.with_specials(ARITHMETIC, special_arithmetic)


def batches(share: Share) -> Iterator[Batch]:
    for bits in (32, 64):
        for form in Form:
            cases = list(filter(form.can_spell, dict.fromkeys(Grammar(bits).expressions(form))))
            for group in share.groups(cases, CASES_A_BATCH[form]):
                calls = [
                    Call(f"{form.name.lower()} f{bits} {expression}", "hash", (index,))
                    for index, expression in enumerate(group)
                ]
                kernel = float_programs.kernel(group) if form is Form.KERNEL else ""
                yield Batch(float_programs.module(group, form is Form.VECTOR), calls, kernel)
