# The scenarios with real operators. The Makefile includes this.

OPERATORS_MODULE := test/e2e/operators/tools
OPERATORS := $(addprefix $(TOOLS)/,cert-manager prometheus-operator source-controller kustomize-controller)

.PHONY: e2e-operators

e2e-operators: $(ARGOCD) bin/argocd-health $(CONTROL_PLANE) $(TOOLS)/kube-controller-manager $(OPERATORS) ## Run the scenarios that have a real cert-manager, Flux and Prometheus operator
	@echo "==> Running the operator scenarios against $(ARGOCD)"
	$(BINARIES_ENV) $(CONTROL_PLANE_ENV) E2E_OPERATORS="$$PWD/$(TOOLS)" \
		$(GO_TEST) -count=1 -timeout=30m -v ./test/e2e -run=TestRealOperator $(E2E_FLAGS)

$(TOOLS)/cert-manager: PACKAGE := ./cert-manager
$(TOOLS)/cert-manager: $(OPERATORS_MODULE)/cert-manager/main.go
$(TOOLS)/prometheus-operator: PACKAGE := github.com/prometheus-operator/prometheus-operator/cmd/operator
$(TOOLS)/source-controller: PACKAGE := github.com/fluxcd/source-controller
$(TOOLS)/kustomize-controller: PACKAGE := github.com/fluxcd/kustomize-controller
$(OPERATORS): $(OPERATORS_MODULE)/go.mod
	@echo "==> Building $(@F) (up to 5 minutes on 2 cores with a cold cache)"
	@go build -C $(OPERATORS_MODULE) -o "$$PWD/$@" $(PACKAGE)
