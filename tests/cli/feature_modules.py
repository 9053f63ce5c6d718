"""Valid modules that each use one construct of a proposal, as text and as binary."""

TYPE, IMPORT, FUNCTION, TABLE, MEMORY, GLOBAL, ELEMENT, CODE, DATA, TAG = (
    1,
    2,
    3,
    4,
    5,
    6,
    9,
    10,
    11,
    13,
)
ORDER = [TYPE, IMPORT, FUNCTION, TABLE, MEMORY, TAG, GLOBAL, ELEMENT, CODE, DATA]


def sized(contents: bytes) -> bytes:
    assert len(contents) < 128
    return bytes([len(contents)]) + contents


def binary(sections: dict[int, str]) -> bytes:
    """Each section is in hexadecimal, from its count on."""
    present = [number for number in ORDER if number in sections]
    parts = [bytes([number]) + sized(bytes.fromhex(sections[number])) for number in present]
    return b"\0asm\1\0\0\0" + b"".join(parts)


def code(body: str, locals_: str = "00", memories: str = "01 00 01") -> bytes:
    """A memory and one function, whose body begins with `unreachable` and so needs no operands."""
    function = sized(bytes.fromhex(f"{locals_} 00 {body} 00 0b")).hex()
    return binary({TYPE: "01 60 00 00", FUNCTION: "01 00", MEMORY: memories, CODE: f"01{function}"})


def text(body: str) -> str:
    return f"(type $t (func)) (memory 1) (func unreachable {body} unreachable)"


def uses_of_type(spelling: str, encoding: str, is_reference: bool = True) -> list[str | bytes]:
    """A nullable reference type in every place where a type can stand."""
    plain = "60 00 00"
    fields = [
        "(func (param {}))",
        "(func (result {}) unreachable)",
        "(func (local {}))",
        "(func (block (result {}) unreachable) drop)",
        "(func unreachable select (result {}) drop)",
        '(import "m" "g" (global {}))',
        '(import "m" "t" (table 0 {}))',
        "(table 0 {})",
        "(elem {})",
    ]
    return [
        *(f"(type $t (func)) {field.format(spelling)}" for field in fields),
        binary({TYPE: f"02 {plain} 60 01 {encoding} 00"}),
        binary({TYPE: f"02 {plain} 60 00 01 {encoding}"}),
        code("", locals_=f"01 01 {encoding}"),
        code(f"02 {encoding} 00 0b"),
        code(f"03 {encoding} 00 0b"),
        code(f"04 {encoding} 00 05 00 0b"),
        code(f"1c 01 {encoding}"),
        binary({TYPE: f"01 {plain}", IMPORT: f"01 01 6d 01 67 03 {encoding} 00"}),
        binary({TYPE: f"01 {plain}", IMPORT: f"01 01 6d 01 74 01 {encoding} 00 00"}),
        binary({TYPE: f"01 {plain}", TABLE: f"01 {encoding} 00 00"}),
        binary({TYPE: f"01 {plain}", ELEMENT: f"01 05 {encoding} 00"}),
    ]


OWN_GLOBAL = "7f 00 41 04 0b"
HUGE = "80 80 80 80 80 80 40"  # 2 to the 48th

