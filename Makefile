# A thin front to CMake. Each target first installs the Debian packages that it lacks.
#
#   make                   build build/wasm2laksa
#   make demo              translate a sample, compile it and run it; SAMPLE= picks another
#   make deb               build a Debian package in build/
#   make test              build with the IR verifier on, and run the quick tests
#   make test-more         run the tests that need other compilers, emulators and npm modules
#   make test-system-wabt  build with the system's wabt, and run the tests that depend on wabt
#   make test-all          run every test, the slow ones too
#   make bench             measure against wasm2c; takes BENCH='m4-O2 --only qoi'
#   make fuzz              run `diff` on generated modules; takes FUZZ='--count 500'
#   make fuzz-kernels      compare random kernels with upstream MLIR
#   make fuzz-wasm         feed libFuzzer's inputs to the translator; takes FUZZ_SECONDS=60
#   make fuzz-mlir         the same for MLIR text
#   make sweep             compare families of small functions over compilers; takes SWEEP=
#   make newest-gcc        install the newest GCCs from conda-forge, which the tests then use too
#   make lint              check formatting and run the linters
#   make format            reformat the sources in place
#
# With micromamba on the PATH, builds use wabt 1.0.40 from conda-forge, which reads more proposals
# than Debian's. WABT=system uses the system's instead.

BUILD_PACKAGES := gcc g++ libc6-dev cmake pkg-config libglib2.0-dev libdwarf-dev wabt
DEB_PACKAGES := dpkg-dev file
WASI_PACKAGES := lld-19 wasi-libc libclang-rt-19-dev-wasm32 libc++-19-dev-wasm32 \
    libc++abi-19-dev-wasm32 rustc libstd-rust-dev-wasm32
CROSS_PACKAGES := qemu-user gcc-i686-linux-gnu libc6-dev-i386-cross gcc-aarch64-linux-gnu \
    libc6-dev-arm64-cross gcc-s390x-linux-gnu libc6-dev-s390x-cross gcc-avr avr-libc simavr \
    qemu-system-misc gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf musl-tools
QUICK_TEST_PACKAGES := python3 libcmocka-dev llvm-14-tools tcc groff-base
TEST_PACKAGES := $(QUICK_TEST_PACKAGES) clang-19 libclang-rt-19-dev mlir-22-tools \
    qemu-system-arm gcc-arm-none-eabi picolibc-arm-none-eabi nodejs npm ca-certificates time \
    gdb gdb-multiarch binaryen git ninja-build $(DEB_PACKAGES) $(WASI_PACKAGES) $(CROSS_PACKAGES)
WORKLOAD_PACKAGES := libxxhash-dev libjsmn-dev libqoi-dev libstb-dev uthash-dev
BENCH_PACKAGES := python3 time nodejs npm ca-certificates clang-19 lld-19 wasi-libc \
    libclang-rt-19-dev-wasm32 qemu-system-arm qemu-system-misc gcc-arm-none-eabi \
    picolibc-arm-none-eabi gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf \
    fonts-dejavu-core libsimde-dev binaryen emscripten $(WORKLOAD_PACKAGES)
FUZZ_PACKAGES := python3 binaryen csmith libcsmith-dev clang-19 lld-19 wasi-libc \
    libclang-rt-19-dev-wasm32
FORMAT_PACKAGES := git clang-format-14 black shfmt
LINT_PACKAGES := clang-tidy-14 flake8 mypy shellcheck $(WORKLOAD_PACKAGES)

WABT ?= $(if $(shell command -v micromamba),conda,system)
CONDA_WABT := $(CURDIR)/build-wabt/wabt
# The library is static, so the executable needs no run path into conda's folder. Its CMake package
# asks for the OpenSSL that lies beside it.
WABT_FLAGS_conda := '-Dwabt_DIR:PATH=$(CONDA_WABT)/lib/cmake/wabt' \
    '-DOPENSSL_ROOT_DIR=$(CONDA_WABT)' -DCMAKE_SKIP_RPATH=ON
