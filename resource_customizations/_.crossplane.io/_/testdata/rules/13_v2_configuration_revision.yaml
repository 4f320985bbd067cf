# want: Healthy
# says: Resource is up-to-date.
apiVersion: pkg.crossplane.io/v1
kind: ConfigurationRevision
metadata:
  name: example
status:
  conditions:
  - type: RevisionHealthy
    status: 'True'
