# want: Progressing
# says: cannot list functions
apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    message: cannot list functions
    lastTransitionTime: '2200-01-01T00:00:00Z'
