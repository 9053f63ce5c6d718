"""Shows where a program on a board spends its instructions, from QEMU's log of every block."""

import re
import subprocess
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from steps import BenchError, run
from targets import Target

SHOWN_FUNCTIONS = 15
SHOWN_BLOCKS = 20
# The harness calls this function just before the measured run and just after it.
BOUNDARY = b" platform_count\n"


@dataclass(frozen=True)
class Instruction:
    function: str
    text: str


def _disassemble(target: Target, program: Path) -> dict[int, Instruction]:
    listing = run([f"{target.tool_prefix}objdump", "-d", "--no-show-raw-insn", program])
    instructions, function = {}, ""
    for line in listing.splitlines():
        if label := re.fullmatch(r"[0-9a-f]+ <(.*)>:", line):
            function = label[1]
        elif code := re.fullmatch(r" *([0-9a-f]+):\t(.*)", line):
            instructions[int(code[1], 16)] = Instruction(function, code[2].expandtabs())
    return instructions


def _read_log(log: Iterable[bytes]) -> Counter[tuple[int, ...]]:
    """How often each block, given as its instructions' addresses, ran in the measured run."""
    blocks: dict[int, list[int]] = {}
    traces: Counter[bytes] = Counter()
    block: list[int] = []
    crossings, at_boundary = 0, False
    for line in log:
        if line.startswith(b"Trace"):
            if line.endswith(BOUNDARY) != at_boundary:
                at_boundary = not at_boundary
                crossings += at_boundary
            if crossings == 1:
                traces[line] += 1
        elif line.startswith(b"IN:"):
            block = []
        elif line.startswith(b"0x"):
            block.append(int(line.partition(b":")[0], 16))
            blocks[block[0]] = block
    runs: Counter[tuple[int, ...]] = Counter()
    for line, times in traces.items():
        # Trace 0: HOST-ADDRESS [BASE/ADDRESS/FLAGS/CFLAGS] FUNCTION
        runs[tuple(blocks[int(line.split(b"/")[1], 16)])] += times
    return runs


def _trace(target: Target, program: Path, input_file: Path) -> Counter[tuple[int, ...]]:
    command = [*target.launch(program, input_file), "-d", "exec,nochain,in_asm"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as qemu:
        assert qemu.stderr
        runs = _read_log(qemu.stderr)
    if qemu.returncode != 0:
        raise BenchError(f"{program} ended with status {qemu.returncode}")
    return runs


def _write_listing(path: Path, instructions: dict[int, Instruction], runs: Counter[int]) -> None:
    with path.open("w") as listing:
        function = ""
        for address, instruction in instructions.items():
            if instruction.function != function:
                function = instruction.function
                print(f"\n{function}:", file=listing)
            print(f"{runs[address] or '':>10} {address:8x}  {instruction.text}", file=listing)


def print_profile(target: Target, program: Path, input_file: Path) -> None:
    instructions, block_runs = _disassemble(target, program), _trace(target, program, input_file)
    by_address: Counter[int] = Counter()
    by_function: Counter[str] = Counter()
    for block, times in block_runs.items():
        for address in block:
            by_address[address] += times
            by_function[instructions[address].function] += times
    total = by_address.total()

    listing = program.with_name("profile.txt")
    _write_listing(listing, instructions, by_address)
    print(f"{total:,} instructions, each listed with its count in {listing}\n")
    for function, executed in by_function.most_common(SHOWN_FUNCTIONS):
        print(f"{executed / total:6.1%} {executed:12,}  {function}")

    # In the order of their addresses, the blocks of a hot loop read as the loop.
    by_cost = Counter({block: times * len(block) for block, times in block_runs.items()})
    for block, executed in sorted(by_cost.most_common(SHOWN_BLOCKS)):
        function = instructions[block[0]].function
        print(f"\n{executed / total:.1%}: {block_runs[block]:,} runs, in {function}")
        for address in block:
            print(f"  {address:8x}  {instructions[address].text}")
