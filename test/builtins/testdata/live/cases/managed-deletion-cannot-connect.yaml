# want: Degraded
# says: connect failed
# why: Its ProviderConfig was deleted first, so the deletion cannot finish. The message should say so.
# source: observed on a live Crossplane v2.4.3 with provider-kubernetes v1.2.1
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  deletionTimestamp: '2026-12-26T08:52:01Z'
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 2
  name: mpa
  namespace: default
spec:
  forProvider:
    manifest:
      apiVersion: apps/v1
      kind: Deployment
  managementPolicies:
  - '*'
  providerConfigRef:
    kind: ClusterProviderConfig
    name: mpa
status:
  conditions:
  - lastTransitionTime: '2026-12-26T08:51:50Z'
    reason: Available
    status: 'True'
    type: Ready
  - lastTransitionTime: '2026-12-26T08:52:02Z'
    message: 'connect failed: cannot get provider config: ClusterProviderConfig.kubernetes.m.crossplane.io "mpa" not found'
    observedGeneration: 2
    reason: ReconcileError
    status: 'False'
    type: Synced
