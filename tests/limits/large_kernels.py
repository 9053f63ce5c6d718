"""Kernels that grow in one direction each."""

from collections.abc import Callable

T, M = "tensor<8xi32>", "memref<8xi32>"
CONSTANTS = "%c0 = arith.constant 0 : index %c1 = arith.constant 1 : index\n"


def each(count: int, line: str) -> str:
    """`#` stands for the line's number, and `^` for the next one."""
    return "".join(
        line.replace("#", str(i)).replace("^", str(i + 1)) + "\n" for i in range(count)
    ).replace("~", "^")


def on_tensor(body: str, last: int, name: str = "f") -> str:
    return (
        f"func.func @{name}(%t0: {T}, %n: index, %x: i32, %p: i1) -> {T} {{\n"
        f"{CONSTANTS}{body}return %t{last} : {T}\n}}\n"
    )


def on_memref(body: str, name: str = "f") -> str:
    return f"func.func @{name}(%m0: {M}, %n: index, %x: i32, %p: i1) {{\n{CONSTANTS}{body}return }}"


def chain(line: str) -> Callable[[int], str]:
    return lambda count: on_tensor(each(count, line), count)


def nest(opening: str) -> Callable[[int], str]:
    return lambda count: on_memref(
        each(count, opening) + f"memref.store %x, %m0[%n] : {M}" + "}" * count
    )


def nested_tensors(count: int, opening: str, closing: str) -> str:
    core = f"%r{count} = tensor.insert %x into %t{count}[%n] : {T}\n"
    closings = "".join(reversed(each(count, closing).splitlines(keepends=True)))
    end = f"%t{count + 1} = tensor.insert %x into %r0[%c0] : {T}\n"
    return on_tensor(each(count, opening) + core + closings + end, count + 1)


def live_buffers(count: int) -> str:
    allocations = each(count, f"%m^ = memref.alloc() : {M} memref.copy %m0, %m^ : {M} to {M}")
    use = f"%v# = memref.load %m^[%n] : {M} memref.store %v#, %m0[%c0] : {M}"
    return on_memref(allocations + each(count, use))


def views(count: int) -> str:
    view = "memref.collapse_shape %e# [[0, 1]] : memref<2x4xi32> into " + M
    expand = f"memref.expand_shape %m# [[0, 1]] output_shape [2, 4] : {M} into memref<2x4xi32>"
    store = f"memref.store %x, %m^[%n] : {M}"
    return on_memref(each(count, f"%e# = {expand} %m^ = {view} {store}"))


def call_chain(count: int) -> str:
    call = f"%t1 = call @f^(%t0, %n, %x, %p) : ({T}, index, i32, i1) -> {T}\n"
    body = call + f"%t2 = tensor.insert %x into %t1[%n] : {T}\n"
    return each(count, on_tensor(body, 2, "f#")) + on_tensor("", 0, f"f{count}")


def many_globals(count: int) -> str:
    use = f"%g = memref.get_global @g# : {M} memref.copy %g, %m0 : {M} to {M}\n"
    use += f"memref.store %x, %g[%n] : {M}\n"
    return each(count, f'memref.global "private" @g# : {M} = dense<#>\n' + on_memref(use, "f#"))


def constants_in_a_section(count: int) -> str:
    row = "memref<1xi32>"
    constant = f'memref.global constant @g# : {row} = dense<#> {{laksa.section = "weights"}}'
    return each(count * 4, constant) + on_memref("")


def exports_and_an_import(count: int) -> str:
    return "func.func private @host()\n" + each(
        count * 4, "func.func @f#() { call @host() : () -> () return }"
    )


def weights(count: int) -> str:
    big = f"tensor<{count * 50}xi32>"
    body = f"%w = arith.constant dense<{list(range(count * 50))}> : {big}\n"
    body += f"%v = tensor.extract %w[%n] : {big} %t1 = tensor.insert %v into %t0[%n] : {T}\n"
    return on_tensor(body, 1)


def listed(count: int, item: str) -> str:
    return ", ".join(each(count, item).splitlines())


def carried_tensors(count: int) -> str:
    count *= 4
    made = each(count, f"%e# = tensor.empty() : {T} %u# = tensor.insert %x into %e#[%n] : {T}")
    types, arguments = listed(count, T), listed(count, "%a# = %u#")
    loop = f"scf.for %i = %c0 to %n step %c1 iter_args({arguments}) -> ({types})"
    return on_tensor(f"{made}{loop} {{ scf.yield {listed(count, '%a#')} : {types} }}\n", 0)


