# Images made of Debian's packages and pinned Go modules, for a Linux machine that reaches no registry. The Makefile
# includes this file; docs/testing.md describes its use.

PARTS := build/offline
OFFLINE_IMAGE := localhost/argocd-health-offline
# The builder holds the Go that make runs, and can fetch no other.
OFFLINE_IMAGE_FLAGS := --network none --build-arg BASE_IMAGE=$(OFFLINE_IMAGE):base --build-arg BUILDER_IMAGE=$(OFFLINE_IMAGE):builder \
	--build-arg GOPROXY=file:///modules --build-arg GOSUMDB=off --build-arg GO_VERSION=$(GOTOOLCHAIN:go%=%)
UPSTREAM_DIR = $$(go list -m -f '{{.Dir}}' github.com/argoproj/argo-cd/v3)
KUBERNETES_VERSION = $(shell go list -m -f '{{.Version}}' k8s.io/kubernetes)
# $(call need,PROGRAM,PACKAGE)
need = command -v $(1) >/dev/null || { echo "This needs $(1): install Debian's package $(2)" >&2; exit 1; }
# Argo CD's Pods ask for a seccomp profile, so runc is built with C.
NEED_NODE_TOOLS = $(call need,gcc,gcc); pkg-config libseccomp || { echo "This needs Debian's packages pkg-config and libseccomp-dev" >&2; exit 1; }
# $(call assemble,FOLDER,STAGE) builds a stage of FOLDER.Dockerfile from the files in $(PARTS)/FOLDER.
assemble = "$$(hack/engine.sh)" build --quiet --force-rm --network none --file hack/offline/$(1).Dockerfile --target $(2) --tag $(OFFLINE_IMAGE):$(2) $(PARTS)/$(1)

.PHONY: offline-bases offline-node offline-guest

$(PARTS)/base/debian.tar: PACKAGES := ca-certificates git gpg gpg-agent openssh-client tini tzdata
$(PARTS)/builder/debian.tar: PACKAGES := git make
$(PARTS)/pods/debian.tar: PACKAGES := catatonit conntrack iptables redis-server
$(PARTS)/node/debian.tar: PACKAGES := conntrack ethtool iproute2 iptables jq kmod libseccomp2 mount nftables procps systemd-sysv
$(PARTS)/guest/debian.tar: PACKAGES := dbus docker.io git linux-image-cloud-amd64 mount procps systemd-sysv
$(PARTS)/%/debian.tar: hack/offline/offline.mk
	@$(call need,mmdebstrap,mmdebstrap)
	@echo "==> Fetching Debian's packages for the $*"
	@mkdir -p $(@D) && mmdebstrap --quiet --variant=essential --include="$(PACKAGES)" bookworm $@

# The two images that the Dockerfile builds on.

$(PARTS)/base/bin/argocd: go.mod
	@echo "==> Building stock argocd"
	@go build -ldflags "-s -X github.com/argoproj/argo-cd/v3/common.version=$(PINNED:v%=%)" -o $@ github.com/argoproj/argo-cd/v3/cmd
	@install -t $(@D) "$(UPSTREAM_DIR)"/entrypoint.sh "$(UPSTREAM_DIR)"/hack/gpg-wrapper.sh "$(UPSTREAM_DIR)"/hack/git-verify-wrapper.sh
	@chmod 755 $(@D) $@

# Go, and a file:// proxy of the modules in the two go.sum files. Listing the packages downloads those that are needed.
$(PARTS)/builder/go.tar: go.mod go.sum | tree $(PARTS)/base/bin/argocd
	@go list -deps ./cmd/... >/dev/null && go list -C $(TREE) -deps ./cmd >/dev/null
	@mkdir -p $(@D) && tar -cf $@ --owner=0 --group=0 --mode=a+rX,u+w -C "$$(go env GOROOT)" --transform 's|^\.|usr/local/go|S' .
	@sed -E 's/[A-Z]/!\l&/g; s|^(\S+) ([^ /]+).*|\1/@v/\2.mod\n\1/@v/\2.info\n\1/@v/\2.zip|' go.sum $(TREE)/go.sum | sort -u | \
		tar -rf $@ --owner=0 --group=0 -C "$$(go env GOMODCACHE)/cache/download" --transform 's|^|modules/|' --ignore-failed-read --warning=no-failed-read -T -

offline-bases: $(PARTS)/base/debian.tar $(PARTS)/base/bin/argocd $(PARTS)/builder/debian.tar $(PARTS)/builder/go.tar
	@echo "==> Assembling the base and builder images"
	@$(call assemble,base,base)
	@$(call assemble,builder,builder)

