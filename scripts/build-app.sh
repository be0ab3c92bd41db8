#!/bin/sh
# Trunk's last step. Trunk cannot split WebAssembly, so the app is compiled here: into a main part
# and the parts that load on demand, in a folder whose name changes with its contents.
set -eu

profile=dev built=debug
[ "$TRUNK_PROFILE" != release ] || profile=wasm built=wasm
cargo build --locked --package rookery-frontend --profile "$profile" --target wasm32-unknown-unknown

app="$TRUNK_STAGING_DIR/app"
wasm-split-cli "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/$built/rookery-frontend.wasm" "$app"
wasm-bindgen --target web --no-typescript --no-demangle --keep-lld-exports --out-dir "$app" "$app/main.wasm"
rm "$app/main.wasm"

# Code that several parts share comes as a file for each set of them: hundreds, most smaller than
# their own headers. So each part gets copies of those that it needs, joined. What the analysis
# board has too is in a file apart, which its tabs then need not fetch.
sed -n '/^\/\* .* \*\/$/{N;s|^/\* \(.*\) \*/\nconst __chunk_\([0-9]*\) .*|\2 \1|p;}' "$app/__wasm_split.js" | tr -d , |
    while read -r number parts; do
        chunk="$app/chunk_$number.wasm" kind=shared
        case " $parts " in *" analysis "*) kind=board ;; esac
        length=$(($(wc -c <"$chunk")))
        for part in $parts; do
            { printf '%7d:%8d' "$number" "$length" && cat "$chunk"; } >>"$app/${kind}_$part.wasm"
        done
        rm "$chunk"
        echo "s|fetch(new URL(\"./${chunk##*/}\", import.meta.url))|joined($number, \"$kind\")|"
    done >"$app.sed"
printf '%s\n' '/^\/\* .* \*\/$/d' 's|\(__wasm_split_load_\([a-z_]*\) = \)wrapAsyncCb|\1asPart("\2")|' >>"$app.sed"
sed -f "$app.sed" "$app/__wasm_split.js" | cat - frontend/joined.js >"$app.js"
mv "$app.js" "$app/__wasm_split.js"
rm "$app.sed"
# Minifying would turn media queries into ranges, which Safari reads only from 16.4.
sed -n 's|^@import "\(.*\)";|style/\1|p' style/all.css | xargs cat >"$app/style.css"

hash=$(cat "$app"/*.* | cksum | xargs printf '%08x%08x')
mv "$app" "$app-$hash"
sed "s/app-HASH/app-$hash/g" "$TRUNK_STAGING_DIR/index.html" >"$app.html"
mv "$app.html" "$TRUNK_STAGING_DIR/index.html"

# The server embeds the gzipped copies and sends them as they are.
find "$TRUNK_STAGING_DIR" -type f -exec gzip -9nk {} +
# Zopfli is slow but 5% smaller, which the downloads need to stay within their budgets.
if [ "$TRUNK_PROFILE" = release ] && command -v zopfli >/dev/null; then
    zopfli --i5 "$app-$hash"/main_bg.wasm "$app-$hash"/split_*.wasm "$app-$hash"/board_analysis.wasm "$app-$hash"/*.js "$app-$hash"/*.css
fi
