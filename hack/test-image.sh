#!/usr/bin/env bash
# Usage: test-image.sh VERSION MAKE_VARIABLE...
# Runs `make image`, checks the result, and runs its controller on the local cluster. `make test-image` calls it.
# With CROSS_ARCH, such as arm64, it also compiles for that architecture.
set -euo pipefail
version=$1
variables=("${@:2}")
ENGINE=$(hack/engine.sh)
export ENGINE
image=localhost/argocd-health:test-$$
trap '"$ENGINE" rmi --no-prune "$image" "$image-wrong-base" "$image-cross" >/dev/null 2>&1 || true' EXIT

fail() {
	echo "test-image: $*" >&2
	exit 1
}

# build IMAGE FLAGS
build() {
	make --no-print-directory image "${variables[@]}" IMAGE="$1" IMAGE_FLAGS="${IMAGE_FLAGS-} $2"
}

# in_image IMAGE COMMAND runs a shell command.
in_image() {
	"$ENGINE" run --rm --pull never --network none "$1" sh -ec "$2"
}

# expect PATTERN COMMAND
expect() {
	local output
	output=$(in_image "$image" "$2") || fail "\`$2\` failed: $output"
	[[ $output =~ $1 ]] || fail "\`$2\` gave \"$output\", which does not match $1"
	echo "ok: $2"
}

label() {
	"$ENGINE" image inspect --format "{{index .Config.Labels \"org.opencontainers.image.$1\"}}" "$image"
}

build "$image" ""
revision=$(git --git-dir=.git rev-parse HEAD 2>/dev/null || echo unknown)
expect '^999$' 'id -u'
expect '^/usr/local/bin/argocd-patched$' 'readlink -f /usr/local/bin/argocd-application-controller'
expect '^/usr/local/bin/argocd$' 'readlink -f /usr/local/bin/argocd-server'
expect 'Platform: [a-z0-9/]*$' 'argocd version --client'
go_version=$(sed -n 's/^ARG GO_VERSION=//p' Dockerfile)
[[ " ${variables[*]} " != *" OFFLINE=1 "* ]] || go_version=${GOTOOLCHAIN#go}
expect "argocd: $version\+${revision:0:7}.*GoVersion: go$go_version.*ExtraBuildInfo: argocd-health .*\)${TOPICS:+, with the first ${TOPICS#*-} of [0-9]+ topics}\$" 'argocd-patched version --client'
if [[ -z ${TOPICS-} ]]; then
	expect '.' 'argocd-health --help'
else
	expect '^$' '! command -v argocd-health'
fi
for wanted in "title argocd-health" "version $version" "revision $revision" "licenses Apache-2.0"; do
	[[ $(label "${wanted% *}") == "${wanted#* }" ]] || fail "the image lacks the label $wanted"
done

echo "==> Building on a base of another version"
# That version starts with the right one.
"$ENGINE" build --quiet --force-rm --network none --tag "$image-wrong-base" - >/dev/null <<EOF
FROM $(label base.name)
USER 0
RUN rm /usr/local/bin/argocd && printf '#!/bin/sh\necho argocd: ${version}0+1a2b3c4\n' >/usr/local/bin/argocd && chmod +x /usr/local/bin/argocd
EOF
if refusal=$(build "$image" "--build-arg BASE_IMAGE=$image-wrong-base" 2>&1); then
	fail "a base of another version was accepted"
fi
grep -m1 "wrong-base holds Argo CD ${version}0, but the patches are for $version" <<<"$refusal" || fail "the refusal lacks the versions: $refusal"

if [[ -n ${CROSS_ARCH-} ]]; then
	echo "==> Compiling for linux/$CROSS_ARCH"
	build "$image-cross" "--target build --build-arg TARGETARCH=$CROSS_ARCH"
	in_image "$image-cross" "go version -m /out/argocd-patched | grep GOARCH=$CROSS_ARCH" || fail "the controller is not for $CROSS_ARCH"
fi

echo "==> Running the image's controller on the local cluster"
E2E_CONTROLLER_IMAGE=$image go test -vet=off -count=1 -v ./test/e2e \
	-run '^Test(MostSpecificKeyWinsOnEveryRefresh|ResourceTreeAgreesWithApplication|EditingSettingsChangesTheWinner|SyncWaitsForGate)$'
echo "==> The image is as it should be"
