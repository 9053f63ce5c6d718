"""SIMD as hosts and users meet it. The scripts of simd.cmake check what each op computes."""

import hashlib
import subprocess

from support import GCC, HOSTS, ROOT, SANITIZING_CLANG, TESTS, WARNINGS, WASM2LAKSA, FolderTest

PLAIN = "-DLAKSA_PLAIN_LANES"
COMPILERS = {
    "gcc": [*GCC, "-O2"],
    "plain lanes": [*GCC, "-O2", PLAIN],
    "sanitizers": SANITIZING_CLANG,
}
SAME = '(func (export "same") (param v128) (result v128) (local.get 0))'


class Simd(FolderTest):
    def test_vectors_cross_to_the_host_and_between_modules_of_either_form(self) -> None:
        self.laksa(HOSTS / "vector_lender.wat", "--linkable", "-o", "lender.c")
        self.laksa(HOSTS / "vectors.wat", "--link", "lender=lender", "-o", "app.c")
        as_cxx = ["g++", "-std=c++17", *WARNINGS, "-x", "c++"]
        for name, compiler in {**COMPILERS, "c++17": as_cxx}.items():
            with self.subTest(name):
                self.build_and_run(compiler, "app.c", "lender.c", HOSTS / "vectors.c")
        self.succeed(*GCC, PLAIN, "-c", "lender.c")
        self.build_and_run(COMPILERS["gcc"], "app.c", "lender.o", HOSTS / "vectors.c")

    def test_a_module_includes_only_the_headers_that_it_needs(self) -> None:
        self.laksa(self.write("scalar.wat", '(memory 1) (func (export "f"))'), "-o", "app.c")
        self.assertNotIn("laksa_vec", self.read("app.c"))
        self.laksa(self.write("integers.wat", SAME), "-o", "app.c")
        self.succeed(*GCC, "-ffast-math", "-fsyntax-only", "app.c")

    def test_run_takes_any_vector_shape_and_prints_i32_lanes(self) -> None:
        run = ["run", self.write("same.wat", SAME), "--invoke", "same"]
        for argument, words in {
            "i16x8:1,2,-1,0xffff,0,0,0,-32768": "0x00020001,0xffffffff,0x00000000,0x80000000",
            "f64x2:1.5,nan:0x1": "0x00000000,0x3ff80000,0x00000001,0x7ff00000",
        }.items():
            self.assertIn(f"i32x4:{words}\n", self.laksa(*run, argument))
        for wrong in "1", "i32x4:1,2,3", "i16x8:0,0,0,0,0,0,0,65536", "i16x8:0,0,0,0,0,0,0,-32769":
            self.assertIn("a shape and its lanes", self.attempt(WASM2LAKSA, *run, wrong).stderr)

    def test_wast_fails_a_wrong_lane_and_a_result_outside_either(self) -> None:
        call = '(assert_return (invoke "same" (v128.const f32x4 1 2 3 nan:0x1))'
        wrong, right = "(v128.const f32x4 1 2 3 nan:arithmetic)", "(v128.const f32x4 1 2 3 nan:0x1)"
        expectations = [wrong, f"(either {wrong} {wrong})", f"(either {wrong} {right})"]
        script = f"(module {SAME})" + "".join(f"{call} {value})" for value in expectations)
        done = self.attempt(WASM2LAKSA, "wast", self.write("choices.wast", script))
        self.assertIn("2 passed, 2 failed", done.stdout)

    def test_relaxed_ops_are_refused_by_name_without_their_feature(self) -> None:
        self.write(
            "relaxed.wat", "(func (param v128) local.get 0 i32x4.relaxed_trunc_f32x4_s drop)"
        )
        self.succeed("wat2wasm", "--enable-relaxed-simd", "relaxed.wat")
        for module in "relaxed.wat", "relaxed.wasm":
            self.assertIn("relaxed-simd", self.refusal(module, "--features", "wasm2", "-o", "a.c"))
            self.laksa(module, "--features", "wasm2,relaxed-simd", "-o", "b.c")

    def test_the_cases_run_on_a_cortex_m0(self) -> None:
        self.laksa("wast", "--board", "microbit", "--ram", "4K", *TESTS.glob("cases/simd-*.wast"))

    def test_sha256_hashes_as_under_node(self) -> None:
        folder = WASM2LAKSA.parent / "npm-simd"
        install = [ROOT / "third_party/npm.sh", folder, "@chainsafe/as-sha256@1.2.5"]
        subprocess.run(list(map(str, install)), check=True)
        package = folder / "node_modules/@chainsafe/as-sha256"
        expected = self.succeed("node", TESTS / "npm/hash.js", package)
        self.assertEqual(expected[:64], hashlib.sha256(bytes(range(64))).hexdigest())
        self.laksa(package / "build/optimized.simd.wasm", "-o", "app.c")
        self.assertIn("laksa_i32x4_add(", self.read("app.c"))
        for name, compiler in COMPILERS.items():
            with self.subTest(name):
                self.assertEqual(
                    self.build_and_run(compiler, "app.c", TESTS / "npm/hash.c"), expected
                )
