"""The proposals beyond their scripts: hosts, refusals, and the stages as text."""

import re

from embedding.test_embedding import COMPILERS
from proposals import costly_exnrefs, random_exnrefs
from support import GCC, MLIR_OPT, ROOT, STAGES, TESTS, WASM2LAKSA, FolderTest

PROPOSALS = TESTS / "proposals"
RECENT = sorted(PROPOSALS.glob("recent/*.wat"))
HOOKS: list[list[str]] = [[], ["-DLAKSA_WAIT=my_wait", "-DLAKSA_NOTIFY=my_notify"]]
COUNTED_HEAP = "-Wl,--wrap=malloc,--wrap=realloc,--wrap=free"
OLD_FEATURES = ["tail-call", "exceptions", "multi-memory", "memory64", "threads"]


class Proposals(FolderTest):
    def has_recent_wabt(self) -> bool:
        return not self.attempt(WASM2LAKSA, RECENT[0], "--emit", "wasmssa").returncode

    def test_a_host_throws_and_sees_what_escapes(self) -> None:
        self.laksa(PROPOSALS / "exceptions.wat", "-o", "app.c")
        for name, compiler in COMPILERS.items():
            for hooks in HOOKS:
                with self.subTest(name, hooks=hooks):
                    self.build_and_run([*compiler, *hooks], "app.c", PROPOSALS / "exceptions.c")

    def need_recent_wabt(self) -> None:
        if not self.has_recent_wabt():
            self.skipTest("this wabt does not read exnref")

    def test_rethrown_exceptions_are_freed(self) -> None:
        for level in "-O0", "-O2":
            self.laksa(PROPOSALS / "rethrow.wat", level, "-o", "app.c")
            self.build_and_run(
                COMPILERS["sanitizers"], COUNTED_HEAP, "app.c", PROPOSALS / "rethrow.c"
            )

    def test_an_exnref_lasts_as_long_as_it_can_be_reached(self) -> None:
        self.need_recent_wabt()
        parts = ["-DINSTANCES", "app_1.c"]
        for options, compiler in [
            (["-O2"], COMPILERS["sanitizers"]),
            (["-O0"], COMPILERS["gcc"]),
            (["-Os", "--instances", "--split=2"], [*COMPILERS["gcc"], *parts]),
        ]:
            with self.subTest(options=options):
                self.laksa(PROPOSALS / "recent/exnrefs.wat", *options, "-o", "app.c")
                self.build_and_run(compiler, COUNTED_HEAP, "app.c", PROPOSALS / "exnrefs.c")
                self.succeed(*COMPILERS["c++17"], "-fsyntax-only", "app.c")

    def test_a_hook_may_call_the_module_from_a_handler(self) -> None:
        self.laksa(PROPOSALS / "hook_calls_back.wat", "-o", "app.c")
        self.build_and_run([*COMPILERS["gcc"], *HOOKS[1]], "app.c", PROPOSALS / "hook_calls_back.c")

    def test_fuel_bounds_the_work_of_the_collector(self) -> None:
        self.need_recent_wabt()
        self.laksa(self.write("app.wat", costly_exnrefs.MODULE), "--fuel", "-o", "app.c")
        self.succeed(*GCC, "-I.", COUNTED_HEAP, PROPOSALS / "costly_exnrefs.c", "-o", "program")
        for check in range(6):
            with self.subTest(check=check):
                self.succeed("./program", str(check))

    def test_random_programs_keep_the_exceptions_that_they_need(self) -> None:
        self.need_recent_wabt()
        self.write("random.wast", "".join(map(random_exnrefs.script, range(4))))
        for level in "-O0", "-O2":
            self.laksa("wast", "random.wast", level, "--cflags=-O0")

    def test_ram_takes_a_rethrow_that_needs_no_copy(self) -> None:
        module = ROOT / "bench/workloads/unwind.wat"
        self.laksa(module, "--ram=256K", "-o", "app.c")
        self.assertNotIn("laksa_collect(", self.read("app.c"))

    def test_a_feature_that_is_left_out_is_named(self) -> None:
        uses = {
            "tail-call": "(func return_call 0)",
            "exceptions": "(tag)",
            "multi-memory": "(memory 1) (memory 1)",
            "memory64": "(memory i64 1)",
            "threads": "(memory 1 1 shared)",
            "extended-const": "(global i32 (i32.add (i32.const 1) (i32.const 2)))",
        }
        for feature, text in uses.items():
            with self.subTest(feature):
                self.laksa(self.write("app.wat", text), "--emit", "emitc")
                refusal = self.refusal("app.wat", "--features", "wasm2", "-o", "app.c")
                self.assertIn(f"the feature {feature}, which --features leaves out", refusal)

    def test_a_refusal_under_an_old_wabt_says_how_to_get_a_newer_one(self) -> None:
        if self.has_recent_wabt():
            self.skipTest("this wabt reads everything")
        wide_table = self.write("wide.wasm", b"\0asm\1\0\0\0\4\4\1\x70\4\1")
        for module in *map(str, RECENT), wide_table, self.write("try.wat", "(func (try_table))"):
            self.assertRegex(self.refusal(module, "-o", "app.c"), r"the feature .*1\.0\.40.*`make`")

    def test_ram_refuses_what_needs_a_heap(self) -> None:
        uses = {
            "a second memory": "(memory 0) (memory 0)",
            "thrown again": '(tag) (func (export "f") try throw 0 catch_all call 0 rethrow 0 end)',
        }
        for cause, text in uses.items():
            module = self.write("app.wat", text)
            self.assertIn(cause, self.refusal(module, "--ram=8K", "-o", "app.c"))

    def modules(self) -> list[str]:
        found = [str(module) for module in RECENT if self.has_recent_wabt()]
        enabled = [f"--enable-{feature}" for feature in OLD_FEATURES]
        for script in sorted(PROPOSALS.glob("*.wast")):
            self.succeed("wast2json", *enabled, "--no-check", script, "-o", f"{script.stem}.json")
            # Its JSON is malformed where a command has several results.
            found += re.findall(
                r'"type": "module".*"filename": "(.*?)"', self.read(f"{script.stem}.json")
            )
        return found

    def c_from(self, source: str) -> str:
        self.laksa(source, "-o", "app.c")
        return self.read("app.h") + self.read("app.c")

    def test_every_stage_is_mlir_and_resumes_to_the_same_c(self) -> None:
        for module in self.modules():
            direct = self.c_from(module)
            for stage in STAGES:
                with self.subTest(module=module, stage=stage):
                    text = self.succeed(*MLIR_OPT, stdin=self.laksa(module, "--emit", stage))
                    self.assertEqual(self.c_from(self.write("stage.mlir", text)), direct)
