#!/usr/bin/env bash
# cycles.sh SRC...: fails if top-level modules of a crate use each other in a circle, and names them.
set -euo pipefail

# Each use of one module by another, as a line of their two names.
uses() {
    local path module
    for path in "$1"/*; do
        module=$(basename "$path" .rs)
        [[ "$module" != lib && "$module" != main ]] || continue
        # `crate::{a, b}` names several. Whatever is no module of the crate has no uses of its own.
        find "$path" -name '*.rs' -exec cat {} + | tr '\n' ' ' |
            { grep -Eo 'crate::([a-z_]+|\{[^;]*\};)' || true; } | sed 's/^crate:://' |
            tr -cs 'a-zA-Z_' '\n' | sort -u | sed "/^$/d; s/^/$module /"
    done
}

for source in "$@"; do
    # Some versions of tsort report a loop and still succeed.
    loops=$(uses "$source" | tsort 2>&1 >/dev/null) || true
    if [[ -n "$loops" ]]; then
        printf 'Modules of %s use each other in a circle:\n%s\n' "$source" "$loops" >&2
        exit 1
    fi
done
