# want: Progressing
# says: Provisioning ...
# age: 0
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  name: example
status:
  conditions:
  - type: RevisionHealthy
    status: 'True'
  - type: Healthy
    status: 'True'
