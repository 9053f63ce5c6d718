"""app_recover puts back the module's stack pointer, and no other global."""

import re

from support import GCC, ROOT, FolderTest

LOWER = "(global.set $g (i32.sub (global.get $g) (i32.const 32)))"
RAISE = "(global.set $g (i32.add (global.get $g) (i32.const 32)))"
SAVE = "(local.set $saved (global.get $g))"
RESTORE = "(global.set $g (local.get $saved))"
ALLOCA = "(global.set $g (i32.sub (global.get $g) (local.get $x)))"
FRAME = f"{LOWER} (call $use) {RAISE}"
ON_X = "(if (local.get $x) (then {}))".format
REPEATED = "(loop {} (br_if 0 (local.get $x)))".format

STACKS = {
    "a frame": [FRAME],
    "a frame on one path": [ON_X(FRAME)],
    "frames in a loop": [REPEATED(FRAME)],
    "alloca in a loop": [f"{SAVE} {LOWER} {REPEATED(ALLOCA)} (call $use) {RESTORE}"],
    "a trap instead of a return": [f"{LOWER} (call $use) {ON_X('unreachable')} {RAISE}"],
    "a task that never returns": [f"{LOWER} (loop (call $use) (br 0))"],
    "an exception instead of a return": [f"{LOWER} {ON_X('(throw $oops)')} (call $use) {RAISE}"],
    "the host's own stackAlloc": [FRAME, ALLOCA],
}
OTHERS = {
    "a counter": [f"{LOWER} (call $use)"],
    "a count of panics": ["(global.set $g (i32.sub (global.get $g) (i32.const 1))) unreachable"],
    "a count of depth": [f"{RAISE} (call $use) {LOWER}"],
    "a count of room": [FRAME.replace("32", "1").replace("i1.", "i32.")],
    "an allocator with marks": [FRAME, f"{ALLOCA} (call $use)"],
    "an allocator that the module calls": [f"{FRAME} (call $f1 (local.get $x))", ALLOCA],
    "up or down": [f"(call $use) (if (local.get $x) (then {LOWER}) (else {RAISE}))"],
    "put back on one path": [f"{LOWER} (call $use) {ON_X(RAISE)}"],
    "lowered in a loop": [f"{REPEATED(LOWER)} (call $use) {RAISE}"],
    "put back from a local that a loop changes": [
        f"{SAVE} {LOWER} (call $use) "
        + REPEATED(f"{RESTORE} (local.set $saved (i32.load (local.get $x)))")
    ],
}


def module(bodies: list[str], name: str = "$g") -> str:
    functions = "".join(
        f'(func $f{i} (export "f{i}") (param $x i32) (local $saved i32) {body})'
        for i, body in enumerate(bodies)
    )
    tag = "(tag $oops)" if "throw" in functions else ""
    state = f"(memory 1) {tag} (global $g (mut i32) (i32.const 1024))"
    return f'(import "env" "use" (func $use)) {state} {functions}'.replace("$g", name)


HOST = """
#include "app.h"
#include <stdio.h>
void app_env_use(void) {}
int main(void) { app_instantiate(); puts(laksa_status_text(app_recover())); return 0; }
"""


class StackPointer(FolderTest):
    def found(self, source: str, level: str) -> list[str]:
        text = self.laksa(source, level, "--emit=optimized", "-o", "-")
        return re.findall(r"memref.global [^@]*@(\S+).*laksa.stack_pointer", text)

    def test_a_global_is_known_by_how_the_code_treats_it(self) -> None:
        for wanted, cases in (["g"], STACKS), ([], OTHERS):
            for name, bodies in cases.items():
                for level in "-O0", "-O2":
                    with self.subTest(name, level=level):
                        source = self.write("module.wat", module(bodies))
                        self.assertEqual(self.found(source, level), wanted)

    def test_the_name_is_enough(self) -> None:
        source = self.write("module.wat", module(OTHERS["a counter"], "$__stack_pointer"))
        self.assertEqual(self.found(source, "-O2"), ["__stack_pointer"])

    def test_of_two_that_look_alike_neither_is_taken(self) -> None:
        text = module([FRAME, FRAME.replace("$g", "$h")]) + "(global $h (mut i32) (i32.const 64))"
        self.assertEqual(self.found(self.write("module.wat", text), "-O2"), [])

    def test_it_is_found_in_stripped_c_rust_and_assemblyscript(self) -> None:
        for sample in "leaderboard", "latency_log", "alarm_tally":
            for level in "-O0", "-O2":
                with self.subTest(sample, level=level):
                    source = f"{ROOT}/wasm-samples/{sample}/{sample}.wasm"
                    self.assertEqual(len(self.found(source, level)), 1)

    def test_app_recover_says_where_it_cannot_tell(self) -> None:
        self.write("host.c", HOST)
        for bodies, status in (
            ([FRAME], "ok"),
            (["(call $use)"], "ok"),
            (OTHERS["a counter"], "cannot tell which global is the module's stack pointer"),
        ):
            with self.subTest(bodies):
                self.laksa(self.write("module.wat", module(bodies)), "-o", "app.c")
                self.assertEqual(self.build_and_run(GCC, "app.c", "host.c"), status + "\n")
