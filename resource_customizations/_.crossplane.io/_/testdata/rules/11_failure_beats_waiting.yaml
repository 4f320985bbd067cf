# want: Degraded
# says: package contents failed
# age: 0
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
    message: package contents failed
