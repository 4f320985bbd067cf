# want: Degraded
# says: missing capabilities
# age: 60
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: other
  - type: ValidPipeline
    status: 'False'
    reason: MissingCapabilities
    message: missing capabilities
