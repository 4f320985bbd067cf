# Works with GNU Make 3.81, which is the one on macOS.

# Every go command gets the same toolchain and flags, so that all of them share one build cache.
# go.mod has no toolchain line when its go line says the same.
export GOTOOLCHAIN := $(lastword $(shell sed -n -e 's/^go /go/p' -e 's/^toolchain //p' go.mod))
export GOFLAGS := $(sort $(GOFLAGS) -trimpath -buildvcs=false)
export GOWORK := off
export CGO_ENABLED := 0
# These would send cd and git to another checkout. Git sets some for its hooks, and for `git rebase --exec`.
unexport CDPATH GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY

TREE := build/argo-cd
TOOLS := build/tools
GOLANGCI_LINT_VERSION := v2.14.0
GOLANGCI_LINT := $(TOOLS)/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
KIND_VERSION := v0.33.0
KIND := $(TOOLS)/kind-$(KIND_VERSION)/kind
ACTIONLINT_VERSION := v1.7.12
ACTIONLINT := $(TOOLS)/actionlint-$(ACTIONLINT_VERSION)/actionlint
PINNED := $(shell sed -n 's|^.*github.com/argoproj/argo-cd/v3 \(v[^[:space:]]*\).*$$|\1|p' go.mod)
# `make vet` does what go test's own vet pass would.
GO_TEST := go test -vet=off
# Of upstream's tests in util/cache, two ask DNS for a name, and one fails for root.
export SKIPPED_UPSTREAM_TESTS := ^Test_ReconnectCallbackHookCalled$$|^TestRedisMetrics$$|^TestCredentialFileHandling$$/Unreadable
# The race detector shares no cache with the other builds. Kubernetes is much of what it compiles, and little of what it runs.
RACE_TEST := CGO_ENABLED=1 $(GO_TEST) -race -gcflags=all=-dwarf=false -gcflags='k8s.io/...=-dwarf=false -N -l'

# The binary that `make e2e` tests, or the release that `make rebase`, `make follow` or `make hotfix` moves to.
ARGOCD ?= bin/argocd
# The shell gets it as a variable, so that it stays text.
export RELEASE := $(if $(filter file,$(origin ARGOCD)),,$(value ARGOCD))
# The shell command with which `make follow` tests a release.
export FOLLOW_TEST ?= make test
# More topics for `make hotfix` to leave out, such as "scripts/flux carry/0004".
export WITHOUT ?=
# The argo-cd chart that `make test-chart` renders: a directory with its dependencies, or an archive.
CHART ?=
# Flags for `make e2e`, such as -run=TestSync.
E2E_FLAGS ?=
# How many histories `make e2e-histories` plays, and their seed. HISTORY plays the one with that number alone.
HISTORIES ?= 300
SEED ?= 1
HISTORY ?= 0
FUZZTIME ?= 30s
# The benchmarks that `make bench-checks` runs.
BENCH ?= .
# The topics that `make test-topics` and `make check-series` take, such as 3, 3-5 or 3-. For a build or an image,
# how many to take from the start of the series.
export TOPICS ?=
# 1 makes `make test-topics` and `make check-series` put each topic on its dependencies alone.
ALONE ?=
# The minors of Argo CD that `make check-backports` takes.
BACKPORTS ?= v3.5 v3.4
# Suites, benchmarks and the example need the whole series.
BUILT_TOPICS := $(if $(filter test test-cli e2e% example demo bench%,$(MAKECMDGOALS)),,$(TOPICS))
# argocd-health judges as the whole series does, so a build of fewer topics goes without it.
PROGRAMS := argocd $(if $(BUILT_TOPICS)$(filter carry/%,$(shell cat patches/left-out 2>/dev/null)),,argocd-health)
ARGOCD_SOURCE := $(if $(BUILT_TOPICS),build/prefix,$(TREE))
# What `make image` builds, and more flags for the engine, such as --build-arg or --platform. ENGINE chooses the engine.
IMAGE ?= localhost/argocd-health:$(PINNED)
IMAGE_FLAGS ?=
# An image in the engine that `make e2e-kind` tests in place of a new one.
BUILT_IMAGE ?=
KIND_IMAGE := $(or $(BUILT_IMAGE),localhost/argocd-health:e2e)
# 1 assembles every other image locally, and pulls none.
OFFLINE ?=
IF_OFFLINE = $(if $(filter 1,$(OFFLINE)),$(1),$(2))
PREFIX ?= $(HOME)/.local
BIN_DIR = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))/bin
# What `make dist` builds for: "all", or some of ALL_PLATFORMS.
PLATFORMS ?= $(shell go env GOHOSTOS)/$(shell go env GOHOSTARCH)
ALL_PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
DIST_PLATFORMS = $(sort $(patsubst all,$(ALL_PLATFORMS),$(PLATFORMS)))
DIST_NAMES = $(subst /,-,$(DIST_PLATFORMS))