def uses_of_a_long_cast(count: int) -> str:
    """The end of one chain of casts is reshaped many times, and is returned many times."""
    count *= 4
    casts = each(count, f"%m^ = memref.cast %m# : {M} to {M}")
    square, types = "memref<2x4xi32>", listed(count, M)
    view = f"memref.expand_shape %m{count} [[0, 1]] output_shape [2, 4] : {M} into {square}"
    views = each(count, f"%v# = {view} call @g(%v#) : ({square}) -> ()")
    return f"""func.func private @g({square})
        func.func @f() -> ({types}) {{ %m0 = memref.alloc() : {M} {casts}{views}
        return {listed(count, f"%m{count}")} : {types} }}"""


def views_for_the_other_branch(count: int) -> str:
    count *= 4
    square = "tensor<2x4xi32>"
    view = f"tensor.expand_shape %t1 [[0, 1]] output_shape [2, 4] : {T} into {square}"
    body = f"%t1 = tensor.insert %x into %t0[%n] : {T}\n" + each(count, f"%v# = {view}")
    body += f"%t2 = scf.if %p -> {T} {{ %u0 = tensor.insert %x into %t1[%n] : {T}\n"
    body += each(count, f"%u^ = tensor.insert %x into %u#[%n] : {T}")
    body += f"scf.yield %u{count} : {T} }} else {{\n"
    body += each(count, f"func.call @g(%v#) : ({square}) -> ()") + f"scf.yield %t1 : {T} }}\n"
    return f"func.func private @g({square})\n" + on_tensor(body, 2)


KERNELS: dict[str, Callable[[int], str]] = {
    "insertions": chain(f"%t^ = tensor.insert %x into %t#[%n] : {T}"),
    "copies on write": chain(
        f"%u# = tensor.insert %x into %t#[%n] : {T} %v# = tensor.extract %t#[%c0] : {T} "
        f"%t^ = tensor.insert %v# into %u#[%c1] : {T}"
    ),
    "maps": chain(
        f"%e# = tensor.empty() : {T} "
        f"%t^ = linalg.map {{ arith.muli }} ins(%t#, %t# : {T}, {T}) outs(%e# : {T})"
    ),
    "maps that fuse": chain(
        f"%e# = tensor.empty() : {T} "
        f"%t^ = linalg.map {{ arith.muli }} ins(%t#, %t0 : {T}, {T}) outs(%e# : {T})"
    ),
    "one destination": chain(
        f"%t^ = linalg.map {{ arith.addi }} ins(%t#, %t# : {T}, {T}) outs(%t0 : {T})"
    ),
    "slices": chain(
        f"%s# = tensor.extract_slice %t#[%n] [4] [1] : {T} to tensor<4xi32> "
        f"%t^ = tensor.insert_slice %s# into %t#[4] [4] [1] : tensor<4xi32> into {T}"
    ),
    "selections": chain(
        f"%u# = tensor.insert %x into %t#[%n] : {T} %t^ = arith.select %p, %u#, %t# : {T}"
    ),
    "constants": chain(
        f"%k# = arith.constant dense<[#, 1, 2, 3, 4, 5, 6, 7]> : {T} "
        f"%t^ = arith.addi %t#, %k# : {T}"
    ),
    "loops in a row": chain(
        f"%t^ = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t#) -> {T} {{ "
        f"%b = tensor.insert %x into %a[%i] : {T} scf.yield %b : {T} }}"
    ),
    "nested loops": nest("scf.for %i# = %c0 to %n step %c1 {"),
    "nested affine loops": nest("affine.for %i# = 0 to %n {"),
    "nested ifs": nest(
        f"%v# = memref.load %m0[%n] : {M} %p# = arith.cmpi ne, %v#, %x : i32 scf.if %p# {{"
    ),
    "nested buffers": nest(
        f"%b# = memref.alloc() : {M} memref.copy %m0, %b# : {M} to {M} "
        f"memref.copy %b#, %m0 : {M} to {M} scf.for %i# = %c0 to %n step %c1 {{"
    ),
    "nested loops of tensors": lambda count: nested_tensors(
        count,
        f"%r# = scf.for %i# = %c0 to %n step %c1 iter_args(%t^ = %t#) -> {T} {{",
        f"scf.yield %r^ : {T} }}",
    ),
    "nested ifs of tensors": lambda count: nested_tensors(
        count,
        f"%t^ = tensor.insert %x into %t#[%n] : {T} %r# = scf.if %p -> {T} {{",
        f"scf.yield %r^ : {T} }} else {{ scf.yield %t^ : {T} }}",
    ),
    "blocks": lambda count: on_memref(
        each(count, f"cf.br ~b#(%m# : {M}) ~b#(%m^: {M}): memref.store %x, %m^[%n] : {M}")
    ),
    "live buffers": live_buffers,
    "views": views,
    "carried tensors": carried_tensors,
    "uses of a long cast": uses_of_a_long_cast,
    "views for the other branch": views_for_the_other_branch,
    "calls": call_chain,
    "globals": many_globals,
    "constants in a section": constants_in_a_section,
    "exports and an import": exports_and_an_import,
    "weights": weights,
}
