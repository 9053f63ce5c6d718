"""Time, memory and output follow the input's size, and what passes a limit is refused at once."""

import random
import re
from itertools import product

from limits.large_kernels import KERNELS
from limits.large_modules import (
    CODE,
    DATA,
    DATA_COUNT,
    ELEMENT,
    EXPORT,
    FUNCTION,
    GET,
    GLOBAL,
    HEADER,
    IMPORT,
    MEMORY,
    MIB,
    SHAPES,
    TABLE,
    TAG,
    TYPE,
    ZERO,
    Cost,
    folded,
    measure,
    module,
    number,
    section,
    x,
)
from support import ROOT, WASM2LAKSA, FolderTest

HUGE = x("ffffffff0f")
PADDING = bytes(10_000_001)
MOST_OUTPUT = 40 * MIB


class LimitTest(FolderTest):
    def translated(self, contents: bytes, *options: str, seconds: int, memory: int) -> Cost:
        words = [self.write("large", contents), "-o", "app.c", *options]
        cost = measure(self.folder, *words, seconds=seconds, memory=memory)
        self.assertEqual(cost.status, 0, cost.errors)
        return cost

    def output_size(self) -> int:
        return sum(path.stat().st_size for path in self.folder.glob("app.*"))

    def quick_refusal(self, name: str, memory: int = 64 * MIB, seconds: int = 2) -> str:
        cost = measure(self.folder, name, "-o", "app.c", seconds=seconds, memory=memory)
        self.assertEqual(cost.status, 1, cost.errors)
        self.assertRegex(cost.errors, rf"\A{name}[^\n]*: error: [^\n]+\n\Z")
        return cost.errors


