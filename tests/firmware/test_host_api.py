"""Under --host-api, several modules call the same C functions."""

from support import GCC, TESTS, WARNINGS, FolderTest

HERE = TESTS / "firmware"
SHARED = "--host-api=env=api"


class HostApi(FolderTest):
    def test_one_function_serves_every_kind_of_module(self) -> None:
        kinds = {"plain": "--split=2", "pooled": "--ram=4K", "many": "--instances"}
        for name, option in kinds.items():
            self.laksa(HERE / "caller.wat", SHARED, option, "-o", f"{name}.c")
        sources = [*(f"{name}.c" for name in kinds), "plain_1.c"]
        for compiler in [*GCC, "-O2"], ["g++", "-std=c++17", *WARNINGS, "-x", "c++"]:
            with self.subTest(compiler[0]):
                self.build_and_run(compiler, *sources, HERE / "host_api.c")

    def test_a_module_that_expects_another_type_does_not_link(self) -> None:
        self.laksa(HERE / "caller.wat", SHARED, "-o", "first.c", "--stubs", "api.c")
        self.write("main.c", "int main(void) { return 0; }\n")
        for kind, links in ("(result i32 i64)", True), ("(result i32)", False):
            text = f'(func (export "f") (import "env" "rename") (param i32) {kind})'
            self.laksa(self.write("second.wat", text), SHARED, "-o", "second.c")
            done = self.attempt(*GCC, "first.c", "second.c", "api.c", "main.c", "-lm")
            self.assertEqual(done.returncode == 0, links, done.stderr)
            self.assertEqual("api_rename_as_i2i'" in done.stderr, not links)

    def test_no_name_of_an_import_disturbs_the_runtime(self) -> None:
        names = "limit", "a b", "a_b", "f", "f_as_2", "f"
        text = "".join(
            f'(func (export "e{i}") (import "env" "{name}") (param {"i32" * (i == 5)}))'
            for i, name in enumerate(names)
        )
        self.laksa(self.write("m.wat", text), "--host-api=env=host", "-o", "m.c", "--stubs=api.c")
        self.build_and_run(GCC, "m.c", "api.c", self.write("main.c", "int main(void) {}\n"))

    def test_a_name_does_not_depend_on_the_other_imports(self) -> None:
        for names in ["led_on", "led.on"], ["led.on"]:
            text = "".join(f'(import "env" "{name}" (func))' for name in names)
            self.laksa(self.write("m.wat", text), SHARED, "-o", "m.c")
            self.assertIn('api_led_2e_on(laksa_caller caller); /* "env" "led.on"', self.read("m.h"))

    def test_the_header_and_the_stubs_name_the_parameters_of_imports(self) -> None:
        self.laksa(HERE / "caller.wat", "-o", "app.c", "--stubs", "api.c")
        for name in "app.h", "api.c":
            self.assertIn("app_env_rename(int32_t text_, int64_t *r1)", self.read(name))

    def test_bad_uses_are_refused(self) -> None:
        for options, words in (
            (["--host-api=env"], "MODULE=PREFIX"),
            (["--host-api=env=laksa"], "runtime"),
            ([SHARED, "--link=env=other"], "same module"),
        ):
            refusal = self.refusal(HERE / "caller.wat", *options, "-o", "app.c", status=2)
            self.assertIn(words, refusal)
