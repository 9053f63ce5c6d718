"""A translation writes three files, and only the runtime that the module uses."""

import re

from support import ARM_GCC, GCC, WARNINGS, FolderTest

ADDER = (
    """(func (export "add") (param i32 i32) (result i32) (i32.add (local.get 0) (local.get 1)))"""
)
MEMORY = '(memory 1) (func (export "f") (param i32)'
# A name that only one part of the runtime has, with a module and the options that need that part.
PARTS: dict[str, tuple[str, list[str]]] = {
    "laksa_out_of_bounds": (MEMORY + "(drop (i32.load (local.get 0))))", []),
    "fsqrt": ('(func (export "f") (param f32) (result f32) (f32.sqrt (local.get 0)))', []),
    "popcnt64": ('(func (export "f") (param i32) (result i32) (i32.clz (local.get 0)))', []),
    "laksa_fill_bytes": (MEMORY + "(memory.fill (i32.const 0) (i32.const 0) (local.get 0)))", []),
    "laksa_vec": ('(func (export "f") (param v128))', []),
    "laksa_call_foreign": ('(table (export "t") 1 funcref) (elem (i32.const 0) 0) (func)', []),
    "laksa_wasi_reset": ('(import "wasi_snapshot_preview1" "proc_exit" (func (param i32)))', []),
    "laksa_refuel": (ADDER, ["--fuel"]),
    "laksa_trap_site": (ADDER, ["--trap-names"]),
    "self->": (ADDER, ["--instances"]),
}


class OutputFiles(FolderTest):
    def translate(self, module: str, *options: str) -> str:
        self.laksa(self.write("app.wat", module), *options, "-o", "app.c")
        return self.read("app.c")

    def test_there_are_three_and_the_parts_of_a_split(self) -> None:
        self.translate(ADDER)
        three = {"app.wat", "app.c", "app.h", "laksa.h"}
        self.assertEqual(set(self.files()), three)
        self.translate(ADDER, "--split=2")
        self.assertEqual(set(self.files()), three | {"app_1.c", "app_shared.h"})

    def test_each_part_of_the_runtime_comes_only_when_used(self) -> None:
        plain = self.translate(ADDER)
        header = self.read("laksa.h")
        for name, (module, options) in PARTS.items():
            with self.subTest(name):
                self.assertNotIn(name, plain)
                (self.folder / "laksa.h").unlink()
                code = self.translate(module, *options)
                self.assertIn(name, code)
                self.assertEqual(self.read("laksa.h"), header)
                self.assertNotRegex(code + header, "LAKSA_WITH_|pragma once|clang-format")
                self.assertEqual(re.findall('#include "(.*)"', code + header), ["app.h"])

    def test_the_header_alone_costs_a_host_nothing(self) -> None:
        self.translate(ADDER)
        self.write("host.c", '#include "laksa.h"\n')
        headers = self.succeed("gcc", "-print-file-name=include").strip()
        bare = ["-ffreestanding", "-nostdinc", "-isystem", headers]
        cxx = ["g++", "-std=c++17", *WARNINGS]
        for compiler in GCC, [*GCC, *bare], cxx, [*cxx, *bare], ARM_GCC:
            with self.subTest(compiler):
                self.succeed(*compiler, "-c", "host.c")
                self.assertEqual(self.succeed("nm", "host.o"), "")

    def test_the_header_declares_the_hooks_of_atomics(self) -> None:
        self.translate(ADDER)
        self.write("host.c", '#include "laksa.h"\nuint32_t (*hook)(void *, uint32_t) = wake;\n')
        self.succeed(*GCC, "-DLAKSA_WAIT=block", "-DLAKSA_NOTIFY=wake", "-c", "host.c")

    def test_an_earlier_release_s_header_is_replaced_and_its_others_stay(self) -> None:
        earlier = "/* wasm2laksa runtime: of the first release. */\n"
        for name in "laksa.h", "laksa_storage.h":
            self.write(name, earlier)
        self.translate(ADDER)
        self.assertIn("laksa_memory_new", self.read("laksa.h"))
        self.assertEqual(self.read("laksa_storage.h"), earlier)
