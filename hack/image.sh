#!/usr/bin/env bash
# Usage: image.sh FLAG...
# Builds the Dockerfile with the engine's best builder.
set -euo pipefail
engine=$("$(dirname "$0")/engine.sh")

if [[ ${engine##*/} == docker ]]; then
	# Clients before Docker 23 have BuildKit built in, but off. Later ones need buildx for it.
	if [[ ${DOCKER_BUILDKIT-} != 0 ]] && DOCKER_BUILDKIT=1 "$engine" build --help >/dev/null 2>&1; then
		export DOCKER_BUILDKIT=1
	elif [[ " $* ${DOCKER_DEFAULT_PLATFORM:+--platform}" =~ \ --(platform|push|load|output) ]]; then
		# The legacy builder would take --platform, and build for this machine all the same.
		echo "--${BASH_REMATCH[1]} needs BuildKit: install Docker's buildx plugin (https://docs.docker.com/go/buildx/), and unset DOCKER_BUILDKIT" >&2
		exit 1
	else
		export DOCKER_BUILDKIT=0
		set -- --force-rm "$@"
	fi
elif [[ ${engine##*/} == podman ]]; then
	# Podman 4.3 does not set these for FROM lines.
	platform=linux/$("$engine" info --format '{{.Host.Arch}}')
	[[ " $*" == *" --platform"* ]] || set -- --build-arg "TARGETPLATFORM=$platform" "$@"
	set -- --build-arg "BUILDPLATFORM=$platform" "$@"
fi
exec "$engine" build "$@" .
