"""The text of a random kernel as it grows, and its scalar code, which has no undefined step."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

INTEGERS = ["i8", "i16", "i32", "i64", "index"]
FLOATS = ["f32", "f64"]
PLAIN = "addi subi muli andi ori xori minsi maxsi minui maxui".split()
DIVISIONS = "divsi divui remsi remui ceildivsi ceildivui floordivsi".split()
ON_FLOATS = "addf subf mulf divf maximumf minimumf".split()
ROUNDINGS = "absf floor ceil trunc round roundeven".split()
INTEGER_TESTS = "eq ne slt sle sgt sge ult ule ugt uge".split()
FLOAT_TESTS = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split()


@dataclass(frozen=True)
class Value:
    name: str
    element: str
    shape: tuple[int, ...] | None = None
    container: str = "tensor"
    layout: str = ""

    def __str__(self) -> str:
        return self.name

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.shape or ()

    @property
    def type(self) -> str:
        if self.shape is None:
            return self.element
        sizes = "".join(f"{size}x" for size in self.shape)
        return f"{self.container}<{sizes}{self.element}{self.layout}>"


def bits(element: str) -> int:
    return 64 if element == "index" else int(element[1:])


def join(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def typed(values: list[Value]) -> str:
    return f"{join(values)} : {join([value.type for value in values])}" if values else ""


class Writer:
    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        self.lines: list[str] = []
        self.names = 0

    def name(self) -> str:
        self.names += 1
        return f"%v{self.names}"

    def emit(self, text: str, element: str) -> Value:
        value = Value(self.name(), element)
        self.lines.append(f"{value} = {text}")
        return value

    def constant(self, number: float, element: str) -> Value:
        literal = float(number) if element in FLOATS else number
        return self.emit(f"arith.constant {literal} : {element}", element)

    def binary(self, op: str, left: Value, right: Value | int) -> Value:
        right = self.constant(right, left.element) if isinstance(right, int) else right
        return self.emit(f"arith.{op} {left}, {right} : {left.type}", left.element)

    def select(self, condition: Value, left: Value, right: Value) -> Value:
        return self.emit(f"arith.select {condition}, {left}, {right} : {left.type}", left.element)

    def without_nan(self, value: Value) -> Value:
        is_nan = self.emit(f"arith.cmpf uno, {value}, {value} : {value.type}", "i1")
        return self.select(is_nan, self.constant(7, value.element), value)

    def convert(self, value: Value, to: str) -> Value:
        source, sign = value.element, self.chance.choice("su")
        if source == to:
            return value
        if source in FLOATS and to in FLOATS:
            op = "extf" if to == "f64" else "truncf"
        elif source in FLOATS:
            low = self.binary("maximumf", self.without_nan(value), -100)
            text = f"arith.fptosi {self.binary('minimumf', low, 100)} : {source} to i16"
            return self.convert(self.emit(text, "i16"), to)
        elif to in FLOATS:
            value = self.convert(value, self.chance.choice(["i8", "i16"]))
            op = f"{sign}itofp"
        elif "index" in (source, to):
            op = "index_cast" if sign == "s" else "index_castui"
        else:
            op = f"ext{sign}i" if bits(to) > bits(source) else "trunci"
        return self.emit(f"arith.{op} {value} : {value.element} to {to}", to)

    def test(self, left: Value, right: Value) -> Value:
        is_float = left.element in FLOATS
        predicate = self.chance.choice(FLOAT_TESTS if is_float else INTEGER_TESTS)
        op = "cmpf" if is_float else "cmpi"
        return self.emit(f"arith.{op} {predicate}, {left}, {right} : {left.type}", "i1")

    def integer_step(self, left: Value, right: Value) -> Value:
        choose, element = self.chance.choice, left.element
        kind = self.chance.random()
        if kind < 0.55:
            return self.binary(choose(PLAIN[:3] if kind < 0.3 else PLAIN), left, right)
        if kind < 0.7:
            divisor = self.binary("ori", self.binary("andi", right, choose([7, 63, -64])), 2)
            divisor = choose([divisor, self.constant(choose([3, 8, 10]), element)])
            return self.binary(choose(DIVISIONS), left, divisor)
        if kind < 0.85:
            count = self.binary(
                "andi", choose([right, self.constant(3, element)]), bits(element) - 1
            )
            return self.binary(choose(["shli", "shrsi", "shrui"]), left, count)
        if element == "index":
            return self.binary("muli", left, choose([-3, 1000, 1 << 31]))
        if kind < 0.93:
            op = choose(["absi", "ctlz", "cttz", "ctpop"])
            return self.emit(f"math.{op} {left} : {element}", element)
        high = Value(self.name(), element)
        op = choose(["mulsi_extended", "mului_extended"])
        self.lines.append(f"{self.name()}, {high} = arith.{op} {left}, {right} : {element}")
        return high

    def expression(self, inputs: list[Value], element: str) -> Value:
        """A value that depends on each input."""
        working = self.chance.choice([element, element, *INTEGERS, *FLOATS])
        value = self.constant(self.chance.randint(-100, 100), working)
        for other in inputs:
            left, right = self.chance.sample([value, self.convert(other, working)], 2)
            if self.chance.random() < 0.15:
                condition = self.test(left, right)
                left = self.select(condition, left, self.convert(condition, working))
            if working not in FLOATS:
                value = self.integer_step(left, right)
                continue
            value = self.binary(self.chance.choice(ON_FLOATS), left, right)
            if self.chance.random() < 0.2:
                value = self.emit(
                    f"math.{self.chance.choice(ROUNDINGS)} {value} : {working}", working
                )
        return self.convert(value, element)

    def below(self, limit: int, inputs: list[Value]) -> Value:
        """An index from 0 up to `limit`."""
        some = self.chance.sample(inputs, min(len(inputs), 2))
        return self.binary("remui", self.expression(some, "index"), limit)

    def mix(self, digest: Value, value: Value) -> Value:
        if value.element in FLOATS:
            word = f"i{bits(value.element)}"
            text = f"arith.bitcast {self.without_nan(value)} : {value.element} to {word}"
            value = self.emit(text, word)
        if bits(value.element) == 64:
            value = self.binary("xori", value, self.binary("shrui", value, 32))
        return self.binary(
            "addi", self.binary("muli", digest, 16777619), self.convert(value, "i32")
        )

    def loop(
        self, trips: int, carried: list[Value], body: Callable[[Value, list[Value]], list[Value]]
    ) -> list[Value]:
        """An scf.for or an affine.for from 0."""
        counter, inside, results = Value(self.name(), "index"), *self.renamed(carried, carried)
        dialect = self.chance.choice(["scf", "affine"])
        bounds = f"0 to {trips}"
        if dialect == "scf":
            bounds = "{} to {} step {}".format(*(self.constant(n, "index") for n in (0, trips, 1)))
        pairs = join([f"{name} = {value}" for name, value in zip(inside, carried)])
        self.lines.append(
            f"{join(results)} = {dialect}.for {counter} = {bounds} iter_args({pairs})"
            f" -> ({join([value.type for value in carried])}) {{"
        )
        self.lines.append(f"{dialect}.yield {typed(body(counter, inside))} }}")
        return results

    def renamed(self, *groups: list[Value]) -> list[list[Value]]:
        return [[replace(v, name=self.name()) for v in group] for group in groups]

    def digest(self, digest: Value, shaped: Value, indices: tuple[Value, ...] = ()) -> Value:
        if shaped.shape is None:
            return self.mix(digest, shaped)
        if len(indices) < len(shaped.shape):
            trips = shaped.shape[len(indices)]
            return self.loop(
                trips, [digest], lambda i, inner: [self.digest(inner[0], shaped, (*indices, i))]
            )[0]
        op = "tensor.extract" if shaped.container == "tensor" else "memref.load"
        text = f"{op} {shaped}[{join(indices)}] : {shaped.type}"
        return self.mix(digest, self.emit(text, shaped.element))
