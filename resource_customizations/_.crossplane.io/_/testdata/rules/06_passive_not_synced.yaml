# want: Degraded
# says: cannot list functions
# age: 60
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  name: example
  generation: 2
status:
  conditions:
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: cannot list functions
    observedGeneration: 1
