"""Reading the file that --board names. The host's compiler stands for a board's."""

from support import WASM2LAKSA, FolderTest

MODULE = '(func (export "f") (result i32) (i32.const 7))'
HOST = """# A café's board.
[board]
cc = tcc
libc = own
flash = 0 1M
stack = 0x20000000, 8K
data = 0x20002000 32K
run = env
"""
BASE = "[board]\nbase = microbit\n"


class BoardFiles(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.wat", MODULE)

    def run_on(self, name: str, *options: str) -> str:
        return self.laksa("run", "a.wat", "--invoke=f", "--board", name, *options)

    def test_a_file_may_be_saved_in_any_usual_way(self) -> None:
        forms = {
            "plain": HOST.encode(),
            "bom.ini": HOST.replace("\n", "\r\n").encode("utf-8-sig"),
            "wide.ini": HOST.replace("\n", "\r\n").encode("utf-16"),
            "spaces.ini": HOST.replace("\n", " \t\n\n  ").replace(" = ", "=").encode(),
            "pasted.ini": HOST.replace(" ", "\xa0").encode(),
            "unended.ini": HOST.rstrip().encode(),
        }
        for name, contents in forms.items():
            with self.subTest(name):
                self.assertEqual(self.run_on(self.write(name, contents)), "7\n")

    def test_placeholders_stay_within_their_word(self) -> None:
        (self.folder / "my boards").mkdir()
        self.write("my boards/voilà", 'exec "${1#file=}"')
        board = self.write("my boards/b", HOST + "run = sh {dir}/voilà file={image}")
        self.assertEqual(self.run_on(board), "7\n")

    def test_the_stack_limit_follows_the_stack_unless_it_is_given(self) -> None:
        source = "#include <stdio.h>\n__attribute__((constructor)) void show(void) {\n"
        self.write("show.c", source + 'printf("%lu\\n", (unsigned long)LAKSA_STACK_SIZE); }')
        limits = [("4K", "", 2048), ("64K", "", 61440), ("8M", "", 2 << 20)]
        for stack, flags, limit in [*limits, ("4K", "-Werror -DLAKSA_STACK_SIZE=3000", 3000)]:
            with self.subTest(stack=stack, flags=flags):
                self.write("b", HOST + f"cc = gcc\nsources = show.c\nstack = 0x30000000 {stack}")
                done = self.attempt(WASM2LAKSA, "run", "a.wat", "--board=b", f"--cflags={flags}")
                self.assertEqual((done.returncode, done.stderr), (0, f"{limit}\n"))

    def test_a_script_that_hangs_is_ended_with_its_children(self) -> None:
        self.time_limit = 60
        self.write("b", HOST + "stall = halted\nrun = sh -c 'echo halted; sleep 100; true'")
        done = self.attempt(WASM2LAKSA, "run", "a.wat", "--board=b")
        self.assertRegex(done.stderr, "halted\n.*error: .*Killed")

    def test_a_mistake_is_named(self) -> None:
        mistakes: dict[str | bytes, str] = {
            "": "the file is empty",
            b"\x7fELF\0\xff": "must be text",
            "base = microbit": "must follow a line [board]",
            BASE + "[memory]\n": "no other group",
            BASE + "flash: 0 1M": "flash: 0 1M",
            BASE + "cflag = -g": "did you mean cflags?",
            "[board]\nbase = microbi": "did you mean microbit?",
            "[board]\ngcc = gcc": "the key flash is missing",
            BASE + "flash = 1M": "flash = 1M: give an address and a size",
            BASE + "flash = 0 0": "give an address and a size",
            BASE + "flash = 0 1M # all": "3:14: error: a comment needs a line of its own",
            BASE + "flash = 0xfff00000 2M": "below 4 GiB",
            BASE + "stack = 0x10000004 4K": "multiples of 8",
            BASE + "stack = 0x20000000 1K": "at least 2K",
            BASE + "stack = 0x20000000 8K": "stack and data overlap from address 0x20001000",
            BASE + "data = 0x1000 8K": "flash and data overlap",
            BASE + "cflags = -DA='b": "cannot split cflags",
            BASE + "libc = newlib": "choose picolibc, avr-libc or own",
            BASE + "counter = systick 25": "clock in Hz",
            BASE + "noise = (": "noise = (: ",
            BASE + "qemu = a\nrun = b": "either the key qemu or the key run",
            BASE + "qemu =": "either the key qemu or the key run",
            BASE + "gcc =\ncc = clang": "the key gcc is missing",
            HOST + "cc =": "there is no compiler",
            HOST + "counter = instret": "counter needs the key qemu",
        }
        for contents, cause in mistakes.items():
            with self.subTest(contents):
                message = self.refusal("run", "a.wat", "--board", self.write("b.ini", contents))
                self.assertRegex(message, r"^b\.ini(:\w+)*: error: ")
                self.assertIn(cause, message)

    def test_what_is_missing_is_named(self) -> None:
        self.assertIn("b.ini: error: cannot read", self.refusal("run", "a.wat", "--board=b.ini"))
        self.write("b", HOST + "run = no-such-probe")
        self.assertIn("'no-such-probe'\n", self.refusal("run", "a.wat", "--board=b"))
