# A version's tag builds the downloads, tries each, and puts them in a draft release.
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
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-x64, runner: windows-2025, program: Bondebridge/Bondebridge.exe }
          - { system: windows-arm, runner: windows-11-arm, program: Bondebridge/Bondebridge.exe }
          - { system: macos-intel, runner: macos-15-intel, program: Bondebridge.app/Contents/MacOS/Bondebridge }
          - { system: macos-arm, runner: macos-15, program: Bondebridge.app/Contents/MacOS/Bondebridge }
          # The oldest there is, since the download needs a glibc as new as the builder's.
          - { system: linux-x64, runner: ubuntu-22.04, program: Bondebridge/Bondebridge }
    env:
      SYSTEM: ${{ matrix.system }}
      PROGRAM: dist/${{ matrix.program }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build
        run: python -m scripts.build_download --pack "$SYSTEM"
      - name: Read a workbook, play an event, make a PDF, back up and restore
        env:
          BONDEBRIDGE_DATA: ${{ runner.temp }}/data
        run: |
          "$PROGRAM" players tests/data/entry-lists/start-list.xlsx
          "$PROGRAM" simulate --players 8
          "$PROGRAM" doctor | tee doctor.txt
          grep -q "can be made as PDF" doctor.txt
          "$PROGRAM" backup backup.sqlite3
          "$PROGRAM" restore backup.sqlite3
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.system }}
          path: dist/bondebridge-*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: downloads
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" downloads/* --draft --verify-tag --generate-notes
