# shellcheck shell=bash
# Finds or installs what ./run needs. Expects ROOT, with CACHE/tools/bin on PATH.

# Tools and compiled dependencies live outside the checkout, so that a fresh clone finds them.
readonly CACHE="${ROOKERY_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/rookery}"
readonly TRUNK_VERSION=0.21.14
# It reads what the `wasm_split_helpers` in Cargo.lock writes.
readonly SPLITTER_VERSION=0.2.4
readonly LEPTOSFMT_VERSION=0.1.33
readonly NODE_MAJOR=20

say() {
    printf '\n==> %s\n' "$*" >&2
}

die() {
    printf '%s\n' "$*" >&2
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

# Installs a system package if that takes no password. Otherwise prints the line to type, and fails.
install_package() {
    local package=$1 install as_root=(sudo -n)
    if has apt-get; then
        install="apt-get install -y $package"
    elif has dnf; then
        install="dnf install -y $package"
    elif has pacman; then
        install="pacman -S --noconfirm $package"
    elif has brew; then
        say "Installing $package"
        brew install "$package"
        return
    else
        say "$package is missing. Install it with your system's package manager."
        return 1
    fi
    ((EUID != 0)) || as_root=(env)
    if "${as_root[@]}" true 2>/dev/null; then
        say "Installing $package"
        ! has apt-get || "${as_root[@]}" apt-get update -qq || true
        "${as_root[@]}" sh -c "DEBIAN_FRONTEND=noninteractive $install" >&2 && return
    fi
    say "$package is missing. To install it, type: sudo $install"
    return 1
}

# need_program PROGRAM [PACKAGE]
need_program() {
    has "$1" || install_package "${2:-$1}"
}

readonly GACRUX_PYTHON="$CACHE/gacrux/bin/python"

# The pairing program that Rookery's is timed against.
need_gacrux() {
    "$GACRUX_PYTHON" -c 'import gacrux' 2>/dev/null && return
    python3 -c 'import ensurepip' 2>/dev/null || install_package python3-venv || exit 1
    python3 -m venv --clear "$CACHE/gacrux"
    "$GACRUX_PYTHON" -m pip install --quiet gacrux==1.11.65
}

need_rust() {
    local needed found
    needed=$(sed -n 's/^rust-version = "1\.\(.*\)"/\1/p' "$ROOT/Cargo.toml")
    found=$(rustc --version 2>/dev/null | cut -d. -f2) || found=0
    ((found >= needed)) || die "Rookery needs Rust 1.$needed or later: run \"rustup update\", or see https://rustup.rs"
    # SQLite is compiled from C.
    has cc || install_package "$(if has apt-get; then echo build-essential; else echo gcc; fi)" || exit 1
}

need_wasm_target() {
    [[ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]] || return 0
    has rustup || die "Install Rust's wasm32-unknown-unknown target from where you got Rust."
    say "Installing Rust's WebAssembly target"
    rustup target add wasm32-unknown-unknown
}

need_trunk() {
    [[ "$(trunk --version 2>/dev/null)" != "trunk ${TRUNK_VERSION%.*}."* ]] || return 0
    mkdir -p "$CACHE/tools/bin"
    if has micromamba; then
        say "Installing Trunk from conda-forge"
        micromamba create --quiet --yes --prefix "$CACHE/conda" --channel conda-forge "trunk=$TRUNK_VERSION" &&
            ln -sf "$CACHE/conda/bin/trunk" "$CACHE/tools/bin/trunk" && hash -r && return
    fi
    say "Compiling Trunk (once; several minutes)"
    cargo install trunk --version "$TRUNK_VERSION" --locked --force --root "$CACHE/tools"
    hash -r
}

# The command must be of exactly the version of the crate that the app is built with.
need_wasm_bindgen() {
    local version
    version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' "$ROOT/Cargo.lock")
    [[ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]] || return 0
    say "Compiling wasm-bindgen $version (once; several minutes)"
    # Its own lock file does not always resolve, so this one is not --locked.
    cargo install wasm-bindgen-cli --version "$version" --bin wasm-bindgen --force --root "$CACHE/tools"
}

need_splitter() {
    [[ "$(cargo install --list --root "$CACHE/tools")" != *"wasm_split_cli_support v$SPLITTER_VERSION:"* ]] || return 0
    say "Compiling the WebAssembly splitter (once; a few minutes)"
    cargo install wasm_split_cli_support --version "$SPLITTER_VERSION" --features build-binary --force --root "$CACHE/tools"
}

need_leptosfmt() {
    [[ "$(leptosfmt --version 2>/dev/null)" != "leptosfmt $LEPTOSFMT_VERSION" ]] || return 0
    say "Compiling leptosfmt (once; a few minutes)"
    cargo install leptosfmt --version "$LEPTOSFMT_VERSION" --force --root "$CACHE/tools"
}

need_wasm_tools() {
    need_wasm_target
    need_trunk
    need_wasm_bindgen
    need_splitter
    need_program zopfli || say "Going on without zopfli: the browser app will be 5% larger"
}

need_node() {
    (($(node -p 'parseInt(process.versions.node)') < NODE_MAJOR)) || return 0
    say "Installing Node.js $NODE_MAJOR for the browser tests, as this system's is older"
    npm install --no-audit --no-fund --prefix "$CACHE/node" "node@$NODE_MAJOR"
    mkdir -p "$CACHE/tools/bin"
    ln -sf "$CACHE/node/node_modules/node/bin/node" "$CACHE/tools/bin/node"
    hash -r
}

has_browser() {
    [[ -n "${CHROMIUM:-}" || -d "/Applications/Google Chrome.app" ]] || has chromium-browser || has google-chrome
}

need_test_tools() {
    local program missing=0
    for program in stockfish fairy-stockfish pgn-extract shellcheck npm curl; do
        need_program "$program" || missing=1
    done
    [[ "$(uname -s)" != Linux ]] || need_program ip iproute2 || missing=1
    has_browser || need_program chromium || missing=1
    ((missing == 0)) || die "Install what is named above, and run this again."
    if ! { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1; then
        rustup component add rustfmt clippy
    fi
    need_wasm_target
    need_node
    if [[ ! "$ROOT/end2end/node_modules/.package-lock.json" -nt "$ROOT/end2end/package-lock.json" ]]; then
        say "Installing Playwright and the linters"
        npm --prefix "$ROOT/end2end" ci --no-audit --no-fund
    fi
}
