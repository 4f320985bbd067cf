# want: Progressing
# says: cannot list functions
# age: 0
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    message: cannot list functions
    lastTransitionTime: '2026-03-02T10:00:00Z'
