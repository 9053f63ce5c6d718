#!/usr/bin/env bash
# Usage: check.sh WASM2LAKSA FILE
# Gives FILE to `wasm2laksa opt` with the options after "RUN:" on its first line, and matches the
# result against the file's CHECK lines.
set -euo pipefail
read -r _ _ options <"$2"
read -ra options <<<"$options"
"$1" opt "$2" "${options[@]}" | FileCheck-14 "$2"
