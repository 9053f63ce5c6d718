"""The pool behaves as a plain array under random calls, and runs out only when it must."""

from support import GCC, SANITIZERS, TESTS, FolderTest

HERE = TESTS / "ram"


class ModelTest(FolderTest):
    def build(self, compiler: list[str], *options: str) -> None:
        self.laksa(HERE / "model.wat", *options, "-o", "app.c")
        sources = [*self.folder.glob("app*.c"), HERE / "model.c"]
        self.succeed(*compiler, "-Wno-unused-parameter", "-I.", *sources, "-o", "program")


class Model(ModelTest):
    def test_under_sanitizers(self) -> None:
        self.build([*GCC, "-O1", *SANITIZERS], "--ram=5K")
        self.succeed("./program")
