#!/usr/bin/env bash
# Builds the Dockerfile with buildah, on stand-ins for its two images that are made of this machine's programs, and
# checks the result. It needs Linux, but no engine and no registry. `make test-image` runs it.
# With CROSS_ARCH, such as arm64, it also builds for that architecture.
set -euo pipefail
version=$1

fail() {
	echo "test-image: $*" >&2
	exit 1
}
command -v buildah >/dev/null || fail "install buildah, which runs on Linux only"

work=$(mktemp -d)
trap 'buildah unshare rm -rf "$work" 2>/dev/null || rm -rf "$work"' EXIT
export BUILDAH_ISOLATION=chroot
storage() { TMPDIR=$work buildah --root "$work/storage" --runroot "$work/run" --storage-driver vfs "$@"; }

# add_programs ROOT PROGRAM... copies programs and their libraries.
add_programs() {
	local root=$1 program library
	shift
	mkdir -p "$root/bin" "$root/etc" "$root/usr/local/bin"
	install -d -m 1777 "$root/tmp"
	for program; do
		program=$(type -P "$program")
		cp "$program" "$root/bin/"
		for library in $(ldd "$program" | grep -o '/[^ ]*'); do
			install -D "$library" "$root$library"
		done
	done
}

# commit ROOT IMAGE CONFIG...
commit() {
	local container
	container=$(storage from scratch)
	storage copy --quiet "$container" "$1" /
	storage config --env PATH=/usr/local/go/bin:/usr/local/bin:/bin "${@:3}" "$container"
	storage commit --quiet --rm "$container" "$2" >/dev/null
}

# The builder has the host's Go and caches mounted, and downloads nothing.
build() {
	storage build --pull-never --build-arg BUILDER_IMAGE=localhost/builder --build-arg GOPROXY=off \
		--volume "$(go env GOROOT):/usr/local/go:ro" --volume "$(go env GOMODCACHE):/host/modules" --volume "$(go env GOCACHE):/host/cache" "$@" .
}

echo "==> Making the stand-in images"
add_programs "$work/builder" sh cat cmp cp find git ln make mkdir mv rm sed
commit "$work/builder" localhost/builder --env GOMODCACHE=/host/modules --env GOCACHE=/host/cache

base=$work/base
add_programs "$base" sh id readlink sed
echo 'argocd:x:999:999::/tmp:/bin/sh' >"$base/etc/passwd"
for link in argocd-application-controller argocd-server; do
	ln -s /usr/local/bin/argocd "$base/usr/local/bin/$link"
done
# Its version starts with the right one.
printf '#!/bin/sh\necho "argocd: %s0+1a2b3c4"\n' "$version" >"$base/usr/local/bin/argocd"
chmod -R a+rX "$base" && chmod a+x "$base/usr/local/bin/argocd"
commit "$base" localhost/wrong-base --user 999
rm "$base/usr/local/bin/argocd"
go build -ldflags "-s -X github.com/argoproj/argo-cd/v3/common.version=${version#v}" -o "$base/usr/local/bin/argocd" github.com/argoproj/argo-cd/v3/cmd
chmod a+rx "$base/usr/local/bin/argocd"
commit "$base" localhost/base --user 999

echo "==> Building on a base of another version"
if refusal=$(build --build-arg BASE_IMAGE=localhost/wrong-base 2>&1); then
	fail "a base of another version was accepted"
fi
grep "wrong-base holds Argo CD ${version}0, but the patches are for $version\$" <<<"$refusal" || fail "the refusal lacks the versions: $refusal"

echo "==> Building on the right base"
build --build-arg BASE_IMAGE=localhost/base --build-arg REVISION=1a2b3c4 --tag localhost/result
container=$(storage from --pull-never localhost/result)
storage copy --quiet --chown 999 "$container" test/e2e/testdata/overrides/overlapping-wildcards /tmp/case

# expect PATTERN COMMAND runs a shell command in the image.
expect() {
	local output
	output=$(storage run "$container" -- sh -ec "$2") || fail "\`$2\` failed: $output"
	[[ $output =~ $1 ]] || fail "\`$2\` gave \"$output\", which does not match $1"
	echo "ok: $2"
}
expect '^999$' 'id -u'
expect '^/usr/local/bin/argocd-patched$' 'readlink -f /usr/local/bin/argocd-application-controller'
expect 'persist-resource-health' 'argocd-application-controller --help'
revision=$(git --git-dir=.git rev-parse HEAD 2>/dev/null || echo unknown)
expect "argocd: $version\+${revision:0:7}.*ExtraBuildInfo: argocd-health" 'ARGOCD_BINARY_NAME=argocd argocd-application-controller version --client'
expect '^/usr/local/bin/argocd$' 'readlink -f /usr/local/bin/argocd-server'
expect 'Platform: [a-z0-9/]*$' 'argocd version --client'
expect '.' 'argocd-health --help'
expect '^(STATUS: Degraded.MESSAGE: database rule.?){10}$' 'cd /tmp/case; for _ in 0 1 2 3 4 5 6 7 8 9; do
	argocd-patched admin settings resource-overrides health object.yaml --argocd-cm-path argocd-cm.yaml --loglevel warn; done'

# shellcheck disable=SC2016 # It is a Go template.
labels=$(storage inspect --type image --format '{{range $name, $value := .OCIv1.Config.Labels}}{{println $name $value}}{{end}}' localhost/result)
for label in "title argocd-health" "version $version" "revision 1a2b3c4" "licenses Apache-2.0" "base.name localhost/base"; do
	grep -Fx "org.opencontainers.image.$label" <<<"$labels" || fail "no label \"$label\" in: $labels"
done

if [[ -n ${CROSS_ARCH-} ]]; then
	echo "==> Building for linux/$CROSS_ARCH"
	# The base for that architecture has no programs, so a step that would need an emulator fails.
	mkdir -p "$work/foreign/usr/local/bin"
	commit "$work/foreign" localhost/foreign --arch "$CROSS_ARCH" --user 999
	storage manifest create localhost/both containers-storage:localhost/base containers-storage:localhost/foreign >/dev/null
	# buildah 1.28 does not set BUILDPLATFORM for FROM lines.
	build --build-arg "BUILDPLATFORM=linux/$(go env GOHOSTARCH)" --build-arg BASE_IMAGE=localhost/both \
		--platform "linux/$CROSS_ARCH" --tag localhost/cross --output "type=local,dest=$work/cross"
	[[ $(storage inspect --type image --format '{{.OCIv1.Architecture}}' localhost/cross) == "$CROSS_ARCH" ]] || fail "the image is not for $CROSS_ARCH"
	[[ ! -e $work/cross/bin/sh ]] || fail "the image is on the build platform's base"
	for binary in argocd-patched argocd-health; do
		go version -m "$work/cross/usr/local/bin/$binary" | grep "GOARCH=$CROSS_ARCH" || fail "$binary is not for $CROSS_ARCH"
	done
fi
echo "==> The image is as it should be"
