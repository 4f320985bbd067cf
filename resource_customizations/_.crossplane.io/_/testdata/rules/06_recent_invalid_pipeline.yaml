# want: Progressing
# says: missing capabilities
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  name: example
status:
  conditions:
  - type: ValidPipeline
    status: 'False'
    message: missing capabilities
    lastTransitionTime: '2200-01-01T00:00:00Z'
