"""The examples of --help that need a cross compiler, which `make test` does not install."""

from cli.test_help import HelpTest


class Boards(HelpTest):
    def test_the_examples_for_boards_run(self) -> None:
        self.run_examples(on_boards=True)
