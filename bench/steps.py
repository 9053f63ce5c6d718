"""Runs commands, and skips those whose inputs have not changed."""

import hashlib
import os
import shlex
import shutil
import signal
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

Command = Sequence[str | Path]


class BenchError(Exception):
    """A build or run failed, or gave a wrong result."""


def run(command: Command, timeout: float | None = None) -> str:
    """Returns what the command printed on both streams."""
    spelled = shlex.join(map(str, command))
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        # In a group of its own, a command's children end with it when time runs out.
        process_group=0 if timeout else None,
    ) as process:
        try:
            output, _ = process.communicate(timeout=timeout)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise BenchError(f"no end after {timeout} s: {spelled}") from None
    if process.returncode != 0:
        # A compiler's first words tell the most, and a program's last.
        excerpt = output if len(output) < 2000 else f"{output[:1500]}\n...\n{output[-500:]}"
        raise BenchError(f"exit status {process.returncode}: {spelled}\n{excerpt.rstrip()}")
    return output


def _fingerprint(command: Command, inputs: Iterable[Path]) -> str:
    program = shutil.which(command[0])
    if program is None:
        raise BenchError(f"cannot find the program {command[0]}")
    digest = hashlib.sha256(repr((list(map(str, command)), os.stat(program).st_mtime_ns)).encode())
    for path in inputs:
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def make(output: Path, command: Command, inputs: Iterable[Path], capture: bool = False) -> Path:
    """Runs the command unless it, its program and its inputs are as when it last made `output`.

    With `capture`, the output file is what the command prints.
    """
    stamp = output.with_name(f".{output.name}.stamp")
    fingerprint = _fingerprint(command, inputs)
    if not (output.exists() and stamp.exists() and stamp.read_text() == fingerprint):
        output.parent.mkdir(parents=True, exist_ok=True)
        stamp.unlink(missing_ok=True)
        # Some commands add to a file that exists, as --profile-generate does.
        output.unlink(missing_ok=True)
        printed = run(command, timeout=120 if capture else None)
        if capture:
            output.write_text(printed)
        stamp.write_text(fingerprint)
    return output
