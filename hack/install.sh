#!/usr/bin/env bash
# Usage: install.sh DIRECTORY BINARY...
# Installs the binaries. An argocd that is not ours stays as it is, unless REPLACE is 1.
set -euo pipefail
directory=$1
shift

is_stock() {
	[[ -e $1 && $("$1" version --client 2>/dev/null) != *"ExtraBuildInfo: argocd-health "* ]]
}

# On a directory that exists, install would change the mode.
[[ -d $directory ]] || install -d "$directory"
for binary; do
	target=$directory/${binary##*/}
	if [[ $target == */argocd && ${REPLACE-} != 1 ]] && is_stock "$target"; then
		echo "Keeping $target, which is not ours. To replace it: make install REPLACE=1"
		target+=-patched
	fi
	install -m 755 "$binary" "$target"
	echo "Installed $target"
done

if [[ $(type -P argocd) -ef $directory/argocd ]]; then
	while IFS= read -r other; do
		if ! [[ $other -ef $directory/argocd ]]; then
			echo "$directory/argocd comes before $other on your PATH"
		fi
	done < <(type -aP argocd)
fi
