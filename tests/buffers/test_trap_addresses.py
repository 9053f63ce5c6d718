"""Under --trap-names, a trap for an access out of bounds tells the address."""

from support import GCC, TESTS, FolderTest

HERE = TESTS / "buffers"


class TrapAddresses(FolderTest):
    def test_each_access_in_each_mode(self) -> None:
        for limits, options in (
            ("1 1", "-O2"),
            ("1", "-O2"),
            ("1", "-Os"),
            ("1", "-O0"),
            ("1 1", "--ram=4K"),
            ("1", "--ram=4K -Os"),
            ("65536 65536 (pagesize 1)", "-O2"),
        ):
            with self.subTest(limits=limits, options=options):
                text = (HERE / "faults.wat").read_text().replace("(memory 1)", f"(memory {limits})")
                self.write("app.wat", text)
                self.laksa("app.wat", "--trap-names", *options.split(), "-o", "app.c")
                self.build_and_run([*GCC, "-O1"], "app.c", HERE / "faults.c")

    def test_run_prints_it(self) -> None:
        message = self.refusal("run", HERE / "faults.wat", "--invoke", "field", "65530")
        self.assertIn("out of bounds memory access at address 0x10022 (in function field)", message)

    def test_run_leaves_an_export_its_name(self) -> None:
        self.write("app.wat", '(module (func (export "trap_address") (param i32) unreachable))')
        message = self.refusal("run", "app.wat", "--invoke", "trap_address", "1")
        self.assertIn("trap: unreachable (in function", message)
