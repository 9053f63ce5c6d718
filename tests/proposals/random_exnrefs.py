"""Random programs that move exnrefs about while exceptions are collected.

Beside each exnref goes the i32 that its exception must have, and `$check` traps if it has not.
"""

from random import Random

PAIR = "exnref i32"
LOCALS = 3
FUNCTIONS = 12
PRELUDE = f"""
  (tag $number (param i32))
  (tag $pair (param {PAIR}))
  (global $serial (mut i32) (i32.const 0))
  (global $e (mut exnref) (ref.null exn))
  (global $v (mut i32) (i32.const 0))
  (func $next (result i32)
    (global.set $serial (i32.add (global.get $serial) (i32.const 1))) (global.get $serial))
  (func $coin (result i32) (i32.and (i32.popcnt (call $next)) (i32.const 1)))
  (func $make (result {PAIR})
    (block (result exnref) (try_table (catch_all_ref 0) (throw $number (call $next))) unreachable)
    (global.get $serial))
  (func $churn (local $i i32)
    (loop (call $make) drop drop
      (br_if 0 (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 50)))))
  (func $check (param {PAIR})
    (if (i32.eqz (local.get 1)) (then return))
    (block (result i32) (try_table (catch $number 0) (throw_ref (local.get 0))) unreachable)
    (if (i32.ne (local.get 1)) (then unreachable)))
"""


class Function:
    """Function `index` may call those before it."""

    def __init__(self, random: Random, index: int) -> None:
        self.random, self.index, self.loops = random, index, 0

    def repeat(self) -> str:
        """Ends the body of a loop that runs twice."""
        self.loops += 1
        trip = f"$trip{self.loops}"
        return f"(br_if 0 (local.tee {trip} (i32.eqz (local.get {trip}))))"

    def pair(self, depth: int) -> str:
        local = self.random.randrange(LOCALS)
        get = f"(local.get $e{local}) (local.get $v{local})"
        kind = self.random.randrange(9 if depth else 3)
        if kind < 3:
            return ["(call $make)", get, "(global.get $e) (global.get $v)"][kind]
        first = self.pair(depth - 1)
        if kind == 3:
            return f"{first} {self.statement(depth - 1)}"
        if kind == 4:
            other = self.pair(depth - 1)
            return f"(block (result {PAIR}) {first} (br_if 0 (call $coin)) (call $check) {other})"
        if kind == 5:
            body = f"{self.statement(depth - 1)} (call $check) {self.pair(depth - 1)}"
            return f"{first} (loop (param {PAIR}) (result {PAIR}) {body} {self.repeat()})"
        if kind == 6:
            throw = f"(try_table (catch_ref $pair 0) {first} (throw $pair)) unreachable"
            return f"(block (result {PAIR} exnref) {throw}) drop"
        if kind == 7 and self.index:
            return f"{first} (call $f{self.random.randrange(self.index)})"
        return f"{first} {get} (call $churn) (call $check)"

    def statement(self, depth: int) -> str:
        local = self.random.randrange(LOCALS)
        kind = self.random.randrange(7 if depth else 5)
        if kind == 5:
            return f"(loop {self.statements(depth - 1)} {self.repeat()})"
        if kind == 6:
            return f"(if (call $coin) (then {self.statements(depth - 1)}))"
        if kind == 4:
            return "(call $churn)"
        store = f"(local.set $v{local}) (local.set $e{local})"
        uses = ["(call $check)", "(global.set $v) (global.set $e)", store, store]
        return f"{self.pair(depth)} {uses[kind]}"

    def statements(self, depth: int) -> str:
        return " ".join(self.statement(depth) for _ in range(3))

    def text(self) -> str:
        body = f"{self.statements(3)} {self.pair(3)}"
        if self.index and self.random.randrange(2):
            body += f" (return_call $f{self.random.randrange(self.index)})"
        declared = [f"(local $e{i} exnref) (local $v{i} i32)" for i in range(1, LOCALS)]
        declared += [f"(local $trip{i + 1} i32)" for i in range(self.loops)]
        return f"""
  (func $f{self.index} (param $e0 exnref) (param $v0 i32) (result {PAIR})
    {" ".join(declared)} {body})
  (func (export "f{self.index}") (call $make) (call $f{self.index}) (call $churn) (call $check))"""


def script(seed: int) -> str:
    random = Random(seed)
    functions = "".join(Function(random, index).text() for index in range(FUNCTIONS))
    calls = "".join(f'(assert_return (invoke "f{index}"))\n' for index in range(FUNCTIONS))
    return f"(module {PRELUDE} {functions})\n{calls}"
