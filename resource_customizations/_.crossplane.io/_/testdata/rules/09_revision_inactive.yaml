# want: Healthy
# says: Revision is inactive.
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  name: example
spec:
  desiredState: Inactive
status:
  conditions:
  - type: RuntimeHealthy
    status: 'False'
