# want: Progressing
# says: Multiple OperatorGroup found
# age: 0
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: example
spec:
  serviceAccountName: installer
status:
  namespaces:
  - a
  conditions:
  - type: OperatorGroupServiceAccount
    status: 'True'
    reason: ServiceAccountNotFound
  - type: MultipleOperatorGroup
    status: 'True'
    message: Multiple OperatorGroup found
    lastTransitionTime: '2026-03-02T10:00:00Z'
