#!/usr/bin/env bash
# Usage: lint.sh BUILD_DIR ANALYZER_NODES
# Runs every linter, so that one run shows all findings. BUILD_DIR holds compile_commands.json.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/sources.sh
build=$(realpath "${1:?usage: lint.sh BUILD_DIR ANALYZER_NODES}")
nodes=${2:?usage: lint.sh BUILD_DIR ANALYZER_NODES}

status=0
check() {
    echo "lint: $1"
    "${@:2}" || status=1
}

# Files that the build generates are not ours to lint.
mapfile -t compiled_files < <(list_files '*.c' '*.cc' '*.cpp' |
    grep --line-regexp --fixed-strings --file <(
        sed -n "s|^ *\"file\": \"$(pwd -P)/\(.*\)\",\{0,1\}\$|\1|p" "$build/compile_commands.json"
    ))

# CMake compiles neither the samples nor the benchmark. Of the latter, the files that include app.h
# are left out, since that header exists only in a benchmark run.
mapfile -t standalone_files < <(list_files 'wasm-samples/*.c' 'bench/*.c' 'tests/small_boards/*.c' |
    xargs grep --files-without-match '#include "app.h"')
mkdir -p "$build/lint"
for module in $(list_files 'wasm-samples/*.wat' 'wasm-samples/*.wasm' ':!wasm-samples/two_tasks'); do
    "$build/wasm2laksa" "$module" -o "$build/lint/$(basename "${module%.*}").c"
done
make -s -C wasm-samples/two_tasks modules WASM2LAKSA="$build/wasm2laksa" BUILD="$build/lint"

arguments=(-fno-caret-diagnostics -Xclang -analyzer-config -Xclang "max-nodes=$nodes")
tidy=(xargs -P "$(nproc)" -I FILE clang-tidy-14 --quiet "${arguments[@]/#/--extra-arg=}" FILE)
# Assertions tell the analyzer what cannot happen, so they are on whatever the build type.
check "clang-tidy" "${tidy[@]}" -p "$build" --extra-arg=-UNDEBUG \
    < <(printf '%s\n' "${compiled_files[@]}")
check "clang-tidy, samples and benchmark" "${tidy[@]}" -- -std=gnu99 -isystem "$build/lint" \
    < <(printf '%s\n' "${standalone_files[@]}")
check flake8 /usr/bin/flake8 "${python_files[@]}"
# The tests and the benchmark have modules of the same names, so mypy checks them separately.
# Tests need no annotations.
mapfile -t bench_python < <(list_files 'bench/*.py' 'tests/small_boards/*.py')
mapfile -t test_python < <(list_files '*.py' ':!bench' ':!tests/small_boards')
mypy=(/usr/bin/mypy --strict --cache-dir "$build/mypy")
check "mypy, tests" "${mypy[@]}" --allow-{untyped-defs,untyped-calls,incomplete-defs} \
    "${test_python[@]}"
check "mypy, benchmark" "${mypy[@]}" "${bench_python[@]}"
check shellcheck shellcheck --external-sources "${shell_files[@]}"
exit $status
