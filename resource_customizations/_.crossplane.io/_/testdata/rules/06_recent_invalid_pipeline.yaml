# want: Progressing
# says: missing capabilities
# age: 0
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  name: example
status:
  conditions:
  - type: ValidPipeline
    status: 'False'
    message: missing capabilities
    lastTransitionTime: '2026-03-02T10:00:00Z'
