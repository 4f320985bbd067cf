# want: Healthy
# why: The last version is installed, and both True conditions outlived the upgrade by minutes.
# source: observed on a live OLM v0.46.0
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  generation: 1
  name: op
  namespace: li
spec:
  channel: stable
  name: op
  source: cat
  sourceNamespace: li
  startingCSV: op.v1
status:
  catalogHealth:
  - catalogSourceRef:
      apiVersion: operators.coreos.com/v1alpha1
      kind: CatalogSource
      name: cat
      namespace: li
    healthy: true
    lastUpdated: '2026-12-26T09:00:46Z'
  conditions:
  - lastTransitionTime: '2026-12-26T09:00:46Z'
    message: all available catalogsources are healthy
    reason: AllCatalogSourcesHealthy
    status: 'False'
    type: CatalogSourcesUnhealthy
  - reason: UnpackingInProgress
    status: 'True'
    type: BundleUnpacking
  - message: 'constraints not satisfiable: @existing/li//op.v1 and @existing/li//op.v2 originate from package op, clusterserviceversion op.v1 exists and is not referenced by a subscription, subscription
      op exists, subscription op requires @existing/li//op.v2'
    reason: ConstraintsNotSatisfiable
    status: 'True'
    type: ResolutionFailed
  currentCSV: op.v2
  installPlanGeneration: 2
  installPlanRef:
    apiVersion: operators.coreos.com/v1alpha1
    kind: InstallPlan
    name: install-jmzpl
    namespace: li
  installedCSV: op.v2
  lastUpdated: '2026-12-26T09:01:22Z'
  state: AtLatestKnown
