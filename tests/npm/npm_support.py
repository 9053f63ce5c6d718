"""Real modules from npm, installed beside the executable on first use."""

import subprocess

from support import ROOT, TESTS, WASM2LAKSA, FolderTest

PACKAGES = WASM2LAKSA.parent / "npm/node_modules"
WEBP = PACKAGES / "@cwasm/webp/webp.wasm"
ESBUILD = PACKAGES / "esbuild-wasm/esbuild.wasm"
LARGE_LIBRARIES = [
    PACKAGES / "wasmoon/dist/glue.wasm",
    PACKAGES / "sql.js/dist/sql-wasm.wasm",
    PACKAGES / "brotli-wasm/pkg.node/brotli_wasm_bg.wasm",
]


class NpmTest(FolderTest):
    @classmethod
    def setUpClass(cls) -> None:
        subprocess.run([ROOT / "third_party/npm.sh", PACKAGES.parent], check=True)

    def check_webp_against_node(self, compiler: list[str], *options: str) -> None:
        self.laksa(WEBP, *options, "-o", "app.c")
        self.succeed(*compiler, "-I.", "app.c", TESTS / "npm/decode.c", "-lm", "-o", "decode")
        for image in TESTS / "npm/lossy.webp", TESTS / "npm/lossless.webp":
            with self.subTest(image.name):
                expected = self.succeed("node", TESTS / "npm/decode.js", WEBP.parent, image)
                self.assertEqual(self.succeed("./decode", image), expected)
