# Publishes the archives when a tag such as v0.2.0 is pushed. It has never been run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  archives:
    # The program needs the C library that it was built with, or a later one.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64-win32 wine64 wine zip
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: scripts/release
      - run: python3 tests/windows.py dist/*-linux.tar.gz dist/*-windows.zip
      - run: gh release create "$GITHUB_REF_NAME" dist/* --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