# The node, at the versions that kind and kubeadm pin. Kubernetes and etcd are at those in go.mod.

KUBERNETES_PROGRAMS := $(addprefix $(PARTS)/pods/bin/,etcd kube-apiserver kube-controller-manager kube-proxy kube-scheduler) \
	$(addprefix $(PARTS)/node/bin/,kubeadm kubectl kubelet)
OTHER_PROGRAMS := $(PARTS)/pods/bin/coredns $(addprefix $(PARTS)/node/bin/,containerd containerd-shim-runc-v2 ctr crictl runc) \
	$(addprefix $(PARTS)/node/cni/,host-local loopback ptp)

# The copy of go.mod gains what these programs need and the product does not.
$(PARTS)/kubernetes.mod: go.mod go.sum
	@mkdir -p $(@D) && cp go.mod $@ && cp go.sum $(@:.mod=.sum)

$(KUBERNETES_PROGRAMS): go.mod | $(PARTS)/kubernetes.mod
	@echo "==> Building $(@F)"
	@go build -mod=mod -modfile=$(PARTS)/kubernetes.mod -o $@ \
		-ldflags "-s $(foreach package,component-base client-go/pkg,-X k8s.io/$(package)/version.gitVersion=$(KUBERNETES_VERSION))" \
		$(if $(filter etcd,$(@F)),go.etcd.io/etcd/server/v3,k8s.io/kubernetes/cmd/$(@F))

$(PARTS)/node/bin/%: FROM = github.com/containerd/containerd/v2/cmd/$(@F)@v2.3.4
$(PARTS)/node/cni/%: FROM = github.com/containernetworking/plugins/plugins/$(if $(filter host-local,$(@F)),ipam,main)/$(@F)@v1.9.1
$(PARTS)/node/bin/crictl: FROM = sigs.k8s.io/cri-tools/cmd/crictl@v1.37.0
$(PARTS)/pods/bin/coredns: FROM = github.com/coredns/coredns@v1.14.6
$(PARTS)/node/bin/runc: FROM = -tags seccomp github.com/opencontainers/runc@v1.4.3
$(PARTS)/node/bin/runc: CGO_ENABLED := 1
$(OTHER_PROGRAMS): hack/offline/offline.mk
	@echo "==> Building $(@F)"
	@GOBIN="$$PWD/$(@D)" go install -ldflags -s $(FROM)

offline-node: offline-bases $(PARTS)/pods/debian.tar $(PARTS)/node/debian.tar $(KUBERNETES_PROGRAMS) $(OTHER_PROGRAMS) $(KIND)
	@echo "==> Assembling the node image"
	@$(foreach stage,kubernetes pause coredns redis,$(call assemble,pods,$(stage)) &&) true
	@rm -rf $(PARTS)/node/root $(PARTS)/node/pods.tar
	@"$$(hack/engine.sh)" save --output $(PARTS)/node/pods.tar $(addprefix $(OFFLINE_IMAGE):,kubernetes pause coredns redis base)
	@cp -R --no-preserve=mode "$$(go list -m -f '{{.Dir}}' sigs.k8s.io/kind@$(KIND_VERSION))/images/base/files" $(PARTS)/node/root
	@cp -R hack/offline/node $(PARTS)/node/root/offline
	@echo $(KUBERNETES_VERSION) >$(PARTS)/node/root/kind/version
	@sed -n 's/^ *image: //p' "$(UPSTREAM_DIR)/manifests/install.yaml" | sort -u >$(PARTS)/node/root/offline/argo-images
	@$(call assemble,node,node)

# The guest's system, which each run starts from anew.
$(PARTS)/guest/system.img: $(PARTS)/guest/debian.tar hack/offline/e2e.service
	@rm -rf $@ $(@D)/root && mkdir $(@D)/root
	@cd $(@D) && fakeroot sh -ec 'tar -xf debian.tar -C root; cp "$$0" root/etc/systemd/system/; mke2fs -q -t ext4 -d root system.img 40G >/dev/null' "$(CURDIR)/hack/offline/e2e.service"
	@cd $(@D) && cp root/vmlinuz root/initrd.img . && rm -rf root

offline-guest:
	@$(call need,qemu-system-x86_64,qemu-system-x86); $(call need,fakeroot,fakeroot); $(call need,mke2fs,e2fsprogs)
	@$(MAKE) --no-print-directory $(PARTS)/guest/system.img
