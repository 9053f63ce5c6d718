"""MLIR kernels: their values, what a host sees of them, and what is refused."""

import re

from support import (
    ARM_GCC,
    GCC,
    MLIR_OPT,
    SANITIZERS,
    SANITIZING_CLANG,
    TESTS,
    WARNINGS,
    WASM2LAKSA,
    FolderTest,
    Word,
)

KERNELS = TESTS / "kernels"
EXPECTED = dict(line.split() for line in (KERNELS / "expected.txt").read_text().splitlines())
LAYER = KERNELS / "hosts/layer.mlir"
SANITIZED = ["--cc", "clang-19", "--cflags", " ".join(["-O1", *WARNINGS, *SANITIZERS])]


class KernelTest(FolderTest):
    time_limit = 600


class Values(KernelTest):
    def test_each_kernel_gives_its_value_on_the_host_and_on_a_board(self) -> None:
        for name, value in EXPECTED.items():
            for options in SANITIZED, ["--board", "mps2-an386"], ["-O0", "--cc", "tcc"]:
                with self.subTest(name, options=options):
                    kernel = KERNELS / f"{name}.mlir"
                    printed = self.laksa("run", kernel, "--invoke", "main", *options)
                    self.assertEqual(printed, f"{value}\n")

    def test_upstream_reprints_and_our_stages_give_the_same_values(self) -> None:
        for name, value in EXPECTED.items():
            kernel = KERNELS / f"{name}.mlir"
            generic = "--mlir-print-op-generic", "--mlir-print-debuginfo"
            texts = [self.succeed(*MLIR_OPT, kernel), self.succeed(*MLIR_OPT, kernel, *generic)]
            for stage in "raised", "optimized", "emitc":
                texts.append(self.succeed(*MLIR_OPT, stdin=self.laksa(kernel, "--emit", stage)))
            for index, text in enumerate(texts):
                with self.subTest(name, text=index):
                    self.write("again.mlir", text)
                    printed = self.laksa("run", "again.mlir", "--invoke", "main", "--cc", "tcc")
                    self.assertEqual(printed, f"{value}\n")

    def test_upstream_accepts_the_text_after_every_pass(self) -> None:
        flags = [f"--{name}" for name in (KERNELS / "passes.txt").read_text().split()]
        for name in EXPECTED:
            with self.subTest(name):
                kernel = KERNELS / f"{name}.mlir"
                texts = [self.laksa("opt", kernel, *flags[:n]) for n in range(len(flags) + 1)]
                texts.append(self.laksa("opt", kernel, "--convert-to-laksa-emitc"))
                self.succeed(*MLIR_OPT, "--split-input-file", stdin="// -----\n".join(texts))

    def test_the_text_after_each_step_of_legalization_is_valid_and_gives_the_value(self) -> None:
        steps = ["--flatten-memrefs", "--guard-ops", "--narrow-indices", "--legalize-kernel"]
        for name, value in EXPECTED.items():
            self.laksa(KERNELS / f"{name}.mlir", "--emit", "optimized", "-o", f"{name}.mlir")
            texts = [self.laksa("opt", f"{name}.mlir", step) for step in steps]
            self.succeed(*MLIR_OPT, "--split-input-file", stdin="// -----\n".join(texts))
            for step, text in zip(steps, texts):
                with self.subTest(name, step=step):
                    self.write("again.mlir", text)
                    self.assertEqual(self.laksa("opt", "again.mlir"), text)
                    printed = self.laksa("run", "again.mlir", "--invoke", "main", "--cc", "tcc")
                    self.assertEqual(printed, f"{value}\n")

    def test_random_kernels_agree_with_upstream(self) -> None:
        printed = self.succeed(TESTS / "fuzz/random_kernels.py", WASM2LAKSA, "--count", "40")
        self.assertEqual(printed, "40 agreed, 0 failed\n")


