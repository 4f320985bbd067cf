#!/usr/bin/env bash
# Usage: follow.sh [RELEASE]
# Takes the first new release of Argo CD that nothing has reported, and moves a clone of the last commit to it. Opens a
# pull request, which is a draft if $FOLLOW_TEST fails, or an issue that names the topics in conflict.
set -euo pipefail
# Only those who may triage can set a label, so a stranger's issue cannot pass for ours and hide a release.
label=argo-cd-release
root=$PWD
body=$root/build/follow.md

# The new release's code gets no token, and its make none of our variables: ARGOCD is a binary to `make test`.
apart() {
	(unset GH_TOKEN GITHUB_TOKEN MAKEFLAGS ARGOCD && "$@")
}

# In a code block, nothing is a mention, a link or markup.
quoted() {
	echo
	tr -d '\r' | sed 's/^/    /'
}

propose() {
	local kind=$1
	shift
	gh label create "$label" --force --description "Opened by make follow"
	gh "$kind" create --label "$label" --title "$title" --body-file "$body" "$@"
}

releases=${1:-$(go run ./hack/tree releases)}
if [[ -z $releases ]]; then
	echo "Argo CD has no newer release."
	exit
fi
# This lists pull requests too.
reported=$(gh api --paginate "repos/{owner}/{repo}/issues?state=all&labels=$label" --jq '.[].title')
while read -r release; do
	title="Move to Argo CD $release"
	grep -qxF -- "$title" <<<"$reported" || break
	echo "Argo CD $release already has a pull request or an issue."
done <<<"$releases"
[[ -n $release ]] || exit 0

origin=$(git remote get-url origin)
rm -rf build/follow
git clone --quiet . build/follow
cd "$root/build/follow"

conflicts=$(apart go run ./hack/tree conflicts "$release")
if [[ -n $conflicts ]]; then
	{
		echo "These topics conflict with Argo CD $release, in these files:"
		quoted <<<"$conflicts"
		echo
		echo "\`make rebase ARGOCD=$release\` stops at each. If the release cannot wait, see \"The day of a CVE\" in docs/upstream.md."
	} >"$body"
	cd "$root"
	propose issue
	exit
fi

# Only the log says which topics upstream has merged.
apart go run ./hack/tree rebase "$release" 2>&1 | tee ../follow.log
{
	echo "Every topic applies to Argo CD $release."
	sed -n 's/^tree: dropping/Dropping/p' ../follow.log | quoted
} >"$body"
git add --all
git -c user.name=argocd-health -c user.email=argocd-health@example.invalid commit --quiet -m "$title"

draft=
apart bash -ec "$FOLLOW_TEST" 2>&1 | tee ../follow.log || draft=--draft
if [[ -z $draft ]]; then
	printf '\nThis passed:\n' && quoted <<<"$FOLLOW_TEST"
else
	printf '\nThis failed:\n' && quoted <<<"$FOLLOW_TEST"
	printf '\nIts last lines:\n' && tail -n 60 ../follow.log | cut -c-500 | quoted
fi >>"$body"

# The branch is there already if an earlier run failed after this.
git -c 'credential.helper=!gh auth git-credential' push --quiet --force "$origin" "HEAD:refs/heads/follow/$release"
cd "$root"
propose pr --head "follow/$release" $draft
