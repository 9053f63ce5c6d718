"""Checks that calls keep to their stack limit, whatever frames the C compiler makes."""

import re
from dataclasses import dataclass
from pathlib import Path

from stack import large_frames
from platforms import PLATFORMS, PlatformTest
from support import TESTS

STACK_SIZE = 1024
SMALL_FRAME_ON_A_CYCLE = 192


def frame_scale(platform: str, level: str) -> int:
    return PLATFORMS[platform].word_size // 4 * (2 if level == "-O0" else 1)


def worst_frame(code: str) -> int:
    definition = re.search(r"#define LAKSA_WORST_FRAME (\d+)", code)
    return int(definition[1]) if definition else 0


def overshoot(platform: str, level: str, code: str) -> int:
    """The manual's figure, for the module whose C is `code`."""
    saves = worst_frame(code) if platform in ("aarch64", "i686") else 0
    return (512 + saves) * frame_scale(platform, level)


@dataclass(frozen=True)
class Function:
    name: str  # in the C; that of its body, if it has a stub
    is_tested: bool
    bound: int  # of an untested frame
    tested_by_stub: int  # bytes


class StackTest(PlatformTest):
    def check_large_frames(self, platform: str, level: str, *options: str) -> dict[str, int]:
        """Gives the bytes that each shape takes when nothing stops it."""
        self.write("app.wat", large_frames.module())
        self.laksa("app.wat", f"--stack={STACK_SIZE}", *options, "-o", "app.c")
        most = overshoot(platform, level, self.read("app.c"))
        flags = [level, f"-DSTACK_SIZE={STACK_SIZE}", f"-DOVERSHOOT={most}"]
        flags += ["-DINSTANCES"] if "--instances" in options else []
        lines = self.run_on(platform, flags, "app.c", TESTS / "stack/painted_stack.c").splitlines()
        self.assertEqual(len(lines), len(large_frames.SHAPES))
        return {line.split()[0]: int(line.split()[1]) for line in lines}

    def functions_of(self, module: Path, level: str, *options: str) -> list[Function]:
        """Also translates it."""
        (self.folder / "imports.c").unlink(missing_ok=True)
        self.laksa(module, *options, "--stubs", "imports.c", "-o", "app.c")
        code = self.read("app.c")
        pattern = r"^static (?!inline)[^(\n]* (?:large)?(f\d+|w_\w+)\(.*\)\n\{"
        names = dict.fromkeys(re.findall(pattern, code, re.MULTILINE))
        heads = re.findall(
            r"emitc\.func .*\{$", self.laksa(module, *options, "--emit=emitc", "-o", "-"), re.M
        )
        stubs = re.findall(r"(?:\tcheckstack\((.*)\);\n)?\t(?:return )?large(\w+)\(", code)
        needs = {name: re.findall(r"\d+", test) or ["0"] for test, name in stubs}
        return [
            Function(
                f"large{name}" if name in needs else name,
                "laksa.checks_stack" in head,
                int(bound[1]) if (bound := re.search(r"laksa.frame = (\d+)", head)) else 0,
                int(needs.get(name, ["0"])[-1 if level == "-O0" else 0]),
            )
            for name, head in zip(names, heads, strict=True)
        ]

    def check_each_frame(self, module: Path, platform: str, level: str, *options: str) -> None:
        """Each frame is within our bound, by the compiler's own account. A tested one is not
        written to before its test."""
        functions = self.functions_of(module, level, *options)
        tested = [function for function in functions if function.is_tested]
        listing = "".join(f"(laksa_code){function.name}, " for function in tested)
        self.write("tested.h", f"#define TESTED_FUNCTIONS {listing}\n")
        flags = [level, "-fstack-usage", "-include", "tested.h", "-w"]
        depths = self.run_on(platform, flags, TESTS / "stack/each_frame.c", "imports.c").split()
        most = overshoot(platform, level, self.read("app.c"))
        for function, depth in zip(tested, depths, strict=True):
            self.assertLessEqual(int(depth), most + function.tested_by_stub, function.name)

        worst = max(worst_frame(self.read("app.c")), SMALL_FRAME_ON_A_CYCLE)
        bounds = {f.name: worst if f.is_tested else f.bound for f in functions}
        frames = re.findall(r":(\w+)[.\w]*\t(\d+)\t", self.read("module.su"))
        sizes = [(name, int(size)) for name, size in frames if name in bounds]
        self.assertTrue(sizes)
        for name, size in sizes:
            self.assertLessEqual(size, bounds[name] * frame_scale(platform, level), name)
