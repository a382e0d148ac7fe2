name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      # The runner has Chrome and Firefox, and Ubuntu's own packages of both are only snaps.
      CHROMIUM: /usr/bin/google-chrome
      FIREFOX: /usr/bin/firefox
    steps:
      - uses: actions/checkout@v4
        with:
          # One test clones this repository, and installs the package from its git URL.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: ~/.cache/tensorspec
          # A key is saved only once, so each commit has its own, and starts from the latest one's.
          key: tools-${{ runner.os }}-${{ hashFiles('scripts/lib/toolchain.js') }}-${{ github.sha }}
          restore-keys: tools-${{ runner.os }}-${{ hashFiles('scripts/lib/toolchain.js') }}-
      - run: .ci/run
      - run: npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: tensorspec-*.tgz
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: playground
          path: build/site
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: extension
          path: build/tensorspec.vsix
          if-no-files-found: error
