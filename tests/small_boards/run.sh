#!/usr/bin/env bash
# Usage: run.sh WASM2LAKSA samples|cases [OPTION...]
# Runs one of the checks in this folder, which build firmware with the benchmark's code.
set -euo pipefail
folder=$(dirname "$0")
PYTHONPATH=$folder/../../bench exec python3 "$folder/check_${2:?samples or cases}.py" "$1" "${@:3}"
