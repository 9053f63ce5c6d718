"""FetchContent from a git URL builds the translator for the build machine, and uses it."""

import shutil

from install.firmware_support import CROSS, FirmwareTest
from support import ROOT


class Fetched(FirmwareTest):
    def publish(self) -> str:
        """A repository of the working tree, so that what is not yet committed is tested too."""
        copy = self.folder / "published"
        shutil.copytree(
            ROOT, copy, ignore=shutil.ignore_patterns(".git", "build", "build-*", "tests")
        )
        git = ["git", "-C", str(copy), "-c", "user.name=Test", "-c", "user.email=test@example.com"]
        self.succeed(*git, "init", "--initial-branch=main")
        self.succeed(*git, "add", ".")
        self.succeed(*git, "commit", "--message=Publish")
        return f"-DREPOSITORY={copy.as_uri()}"

    def test_fetch_content_builds_a_host_program(self) -> None:
        self.check_firmware(self.publish(), "-GNinja")

    def test_fetch_content_ignores_a_cross_compiler_in_the_environment(self) -> None:
        environment = ("CC=arm-none-eabi-gcc", "CXXFLAGS=-mthumb")
        self.check_firmware(self.publish(), CROSS, environment=environment)
