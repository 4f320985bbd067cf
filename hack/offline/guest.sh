#!/usr/bin/env bash
# Usage, as for e2e.sh: guest.sh [TEST_FLAG...]
# Runs kind.sh and the suite in a QEMU guest that has a kernel and a Docker of its own, no network and no device of
# this machine. Nothing is compiled there. With KEEP=1 it ends in a shell beside the cluster.
set -euo pipefail
guest=build/offline/guest
run=$(mktemp -d "$guest/run.XXXXXX")
trap 'rm -rf "$run"' EXIT
trap 'exit 130' INT TERM HUP

echo "==> Packing the checkout, the images and the suite for the guest"
work=$run/work
mkdir -p "$work/build/bin"
tar -c hack deploy docs examples test | tar -x -C "$work"
read -r version upstream < <(go list -m -f '{{.Version}} {{.Dir}}' github.com/argoproj/argo-cd/v3)
cp -R --no-preserve=mode "$upstream/manifests" "$work/build/"
cp "$KIND" "$(type -P kubectl)" "$E2E_ARGOCD_HEALTH" "$work/build/bin/"
cp "$E2E_ARGOCD" "$work/build/bin/argocd"
go test -vet=off -c -o "$work/build/bin/" ./test/e2e
"$ENGINE" save --output "$work/build/images.tar" "$IMAGE" "$NODE_IMAGE"

cat >"$work/run.sh" <<EOF
export IMAGE=${IMAGE@Q} NODE_IMAGE=${NODE_IMAGE@Q} KEEP=$(printf %q "${KEEP-}") ENGINE=docker KIND=kind HOME=/root TERM=dumb PATH=/work/build/bin:\$PATH
export E2E_ARGOCD=/work/build/bin/argocd E2E_ARGOCD_HEALTH=/work/build/bin/argocd-health E2E_PROJECT=$'/work/build\n$version\n/work'
cd /work
docker load --quiet --input build/images.tar &&
	hack/offline/kind.sh env --chdir=test/e2e e2e.test $(printf '%q ' -test.v -test.timeout=150m "${@/#-/-test.}")
echo \$? >status
[[ \$KEEP != 1 ]] || KUBECONFIG=\$(echo /work/build/kind/*/kubeconfig) bash
EOF
mke2fs -q -t ext4 -d "$work" "$run/work.img" 10G >/dev/null
rm -rf "$work"

echo "==> Booting the guest"
# Emulation translates a program again at each address that it is loaded at, hence norandmaps.
timeout --foreground 3h qemu-system-x86_64 -nodefaults -no-user-config -display none -no-reboot -serial stdio -nic none \
	-accel tcg,thread=multi -smp "$(($(nproc) < 8 ? $(nproc) : 8))" -m 8G -device virtio-rng-pci \
	-drive "file=$guest/system.img,format=raw,if=virtio,snapshot=on" -drive "file=$run/work.img,format=raw,if=virtio,cache=unsafe" \
	-kernel "$guest/vmlinuz" -initrd "$guest/initrd.img" \
	-append 'root=/dev/vda rw console=ttyS0 quiet panic=-1 norandmaps mitigations=off systemd.mask=getty.target systemd.unit=e2e.service' || true

(cd "$run" && debugfs -R 'rdump /build/kind .' work.img 2>/dev/null)
[[ ! -d $run/kind ]] || cp -R "$run/kind" build/
status=$(debugfs -R 'cat /status' "$run/work.img" 2>/dev/null)
[[ -n $status ]] || echo "The guest stopped before the suite had ended" >&2
exit "${status:-1}"
