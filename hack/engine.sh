#!/usr/bin/env bash
# Prints the container engine to use: $ENGINE if that is set, or else the first of docker and podman that answers.
set -euo pipefail

for engine in ${ENGINE:-docker podman}; do
	# Where docker is a wrapper around podman, kind must be told podman.
	if [[ $engine == docker && $(docker --version 2>/dev/null) == podman* ]]; then
		engine=podman
	fi
	if ! command -v "$engine" >/dev/null; then
		reasons+="  $engine is not installed"$'\n'
	elif ! "$engine" info >/dev/null 2>&1; then
		reasons+="  $engine is installed, but \`$engine info\` fails: start its engine, or get the right to use it"$'\n'
	else
		echo "$engine"
		exit
	fi
done
printf 'This needs a container engine:\n%s' "$reasons" >&2
echo 'Install Docker (https://docs.docker.com/get-docker/) or Podman (https://podman.io/). "make e2e" needs neither.' >&2
exit 1
