# want: Progressing
# says: Waiting for the latest spec to be reconciled.
# age: 0
apiVersion: ops.crossplane.io/v1alpha1
kind: WatchOperation
metadata:
  name: example
  generation: 2
status:
  conditions:
  - type: Watching
    status: 'True'
    observedGeneration: 1