# A key holds the features of which a refusal may name any one.
MODULES: dict[str, list[str | bytes]] = {
    "gc": [
        "(global $a i32 (i32.const 4)) (global i32 (global.get $a))",
        '(global $a i32 (i32.const 4)) (memory 1) (data (global.get $a) "x")',
        "(global $a i32 (i32.const 4)) (table 4 funcref) (elem (global.get $a))",
        binary({GLOBAL: f"02 {OWN_GLOBAL} 7f 00 23 00 0b"}),
        binary({MEMORY: "01 00 01", GLOBAL: f"01 {OWN_GLOBAL}", DATA: "01 00 23 00 0b 00"}),
        "(type (struct (field i8)))",
        "(type (array (mut i16)))",
        "(rec (type (func)))",
        "(type (sub (func)))",
        *(binary({TYPE: f"01 {form}"}) for form in ("5f 00", "5e 78 00", "4e 01 60 00 00")),
        *(binary({TYPE: f"01 {form} 00 60 00 00"}) for form in ("50", "4f")),
        *uses_of_type("anyref", "6e"),
        *uses_of_type("nullfuncref", "73"),
        *(
            text(f"ref.null {heap}")
            for heap in "any eq i31 struct array none nofunc noextern".split()
        ),
        *(code(f"d0 {heap:02x}") for heap in (0x6A, 0x6B, 0x6C, 0x6D, 0x6E, 0x71, 0x72, 0x73)),
        *map(text, ["ref.eq", "ref.i31", "i31.get_s", "array.len", "any.convert_extern"]),
        *map(code, ["d3", "fb 1c", "fb 0f", "fb 1a"]),
        "(global externref (extern.convert_any (ref.i31 (i32.const 1))))",
        binary({GLOBAL: "01 6f 00 41 01 fb 1c fb 1b 0b"}),
        binary({ELEMENT: "01 05 70 01 d0 73 0b"}),
        "(func (result funcref) unreachable br_on_cast 0 funcref funcref)",
        "(func (result funcref) unreachable br_on_cast_fail 0 funcref funcref)",
    ],
    "gc function-references": [
        *uses_of_type("(ref null any)", "63 6e"),
        *uses_of_type("(ref null none)", "63 71"),
        "(func (param (ref eq)))",
        binary({TYPE: "01 60 01 64 6d 00"}),
    ],
    "gc exceptions": [*uses_of_type("nullexnref", "74"), text("ref.null noexn"), code("d0 74")],
    "function-references": [
        *uses_of_type("(ref null $t)", "63 00"),
        *uses_of_type("(ref null func)", "63 70"),
        *uses_of_type("(ref null extern)", "63 6f"),
        *(f"(type (func)) (func (param (ref {heap})))" for heap in ("func", "extern", "0")),
        *(binary({TYPE: f"02 60 00 00 60 01 64 {heap} 00"}) for heap in ("70", "6f", "00")),
        *map(text, ["ref.null $t", "ref.null 0", "call_ref $t", "return_call_ref $t"]),
        *map(text, ["ref.as_non_null", "br_on_null 0"]),
        *map(code, ["d0 00", "14 00", "15 00", "d4", "d5 00"]),
        "(func $f) (table 1 funcref (ref.func $f))",
        "(table 1 funcref (ref.null func))",
        "(func $f) (table 1 2 funcref ref.func $f)",
        '(import "m" "g" (global externref)) (table 1 externref (global.get 0))',
        binary({TABLE: "01 40 00 70 00 01 d0 70 0b"}),
        "(type $t (func)) (global funcref (ref.null $t))",
        binary({TYPE: "01 60 00 00", GLOBAL: "01 70 00 d0 00 0b"}),
        binary({TYPE: "01 60 00 00", ELEMENT: "01 05 70 01 d0 00 0b"}),
    ],
    "exceptions": [
        *uses_of_type("exnref", "69"),
        *map(text, ["try_table end", "throw_ref", "ref.null exn", "try catch_all end"]),
        *map(code, ["1f 40 00 0b", "0a", "d0 69", "06 40 19 0b"]),
        "(tag)",
        '(import "m" "t" (tag))',
        binary({TYPE: "01 60 00 00", TAG: "01 00 00"}),
        binary({TYPE: "01 60 00 00", IMPORT: "01 01 6d 01 74 04 00 00"}),
        binary({TAG: "00"}),
    ],
    "exceptions function-references": uses_of_type("(ref null exn)", "63 69"),
    "memory64": [
        "(memory i64 1)",
        "(memory i64 0 0x1_0000_0000_0000)",
        '(memory i64 (data "x"))',
        '(import "m" "m" (memory i64 1))',
        "(memory i64 1) (func (drop (i32.load offset=0x1_0000_0000 (i64.const 0))))",
        "(memory i32 1)",
        "(table i32 1 funcref)",
        "(table i64 1 funcref)",
        '(table $t (export "t") i64 0 0x1_0000_0000 funcref)',
        '(import "m" "t" (table i64 1 funcref))',
        binary({MEMORY: "01 04 01"}),
        binary({MEMORY: f"01 05 00 {HUGE}"}),
        code("28 02 80 80 80 80 10", memories="01 04 01"),
        binary({TABLE: "01 70 04 01"}),
        binary({TABLE: f"01 70 05 00 {HUGE}"}),
        binary({IMPORT: "01 01 6d 01 74 01 70 04 01"}),
    ],
    "multi-memory": [
        "(memory 1) (memory 1)",
        '(import "m" "a" (memory 1)) (import "m" "b" (memory 1))',
        '(import "m" "a" (memory 1)) (memory 1)',
        *map(text, ["i32.load 0", "memory.size 0", "memory.copy 0 0", "v128.load8_lane 0 1"]),
        binary({MEMORY: "02 00 01 00 01"}),
        binary({IMPORT: "01 01 6d 01 61 02 00 01", MEMORY: "01 00 01"}),
        *map(code, ["28 42 00 00", "3f 80 00", "fc 0b 80 00", "fc 0a 80 00 00"]),
    ],
    "reference-types": [
        '(import "m" "g" (global funcref)) (elem funcref (global.get 0))',
        binary({IMPORT: "01 01 6d 01 67 03 70 00", ELEMENT: "01 05 70 01 23 00 0b"}),
    ],
    "tail-call": [text("return_call 0"), code("12 00")],
    "extended-const": [
        "(global i64 (i64.mul (i64.const 1) (i64.const 2)))",
        '(memory 1) (data (i32.sub (i32.const 2) (i32.const 1)) "x")',
        binary({GLOBAL: "01 7f 00 41 01 41 02 6a 0b"}),
    ],
    "relaxed-simd": [
        *map(text, ["i8x16.relaxed_swizzle", "f32x4.relaxed_madd", "f64x2.relaxed_nmadd"]),
        *map(text, ["i16x8.relaxed_dot_i8x16_i7x16_s", "i32x4.relaxed_dot_i8x16_i7x16_add_s"]),
        *(code(f"fd {0x80 + number:02x} 02") for number in range(0x14)),
    ],
    "threads": [
        "(memory 1 1 shared)",
        *map(text, ["atomic.fence", "i32.atomic.load", "memory.atomic.notify"]),
        binary({MEMORY: "01 03 01 01"}),
        *map(code, ["fe 03 00", "fe 10 02 00", "fe 4e 02 00"]),
    ],
    "custom-page-sizes": [
        "(memory 1 (pagesize 1))",
        *(binary({MEMORY: f"01 {limits}"}) for limits in ("08 01 00", "09 01 01 10")),
        binary({IMPORT: "01 01 6d 01 61 02 08 01 00"}),
    ],
    "custom-page-sizes memory64 threads": [
        binary({MEMORY: f"01 {limits}"}) for limits in ("0b 01 01 00", "0c 01 00", "0f 01 01 00")
    ],
    "wide-arithmetic": [
        *map(text, ["i64.add128", "i64.sub128", "i64.mul_wide_s", "i64.mul_wide_u"]),
        *map(code, ["fc 13", "fc 14", "fc 15", "fc 16"]),
    ],
    "compact-imports": [
        '(import "m" (item "a" (func)) (item "b" (func)))',
        '(import "m" (item "a") (item "b") (global i32))',
        binary({IMPORT: "01 01 6d 00 7f 01 01 61 03 7f 00"}),
        binary({IMPORT: "01 01 6d 00 7e 03 7f 00 01 01 61"}),
    ],
    "annotations": [
        '(@custom "name of it" "bytes") (func)',
        '(@producers (language "C" "11") struct (; ) ;) 0x)',
        '(func $f (@name "f") (param i32 (@note) i32))',
        '(@"quoted name" x)',
        '(func $"a name")',
    ],
    "annotations code-metadata": [
        '(func i32.const 1 (@metadata.code.branch_hint "\\01") if end)',
        '(func (@metadata.code.branch_hint "\\00") (if (i32.const 1) (then)))',
    ],
    "stack-switching function-references": [
        "(type $f (func)) (type (cont $f))",
        binary({TYPE: "02 60 00 00 5d 00"}),
        *uses_of_type("contref", "68"),
        *uses_of_type("nullcontref", "75"),
        *uses_of_type("(ref null cont)", "63 68"),
        *map(text, ["ref.null cont", "ref.null nocont"]),
        code("d0 68"),
    ],
    "stack-switching exceptions": [
        "(tag (result i32))",
        "(tag) (func suspend 0)",
        binary({TYPE: "01 60 00 01 7f", TAG: "01 00 00"}),
        binary(
            {TYPE: "01 60 00 00", FUNCTION: "01 00", TAG: "01 00 00", CODE: "01 04 00 e2 00 0b"}
        ),
    ],
    "shared-everything-threads": [
        "(global (shared i32) (i32.const 0))",
        "(global (shared mut i32) (i32.const 0))",
        "(type (shared (func)))",
        "(global i32 (i32.const 0)) (func global.atomic.get seqcst 0 drop)",
        binary({TYPE: "01 65 60 00 00"}),
        *(binary({GLOBAL: f"01 7f {flags} 41 00 0b"}) for flags in ("02", "03")),
        code("fe 72"),
    ],
    "shared-everything-threads function-references": [
        *uses_of_type("(ref null (shared func))", "63 65 70"),
        "(table shared 0 (ref null (shared func)))",
        binary({TABLE: "01 63 65 70 02 00"}),
        code("d0 65 70"),
    ],
    "acquire-release-atomics threads": [
        text("pause"),
        *map(text, ["i32.atomic.load acqrel", "i32.atomic.store seqcst", "atomic.fence acqrel"]),
        *map(code, ["fe 10 12 01 00", "fe 03 01", "fe 04"]),
    ],
    "fp16": [
        *map(text, ["f16x8.splat", "f16x8.add", "f32.load_f16", "f32.store_f16"]),
        *map(text, ["i16x8.trunc_sat_f16x8_s", "f32x4.promote_low_f16x8"]),
        *map(code, ["fd a0 02", "fd bd 02", "fd cf 02", "fc 30 01 00", "fc 31 01 00"]),
    ],
    "custom-descriptors gc function-references": [
        "(rec (type (descriptor 1) (struct)) (type (describes 0) (struct)))",
        binary({TYPE: "01 4e 02 4d 01 5f 00 4c 00 5f 00"}),
        *uses_of_type("(ref null (exact $t))", "63 62 00"),
        '(type (func)) (import "m" "f" (func (exact (type 0))))',
        binary({TYPE: "01 60 00 00", IMPORT: "01 01 6d 01 66 20 00"}),
    ],
}