# A directory with kube-apiserver, etcd and kubectl in it saves building them.
ifdef KUBEBUILDER_ASSETS
CONTROL_PLANE := given-control-plane
else
CONTROL_PLANE := $(TOOLS)/kube-apiserver $(TOOLS)/etcd $(TOOLS)/kubectl
endif
CONTROL_PLANE_DIR := $(or $(KUBEBUILDER_ASSETS),$(TOOLS))

# Crossplane's provider has fixed ports on every interface, so it runs only where the suite can have a network of its own.
CROSSPLANE_MODULES := test/e2e/crossplane
PRIVATE_NETWORK := $(if $(filter e2e-crossplane,$(MAKECMDGOALS)),$(shell hack/private-network.sh echo "$$PWD/hack/private-network.sh"))
CROSSPLANE := $(addprefix $(TOOLS)/,kube-controller-manager crossplane function-patch-and-transform $(if $(PRIVATE_NETWORK),provider-kubernetes))

OPERATORS_MODULE := test/e2e/operators/tools
OPERATORS := $(addprefix $(TOOLS)/,cert-manager prometheus-operator source-controller kustomize-controller)

# Shell that prints the tree's commit of pristine Argo CD.
TREE_BASE := git rev-list --max-parents=0 HEAD
CLONE_TREE := rm -rf build/topic && git clone --quiet --shared -c core.autocrlf=false $(TREE) build/topic
EACH_TOPIC = commits=$(if $(filter 1,$(ALONE)),$$(go run ./hack/tree alone)) && cd build/topic && COMMITS="$$commits" "$$PWD/../../hack/each-topic.sh"
# Stands in for the sender where the series is only checked.
NOBODY := GIT_AUTHOR_NAME=nobody GIT_AUTHOR_EMAIL=nobody@example.invalid GIT_COMMITTER_NAME=nobody GIT_COMMITTER_EMAIL=nobody@example.invalid
BINARIES_ENV = E2E_ARGOCD="$$(cd "$(dir $(ARGOCD))" && pwd)/$(notdir $(ARGOCD))" E2E_ARGOCD_HEALTH="$$PWD/bin/argocd-health"
CONTROL_PLANE_ENV = E2E_CONTROL_PLANE="$$(cd "$(CONTROL_PLANE_DIR)" && pwd)"

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.PHONY: help example build install dist image tree patches series apply-series check-series check-backports rebase rebase-abort follow hotfix
.PHONY: test test-unit test-tree test-cli test-kind-setup test-topics test-image test-install test-switch test-chart e2e e2e-histories e2e-operators e2e-crossplane e2e-kind e2e-stock
.PHONY: demo bench bench-checks bench-limits bench-cli bench-controller fuzz race prebuild lint lint-modules lint-workflows vet given-control-plane

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-16s %s\n", $$1, $$2 }' Makefile

example: build ## Build both binaries, and judge examples/
	bin/argocd-health check examples/resources --argocd-cm-path examples/argocd-cm.yaml --fail-on Unknown

build: $(addprefix bin/,$(PROGRAMS)) ## Build bin/argocd and bin/argocd-health; TOPICS=1 builds the ranking alone

