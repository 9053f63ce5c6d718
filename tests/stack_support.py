"""Checks that calls keep to their stack limit, whatever frames the C compiler makes."""

import large_frames
from platforms import PLATFORMS, PlatformTest
from support import HOSTS

STACK_SIZE = 1024


def frame_scale(platform: str, level: str) -> int:
    return PLATFORMS[platform].word_size // 4 * (2 if level == "-O0" else 1)


def overshoot(platform: str, level: str) -> int:
    """The manual's figure."""
    return 512 * frame_scale(platform, level)


class StackTest(PlatformTest):
    def check_large_frames(self, platform: str, level: str, *options: str) -> dict[str, int]:
        """Gives the bytes that each shape takes when nothing stops it."""
        self.write("app.wat", large_frames.module())
        self.laksa("app.wat", f"--stack={STACK_SIZE}", *options, "-o", "app.c")
        flags = [level, f"-DSTACK_SIZE={STACK_SIZE}", f"-DOVERSHOOT={overshoot(platform, level)}"]
        flags += ["-DINSTANCES"] if "--instances" in options else []
        lines = self.run_on(platform, flags, "app.c", HOSTS / "painted_stack.c").splitlines()
        self.assertEqual(len(lines), len(large_frames.SHAPES))
        return {line.split()[0]: int(line.split()[1]) for line in lines}
