"""A module that makes the heap of exceptions work hard, for tests/proposals/costly_exnrefs.c."""

# In any value of a payload, these bits cancel in laksa_hash_exception.
CANCELLING_BITS = 0x80010000_80000000


def repeat(body: str) -> str:
    """A function's parameter, and a loop that counts it down."""
    again = "(local.tee $n (i32.sub (local.get $n) (i32.const 1)))"
    return f"(param $n i32) (loop {body} (br_if 0 {again}))"


def catch(throw: str) -> str:
    return f"(block (result exnref) (try_table (catch_all_ref 0) (throw {throw})) unreachable)"


COLLIDING_VALUES = " ".join(
    f"""(select (i64.const {CANCELLING_BITS}) (i64.const 0)
        (i32.and (local.get $n) (i32.const {1 << bit})))"""
    for bit in range(10)
)
EXPOSED_TAGS = " ".join(f'(tag (export "t{i}") (param {"exnref " * 512}))' for i in range(8))

MODULE = f"""(import "env" "visit" (func $visit))
    (tag $number (param i32)) (tag $wide (param {"i64 " * 10})) {EXPOSED_TAGS}
    (table $shelf (export "shelf") 0 exnref)
    (func $make (param i32) (result exnref) {catch("$number (local.get 0)")})
    (func $take (param {"exnref " * 512}))

    (func (export "grow") (param i32) (drop (table.grow $shelf (ref.null exn) (local.get 0))))
    (func (export "churn") {repeat("(drop (call $make (local.get $n)))")})
    (func (export "visit") {repeat("(call $visit)")})
    (func (export "write_and_visit")
        {repeat("(table.set $shelf (i32.const 0) (ref.null exn)) (call $visit)")})
    (func (export "collide")
        {repeat(f"(table.set $shelf (local.get $n) {catch(f'$wide {COLLIDING_VALUES}')})")})

    ;; The highest slot of the code that is skipped is freed last, so the next root takes it.
    (func (export "skip_slots") (param $skips i32) (local $last exnref)
        (if (i32.eqz (local.get $skips)) (then
            {"(call $make (i32.const 0)) " * 2048}
            (local.set $last (call $make (i32.const 0)))
            (drop (call $make (i32.const 0)))
            {"(call $take) " * 4} (throw_ref (local.get $last))))
        (call $make (i32.const 1)) (drop (call $make (i32.const 2))) (throw_ref))"""
