# A tag such as v0.1.0 builds a wheel and a binary for each platform, and attaches them to a draft release.
# Started by hand, it only builds and tries them.
name: release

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
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x86_64, runner: ubuntu-24.04 }
          - { platform: linux-aarch64, runner: ubuntu-24.04-arm }
          - { platform: macos-x86_64, runner: macos-15-intel }
          - { platform: macos-aarch64, runner: macos-latest }
          - { platform: windows-x86_64, runner: windows-latest }
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      # The examples travel inside the binary, and must be the same on every platform.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: "2_28"
          rust-toolchain: stable
      - name: Install the wheel, and run it outside the checkout
        run: |
          python -m pip install dist/*.whl
          .ci/try-installed
      - name: Check the tag
        if: github.ref_type == 'tag'
        run: test "$(sqlparity --version)" = "sqlparity ${GITHUB_REF_NAME#v}"
      - name: Pack the wheel's binary
        run: |
          mkdir -p packed/sqlparity packages
          python -m zipfile --extract dist/*.whl unpacked
          install unpacked/*.data/scripts/sqlparity* packed/sqlparity/
          cp LICENSE README.md packed/sqlparity/
          tar -czf "packages/sqlparity-$PLATFORM.tar.gz" -C packed sqlparity
          cp dist/*.whl packages/
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.platform }}
          path: packages
          if-no-files-found: error

  release:
    needs: build
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum sqlparity-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag sqlparity-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
