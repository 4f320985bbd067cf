name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  version:
    runs-on: ubuntu-24.04
    outputs:
      argocd: ${{ steps.pinned.outputs.argocd }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: pinned
        run: |
          pinned=$(sed -n 's/^ARG ARGOCD_VERSION=//p' Dockerfile)
          if [[ $GITHUB_REF_NAME != "$pinned" && $GITHUB_REF_NAME != "$pinned"-* ]]; then
            echo "::error::This commit is for Argo CD $pinned, so its tag must be like $pinned-health.1"
            exit 1
          fi
          echo "argocd=$pinned" >>"$GITHUB_OUTPUT"

  test:
    needs: version
    uses: ./.github/workflows/ci.yaml

  # A runner's disk has room for the build cache of one platform.
  archive:
    needs: version
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      matrix:
        os: [linux, darwin]
        arch: [amd64, arm64]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
        with:
          go-version-file: go.mod
          cache: false
      # The image's Go is no older than stock's; the one in go.mod can be.
      - run: |
          go_version=$(sed -n 's/^ARG GO_VERSION=//p' Dockerfile)
          make dist GOTOOLCHAIN="go$go_version" PLATFORMS=${{ matrix.os }}/${{ matrix.arch }}
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: archive-${{ matrix.os }}-${{ matrix.arch }}
          path: dist/*.tar.gz

  image:
    needs: [test, archive]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
      packages: write
    strategy:
      matrix:
        arch: [amd64, arm64]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: docker/login-action@dbcb813823bdd20940b903addbd779551569679f # v4.6.0
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME-$ARCH
          make image IMAGE="$image" IMAGE_FLAGS="--platform linux/$ARCH --build-arg SOURCE_URL=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          docker push "$image"
        env:
          ARCH: ${{ matrix.arch }}

  publish:
    needs: [version, image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: archive-*
          merge-multiple: true
      - uses: docker/login-action@dbcb813823bdd20940b903addbd779551569679f # v4.6.0
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - run: |
          set -o pipefail
          repository=ghcr.io/${GITHUB_REPOSITORY,,}
          image=$repository:$GITHUB_REF_NAME
          docker buildx imagetools create --tag "$image" --tag "$repository:$ARGOCD" "$image-amd64" "$image-arm64"
          digest=$(docker buildx imagetools inspect --format '{{json .Manifest}}' "$image" | jq -r .digest)
          sha256sum -- *.tar.gz >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" ./*.tar.gz SHA256SUMS --verify-tag --notes "For Argo CD $ARGOCD. The image is \`$image@$digest\`."
        env:
          ARGOCD: ${{ needs.version.outputs.argocd }}
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
