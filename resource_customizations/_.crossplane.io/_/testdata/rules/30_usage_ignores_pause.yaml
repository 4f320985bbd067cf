# want: Healthy
# says: Resource is up-to-date.
apiVersion: protection.crossplane.io/v1beta1
kind: ClusterUsage
metadata:
  name: example
  annotations:
    crossplane.io/paused: 'true'
  generation: 2
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    observedGeneration: 1
