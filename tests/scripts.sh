#!/usr/bin/env bash
# Usage: scripts.sh WASM2LAKSA spec|simd|relaxed-simd|cases [OPTION...]
# Runs a part of the specification suite, or tests/cases/, with `wasm2laksa wast`.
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
if [[ $suite == simd ]]; then
    exec "$wasm2laksa" wast --features wasm2 "$@" "$core"/simd_*.wast
elif [[ $suite == relaxed-simd ]]; then
    scripts=("$core"/../relaxed-simd/*.wast)
    if [[ $("$wasm2laksa" wast "$core"/../relaxed-simd/*dot_product.wast 2>&1) == *"with wabt"* ]]; then
        echo "Left out: relaxed_dot_product.wast, which this wabt cannot read."
        scripts=("$core"/../relaxed-simd/!(*dot_product).wast)
    fi
    exec "$wasm2laksa" wast --features wasm2,relaxed-simd "$@" "${scripts[@]}"
fi
exec "$wasm2laksa" wast --features wasm2 "$@" "$core"/!(simd*).wast
