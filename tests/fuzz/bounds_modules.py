#!/usr/bin/env python3
"""Seeded random modules that aim at the passes in lowering/bounds/.

Every export takes three i32s. Most pointers are steered to within a few accesses of the start or
the end of memory, so that many calls succeed and many trap midway. Every loop ends quickly.
"""

import argparse
import random
from collections.abc import Callable

PAGE = 65536
PARAMETERS = ["$a", "$b", "$c"]
POINTERS = ["$p", "$q", "$r"]
DEEPEST = 3
MOST_TRIPS = 300

# The instruction, and the bytes that it moves.
LOADS = [("i32.load", 4)] * 4 + [("i64.load", 8), ("f32.load", 4), ("f64.load", 8)]
LOADS += [(f"i32.load{bits}_{sign}", bits // 8) for bits in (8, 16) for sign in "su"]
LOADS += [("i64.load8_s", 1), ("i64.load16_u", 2), ("i64.load32_u", 4), ("i64.load32_s", 4)]
STORES = [("i32.store", 4)] * 3 + [("i32.store8", 1), ("i32.store16", 2), ("i64.store", 8)] * 2
STORES += [("i64.store8", 1), ("i64.store16", 2), ("i64.store32", 4)]
STORES += [("f32.store", 4), ("f64.store", 8)]
TO_I32 = {
    "i32": "{}",
    "i64": "(i32.wrap_i64 (i64.rotl {} (i64.const 12)))",
    "f32": "(i32.reinterpret_f32 {})",
    "f64": "(i32.wrap_i64 (i64.reinterpret_f64 {}))",
}
WIDENED = "(i64.mul (i64.extend_i32_s {}) (i64.const 0x10000000100001))"
FROM_I32 = {
    "i32": "{}",
    "i64": WIDENED,
    "f32": "(f32.reinterpret_i32 {})",
    "f64": f"(f64.reinterpret_i64 {WIDENED})",
}
ORDERS = [f"{order}_{sign}" for order in ("lt", "le", "gt", "ge") for sign in "su"]
NEGATED = {"lt": "ge", "ge": "lt", "le": "gt", "gt": "le", "eq": "ne", "ne": "eq"}
SWAPPED = {"lt": "gt", "gt": "lt", "le": "ge", "ge": "le", "eq": "eq", "ne": "ne"}


def const(number: int) -> str:
    return f"(i32.const {number % 2**32})"


def op(name: str, *operands: str | int) -> str:
    texts = [const(operand) if isinstance(operand, int) else operand for operand in operands]
    return f"(i32.{name} {' '.join(texts)})"


def get(local: str) -> str:
    return f"(local.get {local})"


def put(local: str, value: str) -> str:
    return f"(local.set {local} {value})"


def advance(local: str, step: int) -> str:
    return put(local, op("add", get(local), step))


class Function:
    """Writes one function. It calls only earlier ones, and itself on a shrinking argument."""

    def __init__(self, rng: random.Random, size: int, grows: bool, index: int) -> None:
        self.rng = rng
        self.size = size
        self.grows = grows
        self.index = index
        self.counters: list[str] = []
        self.loop_count = 0
        # Without effects in its loops, a function meets the passes' boldest cases.
        self.is_pure = rng.random() < 0.2

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, *choices: Callable[[], str]) -> str:
        return self.rng.choice(choices)()

    def near(self, number: int) -> int:
        return number + self.rng.choice([0, 0, 0, 0, 1, -1, 2, -2, 3, -3, 4, -4, -7, 8, -8])

    def edge(self) -> int:
        if self.chance(0.2):
            return self.near(
                self.rng.choice([0, 2**31, 2**32 - PAGE, self.size, self.size + PAGE])
            )
        return self.near(self.size - self.rng.choice([8, 16, 32, 64, 256, 1024, 1028]))

    def variable(self) -> str:
        return get(self.rng.choice(PARAMETERS * 2 + ["$sum"] + self.counters * 3))

    def comparison(self, order: str, left: str, right: str) -> str:
        """One of the ways to spell a test."""
        if self.chance(0.25):
            order, left, right = SWAPPED[order[:2]] + order[2:], right, left
        if self.chance(0.2):
            return op("eqz", op(NEGATED[order[:2]] + order[2:], left, right))
        return op(order, left, right)

    def condition(self) -> str:
        return self.pick(
            lambda: op("and", self.variable(), self.rng.choice([1, 2, 3, 7])),
            lambda: op(self.rng.choice(ORDERS + ["eq", "ne"]), self.variable(), self.small()),
            lambda: op(self.rng.choice(ORDERS), get(self.rng.choice(POINTERS)), self.edge()),
        )

    def small(self) -> str:
        """A value whose range the code shows, if only just."""
        rng, value = self.rng, self.variable()
        limit = rng.choice([3, 7, 8, 15, 16, 31, 63, 255, 256])
        within = self.comparison(rng.choice(["lt_u", "le_u"] * 4 + ORDERS), value, const(limit))
        return self.pick(
            lambda: const(rng.randrange(limit)),
            lambda: op("and", value, limit),
            lambda: op("and", value, limit),
            lambda: op(rng.choice(["shr_u", "shr_u", "shr_s"]), value, rng.randrange(24, 32)),
            lambda: op(rng.choice(["rem_u", "rem_u", "rem_s"]), value, limit),
            lambda: op(rng.choice(["div_u", "div_s"]), value, 2**32 // limit),
            lambda: op(rng.choice(["clz", "ctz", "popcnt", "extend8_s", "eqz"]), value),
            lambda: op(rng.choice(["load8_u", "load8_s"]), op("and", value, 63)),
            lambda: op(
                rng.choice(["or", "xor", "sub", "mul"]), op("and", value, 15), rng.randrange(9)
            ),
            lambda: f"(select {value} {const(limit)} {within})",
        )

    def scaled(self, index: str) -> str:
        return self.pick(
            lambda: index,
            lambda: op("shl", index, self.rng.choice([1, 2, 2, 3, 34])),
            lambda: op("mul", index, self.rng.choice([3, 4, 12, -1, -4])),
        )

    def new_pointer(self) -> str:
        rng, value = self.rng, self.variable()
        end = op("shl", "(memory.size)", 16)
        if self.chance(0.12):
            return self.pick(lambda: value, lambda: const(self.edge()), self.load)
        return self.pick(
            lambda: op("and", value, rng.choice([0xFF, 0x3FC, 0xFFF8, 0xFFFF, self.size - 1])),
            lambda: op("add", op("and", value, 0x7FF), 512),
            lambda: op("sub", self.size, op("and", value, rng.choice([63, 255, 0x3FC, 0xFFF]))),
            lambda: op("sub", end, op("and", value, rng.choice([127, 0x3F8, 0x7FF]))),
            lambda: op("add", self.scaled(self.small()), self.size - rng.choice([256, 1024, 1028])),
            lambda: op("add", "(global.get $stack)", self.small()),
            lambda: const(rng.choice([0, 16, 1024, 1025, 4096, self.size - 512])),
        )

    def address(self) -> str:
        rng = self.rng
        pointer = get(rng.choice(POINTERS))
        if self.counters and self.chance(0.4):
            index = self.scaled(get(rng.choice(self.counters)))
            return op(rng.choice(["add", "add", "add", "sub"]), pointer, index)
        return self.pick(
            lambda: pointer,
            lambda: pointer,
            lambda: op("add", pointer, rng.choice([1, 2, 4, 8, 12, 16, 60, -1, -4, -8, -16])),
            lambda: op("or", pointer, rng.choice([1, 2, 4, 7])),
            lambda: op("add", pointer, self.scaled(self.small())),
            lambda: self.new_pointer() if self.chance(0.5) else pointer,
        )

    def immediates(self, width: int) -> str:
        offset = self.rng.choice([0, 0, 0, width, 2 * width, self.rng.randrange(40)])
        if self.chance(0.015):
            offset = self.edge() % 2**32
        return f"offset={offset} align={1 if self.chance(0.15) else width}"

    def load(self, address: str = "") -> str:
        name, width = self.rng.choice(LOADS)
        access = f"({name} {self.immediates(width)} {address or self.address()})"
        return TO_I32[name[:3]].format(access)

    def store(self, address: str = "") -> str:
        name, width = self.rng.choice(STORES)
        value = self.load() if self.chance(0.2) else op("add", self.variable(), 0x01020305)
        operands = f"{address or self.address()} {FROM_I32[name[:3]].format(value)}"
        return f"({name} {self.immediates(width)} {operands})"

    def gather(self, value: str) -> str:
        return put("$sum", op("add", op("rotl", get("$sum"), 5), value))

    def access(self, address: str = "") -> str:
        if self.chance(0.5) or (self.is_pure and self.counters):
            return self.gather(self.load(address))
        return self.store(address)

    def run(self) -> str:
        """Accesses through one pointer, with things between them that must keep their place."""
        pointer = get(self.rng.choice(POINTERS))
        steps = []
        for _ in range(self.rng.randint(2, 5)):
            distance = self.rng.choice([0, 0, 0, 4, 8, 24, -4, -8, 100])
            steps.append(self.access(op("add", pointer, distance) if distance else pointer))
            if self.chance(0.25):
                steps.append(self.effect())
        return "\n".join(steps)

    def call(self) -> str:
        if not self.index:
            return self.gather(f"(call $host {self.variable()})")
        pointer = get(self.rng.choice(POINTERS))
        checked = self.access(pointer) if self.chance(0.4) else ""
        first = self.pick(lambda: pointer, self.new_pointer, lambda: const(self.edge()))
        arguments = f"{first} {self.small()} {self.pick(self.small, self.variable)}"
        if self.chance(0.15):
            slot = op("and", self.variable(), 1)
            return self.gather(f"(call_indirect (type $type) {arguments} {slot})")
        return checked + self.gather(f"(call $f{self.rng.randrange(self.index)} {arguments})")

    def effect(self) -> str:
        if self.is_pure and self.counters:
            return self.gather(self.variable())
        rare = op("eq", op("and", self.variable(), 15), self.rng.randrange(16))
        grow = f"(memory.grow {op('and', self.variable(), 1)})" if self.grows else "(memory.size)"
        size = self.pick(self.small, lambda: const(self.rng.choice([0, 1, 4, 8, 12, 16, 33])))
        return self.pick(
            lambda: f"(global.set $seen {op('add', '(global.get $seen)', self.variable())})",
            lambda: f"(global.set $seen {get('$sum')})",
            lambda: self.gather(op("div_u", get("$sum"), op("eqz", rare))),
            lambda: f"(if {rare} (then {self.pick(lambda: 'unreachable', self.leave)}))",
            lambda: self.gather(f"(call $host {self.variable()})"),
            lambda: self.gather(grow),
            lambda: f"(memory.fill {self.address()} {self.variable()} {size})",
            lambda: f"(memory.copy {self.address()} {self.address()} {size})",
            self.call,
        )

    def leave(self) -> str:
        return f"(br $done{self.rng.choice(self.counters)[2:]})" if self.counters else "(br $out)"

    def guarded(self, depth: int) -> str:
        """An access behind a test that bounds its index, or very nearly does."""
        rng, index = self.rng, self.variable()
        shift, count = rng.randrange(4), rng.choice([4, 16, 100, 256])
        base = self.near(self.size - (count << shift) - rng.choice([0, 8, 48]))
        tested = op("add", index, rng.choice([1, -1, 8])) if self.chance(0.2) else index
        test = self.comparison(rng.choice(["lt_u"] * 6 + ORDERS), tested, const(count))
        if self.chance(0.3):
            other = self.comparison(rng.choice(["ge_s", "gt_s", "ne"]), index, const(0))
            test = op(rng.choice(["and", "and", "or"]), test, other)
        access = self.access(op("add", op("shl", index, shift), base))
        return f"(if {test} (then {access}) (else {self.statements(depth, 1)}))"

    def branch(self, depth: int) -> str:
        first, second = self.statements(depth, 2), self.statements(depth, 2)
        if self.chance(0.25):
            return f"(block (block (block (br_table 0 1 2 {self.small()})) {first}) {second})"
        return f"(if {self.condition()} (then {first}) (else {second}))"

    def frame(self, depth: int) -> str:
        size = self.rng.choice([16, 16, 32, 64, 256, 12, 1])
        pointer = self.rng.choice(POINTERS)
        lowered = op("sub", "(global.get $stack)", size)
        return f"""(global.set $stack (local.tee {pointer} {lowered}))
            {self.access(get(pointer))} {self.statements(depth, 2)} {self.access(get(pointer))}
            (global.set $stack {op("add", "(global.get $stack)", size)})"""

    def loop(self, depth: int) -> str:
        rng = self.rng
        number = self.loop_count
        self.loop_count += 1
        counter, bound = f"$i{number}", f"$n{number}"
        step = rng.choice([1, 1, 1, 2, 3, 4, 4, 8, 12]) * rng.choice([1, 1, -1])
        trips = self.pick(
            lambda: const(rng.choice([0, 1, 2, 5, 8, 16, 17, 32])),
            lambda: op("and", self.variable(), rng.choice([7, 15, 31])),
            lambda: op("add", op("and", self.variable(), 15), 1),
        )
        distance = op("mul", trips, abs(step))
        is_pointer = self.chance(0.35)
        low = get(rng.choice(POINTERS)) if is_pointer else const(rng.choice([0, 0, 0, 1, 4, -8]))
        if not is_pointer and self.chance(0.08):
            low = self.pick(self.variable, lambda: const(rng.choice([2**31, 0]) - 16))
        first, last = (low, op("add", low, distance))[:: 1 if step > 0 else -1]
        misses = self.chance(0.2)
        if misses:
            last = op("add", last, rng.choice([1, -1, 2]))
        orders = ["lt_u", "lt_s", "le_u", "le_s"] if step > 0 else ["gt_u", "gt_s", "ge_u", "ge_s"]
        order = rng.choice(["ne"] * 3 + orders)
        start = put(bound, last) + put(counter, first)

        self.counters.append(counter)
        moving = rng.sample(POINTERS, rng.randrange(3))
        body = [self.access(get(pointer)) for pointer in moving + [counter] * is_pointer]
        body += [self.statements(depth, 2) if self.chance(0.5) else self.access()]
        body += [advance(pointer, rng.choice([1, 2, 4, 4, 8, -1, -4, 64])) for pointer in moving]
        if self.chance(0.2):
            body.append(f"(br_if $done{number} {op('eqz', op('and', get('$sum'), 15))})")
        rng.shuffle(body)
        self.counters.pop()

        # Where the counter may step over its bound, a walk off the end of memory stops the loop,
        # or else a budget does. An access keeps the loop in the form that the passes look for.
        if is_pointer or self.chance(0.4):
            body.append(self.access(get(counter)) if is_pointer else self.runaway(counter, step))
        else:
            spent = op("gt_u", f"(local.tee $trips {op('add', get('$trips'), 1)})", MOST_TRIPS)
            body.append(f"(br_if $done{number} {spent})")
        after = self.pick(str, lambda: self.gather(get(counter)), self.access)
        return start + self.loop_shape(number, "\n".join(body), step, order) + after

    def runaway(self, counter: str, step: int) -> str:
        base = self.size - self.rng.choice([136, 512, 2048]) if step > 0 else 0
        return self.access(op("add", op("shl", get(counter), self.rng.randrange(3)), base))

    def loop_shape(self, number: int, body: str, step: int, order: str) -> str:
        counter, again, done = f"$i{number}", f"$again{number}", f"$done{number}"
        stays = self.comparison(order, get(counter), get(f"$n{number}"))
        leave, onward = f"(br_if {done} {op('eqz', stays)})", advance(counter, step)
        shortcut = f"(if {self.condition()} (then {advance(counter, 2 * step)} (br {again})))"
        entry, inside = self.rng.choice(
            [
                (leave, f"{body} {onward} (br_if {again} {stays})"),
                (leave, f"{body} {onward} (br_if {again} {stays})"),
                ("", f"{body} {onward} (br_if {again} {stays})"),
                (leave, f"{onward} {body} (br_if {again} {stays})"),
                ("", f"{body} {stays} {onward} (br_if {again})"),
                ("", f"{leave} {body} {onward} (br {again})"),
                ("", f"{body} {leave} {onward} {self.access()} (br {again})"),
                ("", f"{leave} {body} {shortcut} {onward} (br {again})"),
            ]
        )
        return f"\n(block {done} {entry}\n(loop {again}\n{inside}))\n"

    def statement(self, depth: int) -> str:
        plain: list[Callable[[], str]] = [self.access, self.run, self.run, self.effect]
        if not self.counters or self.chance(0.2):
            plain += [self.call, lambda: put(self.rng.choice(POINTERS), self.new_pointer())]
        if depth >= DEEPEST or self.chance(0.25 * depth + 0.2):
            return self.pick(*plain)
        nested = [self.guarded, self.guarded, self.branch, self.frame]
        nested += [self.loop] * (5, 2, 0)[len(self.counters)]
        return self.rng.choice(nested)(depth + 1)

    def statements(self, depth: int, most: int) -> str:
        return "\n".join(self.statement(depth) for _ in range(self.rng.randint(1, most)))

    def recursion(self) -> str:
        shallow = op("lt_u", op("sub", get("$b"), 1), 6)
        further = op("add", get("$a"), self.rng.choice([4, 64, -4, 1]))
        again = f"(call $f{self.index} {further} {op('sub', get('$b'), 1)} {get('$c')})"
        return f"(if {shallow} (then {self.gather(again)}))"

    def text(self, exported: bool) -> str:
        start = [put(pointer, self.new_pointer()) for pointer in POINTERS]
        if not exported:
            start[0] = put("$p", get("$a")) + self.access(get("$a"))
        body = self.statements(0, 3 if exported else 2)
        if self.chance(0.15):
            body += self.recursion()
        names = POINTERS + ["$sum", "$trips"]
        names += [f"${role}{number}" for number in range(self.loop_count) for role in "in"]
        return "\n".join(
            [
                f"(func $f{self.index}" + f' (export "f{self.index}")' * exported,
                " ".join(f"(param {name} i32)" for name in PARAMETERS) + " (result i32)",
                " ".join(f"(local {name} i32)" for name in names),
                *start,
                f"(block $out\n{body})",
                op("xor", get("$sum"), get(self.rng.choice(POINTERS))) + ")",
            ]
        )


def generate(seed: int, writer: type[Function] = Function) -> str:
    rng = random.Random(seed)
    pages = rng.choice([1, 1, 1, 2])
    size, grows = pages * PAGE, rng.random() < 0.4
    internal, exported = rng.randrange(3), rng.randint(1, 3)
    functions = [
        writer(rng, size, grows, index).text(index >= internal)
        for index in range(internal + exported)
    ]
    stack = rng.choice([size, size - 64, size - 1024, 8192, 256])
    data = [
        f'(data {const(address)} "\\{rng.randbytes(64).hex(chr(92))}")'
        for address in (0, 1024, size - 64)
        if rng.random() < 0.8
    ]
    return "\n".join(
        [
            "(module",
            "(type $type (func (param i32 i32 i32) (result i32)))",
            '(import "env" "host" (func $host (param i32) (result i32)))',
            f"(memory {pages} {pages + 2 * grows})",
            f"(table funcref (elem {rng.choice(['$peek', '$f0'])} $peek))",
            f"(global $stack (mut i32) {const(stack)})",
            "(global $seen (mut i32) (i32.const 0))",
            "(func $peek (type $type) (i32.load16_u offset=2 (local.get 0)))",
            *data,
            *functions,
            ")\n",
        ]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    print(generate(parser.parse_args().seed), end="")
