# want: Degraded
# says: incompatible Crossplane version
# age: 0
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  name: example
status:
  conditions:
  - type: RevisionHealthy
    status: 'False'
    message: incompatible Crossplane version
    lastTransitionTime: '2026-03-02T10:00:00Z'
