# Stands in for the golang image, with the modules that the build needs in /modules.
FROM scratch AS builder
ADD debian.tar go.tar /
ENV PATH=/usr/local/go/bin:/usr/bin:/bin GOPATH=/go GOTOOLCHAIN=local
