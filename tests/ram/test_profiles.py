"""Taking a profile, using it, and what `run --report` says of a budget."""

import re
from concurrent.futures import ThreadPoolExecutor

from support import WASM2LAKSA, FolderTest

MODULE = """(module (memory 4) (data (i32.const 1024) "constant")
  (func (export "fill") (param $at i32) (param $words i32) (param $value i32) (result i32)
    (loop
      (i32.store (local.get $at) (local.get $value))
      (local.set $at (i32.add (local.get $at) (i32.const 4)))
      (br_if 0 (local.tee $words (i32.sub (local.get $words) (i32.const 1)))))
    (i32.load (i32.sub (local.get $at) (i32.const 4))))
  (func (export "echo") (param i32) (result i32) (local.get 0))
  (func (export "wipe") (param i32 i32) (memory.fill (local.get 0) (i32.const 0) (local.get 1))))"""


# It sets 2,048 words ahead of it, and clears them as it passes.
DELAY_LINE = """(module (memory 2)
  (func (export "shift") (param $tail i32) (param $head i32) (param $count i32) (local $i i32)
    (loop
      (i32.store (i32.add (local.get $tail) (i32.shl (local.get $i) (i32.const 2))) (i32.const 0))
      (i32.store (i32.add (local.get $head) (i32.shl (local.get $i) (i32.const 2)))
                 (i32.lt_u (local.get $i) (i32.const 2048)))
      (local.set $i (i32.add (local.get $i) (i32.const 1)))
      (br_if 0 (i32.ne (local.get $i) (local.get $count))))))"""


# `hop` counts in 64 words that lie 512 bytes apart. `sum` reads 12 bytes at a time.
SCATTERED = """(module (memory 2)
  (func (export "hop") (param $n i32) (local $at i32)
    (loop
      (local.set $at (i32.and (i32.mul (local.get $n) (i32.const 0x2a00)) (i32.const 0x7e00)))
      (i32.store (local.get $at) (i32.add (i32.load (local.get $at)) (i32.const 1)))
      (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1))))))
  (func (export "sum") (result i32) (local $at i32) (local $sum i32)
    (loop
      (local.set $sum (i32.add (local.get $sum)
        (i32.add (i32.load (local.get $at)) (i32.load offset=8 (local.get $at)))))
      (br_if 0 (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4)))
                         (i32.const 100000))))
    (local.get $sum)))"""


def fill(address: int, words: int, value: int = 7) -> list[str]:
    return ["--invoke", "fill", str(address), str(words), str(value)]


class ProfileTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.wat", MODULE)

    def generate(self, *calls: str) -> list[list[str]]:
        """The records of the profile after this run, without their offsets."""
        self.attempt(WASM2LAKSA, "run", "a.wat", "--profile-generate", "p", *calls)
        lines = [line.split() for line in self.read("p").splitlines()[1:-1]]
        return [words if words[0] == "written" else [words[0], *words[2:]] for words in lines]


class Generating(ProfileTest):
    def test_it_counts_accesses_and_trips_and_lists_what_was_written(self) -> None:
        expected = [
            ["access", "100", "0x2000", "0x218f"],
            ["access", "1", "0x218c", "0x218f"],
            ["loop", "1", "100"],
            ["written", "0x2000", "0x21bf"],
        ]
        self.assertEqual(self.generate(*fill(0x2000, 100)), expected)

    def test_it_is_the_same_under_any_options(self) -> None:
        self.generate(*fill(0x2000, 100))
        first = self.read("p")
        for options in ["-O0"], ["-Os", "--ram", "4K", "--instances", "--fuel"], ["-g"]:
            (self.folder / "p").unlink()
            self.generate(*fill(0x2000, 100), *options)
            self.assertEqual(self.read("p"), first, options)

    def test_a_second_run_is_added_even_if_it_traps(self) -> None:
        self.generate(*fill(0x2000, 100))
        records = self.generate(*fill(0x3FFF8, 3))
        self.assertIn(["access", "102", "0x2000", "0x3ffff"], records)
        self.assertIn(["loop", "2", "103"], records)
        self.assertIn(["written", "0x3ffc0", "0x3ffff"], records)

    def test_runs_at_the_same_time_are_all_added(self) -> None:
        command = ["run", "a.wat", "--profile-generate", "p", *fill(0x2000, 100)]
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda _: self.laksa(*command), range(3)))
        self.assertIn(["loop", "3", "300"], self.generate())

    def test_writes_of_the_host_and_of_bulk_ops_count(self) -> None:
        self.write("input", b"x" * 70)
        records = self.generate(*"--invoke echo 4096 --invoke wipe @input 0".split())
        self.assertEqual(records, [["written", "0x1000", "0x107f"]])
        self.assertIn(
            ["written", "0x4000", "0x403f"], self.generate(*"--invoke wipe 16384 9".split())
        )

    def test_a_file_that_is_no_profile_of_the_module_is_kept(self) -> None:
        self.write("notes", "my notes\n")
        self.assertIn("not a profile", self.refusal("run", "a.wat", "--profile-generate", "notes"))
        self.write("a.wasm", b"\0asm\1\0\0\0")
        self.assertIn("not a profile", self.refusal("run", "a.wat", "--profile-generate", "a.wasm"))
        self.generate()
        self.write("b.wat", "(module (memory 1))")
        self.assertIn("another module", self.refusal("run", "b.wat", "--profile-generate", "p"))


