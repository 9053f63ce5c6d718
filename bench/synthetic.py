"""Binary modules of any size, each large in one way. Nothing in them is dead code."""

from collections.abc import Callable, Sequence

I32, NO_RESULT, FUNCTION_TYPE = b"\x7f", b"\x40", b"\x60"
BLOCK, LOOP, IF, END, BR_IF, CALL = b"\x02", b"\x03", b"\x04", b"\x0b", b"\x0d", b"\x10"
LOCAL_GET, LOCAL_SET, I32_CONST, I32_ADD, I32_XOR = b"\x20", b"\x21", b"\x41", b"\x6a", b"\x73"
I32_LOAD, I32_STORE, WORD_ALIGNED = b"\x28", b"\x36", b"\x02"
TYPES, FUNCTIONS, MEMORIES, EXPORTS, CODE, DATA = 1, 3, 5, 7, 10, 11
PAGES = 256


def _leb(value: int, signed: bool = False) -> bytes:
    """LEB128 of a value that is not negative."""
    encoded = bytearray()
    while value >= (0x40 if signed else 0x80):
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes([*encoded, value])


def _sized(content: bytes) -> bytes:
    return _leb(len(content)) + content


def _vector(items: Sequence[bytes]) -> bytes:
    return _leb(len(items)) + b"".join(items)


def _module(bodies: Sequence[bytes], local_count: int = 0, segments: Sequence[bytes] = ()) -> bytes:
    """Every function takes and returns an i32. The last is exported."""
    declarations = _vector([_leb(local_count) + I32])
    sections = {
        TYPES: [FUNCTION_TYPE + _vector([I32]) + _vector([I32])],
        FUNCTIONS: [_leb(0)] * len(bodies),
        MEMORIES: [b"\0" + _leb(PAGES)],
        EXPORTS: [_sized(b"run") + b"\0" + _leb(len(bodies) - 1)],
        CODE: [_sized(declarations + body + END) for body in bodies],
        DATA: list(segments),
    }
    encoded = (bytes([kind]) + _sized(_vector(items)) for kind, items in sections.items())
    return b"\0asm\1\0\0\0" + b"".join(encoded)


def _get(local: int) -> bytes:
    return LOCAL_GET + _leb(local)


def _load(local: int, salt: int) -> bytes:
    return _get(local) + I32_LOAD + WORD_ALIGNED + _leb(salt % 1024 * 4)


def _update(salt: int) -> bytes:
    """Stores through the argument, then replaces it with a value that depends on memory."""
    constant = I32_CONST + _leb(salt, signed=True)
    store = _get(0) + constant + I32_STORE + WORD_ALIGNED + _leb(0)
    return store + _load(0, salt) + _get(0) + I32_ADD + LOCAL_SET + _leb(0)


def many_functions(count: int) -> bytes:
    """Each function calls the one before it."""
    callers = [_update(index) + _get(0) + CALL + _leb(index) for index in range(count - 1)]
    return _module([_get(0), *callers])


def long_function(count: int) -> bytes:
    """Straight code, with a branch around every fourth statement."""
    statements = (
        _update(i) if i % 4 else _load(0, i) + IF + NO_RESULT + _update(i) + END
        for i in range(count)
    )
    return _module([b"".join(statements) + _get(0)])


def deep_nesting(depth: int) -> bytes:
    """Blocks and loops by turns, each the target of a branch."""
    opening = ((LOOP if i % 2 else BLOCK) + NO_RESULT + _update(i) for i in range(depth))
    closing = (_load(0, i) + BR_IF + _leb(0) + _update(i) + END for i in range(depth))
    return _module([b"".join(opening) + b"".join(closing) + _get(0)])


def many_locals(count: int) -> bytes:
    """Each local is set under a condition of its own, and all are live at the end."""
    indices = range(1, count + 1)
    setting = (
        _load(0, i) + IF + NO_RESULT + _load(i - 1, i) + LOCAL_SET + _leb(i) + END for i in indices
    )
    reading = (_get(i) + I32_XOR for i in indices)
    return _module([b"".join(setting) + _get(0) + b"".join(reading)], local_count=count)


def many_segments(count: int) -> bytes:
    segments = [
        b"\0" + I32_CONST + _leb(index * 40, signed=True) + END + _sized(b"segment %d" % index)
        for index in range(count)
    ]
    return _module([_load(0, 0)], segments=segments)


# By name: the generator and its smaller size. Engines allow 100,000 segments and 50,000 locals.
SHAPES: dict[str, tuple[Callable[[int], bytes], int]] = {
    "functions": (many_functions, 20_000),
    "length": (long_function, 20_000),
    "nesting": (deep_nesting, 10_000),
    "locals": (many_locals, 4_000),
    "segments": (many_segments, 10_000),
}
