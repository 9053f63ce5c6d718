"""The native stack limit holds, and the default suits the thread."""

from stack.stack_support import StackTest
from support import GCC, SAMPLES, SANITIZING_CLANG, TESTS, WASM2LAKSA

WATCHING = "--cflags=-DHARNESS_WATCHES_STACK -Wl,-z,now"

DEEP = """(func $f (param i32)
        (if (local.get 0) (then (call $f (i32.sub (local.get 0) (i32.const 1))))))
    (func (export "run") (call $f (i32.const 500)))"""


class Limit(StackTest):
    def test_the_limit_holds_when_the_c_compiler_makes_large_frames(self) -> None:
        settings = {"m0": "-Os", "m4f": "-O3", "m4f-clang": "-O2", "gcc": "-O2", "aarch64": "-O2"}
        for platform, level in settings.items():
            with self.subTest(platform):
                used = self.check_large_frames(platform, level, "-O0")
                for shape in "shared", "hoisted", "inlined":
                    self.assertGreater(used[shape], 1600, shape)
                # The calls share one variable. With one each, they would take 8 bytes a call.
                self.assertLess(used["results"], 800)

    def test_the_limit_holds_in_unoptimised_c(self) -> None:
        for platform in "m0", "clang":
            with self.subTest(platform):
                self.check_large_frames(platform, "-O0", "--instances", "--trap-names")

    def test_each_frame_of_the_samples_is_within_our_bound(self) -> None:
        for module in SAMPLES:
            for platform, level in ("m0", "-O0"), ("m4f", "-O2"), ("clang", "-O0"):
                if module.suffix == ".wasm":
                    with self.subTest(module.name, platform=platform):
                        self.check_each_frame(module, platform, level)

    def test_recursion_gets_about_the_stack_size(self) -> None:
        for size in 16384, 200000:
            self.laksa(TESTS / "stack/stack.wat", "--stack", str(size), "-o", "app.c")
            # The option comes before the macro.
            for compiler in [*GCC, "-O2", "-DLAKSA_STACK_SIZE=4096"], SANITIZING_CLANG, ["tcc"]:
                with self.subTest(compiler[0], size=size):
                    used = int(self.build_and_run(compiler, "app.c", TESTS / "stack/stack.c"))
                    self.assertAlmostEqual(used, size, delta=1024)

    def test_the_default_respects_the_stack_of_each_thread(self) -> None:
        self.laksa(TESTS / "stack/stack.wat", "-o", "app.c")
        for compiler in [*GCC, "-O2"], [*GCC, "-static"], ["musl-gcc", "-O2"]:
            with self.subTest(compiler):
                main = int(self.build_and_run(compiler, "app.c", TESTS / "stack/threads.c"))
                self.assertAlmostEqual(main, 1024, delta=2)

    def test_the_default_respects_the_limit_of_the_process(self) -> None:
        self.laksa(TESTS / "stack/stack.wat", "-o", "app.c")
        self.succeed(*GCC, "-I.", "app.c", TESTS / "stack/stack.c", "-o", "program")
        used = int(self.succeed("bash", "-c", "ulimit -s 256 && ./program"))
        self.assertTrue(128 << 10 < used < 256 << 10, used)

    def test_diff_can_watch_the_stack(self) -> None:
        command = ["diff", self.write("deep.wat", DEEP), "--calls=4", WATCHING]
        self.assertIn("no difference", self.laksa(*command, "--stack=64K"))
        planted = f"--cc={TESTS / 'diff/planting_cc.py'} 'checkstack.0.;' '' gcc"
        done = self.attempt(WASM2LAKSA, *command, "--stack=4K", planted)
        self.assertRegex(done.stdout, r"the C used \d+ bytes of native stack, of at most 5632")
