#!/usr/bin/env bash
# Runs the released argocd-health of this commit, for the pre-commit hooks and the GitHub Action. It is downloaded once.
# An action's files have no .git, so action.yml names the repository, and the tag or commit.
set -euo pipefail
here=$(dirname "$0")
root=$(CDPATH='' cd "$here/.." && pwd)
repository=${RELEASE_REPOSITORY:-$(git --git-dir="$root/.git" config remote.origin.url)}
ref=${RELEASE_REF:-$(git --git-dir="$root/.git" rev-parse HEAD)}
dir=$root/build/released/$ref

fail() {
	echo "argocd-health: $*" >&2
	exit 2
}

download() {
	local tag version machine name url sum
	# An annotated tag is listed twice, the second time with its commit and ^{}.
	tag=$(git ls-remote --tags -- "$repository" 'v*' | sed -e 's|refs/tags/||' -e 's|\^{}$||' |
		awk -v ref="$ref" '$1 == ref || $2 == ref { tag = $2 } END { print tag }')
	[ -n "$tag" ] || fail "$ref is no release of $repository; pin a release's tag, or its commit"
	version=$(sed -n 's/^ARG ARGOCD_VERSION=//p' "$root/Dockerfile")
	machine=$(uname -sm | tr 'A-Z ' 'a-z-' | sed -e 's/x86_64/amd64/' -e 's/aarch64/arm64/')
	name=argocd-health-$version-$machine
	url=$(echo "$repository" | sed -e 's|^git@\([^:]*\):|https://\1/|' -e 's|^ssh://git@|https://|' -e 's|\.git$||')/releases/download/$tag

	mkdir -p "$dir"
	# Not local: the trap runs after the function has returned.
	work=$(mktemp -d "$dir/download.XXXXXX")
	trap 'rm -rf "$work"' EXIT
	cd "$work"
	curl --fail --silent --show-error --location -O "$url/SHA256SUMS" -O "$url/$name.tar.gz" || fail "cannot download $url/$name.tar.gz"
	sum=$(sha256sum "$name.tar.gz" 2>/dev/null || shasum -a 256 "$name.tar.gz") || fail "checking the download needs sha256sum or shasum"
	grep -qxF "$sum" SHA256SUMS || fail "$name.tar.gz does not match SHA256SUMS"
	tar -xzf "$name.tar.gz" "$name/argocd-health"
	mv "$name/argocd-health" "$dir/"
}

if [ ! -x "$dir/argocd-health" ]; then
	(download)
fi
exec "$dir/argocd-health" "$@"
