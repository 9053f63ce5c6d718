#!/usr/bin/env bash
# Usage: check.sh WASM2LAKSA FILE, both as absolute paths
# Gives FILE to `wasm2laksa opt` with the options after "RUN:" on its first line, and matches the
# result against the file's CHECK lines. The result must also read back unchanged.
set -euo pipefail
read -r _ _ options <"$2"
read -ra options <<<"$options"
result=$(mktemp --suffix=.mlir)
trap 'rm "$result"' EXIT

cd "$(dirname "$2")"
"$1" opt "$2" "${options[@]}" >"$result"
FileCheck-14 "$2" <"$result"
# Shims are printed but never read (docs/ir.md).
[[ ${options[0]} == --build-* ]] || "$1" opt "$result" | diff -u "$result" -
