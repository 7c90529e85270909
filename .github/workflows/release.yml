# Builds all that a release has, and keeps it with the run. It publishes nothing.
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
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build the command line, and try it
        run: |
          cargo install --locked --path crates/destrier-cli --root built
          test "$(built/bin/destrier distance g2 a8)" = 4
          cp LICENSE-* README.md crates/destrier-cli/THIRD-PARTY.txt built/bin
          cp crates/destrier/src/draw/outlines/OFL.txt built/bin
          mkdir out
          tar -czf "out/destrier-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C built/bin .
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out wheels
          manylinux: auto
      - name: Try the wheel
        run: |
          pip install wheels/*.whl
          python -I -c 'import destrier; assert destrier.distance("g2", "a8") == 4'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            out/
            wheels/
          if-no-files-found: error

  portable:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Build the source package for Python, the npm package and the page
        run: |
          pipx run maturin sdist --out out
          web/run build
          npm pack ./js --pack-destination out
          tar -czf out/destrier-page.tar.gz -C web/dist .
      - uses: actions/upload-artifact@v4
        with:
          name: portable
          path: out/
          if-no-files-found: error
