# A thin front to CMake. Each target first installs the Debian packages that it lacks.
#
#   make            build build/wasm2laksa
#   make demo       translate a sample, compile it and run it; SAMPLE= picks one of wasm-samples/
#   make deb        build a Debian package in build/
#   make test       build with the IR verifier on, and run all but the slow tests
#   make test-all   the slow tests too
#   make test-recent  build with wabt 1.0.40 from conda-forge, and run the tests that depend on it
#   make bench      measure against wasm2c; BENCH= takes arguments, as in BENCH='m4-O2 --only qoi'
#   make fuzz       run `diff` on generated modules; FUZZ= takes arguments, as in FUZZ='--count 500'
#   make sweep      compare families of small functions over compilers; SWEEP= takes arguments
#   make newest-gcc  install the newest GCCs from conda-forge, which the tests then use too
#   make fuzz-kernels  compare random kernels with upstream MLIR
#   make fuzz-wasm, make fuzz-mlir  feed libFuzzer's inputs to the translator, for FUZZ_SECONDS=60
#   make lint       check formatting and run the linters
#   make format     reformat the sources in place

BUILD_PACKAGES := gcc g++ libc6-dev cmake pkg-config libglib2.0-dev wabt
DEB_PACKAGES := dpkg-dev file
WASI_PACKAGES := lld-19 wasi-libc libclang-rt-19-dev-wasm32 libc++-19-dev-wasm32 \
    libc++abi-19-dev-wasm32 rustc libstd-rust-dev-wasm32
CROSS_PACKAGES := tcc qemu-user gcc-i686-linux-gnu libc6-dev-i386-cross gcc-aarch64-linux-gnu \
    libc6-dev-arm64-cross gcc-s390x-linux-gnu libc6-dev-s390x-cross gcc-avr avr-libc simavr \
    qemu-system-misc gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf musl-tools
TEST_PACKAGES := libcmocka-dev python3 clang-19 libclang-rt-19-dev mlir-22-tools llvm-14-tools \
    qemu-system-arm gcc-arm-none-eabi picolibc-arm-none-eabi nodejs npm ca-certificates time \
    gdb git groff-base ninja-build $(DEB_PACKAGES) $(WASI_PACKAGES) $(CROSS_PACKAGES)
WORKLOAD_PACKAGES := libxxhash-dev libjsmn-dev libqoi-dev libstb-dev uthash-dev
BENCH_PACKAGES := python3 time nodejs npm ca-certificates clang-19 lld-19 wasi-libc \
    libclang-rt-19-dev-wasm32 qemu-system-arm qemu-system-misc gcc-arm-none-eabi \
    picolibc-arm-none-eabi gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf \
    fonts-dejavu-core libsimde-dev $(WORKLOAD_PACKAGES)
FUZZ_PACKAGES := python3 binaryen csmith libcsmith-dev clang-19 lld-19 wasi-libc \
    libclang-rt-19-dev-wasm32
FORMAT_PACKAGES := git clang-format-14 black shfmt
LINT_PACKAGES := clang-tidy-14 flake8 mypy shellcheck $(WORKLOAD_PACKAGES)

JOBS ?= $(shell nproc)
FUZZ_SECONDS ?= 60
FUZZER_FLAGS := -O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined \
    -fno-sanitize-recover=all
SAMPLE ?= blinker
SAMPLE_DIR := wasm-samples/$(SAMPLE)
SAMPLE_MODULE := $(wildcard $(SAMPLE_DIR)/$(SAMPLE).wat $(SAMPLE_DIR)/$(SAMPLE).wasm)
CTEST := ctest --output-on-failure --no-tests=error -j$(JOBS)

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all deb demo test-build test test-recent test-all bench fuzz fuzz-wasm fuzz-mlir lint \
    fuzz-kernels newest-gcc sweep format clean

all:
	@third_party/apt.sh $(BUILD_PACKAGES)
	cmake -B build
	cmake --build build -j$(JOBS)

deb: all
	@third_party/apt.sh $(DEB_PACKAGES)
	cd build && cpack

demo: all
	$(if $(SAMPLE_MODULE),,$(error no sample '$(SAMPLE)' in wasm-samples/))
	@mkdir -p build/demo
	build/wasm2laksa $(SAMPLE_MODULE) -o build/demo/$(SAMPLE).c
	$(CC) -O2 -Ibuild/demo build/demo/$(SAMPLE).c $(SAMPLE_DIR)/host.c -lm -o build/demo/$(SAMPLE)
	build/demo/$(SAMPLE)

test-build:
	@third_party/apt.sh $(BUILD_PACKAGES) $(TEST_PACKAGES) $(FUZZ_PACKAGES)
	cmake -B build-test -DLAKSA_TESTS=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON $(CMAKE_FLAGS)
	cmake --build build-test -j$(JOBS)

test: test-build
	$(CTEST) --test-dir build-test -LE slow

test-recent:
	@third_party/apt.sh $(BUILD_PACKAGES) $(TEST_PACKAGES)
	third_party/conda.sh build-wabt/wabt wabt=1.0.40
	cmake -B build-wabt -DLAKSA_TESTS=ON -DCMAKE_PREFIX_PATH=$(CURDIR)/build-wabt/wabt $(CMAKE_FLAGS)
	cmake --build build-wabt -j$(JOBS) --target wasm2laksa
	$(CTEST) --test-dir build-wabt -R 'proposals(.O2)?$$|^(relaxed-simd|cases).O2|command_line|help|stubs'

test-all: test-build
	@third_party/apt.sh $(BENCH_PACKAGES) rustc libstd-rust-dev-wasm32
	$(CTEST) --test-dir build-test

bench: all
	@third_party/apt.sh $(BENCH_PACKAGES)
	bench/bench.py $(BENCH)

fuzz: all newest-gcc
	@third_party/apt.sh $(TEST_PACKAGES) $(FUZZ_PACKAGES)
	tests/fuzz/fuzz.py --jobs $(JOBS) $(FUZZ)

newest-gcc:
	third_party/conda.sh build-gcc/x86-64 gcc_impl_linux-64=16.2.0
	third_party/conda.sh build-gcc/aarch64 gcc_impl_linux-aarch64=15.2.0

sweep: all newest-gcc
	@third_party/apt.sh $(TEST_PACKAGES)
	tests/sweeps/sweep.py --jobs $(JOBS) $(SWEEP)

fuzz-kernels: all
	@third_party/apt.sh $(TEST_PACKAGES)
	tests/fuzz/random_kernels.py build/wasm2laksa --jobs $(JOBS) --count 2000

fuzz-wasm fuzz-mlir: fuzz-%: all
	@third_party/apt.sh python3 libcmocka-dev clang-19 libclang-rt-19-dev llvm
	CC=clang-19 CXX=clang++-19 CFLAGS='$(FUZZER_FLAGS)' CXXFLAGS='$(FUZZER_FLAGS)' \
	    cmake -B build-fuzz -DLAKSA_TESTS=ON -DCMAKE_BUILD_TYPE=None $(CMAKE_FLAGS)
	cmake --build build-fuzz -j$(JOBS) --target fuzz_$*
	tests/fuzz/inputs/run.py $* --seconds $(FUZZ_SECONDS)

lint: test-build
	@third_party/apt.sh $(FORMAT_PACKAGES) $(LINT_PACKAGES)
	.ci/format.sh check
	.ci/lint.sh build-test

format:
	@third_party/apt.sh $(FORMAT_PACKAGES)
	.ci/format.sh write

clean:
	rm -rf build build-test build-wabt build-fuzz build-gcc
