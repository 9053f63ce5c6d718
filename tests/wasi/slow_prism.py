"""Ruby's parser, a reactor that imports 45 of WASI's calls, gives the tree that it does in Node."""

from support import GCC, ROOT, WASM2LAKSA
from wasi.toolchains import HERE, WasiTest

PACKAGES = WASM2LAKSA.parent / "npm-wasi"
PRISM = PACKAGES / "node_modules/@ruby/prism/src/prism.wasm"


class Prism(WasiTest):
    def test_prism_parses_ruby_as_it_does_under_node(self) -> None:
        self.succeed(ROOT / "third_party/npm.sh", PACKAGES, "@ruby/prism@1.9.0")
        ruby = (HERE / "sample.rb").read_text()
        expected = self.succeed("node", HERE / "prism_host.js", PRISM, stdin=ruby)
        self.assertTrue(bytes.fromhex(expected).startswith(b"PRISM"))
        self.laksa(PRISM, "-o", "app.c")
        self.succeed(*GCC, "-I.", "app.c", HERE / "prism_host.c", "-lm", "-o", "program")
        self.assertEqual(self.succeed("./program", stdin=ruby), expected)
