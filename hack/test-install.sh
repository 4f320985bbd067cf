#!/usr/bin/env bash
# Installs the last commit outside the checkout in each way that users can, and checks that the binary ranks overrides.
# `make test-install` runs it.
set -euo pipefail
# These would send cd and git to another checkout.
unset CDPATH GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY
repository=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R test/e2e/testdata/overrides/overlapping-wildcards "$work/case"
cd "$work"

# Stock gives this verdict about three times in four.
check() {
	for _ in {1..20}; do
		verdict=$(env -i HOME="$work" "$1/argocd" admin settings resource-overrides health case/object.yaml --argocd-cm-path case/argocd-cm.yaml --loglevel warn)
		if [[ $verdict != *"database rule" ]]; then
			echo "test-install: $1/argocd does not rank overrides: $verdict" >&2
			exit 1
		fi
	done
	"$1/argocd-health" --help >/dev/null
}

echo "==> Installing from a clone, and making the archives in two"
for clone in first "second clone"; do
	git clone --quiet "file://$repository" "$clone"
	make -C "$clone" dist
done
make -C first install PREFIX="$work/from a clone" DESTDIR=
diff -r first/dist "second clone/dist"
mv first/dist . && rm -rf first "second clone"
check "from a clone/bin"

echo "==> Installing from the archive"
(cd dist && if command -v sha256sum >/dev/null; then sha256sum -c SHA256SUMS; else shasum -a 256 -c SHA256SUMS; fi)
mkdir unpacked && tar -xzf dist/*.tar.gz -C unpacked --strip-components=1
ls unpacked/LICENSE unpacked/NOTICE
check unpacked

echo "==> Installing from source with no .git"
mkdir source && git -C "$repository" archive HEAD | tar -xf - -C source
make -C source install PREFIX="$work/from-source" DESTDIR=
rm -rf source
check from-source/bin
echo "==> Every installation ranks overrides"
