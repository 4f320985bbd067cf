#!/usr/bin/env bash
# Usage, in a throwaway clone of the tree: each-topic.sh STEP...
# Checks out each topic without those after it, and runs the steps on it: build, test and lint.
# TOPICS chooses some: 3, 3-5, 3- or -5. GOLANGCI_LINT is the linter.
# COMMITS names a commit for each topic, in place of those under HEAD. QUICK=1 leaves out the tests that are as upstream has them.
set -euo pipefail
# These would send cd and git to another checkout.
unset CDPATH GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY
touched=$(dirname "$0")/touched.sh

# shellcheck disable=SC2206 # Hashes have no spaces, and bash on macOS has no mapfile.
topics=(${COMMITS:-$(git rev-list --reverse --min-parents=1 HEAD)})
range=${TOPICS:--}
first=${range%-*} last=${range#*-}
if ! [[ $range =~ ^([1-9][0-9]*)?(-([1-9][0-9]*)?)?$ ]] || ((${first:=1} > ${last:=${#topics[@]}} || last > ${#topics[@]})); then
	echo "TOPICS=$range is not a range of the topics 1-${#topics[@]}" >&2
	exit 2
fi

edits=$(git status --porcelain)
if [[ -n $edits ]]; then
	echo "Checking out the topics would lose the edits in $PWD: run this in a throwaway clone" >&2
	exit 2
fi

build() {
	# Other files can break the build only where they are embedded, and the tests of that package compile it.
	if ! git diff --quiet HEAD~ -- '*.go' '*go.mod' '*go.sum' ':!*_test.go'; then
		# This compiles every package, and links none.
		go list -export ./... github.com/argoproj/argo-cd/gitops-engine/... >/dev/null
	fi
}

# Prints a pattern for the tests that were added or edited since a commit, and for the one that runs the scripts' fixtures.
tests_since() {
	git diff --no-color --no-ext-diff --function-context "$1" -- '*_test.go' |
		sed -nE 's/^[ +]func ((Test|Fuzz|Example)[[:alnum:]_]*).*/^\1$|/p' | tr -d '\n'
	echo '^TestLuaHealthScript$'
}

is_scripts() {
	[[ -n $(git log -1 --format='%(trailers:key=Operator)' "$1") ]]
}

test() {
	local chosen=
	if is_scripts HEAD; then
		# No two topics change one operator's directories, so one run at the last of them tests the fixtures of all.
		if [[ -z ${COMMITS-} ]] && ((number < last)) && is_scripts "${topics[number]}" && git diff --quiet HEAD~ -- '*.go'; then
			echo "Its fixtures run with the next topic's"
			return
		fi
		chosen=-run=$(tests_since HEAD~)
	elif [[ ${QUICK-} == 1 ]]; then
		chosen=-run=$(tests_since "$(git rev-list --max-parents=0 HEAD)")
	fi
	KUBECONFIG=/dev/null "$touched" HEAD~ go test -vet=off ${SKIPPED_UPSTREAM_TESTS:+"-skip=$SKIPPED_UPSTREAM_TESTS"} ${chosen:+"$chosen"}
}

lint_packages() {
	# Upstream's checks do not lint gitops-engine, so only the topic's lines count there.
	[[ $PWD != */gitops-engine ]] || set -- --new-from-rev HEAD~ "$@"
	"$GOLANGCI_LINT" run --allow-parallel-runners "$@"
}
export -f lint_packages

lint() {
	if ! git diff --quiet HEAD~ -- '*.go'; then
		"$touched" HEAD~ lint_packages
	fi
}

trap '[[ $? == 0 ]] || echo "Topic $number failed to $step. It is checked out in $PWD; go on with TOPICS=$number-" >&2' EXIT
for ((number = first; number <= last; number++)); do
	step="check out"
	git checkout --quiet --force "${topics[number - 1]}"
	for step; do
		git --no-pager log -1 --format="==> $number/${#topics[@]} $step: %s"
		"$step"
	done
done
