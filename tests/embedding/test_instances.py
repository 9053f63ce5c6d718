"""Under --instances, two instances share nothing that changes."""

from support import GCC, HOSTS, SAMPLES, WARNINGS, FolderTest

THREAD_SANITIZING_CLANG = ["clang-19", "-std=c99", *WARNINGS, "-O1", "-fsanitize=thread"]


class Instances(FolderTest):
    def test_two_instances_run_interleaved_and_on_two_threads(self) -> None:
        for options in "-O2", "-O0", "--ram=2K --fuel":
            with self.subTest(options):
                self.laksa(HOSTS / "instances.wat", "--instances", *options.split(), "-o", "app.c")
                self.build_and_run(THREAD_SANITIZING_CLANG, "app.c", HOSTS / "instances.c")

    def test_the_object_file_has_no_writable_data(self) -> None:
        for module in *SAMPLES, HOSTS / "instances.wat":
            with self.subTest(module.name):
                self.laksa(module, "--instances", "--fuel", "-o", "app.c")
                self.succeed(*GCC, "-fno-pie", "-c", "app.c")
                # Each thread has its own .tbss, where it notes the extent of its stack.
                symbols = self.succeed("nm", "--format=sysv", "app.o")
                self.assertNotRegex(symbols, r"\|(\.data|\.bss|\*COM\*)")

    def test_instances_with_linking_are_refused(self) -> None:
        options = ["--instances", "--linkable", "-o", "app.c"]
        self.assertIn("--instances", self.refusal(HOSTS / "instances.wat", *options, status=2))