class Hosts(KernelTest):
    def test_arrays_results_imports_globals_and_traps(self) -> None:
        for options in ["-O2"], ["-O0", "--trap-names", "--fuel"], ["-Os", "--split", "2"]:
            with self.subTest(options):
                self.laksa(LAYER, "-o", "app.c", *options)
                sources = [*self.folder.glob("app*.c"), LAYER.with_suffix(".c")]
                self.build_and_run(SANITIZING_CLANG, *sources)
                self.succeed(*GCC, "-O2", "-c", *sources[:-1])

    def test_the_starter_builds(self) -> None:
        self.laksa(LAYER, "-o", "app.c", "--instances", "--stubs", "imports.c")
        self.write("main.c", "int main(void) { return 0; }")
        self.build_and_run(GCC, "app.c", "imports.c", "main.c")

    def test_run_says_why_it_cannot_pass_an_array(self) -> None:
        message = self.refusal("run", KERNELS / "slices.mlir", "--invoke", "kernel", status=2)
        self.assertIn("'kernel' has arrays", message)

    def test_fuel_ends_an_endless_loop(self) -> None:
        self.write("spin.mlir", "func.func @spin() { cf.br ^again ^again: cf.br ^again }")
        self.laksa("spin.mlir", "-o", "app.c", "--fuel")
        calls = "app_instantiate(); app_set_fuel(1000); return app_spin() != LAKSA_OUT_OF_FUEL;"
        self.write("main.c", f'#include "app.h"\nint main(void) {{ {calls} }}')
        self.build_and_run(GCC, "app.c", "main.c")


def chain(sizes: list[int], body: str = "") -> str:
    """Each buffer is made from the one before, and is then dead."""
    lines = ["func.func @main(%at: index) -> i8 {", "%x0 = arith.constant 1 : i8", body]
    lines += [f"%b{i} = memref.alloc() : memref<{size}xi8>" for i, size in enumerate(sizes)]
    for i, size in enumerate(sizes):
        lines.append(f"linalg.fill ins(%x{i} : i8) outs(%b{i} : memref<{size}xi8>)")
        last = max(i - 1, 0)
        lines.append(f"%y{i} = memref.load %b{last}[%at] : memref<{sizes[last]}xi8>")
        lines.append(f"%x{i + 1} = arith.addi %x{i}, %y{i} : i8")
    return "\n".join([*lines, f"return %x{len(sizes)} : i8 }}"])


class Memory(KernelTest):
    def arena(self, text: str, *options: str) -> int:
        report = self.laksa(self.write("k.mlir", text), "-o", "app.c", "--report", *options)
        return sum(map(int, re.findall(r"(?m)^  arena +(\d+)", report)))

    def sections(self, *options: Word) -> dict[str, int]:
        self.laksa(*options, "-o", "app.c")
        self.succeed(*ARM_GCC, "-mcpu=cortex-m4", "-O2", "-c", "app.c")
        self.assertNotIn("malloc", self.succeed("arm-none-eabi-nm", "app.o"))
        listing = self.succeed("arm-none-eabi-size", "-A", "app.o")
        return {name: int(size) for name, size in re.findall(r"(?m)^(\.\S+) +(\d+)", listing)}

    def test_buffers_share_the_arena_unless_they_are_alive_together(self) -> None:
        self.assertEqual(self.arena(chain([1000, 2000, 3000, 1000])), 5000)

    def test_stack_says_what_stays_out_of_the_arena(self) -> None:
        self.assertEqual(self.arena(chain([1000, 2000]), "--stack", "8K"), 0)
        self.assertEqual(self.arena(chain([1000, 2000]), "--stack", "2K"), 2000)

    def test_a_callee_shares_with_what_is_dead_during_the_call(self) -> None:
        callee = chain([4000]).replace("@main", "private @inner")
        call = "%unused = call @inner(%at) : (index) -> i8"
        self.assertEqual(self.arena(callee + chain([3000], call)), 4000)
        during = chain([3000]).replace("%y0 =", f"{call}\n%y0 =")
        self.assertEqual(self.arena(callee + during), 7000)

    def test_recursion_keeps_its_buffers_on_the_stack(self) -> None:
        text = chain([3000]).replace("%y0 =", "%r = call @main(%at) : (index) -> i8\n%y0 =")
        self.assertEqual(self.arena(text), 0)
        self.write("k.mlir", text.replace("i8", "i32"))
        self.assertIn(
            "call stack exhausted", self.refusal("run", "k.mlir", "--invoke", "main", "0")
        )

    def test_ram_bounds_the_static_data(self) -> None:
        self.write("k.mlir", chain([1000, 2000, 3000]))
        message = self.refusal("k.mlir", "-o", "app.c", "--ram", "4K")
        least = re.findall(r"the least that might work is --ram (\d+)", message)[0]
        self.assertIn(self.sections("k.mlir", "--ram", least)[".bss"], range(5000, int(least) + 1))

    def test_weights_stay_in_flash_and_spaces_go_to_their_sections(self) -> None:
        sizes = self.sections(KERNELS / "dense-weights.mlir", "-O0")
        self.assertEqual(sizes[".data"], 0)
        self.assertGreaterEqual(sizes[".rodata"], 24 + 48)
        spaces = "--section", "3=.scratch", "--section", "4=.both", "--section", "1=.both"
        sizes = self.sections(KERNELS / "memory-spaces.mlir", *spaces)
        self.assertEqual((sizes[".scratch"], sizes[".both"]), (13 * 4, 8 + 8))


