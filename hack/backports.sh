#!/usr/bin/env bash
# Usage: backports.sh TREE MINOR...
# Applies topic 1, less its docs, to the newest release of each minor of Argo CD, such as v3.5, and tests what it touches.
set -euo pipefail
# These would send cd and git to another checkout.
unset CDPATH GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY
here=$(dirname "$0")
touched=$(cd "$here" && pwd)/touched.sh
first=$(git -C "$1" rev-list --min-parents=1 HEAD | tail -n 1)
diff=$(git -C "$1" diff-tree -p "$first~" "$first" -- ':!docs')
shift
argo=github.com/argoproj/argo-cd/v3
# Releases before v3.6 do not publish their gitops-engine, so this commit of it stands in.
engine=github.com/argoproj/argo-cd/gitops-engine@v0.0.0-20260914071520-c9c369efcc5b

# copy MODULE@VERSION DIRECTORY
copy() {
	local source
	go mod download "$1"
	source=$(go list -m -f '{{.Dir}}' "$1")
	mkdir -p "$2"
	tar -cf - -C "$source" --exclude=./docs . | tar -xf - -C "$2"
	chmod -R u+w "$2"
}

trap '[[ $? == 0 ]] || echo "The backport to Argo CD $release failed. What there is of it is in build/backport" >&2' EXIT
for release; do
	version=$(go list -m -f '{{.Version}}' "$argo@$release")
	echo "==> Testing the backport to Argo CD $version (several minutes on a cold cache)"
	rm -rf build/backport
	copy "$argo@$version" build/backport
	copy "$engine" build/backport/gitops-engine
	(
		cd build/backport
		# With no requirements of its own, the stand-in leaves every dependency at the release's version.
		printf 'module %s\n\n%s\n' "${engine%@*}" "$(grep '^go ' go.mod)" >gitops-engine/go.mod
		git init --quiet
		git -c core.autocrlf=false add --force .
		pristine=$(git write-tree)
		git apply --index <<<"$diff"
		KUBECONFIG=/dev/null "$touched" "$pristine" go test -vet=off
	)
done
rm -rf build/backport
