# Makes a release of a tag, and publishes the web board on the repository's Pages.
# It passes actionlint, but has never been run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest runner makes the program that runs on the most systems.
          - { os: ubuntu-22.04, parts: linux windows wheel npm web }
          - { os: macos-latest, parts: macos wheel }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22 }
      - run: pipx install maturin
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y gcc-mingw-w64-x86-64-win32
          rustup target add x86_64-pc-windows-gnu wasm32-unknown-unknown
      - run: scripts/release.sh ${{ matrix.parts }}
      - uses: actions/upload-artifact@v4
        with: { name: "files-${{ matrix.os }}", path: target/release-files }
      - if: runner.os == 'Linux'
        uses: actions/upload-pages-artifact@v4
        with: { path: web/dist }

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with: { pattern: "files-*", merge-multiple: true, path: files }
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --title "Caravan $GITHUB_REF_NAME" --notes "" files/*
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4