class Using(ProfileTest):
    def translate(self, profile: str) -> str:
        self.laksa("a.wat", "-Os", "--ram", "4K", "--profile-use", profile, "-o", "app.c")
        return self.read("app.c")

    def test_a_run_that_differs_from_the_profile_is_right(self) -> None:
        self.generate(*fill(0x2000, 500))
        calls = [*fill(0x30001, 550, 5), *fill(1026, 1, 6), *fill(0x2000, 1, 8)]
        printed = self.laksa("run", "a.wat", "--ram", "5K", "--profile-use", "p", *calls)
        self.assertEqual(printed.split(), ["5", "6", "8"])

    def test_only_a_loop_that_runs_long_gets_a_copy(self) -> None:
        self.generate(*fill(0x2000, 1))
        self.assertNotRegex(self.translate("p"), r"\t.*= wrun\(")
        self.generate(*fill(0x2000, 500))
        self.assertRegex(self.translate("p"), r"\t.*= wrun\(")

    def test_a_file_saved_on_windows_gives_the_same_c(self) -> None:
        self.generate(*fill(0x2000, 500))
        text = self.read("p").replace("\n", "\r\n")
        for encoding in "utf-8-sig", "utf-16":
            self.write("saved", text.encode(encoding))
            self.assertEqual(self.translate("saved"), self.translate("p"))

    def test_a_bad_file_is_refused_with_its_cause(self) -> None:
        self.generate(*fill(0x2000, 500))
        text = self.read("p")
        causes = {
            text.replace("profile 1", "profile 2"): "later wasm2laksa",
            text.replace("loop", "hoop"): "bad:4:1: error: this is no line",
            text.replace("written 0x2000", "written 0x9000"): "no line",
            text + "end\n": "has ended",
            **{text[:size]: "cut short" for size in (30, 100, len(text) - 4, len(text) - 2)},
        }
        for bad, cause in causes.items():
            self.write("bad", bad)
            self.assertIn(cause, self.refusal("a.wat", "--profile-use", "bad", "-o", "app.c"))


class Recommendation(ProfileTest):
    def recommended(self, budget: str, *calls: str) -> int:
        done = self.attempt(WASM2LAKSA, "run", "a.wat", "--report", "--ram", budget, *calls)
        return int(re.findall(r"--ram (\d+) would do", done.stdout)[0])

    def status(self, budget: int, *calls: str) -> int:
        return self.attempt(WASM2LAKSA, "run", "a.wat", "--ram", str(budget), *calls).returncode

    def test_it_works_and_is_near_the_least_though_the_data_is_wiped(self) -> None:
        calls = [*fill(0x8000, 5000), "--invoke", "wipe", "32768", "20000"]
        budget = self.recommended("64K", *calls)
        self.assertEqual(self.status(budget, *calls), 0)
        self.assertEqual(self.status(budget - 600, *calls), 1)

    def test_it_is_the_same_from_a_budget_that_is_too_small_or_holds_everything(self) -> None:
        budgets = {self.recommended(budget, *fill(0x8000, 5000)) for budget in ("4K", "64K", "1M")}
        self.assertEqual(len(budgets), 1)

    def test_it_covers_what_one_loop_writes_and_wipes_again(self) -> None:
        self.write("a.wat", DELAY_LINE)
        calls = "--invoke shift 1024 9216 4096".split()
        budget = self.recommended("32K", *calls)
        self.assertEqual(self.status(budget, *calls), 0)
        self.assertEqual(self.status(budget - 600, *calls), 1)

    def test_zeros_need_no_ram_but_are_faster_with_it(self) -> None:
        printed = self.laksa("run", "a.wat", "--report", "--ram=64K", *fill(0x8000, 5000, 0))
        least, roomy = map(int, re.findall(r"--ram (\d+) would", printed))
        self.assertLess(least, 2000)
        self.assertGreater(roomy, 20000)

    def test_a_budget_that_it_says_would_halve_the_misses_does(self) -> None:
        def report(budget: str) -> tuple[float, str]:
            printed = self.laksa("run", "a.wat", "--report", "--ram", budget, *calls)
            return float(re.findall(r"slow path +([\d.]+)%", printed)[0]), printed

        self.write("a.wat", SCATTERED)
        calls = "--invoke hop 6400".split()
        slow, printed = report("8K")
        fast, _ = report(re.findall(r"--ram (\d+) would halve", printed)[0])
        self.assertLess(fast, slow / 2)

    def test_a_loop_that_only_reads_does_not_fill_the_pool(self) -> None:
        self.write("a.wat", SCATTERED)
        calls = "--invoke hop 64 --invoke sum".split()
        printed = self.laksa("run", "a.wat", "--report", "--ram=8K", *calls)
        self.assertIn("127", printed.splitlines())
        self.assertNotIn("take blocks back", printed)
