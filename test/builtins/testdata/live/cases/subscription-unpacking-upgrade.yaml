# want: Progressing
# why: The channel changed and the new bundle is being unpacked, so the next wave must wait.
# source: observed on a live OLM v0.46.0
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  generation: 2
  name: op
  namespace: lb
spec:
  channel: fast
  name: op
  source: cat
  sourceNamespace: lb
status:
  catalogHealth:
  - catalogSourceRef:
      apiVersion: operators.coreos.com/v1alpha1
      kind: CatalogSource
      name: cat
      namespace: lb
    healthy: true
    lastUpdated: '2026-12-26T08:51:35Z'
  conditions:
  - lastTransitionTime: '2026-12-26T08:51:35Z'
    message: all available catalogsources are healthy
    reason: AllCatalogSourcesHealthy
    status: 'False'
    type: CatalogSourcesUnhealthy
  - reason: UnpackingInProgress
    status: 'True'
    type: BundleUnpacking
  currentCSV: op.v1
  installPlanGeneration: 1
  installPlanRef:
    apiVersion: operators.coreos.com/v1alpha1
    kind: InstallPlan
    name: install-5grj6
    namespace: lb
  installedCSV: op.v1
  lastUpdated: '2026-12-26T08:52:05Z'
  state: AtLatestKnown
