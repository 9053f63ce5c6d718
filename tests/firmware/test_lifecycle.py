"""A module lives through interruptions, traps, deleted tasks and competing threads."""

from support import GCC, ROOT, TESTS, WARNINGS, WASM2LAKSA, FolderTest

HERE = TESTS / "firmware"
WASM_CLANG = ["clang-19", "--target=wasm32", "-nostdlib", "-Wl,--no-entry", "-s"]
CLANG = ["clang-19", "-std=c99", *WARNINGS]


class Lifecycle(FolderTest):
    time_limit = 120

    def test_a_stripped_module_under_watchdogs_traps_and_tasks(self) -> None:
        for level, options, compiler in (
            ("-O0", "--ram=8K", [*GCC, "-Os"]),
            ("-O2", "", [*CLANG, "-O2"]),
            ("-O2", "-O0", GCC),
            ("-Os", "--no-bounds-checks", [*GCC, "-O3"]),
        ):
            with self.subTest(level=level, options=options):
                self.succeed(*WASM_CLANG, level, HERE / "worker.c", "-o", "worker.wasm")
                self.laksa("worker.wasm", "--fuel", *options.split(), "-o", "app.c")
                self.build_and_run(compiler, "app.c", HERE / "lifecycle.c")

    def test_a_trap_handler_that_jumps_away_loses_nothing(self) -> None:
        for options in "", "--ram=4K":
            with self.subTest(options):
                self.laksa(HERE / "frames.wat", *options.split(), "-o", "app.c")
                compiler = [*GCC, "-O2", "-DLAKSA_TRAP_HANDLER=on_trap"]
                self.build_and_run(compiler, "app.c", HERE / "jumping_handler.c")

    def test_awkward_moments(self) -> None:
        module = (HERE / "frames.wat").read_text().rstrip()[:-1]
        module += '(func (export "grow") (drop (memory.grow (i32.const 1)))))'
        self.laksa(self.write("app.wat", module), "-o", "app.c")
        compiler = [*GCC, "-O2", "-fsanitize=address", "-Wl,--wrap=realloc"]
        self.build_and_run(compiler, "app.c", HERE / "awkward_moments.c")

    def test_threads_share_an_instance_without_a_race(self) -> None:
        for options, flag in ("", "-UPOOLED"), ("--ram=8K", "-DPOOLED"):
            with self.subTest(options):
                self.laksa(HERE / "frames.wat", "--fuel", *options.split(), "-o", "app.c")
                compiler = [*CLANG, "-O1", "-fsanitize=thread", flag]
                self.build_and_run(compiler, "app.c", HERE / "threads.c")

    def test_the_sample_with_two_tasks_prints_its_expected_output(self) -> None:
        sample = ROOT / "wasm-samples/two_tasks"
        variables = f"WASM2LAKSA={WASM2LAKSA}", f"BUILD={self.folder}"
        printed = self.succeed("make", "-s", "--no-print-directory", "-C", sample, *variables)
        self.assertEqual(printed, (sample / "expected.txt").read_text())