install: build ## Install both binaries in PREFIX/bin; REPLACE=1 replaces a stock argocd there
	$(if $(filter-out /.local,$(PREFIX))$(DESTDIR),,$(error PREFIX or HOME is empty: name where to install, as in PREFIX=/usr/local))
	@hack/install.sh "$(BIN_DIR)" $(addprefix bin/,$(PROGRAMS))

dist: ## Write archives for PLATFORMS, and their checksums, to dist/
	$(if $(or $(filter-out $(ALL_PLATFORMS),$(DIST_PLATFORMS)),$(if $(DIST_PLATFORMS),,none)),$(error PLATFORMS must be "all" or some of "$(ALL_PLATFORMS)", not "$(PLATFORMS)"))
	@$(MAKE) --no-print-directory $(DIST_NAMES:%=build/platform/%/all)
	@mkdir -p dist && rm -f dist/argocd-health-*.tar.gz
	@for name in $(DIST_NAMES); do \
		go run ./hack/tree archive dist/argocd-health-$(PINNED)-$$name.tar.gz $(addprefix build/platform/$$name/,$(PROGRAMS)) LICENSE NOTICE || exit; \
	done >dist/SHA256SUMS
	@cat dist/SHA256SUMS

image: $(call IF_OFFLINE,offline-bases) ## Build IMAGE: the stock image with the patched controller; TOPICS=1 has the ranking alone
	@hack/image.sh --tag "$(IMAGE)" --build-arg REVISION="$$(git --git-dir=.git rev-parse HEAD 2>/dev/null || echo unknown)" \
		--build-arg TOPICS="$(BUILT_TOPICS)" $(call IF_OFFLINE,$(OFFLINE_IMAGE_FLAGS)) $(IMAGE_FLAGS)

tree: ## Assemble build/argo-cd, with one commit for each topic
	@go run ./hack/tree assemble

patches: ## Export the edits made in build/argo-cd
	@go run ./hack/tree export

series: ## Write the upstream pull requests to dist/series, signed off by you, and list them
	@go run ./hack/tree series dist/series