WABT_FLAGS_system := -Uwabt_DIR -UOPENSSL_ROOT_DIR -UCMAKE_SKIP_RPATH
CONFIGURE = cmake $(or $(WABT_FLAGS_$(WABT)),$(error WABT is conda or system)) $(CMAKE_FLAGS)

TEST_BUILD := build-test
JOBS ?= $(shell nproc)
FUZZ_SECONDS ?= 60
# The steps that Clang's analyzer may take in one function. Its default, 225000, is six times slower.
ANALYZER_NODES ?= 25000
FUZZER_FLAGS := -O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined \
    -fno-sanitize-recover=all
SAMPLE ?= blinker
SAMPLE_DIR := wasm-samples/$(SAMPLE)
SAMPLE_MODULE := $(wildcard $(SAMPLE_DIR)/$(SAMPLE).wat $(SAMPLE_DIR)/$(SAMPLE).wasm)
CTEST = ctest --output-on-failure --no-tests=error -j$(JOBS) --test-dir $(TEST_BUILD)

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all dependencies deb demo test-build test test-more test-system-wabt test-all \
    bench fuzz fuzz-wasm fuzz-mlir fuzz-kernels newest-gcc sweep lint format clean

all: dependencies
	$(CONFIGURE) -B build
	cmake --build build -j$(JOBS)

dependencies:
	@third_party/apt.sh $(BUILD_PACKAGES)
ifeq ($(WABT),conda)
	@third_party/conda.sh '$(CONDA_WABT)' wabt=1.0.40
endif

deb: all
	@third_party/apt.sh $(DEB_PACKAGES)
	cd build && cpack

demo: all
	$(if $(SAMPLE_MODULE),,$(error no sample '$(SAMPLE)' in wasm-samples/))
	@mkdir -p build/demo
	build/wasm2laksa $(SAMPLE_MODULE) -o build/demo/$(SAMPLE).c
	$(CC) -O2 -Ibuild/demo build/demo/$(SAMPLE).c $(SAMPLE_DIR)/host.c -lm -o build/demo/$(SAMPLE)
	build/demo/$(SAMPLE)

test-build: dependencies
	@third_party/apt.sh $(QUICK_TEST_PACKAGES)
	$(CONFIGURE) -B $(TEST_BUILD) -DLAKSA_TESTS=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
	cmake --build $(TEST_BUILD) -j$(JOBS)

test: test-build
	$(CTEST) -L quick

test-more: test-build
	@third_party/apt.sh $(TEST_PACKAGES) $(FUZZ_PACKAGES)
	$(CTEST) -LE 'quick|slow'

test-system-wabt: TEST_BUILD := build-system-wabt
test-system-wabt:
	$(MAKE) test-build WABT=system TEST_BUILD=$(TEST_BUILD)
	@third_party/apt.sh $(TEST_PACKAGES)
	$(CTEST) -L 'quick|wabt'

test-all: test-build
	@third_party/apt.sh $(TEST_PACKAGES) $(FUZZ_PACKAGES) $(BENCH_PACKAGES)
	$(CTEST)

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
	    $(CONFIGURE) -B build-fuzz -DLAKSA_TESTS=ON -DCMAKE_BUILD_TYPE=None
	cmake --build build-fuzz -j$(JOBS) --target fuzz_$*
	tests/fuzz/inputs/run.py $* --seconds $(FUZZ_SECONDS)

lint: test-build
	@third_party/apt.sh $(FORMAT_PACKAGES) $(LINT_PACKAGES)
	.ci/format.sh check
	.ci/lint.sh $(TEST_BUILD) $(ANALYZER_NODES)

format:
	@third_party/apt.sh $(FORMAT_PACKAGES)
	.ci/format.sh write

clean:
	rm -rf build build-test build-wabt build-system-wabt build-fuzz build-gcc
