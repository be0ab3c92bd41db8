#!/usr/bin/env bash
# Unpacks a package outside the checkout and uses it as a new host would: loads the app, plays the
# computer to a result, imports a game, and finds both again in a restored backup. Nothing is
# installed. A package for another $PLATFORM runs under its emulator.
set -euo pipefail

readonly PACKAGE=${1:?"usage: scripts/try-package.sh TARBALL|DEB|ZIP|BINARY"}
# Legal whatever the computer answers.
readonly MOVES=(g1f3 b1c3)
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
# shellcheck source=scripts/platforms.sh
source "$(dirname "$0")/platforms.sh"
use_platform "${PLATFORM:=host}"
need_program curl || exit 1

WORK=$(mktemp -d)
readonly WORK
server=
trap '[[ -z "$server" ]] || kill "$server"; rm -rf "$WORK"' EXIT

mkdir "$WORK/unpacked"
case "$PACKAGE" in
*.tar.gz) tar -xzf "$PACKAGE" -C "$WORK/unpacked" ;;
*.deb) dpkg-deb --extract "$PACKAGE" "$WORK/unpacked" ;;
*.zip) unzip -q "$PACKAGE" -d "$WORK/unpacked" ;;
*) cp "$PACKAGE" "$WORK/unpacked/$PROGRAM" ;;
esac
cd "$WORK"
program=$(find "$WORK/unpacked" -type f -name "$PROGRAM" -perm -u+x)
# No variable of the caller's reaches it, so it cannot find their data either.
rookery=(env -i "HOME=$WORK" ${RUNNER[@]+"${RUNNER[@]}"} "$program")

# wait_for WHAT COMMAND...
wait_for() {
    local deadline=$((SECONDS + 60))
    until "${@:2}"; do
        ((SECONDS < deadline)) || die "$PACKAGE: waited in vain for $1"
        sleep 0.1
    done
}

start() {
    : >output
    "${rookery[@]}" --data "$1" --listen 127.0.0.1:0 >output &
    server=$!
    wait_for "the server" grep -q 'ready at' output
    url=$(sed -n 's/.*ready at //p' output)
}

stop() {
    # Wine passes this signal on as Ctrl-C.
    if [[ "$PLATFORM" == windows ]]; then kill -INT "$server"; else kill "$server"; fi
    wait "$server"
    server=
}

get() {
    curl --fail --silent --show-error --noproxy '*' --compressed -b jar -c jar "$url$1" "${@:2}"
}

# act PLY ACTION
act() {
    get /api/play/command -o /dev/null -d "{\"game\":$game,\"command\":{\"act\":{
        \"seat\":{\"board\":0,\"color\":\"white\"},\"revision\":$1,\"action\":$2}}}"
}

has_plies() {
    (($(get /api/play/snapshot -d "{\"game\":$game}" | grep -o '"uci"' | wc -l) == $1))
}

has_result() {
    grep -qs '^\[Result "0-1"\]' "$1"/games/*.pgn
}

has_import() {
    get /api/library/page -d '{"filter":{"player":"Zoë"}}' | grep -q '"total":1[,}]'
}

report=$("${rookery[@]}" doctor --data club --listen 127.0.0.1:0) || true
[[ "$report" == *"built into Rookery"* ]] || die "$PACKAGE does not carry the browser app: $report"

start club
files=$({ get / && get /manifest.webmanifest; } | grep -Eo '/[A-Za-z0-9_./-]+\.(js|wasm|css|png|svg)')
app=$(get / | grep -Eo '/app-[0-9a-f]+' | sort -u) || die "$PACKAGE: the page names no app"
for file in $files "$app"/{main.js,main_bg.wasm,split_library.wasm} /pieces/staunton/wK.svg; do
    get "$file" -o /dev/null || die "$PACKAGE lacks $file"
done

game=$(get /api/play/create -d '{"setup":{"boards":[{"white":"me","black":{"bot":1}}]}}')
ply=0
for move in "${MOVES[@]}"; do
    act "$ply" "{\"move\":{\"uci\":\"$move\"}}"
    ply=$((ply + 2))
    wait_for "the computer's move" has_plies "$ply"
done
act "$ply" '"resign"'
wait_for "the game's PGN file" has_result club
get '/api/library/import?file=a.pgn&collection=Trial' -o /dev/null --data-binary '[White "Zoë"] 1. d4 d5 1-0'
wait_for "the imported game" has_import
"${rookery[@]}" --data club backup club.zip >/dev/null
stop

"${rookery[@]}" --data restored restore club.zip >/dev/null
start restored
{ has_plies "$ply" && has_result restored && has_import; } || die "$PACKAGE: the restored backup lacks a game"
stop
echo "$PACKAGE serves the app, plays a game, imports one and restores both from a backup."
