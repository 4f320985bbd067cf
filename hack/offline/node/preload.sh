#!/usr/bin/env bash
# Usage, while the node image is built: preload.sh ARCHIVE
# Gives containerd the stand-in images, under the names that the cluster asks for.
set -euo pipefail
export CONTAINERD_NAMESPACE=k8s.io

containerd --log-level error &
trap 'kill $! && wait' EXIT
timeout 60 sh -c 'until [ -S /run/containerd/containerd.sock ]; do sleep 0.2; done'
# Unpacking needs mounts, which a build may not make.
ctr images import --local --no-unpack "$1"

# containerd's sandbox image is not the one that kubeadm lists.
for name in $(kubeadm config images list --kubernetes-version "$(</kind/version)") \
	$(sed -n 's/.*sandbox_image = "\(.*\)"/\1/p' /etc/containerd/config.toml) $(</offline/argo-images); do
	case $name in
	*/dex:*) continue ;;
	*/argocd:*) stand_in=base ;;
	*/coredns:*) stand_in=coredns ;;
	*/pause:*) stand_in=pause ;;
	*/redis:*) stand_in=redis ;;
	*) stand_in=kubernetes ;;
	esac
	ctr images tag --local --force "localhost/argocd-health-offline:$stand_in" "$name"
done
