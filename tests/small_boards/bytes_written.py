"""Measures how many bytes of memory a spec script writes, under Node."""

import functools
import json
import re
import tempfile
from pathlib import Path

import tools
from steps import run

_WRITE = re.compile(
    r"^ +(?P<instruction>(?P<type>[if](?P<bits>32|64))\.store(?P<narrow>\d+)?"
    r"(?: offset=(?P<offset>\d+))?(?: align=\d+)?|memory\.(?:fill|copy|init [^\s)]+))",
    re.MULTILINE,
)


def _watcher(name: str, write: re.Match[str]) -> str:
    """A function that makes the write, and reports it unless it traps."""
    if write["type"]:
        types = ["i32", write["type"]]
        size = f"i32.const {int(write['narrow'] or write['bits']) // 8}"
    else:
        types, size = ["i32"] * 3, "local.get 2"
    operands = " ".join(f"local.get {index}" for index in range(len(types)))
    report = f"local.get 0 i32.const {write['offset'] or 0} {size} call $watch.wrote"
    return f"(func {name} (param {' '.join(types)}) {operands} {write['instruction']} {report})"


def _watch_writes(wasm: Path) -> None:
    text = run([tools.wabt() / "bin/wasm2wat", "--generate-names", wasm])
    watchers: list[str] = []

    def call_watcher(write: re.Match[str]) -> str:
        name = f"$watch.{len(watchers)}"
        watchers.append(_watcher(name, write))
        return f" call {name}"

    opening, _, fields = _WRITE.sub(call_watcher, text).rstrip().removesuffix(")").partition("\n")
    if watchers:
        hook = '(import "watch" "wrote" (func $watch.wrote (param i32 i32 i32)))'
        watched = wasm.with_suffix(".wat")
        watched.write_text("\n".join([opening, hook, fields, *watchers, ")"]))
        run([tools.wabt() / "bin/wat2wasm", watched, "-o", wasm])


@functools.cache
def bytes_written(script: Path) -> int:
    """Distinct bytes, by the module that writes the most. Active data segments do not count."""
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder, "script.json")
        run([tools.wabt() / "bin/wast2json", script, "-o", listing])
        for command in json.loads(listing.read_text())["commands"]:
            if command["type"] == "module":
                _watch_writes(Path(folder, command["filename"]))
        return int(run(["node", Path(__file__).with_suffix(".js"), listing]))