class Limits(LimitTest):
    def test_the_cost_of_a_module_is_not_quadratic(self) -> None:
        for name, shape in SHAPES.items():
            with self.subTest(name):
                contents = shape.make(min(shape.largest, 20_000))
                self.translated(contents, seconds=3, memory=400 * MIB)
                self.assertLess(self.output_size(), MOST_OUTPUT)

    def test_the_cost_of_a_kernel_is_not_quadratic(self) -> None:
        for name, make in KERNELS.items():
            with self.subTest(name):
                self.translated(make(10_000).encode(), seconds=3, memory=400 * MIB)
                self.assertLess(self.output_size(), MOST_OUTPUT)

    def test_a_long_name_is_not_repeated_in_full_at_each_use(self) -> None:
        for name in "long names", "long import name", "long table name":
            with self.subTest(name):
                words = [self.write("large", SHAPES[name].make(10_000)), "--emit", "raised"]
                self.laksa(*words, "-o", "app.mlir")
                self.assertLess(self.output_size(), MOST_OUTPUT)

    def test_a_count_past_its_limit_is_refused_before_its_entries_are_read(self) -> None:
        sections = {
            "types": TYPE,
            "imports": IMPORT,
            "functions": FUNCTION,
            "tables": TABLE,
            "globals": GLOBAL,
            "exports": EXPORT,
            "element segments": ELEMENT,
            "data segments": DATA,
            "tags": TAG,
            "memories": MEMORY,
        }
        for name, kind in sections.items():
            with self.subTest(name):
                most = SHAPES[name].largest
                self.write("a.wasm", HEADER + section(kind, number(most + 1) + PADDING))
                message = self.quick_refusal("a.wasm")
                self.assertIn(f"too many {name}: {most + 1}, and the limit is {most}", message)

    def test_a_count_allocates_nothing_before_its_bytes_are_there(self) -> None:
        for count in number(99_999), number(999_999), number(9_999_999), HUGE:
            claims = [HEADER + section(kind, count) for kind in range(1, 14) if kind != DATA_COUNT]
            claims += [
                HEADER + bytes([CODE]) + count,
                HEADER + section(0, count),
                HEADER + section(DATA_COUNT, count),
                module(GET, types=[x("60") + count]),
                module(GET, types=[x("6000") + count]),
                module(GET, imports=[count]),
                module(GET, elements=[x("0100") + count]),
                module(GET, data=[x("00") + ZERO + count]),
                module(GET + x("0e") + count),
                module(GET * 3 + x("1c") + count),
                module(GET + x("1f40") + count),
                module(GET + x("fc09") + count),
                module(GET).replace(x("0400 20000b"), x("04") + count),
            ]
            for claim in claims:
                with self.subTest(claim.hex()):
                    message = self.quick_refusal(self.write("a.wasm", claim), memory=8 * MIB)
                    self.assertNotIn("out of memory", message)

    def test_a_size_without_contents_costs_nothing(self) -> None:
        for option in "-O2", "--linkable", "--instances", "-O0":
            for contents in (
                module(GET * 2 + x("110000"), tables=[x("7000") + number(10_000_000)]),
                module(GET + x("280200")).replace(x("05 03 01 0001"), x("05 05 01 00 ffff03")),
                module(GET, names=HUGE + HUGE + x("0161")),
            ):
                with self.subTest(option=option, contents=contents.hex()):
                    self.translated(contents, option, seconds=1, memory=8 * MIB)

    def test_data_far_apart_costs_nothing_under_ram(self) -> None:
        text = """(module (memory 2000) (global $sp (mut i32) (i32.const 1024))
          (data (i32.const 1024) "\\05") (data (i32.const 100000000) "\\07")
          (func (export "f") (param i32) (result i32) (local $frame i32)
            (global.set $sp (local.tee $frame (i32.sub (global.get $sp) (i32.const 16))))
            (i32.store (local.get $frame) (i32.load8_u (local.get 0)))
            (global.set $sp (i32.add (local.get $frame) (i32.const 16)))
            (i32.load (local.get $frame))))"""
        self.translated(text.encode(), "--ram", "16K", seconds=1, memory=400 * MIB)
        self.assertLess(self.output_size(), MIB)
        for address, byte in (1024, 5), (50_000_000, 0), (100_000_000, 7):
            text += f'(assert_return (invoke "f" (i32.const {address})) (i32.const {byte}))'
        summary = self.laksa("wast", self.write("a.wast", text), "--ram", "16K")
        self.assertEqual(summary, "4 passed, 0 failed, 0 skipped\n")

    def test_sparse_tables_trap_alike_whether_they_stay_fixed_or_not(self) -> None:
        count, size = 20, 8192
        declarations, script = "", ""
        for i in range(count):
            declarations += f"""(table {size} funcref) (func $f{i} (result i32) (i32.const {i}))
              (elem (table {i}) (i32.const {size - 3}) func $other $f{i})
              (func (export "{i}") (param i32) (result i32)
                (call_indirect {i} (result i32) (local.get 0)))"""
            script += f'(assert_return (invoke "{i}" (i32.const {size - 2})) (i32.const {i}))'
            for index, trap in (
                (0, "uninitialized element"),
                (size - 3, "indirect call type mismatch"),
                (size - 1, "uninitialized element"),
                (size, "undefined element"),
                (-1, "undefined element"),
            ):
                script += f'(assert_trap (invoke "{i}" (i32.const {index})) "{trap}")'
        text = f"(module (func $other) {declarations})"
        self.translated(text.encode(), seconds=1, memory=400 * MIB)
        self.assertIn(self.read("app.c").count("static const laksa_code"), range(2, count))
        summary = self.laksa("wast", self.write("a.wast", text + script))
        self.assertEqual(summary, f"{1 + 6 * count} passed, 0 failed, 0 skipped\n")

    def test_a_file_past_the_limit_is_not_read(self) -> None:
        with open(self.folder / "a.wasm", "wb") as file:
            file.truncate((1 << 30) + 1)
        self.assertIn("too many bytes in a file", self.quick_refusal("a.wasm"))

    def test_text_that_nests_too_deep_is_refused(self) -> None:
        for opening in "(block ", "block ", "(i32.clz ":
            self.write("a.wat", folded(opening, "", "", 250_001))
            self.assertIn("too many levels of nesting in text", self.quick_refusal("a.wat"))

    def test_the_page_gives_each_limit(self) -> None:
        table = re.findall(
            r'X\(\w+, +([^,]+), +"(.+)"\)', (ROOT / "frontend/wasm/errors.h").read_text()
        )
        rows = (ROOT / "docs/limits.md").read_text()
        limits = [(most, what) for most, what in table if most.isdigit()]
        self.assertGreater(len(limits), 10)
        for most, what in limits:
            self.assertIn(f"| {what} | {int(most):,} |", rows)


def tangle(rng: random.Random, depth: int) -> str:
    """An i32, in one deep chain of every kind of nesting, with labels that shadow each other."""
    text, labels = "(local.get 0)", [f"$l{rng.randrange(depth // 2)}" for _ in range(depth)]
    leaf = "(i32.const 7)"
    for level in reversed(range(depth)):
        own, outer = labels[level], rng.choice(labels[: level + 1])
        leave = f"(drop (br_if {outer} {leaf} (local.get 0)))"
        for _ in range(rng.choice([0, 0, 1, 70])):
            text = rng.choice(
                [
                    f"(i32.sub ;; (\n{text} {leaf})",
                    f"(select (result i32) {leaf} {text} (local.get 0))",
                    f"(i32.load offset=4 {text})",
                    f"(if {own} (result i32) {text} (then (br {own} {leaf})) (else {leaf}))",
                ]
            )
        text = rng.choice(
            [
                f"(block {own} (result i32) {leave} {text})",
                f"(if {own} (result i32) (local.get 0) (then {leaf}) (else {leave} {text}))",
                f"(block (result i32) block {own} (result i32) {leave} {text} end {own})",
                f"(block {own} (result i32) (br_table {outer} 0 {own} {text} (local.get 0)))",
            ]
        )
    return f'(module (memory 1) (func (export "f") (param i32) (result i32) {text}))'


