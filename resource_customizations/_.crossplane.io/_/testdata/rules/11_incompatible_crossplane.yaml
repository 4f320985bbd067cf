# want: Degraded
# says: incompatible Crossplane version
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  name: example
status:
  conditions:
  - type: RevisionHealthy
    status: 'False'
    message: incompatible Crossplane version
    lastTransitionTime: '2200-01-01T00:00:00Z'
