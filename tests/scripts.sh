#!/usr/bin/env bash
# Usage: scripts.sh WASM2LAKSA spec|cases [OPTION...]
# Runs the core specification suite, or tests/cases/, with `wasm2laksa wast`.
set -euo pipefail
tests=$(dirname "$0")
wasm2laksa=$1 suite=$2
shift 2

if [[ $suite == cases ]]; then
    exec "$wasm2laksa" wast "$@" "$tests"/cases/*.wast
fi

core=${WASM_SPEC_DIR:-$tests/../../shared/spec}/core
if [[ ! -d $core ]]; then
    echo "Skipped: $core is missing. Set WASM_SPEC_DIR to a folder that holds core/*.wast."
    exit 77
fi
shopt -s extglob
exec "$wasm2laksa" wast --features wasm2 "$@" "$core"/!(simd*).wast
