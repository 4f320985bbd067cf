name: Follow Argo CD

on:
  schedule:
    - cron: "17 */6 * * *"
  workflow_dispatch:

permissions: {}

# Two runs at once would both report a release.
concurrency: follow

# As in ci.yaml, this keeps the build cache within a runner's disk.
env:
  GOFLAGS: -gcflags=all=-dwarf=false

jobs:
  follow:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    permissions:
      contents: write
      issues: write
      pull-requests: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          # Git cannot always push from a shallow clone.
          fetch-depth: 0
      - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
        with:
          go-version-file: go.mod
          cache: false
      - run: make follow
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