apply-series: ## Check the rules of the series, and that it applies to pristine Argo CD and gives the tree
	@$(GO_TEST) -count=1 ./hack/tree -run=OurSeries -series
	@go run ./hack/tree alone >/dev/null
	@$(NOBODY) go run ./hack/tree series build/series >/dev/null
	@$(CLONE_TREE)
	@cd build/topic && git reset --quiet --hard $$($(TREE_BASE)) && \
		$(NOBODY) GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 git am --quiet ../series/*.patch && git --no-pager diff --stat --exit-code origin/HEAD

check-series: apply-series $(GOLANGCI_LINT) ## Build, test and lint each prefix of the series; ALONE=1 takes only a topic's dependencies
	@export GOLANGCI_LINT="$$PWD/$(GOLANGCI_LINT)" && $(EACH_TOPIC) build test lint
	@rm -rf build/topic build/series

check-backports: tree ## Apply and test topic 1 on the newest release of each minor in BACKPORTS
	@hack/backports.sh $(TREE) $(BACKPORTS)

rebase: ## Move to the Argo CD release ARGOCD=vX.Y.Z, or go on after a conflict
	@go run ./hack/tree rebase "$$RELEASE"

rebase-abort: ## Give up a rebase that met a conflict
	@go run ./hack/tree rebase-abort

follow: ## Move a clone to a new Argo CD release, test it, and open a pull request or an issue
	@hack/follow.sh "$$RELEASE"

hotfix: ## Build IMAGE for ARGOCD=vX.Y.Z without the topics that conflict with it, and say what that changes
	@hack/engine.sh >/dev/null
	@git diff --quiet HEAD || { echo "make hotfix builds the last commit: commit or stash your edits first" >&2; exit 1; }
	@rm -rf build/hotfix && git clone --quiet . build/hotfix
	@cd build/hotfix && go run ./hack/tree without "$$RELEASE" "$$WITHOUT" >../hotfix.txt
	@$(MAKE) --no-print-directory -C build/hotfix image
	@cat build/hotfix.txt

test: HISTORIES = 12
test: test-unit test-tree test-cli test-kind-setup e2e e2e-histories ## Run our tests, upstream's tests for what we patch, and the e2e suite

test-unit: ## Run our tests alone
	@echo "==> Testing our packages (several minutes on a cold cache)"
	$(GO_TEST) ./...

# test-unit has run the same tests of healthvm, which imports nothing that a topic changes.
test-tree: tree ## Run the tests of every package that the topics touch, in the tree
	@echo "==> Testing the patched packages in $(TREE) (several minutes on a cold cache)"
	cd $(TREE) && KUBECONFIG=/dev/null EXCEPT=./util/lua/healthvm ../../hack/touched.sh $$($(TREE_BASE)) $(GO_TEST) -skip="$$SKIPPED_UPSTREAM_TESTS"

test-cli: $(ARGOCD) bin/argocd-health ## Run the golden tests of argocd-health
	$(BINARIES_ENV) $(GO_TEST) -count=1 ./test/cli

test-kind-setup: $(CONTROL_PLANE) ## Install what `make e2e-kind` installs, on the local API server
	$(CONTROL_PLANE_ENV) $(GO_TEST) -count=1 -run=OnAPIServer ./test/e2e/cluster

test-topics: tree ## Test each topic without those after it; QUICK=0 adds upstream's unchanged tests
	@$(CLONE_TREE)
	@export QUICK=$(or $(QUICK),1) && $(EACH_TOPIC) test
	@rm -rf build/topic

test-image: ## Build the image on stand-in bases, check it, and run its controller; OFFLINE=0 takes the real bases
	@hack/engine.sh >/dev/null
	@$(MAKE) --no-print-directory $(ARGOCD) $(CONTROL_PLANE) TOPICS=
	@$(BINARIES_ENV) $(CONTROL_PLANE_ENV) hack/test-image.sh $(PINNED) OFFLINE=$(or $(OFFLINE),1)

test-install: ## Install the last commit from a clone, an archive and plain source, and check each
	@hack/test-install.sh

test-chart: $(TOOLS)/render-chart ## Render the Helm chart in CHART with our values, and with our Kustomize component
	$(if $(CHART),,$(error name the argo-cd chart, as in CHART=argo-cd-10.1.1.tgz))
	chart=$$(realpath "$(CHART)") && $(GO_TEST) -count=1 -v ./test/deploy -run=RealChart -chart="$$chart" -renderer="$$PWD/$<"

e2e: $(ARGOCD) bin/argocd-health $(CONTROL_PLANE) ## Run the e2e suite on a local cluster
	@echo "==> Running the e2e suite against $(ARGOCD)"
	$(BINARIES_ENV) $(CONTROL_PLANE_ENV) PATH="$$(cd "$(CONTROL_PLANE_DIR)" && pwd):$$PATH" \
		$(GO_TEST) -count=1 -timeout=30m -v ./test/e2e $(E2E_FLAGS)

e2e-histories: $(ARGOCD) $(TOOLS)/argocd-stock $(CONTROL_PLANE) ## Play 300 random histories on stock and on ours; SEED=2 plays others
	@echo "==> Playing random histories on stock and on $(ARGOCD)"
	$(BINARIES_ENV) $(CONTROL_PLANE_ENV) E2E_ARGOCD_STOCK="$$PWD/$(TOOLS)/argocd-stock" \
		$(GO_TEST) -count=1 -timeout=0 -v ./test/e2e/histories -seed=$(SEED) -histories=$(HISTORIES) -history=$(HISTORY)

e2e-crossplane: $(ARGOCD) $(CONTROL_PLANE) $(CROSSPLANE) ## Run the scenarios that have a real Crossplane beside the local cluster
	@echo "==> Running the Crossplane scenarios against $(ARGOCD)"
	$(BINARIES_ENV) $(CONTROL_PLANE_ENV) E2E_CROSSPLANE="$$PWD/$(TOOLS)" $(if $(PRIVATE_NETWORK),E2E_PRIVATE_NETWORK=1) \
		$(GO_TEST) -exec="$(if $(PRIVATE_NETWORK),'$(PRIVATE_NETWORK)')" -count=1 -timeout=30m -v ./test/e2e -run=TestCrossplane $(E2E_FLAGS)

e2e-operators: $(ARGOCD) bin/argocd-health $(CONTROL_PLANE) $(TOOLS)/kube-controller-manager $(OPERATORS) ## Run the scenarios that have a real cert-manager, Flux and Prometheus operator
	@echo "==> Running the operator scenarios against $(ARGOCD)"
	$(BINARIES_ENV) $(CONTROL_PLANE_ENV) E2E_OPERATORS="$$PWD/$(TOOLS)" \
		$(GO_TEST) -count=1 -timeout=30m -v ./test/e2e -run=TestRealOperator $(E2E_FLAGS)

# It has no prerequisites, so that it looks for an engine before it builds anything.
e2e-kind: ## Run the e2e suite on the image, in a new kind cluster; see KEEP, NODE_IMAGE and OFFLINE in docs/testing.md
	@hack/engine.sh >/dev/null
	@$(call IF_OFFLINE,$(NEED_NODE_TOOLS))
	@$(MAKE) --no-print-directory $(if $(BUILT_IMAGE),,image) $(ARGOCD) bin/argocd-health $(KIND) $(TOOLS)/kubectl \
		$(call IF_OFFLINE,offline-node) IMAGE=$(KIND_IMAGE) TOPICS=
	$(BINARIES_ENV) ENGINE=$$(hack/engine.sh) KIND="$$PWD/$(KIND)" IMAGE=$(KIND_IMAGE) PATH="$$PWD/$(TOOLS):$$PATH" \
		$(call IF_OFFLINE,hack/offline/e2e.sh,hack/e2e-kind.sh $(GO_TEST) -count=1 -timeout=60m -v ./test/e2e) $(E2E_FLAGS)

test-switch: bin/argocd bin/argocd-health $(TOOLS)/argocd-stock $(CONTROL_PLANE) ## Test what argocd-health says of stock against the stock binary
	$(BINARIES_ENV) $(CONTROL_PLANE_ENV) E2E_ARGOCD_STOCK="$$PWD/$(TOOLS)/argocd-stock" $(GO_TEST) -count=1 -v -run=Stock ./test/cli ./test/e2e ./test/operators

e2e-stock: ## Run the e2e suite against stock Argo CD, which fails much of it
	@$(MAKE) e2e ARGOCD=$(TOOLS)/argocd-stock

demo: bin/argocd $(TOOLS)/argocd-stock $(CONTROL_PLANE) ## Compare stock, the patched controller, and stock with the pack on a local cluster
	@go run ./test/e2e/demo -stock $(TOOLS)/argocd-stock -patched bin/argocd -control-plane "$(CONTROL_PLANE_DIR)"

bench: bench-checks bench-limits bench-cli bench-controller ## Run the four benchmarks below

bench-checks: ## Benchmark the matcher, the runtime and the metrics beside stock
	$(GO_TEST) -run='^$$' -bench='$(BENCH)' -skip=BenchmarkMistakes -timeout=30m ./test/parity

bench-limits: ## Measure the CPU and memory that mistaken scripts take
	$(GO_TEST) -run='^$$' -bench=Mistakes -benchtime=1x ./test/parity

bench-cli: $(ARGOCD) bin/argocd-health $(CONTROL_PLANE) ## Measure argocd-health on 10,000 resources, in files and in a cluster, and on 2,000 keys
	$(BINARIES_ENV) $(GO_TEST) -run='^$$' -bench=. -benchtime=3x ./test/cli
	$(BINARIES_ENV) $(CONTROL_PLANE_ENV) $(GO_TEST) -run='^$$' -bench=CLI -benchtime=3x ./test/e2e

bench-controller: bin/argocd $(TOOLS)/argocd-stock $(CONTROL_PLANE) ## Compare the controllers under load; LOAD=large, fleet, flips or growth picks one, PROFILES=dir keeps profiles
	@go run ./test/e2e/scale -stock $(TOOLS)/argocd-stock -patched bin/argocd -control-plane "$(CONTROL_PLANE_DIR)" -loads "$(LOAD)" -profiles "$(PROFILES)"

fuzz: ## Fuzz the key parser and the pattern matcher, each for FUZZTIME
	$(GO_TEST) -run='^$$' -fuzz=FuzzParseKey -fuzztime=$(FUZZTIME) ./util/lua/healthmatch
	$(GO_TEST) -run='^$$' -fuzz=FuzzPatterns -fuzztime=$(FUZZTIME) ./util/lua/healthvm

race: ## Run the product's tests under the race detector (needs a C compiler)
	@echo "==> Testing under the race detector (several minutes on a cold cache)"
	$(RACE_TEST) -short ./util/... ./controller/...
	$(RACE_TEST) -run='TestRuntimeOn(Fixtures|EdgeScripts)$$' ./test/parity

# .ci/run runs this beside the tests. It fetches and compiles what the steps after them need, and runs no test.
prebuild: lint-modules $(GOLANGCI_LINT) $(ACTIONLINT)
	$(RACE_TEST) -exec=true ./util/... ./controller/... ./test/parity

lint: tree $(GOLANGCI_LINT) ## Run golangci-lint on our code, and on our lines in the tree with upstream's settings
	@echo "==> Linting (several minutes on a cold cache)"
	$(GOLANGCI_LINT) run ./...
	cd $(TREE) && ../../hack/touched.sh $$($(TREE_BASE)) "$$PWD/../../$(GOLANGCI_LINT)" run --new-from-rev $$($(TREE_BASE))

# A rebase leaves go.mod tidy, so a round trip is clean only if it already is.
lint-modules: ## Check that go.mod and go.sum are tidy
	go mod tidy -diff

lint-workflows: $(ACTIONLINT) ## Run actionlint on the GitHub workflows
	$(ACTIONLINT) .github/workflows/*.yaml

vet: ## Run go vet
	go vet ./...

given-control-plane:
	@[ -d "$(KUBEBUILDER_ASSETS)" ] || { echo "KUBEBUILDER_ASSETS=$(KUBEBUILDER_ASSETS) is not a directory" >&2; exit 1; }

# The flags hold a hash of the tree, and the file is replaced only when they change.
REPLACE_IF_CHANGED = if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi
build/argocd.ldflags: tree
	@go run ./hack/tree ldflags "$(BUILT_TOPICS)" >$@.new
	@$(REPLACE_IF_CHANGED)

build/argocd-health.ldflags: tree
	@go run ./hack/tree cli-ldflags >$@.new
	@$(REPLACE_IF_CHANGED)

bin/argocd: build/argocd.ldflags go.mod
	@echo "==> Building the patched argocd (up to 8 minutes on 2 cores with a cold cache)"
	@go build -C $(ARGOCD_SOURCE) -ldflags "$$(cat $<)" -o ../../$@ ./cmd

# The command embeds the patches and our scripts. The hash of the tree in its flags stands for those.
CLI_INPUTS := build/argocd-health.ldflags go.mod $(shell find *.go cmd controller gitops-engine internal util 2>/dev/null)

bin/argocd-health: $(CLI_INPUTS)
	@echo "==> Building argocd-health"
	@go build -ldflags "$$(cat $<)" -o $@ ./cmd/argocd-health

# The binaries of the image and the archives, as in build/platform/linux-arm64/argocd. They have no symbol table.
CROSS_BUILD = GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*)) go build

build/platform/%/all: $(addprefix build/platform/%/,$(PROGRAMS)) ;
.PRECIOUS: build/platform/%/argocd build/platform/%/argocd-health

build/platform/%/argocd: build/argocd.ldflags go.mod
	@echo "==> Building the patched argocd for $* (up to 8 minutes on 2 cores with a cold cache)"
	@$(CROSS_BUILD) -C $(ARGOCD_SOURCE) -ldflags "-s $$(cat $<)" -o ../../$@ ./cmd

build/platform/%/argocd-health: $(CLI_INPUTS)
	@echo "==> Building argocd-health for $*"
	@$(CROSS_BUILD) -ldflags "-s $$(cat $<)" -o $@ ./cmd/argocd-health

$(TOOLS)/argocd-stock: PACKAGE := github.com/argoproj/argo-cd/v3/cmd
$(TOOLS)/kube-apiserver: PACKAGE := k8s.io/kubernetes/cmd/kube-apiserver
$(TOOLS)/etcd: PACKAGE := go.etcd.io/etcd/server/v3
$(TOOLS)/kubectl: PACKAGE := k8s.io/kubernetes/cmd/kubectl
$(TOOLS)/kube-controller-manager: PACKAGE := k8s.io/kubernetes/cmd/kube-controller-manager
$(TOOLS)/argocd-stock $(TOOLS)/kube-apiserver $(TOOLS)/etcd $(TOOLS)/kubectl $(TOOLS)/kube-controller-manager: go.mod
	@echo "==> Building $(@F) (up to 5 minutes on 2 cores with a cold cache)"
	@go build -ldflags=-w -o $@ $(PACKAGE)

# Crossplane reads its own version, to check what packages ask for.
$(TOOLS)/crossplane: PACKAGE := github.com/crossplane/crossplane/v2/cmd/crossplane
$(TOOLS)/crossplane: STAMP = -X github.com/crossplane/crossplane-runtime/v2/pkg/version.version=$$(go list -C $(<D) -m -f '{{.Version}}' github.com/crossplane/crossplane/v2)
$(TOOLS)/function-patch-and-transform: PACKAGE := github.com/crossplane-contrib/function-patch-and-transform
$(TOOLS)/provider-kubernetes: PACKAGE := github.com/crossplane-contrib/provider-kubernetes/cmd/provider
$(TOOLS)/crossplane $(TOOLS)/function-patch-and-transform: $(CROSSPLANE_MODULES)/core/go.mod
$(TOOLS)/provider-kubernetes: $(CROSSPLANE_MODULES)/provider/go.mod
$(TOOLS)/crossplane $(TOOLS)/function-patch-and-transform $(TOOLS)/provider-kubernetes:
	@echo "==> Building $(@F) (up to 5 minutes on 2 cores with a cold cache)"
	@go build -C $(<D) -ldflags "$(STAMP)" -o "$$PWD/$@" $(PACKAGE)

$(TOOLS)/cert-manager: PACKAGE := ./cert-manager
$(TOOLS)/cert-manager: $(OPERATORS_MODULE)/cert-manager/main.go
$(TOOLS)/prometheus-operator: PACKAGE := github.com/prometheus-operator/prometheus-operator/cmd/operator
$(TOOLS)/source-controller: PACKAGE := github.com/fluxcd/source-controller
$(TOOLS)/kustomize-controller: PACKAGE := github.com/fluxcd/kustomize-controller
$(OPERATORS): $(OPERATORS_MODULE)/go.mod
	@echo "==> Building $(@F) (up to 5 minutes on 2 cores with a cold cache)"
	@go build -C $(OPERATORS_MODULE) -o "$$PWD/$@" $(PACKAGE)

$(TOOLS)/render-chart: $(wildcard test/deploy/helm/*)
	@echo "==> Building $(@F)"
	@go build -C test/deploy/helm -o "$$PWD/$@" .

# These are installed outside our module, whose replace block pins an older golang.org/x/tools.
$(GOLANGCI_LINT): PACKAGE := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
$(KIND): PACKAGE := sigs.k8s.io/kind@$(KIND_VERSION)
$(ACTIONLINT): PACKAGE := github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)
$(GOLANGCI_LINT) $(KIND) $(ACTIONLINT):
	@echo "==> Building $(notdir $(@D))"
	@GOBIN="$$PWD/$(@D)" go install -ldflags=-w $(PACKAGE)

include hack/offline/offline.mk
