#!/usr/bin/env bash
# Usage: format.sh check|write
# Formats the C, C++, JavaScript, Python and shell sources, or fails if that would change one.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/sources.sh

case ${1:-} in
check) clang_format=(--dry-run --Werror) black=(--check --diff) shfmt=(--diff) ;;
write) clang_format=(-i) black=() shfmt=(--write) ;;
*)
    echo "usage: format.sh check|write" >&2
    exit 2
    ;;
esac

# Debian's versions by name or path: another version formats differently.
status=0
clang-format-14 "${clang_format[@]}" "${clang_format_files[@]}" || status=1
/usr/bin/black --quiet "${black[@]}" "${python_files[@]}" || status=1
/usr/bin/shfmt --indent 4 "${shfmt[@]}" "${shell_files[@]}" || status=1
exit $status
