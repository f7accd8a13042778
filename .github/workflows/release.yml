# Pushing a tag such as v0.2.0 publishes the three programs, and the module with its manifest.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
          # The program runs on no Linux older than the one that built it.
          - { system: linux, runner: ubuntu-22.04 }
    runs-on: ${{ matrix.runner }}
    env:
      SYSTEM: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - run: python -m pip install ".[standalone]"
      - run: python -m scripts.standalone --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - name: Check that it starts, and that the tag is its version
        run: dist/veilroll --version | tr -d '\r' | grep -Fx "veilroll ${GITHUB_REF_NAME#v}"
      - name: Pack it, since a download would lose the right to run
        if: matrix.system != 'windows'
        run: tar -C dist -czf "dist/veilroll-$SYSTEM.tar.gz" veilroll && rm dist/veilroll
      - name: Keep one copy of the module
        if: matrix.system != 'linux'
        run: rm dist/module.*
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: dist/

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
