"""Builds the programs of this folder for WASI."""

from pathlib import Path

from support import FolderTest

HERE = Path(__file__).resolve().parent
COMPILERS = {
    ".c": ["clang-19", "--target=wasm32-wasi", "-Os", "-s"],
    ".cc": ["clang++-19", "--target=wasm32-wasi", "-Os", "-s", "-fno-exceptions"],
    ".rs": ["/usr/bin/rustc", "--target=wasm32-wasi", "-Copt-level=s", "-Cstrip=symbols"],
}


class WasiTest(FolderTest):
    def build_module(self, name: str, *flags: str) -> str:
        source = HERE / name
        self.succeed(*COMPILERS[source.suffix], *flags, source, "-o", "app.wasm")
        return "app.wasm"
