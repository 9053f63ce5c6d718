"""What a host program can set, read and replace."""

from support import GCC
from wasi.toolchains import WasiTest

WRITE = "(param i32 i32 i32 i32) (result i32)"
MODULE = f"""
(import "wasi_snapshot_preview1" "fd_write" (func $write {WRITE}))
(import "wasi_snapshot_preview1" "fd_close" (func $close (param i32) (result i32)))
(import "wasi_snapshot_preview1" "random_get" (func $random (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "clock_res_get" (func $clock (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
(memory 1) (data (i32.const 0) "\\08\\00\\00\\00\\03\\00\\00\\00hi\\n")
(func (export "say") (result i32)
  (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 16)))
(func (export "close") (result i32) (call $close (i32.const 1)))
(func (export "random") (result i32) (call $random (i32.const 16) (i32.const 4)))
(func (export "clock") (result i32) (call $clock (i32.const 0) (i32.const 16)))
(func (export "_start") (call $exit (i32.const 300)))
"""
HOST = """
#include "app.h"
#include <stdio.h>
#define SHOW(call) (call(&result), printf("%%d\\n", (int)result), fflush(stdout))
%s
int main(void) { int32_t result = -1; app_instantiate(); %s; return app_release(); }
"""
OWN_WRITE = """
int32_t app_wasi_snapshot_preview1_fd_write(int32_t a, int32_t b, int32_t c, int32_t d)
{ return 100 + a + b + c + d; }
"""
OWN_HOOK = """
laksa_wasi_errno laksa_wasi_hook_write(laksa_wasi_stream stream, const void *bytes, size_t *size)
{ *size = 1; printf("%d<%c>", (int)stream, *(const char *)bytes); return LAKSA_WASI_SUCCESS; }
"""


class Hosts(WasiTest):
    def host(self, definitions: str, body: str, *flags: str) -> str:
        self.laksa(self.write("app.wat", MODULE), "-o", "app.c")
        self.write("host.c", HOST % (definitions, body))
        return self.build_and_run([*GCC, *flags], "app.c", "host.c")

    def test_a_reset_opens_the_streams_again(self) -> None:
        body = "SHOW(app_close); SHOW(app_say); app_instantiate(); SHOW(app_say)"
        self.assertEqual(self.host("", body), "0\n8\nhi\n0\n")

    def test_the_exit_status_keeps_all_its_bits(self) -> None:
        body = "if (app__start() == LAKSA_WASI_EXITED) result = (int32_t)app_wasi()->exit_status;"
        self.assertEqual(self.host("", body + 'printf("%d", (int)result)'), "300")

    def test_a_host_function_replaces_the_built_in_call(self) -> None:
        self.assertEqual(self.host(OWN_WRITE, "SHOW(app_say)", "-O2"), "118\n")

    def test_a_macro_replaces_a_call_without_weak_symbols(self) -> None:
        flags = ["-U__ELF__", "-DLAKSA_CUSTOM_app_wasi_snapshot_preview1_fd_write"]
        self.assertEqual(
            self.host(OWN_WRITE, "SHOW(app_say); SHOW(app_random)", *flags), "118\n0\n"
        )

    def test_a_hook_may_write_short(self) -> None:
        self.assertEqual(self.host(OWN_HOOK, "SHOW(app_say)", "-O2"), "1<h>1<i>1<\n>0\n")

    def test_bare_metal_invents_neither_entropy_nor_time(self) -> None:
        body = "SHOW(app_say); SHOW(app_random); SHOW(app_clock)"
        self.assertEqual(self.host("", body, "-DLAKSA_WASI_BARE_METAL"), "0\n52\n58\n")

    def test_firmware_links_without_hooks_or_system_calls(self) -> None:
        self.laksa(self.build_module("tour.c"), "-o", "app.c", "--ram", "16K")
        self.write("host.c", '#include "app.h"\nint main(void) { return app_instantiate(); }\n')
        compiler = ["arm-none-eabi-gcc", "-mcpu=cortex-m0", "--specs=picolibc.specs", *GCC[1:]]
        self.succeed(
            *compiler, "app.c", "host.c", "-lm", "-Wl,--no-gc-sections,--defsym=__flash_size=1M"
        )

    def test_two_modules_share_a_program(self) -> None:
        self.laksa(self.write("other.wat", MODULE), "-o", "other.c")
        body = "other_instantiate(); SHOW(other_close); SHOW(app_say)"
        self.assertEqual(self.host('#include "other.h"', body, "other.c"), "0\nhi\n0\n")

    def test_a_linked_module_replaces_the_built_in_calls(self) -> None:
        base = f'(func (export "fd_write") {WRITE} (i32.const 77))'
        app = f'(func (export "say") (import "wasi_snapshot_preview1" "fd_write") {WRITE})'
        self.laksa(self.write("base.wat", base), "-o", "base.c", "--linkable")
        self.laksa(self.write("app.wat", app), "-o", "app.c", "--link=wasi_snapshot_preview1=base")
        body = "base_instantiate(); app_instantiate(); app_say(1, 0, 0, 0, &result); SHOW((void))"
        self.write("host.c", HOST % ('#include "base.h"', body))
        self.assertEqual(self.build_and_run(GCC, "app.c", "base.c", "host.c"), "77\n")

    def test_a_call_with_another_signature_is_an_ordinary_import(self) -> None:
        app = '(func (export "say") (import "wasi_snapshot_preview1" "fd_write") (param i32))'
        self.laksa(self.write("app.wat", app), "-o", "app.c")
        self.assertNotIn("laksa_wasi", self.read("app.c") + self.read("app.h"))
        self.assertIn("fd_write", self.refusal("run", "app.wat", "--invoke", "say", "1"))

    def test_only_the_imported_calls_are_compiled(self) -> None:
        app = f'(func (export "say") (import "wasi_snapshot_preview1" "fd_write") {WRITE})'
        self.laksa(self.write("app.wat", app), "-o", "app.c")
        self.succeed(*GCC, "-c", "app.c")
        symbols = self.succeed("nm", "app.o")
        self.assertIn("laksa_wasi_hook_write", symbols)
        self.assertNotRegex(symbols, "entropy|clock|sleep|fd_read")

    def test_diff_supplies_the_calls_itself(self) -> None:
        self.assertNotIn("hi\n", self.laksa("diff", self.write("app.wat", MODULE)))
        self.laksa("diff", self.build_module("tour.c"), "--cflags=-O0")
