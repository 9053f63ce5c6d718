"""Modules that grow in one direction each, and a way to measure their translation."""

import functools
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from support import WASM2LAKSA, Word

TYPE, IMPORT, FUNCTION, TABLE, MEMORY, GLOBAL, EXPORT = range(1, 8)
ELEMENT, CODE, DATA, DATA_COUNT, TAG = range(9, 14)
HEADER = b"\0asm\1\0\0\0"
MIB = 1 << 20
x = bytes.fromhex
GET, LOAD, ZERO = x("2000"), x("2000 280200"), x("41000b")


def number(value: int) -> bytes:
    """Reads the same as signed and as unsigned."""
    return bytes([value]) if value < 64 else bytes([value & 127 | 128]) + number(value >> 7)


def sized(contents: bytes) -> bytes:
    return number(len(contents)) + contents


def vector(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return number(len(listed)) + b"".join(listed)


def section(kind: int, contents: bytes) -> bytes:
    return bytes([kind]) + sized(contents)


def each(count: int, item: Callable[[int], bytes]) -> bytes:
    return b"".join(map(item, range(count)))


def name(index: int) -> bytes:
    return sized(b"n%d" % index)


def module(
    *bodies: bytes, variables: int = 0, names: bytes = b"", **more: Iterable[bytes]
) -> bytes:
    """Functions from i32 to i32, of which the first is exported, a memory, and `more` entries."""
    declared = vector([number(variables) + x("7f")] if variables else [])
    sections: dict[str, tuple[int, list[bytes]]] = {
        "types": (TYPE, [x("60 017f 017f"), x("60 00 00")]),
        "imports": (IMPORT, []),
        "functions": (FUNCTION, [b"\0"] * len(bodies)),
        "tables": (TABLE, []),
        "memories": (MEMORY, [x("0001")]),
        "tags": (TAG, []),
        "globals": (GLOBAL, []),
        "exports": (EXPORT, [sized(b"f") + x("0000")]),
        "elements": (ELEMENT, []),
        "codes": (CODE, [sized(declared + code + x("0b")) for code in bodies]),
        "data": (DATA, []),
    }
    entries = [(kind, [*usual, *more.get(key, [])]) for key, (kind, usual) in sections.items()]
    binary = HEADER + b"".join(section(kind, vector(items)) for kind, items in entries if items)
    return binary + (section(0, sized(b"name") + section(1, names)) if names else b"")


def distinct_type(index: int) -> bytes:
    return x("60") + sized(bytes(0x7C + (index >> shift & 3) for shift in range(0, 20, 2))) + b"\0"


def calls(count: int, opcode: str = "10") -> bytes:
    """One cycle through all of the functions."""
    return module(*(GET + x(opcode) + number((i + 1) % count) for i in range(count)))


def set_local(index: int) -> bytes:
    return LOAD + x("21") + number(index + 1)


def sum_locals(count: int) -> bytes:
    return GET + each(count, lambda i: x("20") + number(i + 1) + x("6a"))


def table_of(count: int) -> list[bytes]:
    return [x("7000") + number(count)]


def export(index: int, kind: int, target: int) -> bytes:
    return name(index) + bytes([kind]) + number(target)


def segment(table: int, offset: int, *functions: int) -> bytes:
    place = x("02") + number(table) + x("41") + number(offset) + x("0b")
    return place + b"\0" + vector(map(number, functions))


def fixed_tables(count: int, size: int, offset: int) -> bytes:
    """Each holds one function of its own, and is called through."""
    return module(
        GET + each(count, lambda i: GET + x("1100") + number(i)),
        *[GET] * count,
        tables=table_of(size) * count,
        elements=(segment(i, offset, i + 1) for i in range(count)),
    )


def changed_tables(count: int, opcode: str) -> bytes:
    """Each function puts the next one in a table of its own, and calls through that."""

    def code(i: int) -> bytes:
        put = GET + x("d2") + number((i + 1) % count) + x("26") + number(i)
        return put + GET * 2 + x(opcode + "00") + number(i)

    return module(
        *map(code, range(count)),
        tables=table_of(1) * count,
        elements=[x("0300") + vector(map(number, range(count)))],
    )


def tail_call_signatures(count: int, table_name: bytes = b"t") -> bytes:
    """Functions that each call a type of their own, through one table that holds much else."""
    others = [0] * 32 * count
    arguments = each(10, lambda i: x("20") + number(i))
    codes = (
        b"\0" + arguments + x("4100 280200 13") + number(i + 2) + x("00 0b") for i in range(count)
    )
    return module(
        GET,
        types=map(distinct_type, range(count)),
        functions=(number(i + 2) for i in range(count)),
        tables=table_of(count + len(others)),
        exports=(export(i, 0, i + 1) for i in range(count)),
        elements=[segment(0, 0, *range(1, count + 1), *others)],
        codes=map(sized, codes),
    ) + section(0, sized(b"name") + section(5, vector([b"\0" + sized(table_name)])))


class Shape(NamedTuple):
    largest: int
    make: Callable[[int], bytes]
    refusal: str = ""  # what one more is too many of


def folded(opening: str, core: str, closing: str, count: int) -> bytes:
    body = "".join(opening.format(i) for i in range(count)) + core + closing * count
    return f'(func (export "f") (param i32) (result i32) {body})'.encode()


def named_switch(count: int) -> bytes:
    labels = " ".join(f"$b{i}" for i in range(count))
    body = "".join(f"block $b{i}\n" for i in range(count)) + f"local.get 0 br_table {labels}\n"
    body += "end local.get 0 return\n" * count
    return f'(func (export "f") (param i32) (result i32) {body})'.encode()


def text_signature(index: int) -> str:
    types = "i32", "i64", "f32", "f64"
    return f"(param {' '.join(types[index >> shift & 3] for shift in range(0, 20, 2))})"


def signatures_as_text(count: int) -> bytes:
    """Declared types, and as many that only a function spells out."""
    declared = (f"(type (func {text_signature(i)}))" for i in range(count))
    implicit = (f"(func {text_signature(count + i)})" for i in range(count))
    return "\n".join([*declared, *implicit]).encode()


NESTING = 100_000
MILLION = 1_000_000
SHAPES = {
    "types": Shape(MILLION, lambda n: module(GET, types=map(distinct_type, range(n - 2))), "types"),
    "functions": Shape(MILLION, calls, "functions"),
    "tail calls": Shape(MILLION, lambda n: calls(n, "12")),
    "imports": Shape(
        MILLION,
        lambda n: module(GET, imports=(name(0) + name(i) + x("0000") for i in range(n))),
        "imports",
    ),
    "equal imports": Shape(MILLION, lambda n: module(GET, imports=[name(0) * 2 + x("0000")] * n)),
    "exports": Shape(
        MILLION, lambda n: module(GET, exports=(export(i, 0, 0) for i in range(n - 1))), "exports"
    ),
    "equal names": Shape(
        MILLION,
        lambda n: calls(n)
        + section(0, sized(b"name") + section(1, vector(number(i) + name(0) for i in range(n)))),
    ),
    "globals": Shape(
        MILLION,
        lambda n: module(
            GET, globals=[x("7f01") + ZERO] * n, exports=(export(i, 3, i) for i in range(n - 1))
        ),
        "globals",
    ),
    "chained globals": Shape(
        NESTING,
        lambda n: module(
            each(n, lambda i: x("23") + number(i + 1) + x("24") + number(i))
            + GET
            + x("24")
            + number(n)
            + x("2300"),
            globals=[x("7f01") + ZERO] * (n + 1),
        ),
    ),
    "tags": Shape(
        MILLION,
        lambda n: module(
            GET, tags=[x("0001")] * n, exports=(export(i, 4, i) for i in range(n - 1))
        ),
        "tags",
    ),
    "tables": Shape(
        100_000,
        lambda n: module(GET, tables=table_of(1) * n, exports=(export(i, 1, i) for i in range(n))),
        "tables",
    ),
    "elements": Shape(
        10 * MILLION,
        lambda n: module(
            GET * 2 + x("110000"), tables=table_of(n), elements=[b"\0" + ZERO + sized(bytes(n))]
        ),
        "elements in a table",
    ),
    "element segments": Shape(
        10 * MILLION,
        lambda n: module(
            GET * 2 + x("110000"), tables=table_of(1), elements=[b"\0" + ZERO + x("0100")] * n
        ),
        "element segments",
    ),
    "data segments": Shape(
        100_000,
        lambda n: module(
            LOAD, data=(x("0041") + number(i % 60_000) + x("0b012a") for i in range(n))
        ),
        "data segments",
    ),
    "memories": Shape(100, lambda n: module(LOAD, memories=[x("0001")] * (n - 1)), "memories"),
    "parameters": Shape(
        1000, lambda n: module(GET, types=[x("60") + sized(x("7f") * n) + b"\0"]), "parameters"
    ),
    "results": Shape(
        1000, lambda n: module(GET, types=[x("6000") + sized(x("7f") * n)]), "results"
    ),
    "locals": Shape(
        50_000,
        lambda n: module(each(n - 1, set_local) + sum_locals(n - 1), variables=n - 1),
        "locals in a function",
    ),
    "locals in branches": Shape(
        49_999,
        lambda n: module(
            each(n, lambda i: LOAD + x("0440") + set_local(i) + x("0b")) + sum_locals(n),
            variables=n,
        ),
    ),
    "locals in nested branches": Shape(
        49_999,
        lambda n: module(
            each(n, lambda i: LOAD + x("0440") + set_local(i)) + x("0b") * n + sum_locals(n),
            variables=n,
        ),
    ),
    "locals in nested loops": Shape(
        49_999,
        lambda n: module(
            each(n, lambda i: x("0340") + set_local(i)) + (LOAD + x("0d00 0b")) * n + sum_locals(n),
            variables=n,
        ),
    ),
    "locals at exits": Shape(
        49_999,
        lambda n: module(
            x("0240")
            + each(n, lambda i: set_local(i) + LOAD + x("0d00"))
            + x("0b")
            + sum_locals(n),
            variables=n,
        ),
    ),
    "unused locals": Shape(NESTING, lambda n: module(*[GET] * n, variables=49_999)),
    "body": Shape(
        7_654_321,
        lambda n: module(GET + x("280200") * ((n - 4) // 3) + x("01") * ((n - 4) % 3)),
        "bytes in a function",
    ),
    "stores": Shape(
        NESTING, lambda n: module(each(n, lambda i: GET * 2 + x("3602") + number(4 * i)) + GET)
    ),
    "sums": Shape(NESTING, lambda n: module(GET + (GET + x("6a 2200 280200")) * n)),
    "operands": Shape(NESTING, lambda n: module(LOAD * n + x("6a") * (n - 1))),
    "blocks": Shape(
        NESTING,
        lambda n: module(x("0240") * n + (LOAD + x("0d00") + GET * 2 + x("360200 0b")) * n + GET),
    ),
    "loops": Shape(
        NESTING,
        lambda n: module(x("0340") * n + (GET + x("4101 6b 2200 0d00 0b")) * n + LOAD),
    ),
    "loops in a row": Shape(
        NESTING,
        lambda n: module(
            (x("0340") + GET * 2 + x("360200") + GET + x("4104 6b 2200 0d00 0b")) * n + GET
        ),
    ),
    "ifs": Shape(
        NESTING, lambda n: module((LOAD + x("047f")) * n + GET + (x("05") + LOAD + x("0b")) * n)
    ),
    "far branches": Shape(
        NESTING,
        lambda n: module(
            each(n, lambda i: LOAD + x("0440") + LOAD + x("0d") + number(i)) + x("0b") * n + GET
        ),
    ),
    "far continues": Shape(
        NESTING,
        lambda n: module(
            each(n, lambda i: x("0340") + LOAD + x("0d") + number(i // 2)) + x("0b") * n + GET
        ),
    ),
    "switch": Shape(
        NESTING,
        lambda n: module(
            x("0240") * n
            + GET
            + x("0e")
            + vector(map(number, range(n)))
            + b"\0"
            + (x("0b") + LOAD + x("2100")) * n
            + GET
        ),
    ),
    "tries": Shape(
        NESTING,
        lambda n: module(
            (x("0640") + GET + x("1000 1a")) * n + x("0700 0900 0b") * n + GET, tags=[x("0001")]
        ),
    ),
    "wide switch": Shape(
        NESTING,
        lambda n: module(
            x("0202") + LOAD * 1000 + GET + x("0e") + sized(bytes(n)) + x("00 0b") + x("6a") * 999,
            types=[x("6000") + sized(x("7f") * 1000)],
        ),
    ),
    "long import name": Shape(
        NESTING,
        lambda n: module(
            GET + x("1000") * n,
            imports=[name(0) + sized(b"a" * n) + x("0000")],
            exports=[export(0, 0, 1)],
        ),
    ),
    "long names": Shape(
        NESTING,
        lambda n: module(
            GET + x("1000") * n,
            exports=[sized(b"a" * n) + x("0000")],
            names=vector([b"\0" + sized(b"b" * n)]),
        ),
    ),
    "indirect calls": Shape(
        NESTING,
        lambda n: module(
            *[GET * 2 + x("110000")] * n,
            tables=table_of(n),
            elements=[b"\0" + ZERO + vector(map(number, range(n)))],
        ),
    ),
    "indirect tail calls": Shape(
        NESTING,
        lambda n: module(
            *[GET * 2 + x("130000")] * n,
            tables=table_of(n),
            elements=[b"\0" + ZERO + vector(map(number, range(n)))],
        ),
    ),
    "fixed tables": Shape(100_000, lambda n: fixed_tables(n, 1, 0)),
    "sparse tables": Shape(100_000, lambda n: fixed_tables(n, 8192, 8191)),
    "far elements": Shape(100_000, lambda n: fixed_tables(n, 10 * MILLION, 10 * MILLION - 1)),
    "changed tables": Shape(100_000, lambda n: changed_tables(n, "11")),
    "changed tables in tail calls": Shape(100_000, lambda n: changed_tables(n // 2, "13")),
    "tail call signatures": Shape(NESTING, lambda n: tail_call_signatures(n // 4)),
    "long table name": Shape(NESTING, lambda n: tail_call_signatures(n // 8, b"t" * 16 * n)),
    "calls with many results": Shape(
        NESTING,
        lambda n: module(
            GET * 1000 + x("1000") * (n // 80) + x("6a") * 999,
            types=[x("60") + sized(x("7f") * 1000) * 2],
            imports=[name(0) * 2 + x("0002")],
            exports=[export(0, 0, 1)],
        ),
    ),
    "callees": Shape(
        NESTING,
        lambda n: module(GET + each(n, lambda i: x("10") + number(i + 1)), *[LOAD] * n),
    ),
    "typed imports": Shape(
        NESTING,
        lambda n: module(
            GET,
            types=map(distinct_type, range(n)),
            imports=(name(0) * 2 + b"\0" + number(i + 2) for i in range(n)),
        ),
    ),
    "folded operands": Shape(NESTING, lambda n: folded("(i32.clz\n", "(local.get 0)", ")", n)),
    "folded conditions": Shape(
        NESTING,
        lambda n: folded(
            "(if (result i32)\n", "(local.get 0)", "(then (i32.const 1)) (else (local.get 0)))", n
        ),
    ),
    "folded ifs": Shape(
        NESTING,
        lambda n: folded(
            "(if $i{} (result i32) (local.get 0) (then\n"
            "(drop (br_if $i0 (local.get 0) (local.get 0)))",
            "(local.get 0)",
            ") (else (i32.const 1)))",
            n,
        ),
    ),
    "named labels": Shape(NESTING, named_switch),
    "signatures as text": Shape(NESTING, signatures_as_text),
}


YARDSTICK_ITEMS_A_SECOND = 5_000_000


class Cost(NamedTuple):
    status: int
    errors: str
    seconds: float
    memory: int


@functools.cache
def slowness() -> float:
    """How many times slower this machine is than the one for which the caps on time were chosen.
    The yardstick is not the translator, which must not be able to raise its own caps."""
    start = time.process_time()
    sorted(str(i * i) for i in range(YARDSTICK_ITEMS_A_SECOND // 4))
    return max(1, 4 * (time.process_time() - start))


def measure(folder: Path, *arguments: Word, seconds: int, memory: int) -> Cost:
    """Runs the translator under caps on processor time and on memory."""
    seconds = round(seconds * slowness())

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        # Through `time`, since a child of this process would start with its peak of memory.
        command = ["time", "--quiet", "--format=%U %S %M", str(WASM2LAKSA), *map(str, arguments)]
        status = subprocess.run(command, cwd=folder, stderr=errors, preexec_fn=cap).returncode
        errors.seek(0)
        *lines, figures = errors.readlines()
    user, system, kibibytes = map(float, figures.split())
    return Cost(status, "".join(lines), user + system, int(kibibytes) * 1024)
