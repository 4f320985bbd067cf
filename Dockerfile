# check=skip=RedundantTargetPlatform

# The stock Argo CD image with the patched application controller. See docs/install.md.

# `make rebase` keeps these versions equal to those in go.mod.
ARG ARGOCD_VERSION=v3.6.7
ARG BASE_IMAGE=quay.io/argoproj/argocd:${ARGOCD_VERSION}
ARG BUILDER_IMAGE=docker.io/library/golang:1.27.3

# Every RUN is on the build platform, so no emulator is needed.
FROM --platform=${BUILDPLATFORM} ${BASE_IMAGE} AS checked
ARG BASE_IMAGE
COPY --chmod=644 go.mod /tmp/go.mod
RUN set -eu; \
    wanted=$(sed -n 's|^.*github.com/argoproj/argo-cd/v3 \(v[^[:space:]]*\).*$|\1|p' /tmp/go.mod); \
    found=$(argocd version --client --short); found=${found#*: }; found=${found%%+*}; \
    if [ "$found" != "$wanted" ]; then \
        echo "$BASE_IMAGE holds Argo CD $found, but the patches are for $wanted" >&2; \
        exit 1; \
    fi

FROM --platform=${BUILDPLATFORM} ${BUILDER_IMAGE} AS build
WORKDIR /src
# This makes the build wait for the check.
COPY --from=checked /tmp/go.mod ./
COPY . .
ARG TARGETARCH
ARG GOPROXY
ARG GOSUMDB
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    set -eu; \
    binaries=build/platform/linux-$TARGETARCH; \
    make "$binaries/argocd" "$binaries/argocd-health"; \
    mkdir /out; \
    mv "$binaries/argocd" /out/argocd-patched; \
    mv "$binaries/argocd-health" /out/; \
    ln -s /usr/local/bin/argocd-patched /out/argocd-application-controller

# Unless it is told the platform, buildah 1.28 takes the base that it found for the check.
FROM --platform=${TARGETPLATFORM} ${BASE_IMAGE}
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
