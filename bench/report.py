"""What a row of the benchmark found, and its Markdown."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from steps import BenchError

T = TypeVar("T")


@dataclass
class Report:
    title: str
    method: str
    headings: list[str]
    lines: list[list[str]] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    # By workload or mean, our speed as a multiple of wasm2c's: what the chart draws.
    speedups: dict[str, float] = field(default_factory=dict)

    @contextmanager
    def attempt(self, name: str) -> Iterator[None]:
        """Records a failure in the block, so that the other measurements still happen."""
        try:
            yield
        except BenchError as error:
            self.failures.append(f"{name}: {error}")

    def attempt_all(self, tasks: Mapping[str, Callable[[], T]], jobs: int) -> dict[str, T]:
        """Runs the named tasks in parallel, and returns the results of those that succeed."""
        results = {}
        with ThreadPoolExecutor(jobs) as pool:
            for name, future in [(name, pool.submit(task)) for name, task in tasks.items()]:
                with self.attempt(name):
                    results[name] = future.result()
        return results

    def add_short_line(self, cells: list[str]) -> None:
        """The remaining columns stay empty."""
        self.lines.append(cells + [""] * (len(self.headings) - len(cells)))

    def markdown(self) -> str:
        widths = [max(map(len, column)) for column in zip(self.headings, *self.lines)]

        def spell(cells: list[str]) -> str:
            rest = (cell.rjust(width) for cell, width in zip(cells[1:], widths[1:]))
            return "| " + " | ".join([cells[0].ljust(widths[0]), *rest]) + " |"

        rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
        table = "\n".join(map(spell, [self.headings, rule, *self.lines]))
        failures = [f"Failed:\n\n```\n{failure}\n```" for failure in self.failures]
        return "\n\n".join([f"## {self.title}", self.method, table, *failures]) + "\n"


def ratio(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}"


def count(value: int | None) -> str:
    return "" if value is None else f"{value:,}"
