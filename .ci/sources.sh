# shellcheck shell=bash
# Sourced by the format and lint scripts: the project's files, by language.

list_files() {
    local path
    git ls-files --cached --others --exclude-standard -- "$@" | while read -r path; do
        # The index still names a file whose removal is not yet staged.
        if [[ -f $path ]]; then echo "$path"; fi
    done
}

# shellcheck disable=SC2034 # Used by the scripts that source this one.
{
    mapfile -t clang_format_files < <(list_files '*.c' '*.h' '*.cc' '*.cpp' '*.js' '*.mjs' '*.ts')
    mapfile -t python_files < <(list_files '*.py')
    mapfile -t shell_files < <(list_files '*.sh' .ci/run)
}
