#!/usr/bin/env bash
# Packs a binary that was built for $PLATFORM, and prints the packages' paths: a zip for Windows, and
# else a tarball and, where dpkg-deb exists, a Debian package.
set -euo pipefail
umask 022

ROOT=$(cd "$(dirname "$0")/.." && pwd)
readonly ROOT BINARY=${1:?"usage: scripts/package.sh BINARY [tar] [deb] [zip]"} OUT="$ROOT/target/package"
shift
# shellcheck source=scripts/tools.sh
source "$ROOT/scripts/tools.sh"
# shellcheck source=scripts/platforms.sh
source "$ROOT/scripts/platforms.sh"
use_platform "${PLATFORM:=host}"

rookery() {
    ${RUNNER[@]+"${RUNNER[@]}"} "$BINARY" "$@"
}

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
VERSION=$(rookery --version | cut -d' ' -f2)
readonly WORK VERSION TREE="$WORK/rookery-$VERSION"

# The name, version and licence of every crate that is linked into the server or the browser app.
crates() {
    local tree=(cargo tree --manifest-path "$ROOT/Cargo.toml" --locked --prefix none --format '{p} {l}')
    {
        "${tree[@]}" --edges normal,no-proc-macro --package rookery ${TARGET:+--target "$TARGET"}
        "${tree[@]}" --edges normal,no-proc-macro --package rookery-frontend --target wasm32-unknown-unknown
    } | sed -e '/^rookery/d' -e 's/ (\*)$//' | LC_ALL=C sort -u
}

# Most of those licences ask that their text go with a binary. Each distinct text is given once.
credits() {
    local list name version file sum
    list=$(crates)
    sed -n '/^## Licence and credits/,$p' "$ROOT/README.md"
    printf '\n## Rust libraries\n\n%s\n' "$list"
    mkdir "$WORK/texts"
    while read -r name version _; do
        for file in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}"/{LICEN[CS]E,COPYING,NOTICE,licen[cs]e}*; do
            [[ -f "$file" ]] || continue
            read -r sum _ < <(cksum "$file")
            [[ -f "$WORK/texts/$sum.text" ]] || cp "$file" "$WORK/texts/$sum.text"
            echo "$name" >>"$WORK/texts/$sum"
        done
    done <<<"$list"
    for file in "$WORK"/texts/*.text; do
        printf '\n## From %s\n\n' "$(uniq "${file%.text}" | paste -sd' ' -)"
        cat "$file"
    done
}

lay_out() {
    local report
    # It fails for want of Stockfish too, which is no matter here.
    report=$(rookery doctor --data "$WORK/none" --listen 127.0.0.1:0) || true
    [[ "$report" == *"built into Rookery"* ]] || die "$BINARY does not carry the browser app: use ./run package"
    mkdir -p "$TREE"
    install -m 755 "$BINARY" "$TREE/$PROGRAM"
    [[ "$PLATFORM $(uname -s)" != "host Linux" ]] || strip "$TREE/rookery"
    if [[ "$PLATFORM" != windows ]]; then
        mkdir "$TREE/completions"
        rookery completions bash >"$TREE/completions/rookery.bash"
        rookery completions zsh >"$TREE/completions/_rookery"
        rookery completions fish >"$TREE/completions/rookery.fish"
        cp "$ROOT/packaging/rookery.service" "$TREE"
    fi
    cp -R "$ROOT"/{README.md,CHANGELOG.md,LICENSE,docs} "$TREE"
    credits >"$TREE/CREDITS.txt"
    chmod -R u+w,go=rX "$TREE"
}

pack_tar() {
    local file="$OUT/rookery-$VERSION-$SYSTEM.tar.gz" owner=(--owner=0 --group=0)
    [[ "$(tar --version)" == *GNU* ]] || owner=(--uid 0 --gid 0)
    tar -czf "$file" "${owner[@]}" -C "$WORK" "${TREE##*/}"
    echo "$file"
}

pack_zip() {
    local file="$OUT/rookery-$VERSION-$SYSTEM.zip"
    rm -f "$file"
    (cd "$WORK" && zip --quiet --recurse-paths "$file" "${TREE##*/}")
    echo "$file"
}

# The packages of the shared libraries, at the versions that this binary needs, and by their names on its own system.
depends() {
    mkdir "$WORK/debian"
    touch "$WORK/debian/control"
    (cd "$WORK" && dpkg-shlibdeps -O ${DEB_HOST_GNU_TYPE:+"-l/usr/$DEB_HOST_GNU_TYPE/lib"} "$1") | sed -e 's/^shlibs:Depends=//' -e 's/:arm64//g; s/-arm64-cross//g'
}

pack_deb() {
    local root="$WORK/deb" architecture libraries file
    local doc="$root/usr/share/doc/rookery"
    install -D "$TREE/rookery" "$root/usr/bin/rookery"
    install -Dm644 "$TREE/rookery.service" "$root/lib/systemd/system/rookery.service"
    install -Dm644 "$ROOT/packaging/debian/default" "$root/etc/default/rookery"
    install -Dm644 "$TREE/completions/rookery.bash" "$root/usr/share/bash-completion/completions/rookery"
    install -Dm644 "$TREE/completions/_rookery" -t "$root/usr/share/zsh/vendor-completions"
    install -Dm644 "$TREE/completions/rookery.fish" -t "$root/usr/share/fish/vendor_completions.d"
    install -Dm644 "$ROOT/packaging/debian/copyright" "$TREE"/{README.md,CHANGELOG.md,CREDITS.txt} -t "$doc"
    cp -R "$TREE/docs" "$doc"
    install -D "$ROOT"/packaging/debian/{postinst,prerm,postrm} -t "$root/DEBIAN"
    echo /etc/default/rookery >"$root/DEBIAN/conffiles"
    (cd "$root" && find lib usr -type f -exec md5sum {} +) >"$root/DEBIAN/md5sums"

    architecture=${DEB_HOST_ARCH:-$(dpkg --print-architecture)}
    libraries=$(depends "$root/usr/bin/rookery")
    sed -e "s/@VERSION@/$VERSION/" -e "s/@ARCHITECTURE@/$architecture/" -e "s/@LIBRARIES@/$libraries/" \
        -e "s|@MAINTAINER@|${DEBFULLNAME:-Local build} <${DEBEMAIL:-root@localhost}>|" \
        -e "s/@SIZE@/$(du -sk "$root" | cut -f1)/" "$ROOT/packaging/debian/control" >"$root/DEBIAN/control"
    file="$OUT/rookery_${VERSION}_$architecture.deb"
    dpkg-deb --root-owner-group --build "$root" "$file" >/dev/null
    echo "$file"
}

if (($# == 0)) && [[ "$PLATFORM" == windows ]]; then
    set -- zip
elif (($# == 0)); then
    set -- tar
    if has dpkg-deb; then set -- tar deb; else say "No .deb is made without dpkg-deb"; fi
fi
[[ " $* " != *" deb "* ]] || need_program dpkg-shlibdeps dpkg-dev || exit 1
lay_out
mkdir -p "$OUT"
for kind in "$@"; do
    case "$kind" in
    tar) pack_tar ;;
    deb) pack_deb ;;
    zip) pack_zip ;;
    *) die "there is no kind of package named $kind" ;;
    esac
done
