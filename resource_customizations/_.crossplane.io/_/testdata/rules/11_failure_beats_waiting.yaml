# want: Degraded
# says: no minimum availability
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  name: example
status:
  conditions:
  - type: RevisionHealthy
    status: 'False'
    message: missing dependencies
  - type: RuntimeHealthy
    status: 'False'
    message: no minimum availability
