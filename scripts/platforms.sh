# shellcheck shell=bash disable=SC2034
# The systems that a package can be made for, and how this machine builds and runs their programs.

# use_platform host|windows|arm64 sets TARGET, which is empty for the host, and the rest below.
use_platform() {
    TARGET='' PROGRAM=rookery RUNNER=()
    case "$1" in
    host)
        SYSTEM="$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)"
        ;;
    windows)
        TARGET=x86_64-pc-windows-gnu SYSTEM=windows-x86_64 PROGRAM=rookery.exe
        RUNNER=(env WINEDEBUG=-all "WINEPREFIX=${WINEPREFIX:-$CACHE/wine}" wine)
        ;;
    arm64)
        TARGET=aarch64-unknown-linux-gnu SYSTEM=linux-aarch64
        RUNNER=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
        export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
        export DEB_HOST_ARCH=arm64 DEB_HOST_GNU_TYPE=aarch64-linux-gnu
        ;;
    *) die "there is no platform named $1: choose host, windows or arm64" ;;
    esac
}

# Wine 8, which is Debian 12's, lacks the Windows 10 library from which Rust takes random numbers.
mend_wine() {
    local library="${WINEPREFIX:-$CACHE/wine}/drive_c/windows/system32/bcryptprimitives.dll"
    [[ -f "$library" ]] || "${RUNNER[@]}" wineboot >&2
    [[ -f "$library" ]] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL ProcessPrng(BYTE *bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
END
}

# The names are Debian's and Ubuntu's.
need_cross_tools() {
    case "$1" in
    host) return ;;
    windows)
        need_program x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64 && need_program wine &&
            need_program zip && need_program unzip && mend_wine
        ;;
    arm64)
        need_program aarch64-linux-gnu-gcc crossbuild-essential-arm64 && need_program qemu-aarch64 qemu-user
        ;;
    esac || exit 1
    rustup target add "$TARGET"
}
