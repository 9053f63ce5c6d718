"""A quantised network of three layers with constant weights, as MLIR: two convolutions and a dense
layer, each with a bias, a 64-bit requantisation and a clamp. The weights are seeded noise."""

import math
import random
import struct

Shape = tuple[int, ...]
INPUT: Shape = 1, 18, 18, 4
OUTPUT: Shape = 1, 10


def _tensor(shape: Shape, element: str) -> str:
    return f"tensor<{'x'.join(map(str, shape))}x{element}>"


def _constant(name: str, shape: Shape, element: str, values: list[int]) -> str:
    data = struct.pack(f"<{len(values)}{'b' if element == 'i8' else 'i'}", *values)
    return f'  %{name} = arith.constant dense<"0x{data.hex()}"> : {_tensor(shape, element)}\n'


def _layer(
    chance: random.Random, number: int, op: str, shapes: tuple[Shape, Shape, Shape], zero: int
) -> str:
    """From %x`number` to the next."""
    source, weights, result = shapes
    channels, loops = result[-1:], ", ".join("nhwc"[-len(result) :])
    scale = int(2**24 / 90 / math.sqrt(math.prod(weights) / channels[0]))
    sums, bytes_out = _tensor(result, "i32"), _tensor(result, "i8")
    each, row = f"affine_map<({loops}) -> ({loops})>", _tensor(channels, "i32")

    def noise(shape: Shape, low: int, high: int) -> list[int]:
        return [chance.randint(low, high) for _ in range(math.prod(shape))]

    return (
        _constant(f"w{number}", weights, "i8", noise(weights, -127, 127))
        + _constant(f"b{number}", channels, "i32", noise(channels, -2000, 2000))
        + _constant(f"m{number}", channels, "i32", noise(channels, scale, 2 * scale))
        + f"""  %z{number} = arith.constant {zero} : i32
  %e{number} = tensor.empty() : {sums}
  %i{number} = linalg.broadcast ins(%b{number} : {row}) outs(%e{number} : {sums})
      dimensions = {list(range(len(result) - 1))}
  %s{number} = linalg.{op} ins(%x{number}, %w{number}, %z{number}, %none
      : {_tensor(source, "i8")}, {_tensor(weights, "i8")}, i32, i32)
      outs(%i{number} : {sums}) -> {sums}
  %o{number} = tensor.empty() : {bytes_out}
  %x{number + 1} = linalg.generic {{
      indexing_maps = [{each}, affine_map<({loops}) -> (c)>, {each}],
      iterator_types = [{", ".join(['"parallel"'] * len(result))}]}}
      ins(%s{number}, %m{number} : {sums}, {row}) outs(%o{number} : {bytes_out}) {{
  ^bb0(%sum: i32, %scale: i32, %unused: i8):
    %a = arith.extsi %sum : i32 to i64
    %b = arith.extsi %scale : i32 to i64
    %product = arith.muli %a, %b : i64
    %rounded = arith.addi %product, %half : i64
    %shifted = arith.shrsi %rounded, %shift : i64
    %narrow = arith.trunci %shifted : i64 to i32
    %moved = arith.addi %narrow, %bottom : i32
    %below = arith.minsi %moved, %top : i32
    %inside = arith.maxsi %below, %bottom : i32
    %byte = arith.trunci %inside : i32 to i8
    linalg.yield %byte : i8
  }} -> {bytes_out}
"""
    )


def network() -> str:
    chance = random.Random(1)
    first, second, flat = (1, 16, 16, 8), (1, 7, 7, 16), (1, 7 * 7 * 16)
    convolution = "conv_2d_nhwc_fhwc_q {strides = dense<%d> : tensor<2xi64>}"
    return f"""func.func @kernel(%x0: {_tensor(INPUT, "i8")}) -> {_tensor(OUTPUT, "i8")} {{
  %none = arith.constant 0 : i32
  %bottom = arith.constant -100 : i32
  %top = arith.constant 127 : i32
  %half = arith.constant 8388608 : i64
  %shift = arith.constant 24 : i64
{_layer(chance, 0, convolution % 1, (INPUT, (8, 3, 3, 4), first), -3)}\
{_layer(chance, 1, convolution % 2, (first, (16, 3, 3, 8), second), -100)}\
  %x3 = tensor.collapse_shape %x2 [[0], [1, 2, 3]]
      : {_tensor(second, "i8")} into {_tensor(flat, "i8")}
{_layer(chance, 3, "quantized_matmul", (flat, (flat[1], OUTPUT[1]), OUTPUT), -100)}\
  return %x4 : {_tensor(OUTPUT, "i8")}
}}
"""
