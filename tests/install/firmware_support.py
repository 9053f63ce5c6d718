"""Builds tests/install/firmware, a user's CMake project, outside the checkout."""

import shutil

from support import TESTS, FolderTest, Word

PROJECT = "my firmware"
CROSS = "-DCMAKE_TOOLCHAIN_FILE=cortex-m3.cmake"
QEMU = (
    "timeout 60 qemu-system-arm -machine lm3s6965evb -display none -chardev stdio,id=out "
    "-semihosting-config enable=on,chardev=out -kernel"
).split()


class FirmwareTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(TESTS / "install/firmware", self.folder / PROJECT)

    def check_firmware(self, *arguments: Word, environment: tuple[str, ...] = ()) -> None:
        """It builds and runs, is left alone by a second build, and follows a changed module."""
        build = ["env", *environment, "cmake", "--build", "the build"]
        program = [*(QEMU if CROSS in arguments else []), "the build/firmware"]
        self.succeed("env", *environment, "cmake", "-S", PROJECT, "-B", "the build", *arguments)
        self.assertEqual(self.succeed(*build).count("Translating"), 3)
        self.assertEqual(self.succeed(*program), "20 30 40\n")
        self.assertNotRegex(self.succeed(*build), "Translating|Building|Linking")
        module = f"{PROJECT}/app.wat"
        self.write(module, self.read(module).replace("const 10", "const 100"))
        self.succeed(*build)
        self.assertEqual(self.succeed(*program), "200 300 400\n")
