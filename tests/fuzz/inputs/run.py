#!/usr/bin/env python3
"""Seeds a libFuzzer target from our own files, runs it, and compiles the C of what it accepts."""

import argparse
import hashlib
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
STAGES = ["wasmssa", "raised", "optimized", "emitc"]
LONGEST_INPUT = 16384
LIMITS = ["-timeout=20", "-rss_limit_mb=2048", "-malloc_limit_mb=512", f"-max_len={LONGEST_INPUT}"]
C_COMPILER, CXX_COMPILER = ["gcc", "-std=c99"], ["g++", "-std=c++17", "-xc++"]
CHECK = ["-pedantic-errors", "-Wno-overlength-strings", "-fsyntax-only"]
FILES_A_COMPILE = 50
# Every allocation must be one that the sanitizer sees.
ENVIRONMENT = os.environ | {"G_SLICE": "always-malloc"}
ENVIRONMENT["ASAN_SYMBOLIZER_PATH"] = "/usr/bin/llvm-symbolizer"


def our_files(*patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in ROOT.glob(pattern))


def our_modules(scratch: Path) -> list[Path]:
    """As binaries. The tools refuse some of the texts, which need a later wabt."""
    for index, script in enumerate(
        our_files("tests/**/*.wast", "tests/**/*.wat", "wasm-*/*/*.wat")
    ):
        output = scratch / f"{index}.json"
        command = ["wast2json", "--enable-all", "--debug-names", str(script), "-o", str(output)]
        subprocess.run(command, capture_output=True)
    return sorted(scratch.glob("*.wasm")) + our_files("wasm-samples/*/*.wasm")


def wasm_seeds(scratch: Path) -> Iterator[bytes]:
    return (path.read_bytes() for path in our_modules(scratch))


def mlir_seeds(scratch: Path, wasm2laksa: Path) -> Iterator[bytes]:
    texts = our_files("tests/**/*.mlir")
    yield from (path.read_bytes() for path in texts)
    for path in our_modules(scratch) + texts:
        for stage in STAGES:
            yield subprocess.run([wasm2laksa, path, "--emit", stage], capture_output=True).stdout


def seed(corpus: Path, seeds: Iterator[bytes]) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    for contents in seeds:
        if 0 < len(contents) <= LONGEST_INPUT:
            (corpus / hashlib.sha1(contents).hexdigest()).write_bytes(contents)


def dictionary(form: str) -> str:
    """The names of ops, for text. The binary's words are single bytes."""
    tables = "".join(path.read_text() for path in our_files("ir/*.h")) if form == "mlir" else ""
    return "\n".join(sorted({'"module"', *re.findall(r'"[a-z]+\.[a-z_.0-9]+"', tables)})) + "\n"


def compile_corpus(target: Path, corpus: Path, scratch: Path) -> bool:
    environment = ENVIRONMENT | {"LAKSA_FUZZ_KEEP": "1"}
    command = [str(target), *LIMITS, "-runs=0", str(corpus)]
    done = subprocess.run(command, cwd=scratch, env=environment, capture_output=True)
    if done.returncode:
        sys.stderr.buffer.write(done.stderr[-8000:])
        return False
    # What an input passes to C by name is its own C, which we do not check.
    opaque = {path.name for path in corpus.iterdir() if b"emitc.call_opaque" in path.read_bytes()}
    sources = sorted(path for path in scratch.glob("*.c") if path.stem not in opaque)
    classes = [path for path in sources if b"\nclass " in path.with_suffix(".h").read_bytes()]
    plain = sorted({*sources} - {*classes})
    failed = [
        subprocess.run([*compiler, *CHECK, *files[at : at + FILES_A_COMPILE]]).returncode
        for compiler, files in ((C_COMPILER, plain), (CXX_COMPILER, classes))
        for at in range(0, len(files), FILES_A_COMPILE)
    ]
    verdict = "not all of them compile" if any(failed) else "all of them compile"
    print(
        f"{len(sources)} of the {len(os.listdir(corpus))} files in {corpus} give C, and {verdict}"
    )
    return bool(sources) and not any(failed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("form", choices=["wasm", "mlir"])
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--build", type=Path, default=ROOT / "build-fuzz")
    parser.add_argument("--wasm2laksa", type=Path, default=ROOT / "build/wasm2laksa")
    arguments = parser.parse_args()
    form, build = arguments.form, arguments.build.resolve()
    target, corpus = build / f"tests/fuzz_{form}", build / f"corpus/{form}"

    with tempfile.TemporaryDirectory(prefix="laksa-fuzz-") as folder:
        scratch = Path(folder)
        is_wasm = form == "wasm"
        seed(corpus, wasm_seeds(scratch) if is_wasm else mlir_seeds(scratch, arguments.wasm2laksa))
        (scratch / "words").write_text(dictionary(form))
        command = [str(target), *LIMITS, "-dict=words", f"-max_total_time={arguments.seconds}"]
        command += [f"-artifact_prefix={build}/{form}-", "-print_final_stats=1", str(corpus)]
        if subprocess.run(command, cwd=scratch, env=ENVIRONMENT).returncode:
            return 1
        return 0 if compile_corpus(target, corpus, scratch) else 1


if __name__ == "__main__":
    sys.exit(main())
