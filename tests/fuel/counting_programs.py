"""Random modules that count their own operations in a global, for the bound on fuel.

They never count more than they do. A function calls only later ones, or itself a few times.
"""

import random
from dataclasses import dataclass

FUNCTIONS = 24
DEEPEST_NEST = 3


def counted(operations: int) -> str:
    total = f"(i64.add (global.get $operations) (i64.const {operations}))"
    return f"(global.set $operations {total})"


@dataclass
class Function:
    """Writes the body of the function `index`."""

    chance: random.Random
    index: int

    def straight(self) -> str:
        """No pass can shorten a chain of products."""
        length = self.chance.choice([1, 20, 60, 110, 240, 480, 1300])
        chain = "(global.get $x)" + " local.tee $x local.get $x i32.mul" * length
        return f"{chain} (global.set $x) {counted(length)}"

    def bulk(self) -> str:
        size = self.chance.choice([40, 255, 511, 4000])
        count = self.chance.choice(
            ["(i32.const {})", "(i32.add (global.get $zero) (i32.const {}))"]
        )
        op = self.chance.choice(
            [
                "memory.fill (i32.const 0) (i32.const 0)",
                "memory.copy (i32.const 0) (i32.const 8)",
                "table.fill $spare (i32.const 0) (ref.null func)",
                "table.copy $spare $spare (i32.const 0) (i32.const 8)",
            ]
        )
        return f"({op} {count.format(size)}) {counted(size)}"

    def call(self) -> str:
        if self.index + 1 == FUNCTIONS:
            return ""
        callee = self.chance.randrange(self.index + 1, FUNCTIONS)
        slot = f"(i32.const {callee // 2})"
        forms = [f"(call $f{callee})", f"(try (do (call $f{callee})) (catch_all))"]
        if callee % 2 == 0:
            forms += [f"(call $call_back {slot})", f"(call_indirect $entries {slot})"]
            forms += [f"(call_indirect $fixed {slot})"]
        return self.chance.choice(forms) * self.chance.choice([1, 1, 2, 5])

    def recursion(self) -> str:
        step = "(global.set $turn (i32.add (global.get $turn) (i32.const 1)))"
        call = self.chance.choice(["call", "return_call"])
        return (
            f"{step} (if (i32.and (global.get $turn) (i32.const 3)) (then ({call} $f{self.index})))"
        )

    def loop(self, depth: int) -> str:
        """The trips are known to the translator, known on entry, or not known at all."""
        trips = self.chance.choice([2, 7, 16, 17, 127, 200])
        hidden = "(i32.add (global.get $zero) (i32.const {}))"
        first, step = self.chance.choice(
            [("(i32.const {})",) * 2, (hidden, "(i32.const {})"), (hidden, hidden)]
        )
        way_out = self.chance.choice(["", "", "(br_if 1 (global.get $zero))"])
        again = f"(local.tee $i{depth} (i32.sub (local.get $i{depth}) {step.format(1)}))"
        body = f"{way_out} {self.statements(depth + 1)} (br_if 0 {again})"
        return f"(local.set $i{depth} {first.format(trips)}) (block (loop {body}))"

    def statement(self, depth: int) -> str:
        nested = ["loop", "loop", "loop", "branch"] if depth < DEEPEST_NEST else []
        match self.chance.choice(["straight"] * 4 + ["call"] * 2 + ["bulk"] + nested):
            case "straight":
                return self.straight()
            case "call":
                return self.call()
            case "bulk":
                return self.bulk()
            case "loop":
                return self.loop(depth)
        arms = self.statements(depth + 1), self.statements(depth + 1)
        return "(if (global.get $zero) (then {}) (else {}))".format(*arms)

    def statements(self, depth: int) -> str:
        return " ".join(self.statement(depth) for _ in range(self.chance.choice([1, 1, 2, 3])))

    def text(self) -> str:
        endings = ["", "", "", "", "(unreachable)", "(throw $tag)", self.recursion()]
        if self.index + 1 < FUNCTIONS:
            endings.append(f"(return_call $f{self.index + 1})")
        counters = " ".join(f"(local $i{depth} i32)" for depth in range(DEEPEST_NEST))
        body = f"{self.statements(0)} {self.chance.choice(endings)}"
        return f"(func $f{self.index} (local $x i32) {counters} {body})"


def counting_module(seed: int) -> str:
    """Every other function is in the table `entries`, which the host and the import call."""
    chance = random.Random(seed)
    entries = " ".join(f"$f{index}" for index in range(0, FUNCTIONS, 2))
    functions = "\n".join(Function(chance, index).text() for index in range(FUNCTIONS))
    return f"""(import "env" "call_back" (func $call_back (param i32)))
        (memory 1) (tag $tag)
        (table $entries (export "entries") funcref (elem {entries}))
        (table $fixed funcref (elem {entries}))
        (table $spare 4096 funcref)
        (global $operations (export "operations") (mut i64) (i64.const 0))
        (global $zero (export "zero") (mut i32) (i32.const 0))
        (global $x (export "x") (mut i32) (i32.const 3))
        (global $turn (mut i32) (i32.const 0))
        {functions}"""
