# Works with GNU Make 3.81, which is the one on macOS.

# Every go command gets the same toolchain and flags, so that all of them share one build cache.
export GOTOOLCHAIN := $(shell sed -n 's/^toolchain //p' go.mod)
export GOFLAGS := $(sort $(GOFLAGS) -trimpath -buildvcs=false)
export GOWORK := off
export CGO_ENABLED := 0

TREE := build/argo-cd
TOOLS := build/tools
GOLANGCI_LINT_VERSION := v2.14.0
GOLANGCI_LINT := $(TOOLS)/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
# `make vet` does what go test's own vet pass would.
GO_TEST := go test -vet=off

# The binary that `make e2e` tests.
ARGOCD ?= bin/argocd
# Flags for `make e2e`, such as -run=TestSync.
E2E_FLAGS ?=
FUZZTIME ?= 30s

# A directory with kube-apiserver and etcd in it saves building them.
ifdef KUBEBUILDER_ASSETS
CONTROL_PLANE :=
else
CONTROL_PLANE := $(TOOLS)/kube-apiserver $(TOOLS)/etcd
endif
CONTROL_PLANE_DIR := $(or $(KUBEBUILDER_ASSETS),$(TOOLS))

# Shell that prints the tree's commit of pristine Argo CD, and the Go packages that differ from a commit.
TREE_BASE := git rev-list --max-parents=0 HEAD
packages_since = git diff --name-only --diff-filter=d $(1) -- '*.go' | sed 's|^|./|; s|/[^/]*$$||' | sort -u
TOUCHED_PACKAGES := $(call packages_since,$$($(TREE_BASE)))

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.PHONY: help example build tree patches test test-unit test-tree test-topics e2e e2e-stock demo bench fuzz race lint vet

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile

example: bin/argocd ## Build the patched argocd and judge examples/ with it
	@for resource in examples/resources/*.yaml; do \
		echo; echo "$$resource"; \
		bin/argocd admin settings resource-overrides health "$$resource" --argocd-cm-path examples/argocd-cm.yaml --loglevel warn || exit; \
	done

build: bin/argocd bin/argocd-health ## Build bin/argocd and bin/argocd-health

tree: ## Assemble build/argo-cd, with one commit for each topic
	@go run ./hack/tree assemble

patches: ## Export the edits made in build/argo-cd
	@go run ./hack/tree export

test: test-unit test-tree e2e ## Run our tests, upstream's tests for what we patch, and the e2e suite

test-unit: ## Run our tests alone
	@echo "==> Testing our packages (several minutes on a cold cache)"
	$(GO_TEST) ./...

test-tree: tree ## Run the tests of every package that the topics touch, in the tree
	@echo "==> Testing the patched packages in $(TREE) (several minutes on a cold cache)"
	cd $(TREE) && KUBECONFIG=/dev/null $(GO_TEST) $$($(TOUCHED_PACKAGES))

test-topics: tree ## Test each topic without those after it
	@rm -rf build/topic && git clone --quiet --shared --no-checkout -c core.autocrlf=false $(TREE) build/topic
	@cd build/topic && for topic in $$(git rev-list --reverse --min-parents=1 HEAD); do \
		git checkout --quiet --force $$topic && git --no-pager log -1 --format='==> Testing "%s"' && \
		packages=$$($(call packages_since,HEAD~1)) && KUBECONFIG=/dev/null $(GO_TEST) $${packages:-./util/lua} || exit; \
	done
	@rm -rf build/topic

e2e: $(ARGOCD) $(CONTROL_PLANE) ## Run the e2e suite on a local cluster
	@echo "==> Running the e2e suite against $(ARGOCD)"
	E2E_ARGOCD="$$(cd "$(dir $(ARGOCD))" && pwd)/$(notdir $(ARGOCD))" E2E_CONTROL_PLANE="$$(cd "$(CONTROL_PLANE_DIR)" && pwd)" \
		$(GO_TEST) -count=1 -timeout=30m -v ./test/e2e $(E2E_FLAGS)

e2e-stock: ## Run the e2e suite against stock Argo CD, which fails much of it
	@$(MAKE) e2e ARGOCD=$(TOOLS)/argocd-stock

demo: bin/argocd $(TOOLS)/argocd-stock $(CONTROL_PLANE) ## Compare the stock and patched controllers on a local cluster
	@go run ./test/e2e/demo -stock $(TOOLS)/argocd-stock -patched bin/argocd -control-plane "$(CONTROL_PLANE_DIR)"

bench: ## Benchmark the matcher beside stock
	$(GO_TEST) -run='^$$' -bench=. ./test/parity

fuzz: ## Fuzz the key parser for FUZZTIME
	$(GO_TEST) -run='^$$' -fuzz=FuzzParseKey -fuzztime=$(FUZZTIME) ./util/lua/healthmatch

race: ## Run the product's tests under the race detector (needs a C compiler)
	@echo "==> Testing under the race detector (several minutes on a cold cache)"
	CGO_ENABLED=1 $(GO_TEST) -race ./util/... ./controller/...

lint: tree $(GOLANGCI_LINT) ## Run golangci-lint on our code, and on our lines in the tree with upstream's settings
	@echo "==> Linting (several minutes on a cold cache)"
	$(GOLANGCI_LINT) run ./...
	cd $(TREE) && ../../$(GOLANGCI_LINT) run --new-from-rev $$($(TREE_BASE)) $$($(TOUCHED_PACKAGES))

vet: ## Run go vet
	go vet ./...

# The flags hold a hash of the tree, and the file is replaced only when they change.
build/ldflags: tree
	@go run ./hack/tree ldflags >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

bin/argocd: build/ldflags go.mod
	@echo "==> Building the patched argocd (up to 8 minutes on 2 cores with a cold cache)"
	@go build -C $(TREE) -ldflags "$$(cat build/ldflags)" -o ../../$@ ./cmd

# Our module, with the tree in place of stock Argo CD.
build/patched.mod: go.mod go.sum
	@mkdir -p $(@D) && cp go.mod $@ && cp go.sum build/patched.sum
	@go mod edit -modfile=$@ -replace=github.com/argoproj/argo-cd/v3=./$(TREE) \
		-replace=github.com/argoproj/argo-cd/gitops-engine/v3=./$(TREE)/gitops-engine

bin/argocd-health: build/ldflags build/patched.mod $(shell find cmd internal -type f 2>/dev/null)
	@echo "==> Building argocd-health"
	@go build -modfile=build/patched.mod -ldflags "$$(cat build/ldflags)" -o $@ ./cmd/argocd-health

$(TOOLS)/argocd-stock: PACKAGE := github.com/argoproj/argo-cd/v3/cmd
$(TOOLS)/kube-apiserver: PACKAGE := k8s.io/kubernetes/cmd/kube-apiserver
$(TOOLS)/etcd: PACKAGE := go.etcd.io/etcd/server/v3
$(TOOLS)/argocd-stock $(TOOLS)/kube-apiserver $(TOOLS)/etcd: go.mod
	@echo "==> Building $(@F) (up to 5 minutes on 2 cores with a cold cache)"
	@go build -o $@ $(PACKAGE)

# It is installed outside our module, whose replace block pins an older golang.org/x/tools.
$(GOLANGCI_LINT):
	@echo "==> Building golangci-lint $(GOLANGCI_LINT_VERSION)"
	@GOBIN="$$PWD/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