PARAMETERS = "%t: tensor<4xi32>, %m: memref<4xi32>, %i: index, %x: i32"
WRONG_BODIES = {
    "%e = tensor.empty(%i) : tensor<?xi32>": r"\d+: error: ",
    "%e = tensor.empty() : tensor<4x?xi32>": "34: error: a dynamic shape is not supported",
    "%e = tensor.empty() : tensor<4xf16>": "34: error: the type f16 is not supported",
    "%c = arith.constant dense<[1, 2]> : tensor<3xi8>": "the list must have 3 items",
    '%c = arith.constant dense<"0x010203"> : tensor<2xi16>': "the data has 3 bytes",
    "%y = affine.apply affine_map<(d) -> (d mod 0)>(%i)": "8: error: the divisor of mod must be",
    "%y = affine.load %m[%i floordiv -2] : memref<4xi32>": "must be positive, and is -2",
    "%z = arith.constant 0 : index %y = affine.apply affine_map<(d)[s] -> (d ceildiv s)>(%i)[%z]"
    " memref.store %x, %m[%y] : memref<4xi32>": "38: error: the divisor .* must be positive",
    "%y = affine.apply #nowhere(%i)": "#nowhere is not defined",
    "%y = tensor.extract %t[%i, %i] : tensor<4xi32>": "needs one index for each dimension",
    "%s = tensor.extract_slice %t[2] [2] [2] : tensor<4xi32> to tensor<2xi32>": "out of bounds",
    "%y = linalg.matvec ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>)"
    " -> tensor<4xi32>": "linalg.matvec: needs for each operand a map",
    "scf.for %j = %i to %i step %i { %y = arith.addi %j, %j : index }"
    " %z = arith.addi %y, %y : index": "outside the region that defines it",
    "%y = scf.for %j = %i to %i step %i iter_args(%a = %x) -> i32 { }": "must end its region",
    f"affine.parallel ({', '.join(f'%j{n}' for n in range(25))}) = ({'0, ' * 24}0)"
    f" to ({'2, ' * 24}2) {{ }}": "affine.parallel: has too many loops",
    "%y = linalg.map ins(%t : tensor<4xi32>) outs(%t : tensor<4xi32>)": "needs a region, or",
    "%y = vector.broadcast %x : i32 to vector<4xi32>": "vector.broadcast: does not belong",
    '"tosa.sleep"(%x) : (i32) -> ()': "3: error: tosa.sleep was not converted",
    "%big = memref.alloc() : memref<5000x5001xi32> memref.store %x, %big[%i, %i]"
    " : memref<5000x5001xi32>": r"the buffer %big \(memref<5000x5001xi32>\) takes 100020000 bytes",
    "%y = scf.for %j = %i to %i step %i iter_args(%a = %m) -> memref<4xi32> {"
    " %b = memref.alloc() : memref<4xi32> scf.yield %b : memref<4xi32> }": "its next trip",
    "%c = memref.get_global @fixed : memref<4xi32> memref.copy %m, %c"
    " : memref<4xi32> to memref<4xi32>": "@fixed is constant",
    "%c = memref.get_global @fixed : memref<4xi32> memref.store %x, %c[%i] : memref<4xi32>"
    " call @host(%c) : (memref<4xi32>) -> ()": "49: error: @fixed is constant",
    "%y = arith.extsi %x : i32 to index": "8: error: arith.extsi: an index needs arith.index_cast",
    "%y = memref.load %m[%x] : memref<4xi32>": "needs one index for each dimension",
    '%y = "laksa.array_at"(%m, %i) : (memref<4xi32>, index) -> memref<4xi64>': "wrong type",
    '"laksa.spend_fuel"(%x) : (i32) -> ()': "3: error: laksa.spend_fuel was not converted",
}


