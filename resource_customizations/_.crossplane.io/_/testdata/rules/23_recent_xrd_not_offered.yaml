# want: Progressing
# says: Provisioning ...
# age: 0
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: example
spec:
  claimNames:
    kind: Network
status:
  conditions:
  - type: Established
    status: 'True'
