#!/usr/bin/env bash
# Usage, as for ../e2e-kind.sh: kind.sh COMMAND...
# Gives the cluster a network of its own, and fails if it tried to pull or to reach outside, or changed the kernel.
set -euo pipefail
here=$(dirname "$0")

if [[ $1 == --and-check-node ]]; then
	"${@:2}"
	node() { "$ENGINE" exec "$E2E_KIND_CLUSTER-control-plane" "$@"; }
	escapes=$(node nft --json list counter inet offline escapes | grep -oP '"packets": \K\d+')
	journal=$(node journalctl --unit containerd)
	grep -q RunPodSandbox <<<"$journal" || { echo "containerd's log is missing, so it cannot show pulls" >&2 && exit 1; }
	pulls=$(grep -c PullImage <<<"$journal" || true)
	echo "==> The node tried $pulls pulls, and $escapes connections to the outside"
	exit $((pulls + escapes > 0))
fi

# The kubelet and systemd would write these.
kernel_settings() {
	(cd /proc/sys && grep -rs . vm/{overcommit_memory,panic_on_oom} kernel/{panic,panic_on_oops,pid_max,keys,core_pattern} fs/{file-max,nr_open,protected_*}) || true
}
before=$(kernel_settings)

# kind hands the node any proxy in the environment or in Docker's configuration.
unset {HTTP,HTTPS,NO}_PROXY {http,https,no}_proxy
if [[ ${ENGINE##*/} == docker ]]; then
	DOCKER_HOST=${DOCKER_HOST:-$("$ENGINE" context inspect --format '{{.Endpoints.docker.Host}}')}
	export DOCKER_HOST DOCKER_CONFIG=$PWD/build/offline/no-docker-config DOCKER_CONTEXT=
fi

network=argocd-health-$(date +%s)-$$
"$ENGINE" network create "$network" >/dev/null
finish() {
	status=$?
	trap '' INT TERM HUP PIPE
	if [[ ${KEEP-} == 1 ]]; then
		echo "  $ENGINE network rm $network"
	else
		"$ENGINE" network rm "$network" >/dev/null || status=1
	fi
	if ! diff <(echo "$before") <(kernel_settings); then
		echo "The kernel settings above changed while the cluster ran" >&2
		status=1
	fi
	exit "$status"
}
trap finish EXIT
trap 'exit 130' INT TERM HUP

# The node's /var is a volume, so overlayfs works there whatever the engine stores its images on.
KIND_EXPERIMENTAL_DOCKER_NETWORK=$network KIND_EXPERIMENTAL_PODMAN_NETWORK=$network KIND_EXPERIMENTAL_CONTAINERD_SNAPSHOTTER=overlayfs \
	KUBEADM_PATCHES=$here/kubeadm.yaml "$here/../e2e-kind.sh" "$0" --and-check-node "$@"
