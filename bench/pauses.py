"""The row that finds how long one store can take under --ram."""

from dataclasses import replace

import programs
import tools
from report import Report, count
from steps import make, run
from targets import BUDGET_TARGETS
from tools import BUILD, HARNESS, SOURCES, Options

ORDERS = "stack_and_heap", "scattered", "split", "cleared"
BUDGETS = "16K", "64K", "256K"


def _count_stores(order: str, budget: str, options: Options) -> list[int]:
    target, source = BUDGET_TARGETS["m4"], SOURCES / "store.wat"
    folder = BUILD / "pauses" / order / budget
    wasm = folder / "app.wasm"
    make(wasm, [tools.wabt() / "bin/wat2wasm", source, "-o", wasm], [source])
    code = programs.translate_with_ours(wasm, folder, target, options.adding(f"--ram={budget}"))
    harness = [HARNESS / "main_pauses.c", HARNESS / f"platform_{target.platform}.c"]
    code = replace(code, sources=[*code.sources, *harness], flags=[*code.flags, f"-DORDER={order}"])
    program = programs.link_alone(target, folder, code)
    return [*map(int, run([*target.launch(program, wasm), "-icount", "shift=0"]).split())]


def measure_pauses(options: Options) -> Report:
    report = Report(
        "Pauses under --ram, Cortex-M4 -Os",
        "Instructions of a call that makes one store, until the pool runs out.",
        ["Order", "--ram", "Stores", "Mean", "Longest"],
    )
    for order in ORDERS:
        for budget in BUDGETS:
            with report.attempt(f"{order}, {budget}"):
                stores, total, longest = _count_stores(order, budget, options)
                report.lines.append(
                    [order, budget, *map(count, (stores, total // stores, longest))]
                )
    return report
