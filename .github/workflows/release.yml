# Builds the packages for a version tag, and attaches them to a draft release.
# It passes actionlint, and has never been run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, since a binary needs its builder's C library or a later one.
          - { name: linux-x86_64, runner: ubuntu-22.04, platform: host }
          - { name: linux-aarch64, runner: ubuntu-22.04-arm, platform: host }
          - { name: windows, runner: ubuntu-24.04, platform: windows }
          - { name: macos, runner: macos-latest, platform: host }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup update stable && rustup default stable
      - run: ./run package ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: target/package/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum rookery* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes "See CHANGELOG.md." rookery* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
