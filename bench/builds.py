"""The modules of the --ram rows: each workload in several layouts, with two inputs."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import inputs
from steps import make
from tools import BUILD, SOURCES, Options
from workloads import WORKLOADS, Module, Toolchain, Workload, build_module, load_module, with_input

DEFAULT, WASM_OPT = "default", "wasm-opt"
# Besides these, every toolchain has the default layout and wasm-opt's rewriting of it.
_LINK_FLAGS: dict[Toolchain, dict[str, tuple[str, ...]]] = {
    "clang": {"stack-first": ("-Wl,--stack-first",)},
    "rustc": {"stack-last": ("-Clink-arg=--no-stack-first",)},
    "asc": {"small-stack": ("--stackSize", "2048")},
    "zig": {"small-stack": ("--stack", "16384")},
    "zig-cc": {"small-stack": ("-Wl,-z,stack-size=16384",)},
    "emcc": {"stack-first": ("-Wl,--stack-first",), "O2": ("-O2",)},
}
# wasm-opt assumes no proposal in a module that does not list its features.
_FEATURES = "bulk-memory", "mutable-globals", "nontrapping-float-to-int", "sign-ext"

# These differ from the first inputs in content, and in size. Most are larger, so that a run
# writes memory which the profile has not seen; the others would not fit a static buffer.
_SECOND_INPUTS: dict[str, Callable[[], bytes]] = {
    "xxhash": lambda: inputs.noise(30001),
    "jsmn": lambda: inputs.json_lines(200, seed=13),
    "sprintf": lambda: inputs.noise(3072),
    "dxt": lambda: inputs.picture(120, seed=14, radius=9),
    "qoi": lambda: inputs.picture(192, seed=14, radius=9),
    "png": lambda: inputs.compressed(inputs.picture(192, seed=14, radius=9), ".png"),
    "jpeg": lambda: inputs.compressed(inputs.picture(192, seed=14, radius=9), ".jpg"),
    "truetype": lambda: inputs.font("DejaVuSerif"),
    "uthash": lambda: inputs.text(15000, seed=12),
    "fir": lambda: inputs.sound(10240, seed=11),
    "fft": lambda: inputs.sound(12288, seed=11),
    "bignum": lambda: inputs.noise(3 * 80),
    "chacha": lambda: inputs.noise(61440),
    "sort": lambda: inputs.noise(1777 * 12),
    "vm": lambda: inputs.bytecode(primes_below=4000, fibonacci=15, collatz=26623),
    "tree": lambda: inputs.noise(20480),
    "rust": lambda: inputs.text(5000, seed=12),
    "assemblyscript": lambda: inputs.noise(45 * 45),
    "zig": lambda: inputs.text(5000, seed=12),
}

# Programs that write a little of large arrays, each with its input.
_SCATTERED: dict[str, Callable[[], bytes]] = {
    "words": lambda: inputs.text(8000),
    "grid": lambda: inputs.noise(48 * 48),
    "channels": lambda: inputs.sound(16384),
    "plot": lambda: inputs.sound(400),
    "trie": lambda: inputs.text(8000),
    "bloom": lambda: inputs.noise(8192),
    "histogram": lambda: inputs.sound(16384),
}


@dataclass(frozen=True)
class Build:
    workload: Workload
    layout: str

    @property
    def name(self) -> str:
        return f"{self.workload.name}/{self.layout}"

    def is_selected(self, options: Options) -> bool:
        return options.selects(self.workload.name) or options.selects(self.name)


def _built_by(toolchain: Toolchain, *names: str) -> list[Workload]:
    return [
        replace(workload, name=f"{workload.name}-{toolchain}", toolchain=toolchain)
        for workload in WORKLOADS
        if workload.name in names
    ]


BUILDS = [
    Build(workload, layout)
    for workload in [
        *WORKLOADS,
        Workload("zig", SOURCES / "lzw.zig", lambda: inputs.text(4000), toolchain="zig"),
        *_built_by("zig-cc", "jsmn", "tree"),
        *_built_by("emcc", "jpeg", "uthash", "vm"),
    ]
    for layout in (DEFAULT, *_LINK_FLAGS[workload.toolchain], WASM_OPT)
]
SCATTERED_BUILDS = [
    Build(Workload(name, SOURCES / "scattered" / f"{name}.c", make_input), DEFAULT)
    for name, make_input in _SCATTERED.items()
]


@functools.cache
def module_of(build: Build) -> Module:
    if build.layout == DEFAULT:
        return build_module(build.workload)
    workload = replace(build.workload, name=build.name)
    if build.layout != WASM_OPT:
        flags = _LINK_FLAGS[workload.toolchain][build.layout]
        return build_module(replace(workload, link_flags=flags))
    default, wasm = build_module(build.workload).wasm, BUILD / "modules" / build.name / "app.wasm"
    features = (f"--enable-{feature}" for feature in _FEATURES)
    # Debian's wasm-opt cannot rewrite the DWARF that Zig makes.
    make(wasm, ["wasm-opt", "--strip-dwarf", "-O2", *features, default, "-o", wasm], [default])
    return load_module(workload, wasm)


@functools.cache
def with_second_input(module: Module) -> Module:
    original = re.split("[-/]", module.workload.name)[0]
    return with_input(module, "second-input", _SECOND_INPUTS[original]())
