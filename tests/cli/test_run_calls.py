"""`run` with several --invoke, and with @FILE arguments."""

from support import WASM2LAKSA, FolderTest

MODULE = """(module (memory 1)
  (global $count (mut i32) (i32.const 0))
  (func (export "next") (result i32)
    (global.set $count (i32.add (global.get $count) (i32.const 1))) (global.get $count))
  (func (export "echo") (param i32) (result i32) (local.get 0))
  (func (export "wide") (result i64) (i64.const 8))
  (func (export "fail") unreachable)
  (func (export "spin") (loop (br 0)))
  (func (export "hash") (param $at i32) (param $size i32) (result i32 i32) (local $hash i32)
    (block (loop
      (br_if 1 (i32.eqz (local.get $size)))
      (local.set $size (i32.sub (local.get $size) (i32.const 1)))
      (local.set $hash (i32.add (i32.mul (local.get $hash) (i32.const 31))
                                (i32.load8_u (i32.add (local.get $at) (local.get $size)))))
      (br 0)))
    (local.get $at) (i32.and (local.get $hash) (i32.const 0xffffff))))"""
INPUT = bytes(range(256)) * 4 + b"\x007??/"


def hashed(data: bytes) -> int:
    return sum(byte * pow(31, i, 1 << 24) for i, byte in enumerate(data)) & 0xFFFFFF


class CallsTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.wat", MODULE)
        self.write("input", INPUT)

    def check_files(self, options: str) -> None:
        self.write("other", b"abc")
        self.write("empty", b"")
        words = (
            f"run a.wat {options} --invoke echo 1001 --invoke hash @input {len(INPUT)} "
            "--invoke hash @empty 2 --invoke hash @other 4"
        )
        expected = [1001, 1001, hashed(INPUT), 1001, hashed(INPUT[:2]), 1001, hashed(b"abc\3")]
        self.assertEqual(list(map(int, self.laksa(*words.split()).split())), expected)


class Calls(CallsTest):
    def test_calls_share_an_instance_and_stop_at_a_trap(self) -> None:
        calls = "--invoke next --invoke next --invoke fail --invoke spin --invoke next"
        done = self.attempt(WASM2LAKSA, "run", "a.wat", *calls.split())
        self.assertEqual((done.returncode, done.stdout), (1, "1\n2\n"))
        self.assertIn("trap: unreachable", done.stderr)

    def test_a_file_goes_to_the_address_that_the_previous_call_gave(self) -> None:
        for options in "", "--ram 4K --instances --cflags=-pedantic --cflags=-Werror":
            self.check_files(options)

    def test_a_wrong_file_argument_is_refused(self) -> None:
        for calls, message, status in (
            ("hash @input 1", "@input needs an address", 2),
            ("wide --invoke hash @input 1", "@input needs an address", 2),
            ("next --invoke hash @input @input", "only one @FILE", 2),
            ("next --invoke hash @absent 1", "@absent: ", 1),
        ):
            words = f"run a.wat --invoke {calls}".split()
            self.assertIn(message, self.refusal(*words, status=status))

    def test_a_file_that_does_not_fit_ends_the_run(self) -> None:
        self.write("input", INPUT * 8)
        for address, options, reason in (65000, "", "out of bounds"), (16, "--ram 4K", "RAM"):
            words = f"run a.wat {options} --invoke echo {address} --invoke hash @input 1"
            done = self.attempt(WASM2LAKSA, *words.split())
            self.assertEqual((done.returncode, done.stdout), (1, f"{address}\n"))
            self.assertRegex(done.stderr, f"8232 bytes of @input to address {address:#x}.*{reason}")
