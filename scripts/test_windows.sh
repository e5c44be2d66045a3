#!/usr/bin/env bash
# Runs the tests against the Windows program under Wine, and has XBoard play the headline games against it.
# It needs what .ci/run installs, Debian's gcc-mingw-w64-x86-64-win32, wine and wine64, and
# `rustup target add x86_64-pc-windows-gnu`. Arguments go to `cargo test`.
set -euo pipefail
cd "$(dirname "$0")/.."

triple=x86_64-pc-windows-gnu
export WINEPREFIX=$PWD/target/wine WINEDEBUG=-all CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
[ -d "$WINEPREFIX" ] || wineboot --init

# Wine 8 lacks this library, which Rust's imports and every real Windows has.
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -e "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'C'
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
C

cargo test --locked --target "$triple" --no-fail-fast --lib --test engine-tests "$@"
PATH=$PATH:/usr/games CARAVAN_WINDOWS=$PWD/target/$triple/debug/caravan.exe \
    target/venv/bin/pytest -q host-tests/test_windows.py
