"""--wrap-in-class, for kernels and for wasm."""

from support import MLIR_OPT, SANITIZERS, TESTS, WARNINGS, FolderTest

CLASSES = TESTS / "kernels/hosts/classes.mlir"
COMPILERS = [["g++", "-std=c++11", *WARNINGS, "-O2"], ["clang++-19", *WARNINGS, *SANITIZERS]]
COUNTER = """(module (import "env" "step" (func $step (result i32))) (memory (export "memory") 1)
  (global $count (export "count") (mut i32) (i32.const 5))
  (func (export "add") (param $times i32) (result i32 i32)
    (global.set $count (i32.add (global.get $count) (i32.mul (local.get $times) (call $step))))
    (global.get $count) (local.get $times))
  (func (export "delete") (unreachable)) (func (export "status")))"""
COUNTER_HOST = """#include "app.h"
int32_t app_env_step(app_instance *self) { return *static_cast<int *>(self->user); }
int main() {
    int one = 1, ten = 10, count = 0, times = 0;
    Counter slow(&one), fast(&ten);
    return slow.status || fast.add(2, &count, &times) || count != 25 || times != 2 ||
           *slow.count() != 5 || fast.delete_() != LAKSA_UNREACHABLE || fast.status_() ||
           fast.instantiate() || *fast.count() != 5 || fast.memory_read(0, &count, 4) || count;
}"""


class Classes(FolderTest):
    def test_each_public_function_of_a_kernel_is_a_class_with_its_own_state(self) -> None:
        self.laksa(CLASSES, "-o", "app.cpp", "--wrap-in-class")
        for compiler in COMPILERS:
            self.build_and_run(compiler, "app.cpp", CLASSES.with_suffix(".cc"))

    def test_the_mlir_of_classes_is_valid_and_translates_again(self) -> None:
        text = self.laksa(CLASSES, "--wrap-in-class", "--emit", "emitc")
        self.write("again.mlir", self.succeed(*MLIR_OPT, stdin=text))
        self.laksa("again.mlir", "-o", "app.cpp")
        self.build_and_run(COMPILERS[0], "app.cpp", CLASSES.with_suffix(".cc"))

    def test_the_names_can_be_chosen(self) -> None:
        self.write(
            "k.mlir", "func.func @main() -> i32 { %c = arith.constant 7 : i32 return %c : i32 }"
        )
        self.laksa(
            "k.mlir",
            "-o",
            "app.cpp",
            "--wrap-in-class",
            "--class-name-format",
            "Net",
            "--func-name=run",
        )
        self.write("main.cpp", '#include "app.h"\nint main() { return Net().run() != 7; }')
        self.build_and_run(COMPILERS[0], "app.cpp", "main.cpp")

    def test_what_cannot_be_wrapped_is_refused(self) -> None:
        wrap = "-o", "app.cpp", "--wrap-in-class"
        message = self.refusal(TESTS / "kernels/memory-spaces.mlir", *wrap)
        self.assertRegex(message, r"mlir:\d:1: error: .* a copy of the mutable global @\w+")
        message = self.refusal(CLASSES, *wrap, "--class-name-format=One")
        self.assertIn("two classes would be named One", message)
        for option in "--class-name-format={}; x", "--func-name=class":
            self.assertIn("an identifier", self.refusal(CLASSES, *wrap, option, status=2))

    def test_a_wasm_module_is_one_class_with_a_method_for_each_export(self) -> None:
        self.write("app.wat", COUNTER)
        self.laksa("app.wat", "-o", "app.cpp", "--wrap-in-class", "--class-name-format=Counter")
        for compiler in COMPILERS:
            self.build_and_run(compiler, "app.cpp", self.write("main.cpp", COUNTER_HOST))
