#!/usr/bin/env bash
# A compiler for `--board`: Clang compiles, and GCC links, since only GCC reads picolibc's specs.
set -euo pipefail

words=()
if [[ " $* " == *" -c "* ]]; then
    for word; do
        [[ $word == --specs=* ]] || words+=("$word")
    done
    exec clang-19 --target=arm-none-eabi -fshort-enums \
        -isystem /usr/lib/picolibc/arm-none-eabi/include "${words[@]}"
fi
for word; do
    [[ $word == -f* ]] || words+=("$word")
done
exec arm-none-eabi-gcc "${words[@]}" -Wl,-z,noexecstack
