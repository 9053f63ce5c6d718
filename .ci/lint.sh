#!/usr/bin/env bash
# Usage: lint.sh BUILD_DIR
# Runs every linter, so that one run shows all findings. BUILD_DIR holds compile_commands.json.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/sources.sh
build=$(realpath "${1:?usage: lint.sh BUILD_DIR}")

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

# shellcheck disable=SC2317 # Called through check.
tidy() {
    printf '%s\n' "${compiled_files[@]}" |
        xargs -P "$(nproc)" -n 1 clang-tidy-14 --quiet -p "$build" \
            --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics
}

check clang-tidy tidy
check flake8 /usr/bin/flake8 "${python_files[@]}"
check mypy /usr/bin/mypy --strict --cache-dir "$build/mypy" tests/bench
check shellcheck shellcheck --external-sources "${shell_files[@]}"
exit $status
