# want: Progressing
# says: Multiple OperatorGroup found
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
