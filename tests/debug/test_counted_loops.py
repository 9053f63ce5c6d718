"""A counted loop prints as a `for`, and any other loop stays as it is."""

import re

from support import TESTS, FolderTest

ADD = "(local.set $sum (i32.add (i32.mul (local.get $sum) (i32.const 3)) (local.get $i)))"
STEP = "(local.set $i (i32.add (local.get $i) (i32.const 1)))"


def function(body):
    return f"""(func (export "f") (param $n i32) (result i32) (local $i i32) (local $sum i32)
        {body} (local.get $sum))"""


def tested_at_top(inside=""):
    leave = "(br_if 1 (i32.ge_u (local.get $i) (local.get $n)))"
    return function(f"(block (loop {leave} {inside} {ADD} {STEP} (br 0)))")


def tested_at_bottom(start, test, bound, guard="(i32.const 1)"):
    again = f"(br_if 0 (i32.{test} (local.get $i) {bound}))"
    loop = f"(local.set $i (i32.const {start})) (loop {ADD} {STEP} {again})"
    return function(f"(if {guard} (then {loop}))")


def digest(numbers):
    total = 0
    for number in numbers:
        total = total * 3 + number
    return f"{total}\n"


class CountedLoops(FolderTest):
    def clauses(self, module, *options):
        self.laksa(module, *options, "-o", "app.c")
        code = re.sub(r"\n#line .*\n\t*", " ", self.read("app.c").rpartition("w_f(u32")[2])
        return re.findall(r"for \((.*?)\) \{", code)[0]

    def check(self, text, pattern, numbers, argument, *options):
        self.write("a.wat", text)
        self.assertRegex(self.clauses("a.wat", *options), f"^{pattern}$")
        result = self.laksa("run", "a.wat", *options, "--invoke", "f", str(argument))
        self.assertEqual(result, digest(numbers))

    def test_a_test_at_the_top(self):
        self.check(tested_at_top(), r"(v\d) = 0; \1 < n_; \1 \+= 1", range(5), 5)
        self.check(tested_at_top(), r"(i = 0)?; i < n; i = i \+ 1", [], 0, "-g", "-O0")

    def test_a_test_at_the_bottom_that_would_pass_at_first(self):
        text = tested_at_bottom(2, "lt_u", "(i32.const 6)")
        self.check(text, r"(v\d) = 2; \1 < 6; \1 \+= 1", range(2, 6), 0)
        self.check(text, r"i = 2; i < 6; i = i \+ 1", range(2, 6), 0, "-g", "-O0")

    def test_a_test_at_the_bottom_that_could_fail_at_first_stays_there(self):
        self.check(tested_at_bottom(9, "lt_u", "(i32.const 6)"), ";;", [9], 0)
        self.check(tested_at_bottom(-2, "lt_u", "(i32.const 6)"), ";;", [-2], 0, "-O0")
        self.check(tested_at_bottom(0, "lt_u", "(local.get $n)"), ";;", [0], 0, "-g")

    def test_a_guard_shows_that_the_first_test_passes(self):
        text = tested_at_bottom(0, "lt_u", "(local.get $n)", "(local.get $n)")
        self.check(text, r"(v\d = 0)?; v\d < n_; v\d \+= 1", range(4), 4, "-g")
        weak = tested_at_bottom(0, "lt_s", "(local.get $n)", "(local.get $n)")
        self.check(weak, ";;", [0], -1, "-g")

    def test_a_loop_with_a_second_back_edge_would_step_twice(self):
        skip = f"(if (i32.eq (local.get $i) (i32.const 2)) (then {STEP} (br 1)))"
        self.check(tested_at_top(skip), ";;", [0, 1, 3, 4], 5)

    def test_the_loops_of_a_kernel(self):
        self.laksa(TESTS / "kernels/matmul-f32.mlir", "-o", "app.c")
        self.assertRegex(self.read("app.c"), r"for \((v\d+) = 0; \1 < 9; \1 \+= 1\) \{")
