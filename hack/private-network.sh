#!/bin/sh
# Runs a command in a network of its own, which has only loopback. It needs Linux, and user namespaces.
exec unshare --net --map-root-user sh -c 'ip link set lo up && exec "$@"' sh "$@"
