"""--section, as the object file shows it."""

import re

from support import GCC, HOSTS, ROOT, TESTS, FolderTest, Word

CRC32 = ROOT / "wasm-samples/crc32"


class Sections(FolderTest):
    def sizes(self, module: Word, *options: str) -> dict[str, int]:
        self.laksa(module, *options, "-o", "app.c")
        self.succeed(*GCC, "-c", "app.c")
        rows = re.findall(r"^ +\d+ (\S+) +(\w+)", self.succeed("objdump", "-h", "app.o"), re.M)
        return {name: int(size, 16) for name, size in rows}

    def test_a_fixed_memory_moves_from_bss_to_its_section(self) -> None:
        sizes = self.sizes(CRC32 / "crc32.wat", "--section", "memory=.fast")
        self.assertGreaterEqual(sizes[".fast"], 65536)
        self.assertLess(sizes[".bss"], 1024)

    def test_the_pool_its_image_and_code_go_to_their_sections(self) -> None:
        sections = ["--section=memory=.fast", "--section=data=.slow", "--section=code=.hot"]
        sizes = self.sizes(HOSTS / "pool.wat", "--ram=6K", *sections)
        self.assertIn(sizes[".fast"], range(4 * 1024, 6 * 1024))
        self.assertIn("constant", self.succeed("readelf", "--string-dump=.slow", "app.o"))
        self.assertRegex(self.succeed("objdump", "-t", "app.o"), r"F \.hot\s.*descend")

    def test_a_module_in_sections_runs_as_before(self) -> None:
        sections = ["--section=1=.fast", "--section=2=.slow", "--section=code=.hot"]
        self.laksa(CRC32 / "crc32.wat", *sections, "-o", "crc32.c")
        output = self.build_and_run([*GCC, "-O2"], "crc32.c", CRC32 / "host.c")
        self.assertEqual(output, (CRC32 / "expected.txt").read_text())

    def test_only_a_mapped_memory_space_gets_a_section(self) -> None:
        self.sizes(TESTS / "passes/map_spaces.mlir", "--section", "7=.fast")
        symbols = self.succeed("objdump", "-t", "app.o")
        self.assertRegex(symbols, r"O \.fast\s.*(?<!un)mapped")
        self.assertRegex(symbols, r"O \.bss\s.*unmapped")

    def test_a_section_for_a_heap_memory_is_refused_with_advice(self) -> None:
        command: list[Word] = [HOSTS / "pool.wat", "--section=memory=.fast", "-o", "app.c"]
        self.assertIn("--ram", self.refusal(*command))
        self.assertIn("your struct", self.refusal(*command, "--ram=6K", "--instances"))
