# want: Healthy
# says: Resource is up-to-date.
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  name: example
status:
  conditions:
  - type: Healthy
    status: 'True'
