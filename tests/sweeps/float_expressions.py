"""Expressions of two float ops."""

from collections.abc import Iterator

from sweeps.batch import Batch, Call, Share


def batches(share: Share) -> Iterator[Batch]:
    for group in share.groups(["add", "sub", "mul", "div"], 100):
        functions = [
            f"""(func (export "{op}") (param i32) (result i32) (i32.reinterpret_f32
                (f32.{op} (f32.const 0) (f32.convert_i32_s (i32.mul (local.get 0) (i32.const 3))))))"""
            for op in group
        ]
        calls = [Call(f"{op}(0, convert(i))", op, (op == "div" and 1 or 0,)) for op in group]
        yield Batch(f"(module {' '.join(functions)})", calls)
