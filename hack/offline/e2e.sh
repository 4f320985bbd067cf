#!/usr/bin/env bash
# Usage, as for ../e2e-kind.sh: e2e.sh [TEST_FLAG...]
# Runs the e2e suite on the offline node: on this machine's engine if that allows a privileged container, which kind
# needs, and otherwise in an emulated guest. GUEST=1 takes the guest without asking.
set -euo pipefail
here=$(dirname "$0")
export NODE_IMAGE=${NODE_IMAGE:-localhost/argocd-health-offline:node}

# kind would try to pull it.
"$ENGINE" image inspect "$NODE_IMAGE" >/dev/null

# Podman and later Dockers start such a container with whatever capabilities they have.
allows_privileged() {
	local answer cap_sys_resource=24
	answer=$("$ENGINE" run --rm --privileged --network none --pull never --entrypoint grep "$NODE_IMAGE" CapEff /proc/self/status) &&
		((0x${answer##*[[:space:]]} >> cap_sys_resource & 1))
}

if [[ ${GUEST-} != 1 ]]; then
	if allows_privileged; then
		exec "$here/kind.sh" go test -vet=off -count=1 -timeout=60m -v ./test/e2e "$@"
	fi
	echo "==> The engine allows no privileged container, so kind runs in an emulated guest"
fi
make --no-print-directory offline-guest
exec "$here/guest.sh" "$@"
