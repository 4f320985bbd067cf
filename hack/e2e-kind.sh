#!/usr/bin/env bash
# Usage: e2e-kind.sh COMMAND...
# Runs the command beside a new kind cluster that holds the image, and deletes the cluster unless KEEP is 1.
# KIND is the kind binary, ENGINE is docker or podman, and IMAGE is in that engine. NODE_IMAGE names another node image
# than kind's own, and KUBEADM_PATCHES a file of more items for the list that ends cluster.yaml.
set -euo pipefail

# kind takes the engine's name, and runs the client that it finds on PATH.
if [[ $ENGINE == */* ]]; then
	PATH=$(cd "${ENGINE%/*}" && pwd):$PATH ENGINE=${ENGINE##*/}
fi
if [[ $ENGINE != docker && $ENGINE != podman ]]; then
	echo "kind needs ENGINE to be a program named docker or podman, not $ENGINE" >&2
	exit 2
fi

name=argocd-health-$(date +%s)-$$
state=$PWD/build/kind/$name
mkdir -p "$state"
export KUBECONFIG=$state/kubeconfig KIND_EXPERIMENTAL_PROVIDER=$ENGINE

finish() {
	status=$?
	# Neither a second Ctrl-C nor a closed terminal may leave the cluster behind.
	trap '' INT TERM HUP PIPE
	set +e
	rm -f "$state/image.tar"
	if ((status != 0)) && [[ -z ${interrupted-} ]]; then
		"$KIND" export logs --name "$name" "$state/logs"
	fi
	if [[ ${KEEP-} == 1 ]]; then
		printf 'The cluster is kept. To use it, and to delete it:\n  export KUBECONFIG=%q\n  KIND_EXPERIMENTAL_PROVIDER=%q %q delete cluster --name %s\n' \
			"$KUBECONFIG" "$ENGINE" "$KIND" "$name"
	elif "$KIND" delete cluster --name "$name" >"$state/delete.log" 2>&1; then
		rm -f "$KUBECONFIG" "$state/delete.log"
		rmdir "$state" 2>/dev/null
	else
		echo "The cluster $name could not be deleted: see $state/delete.log" >&2
		status=1
	fi
	exit "$status"
}
trap finish EXIT
trap 'interrupted=1; exit 130' INT TERM HUP

# With --retain, a node that fails to start is still there to give its logs.
cat "$(dirname "$0")/../test/e2e/cluster/kind/cluster.yaml" ${KUBEADM_PATCHES:+"$KUBEADM_PATCHES"} |
	"$KIND" create cluster --name "$name" --config - --retain ${NODE_IMAGE:+--image "$NODE_IMAGE"}
# kind's own --wait only warns.
kubectl wait --for=condition=Ready nodes --all --timeout=5m
# Unlike "kind load docker-image", this works with podman too.
"$ENGINE" save --output "$state/image.tar" "$IMAGE"
"$KIND" load image-archive --name "$name" "$state/image.tar"
redis=$("$ENGINE" port "$name-control-plane" 30379/tcp)

E2E_KIND_CLUSTER=$name E2E_KIND_IMAGE=$IMAGE E2E_KIND_REDIS=$redis "$@"
