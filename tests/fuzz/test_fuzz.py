"""A short run of `make fuzz`."""

from support import TESTS, WASM2LAKSA, FolderTest


class Fuzz(FolderTest):
    def test_generated_modules_show_no_difference(self) -> None:
        for source, count in ("bounds", 50), ("pool", 25), ("binaryen", 40), ("csmith", 3):
            with self.subTest(source):
                options = f"--source {source} --count {count} --jobs 1 --keep .".split()
                done = self.attempt(TESTS / "fuzz/fuzz.py", "--wasm2laksa", WASM2LAKSA, *options)
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
                self.assertIn(f"{count} modules, 0 differences, 0 errors", done.stdout)
