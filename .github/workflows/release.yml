name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  binary:
    strategy:
      matrix:
        include:
          # An older Linux, so that the binary runs with an older C library.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --release --locked
        env:
          RUSTFLAGS: ${{ matrix.flags }}
      - run: .github/try.sh target/release/twinec
      - name: Pack the binary
        run: |
          mkdir dist
          cp LICENSE target/release
          cd target/release
          if [ "$RUNNER_OS" = Windows ]; then
            7z a ../../dist/twinec-${{ matrix.name }}.zip twinec.exe LICENSE
          else
            tar -czf ../../dist/twinec-${{ matrix.name }}.tar.gz twinec LICENSE
          fi
      - name: Build Twine for each game version
        if: runner.os == 'Linux'
        run: |
          for game in 26.1 26.2 26.3; do
            target/release/twinec build --game $game
            for pack in datapack resourcepack; do
              cp out/twine-$pack.zip dist/twine-$pack-$game.zip
            done
          done
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  release:
    needs: binary
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