class Text(FolderTest):
    def test_deep_text_means_what_it_does_to_wat2wasm(self) -> None:
        for seed in range(8):
            self.write("a.wat", tangle(random.Random(seed), 100))
            self.succeed("wat2wasm", "a.wat")
            self.assertEqual(self.laksa("opt", "a.wat"), self.laksa("opt", "a.wasm"), seed)

    def test_implicit_types_get_the_numbers_that_wat2wasm_gives_them(self) -> None:
        rng = random.Random(0)
        lists = ["", "i32", "f32", "i32 f32", "f32 i32"]
        kinds = [f"(param {params}) (result {results})" for params in lists for results in lists]
        fields = [f"(type (func {kind}))" for kind in rng.choices(kinds, k=10)]
        fields += [f"(func {kind} unreachable)" for kind in rng.sample(kinds * 2, 2 * len(kinds))]
        fields += [f"(func (type {i}) unreachable)" for i in range(len(kinds))]
        self.write("a.wat", "\n".join(fields))
        self.succeed("wat2wasm", "a.wat")
        self.assertEqual(self.laksa("opt", "a.wat"), self.laksa("opt", "a.wasm"))

    def test_an_error_in_deep_text_keeps_its_place(self) -> None:
        lines = folded("\n(i32.clz", " (local.get 0)", ")", 100).split(b"\n")
        lines[70] = b"  (call $nowhere"
        self.write("a.wat", b"\n".join(lines))
        self.assertRegex(self.refusal("opt", "a.wat"), "^a.wat:71:9: .*nowhere")

    def test_text_that_wabt_aborts_on_is_refused(self) -> None:
        typo = "(module\n  (func (if (i32.const 0) (thne (nop)))))"
        self.assertRegex(self.refusal("opt", self.write("a.wat", typo)), "^a.wat:2:")
        done = self.attempt(WASM2LAKSA, "wast", self.write("a.wast", f"{typo}\n(module)\n{typo}"))
        self.assertEqual(done.stdout, "1 passed, 2 failed, 0 skipped\n")


class Scripts(FolderTest):
    def test_each_import_finds_its_export_whatever_their_order(self) -> None:
        letters = "a", "b", r"\00", r"\c3\a9"
        names = ["".join(word) for size in range(4) for word in product(letters, repeat=size)]
        names += [letter * 5000 for letter in letters] + ["a" * size for size in (63, 64, 65)]
        random.Random(0).shuffle(names)
        exports = (f'(global (export "{n}") i32 (i32.const {i}))' for i, n in enumerate(names))
        imports = (f'(global (export "{i}") (import "m" "{n}") i32)' for i, n in enumerate(names))
        script = [f'(module {"".join(exports)}) (register "m") (module {"".join(imports)})']
        script += [f'(assert_return (get "{i}") (i32.const {i}))' for i in range(len(names))]
        script += [
            f'(assert_unlinkable (module (import "m" "{name}" (global i32))) "unknown import")'
            for name in (r"\01", "abab", "c" * 100)
        ]
        summary = self.laksa("wast", self.write("a.wast", "\n".join(script)))
        self.assertRegex(summary, r"\A\d+ passed, 0 failed, 0 skipped")

    def test_the_cost_of_a_script_is_not_quadratic_in_its_exports(self) -> None:
        names = [f'"{number:06}"' for number in range(60_000)]
        exports = "".join(f"(export {name} (memory 0))" for name in names)
        self.write("a.wast", f"(module (memory 0) {exports})" + f"\n(get {names[-1]})" * len(names))
        cost = measure(self.folder, "wast", "a.wast", "--cc=false", seconds=6, memory=1024 * MIB)
        self.assertEqual(cost.errors.count("exports no global"), len(names))

    def test_cutting_a_script_for_a_small_board_is_not_quadratic(self) -> None:
        count = 60_000
        modules = "".join(f"(module $m{number} (typo))\n" for number in range(count))
        self.write("a.wast", f'(module $first (typo))\n{modules}(invoke $first "f")')
        cost = measure(
            self.folder, "wast", "a.wast", "--board=microbit", seconds=15, memory=1024 * MIB
        )
        self.assertEqual(cost.errors.count("error: "), count + 2)

    def test_a_command_that_does_not_end_fails_with_its_line(self) -> None:
        self.write("a.wast", '(module (func (export "f") (loop (br 0))))\n(invoke "f")')
        done = self.attempt(WASM2LAKSA, "wast", "a.wast", "--timeout", "1")
        self.assertEqual(done.stdout, "1 passed, 1 failed, 0 skipped\n")
        self.assertRegex(done.stderr, "^a.wast:2: error: it did not end in 1 s")
