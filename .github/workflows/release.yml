# Pushing a tag such as v0.2.0 builds an archive for each platform and drafts a release of them.
# Started by hand, it only builds the archives.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # An old Ubuntu, because a binary needs a C library at least as new as its builder's.
        system: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.system }}
    env:
      PUSHPOP: target/release/pushpop${{ matrix.system == 'windows-latest' && '.exe' || '' }}
      # So that Windows needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: bash scripts/need-packages build
      - name: Test everything that needs no display
        run: cargo test --locked --no-default-features
      - run: cargo build --locked --release
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$("$PUSHPOP" --version)" = "pushpop ${GITHUB_REF_NAME#v}"
      - run: bash packaging/archive "$PUSHPOP"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum pushpop-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes pushpop-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
