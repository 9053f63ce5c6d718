"""Random ops on tensors. They reuse old values freely, so that writing in place is often wrong."""

import math
from collections.abc import Callable

from kernel_scalars import FLOATS, Value, Writer, join, typed

Shape = tuple[int, ...]
ELEMENTS = ["i32", "i32", "i32", "i8", "f32", "i64"]
LARGEST = 400


class TensorWriter(Writer):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.tensors: list[Value] = []
        self.scalars: list[Value] = []
        self.functions: list[str] = []
        self.depth = 0

    def define(self, text: str, element: str, shape: Shape) -> Value:
        """`text` has {} for the result's type."""
        value = Value(self.name(), element, shape)
        self.lines.append(f"{value} = {text.replace('{}', value.type)}")
        return value

    def some_shape(self, rank: int | None = None) -> Shape:
        rank = self.chance.choice([0, 1, 1, 2, 2, 2, 3]) if rank is None else rank
        return tuple(self.chance.choice([1, 2, 3, 4, 4, 5, 6]) for _ in range(rank))

    def scalar(self, element: str) -> Value:
        return self.expression(self.chance.sample(self.scalars, 1), element)

    def fresh(self, element: str, shape: Shape) -> Value:
        kind = self.chance.random()
        if kind < 0.3:
            size = int(element[1:]) // 8
            data = self.chance.randbytes(size * math.prod(shape)).hex()
            dense = self.chance.choice(["2.5"] if element in FLOATS else [f'"0x{data}"', "3"])
            return self.define(f"arith.constant dense<{dense}> : {{}}", element, shape)
        empty = self.define("tensor.empty() : {}", element, shape)
        if kind < 0.45:
            text = (
                f"linalg.fill ins({typed([self.scalar(element)])}) outs({typed([empty])}) -> {{}}"
            )
            return self.define(text, element, shape)
        return self.generic([], empty, [], list(range(len(shape))), len(shape), reads_out=False)

    def of_type(self, element: str, shape: Shape) -> Value:
        known = [t for t in self.tensors if (t.element, t.shape) == (element, shape)]
        if known and self.chance.random() < 0.85:
            return self.chance.choice([known[-1], self.chance.choice(known)])
        self.tensors.append(self.fresh(element, shape))
        return self.tensors[-1]

    def some_tensor(self) -> Value:
        if self.tensors and self.chance.random() < 0.85:
            return self.chance.choice([self.tensors[-1], self.chance.choice(self.tensors)])
        return self.of_type(self.chance.choice(ELEMENTS), self.some_shape())

    def generic(
        self,
        ins: list[Value],
        out: Value,
        picks: list[list[int]],
        kept: list[int],
        loops: int,
        reads_out: bool = True,
    ) -> Value:
        names = [f"d{loop}" for loop in range(loops)]
        maps = [
            f"affine_map<({join(names)}) -> ({join([names[i] for i in p])})>"
            for p in [*picks, kept]
        ]
        kinds = ['"parallel"' if loop in kept else '"reduction"' for loop in range(loops)]
        args = [Value(self.name(), value.element) for value in [*ins, out]]
        result = Value(self.name(), out.element, out.shape)
        self.lines += [
            f"{result} = linalg.generic {{indexing_maps = [{join(maps)}],"
            f" iterator_types = [{join(kinds)}]}}",
            f"ins({typed(ins)})" * bool(ins) + f" outs({typed([out])}) {{",
            f"^bb0({join([f'{arg}: {arg.type}' for arg in args])}):",
        ]
        used = args if reads_out else args[:-1]
        if not ins or self.chance.random() < 0.2:
            used += [self.emit(f"linalg.index {loop} : index", "index") for loop in range(loops)]
        self.lines.append(f"linalg.yield {typed([self.expression(used, out.element)])}")
        self.lines.append(f"}} -> {result.type}")
        return result

    def any_generic(self) -> Value:
        first = self.some_tensor()
        loops = list(range(len(first.sizes)))

        def operand(least: int) -> tuple[Value, list[int]]:
            count = self.chance.choice([len(loops), self.chance.randint(least, len(loops))])
            picks = self.chance.sample(loops, count)
            picks = sorted(picks) if self.chance.random() < 0.7 else picks
            element = self.chance.choice([first.element, first.element, *ELEMENTS])
            return self.of_type(element, tuple(first.sizes[i] for i in picks)), picks

        others = [operand(0) for _ in range(self.chance.randint(0, 2))]
        out, kept = operand(0)
        ins, picks = [first, *(v for v, _ in others)], [loops, *(p for _, p in others)]
        return self.generic(ins, out, picks, kept, len(loops), self.chance.random() < 0.6)

    def named(self, op: str, ins: list[Value], out: Value, ending: str = "-> {}") -> Value:
        text = f"linalg.{op} ins({typed(ins)}) outs({typed([out])}) {ending}"
        return self.define(text, out.element, out.sizes)

    def contraction(self) -> Value:
        element, sums = self.chance.choice([("i8", "i32"), ("i32", "i32"), ("f32", "f32")])
        b, m, n, k = self.some_shape(4)
        op, left, right, out = self.chance.choice(
            [
                ("matmul", (m, k), (k, n), (m, n)),
                ("matmul", (m, m), (m, m), (m, m)),
                ("quantized_matmul", (m + 3, k), (k, n + 4), (m + 3, n + 4)),
                ("matvec", (m, k), (k,), (m,)),
                ("batch_matmul", (b, m, k), (b, k, n), (b, m, n)),
            ]
        )
        ins = [self.of_type(element, left), self.of_type(element, right)]
        ins += [self.scalar("i32"), self.scalar("i32")] if "quantized" in op else []
        return self.named(op, ins, self.of_type(sums, out))

    def window(self) -> Value:
        h, w, y, x, c, f = (self.chance.randint(1, 3) for _ in range(6))
        strides, dilations = ([self.chance.randint(1, 2) for _ in "hw"] for _ in range(2))
        image = [
            (o - 1) * s + (k - 1) * d + 1 for o, k, s, d in zip((h, w), (y, x), strides, dilations)
        ]
        op, weights, out = self.chance.choice(
            [
                ("conv_2d_nhwc_hwcf", (y, x, c, f), (1, h, w, f)),
                ("conv_2d_nhwc_fhwc", (f, y, x, c), (1, h, w, f)),
                ("depthwise_conv_2d_nhwc_hwc", (y, x, c), (1, h, w, c)),
                ("depthwise_conv_2d_nhwc_hwcm", (y, x, c, f), (1, h, w, c, f)),
                (f"pooling_nhwc_{self.chance.choice(['sum', 'max', 'min'])}", (y, x), (1, h, w, c)),
            ]
        )
        element, sums = self.chance.choice([("i8", "i32"), ("f32", "f32")])
        ins = [self.of_type(element, (1, *image, c)), self.of_type(element, weights)]
        if element == "i8" and self.chance.random() < 0.5 and "sum" not in op:
            ins += [] if "pooling" in op else [self.scalar("i32"), self.scalar("i32")]
            op += "_unsigned" if "pooling" in op else "_q"
        steps = f"strides = dense<{strides}> : tensor<2xi64>"
        steps += f", dilations = dense<{dilations}> : tensor<2xi64>"
        return self.named(f"{op} {{{steps}}}", ins, self.of_type(sums, out))

    def rearrange(self) -> Value:
        source = self.some_tensor()
        element, sizes, rank = source.element, source.sizes, len(source.sizes)
        kind = self.chance.randrange(4)
        if kind == 0 and rank:
            order = self.chance.sample(range(rank), rank)
            out = self.of_type(element, tuple(sizes[i] for i in order))
            return self.named("transpose", [source], out, f"permutation = {order}")
        if kind == 1 and rank < 4:
            at = self.chance.randint(0, rank)
            out = self.of_type(element, (*sizes[:at], 2, *sizes[at:]))
            return self.named("broadcast", [source], out, f"dimensions = [{at}]")
        payload = "{ arith.subf }" if element in FLOATS else "{ arith.subi }"
        if kind == 2 and rank:
            at = self.chance.randrange(rank)
            out = self.of_type(element, sizes[:at] + sizes[at + 1 :])
            return self.named(f"reduce {payload}", [source], out, f"dimensions = [{at}]")
        other, out = self.of_type(element, sizes), self.of_type(element, sizes)
        return self.named(f"map {payload}", [source, other], out, "")

    def reshape(self) -> Value:
        source = self.some_tensor()
        sizes, rank = source.sizes, len(source.sizes)
        if not rank:
            return source
        at = self.chance.randrange(rank)
        collapses = at + 1 < rank and self.chance.random() < 0.5
        fine = list(range(rank + (not collapses)))
        groups = [[i] for i in fine[:at]] + [fine[at : at + 2]] + [[i] for i in fine[at + 2 :]]
        if collapses:
            shape = (*sizes[:at], sizes[at] * sizes[at + 1], *sizes[at + 2 :])
            text = f"tensor.collapse_shape {source} {groups}"
        else:
            part = self.chance.choice([n for n in range(1, sizes[at] + 1) if sizes[at] % n == 0])
            shape = (*sizes[:at], part, sizes[at] // part, *sizes[at + 1 :])
            text = f"tensor.expand_shape {source} {groups} output_shape {list(shape)}"
        return self.define(f"{text} : {source.type} into {{}}", source.element, shape)

    def pad(self) -> Value:
        source = self.some_tensor()
        if not source.sizes:
            return source
        low, high = ([self.chance.randint(0, 1) for _ in source.sizes] for _ in range(2))
        indices = [Value(self.name(), "index") for _ in low]
        result = Value(self.name(), source.element, tuple(map(sum, zip(low, source.sizes, high))))
        self.lines.append(f"{result} = tensor.pad {source} low{low} high{high} {{")
        self.lines.append(f"^bb0({join([f'{index}: index' for index in indices])}):")
        self.lines.append(f"tensor.yield {typed([self.expression(indices, source.element)])}")
        self.lines.append(f"}} : {source.type} to {result.type}")
        return result

    def some_slice(self, whole: Shape) -> tuple[str, Shape]:
        offsets: list[object] = []
        sizes, strides = [], []
        for extent in whole:
            strides.append(self.chance.choice([1, 1, 2]))
            sizes.append(self.chance.randint(1, (extent - 1) // strides[-1] + 1))
            room = extent - (sizes[-1] - 1) * strides[-1]
            is_dynamic = self.chance.random() < 0.3
            offsets.append(
                self.below(room, self.scalars) if is_dynamic else self.chance.randrange(room)
            )
        # Upstream crashes if it must guess which dimension was dropped.
        drops = self.chance.random() < 0.5
        kept = tuple(size for size in sizes if size > 1 or not drops)
        return f"[{join(offsets)}] {sizes} {strides}", kept

    def slices(self) -> Value:
        whole = self.some_tensor()
        where, shape = self.some_slice(whole.sizes)
        kind = self.chance.randrange(3)
        if kind:
            text = f"tensor.extract_slice {whole}{where} : {whole.type} to {{}}"
            self.tensors.append(self.define(text, whole.element, shape))
        if kind == 1:
            return self.tensors[-1]
        part = self.changed([self.of_type(whole.element, shape)])[0]
        text = f"tensor.insert_slice {part} into {whole}{where} : {part.type} into {{}}"
        return self.define(text, whole.element, whole.sizes)

    def poke(self, target: Value | None = None) -> Value:
        source = self.some_tensor()
        target = target or self.some_tensor()
        at = join([self.below(size, self.scalars) for size in source.sizes])
        self.scalars.append(
            self.emit(f"tensor.extract {source}[{at}] : {source.type}", source.element)
        )
        value = self.expression(self.scalars[-1:], target.element)
        at = join([self.below(size, self.scalars) for size in target.sizes])
        text = f"tensor.insert {value} into {target}[{at}] : {{}}"
        return self.define(text, target.element, target.sizes)

    def changed(self, values: list[Value], scalars: tuple[Value, ...] = ()) -> list[Value]:
        """Some steps in a scope of their own, and tensors of the same types after them."""
        outer = self.tensors, self.scalars
        self.tensors, self.scalars = [*self.tensors, *values], [*self.scalars, *scalars]
        self.depth += 1
        self.steps(self.chance.randint(0, 2))
        results = [self.of_type(value.element, value.sizes) for value in values]
        results = [self.poke(value) if self.chance.random() < 0.6 else value for value in results]
        self.depth -= 1
        self.tensors, self.scalars = outer
        return results

    def some_tensors(self) -> list[Value]:
        first = self.some_tensor()
        second = self.chance.choice([self.some_tensor(), self.of_type(first.element, first.sizes)])
        return [first, second][: self.chance.randint(1, 2)]

    def for_loop(self) -> Value:
        trips, carried = self.chance.randint(0, 3), self.some_tensors()
        self.tensors += self.loop(trips, carried, lambda i, inner: self.changed(inner, (i,)))
        return self.tensors.pop()

    def while_loop(self) -> Value:
        carried = [self.constant(0, "i32"), *self.some_tensors()]
        before, after, results = self.renamed(carried, carried, carried)
        pairs = join([f"{name} = {value}" for name, value in zip(before, carried)])
        types = join([value.type for value in carried])
        self.lines.append(f"{join(results)} = scf.while ({pairs}) : ({types}) -> ({types}) {{")
        goes_on = self.emit(f"arith.cmpi slt, {before[0]}, {self.constant(2, 'i32')} : i32", "i1")
        passed = [before[0], *self.changed(before[1:], (before[0],))]
        self.lines.append(f"scf.condition({goes_on}) {typed(passed)} }} do {{")
        self.lines.append(f"^bb0({join([f'{arg}: {arg.type}' for arg in after])}):")
        following = [self.binary("addi", after[0], 1), *self.changed(after[1:], (after[0],))]
        self.lines.append(f"scf.yield {typed(following)} }}")
        self.tensors += results[1:-1]
        return results[-1]

    def branch(self) -> Value:
        values = self.some_tensors()
        (results,) = self.renamed(values)
        condition = self.test(self.scalar("i8"), self.scalar("i8"))
        types = join([value.type for value in values])
        self.lines.append(f"{join(results)} = scf.if {condition} -> ({types}) {{")
        self.lines.append(f"scf.yield {typed(self.changed(values))} }} else {{")
        self.lines.append(f"scf.yield {typed(self.changed(values))} }}")
        self.tensors += results[:-1]
        return results[-1]

    def blocks(self, values: list[Value], seed: Value) -> list[Value]:
        """A loop of cf, which must be at a function's top level."""
        carried = [self.constant(0, "i32"), *values]
        inside, after = self.renamed(carried, values)
        self.lines.append(f"cf.br ^head({typed(carried)})")
        self.lines.append(f"^head({join([f'{arg}: {arg.type}' for arg in inside])}):")
        following = [
            self.binary("addi", inside[0], 1),
            *self.changed(inside[1:], (inside[0], seed)),
        ]
        goes_on = self.emit(f"arith.cmpi slt, {inside[0]}, {self.constant(2, 'i32')} : i32", "i1")
        self.lines.append(
            f"cf.cond_br {goes_on}, ^head({typed(following)}), ^done({typed(inside[1:])})"
        )
        self.lines.append(f"^done({join([f'{arg}: {arg.type}' for arg in after])}):")
        return after

    def call(self) -> Value:
        values = [self.scalar("i32"), *self.some_tensors()]
        parameters, results = self.renamed(values, values[1:])
        name, types = f"@f{self.name()[2:]}", join([value.type for value in results])
        outer = self.lines, self.tensors, self.scalars
        signature = join([f"{parameter}: {parameter.type}" for parameter in parameters])
        self.lines = [f"func.func private {name}({signature}) -> ({types}) {{"]
        self.tensors, self.scalars = parameters[1:], parameters[:1]
        given = parameters[1:]
        given = self.blocks(given, parameters[0]) if self.chance.random() < 0.2 else given
        self.lines.append(f"return {typed(self.changed(given))} }}")
        self.functions += self.lines
        self.lines, self.tensors, self.scalars = outer
        taken = join([value.type for value in values])
        self.lines.append(
            f"{join(results)} = func.call {name}({join(values)}) : ({taken}) -> ({types})"
        )
        self.tensors += results[:-1]
        return results[-1]

    def steps(self, count: int) -> None:
        kinds: list[Callable[[], Value]] = [self.any_generic, self.any_generic, self.contraction]
        kinds += [self.window, self.rearrange, self.reshape, self.pad, self.poke]
        if self.depth < 2:
            kinds += [
                self.slices,
                self.slices,
                self.for_loop,
                self.while_loop,
                self.branch,
                self.call,
            ]
        for _ in range(count):
            made = self.chance.choice(kinds)()
            if math.prod(made.sizes) <= LARGEST and len(made.sizes) <= 5:
                self.tensors.append(made)
