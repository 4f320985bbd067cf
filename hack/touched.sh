#!/usr/bin/env bash
# Usage, in a checkout of Argo CD: touched.sh COMMIT COMMAND...
# Runs the command on the Go packages that differ from the commit, once in each module that has any.
# EXCEPT names one to leave out.
set -euo pipefail
since=$1
shift

# A file belongs to the nearest package above it, but util/lua is what tests the built-in scripts.
packages=$(git -c core.quotePath=false diff --name-only --no-renames "$since" | while IFS= read -r file; do
	[[ $file != resource_customizations/*/* ]] || file=util/lua
	file=${file%%/testdata/*}/
	while [[ $file == */* ]]; do
		file=${file%/*}
		for source in "$file"/*.go; do
			if [[ -f $source ]]; then
				echo "./$file"
				continue 3
			fi
		done
	done
done | sort -u)

main=() engine=()
for package in $packages; do
	case $package in
	"${EXCEPT-}") ;;
	./gitops-engine/*) engine+=("./${package#./gitops-engine/}") ;;
	*) main+=("$package") ;;
	esac
done
[[ -z ${main[*]-} ]] || "$@" "${main[@]}"
if [[ -n ${engine[*]-} ]]; then
	# On its own, the engine takes other versions of its dependencies than Argo CD, and compiles Kubernetes again.
	export GOWORK=$PWD/.git/go.work
	rm -f "$GOWORK"
	go work init . gitops-engine
	cd ./gitops-engine && "$@" "${engine[@]}"
fi