class Refusals(KernelTest):
    def test_each_names_its_line_column_and_cause(self) -> None:
        fixed = 'memref.global "private" constant @fixed : memref<4xi32> = dense<1>'
        fixed += " func.func private @host(memref<4xi32>)"
        for body, cause in WRONG_BODIES.items():
            with self.subTest(body):
                self.write(
                    "bad.mlir", f"{fixed}\nfunc.func @f({PARAMETERS}) {{\n  {body}\nreturn }}"
                )
                message = self.refusal("bad.mlir", "-o", "app.c")
                self.assertRegex(message, r"^bad\.mlir:[34]:\d+: error: ")
                self.assertRegex(message, cause)

    def test_a_splat_is_spelled_out_only_up_to_a_limit(self) -> None:
        big = "tensor<4096x1025xi32>"
        start = f"func.func private @g({big})\nfunc.func @f(%i: index) -> i32 {{\n"
        start += f"%c = arith.constant dense<3> : {big} %v = tensor.extract %c[%i, %i] : {big}\n"
        self.laksa(self.write("k.mlir", f"{start} return %v : i32 }}"), "-o", "app.c")
        self.write("k.mlir", f"{start} call @g(%c) : ({big}) -> () return %v : i32 }}")
        self.assertRegex(self.refusal("k.mlir", "-o", "app.c"), "^k.mlir:3:.*limit is 4194304")

    def test_what_cannot_be_shown_is_named(self) -> None:
        for text, cause in (
            ("\x1b[0mmodule {}", r"1:1: .*a control character \(byte 0x1b\)"),
            ("func.func\u00a0@f()", r"1:10: .*text that is not ASCII \(byte 0xc2\)"),
            ("", "1:1: error: the file is empty"),
        ):
            self.assertRegex(self.refusal("opt", self.write("k.mlir", text)), f"^k.mlir:{cause}")

    def test_a_pass_alone_refuses_what_it_cannot_take(self) -> None:
        kernel = KERNELS / "matmul-f32.mlir"
        limit = "--promote-buffers-to-stack=max-alloc-size-in-bytes=119"
        for passes, cause in (
            (["--convert-to-emitc"], ":4:8: error: tensor.empty was not converted"),
            (["--one-shot-bufferize", "--convert-to-emitc"], ":4:8: error: memref.alloc was not"),
            (["--one-shot-bufferize", limit], r"the buffer %in0_e \(memref<6x9xf32>\) takes 216"),
            (["--lower-scf"], ":4:8: error: tensor.empty was not converted"),
            (["--drop-checks"], "drop-checks is for wasm"),
        ):
            with self.subTest(passes):
                self.assertRegex(self.refusal("opt", kernel, *passes), cause)
        self.assertIn("has no option", self.refusal("opt", kernel, f"{limit} size=1", status=2))

    def test_an_import_can_come_from_a_linked_module(self) -> None:
        kernel = """func.func private @twice(T) -> T
            func.func @f(%x: T) -> T { %y = call @twice(%x) : (T) -> T  return %y : T }"""
        library = """(func (export "twice") (param i32) (result i32)
            (i32.add (local.get 0) (local.get 0)))"""
        host = """#include "k.h"\n#include "lib.h"\nint main(void) { int32_t y = 0;
            return lib_instantiate() || k_instantiate() || k_f(-21, &y) || y != -42; }\n"""
        self.laksa(self.write("lib.wat", library), "--linkable", "-o", "lib.c")
        self.laksa(self.write("k.mlir", kernel.replace("T", "i32")), "--link=env=lib", "-o", "k.c")
        self.build_and_run(GCC, "lib.c", "k.c", self.write("host.c", host))
        self.write("k.mlir", kernel.replace("T", "i8"))
        self.assertIn("wasm lacks", self.refusal("k.mlir", "--link=env=lib", "-o", "k.c"))

    def test_a_space_without_a_storage_class(self) -> None:
        self.write("k.mlir", "func.func private @f(memref<4xi8>,\n memref<4xi8, 8>)")
        name = "--map-memref-spirv-storage-class=client-api="
        self.assertIn("<UniformConstant>", self.laksa("opt", "k.mlir", f"{name}vulkan"))
        message = self.refusal("opt", "k.mlir", f"{name}opencl")
        self.assertRegex(message, "k.mlir:2:2: error: OpenCL has no storage class for .* space 8")
        self.assertIn("vulkan or opencl", self.refusal("opt", "k.mlir", f"{name}metal", status=2))
