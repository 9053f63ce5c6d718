#!/usr/bin/env bash
# Usage: scripts.sh WASM2LAKSA spec|simd|relaxed-simd|proposals|cases|own-proposals [OPTION...]
# Runs a part of the specification suite, or scripts of ours, with `wasm2laksa wast`.
set -euo pipefail
shopt -s extglob globstar
tests=$(dirname "$0")
wasm2laksa=$1 suite=$2
shift 2
options=("$@")
spec=${WASM_SPEC_DIR:-$tests/../../shared/spec}

run() {
    local features=$1
    shift
    "$wasm2laksa" wast --features "$features" "${options[@]}" "$@"
}

has_recent_wabt() {
    "$wasm2laksa" "$tests/proposals/recent/byte_pages.wat" --emit wasmssa >/dev/null 2>&1
}

if [[ $suite == cases ]]; then
    exec "$wasm2laksa" wast "$@" "$tests"/cases/*.wast
elif [[ $suite == own-proposals ]] && has_recent_wabt; then
    exec "$wasm2laksa" wast "$@" "$tests"/proposals/**/*.wast
elif [[ $suite == own-proposals ]]; then
    exec "$wasm2laksa" wast "$@" "$tests"/proposals/*.wast
elif [[ ! -d $spec/core ]]; then
    echo "Skipped: $spec/core is missing. Set WASM_SPEC_DIR to a folder that holds core/*.wast."
    exit 77
elif [[ $suite == spec ]]; then
    run wasm2 "$spec"/core/!(simd*).wast
elif [[ $suite == simd ]]; then
    run wasm2 "$spec"/core/simd_*.wast
elif [[ $suite == relaxed-simd ]] && has_recent_wabt; then
    run wasm2,relaxed-simd "$spec"/relaxed-simd/*.wast
elif [[ $suite == relaxed-simd ]]; then
    echo "Left out: relaxed_dot_product.wast, which this wabt cannot read."
    run wasm2,relaxed-simd "$spec"/relaxed-simd/!(*dot_product).wast
else
    for feature in tail-call extended-const multi-memory memory64 threads; do
        run "wasm2,$feature" "$spec/$feature"/*.wast
    done
    run wasm2,exceptions,tail-call "$spec"/legacy-exceptions/*.wast
    if has_recent_wabt; then
        run wasm2,exceptions,tail-call "$spec"/exceptions/**/*.wast
        run wasm2,function-references,tail-call "$spec"/function-references/*.wast
        run wasm2,custom-page-sizes,multi-memory "$spec"/custom-page-sizes/*.wast
    else
        echo "Left out: exceptions, function-references and custom-page-sizes need wabt 1.0.40."
    fi
fi
