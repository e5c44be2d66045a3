#!/usr/bin/env bash
# Makes a release's files in target/release-files/, from the parts that are named or else from all but macOS.
# Parts: linux, windows, macos, wheel, npm, web. docs/architecture.md lists the tools that they need.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
out=$PWD/target/release-files
mkdir -p "$out"

# Gathers a program with its manual in target/NAME.
gather() {
    rm -rf "target/$1" && mkdir "target/$1"
    cp -R "$2" LICENSE README.md docs examples "target/$1"
}

zip_up() {
    rm -f "$out/$1.zip" && (cd target && zip -qr "$out/$1.zip" "$1")
}

[ $# != 0 ] || set -- linux windows wheel npm web
for part in "$@"; do
    case $part in
    linux | macos)
        [ "$(uname)" = "$([ "$part" = linux ] && echo Linux || echo Darwin)" ] || { echo "$part is built on $part" >&2; exit 2; }
        name=caravan-$version-$part-$(uname -m)
        cargo build --locked --release
        gather "$name" target/release/caravan
        tar -czf "$out/$name.tar.gz" -C target "$name"
        ;;
    windows)
        name=caravan-$version-windows-x86_64
        cargo build --locked --release --target x86_64-pc-windows-gnu
        gather "$name" target/x86_64-pc-windows-gnu/release/caravan.exe
        zip_up "$name"
        ;;
    wheel)
        maturin build --locked --release -m bindings/python/Cargo.toml --out "$out"
        ;;
    npm)
        npm ci
        npm run build:package
        npm pack --silent --pack-destination "$out" ./bindings/wasm
        ;;
    web)
        npm ci
        npm run build
        name=caravan-$version-web
        rm -rf "target/$name" && cp -R web/dist "target/$name"
        zip_up "$name"
        ;;
    *)
        echo "there is no part '$part'" >&2
        exit 2
        ;;
    esac
done
ls "$out"
