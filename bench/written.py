"""Measures the memory that a run writes, under Node, with a copy of the module that reports it."""

import re
from pathlib import Path

import tools
from steps import BenchError, Command, make
from tools import HARNESS

_IMPORT = '(import "bench" "wrote" (func $wrote (param i32 i32)))'
_WRITE = re.compile(
    r"^ *(\S*(?:store|atomic)\S*?|memory\.(?:copy|fill|init))(?=[ )\n])(.*?)(\)*)$", re.M
)
_STORE = re.compile(r"([if](32|64))\.store(8|16|32)?")


def _wrapper(name: str, instruction: str, immediates: str) -> str:
    """A function that stands in for an instruction: it reports the write, and then makes it."""
    if store := _STORE.fullmatch(instruction):
        offset = re.search(r"offset=(\d+)", immediates)
        parameters = ["i32", store[1]]
        address = f"(i32.add (local.get 0) (i32.const {offset[1] if offset else 0}))"
        size = f"(i32.const {int(store[3] or store[2]) // 8})"
    elif instruction.startswith("memory."):
        parameters, address, size = ["i32"] * 3, "(local.get 0)", "(local.get 2)"
    else:
        raise BenchError(f"cannot tell what {instruction} writes")
    operands = " ".join(f"local.get {index}" for index in range(len(parameters)))
    body = f"(call $wrote {address} {size}) {operands} {instruction}{immediates}"
    return f"(func {name} (param {' '.join(parameters)}) {body})"


def _instrument(text: str) -> str:
    """Takes wasm2wat's text, with an instruction to a line and a name for every function."""
    names: dict[tuple[str, str], str] = {}

    def call_wrapper(write: re.Match[str]) -> str:
        name = names.setdefault((write[1], write[2]), f"$wrapper{len(names)}")
        return f"call {name}{write[3]}"

    fields = _WRITE.sub(call_wrapper, text).partition("\n")[2].rstrip().removesuffix(")")
    wrappers = (_wrapper(name, *write) for write, name in names.items())
    return "\n".join(["(module", _IMPORT, fields, *wrappers, ")"])


def _instrumented(wasm: Path) -> Path:
    wabt = tools.wabt() / "bin"
    named, text, output = (
        wasm.with_name(name) for name in ("named.wat", "instrumented.wat", "instrumented.wasm")
    )
    naming = ["--no-debug-names", "--generate-names"]
    make(named, [wabt / "wasm2wat", *naming, wasm, "-o", named], [wasm])
    text.write_text(_instrument(named.read_text()))
    return make(output, [wabt / "wat2wasm", text, "-o", output], [text])


def written_bytes(wasm: Path, input_file: Path) -> int:
    """In aligned blocks of 64, from instantiation to the end of one run."""
    script, instrumented = HARNESS / "written.js", _instrumented(wasm)
    node: Command = ["node", script, instrumented, input_file]
    output = input_file.with_suffix(".written")
    return int(make(output, node, [script, instrumented, input_file], capture=True).read_text())
