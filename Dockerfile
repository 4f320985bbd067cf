# check=skip=RedundantTargetPlatform

# The stock Argo CD image with the patched application controller. See docs/install.md.
# It must also build without BuildKit, where RUN has no mounts and the platform arguments are empty.

# `make rebase` keeps the first equal to that in go.mod, and the second no older than the Go that built the stock image.
ARG ARGOCD_VERSION=v3.6.7
ARG GO_VERSION=1.27.5
ARG BASE_IMAGE=quay.io/argoproj/argocd:${ARGOCD_VERSION}
ARG BUILDER_IMAGE=docker.io/library/golang:${GO_VERSION}

# Every RUN is on the build platform, so no emulator is needed.
FROM --platform=${BUILDPLATFORM:-linux} ${BASE_IMAGE} AS checked
ARG BASE_IMAGE
USER 0
COPY go.mod /tmp/go.mod
RUN set -eu; \
    wanted=$(sed -n 's|^.*github.com/argoproj/argo-cd/v3 \(v[^[:space:]]*\).*$|\1|p' /tmp/go.mod); \
    found=$(argocd version --client --short); found=${found#*: }; found=${found%%+*}; \
    if [ "$found" != "$wanted" ]; then \
        echo "$BASE_IMAGE holds Argo CD $found, but the patches are for $wanted" >&2; \
        exit 1; \
    fi

FROM --platform=${BUILDPLATFORM:-linux} ${BUILDER_IMAGE} AS build
WORKDIR /src
# This makes the build wait for the check.
COPY --from=checked /tmp/go.mod ./
COPY go.sum ./
ARG GO_VERSION
ARG TARGETARCH
ARG GOPROXY
ARG GOSUMDB
# The Makefile's flags, less the debugging data, which the binaries would drop anyway.
ENV CGO_ENABLED=0 GOFLAGS="-trimpath -gcflags=all=-dwarf=false"
# Most of the work is Argo CD's dependencies. This layer keeps them for the next build.
RUN set -eu; \
    export GOTOOLCHAIN="go$GO_VERSION" GOARCH="${TARGETARCH-}"; \
    packages=$(go list -deps github.com/argoproj/argo-cd/v3/cmd); \
    go build $(echo "$packages" | grep -v '^github.com/argoproj/argo-cd/')
COPY . .
ARG TOPICS
RUN set -eu; \
    binaries=build/platform/linux-${TARGETARCH:-$(go env GOHOSTARCH)}; \
    make GOTOOLCHAIN="go$GO_VERSION" "$binaries/all"; \
    mv "$binaries" /out; \
    mv /out/argocd /out/argocd-patched; \
    ln -s /usr/local/bin/argocd-patched /out/argocd-application-controller; \
    rm -rf build

# Unless it is told the platform, buildah 1.28 takes the base that it found for the check.
FROM --platform=${TARGETPLATFORM:-linux} ${BASE_IMAGE}
COPY --from=build /out/ /usr/local/bin/
COPY LICENSE NOTICE /usr/share/doc/argocd-health/
ARG ARGOCD_VERSION
ARG BASE_IMAGE
ARG REVISION=unknown
# Without this, the image would claim the base's source as its own.
ARG SOURCE_URL=""
LABEL org.opencontainers.image.title="argocd-health" \
      org.opencontainers.image.description="Argo CD with a patched application controller, for repeatable resource health" \
      org.opencontainers.image.version="${ARGOCD_VERSION}" \
      org.opencontainers.image.revision="${REVISION}" \
      org.opencontainers.image.source="${SOURCE_URL}" \
      org.opencontainers.image.licenses="Apache-2.0" \
      org.opencontainers.image.base.name="${BASE_IMAGE}"
