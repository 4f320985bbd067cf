# want: Progressing
# says: cannot select Composition: no compatible Compositions found
apiVersion: example.crossplane.io/v1
kind: XNetwork
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    message: 'cannot select Composition: no compatible Compositions found'
    lastTransitionTime: '2200-01-01T00:00:00Z'
