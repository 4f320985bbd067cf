# want: Progressing
# says: cannot select Composition: no compatible Compositions found
# age: 0
apiVersion: example.crossplane.io/v1
kind: XNetwork
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    message: 'cannot select Composition: no compatible Compositions found'
    lastTransitionTime: '2026-03-02T10:00:00Z'
