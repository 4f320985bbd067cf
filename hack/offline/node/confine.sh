#!/usr/bin/env bash
# Usage, as the node's entrypoint: confine.sh COMMAND...
# Keeps a privileged node from changing the machine's kernel settings or reaching beyond itself. Any failure stops it.
set -euo pipefail

# Only net is the node's own. These mounts are in its own namespace.
mount --bind /proc/sys /proc/sys
mount --bind /proc/sys/net /proc/sys/net
mount -o remount,bind,ro /proc/sys

# The kubelet insists on these values, so it reads them from plain files.
for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
	kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
	file=/offline/${setting//\//.}
	echo "${setting#*=}" >"$file"
	mount -o bind,ro "$file" "/proc/sys/${setting%=*}"
done

# Nothing answers DNS at the node's address. With 127.0.0.1, CoreDNS would ask itself, find the loop and exit.
address=$(ip -json -4 address show eth0 | jq -r '.[0].addr_info[0].local')
echo "nameserver $address" >/etc/resolv.conf

nft --file /offline/filter.nft
exec "$@"
